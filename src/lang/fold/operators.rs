//! Operators and constructors.

use std::cmp::Ordering;

use super::{Component, Folded, Operand, linear};
use crate::lang::{BinaryOp, Scalar, Shape, Type, Types, UnaryOp};

pub(crate) fn unary(op: UnaryOp, operand: Operand<'_>) -> Folded {
    Folded::from_fn(operand.len(), |at| {
        let bits = operand.bits(at);
        Ok(match (op, operand.scalar()) {
            (UnaryOp::Plus, _) => bits,
            (UnaryOp::Negate, Scalar::Float) => (-operand.float(at)).to_bits(),
            (UnaryOp::Negate, _) => bits.wrapping_neg(),
            (UnaryOp::Not, _) => bits ^ 1,
            (UnaryOp::Complement, _) => !bits,
        })
    })
}

pub(crate) fn binary(op: BinaryOp, left: Operand<'_>, right: Operand<'_>) -> Folded {
    let scalar = left.scalar();
    let has_matrix = left.shape.columns > 1 || right.shape.columns > 1;
    match op {
        BinaryOp::Multiply if has_matrix && left.len() > 1 && right.len() > 1 => {
            linear::product(left, right)
        }
        BinaryOp::Equal | BinaryOp::NotEqual => {
            let same = same_components(scalar, left.bits, right.bits);
            Folded::from_fn(1, |_| Ok((same == (op == BinaryOp::Equal)).into()))
        }
        _ => Folded::from_fn(left.len().max(right.len()), |at| {
            component(op, scalar, left.bits(at), right.bits(at))
        }),
    }
}

/// `op` on two scalars, where the language defines that.
pub(crate) fn scalar(op: BinaryOp, scalar: Scalar, a: u32, b: u32) -> Option<u32> {
    component(op, scalar, a, b).ok()
}

/// `op` on two scalars. `scalar` is the type of the left one.
pub(super) fn component(op: BinaryOp, scalar: Scalar, a: u32, b: u32) -> Component {
    use BinaryOp::*;
    let compare = |holds: fn(Ordering) -> bool| Ok(order(scalar, a, b).is_some_and(holds).into());
    let (x, y) = (f32::from_bits(a), f32::from_bits(b));
    match (op, scalar) {
        (Less, _) => compare(Ordering::is_lt),
        (LessEqual, _) => compare(Ordering::is_le),
        (Greater, _) => compare(Ordering::is_gt),
        (GreaterEqual, _) => compare(Ordering::is_ge),
        (Equal, _) => compare(Ordering::is_eq),
        (NotEqual, _) => compare(Ordering::is_eq).map(|same| same ^ 1),
        (And | BitAnd, _) => Ok(a & b),
        (Or | BitOr, _) => Ok(a | b),
        (Xor | BitXor, _) => Ok(a ^ b),
        (Add, Scalar::Float) => Ok((x + y).to_bits()),
        (Subtract, Scalar::Float) => Ok((x - y).to_bits()),
        (Multiply, Scalar::Float) => Ok((x * y).to_bits()),
        (Divide, Scalar::Float) if y == 0.0 => Err((x / y).to_bits()),
        (Divide, Scalar::Float) => Ok((x / y).to_bits()),
        (Add, _) => Ok(a.wrapping_add(b)),
        (Subtract, _) => Ok(a.wrapping_sub(b)),
        (Multiply, _) => Ok(a.wrapping_mul(b)),
        (Divide, Scalar::Int) if b == 0 => Err(i32::MAX as u32),
        (Divide, Scalar::Int) => Ok((a as i32).saturating_div(b as i32) as u32),
        (Divide, _) => a.checked_div(b).ok_or(u32::MAX),
        (Remainder, Scalar::Int) if b == 0 => Err(i32::MAX as u32),
        (Remainder, Scalar::Int) if (a as i32) < 0 || (b as i32) < 0 => Err(0),
        (Remainder, _) => a.checked_rem(b).ok_or(u32::MAX),
        (ShiftLeft, _) => a.checked_shl(b).ok_or(0),
        (ShiftRight, Scalar::Int) => (a as i32).checked_shr(b).map(|it| it as u32).ok_or(0),
        (ShiftRight, _) => a.checked_shr(b).ok_or(0),
    }
}

pub(super) fn order(scalar: Scalar, a: u32, b: u32) -> Option<Ordering> {
    match scalar {
        Scalar::Float => f32::from_bits(a).partial_cmp(&f32::from_bits(b)),
        Scalar::Int => Some((a as i32).cmp(&(b as i32))),
        Scalar::Uint | Scalar::Bool => Some(a.cmp(&b)),
    }
}

fn same_components(scalar: Scalar, left: &[u32], right: &[u32]) -> bool {
    left.iter().zip(right).all(|(&a, &b)| order(scalar, a, b) == Some(Ordering::Equal))
}

/// `==` on two values of any one type. The bits alone do not tell: 0.0 equals -0.0.
pub(crate) fn equal(types: &Types, ty: Type, left: &[u32], right: &[u32]) -> bool {
    if let Some(definition) = types.as_struct(ty) {
        return definition.fields.iter().all(|field| {
            let start = field.first_scalar as usize;
            let range = start..start + types.contents(field.ty).scalars as usize;
            equal(types, field.ty, &left[range.clone()], &right[range])
        });
    }
    if let Some((element, _)) = types.as_array(ty) {
        let size = types.contents(element).scalars.max(1) as usize;
        return left.chunks(size).zip(right.chunks(size)).all(|(a, b)| equal(types, element, a, b));
    }
    same_components(ty.scalar().unwrap_or(Scalar::Uint), left, right)
}

/// The constructor of a scalar, vector or matrix.
pub(crate) fn construct<'a>(
    shape: Shape,
    arguments: impl IntoIterator<Item = Operand<'a>>,
) -> Folded {
    let (len, rows) = (shape.components() as usize, usize::from(shape.rows));
    let mut arguments = arguments.into_iter().peekable();
    let Some(first) = arguments.next() else { return Folded::from_fn(len, |_| Ok(0)) };
    let (alone, is_matrix) = (arguments.peek().is_none(), shape.columns > 1);

    if alone && first.len() == 1 {
        let value = convert(first.scalar(), shape.scalar, first.bits(0));
        return Folded::from_fn(len, |at| {
            if is_matrix && at / rows != at % rows { Ok(0) } else { value }
        });
    }
    if alone && is_matrix && first.shape.columns > 1 {
        let (old_columns, old_rows) = (first.shape.columns.into(), usize::from(first.shape.rows));
        return Folded::floats(len, |at| match (at / rows, at % rows) {
            (column, row) if column < old_columns && row < old_rows => {
                first.float(column * old_rows + row)
            }
            (column, row) => u8::from(column == row).into(),
        });
    }
    let mut scalars = std::iter::once(first).chain(arguments).flat_map(|argument| {
        argument.bits.iter().map(move |&bits| convert(argument.scalar(), shape.scalar, bits))
    });
    Folded::from_fn(len, |_| scalars.next().unwrap_or(Ok(0)))
}

fn convert(from: Scalar, to: Scalar, bits: u32) -> Component {
    let float = f32::from_bits(bits);
    match (from, to) {
        (Scalar::Float, Scalar::Float) => Ok(bits),
        (Scalar::Float, Scalar::Int) => to_int(float),
        (Scalar::Float, Scalar::Uint) => to_uint(float),
        (Scalar::Float, Scalar::Bool) => Ok((float != 0.0).into()),
        (Scalar::Int, Scalar::Float) => Ok((bits as i32 as f32).to_bits()),
        (_, Scalar::Float) => Ok((bits as f32).to_bits()),
        (_, Scalar::Bool) => Ok((bits != 0).into()),
        (_, Scalar::Int | Scalar::Uint) => Ok(bits),
    }
}

/// Out of range, this and [`to_uint`] give what Chromium gets from an x86-64 processor.
fn to_int(float: f32) -> Component {
    match i32::try_from(float as i64) {
        Ok(int) if !float.is_nan() => Ok(int as u32),
        _ => Err(i32::MIN as u32),
    }
}

fn to_uint(float: f32) -> Component {
    if float < 0.0 {
        return to_int(float).and_then(Err);
    }
    match float as i64 {
        i64::MAX => Err(0),
        _ if float.is_nan() => Err(0),
        wide => u32::try_from(wide).map_err(|_| wide as u32),
    }
}
