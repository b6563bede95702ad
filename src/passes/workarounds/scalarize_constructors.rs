//! Builds each matrix from scalars. Drivers for Linux and macOS get constructors wrong that mix
//! vectors and matrices. Lowering has left no matrix among the arguments of any.
//!
//! ```text
//! mat2(a, b)     =>     mat2(a.x, a.y, b.x, b.y)
//! ```

use super::replace_outside_subscripts;
use crate::ir::{Builder, Op, Value};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "scalarize-constructors",
    run: |ir, context| context.workarounds.scalarize_constructors && run(ir),
};

fn run(ir: &mut Builder<'_>) -> bool {
    replace_outside_subscripts(
        ir,
        |found| found.op == Op::Construct && found.ty.is_matrix(),
        from_scalars,
    )
}

fn from_scalars(ir: &mut Builder<'_>, id: Value) -> Value {
    let matrix = ir[id];
    let mut scalars = Vec::new();
    for position in 0..matrix.arguments.len() {
        let column = ir.item(matrix.arguments, position);
        for row in 0..matrix.ty.rows() {
            scalars.push(ir.part(column, row.into()));
        }
    }
    ir.emit(Op::Construct, matrix.ty, &scalars)
}
