//! Where Chromium's compiler gives a constant expression another value than a GPU would.
//!
//! An array's size, and so a verdict, can hang on the last bit, so the checker uses these for
//! WebGL. The optimiser must not: what it folds would otherwise have been left to the GPU.

use std::f32::consts::{LN_2, PI};

use super::builtins::wide;
use super::{Component, Folded, Operand, packing};
use crate::lang::{BinaryOp, Bits, Builtin};

pub(crate) fn binary(op: BinaryOp, left: Operand<'_>, right: Operand<'_>) -> Folded {
    // Chromium takes `a <= b` as `!(a > b)`, which is true where either is NaN.
    let opposite = match op {
        BinaryOp::LessEqual => BinaryOp::Greater,
        BinaryOp::GreaterEqual => BinaryOp::Less,
        BinaryOp::Remainder => {
            let has_divisor = |at| right.component(at) != Bits::ZERO;
            return zero_undefined(super::binary(op, left, right), has_divisor);
        }
        _ => return super::binary(op, left, right),
    };
    let opposite_holds = super::binary(opposite, left, right).bits[0].as_bool();
    Folded::bool(!opposite_holds)
}

pub(crate) fn builtin(op: Builtin, arguments: &[Operand<'_>]) -> Option<Folded> {
    let usual = super::builtin(op, arguments)?;
    // Only the length of the usual result is kept.
    let map_unless = |is_undefined: &dyn Fn(usize) -> bool, value: &dyn Fn(usize) -> f32| {
        Folded::from_fn(usual.len, |at| Component::float_if(!is_undefined(at), value(at)))
    };
    let folded = match (op, arguments) {
        // A half goes away from zero.
        (Builtin::Round, [x]) => Folded::floats(usual.len, |at| x.float(at).round()),
        // These two round otherwise than the standard library's.
        (Builtin::Degrees, [x]) => Folded::floats(usual.len, |at| x.float(at) * (180.0 / PI)),
        (Builtin::Log2, [x]) => {
            map_unless(&|at| x.float(at) <= 0.0, &|at| wide(x.float(at)).ln() as f32 / LN_2)
        }
        // The rest differ in what they make of NaN.
        (Builtin::Clamp, [x, low, high]) if x.scalar().is_float() => {
            let value = |at| clamp(x.float(at), low.float(at), high.float(at));
            map_unless(&|at| low.float(at) > high.float(at), &value)
        }
        (Builtin::Smoothstep, [low, high, x]) => {
            let value = |at| smoothstep(low.float(at), high.float(at), x.float(at));
            map_unless(&|at| low.float(at) >= high.float(at), &value)
        }
        (Builtin::PackSnorm2x16, &[pair]) => {
            packing::pack(pair, |x| packing::to_snorm(clamp(x, -1.0, 1.0)))
        }
        (Builtin::PackHalf2x16, &[pair]) => {
            packing::pack(pair, |x| if x.is_nan() { HALF_NAN } else { packing::to_half(x) })
        }
        _ => usual,
    };
    Some(zero_undefined(folded, |_| true))
}

/// Makes zero of those undefined components whose position passes a test.
fn zero_undefined(mut folded: Folded, test: impl Fn(usize) -> bool) -> Folded {
    for at in 0..folded.len {
        if folded.undefined & (1 << at) != 0 && test(at) {
            folded.bits[at] = Bits::ZERO;
        }
    }
    folded
}

/// The one NaN that Chromium packs, whatever the sign and payload were.
const HALF_NAN: u16 = 0x7FFF;

/// NaN goes to the lower bound.
fn clamp(x: f32, low: f32, high: f32) -> f32 {
    let is_above_low = x > low;
    if !is_above_low {
        return low;
    }
    if x > high { high } else { x }
}

fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = clamp((x - low) / (high - low), 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
