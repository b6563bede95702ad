//! Built-in functions on constants.

use super::operators::{component, order};
use super::{Folded, Operand, linear, packing};
use crate::lang::{BinaryOp, Builtin, Scalar};

/// `None` for the functions that have no value at compile time.
pub(crate) fn builtin(op: Builtin, arguments: &[Operand<'_>]) -> Option<Folded> {
    use Builtin::*;
    let argument = |at: usize| arguments.get(at).or(arguments.last()).copied();
    let (a, b, c) = (argument(0)?, argument(1)?, argument(2)?);
    let len = a.len().max(b.len()).max(c.len());

    // Where the function is defined, and its value there.
    let partial = |defined: fn(f32, f32) -> bool, value: fn(f32, f32, f32) -> f32| {
        Folded::from_fn(len, |at| {
            let (x, y, z) = (a.float(at), b.float(at), c.float(at));
            // NaN is outside no domain: it gives what the arithmetic makes of it.
            let is_defined = defined(x, y) || x.is_nan() || y.is_nan();
            if is_defined { Ok(value(x, y, z).to_bits()) } else { Err(0) }
        })
    };
    let total = |value| partial(|_, _| true, value);
    let map = |value: fn(f32) -> f32| Folded::floats(len, |at| value(a.float(at)));
    let bitwise = |value: fn(u32) -> u32| Folded::from_fn(len, |at| Ok(value(a.bits(at))));
    let compare = |op| Folded::from_fn(len, |at| component(op, a.scalar(), a.bits(at), b.bits(at)));
    let less = |x, y| order(a.scalar(), x, y).is_some_and(|it| it.is_lt());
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

        Abs if a.scalar() == Scalar::Int => bitwise(|x| (x as i32).unsigned_abs()),
        Abs => map(f32::abs),
        Sign if a.scalar() == Scalar::Int => bitwise(|x| (x as i32).signum() as u32),
        Sign => map(|x| if x == 0.0 || x.is_nan() { 0.0 } else { x.signum() }),
        Floor => map(f32::floor),
        Trunc => map(f32::trunc),
        Round | RoundEven => map(f32::round_ties_even),
        Ceil => map(f32::ceil),
        Fract => map(|x| x - x.floor()),
        Mod => total(|x, y, _| x - y * (x / y).floor()),
        Min => Folded::from_fn(len, |at| Ok(min(a.bits(at), b.bits(at)))),
        Max => Folded::from_fn(len, |at| Ok(max(a.bits(at), b.bits(at)))),
        Clamp => Folded::from_fn(len, |at| match (b.bits(at), c.bits(at)) {
            (low, high) if less(high, low) => Err(0),
            (low, high) => Ok(min(max(a.bits(at), low), high)),
        }),
        Mix if c.scalar() == Scalar::Bool => {
            Folded::from_fn(len, |at| Ok(if c.bits(at) == 0 { a.bits(at) } else { b.bits(at) }))
        }
        Mix => total(|x, y, t| x * (1.0 - t) + y * t),
        Step => total(|edge, x, _| if x < edge { 0.0 } else { 1.0 }),
        Smoothstep => partial(|low, high| low < high, smoothstep),
        IsNan => bitwise(|x| f32::from_bits(x).is_nan().into()),
        IsInf => bitwise(|x| f32::from_bits(x).is_infinite().into()),
        FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => bitwise(|x| x),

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
            let unit = |at| (a.float(at) / length).to_bits();
            Folded::from_fn(len, |at| if length == 0.0 { Err(0) } else { Ok(unit(at)) })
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
        Any => Folded::from_fn(1, |_| Ok(a.bits.contains(&1).into())),
        All => Folded::from_fn(1, |_| Ok((!a.bits.contains(&0)).into())),
        Not => bitwise(|x| x ^ 1),

        DFdx | DFdy | Fwidth => map(|_| 0.0),
        Modf
        | InterpolateAtCentroid
        | InterpolateAtSample
        | InterpolateAtOffset
        | TextureSize
        | TextureLevels
        | Texture(_) => return None,
    })
}

fn smoothstep(low: f32, high: f32, x: f32) -> f32 {
    let t = ((x - low) / (high - low)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

fn refract(incident: Operand<'_>, normal: Operand<'_>, ratio: f32) -> Folded {
    let cosine = linear::dot(normal, incident);
    let k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    Folded::floats(incident.len(), |at| match k < 0.0 {
        true => 0.0,
        false => ratio * incident.float(at) - (ratio * cosine + k.sqrt()) * normal.float(at),
    })
}
