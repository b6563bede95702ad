//! Does without `abs` on integers, which Intel's macOS driver gets wrong.
//!
//! ```text
//! abs(i)     =>     i * sign(i)
//! ```

use crate::ir::{Builder, Op};
use crate::lang::{BinaryOp, Builtin, ScalarKind};
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "emulate-abs", run: |ir, context| context.workarounds.emulate_abs && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(
        |found| found.op == Op::Builtin(Builtin::Abs) && found.ty.is_made_of(ScalarKind::Int),
        |ir, id| {
            let [number] = ir.operands(id);
            let sign = ir.builtin(Builtin::Sign, &[number]);
            ir.binary(BinaryOp::Multiply, number, sign)
        },
    )
}
