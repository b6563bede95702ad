//! Whether variables fit in so many rows of four components, by the algorithm of ESSL 1.00,
//! Appendix A, section 7.

use std::cmp::Reverse;

use crate::lang::{Shape, Type};

/// A scalar, vector or matrix, or an array of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub shape: Shape,
    pub count: u32,
}

impl Piece {
    fn height(self) -> usize {
        self.count as usize * usize::from(self.shape.columns)
    }

    fn is_mat2(self) -> bool {
        Some(self.shape) == const { Type::named("mat2").shape() }
    }

    fn width(self) -> u8 {
        if self.is_mat2() { 4 } else { self.shape.rows }
    }

    /// `mat4`, `mat2`, `vec4`, `mat3`, `vec3`, `vec2`, `float`. Other matrices go with the square
    /// one that holds them.
    fn rank(self) -> u8 {
        match (self.shape.columns > 1, self.shape.columns.max(self.shape.rows)) {
            (true, 4) => 0,
            (true, 2) => 1,
            (false, 4) => 2,
            (true, _) => 3,
            (false, size) => 7 - size,
        }
    }

    /// Its place in the specification's order.
    pub fn order(self) -> (u8, Reverse<u32>) {
        (self.rank(), Reverse(self.count))
    }

    /// Chromium's order for varyings, which compares the lengths of arrays only within one type.
    /// That is no total order, so it is not for `sort_by`.
    pub fn goes_before(self, other: Self) -> bool {
        match self.shape == other.shape {
            true => self.count > other.count,
            false => self.rank() < other.rank(),
        }
    }
}

/// Places the pieces in the order given. The error is the first that finds no room.
pub(super) fn pack(pieces: impl Iterator<Item = Piece>, rows: u32) -> Result<(), usize> {
    // Each row has a bit for each component that is taken.
    let mut grid = vec![0_u8; rows as usize];
    for (at, piece) in pieces.enumerate() {
        let (top, column) = find_room(&grid, piece).ok_or(at)?;
        for row in &mut grid[top..top + piece.height()] {
            *row |= mask(piece, column);
        }
    }
    Ok(())
}

fn mask(piece: Piece, column: u8) -> u8 {
    ((1 << piece.width()) - 1) << column
}

/// The top row and the first column.
fn find_room(grid: &[u8], piece: Piece) -> Option<(usize, u8)> {
    let from_top = |column| Some((first_gap(grid.iter(), piece, column)?, column));
    let from_bottom = |column| {
        let below = first_gap(grid.iter().rev(), piece, column)?;
        Some((grid.len() - below - piece.height(), column))
    };
    let space = |column: u8| grid.iter().filter(|&row| row & 1 << column == 0).count();
    match piece.width() {
        1 => (0..4).filter_map(from_top).min_by_key(|&(_, column)| space(column)),
        2 => from_top(0).or_else(|| from_bottom(2)),
        _ => from_top(0),
    }
}

/// How many rows come before the first that start a gap for the piece.
fn first_gap<'a>(rows: impl Iterator<Item = &'a u8>, piece: Piece, column: u8) -> Option<usize> {
    let mut free = 0;
    for (at, row) in rows.enumerate() {
        free = if row & mask(piece, column) == 0 { free + 1 } else { 0 };
        if free == piece.height() {
            return Some(at + 1 - free);
        }
    }
    None
}
