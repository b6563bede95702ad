//! Linear algebra on constants.

use super::{Component, Folded, Operand};

/// Unlike `Iterator::sum`, it starts from the positive zero.
fn sum(terms: impl Iterator<Item = f32>) -> f32 {
    terms.fold(0.0, |sum, term| sum + term)
}

pub(super) fn dot(a: Operand<'_>, b: Operand<'_>) -> f32 {
    sum((0..a.len()).map(|at| a.float(at) * b.float(at)))
}

/// A matrix times a matrix or vector, or a vector times a matrix.
pub(super) fn product(left: Operand<'_>, right: Operand<'_>) -> Folded {
    let inner = usize::from(right.shape.rows);
    // A vector on the left is a matrix of one row.
    let rows = left.len() / inner;
    Folded::floats(rows * usize::from(right.shape.columns), |at| {
        let (column, row) = (at / rows, at % rows);
        sum((0..inner).map(|k| left.float(k * rows + row) * right.float(column * inner + k)))
    })
}

pub(super) fn transpose(matrix: Operand<'_>) -> Folded {
    let (columns, rows) = (usize::from(matrix.shape.columns), usize::from(matrix.shape.rows));
    Folded::floats(matrix.len(), |at| matrix.float(at % columns * rows + at / columns))
}

pub(super) fn determinant(matrix: Operand<'_>) -> f32 {
    let all = (1 << matrix.shape.rows) - 1;
    minor(matrix, all, all)
}

pub(super) fn inverse(matrix: Operand<'_>) -> Folded {
    let (size, whole) = (usize::from(matrix.shape.rows), determinant(matrix));
    let all = (1 << size) - 1;
    Folded::from_fn(matrix.len(), |at| {
        let (column, row) = (at / size, at % size);
        let cofactor = sign(column + row) * minor(matrix, all & !(1 << row), all & !(1 << column));
        Component::float_if(whole != 0.0, cofactor / whole)
    })
}

/// The determinant of the columns and rows whose bits are set, by expansion along a column.
fn minor(matrix: Operand<'_>, columns: u8, rows: u8) -> f32 {
    if columns == 0 {
        return 1.0;
    }
    let (size, column) = (usize::from(matrix.shape.rows), columns.trailing_zeros() as usize);
    let terms = (0..size).filter(|row| rows & 1 << row != 0).enumerate().map(|(place, row)| {
        let rest = minor(matrix, columns & !(1 << column), rows & !(1 << row));
        sign(place) * matrix.float(column * size + row) * rest
    });
    terms.sum()
}

fn sign(power: usize) -> f32 {
    if power.is_multiple_of(2) { 1.0 } else { -1.0 }
}
