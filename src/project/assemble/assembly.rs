//! The text of a whole shader, and the way from its offsets to the files and back.

use std::ops::Range;
use std::sync::Arc;

use super::Snippet;
use crate::Stage;
use crate::project::files::Text;
use crate::project::settings::Settings;

/// A range of a file, as a part of a shader of some stage.
#[derive(Clone)]
pub struct Place {
    pub file: Arc<Text>,
    pub range: Range<usize>,
    pub stage: Stage,
}

impl Place {
    pub fn is_in(&self, file: &Text) -> bool {
        self.file.identity == file.identity
    }

    /// Of its start, from 1.
    pub fn line(&self) -> usize {
        self.file.line(self.range.start)
    }

    /// Of its start.
    pub fn line_and_column(&self) -> (usize, usize) {
        self.file.line_and_column(self.range.start)
    }
}

pub struct Assembly {
    pub text: String,
    pub stage: Stage,
    pub settings: Settings,
    /// Where unknown text belongs, in order.
    pub holes: Vec<Range<usize>>,
    /// Each `#include` that failed, and why. It stays in the text, as a comment.
    pub failures: Vec<(Range<usize>, String)>,
    /// The first is the shader's own text.
    pub(super) inclusions: Vec<Inclusion>,
    /// In order. What lies between them was made up: a prelude, or a `#line`.
    pub(super) pieces: Vec<Piece>,
}

pub(super) struct Inclusion {
    pub snippet: Arc<Snippet>,
    /// The inclusion that has its `#include`, and where that is in the snippet.
    pub from: Option<(usize, Range<usize>)>,
}

pub(super) struct Piece {
    pub range: Range<usize>,
    pub inclusion: usize,
    /// Where in the snippet it starts.
    pub offset: usize,
}

impl Assembly {
    pub fn root(&self) -> &Arc<Snippet> {
        &self.inclusions[0].snippet
    }

    /// Its own file first. A file that is included twice comes twice.
    pub fn files(&self) -> impl Iterator<Item = &Arc<Text>> {
        self.inclusions.iter().map(|it| &it.snippet.file)
    }

    /// The start of its own text.
    pub fn start(&self) -> Place {
        self.place_in(0, 0..0)
    }

    /// `None` for text that was made up.
    pub fn place(&self, range: Range<usize>) -> Option<Place> {
        let first = self.piece(range.start)?;
        let last =
            self.piece(range.end).filter(|it| it.inclusion == first.inclusion).unwrap_or(first);
        let within = |piece: &Piece, offset: usize| {
            piece.offset + offset.min(piece.range.end) - piece.range.start
        };
        let start = within(first, range.start);
        // A range may run from one trip of an unrolled loop into the next.
        Some(self.place_in(first.inclusion, start..within(last, range.end).max(start)))
    }

    /// The text that a diagnostic points at.
    pub fn spelling(&self, range: Range<usize>) -> &str {
        self.text.get(range).unwrap_or_default()
    }

    /// The source string and the line that an offset has in an info log.
    pub(super) fn inclusion_and_line(&self, offset: usize) -> Option<(usize, usize)> {
        let place = self.place(offset..offset)?;
        Some((self.piece(offset)?.inclusion, place.line()))
    }

    /// The `#include` lines that led to an offset, from the nearest to that in its own file.
    pub fn chain(&self, offset: usize) -> Vec<Place> {
        let from = |inclusion: usize| self.inclusions[inclusion].from.clone();
        let links =
            std::iter::successors(self.piece(offset).and_then(|it| from(it.inclusion)), |it| {
                from(it.0)
            });
        links.map(|(inclusion, range)| self.place_in(inclusion, range)).collect()
    }

    /// Where an offset of a file first stands in the text.
    pub fn offset_of(&self, file: &Text, offset: usize) -> Option<usize> {
        self.pieces.iter().find_map(|piece| {
            let snippet = Some(&self.inclusions[piece.inclusion].snippet)
                .filter(|it| it.file.identity == file.identity)?;
            let within = snippet.offset_in_text(offset)?.checked_sub(piece.offset)?;
            (within <= piece.range.len()).then_some(piece.range.start + within)
        })
    }

    /// Whether an offset is in the first inclusion of its file. A guard switches the others off.
    pub fn is_first_inclusion(&self, offset: usize) -> bool {
        self.piece(offset).is_some_and(|piece| {
            let own = &self.inclusions[piece.inclusion].snippet.file;
            self.files().take(piece.inclusion).all(|it| it.identity != own.identity)
        })
    }

    fn piece(&self, offset: usize) -> Option<&Piece> {
        let after = self.pieces.partition_point(|it| it.range.start <= offset);
        self.pieces[..after].last().filter(|it| offset <= it.range.end)
    }

    fn place_in(&self, inclusion: usize, range: Range<usize>) -> Place {
        let snippet = &self.inclusions[inclusion].snippet;
        let range = snippet.offset_in_file(range.start)..snippet.offset_in_file(range.end);
        Place { file: snippet.file.clone(), range, stage: self.stage }
    }
}
