//! Gives each colour output four components. WebGPU refuses an output that has fewer than its
//! target, and Vulkan leaves the rest undefined. It runs once each output is only stored to whole.
//!
//! ```text
//! out vec2 color;     =>     out vec4 color;
//! color = c;                 color = vec4(c, 0, 0);
//! ```

use super::{Pass, globals};
use crate::ir::{Builder, Class, Op, Port, Value, Wire};
use crate::lang::Type;

pub(super) const PASS: Pass = Pass { name: "widen-outputs", run: |ir, _| run(ir) };

const COMPONENTS: u8 = 4;

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.stage.facts().writes_colors {
        return false;
    }
    let mut is_changed = false;
    for at in 0..ir.declared.len() {
        let global = ir.globals[ir.declared[at]];
        let ty = ir[global.place].ty;
        let color = ir.types.without_array(ty);
        let is_color =
            matches!(global.class, Class::Output(Port { wire: Wire::Location { .. }, .. }));
        if is_color && color.rows() < COMPONENTS {
            let wide = color.resized(COMPONENTS);
            ir[global.place].ty = match ir.types.as_array(ty) {
                Some((_, length)) => ir.types.to_mut().array(wide, length),
                None => wide,
            };
            is_changed = true;
        }
    }
    if is_changed {
        globals::refit_stores(ir, padded);
    }
    is_changed
}

/// A colour, or an array of them, filled up with zeros to the type `ty`.
fn padded(ir: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let mut parts = Vec::new();
    if let Some((color, length)) = ir.types.as_array(ty) {
        for at in 0..length {
            let element = ir.part(value, at);
            parts.push(padded(ir, element, color));
        }
    } else {
        let missing = COMPONENTS - ir[value].ty.rows();
        parts.extend([value, ir.zero(ty.resized(missing))]);
    }
    ir.emit(Op::Construct, ty, &parts)
}
