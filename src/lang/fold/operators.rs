//! Operators on constants. Which results are undefined is from ESSL 3.00, section 5.9; the values
//! that stand in for those are Chromium's.

use std::cmp::Ordering;

use super::Component::{self, Defined, Undefined};
use super::real::Real;
use super::{Folded, Operand, linear};
use crate::lang::{BinaryOp, Bits, Scalar, ScalarKind, Type, Types, UnaryOp};

pub(crate) fn unary(op: UnaryOp, operand: Operand<'_>) -> Folded {
    Folded::exact(operand.len(), |at| {
        let value = operand.component(at);
        match op {
            UnaryOp::Plus => value,
            UnaryOp::Negate if operand.scalar().is_double() => Bits::from_f64(-value.as_f64()),
            UnaryOp::Negate if operand.scalar().is_float() => Bits::from_f32(-value.as_f32()),
            UnaryOp::Negate => Bits::from_u32(value.as_u32().wrapping_neg()),
            UnaryOp::Not => Bits::from_bool(!value.as_bool()),
            UnaryOp::Complement => Bits::from_u32(!value.as_u32()),
        }
    })
}

pub(crate) fn binary(op: BinaryOp, left: Operand<'_>, right: Operand<'_>) -> Folded {
    let scalar = left.scalar();
    let has_matrix = left.shape.is_matrix() || right.shape.is_matrix();
    match op {
        BinaryOp::Multiply if has_matrix && left.len() > 1 && right.len() > 1 => {
            let product =
                if scalar.is_double() { linear::product::<f64> } else { linear::product::<f32> };
            product(left, right)
        }
        BinaryOp::Equal => Folded::bool(same_components(scalar, left.bits, right.bits)),
        BinaryOp::NotEqual => Folded::bool(!same_components(scalar, left.bits, right.bits)),
        _ => Folded::from_fn(left.len().max(right.len()), |at| {
            component(op, scalar, left.component(at), right.component(at))
        }),
    }
}

/// `op` on two scalars, where the language defines that.
pub(crate) fn scalar(op: BinaryOp, scalar: Scalar, left: Bits, right: Bits) -> Option<Bits> {
    match component(op, scalar, left, right) {
        Defined(bits) => Some(bits),
        Undefined(_) => None,
    }
}

/// `op` on two scalars. `scalar` is the type of the left one.
pub(super) fn component(op: BinaryOp, scalar: Scalar, left: Bits, right: Bits) -> Component {
    use BinaryOp::*;
    let holds = |test: fn(Ordering) -> bool| order(scalar, left, right).is_some_and(test);
    match op {
        Less => Component::bool(holds(Ordering::is_lt)),
        LessEqual => Component::bool(holds(Ordering::is_le)),
        Greater => Component::bool(holds(Ordering::is_gt)),
        GreaterEqual => Component::bool(holds(Ordering::is_ge)),
        Equal => Component::bool(holds(Ordering::is_eq)),
        // This is the one comparison that holds for NaN.
        NotEqual => Component::bool(!holds(Ordering::is_eq)),
        _ => match scalar.kind {
            ScalarKind::Float if scalar.is_double() => on_floats(op, left.as_f64(), right.as_f64()),
            ScalarKind::Float => on_floats(op, left.as_f32(), right.as_f32()),
            ScalarKind::Int => on_signed(op, left.as_i32(), right.as_i32()),
            ScalarKind::Uint | ScalarKind::Bool => on_unsigned(op, left.as_u32(), right.as_u32()),
        },
    }
}

fn on_floats<R: Real>(op: BinaryOp, left: R, right: R) -> Component {
    match op {
        BinaryOp::Add => Component::float(left + right),
        BinaryOp::Subtract => Component::float(left - right),
        BinaryOp::Multiply => Component::float(left * right),
        BinaryOp::Divide if right == R::ZERO => Undefined((left / right).bits()),
        BinaryOp::Divide => Component::float(left / right),
        _ => Component::UNDEFINED_ZERO,
    }
}

fn on_signed(op: BinaryOp, left: i32, right: i32) -> Component {
    match op {
        BinaryOp::Divide | BinaryOp::Remainder if right == 0 => Undefined(Bits::from_i32(i32::MAX)),
        // The least `int` over -1 does not fit.
        BinaryOp::Divide => Defined(Bits::from_i32(left.saturating_div(right))),
        BinaryOp::Remainder if left < 0 || right < 0 => {
            Undefined(Bits::from_i32(left.wrapping_rem(right)))
        }
        // A negative count is a huge one as `u32`, and so is undefined too.
        BinaryOp::ShiftRight => match left.checked_shr(right as u32) {
            Some(shifted) => Defined(Bits::from_i32(shifted)),
            None => Component::UNDEFINED_ZERO,
        },
        // In two's complement the rest do not depend on the sign.
        _ => on_unsigned(op, left as u32, right as u32),
    }
}

fn on_unsigned(op: BinaryOp, left: u32, right: u32) -> Component {
    use BinaryOp::*;
    let result = match op {
        And | BitAnd => left & right,
        Or | BitOr => left | right,
        Xor | BitXor => left ^ right,
        Add => left.wrapping_add(right),
        Subtract => left.wrapping_sub(right),
        Multiply => left.wrapping_mul(right),
        Divide | Remainder if right == 0 => return Undefined(Bits::from_u32(u32::MAX)),
        Divide => left / right,
        Remainder => left % right,
        ShiftLeft if right < u32::BITS => left << right,
        ShiftRight if right < u32::BITS => left >> right,
        _ => return Component::UNDEFINED_ZERO,
    };
    Defined(Bits::from_u32(result))
}

/// `None` if either is NaN.
pub(super) fn order(scalar: Scalar, left: Bits, right: Bits) -> Option<Ordering> {
    left.as_number(scalar).partial_cmp(&right.as_number(scalar))
}

fn same_components(scalar: Scalar, left: &[Bits], right: &[Bits]) -> bool {
    left.iter().zip(right).all(|(&a, &b)| order(scalar, a, b) == Some(Ordering::Equal))
}

/// `==` on two values of any one type. The bits alone do not tell: 0.0 equals -0.0.
pub(crate) fn equal(types: &Types, ty: Type, left: &[Bits], right: &[Bits]) -> bool {
    if let Some(scalar) = ty.scalar() {
        return same_components(scalar, left, right);
    }
    (0..types.part_count(ty)).all(|at| {
        let (part, left_part) = types.constant_part(ty, left, at);
        let (_, right_part) = types.constant_part(ty, right, at);
        equal(types, part, left_part, right_part)
    })
}
