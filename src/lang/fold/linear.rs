//! Linear algebra on constants (ESSL 3.00, sections 5.10, 8.5 and 8.6).

use super::real::Real;
use super::{Component, Folded, Operand};

/// Unlike `Iterator::sum`, it starts from the positive zero.
fn sum<R: Real>(terms: impl Iterator<Item = R>) -> R {
    terms.fold(R::ZERO, |sum, term| sum + term)
}

pub(super) fn dot<R: Real>(a: Operand<'_>, b: Operand<'_>) -> R {
    sum((0..a.len()).map(|at| a.real::<R>(at) * b.real::<R>(at)))
}

pub(super) fn length<R: Real>(vector: Operand<'_>) -> R {
    dot::<R>(vector, vector).through(f64::sqrt)
}

pub(super) fn distance<R: Real>(from: Operand<'_>, to: Operand<'_>) -> R {
    let differences = (0..from.len()).map(|at| from.real::<R>(at) - to.real::<R>(at));
    differences.map(|difference| difference * difference).sum::<R>().through(f64::sqrt)
}

pub(super) fn cross<R: Real>(a: Operand<'_>, b: Operand<'_>) -> Folded {
    const AXES: usize = 3;
    Folded::floats(AXES, |axis| {
        let (next, last) = ((axis + 1) % AXES, (axis + 2) % AXES);
        a.real::<R>(next) * b.real::<R>(last) - a.real::<R>(last) * b.real::<R>(next)
    })
}

pub(super) fn normalize<R: Real>(vector: Operand<'_>) -> Folded {
    let length: R = length(vector);
    Folded::from_fn(vector.len(), |at| {
        Component::float_if(length != R::ZERO, vector.real::<R>(at) / length)
    })
}

pub(super) fn reflect<R: Real>(incident: Operand<'_>, normal: Operand<'_>) -> Folded {
    let cosine: R = dot(normal, incident);
    Folded::floats(incident.len(), |at| {
        incident.real::<R>(at) - R::nearest(2.0) * cosine * normal.real::<R>(at)
    })
}

pub(super) fn refract<R: Real>(incident: Operand<'_>, normal: Operand<'_>, ratio: R) -> Folded {
    let cosine: R = dot(normal, incident);
    let k = R::ONE - ratio * ratio * (R::ONE - cosine * cosine);
    // The ray is reflected whole.
    if k < R::ZERO {
        return Folded::floats(incident.len(), |_| R::ZERO);
    }
    Folded::floats(incident.len(), |at| {
        ratio * incident.real::<R>(at)
            - (ratio * cosine + k.through(f64::sqrt)) * normal.real::<R>(at)
    })
}

pub(super) fn outer_product<R: Real>(column: Operand<'_>, row: Operand<'_>) -> Folded {
    let rows = column.len();
    Folded::floats(rows * row.len(), |at| column.real::<R>(at % rows) * row.real::<R>(at / rows))
}

/// A matrix times a matrix or vector, or a vector times a matrix.
pub(super) fn product<R: Real>(left: Operand<'_>, right: Operand<'_>) -> Folded {
    let inner = usize::from(right.shape.rows);
    // A vector on the left is a matrix of one row.
    let rows = left.len() / inner;
    Folded::floats(rows * usize::from(right.shape.columns), |at| {
        let (column, row) = (at / rows, at % rows);
        sum((0..inner)
            .map(|k| left.real::<R>(k * rows + row) * right.real::<R>(column * inner + k)))
    })
}

pub(super) fn transpose<R: Real>(matrix: Operand<'_>) -> Folded {
    let (columns, rows) = (usize::from(matrix.shape.columns), usize::from(matrix.shape.rows));
    Folded::floats(matrix.len(), |at| {
        // The result's columns are the argument's rows.
        let (row, column) = (at / columns, at % columns);
        matrix.real::<R>(column * rows + row)
    })
}

/// A set of a matrix's columns, or of its rows: a bit for each.
type Lines = u8;

fn all_lines(square: Operand<'_>) -> Lines {
    (1 << square.shape.rows) - 1
}

fn without(lines: Lines, line: usize) -> Lines {
    lines & !(1 << line)
}

pub(super) fn determinant<R: Real>(matrix: Operand<'_>) -> R {
    minor(matrix, all_lines(matrix), all_lines(matrix))
}

/// By Cramer's rule: the transposed matrix of cofactors, over the determinant.
pub(super) fn inverse<R: Real>(matrix: Operand<'_>) -> Folded {
    let size = usize::from(matrix.shape.rows);
    let all = all_lines(matrix);
    let determinant: R = determinant(matrix);
    Folded::from_fn(matrix.len(), |at| {
        let (column, row) = (at / size, at % size);
        let cofactor =
            sign::<R>(column + row) * minor(matrix, without(all, row), without(all, column));
        Component::float_if(determinant != R::ZERO, cofactor / determinant)
    })
}

/// The determinant of these columns and rows, by expansion along the first of the columns.
fn minor<R: Real>(matrix: Operand<'_>, columns: Lines, rows: Lines) -> R {
    if columns == 0 {
        return R::ONE;
    }
    let size = usize::from(matrix.shape.rows);
    let column = columns.trailing_zeros() as usize;
    let kept_rows = (0..size).filter(|row| rows & (1 << row) != 0);
    let terms = kept_rows.enumerate().map(|(place, row)| {
        let rest: R = minor(matrix, without(columns, column), without(rows, row));
        sign::<R>(place) * matrix.real::<R>(column * size + row) * rest
    });
    terms.sum()
}

/// -1 to this power.
fn sign<R: Real>(power: usize) -> R {
    if power.is_multiple_of(2) { R::ONE } else { -R::ONE }
}
