//! Does without the minus sign before a `float`, which Intel's driver for OS X 10.11 gets wrong.
//!
//! ```text
//! -x     =>     0.0 - x
//! ```

use crate::ir::{Builder, Op};
use crate::lang::{BinaryOp, Type, UnaryOp};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "negate-by-subtracting",
    run: |ir, context| context.workarounds.negate_by_subtracting && run(ir),
};

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(
        |found| found.op == Op::Unary(UnaryOp::Negate) && found.ty == Type::FLOAT,
        |ir, id| {
            let [number] = ir.operands(id);
            let zero = ir.float(0.0);
            ir.binary(BinaryOp::Subtract, zero, number)
        },
    )
}
