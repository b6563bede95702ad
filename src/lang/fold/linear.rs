//! Linear algebra on constants (ESSL 3.00, sections 5.10, 8.5 and 8.6).

use super::{Component, Folded, Operand};

/// Unlike `Iterator::sum`, it starts from the positive zero.
fn sum(terms: impl Iterator<Item = f32>) -> f32 {
    terms.fold(0.0, |sum, term| sum + term)
}

pub(super) fn dot(a: Operand<'_>, b: Operand<'_>) -> f32 {
    sum((0..a.len()).map(|at| a.float(at) * b.float(at)))
}

pub(super) fn length(vector: Operand<'_>) -> f32 {
    dot(vector, vector).sqrt()
}

pub(super) fn distance(from: Operand<'_>, to: Operand<'_>) -> f32 {
    let squares = (0..from.len()).map(|at| (from.float(at) - to.float(at)).powi(2));
    squares.sum::<f32>().sqrt()
}

pub(super) fn cross(a: Operand<'_>, b: Operand<'_>) -> Folded {
    const AXES: usize = 3;
    Folded::floats(AXES, |axis| {
        let (next, last) = ((axis + 1) % AXES, (axis + 2) % AXES);
        a.float(next) * b.float(last) - a.float(last) * b.float(next)
    })
}

pub(super) fn normalize(vector: Operand<'_>) -> Folded {
    let length = length(vector);
    Folded::from_fn(vector.len(), |at| {
        Component::float_if(length != 0.0, vector.float(at) / length)
    })
}

pub(super) fn reflect(incident: Operand<'_>, normal: Operand<'_>) -> Folded {
    let cosine = dot(normal, incident);
    Folded::floats(incident.len(), |at| incident.float(at) - 2.0 * cosine * normal.float(at))
}

pub(super) fn refract(incident: Operand<'_>, normal: Operand<'_>, ratio: f32) -> Folded {
    let cosine = dot(normal, incident);
    let k = 1.0 - ratio * ratio * (1.0 - cosine * cosine);
    // The ray is reflected whole.
    if k < 0.0 {
        return Folded::floats(incident.len(), |_| 0.0);
    }
    Folded::floats(incident.len(), |at| {
        ratio * incident.float(at) - (ratio * cosine + k.sqrt()) * normal.float(at)
    })
}

pub(super) fn outer_product(column: Operand<'_>, row: Operand<'_>) -> Folded {
    let rows = column.len();
    Folded::floats(rows * row.len(), |at| column.float(at % rows) * row.float(at / rows))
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
    Folded::floats(matrix.len(), |at| {
        // The result's columns are the argument's rows.
        let (row, column) = (at / columns, at % columns);
        matrix.float(column * rows + row)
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

pub(super) fn determinant(matrix: Operand<'_>) -> f32 {
    minor(matrix, all_lines(matrix), all_lines(matrix))
}

/// By Cramer's rule: the transposed matrix of cofactors, over the determinant.
pub(super) fn inverse(matrix: Operand<'_>) -> Folded {
    let size = usize::from(matrix.shape.rows);
    let all = all_lines(matrix);
    let determinant = determinant(matrix);
    Folded::from_fn(matrix.len(), |at| {
        let (column, row) = (at / size, at % size);
        let cofactor = sign(column + row) * minor(matrix, without(all, row), without(all, column));
        Component::float_if(determinant != 0.0, cofactor / determinant)
    })
}

/// The determinant of these columns and rows, by expansion along the first of the columns.
fn minor(matrix: Operand<'_>, columns: Lines, rows: Lines) -> f32 {
    if columns == 0 {
        return 1.0;
    }
    let size = usize::from(matrix.shape.rows);
    let column = columns.trailing_zeros() as usize;
    let kept_rows = (0..size).filter(|row| rows & (1 << row) != 0);
    let terms = kept_rows.enumerate().map(|(place, row)| {
        let rest = minor(matrix, without(columns, column), without(rows, row));
        sign(place) * matrix.float(column * size + row) * rest
    });
    terms.sum()
}

/// -1 to this power.
fn sign(power: usize) -> f32 {
    if power.is_multiple_of(2) { 1.0 } else { -1.0 }
}
