//! The built-in functions that take `double`s as well as `float`s, on constants. The formulas, and
//! where each is undefined, are those of GLSL 4.60, section 8.

use super::real::Real;
use super::{Component, Folded, Operand, linear};
use crate::lang::{Bits, Builtin};

/// `R` is the scalar of the first operand. `None` for any other function.
pub(super) fn builtin<R: Real>(op: Builtin, [a, b, c]: [Operand<'_>; 3]) -> Option<Folded> {
    use Builtin::*;
    // A scalar may stand beside vectors, as in `mod(v, 2.0)`.
    let len = a.len().max(b.len()).max(c.len());

    // Ways to apply a function to each component. `is_defined` is given the first two arguments.
    let map_where = |is_defined: fn(f64, f64) -> bool, value: fn(R, R, R) -> R| {
        Folded::from_fn(len, |at| {
            let [x, y, z] = [a, b, c].map(|operand| operand.real::<R>(at));
            let [first, second]: [f64; 2] = [x.into(), y.into()];
            // NaN is outside no domain: it gives what the arithmetic makes of it.
            let is_defined = is_defined(first, second) || first.is_nan() || second.is_nan();
            Component::float_if(is_defined, value(x, y, z))
        })
    };
    let map_all = |value| map_where(|_, _| true, value);
    let map = |value| Folded::floats(len, |at| a.real::<R>(at).through(value));
    let test = |holds: fn(f64) -> bool| {
        Folded::exact(len, |at| Bits::from_bool(holds(a.real::<R>(at).into())))
    };
    let scalar = |value: R| Folded::floats(1, |_| value);

    Some(match op {
        Sqrt => map_where(|x, _| x >= 0.0, |x, _, _| x.through(f64::sqrt)),
        InverseSqrt => map_where(|x, _| x > 0.0, |x, _, _| R::ONE / x.through(f64::sqrt)),
        Abs => map(f64::abs),
        Sign => map(|x| if x == 0.0 || x.is_nan() { 0.0 } else { x.signum() }),
        Floor => map(f64::floor),
        Trunc => map(f64::trunc),
        // `round` may take a half either way.
        Round | RoundEven => map(f64::round_ties_even),
        Ceil => map(f64::ceil),
        Fract => map_all(|x, _, _| x - x.through(f64::floor)),
        Mod => map_all(|x, y, _| x - y * (x / y).through(f64::floor)),
        Fma => map_all(|x, y, z| x * y + z),
        Ldexp => Folded::floats(len, |at| scaled(a.real::<R>(at), b.component(at).as_i32())),
        Mix => map_all(|x, y, t| x * (R::ONE - t) + y * t),
        Step => map_all(|edge, x, _| if x < edge { R::ZERO } else { R::ONE }),
        Smoothstep => map_where(|low, high| low < high, smoothstep),
        IsNan => test(f64::is_nan),
        IsInf => test(f64::is_infinite),

        Length => scalar(linear::length(a)),
        Distance => scalar(linear::distance(a, b)),
        Dot => scalar(linear::dot(a, b)),
        Cross => linear::cross::<R>(a, b),
        Normalize => linear::normalize::<R>(a),
        FaceForward if linear::dot::<R>(c, b) < R::ZERO => map_all(|x, _, _| x),
        FaceForward => map_all(|x, _, _| -x),
        Reflect => linear::reflect::<R>(a, b),
        Refract => linear::refract(a, b, c.real::<R>(0)),

        MatrixCompMult => map_all(|x, y, _| x * y),
        OuterProduct => linear::outer_product::<R>(a, b),
        Transpose => linear::transpose::<R>(a),
        Determinant => scalar(linear::determinant(a)),
        Inverse => linear::inverse::<R>(a),
        _ => return None,
    })
}

fn smoothstep<R: Real>(low: R, high: R, x: R) -> R {
    let t = ((x - low) / (high - low)).through(|t| t.clamp(0.0, 1.0));
    t * t * (R::nearest(3.0) - R::nearest(2.0) * t)
}

/// `x` times 2 to the `power`, in two steps, since the factor alone may be out of range.
fn scaled<R: Real>(x: R, power: i32) -> R {
    let power = power.clamp(2 * f64::MIN_EXP, 2 * (f64::MAX_EXP - 1));
    let half = power / 2;
    let result = x.into() * 2_f64.powi(half) * 2_f64.powi(power - half);
    // Devices flush what is too small to be normal, and the language lets them.
    R::nearest(if result.abs() < R::LEAST_NORMAL { 0_f64.copysign(result) } else { result })
}
