//! Operations that give back one of their operands, or need less than they say.

use crate::ir::{Builder, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Scalar, Type, UnaryOp};

/// Something simpler that gives the same as `id`, if there is any.
pub(super) fn apply(ir: &mut Builder<'_>, id: Value) -> Option<Value> {
    let ty = ir[id].ty;
    let operand = match (ir[id].op, ir.arguments(id)) {
        (op @ Op::Unary(_), &[inner]) if ir[inner].op == op => ir.arguments(inner)[0],
        // A counted loop must keep its step, even one of zero.
        (Op::Binary(BinaryOp::Add | BinaryOp::Subtract), &[left, _])
            if ir.target.keeps_loop_headers && matches!(ir[left].op, Op::Phi(_)) =>
        {
            return None;
        }
        (Op::Binary(op), &[left, right]) if ir.may_fold(ty) => {
            surviving_operand(ir, op, left, right)?
        }
        (Op::Convert, &[number]) if ty == Type::BOOL => is_nonzero(ir, number)?,
        (Op::Select, &[_, yes, no]) if yes == no => yes,
        (Op::Select, &[condition, yes, no]) if ty == Type::BOOL => {
            match (ir.truth(yes), ir.truth(no)) {
                (Some(true), Some(false)) => condition,
                (Some(false), Some(true)) => ir.unary(UnaryOp::Not, condition),
                (Some(true), _) => ir.binary(BinaryOp::Or, condition, no),
                (_, Some(false)) => ir.binary(BinaryOp::And, condition, yes),
                _ => return None,
            }
        }
        (Op::Construct, parts) => reassembled(ir, parts)?,
        _ => return None,
    };
    // In `x * vec2(1.0)`, a scalar `x` cannot stand for the product.
    (ir[operand].ty == ty).then_some(operand)
}

/// `bool(float(n))` is `bool(n)`, and `bool(n + 1)` is `n != -1`.
fn is_nonzero(ir: &mut Builder<'_>, number: Value) -> Option<Value> {
    let &inner = ir.arguments(number).first()?;
    let ty = ir[inner].ty;
    if ty != Type::INT && ty != Type::UINT {
        return None;
    }
    match ir[number].op {
        Op::Convert => Some(ir.convert(inner, Scalar::BOOL)),
        Op::Binary(BinaryOp::Add) => {
            let opposite = ir.integer(ir.arguments(number)[1])?.wrapping_neg();
            let opposite = ir.constant(ty, &[Bits::from_u32(opposite)]);
            Some(ir.binary(BinaryOp::NotEqual, inner, opposite))
        }
        _ => None,
    }
}

/// The bits of a constant scalar, or of a vector with the same in each component.
fn uniform_bits(ir: &Module<'_>, id: Value) -> Option<Bits> {
    if ir[id].ty.is_matrix() {
        return None;
    }
    let (&first, rest) = ir.scalars(id)?.split_first()?;
    rest.iter().all(|&bits| bits == first).then_some(first)
}

/// The operand that is also the result, as in `x * 1` or `x && false`.
fn surviving_operand(ir: &Module<'_>, op: BinaryOp, left: Value, right: Value) -> Option<Value> {
    use BinaryOp::*;
    let scalar = ir[left].ty.scalar()?;
    let zero = Bits::ZERO;
    let one = Bits::one(scalar);
    let is_float = scalar.is_float();
    // The constant that leaves the other side as it is, the one that decides the result, and
    // whether they do so on the left too.
    let (neutral, deciding, commutes) = match op {
        Multiply if ir[left].ty.is_matrix() || ir[right].ty.is_matrix() => return None,
        Multiply if is_float => (one, None, true),
        Multiply | And => (one, Some(zero), true),
        Divide => (one, None, false),
        Subtract | ShiftLeft | ShiftRight => (zero, None, false),
        Add | BitOr | BitXor | Xor if !is_float => (zero, None, true),
        Or => (zero, Some(one), true),
        _ => return None,
    };
    let survivor = |constant, other| match uniform_bits(ir, constant)? {
        bits if bits == neutral => Some(other),
        bits if Some(bits) == deciding => Some(constant),
        _ => None,
    };
    match survivor(right, left) {
        None if commutes => survivor(left, right),
        found => found,
    }
}

/// The aggregate that `parts` were taken from, if they are its parts in order.
fn reassembled(ir: &Module<'_>, parts: &[Value]) -> Option<Value> {
    let whole = *ir.arguments(parts[0]).first()?;
    let is_part = |(at, &part): (u32, &Value)| match (ir[part].op, ir.arguments(part)) {
        (Op::Extract, &[from, index]) => from == whole && ir.integer(index) == Some(at),
        _ => false,
    };
    (0..).zip(parts).all(is_part).then_some(whole)
}
