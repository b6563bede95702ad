//! Whether variables fit in a grid of so many rows and four columns, by the algorithm of ESSL 1.00,
//! Appendix A, section 7. It gives verdicts only: `layout` has its own way to place varyings.

use std::cmp::Reverse;

use super::COMPONENTS;
use crate::lang::Shape;

/// A scalar, vector or matrix, or an array of them. It takes a rectangle of the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub shape: Shape,
    /// The length of an array; else 1.
    pub count: u32,
}

/// The kinds of piece, in the order that they are placed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Mat4,
    Mat2,
    Vec4,
    Mat3,
    Vec3,
    Vec2,
    Scalar,
}

impl Piece {
    /// Each column of a matrix takes a row of the grid.
    fn height(self) -> usize {
        self.count as usize * usize::from(self.shape.columns)
    }

    /// The algorithm gives a `mat2` two whole rows.
    fn width(self) -> u8 {
        if self.rank() == Rank::Mat2 { COMPONENTS } else { self.shape.rows }
    }

    /// A matrix that is not square goes with the square one that holds it.
    fn rank(self) -> Rank {
        let Shape { columns, rows, .. } = self.shape;
        match (columns, rows) {
            (1, 1) => Rank::Scalar,
            (1, 2) => Rank::Vec2,
            (1, 3) => Rank::Vec3,
            (1, _) => Rank::Vec4,
            (2, 2) => Rank::Mat2,
            (2 | 3, 2 | 3) => Rank::Mat3,
            _ => Rank::Mat4,
        }
    }

    /// Its place in the specification's order: by kind, and then the longest arrays first.
    pub fn order(self) -> impl Ord {
        (self.rank(), Reverse(self.count))
    }

    /// Chromium's order for varyings, which compares the lengths of arrays only within one type.
    /// That is no total order, so it is not for `sort_by`.
    pub fn goes_before(self, other: Self) -> bool {
        if self.shape == other.shape {
            self.count > other.count
        } else {
            self.rank() < other.rank()
        }
    }

    /// What it takes of each of its rows, if it starts at `column`.
    fn mask(self, column: u8) -> Row {
        ((1 << self.width()) - 1) << column
    }
}

/// A bit for each column that is taken.
type Row = u8;

/// Where a piece's top left corner is.
#[derive(Clone, Copy)]
struct Corner {
    row: usize,
    column: u8,
}

/// Places the pieces in the order given. The error is the index of the first that finds no room.
pub(super) fn pack(pieces: impl Iterator<Item = Piece>, rows: u32) -> Result<(), usize> {
    let mut grid: Vec<Row> = vec![0; rows as usize];
    for (index, piece) in pieces.enumerate() {
        let corner = find_room(&grid, piece).ok_or(index)?;
        for row in &mut grid[corner.row..][..piece.height()] {
            *row |= piece.mask(corner.column);
        }
    }
    Ok(())
}

fn find_room(grid: &[Row], piece: Piece) -> Option<Corner> {
    let from_top = |column| Some(Corner { row: first_gap(grid.iter(), piece, column)?, column });
    let from_bottom = |column| {
        let rows_below = first_gap(grid.iter().rev(), piece, column)?;
        Some(Corner { row: grid.len() - rows_below - piece.height(), column })
    };
    let free_rows = |column: u8| grid.iter().filter(|&row| row & (1 << column) == 0).count();
    match piece.width() {
        // The fullest column that has room for it.
        1 => (0..COMPONENTS).filter_map(from_top).min_by_key(|corner| free_rows(corner.column)),
        // Down the left half, and then up the right half.
        2 => from_top(0).or_else(|| from_bottom(2)),
        _ => from_top(0),
    }
}

/// How many of `rows` come before the first gap that holds the piece at `column`.
fn first_gap<'a>(rows: impl Iterator<Item = &'a Row>, piece: Piece, column: u8) -> Option<usize> {
    let mask = piece.mask(column);
    let mut gap_height = 0;
    for (index, row) in rows.enumerate() {
        gap_height = if row & mask == 0 { gap_height + 1 } else { 0 };
        if gap_height == piece.height() {
            return Some(index + 1 - gap_height);
        }
    }
    None
}
