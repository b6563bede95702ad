//! Constructors and conversions of constants (ESSL 3.00, sections 5.4.1 and 5.4.2).

use super::Component::{self, Defined, Undefined};
use super::{Folded, Operand};
use crate::lang::{Bits, Scalar, ScalarKind, Shape};

/// The constructor of a scalar, vector or matrix.
pub(crate) fn construct<'a>(
    shape: Shape,
    arguments: impl IntoIterator<Item = Operand<'a>>,
) -> Folded {
    let len = shape.components() as usize;
    let rows = usize::from(shape.rows);
    let is_matrix = shape.is_matrix();
    let mut arguments = arguments.into_iter().peekable();
    let Some(first) = arguments.next() else { return Folded::exact(len, |_| Bits::ZERO) };
    let is_alone = arguments.peek().is_none();

    // One scalar fills a vector, or a matrix's diagonal.
    if is_alone && first.len() == 1 {
        let value = convert(first.scalar(), shape.scalar, first.component(0));
        let is_off_diagonal = |at| is_matrix && at / rows != at % rows;
        return Folded::from_fn(
            len,
            |at| if is_off_diagonal(at) { Defined(Bits::ZERO) } else { value },
        );
    }
    // One matrix is laid over the identity.
    if is_alone && is_matrix && first.shape.is_matrix() {
        let given_columns = usize::from(first.shape.columns);
        let given_rows = usize::from(first.shape.rows);
        return Folded::from_fn(len, |at| {
            let (column, row) = (at / rows, at % rows);
            if column < given_columns && row < given_rows {
                convert(first.scalar(), shape.scalar, first.component(column * given_rows + row))
            } else {
                Defined(if column == row { Bits::one(shape.scalar) } else { Bits::ZERO })
            }
        });
    }
    // Otherwise the arguments' components are used up in order, and any that are left are dropped.
    let mut scalars = std::iter::once(first).chain(arguments).flat_map(|argument| {
        argument.bits.iter().map(move |&bits| convert(argument.scalar(), shape.scalar, bits))
    });
    Folded::from_fn(len, |_| scalars.next().unwrap_or(Defined(Bits::ZERO)))
}

#[inline]
fn convert(from: Scalar, to: Scalar, value: Bits) -> Component {
    use ScalarKind::{Bool, Float, Int, Uint};
    match (from.kind, to.kind) {
        // Between `int` and `uint` the bits stay as they are.
        (Int | Uint | Bool, Int | Uint) => Defined(value),
        (Float, Float) if from == to => Defined(value),
        (Float, Int) => to_int(value.as_number(from)),
        (Float, Uint) => to_uint(value.as_number(from)),
        (_, Float) => Defined(Bits::from_real(value.as_number(from), to)),
        (_, Bool) => Component::bool(value.as_number(from) != 0.0),
    }
}

/// Out of range, this and [`to_uint`] give what Chromium gets from an x86-64 processor.
fn to_int(float: f64) -> Component {
    match i32::try_from(float as i64) {
        Ok(int) if !float.is_nan() => Defined(Bits::from_i32(int)),
        _ => Undefined(Bits::from_i32(i32::MIN)),
    }
}

fn to_uint(float: f64) -> Component {
    // The language leaves a negative number undefined. Chromium goes by way of `int`.
    if float < 0.0 {
        let (Defined(signed) | Undefined(signed)) = to_int(float);
        return Undefined(signed);
    }
    let wide = float as i64;
    // What 64 bits do not hold comes out with its low half zero.
    if wide == i64::MAX || float.is_nan() {
        return Component::UNDEFINED_ZERO;
    }
    match u32::try_from(wide) {
        Ok(uint) => Defined(Bits::from_u32(uint)),
        Err(_) => Undefined(Bits::from_u32(wide as u32)),
    }
}
