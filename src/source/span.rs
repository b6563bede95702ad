//! Ranges of source text.

/// A range of the text that the lexer reads, or of tokens that a macro produced.
///
/// Offsets from [`Span::EXPANDED`] up are not bytes: they number the tokens of macro expansions,
/// and [`Expansions`](super::Expansions) says where each was used and where it was written. The
/// two ends of a span are independent, so one may lie in a macro and the other outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// The first offset that is not a byte's. No text is nearly this long.
    pub const EXPANDED: u32 = 1 << 31;

    pub const fn new(start: u32, end: u32) -> Self {
        Self { start, end }
    }

    /// The place just before the byte at `offset`.
    pub const fn empty(offset: u32) -> Self {
        Self::new(offset, offset)
    }

    /// From the start of this span to the end of `last`.
    pub const fn to(self, last: Self) -> Self {
        Self::new(self.start, last.end)
    }

    pub const fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}
