//! For the targets in which every point is one pixel: drops the size, and puts the one fragment at
//! the point's centre.
//!
//! ```text
//! gl_PointSize = s;      =>
//! gl_PointCoord          =>     vec2(0.5)
//! ```

use crate::ir::Builder;
use crate::lang::{BuiltinVariable, Type};
use crate::passes::shadow;

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let points = shadow::select(ir, |global| {
        matches!(
            global.class.builtin(),
            Some(BuiltinVariable::PointSize | BuiltinVariable::PointCoord)
        )
    });
    for &id in &points {
        if shadow::make_private(ir, id).class.builtin() == Some(BuiltinVariable::PointCoord) {
            ir.globals[id].initial = Some(ir.constant(Type::VEC2, &[0.5f32.to_bits(); 2]));
        }
    }
    !points.is_empty()
}
