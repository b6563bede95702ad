//! Does without `isnan`, which Intel's macOS driver gets wrong. It looks at the bits where the
//! language can, since an optimiser may take no `float` for NaN.
//!
//! ```text
//! isnan(x)     =>     (floatBitsToUint(x) & 0x7FFFFFFFu) > 0x7F800000u
//!              or     (x < 0.0) == (x >= 0.0)
//! ```

use crate::ir::{Builder, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Type};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "emulate-isnan",
    run: |ir, context| context.workarounds.emulate_isnan && run(ir, context.plan.has_float_bits),
};

const ALL_BUT_SIGN: u32 = u32::MAX >> 1;

fn run(ir: &mut Builder<'_>, has_float_bits: bool) -> bool {
    let test = if has_float_bits { test_bits } else { test_order };
    ir.replace_where(|found| found.op == Op::Builtin(Builtin::IsNan), test)
}

fn test_bits(ir: &mut Builder<'_>, id: Value) -> Value {
    let [number] = ir.operands(id);
    let bits = ir.at(Some(Precision::High)).reinterpret(number, Type::UINT);
    let words = ir[bits].ty;
    let mask = ir.splat(words, Bits::from_u32(ALL_BUT_SIGN));
    let magnitude = ir.binary(BinaryOp::BitAnd, bits, mask);
    let infinity = ir.splat(words, Bits::from_f32(f32::INFINITY));
    ir.compare_each(BinaryOp::Greater, Builtin::GreaterThan, [magnitude, infinity])
}

/// Any other `float` is on one side of zero.
fn test_order(ir: &mut Builder<'_>, id: Value) -> Value {
    let [number] = ir.operands(id);
    let ty = ir[number].ty;
    let zero = ir.zero(ty);
    let is_below = ir.compare_each(BinaryOp::Less, Builtin::LessThan, [number, zero]);
    let is_above =
        ir.compare_each(BinaryOp::GreaterEqual, Builtin::GreaterThanEqual, [number, zero]);
    ir.compare_each(BinaryOp::Equal, Builtin::Equal, [is_below, is_above])
}
