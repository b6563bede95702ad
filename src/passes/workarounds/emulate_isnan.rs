//! Does without `isnan`, which Intel's macOS driver gets wrong. It looks at the bits, since an
//! optimiser that takes no number for NaN would fold any comparison of floats away.
//!
//! ```text
//! isnan(x)     =>     (floatBitsToUint(x) & 0x7FFFFFFFu) > 0x7F800000u
//! ```

use crate::ir::{Builder, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Type};
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "emulate-isnan", run: |ir, context| context.workarounds.emulate_isnan && run(ir) };

const ALL_BUT_SIGN: u32 = u32::MAX >> 1;

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(|found| found.op == Op::Builtin(Builtin::IsNan), test_bits)
}

fn test_bits(ir: &mut Builder<'_>, id: Value) -> Value {
    let [number] = ir.operands(id);
    let bits = ir.at(Some(Precision::High)).reinterpret(number, Type::UINT);
    let words = ir[bits].ty;
    let mask = ir.splat(words, Bits::from_u32(ALL_BUT_SIGN));
    let magnitude = ir.binary(BinaryOp::BitAnd, bits, mask);
    let infinity = ir.splat(words, Bits::from_f32(f32::INFINITY));
    let is_greater = if words.is_scalar() {
        Op::Binary(BinaryOp::Greater)
    } else {
        Op::Builtin(Builtin::GreaterThan)
    };
    let truths = ir[id].ty;
    ir.emit(is_greater, truths, &[magnitude, infinity])
}
