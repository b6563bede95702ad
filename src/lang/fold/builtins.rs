//! Built-in functions on constants.

use std::cmp::Ordering;

use super::operators::{component, order};
use super::{Component, Folded, Operand, linear, packing};
use crate::lang::{BinaryOp, Bits, Builtin, ScalarKind};

/// `None` for the functions that have no value at compile time.
pub(crate) fn builtin(op: Builtin, arguments: &[Operand<'_>]) -> Option<Folded> {
    use Builtin::*;
    // The last argument stands in for those that are missing, so that every function has three.
    let argument = |at: usize| arguments.get(at).or(arguments.last()).copied();
    let [a, b, c] = [argument(0)?, argument(1)?, argument(2)?];
    let len = a.len().max(b.len()).max(c.len());
    let is_signed = a.scalar().kind == ScalarKind::Int;

    // Ways to apply a function to each component. This one says where it is defined.
    let partial = |is_defined: fn(f32, f32) -> bool, value: fn(f32, f32, f32) -> f32| {
        Folded::from_fn(len, |at| {
            let [x, y, z] = [a.float(at), b.float(at), c.float(at)];
            // NaN is outside no domain: it gives what the arithmetic makes of it.
            Component::float_if(is_defined(x, y) || x.is_nan() || y.is_nan(), value(x, y, z))
        })
    };
    let total = |value| partial(|_, _| true, value);
    let map = |value: fn(f32) -> f32| Folded::floats(len, |at| value(a.float(at)));
    let map_bits = |value: fn(Bits) -> Bits| Folded::exact(len, |at| value(a.component(at)));
    let compare =
        |op| Folded::from_fn(len, |at| component(op, a.scalar(), a.component(at), b.component(at)));

    let less = |x, y| order(a.scalar(), x, y).is_some_and(Ordering::is_lt);
    let min = |x, y| if less(y, x) { y } else { x };
    let max = |x, y| if less(x, y) { y } else { x };
    let scalar = |value: f32| Folded::floats(1, |_| value);

    Some(match op {
        Radians => map(f32::to_radians),
        Degrees => map(f32::to_degrees),
        Sin => map(f32::sin),
        Cos => map(f32::cos),
        Tan => map(f32::tan),
        Asin => partial(|x, _| x.abs() <= 1.0, |x, _, _| x.asin()),
        Acos => partial(|x, _| x.abs() <= 1.0, |x, _, _| x.acos()),
        Atan if arguments.len() == 1 => map(f32::atan),
        Atan => partial(|y, x| x != 0.0 || y != 0.0, |y, x, _| y.atan2(x)),
        Sinh => map(f32::sinh),
        Cosh => map(f32::cosh),
        Tanh => map(f32::tanh),
        // In `f32` these three lose digits, or overflow on the way to a result that fits.
        Asinh => map(|x| f64::from(x).asinh() as f32),
        Acosh => partial(|x, _| x >= 1.0, |x, _, _| f64::from(x).acosh() as f32),
        Atanh => partial(|x, _| x.abs() < 1.0, |x, _, _| f64::from(x).atanh() as f32),
        Pow => partial(|x, y| x > 0.0 || (x == 0.0 && y > 0.0), |x, y, _| x.powf(y)),
        Exp => map(f32::exp),
        Exp2 => map(f32::exp2),
        Log => partial(|x, _| x > 0.0, |x, _, _| x.ln()),
        Log2 => partial(|x, _| x > 0.0, |x, _, _| x.log2()),
        Sqrt => partial(|x, _| x >= 0.0, |x, _, _| x.sqrt()),
        InverseSqrt => partial(|x, _| x > 0.0, |x, _, _| x.sqrt().recip()),

        Abs if is_signed => map_bits(|x| Bits::from_i32(x.as_i32().wrapping_abs())),
        Abs => map(f32::abs),
        Sign if is_signed => map_bits(|x| Bits::from_i32(x.as_i32().signum())),
        Sign => map(|x| if x == 0.0 || x.is_nan() { 0.0 } else { x.signum() }),
        Floor => map(f32::floor),
        Trunc => map(f32::trunc),
        Round | RoundEven => map(f32::round_ties_even),
        Ceil => map(f32::ceil),
        Fract => map(|x| x - x.floor()),
        Mod => total(|x, y, _| x - y * (x / y).floor()),
        Min => Folded::exact(len, |at| min(a.component(at), b.component(at))),
        Max => Folded::exact(len, |at| max(a.component(at), b.component(at))),
        Clamp => Folded::from_fn(len, |at| match (b.component(at), c.component(at)) {
            (low, high) if less(high, low) => Component::UNDEFINED_ZERO,
            (low, high) => Component::Defined(min(max(a.component(at), low), high)),
        }),
        Mix if c.scalar().is_bool() => Folded::exact(len, |at| {
            if c.component(at).as_bool() { b.component(at) } else { a.component(at) }
        }),
        Mix => total(|x, y, t| x * (1.0 - t) + y * t),
        Step => total(|edge, x, _| if x < edge { 0.0 } else { 1.0 }),
        Smoothstep => partial(|low, high| low < high, smoothstep),
        IsNan => map_bits(|x| Bits::from_bool(x.as_f32().is_nan())),
        IsInf => map_bits(|x| Bits::from_bool(x.as_f32().is_infinite())),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => map_bits(|x| x),

        PackSnorm2x16 => packing::pack(a, packing::to_snorm),
        PackUnorm2x16 => packing::pack(a, packing::to_unorm),
        PackHalf2x16 => packing::pack(a, packing::to_half),
        UnpackSnorm2x16 => packing::unpack(a, packing::from_snorm),
        UnpackUnorm2x16 => packing::unpack(a, packing::from_unorm),
        UnpackHalf2x16 => packing::unpack(a, packing::from_half),

        Length => scalar(linear::dot(a, a).sqrt()),
        Distance => {
            scalar((0..len).map(|at| (a.float(at) - b.float(at)).powi(2)).sum::<f32>().sqrt())
        }
        Dot => scalar(linear::dot(a, b)),
        Cross => Folded::floats(3, |at| {
            let (next, last) = ((at + 1) % 3, (at + 2) % 3);
            a.float(next) * b.float(last) - a.float(last) * b.float(next)
        }),
        Normalize => {
            let length = linear::dot(a, a).sqrt();
            Folded::from_fn(len, |at| Component::float_if(length != 0.0, a.float(at) / length))
        }
        FaceForward if linear::dot(c, b) < 0.0 => map(|x| x),
        FaceForward => map(|x| -x),
        Reflect => Folded::floats(len, |at| a.float(at) - 2.0 * linear::dot(b, a) * b.float(at)),
        Refract => refract(a, b, c.float(0)),

        MatrixCompMult => total(|x, y, _| x * y),
        OuterProduct => {
            Folded::floats(a.len() * b.len(), |at| a.float(at % a.len()) * b.float(at / a.len()))
        }
        Transpose => linear::transpose(a),
        Determinant => scalar(linear::determinant(a)),
        Inverse => linear::inverse(a),

        LessThan => compare(BinaryOp::Less),
        LessThanEqual => compare(BinaryOp::LessEqual),
        GreaterThan => compare(BinaryOp::Greater),
        GreaterThanEqual => compare(BinaryOp::GreaterEqual),
        Equal => compare(BinaryOp::Equal),
        NotEqual => compare(BinaryOp::NotEqual),
        Any => Folded::bool(a.bits.contains(&Bits::TRUE)),
        All => Folded::bool(!a.bits.contains(&Bits::FALSE)),
        Not => map_bits(|x| Bits::from_bool(!x.as_bool())),

        DFdx | DFdy | Fwidth => map(|_| 0.0),
        Modf
        | InterpolateAtCentroid
        | InterpolateAtSample
        | InterpolateAtOffset
        | TextureSize
        | TextureLevels
        | Texture(_) => return None,
        #[cfg(test)]
        Probe(_) => return None,
    })
}

fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn refract(incident: Operand<'_>, normal: Operand<'_>, ratio: f32) -> Folded {
    let cosine = linear::dot(normal, incident);
    let k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    // The ray is reflected whole.
    if k < 0.0 {
        return Folded::floats(incident.len(), |_| 0.0);
    }
    Folded::floats(incident.len(), |at| {
        ratio * incident.float(at) - (ratio * cosine + k.sqrt()) * normal.float(at)
    })
}
