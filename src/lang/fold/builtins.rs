//! Built-in functions on constants. The formulas, and where each function is undefined, are those
//! of ESSL 3.00, section 8.

use std::cmp::Ordering;

use super::operators::{component, order};
use super::{Component, Folded, Operand, bit_fields, packing, reals};
use crate::lang::{BinaryOp, Bits, Builtin, HAS_NATIVE_SPECS, ScalarKind};

/// `None` for the functions that have no value at compile time.
#[rustfmt::skip]
pub(crate) fn builtin(op: Builtin, arguments: &[Operand<'_>]) -> Option<Folded> {
    use Builtin::*;
    // The last argument stands in for those that are missing, so that every function has three.
    let argument = |at: usize| arguments.get(at).or(arguments.last()).copied();
    let [a, b, c] = [argument(0)?, argument(1)?, argument(2)?];
    // A scalar may stand beside vectors, as in `min(v, 0.0)`.
    let len = a.len().max(b.len()).max(c.len());
    let is_signed = a.scalar().kind == ScalarKind::Int;

    // Ways to apply a function to each component. `is_defined` is given the first two arguments.
    let map_where = |is_defined: fn(f32, f32) -> bool, value: fn(f32, f32, f32) -> f32| {
        Folded::from_fn(len, |at| {
            let [x, y, z] = [a.float(at), b.float(at), c.float(at)];
            // NaN is outside no domain: it gives what the arithmetic makes of it.
            Component::float_if(is_defined(x, y) || x.is_nan() || y.is_nan(), value(x, y, z))
        })
    };
    let map = |value: fn(f32) -> f32| Folded::floats(len, |at| value(a.float(at)));
    let map_bits = |value: fn(Bits) -> Bits| Folded::exact(len, |at| value(a.component(at)));
    let compare =
        |op| Folded::from_fn(len, |at| component(op, a.scalar(), a.component(at), b.component(at)));

    let less = |x, y| order(a.scalar(), x, y).is_some_and(Ordering::is_lt);
    let min = |x, y| if less(y, x) { y } else { x };
    let max = |x, y| if less(x, y) { y } else { x };

    Some(match op {
        Radians => map(f32::to_radians),
        Degrees => map(f32::to_degrees),
        Sin => map(|x| wide(x).sin() as f32),
        Cos => map(|x| wide(x).cos() as f32),
        Tan => map(|x| wide(x).tan() as f32),
        Asin => map_where(|x, _| x.abs() <= 1.0, |x, _, _| wide(x).asin() as f32),
        Acos => map_where(|x, _| x.abs() <= 1.0, |x, _, _| wide(x).acos() as f32),
        Atan if arguments.len() == 1 => map(|x| wide(x).atan() as f32),
        Atan => map_where(|y, x| x != 0.0 || y != 0.0, |y, x, _| wide(y).atan2(wide(x)) as f32),
        Sinh => map(|x| wide(x).sinh() as f32),
        Cosh => map(|x| wide(x).cosh() as f32),
        Tanh => map(|x| wide(x).tanh() as f32),
        Asinh => map(|x| wide(x).asinh() as f32),
        Acosh => map_where(|x, _| x >= 1.0, |x, _, _| wide(x).acosh() as f32),
        Atanh => map_where(|x, _| x.abs() < 1.0, |x, _, _| wide(x).atanh() as f32),
        Pow => {
            let is_defined = |x, y| x > 0.0 || (x == 0.0 && y > 0.0);
            map_where(is_defined, |x, y, _| wide(x).powf(wide(y)) as f32)
        }
        Exp => map(|x| wide(x).exp() as f32),
        Exp2 => map(|x| wide(x).exp2() as f32),
        Log => map_where(|x, _| x > 0.0, |x, _, _| wide(x).ln() as f32),
        Log2 => map_where(|x, _| x > 0.0, |x, _, _| wide(x).log2() as f32),

        Abs if is_signed => map_bits(|x| Bits::from_i32(x.as_i32().wrapping_abs())),
        Sign if is_signed => map_bits(|x| Bits::from_i32(x.as_i32().signum())),
        Min => Folded::exact(len, |at| min(a.component(at), b.component(at))),
        Max => Folded::exact(len, |at| max(a.component(at), b.component(at))),
        Clamp => Folded::from_fn(len, |at| {
            let (low, high) = (b.component(at), c.component(at));
            let clamped = min(max(a.component(at), low), high);
            if less(high, low) { Component::Undefined(clamped) } else { Component::Defined(clamped) }
        }),
        Mix if c.scalar().is_bool() => Folded::exact(len, |at| {
            if c.component(at).as_bool() { b.component(at) } else { a.component(at) }
        }),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => map_bits(|x| x),

        PackSnorm2x16 => packing::pack(a, packing::to_snorm),
        PackUnorm2x16 => packing::pack(a, packing::to_unorm),
        PackHalf2x16 => packing::pack(a, packing::to_half),
        UnpackSnorm2x16 => packing::unpack(a, packing::from_snorm),
        UnpackUnorm2x16 => packing::unpack(a, packing::from_unorm),
        UnpackHalf2x16 => packing::unpack(a, packing::from_half),

        LessThan => compare(BinaryOp::Less),
        LessThanEqual => compare(BinaryOp::LessEqual),
        GreaterThan => compare(BinaryOp::Greater),
        GreaterThanEqual => compare(BinaryOp::GreaterEqual),
        Equal => compare(BinaryOp::Equal),
        NotEqual => compare(BinaryOp::NotEqual),
        Any => Folded::bool(a.bits.contains(&Bits::TRUE)),
        All => Folded::bool(!a.bits.contains(&Bits::FALSE)),
        Not => map_bits(|x| Bits::from_bool(!x.as_bool())),

        // A constant is the same in every pixel (section 4.3.3).
        DFdx | DFdy | Fwidth | DFdxFine | DFdyFine | FwidthFine | DFdxCoarse | DFdyCoarse
        | FwidthCoarse => map(|_| 0.0),

        Sqrt | InverseSqrt | Abs | Sign | Floor | Trunc | Round | RoundEven | Ceil | Fract | Mod
        | Fma | Ldexp | Mix | Step | Smoothstep | IsNan | IsInf | Length | Distance | Dot | Cross
        | Normalize | FaceForward | Reflect | Refract | MatrixCompMult | OuterProduct | Transpose
        | Determinant | Inverse => {
            let is_double = a.scalar().is_double();
            let evaluate = if is_double { reals::builtin::<f64> } else { reals::builtin::<f32> };
            evaluate(op, [a, b, c])?
        }

        // A browser has no other that folds.
        _ if !HAS_NATIVE_SPECS => return None,
        PackSnorm4x8 => packing::pack_bytes(a, -1.0, i8::MAX.into()),
        PackUnorm4x8 => packing::pack_bytes(a, 0.0, u8::MAX.into()),
        UnpackSnorm4x8 => packing::unpack_bytes(a, packing::from_signed_byte),
        UnpackUnorm4x8 => packing::unpack_bytes(a, |byte| f32::from(byte) / f32::from(u8::MAX)),
        PackDouble2x32 => packing::pack_double(a),
        UnpackDouble2x32 => packing::unpack_double(a),
        BitfieldExtract | BitfieldInsert | BitfieldReverse | BitCount | FindLsb | FindMsb => {
            bit_fields::builtin(op, arguments)?
        }

        Modf | Frexp | AddCarry | SubtractBorrow | MultiplyExtended | InterpolateAtCentroid
        | InterpolateAtSample | InterpolateAtOffset | AnyInvocation | AllInvocations
        | AllInvocationsEqual | TextureSize | TextureLevels | TextureSamples | TextureQueryLod
        | Texture(_) | Gather(_) | ImageSize | ImageSamples | ImageLoad | ImageStore
        | ImageAtomic(_) | Atomic(_) | CounterLoad | CounterIncrement | CounterDecrement
        | CounterAtomic(_) | ControlBarrier | MemoryBarrier(_) | EmitVertex | EndPrimitive
        | ArrayLength | FixedTransform | Noise => return None,
    })
}

/// Math libraries differ in their last bit. In `f64` that is rounded away, so every platform folds to
/// the same `f32`.
pub(super) fn wide(value: f32) -> f64 {
    value.into()
}
