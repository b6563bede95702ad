//! The packing of varyings into rows of four components, by the algorithm of ESSL 1.00,
//! Appendix A, section 7.

use std::cmp::Reverse;

use crate::lang::{Shape, Type};

/// A scalar, vector or matrix, or an array of them.
#[derive(Clone, Copy, Debug)]
pub(super) struct Piece {
    pub shape: Shape,
    pub count: u32,
    /// Pieces share a row only with their own kind.
    pub kind: u8,
}

impl Piece {
    fn height(self) -> usize {
        self.count as usize * usize::from(self.shape.columns)
    }

    fn is_mat2(self) -> bool {
        Some(self.shape) == Type::matrix(2, 2).shape()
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
}

#[derive(Clone, Copy, Default)]
struct Row {
    /// A bit for each component.
    taken: u8,
    kind: u8,
}

/// The row and the first component of each piece, or the first piece that finds no room.
pub(super) fn pack(pieces: &[Piece], rows: u32) -> Result<Vec<(u32, u8)>, usize> {
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&at| (pieces[at].rank(), Reverse(pieces[at].count)));
    let needed = pieces.iter().fold(0, |sum: usize, piece| sum.saturating_add(piece.height()));
    let mut grid = vec![Row::default(); needed.min(rows as usize)];
    let mut places = vec![(0, 0); pieces.len()];
    for at in order {
        let piece = pieces[at];
        let (top, column) = find_room(&grid, piece).ok_or(at)?;
        for row in &mut grid[top..top + piece.height()] {
            *row = Row { taken: row.taken | mask(piece, column), kind: piece.kind };
        }
        places[at] = (top as u32, column);
    }
    Ok(places)
}

fn mask(piece: Piece, column: u8) -> u8 {
    ((1 << piece.width()) - 1) << column
}

fn find_room(grid: &[Row], piece: Piece) -> Option<(usize, u8)> {
    let rooms = |column: u8| {
        let is_free = move |row: &Row| {
            row.taken == 0 || row.taken & mask(piece, column) == 0 && row.kind == piece.kind
        };
        let windows = grid.windows(piece.height()).enumerate();
        windows.filter(move |(_, rows)| rows.iter().all(is_free)).map(move |(top, _)| (top, column))
    };
    match piece.width() {
        1 => {
            let space = |column: u8| grid.iter().filter(|row| row.taken & 1 << column == 0).count();
            (0..4)
                .filter_map(|column| rooms(column).next())
                .min_by_key(|&(_, column)| space(column))
        }
        2 => rooms(0).next().or_else(|| rooms(2).next_back()),
        _ => rooms(0).next(),
    }
}
