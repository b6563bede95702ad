//! A place in a document, as a place in one of its shaders.

use crate::project::assemble::{HIDDEN, Place};
use crate::project::files::Text;
use crate::project::review::Review;

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The document.
    pub text: &'a Text,
    pub review: &'a Review,
    /// In the review's assembly.
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    /// `written` is an offset in `text`. `None` if no shader is there, or a script fills that in.
    pub fn at(text: &'a Text, reviews: &'a [Review], written: usize) -> Option<Self> {
        // A template inside another comes later, and the innermost is meant.
        let cursor = reviews.iter().rev().find_map(|review| {
            Some(Self { text, review, offset: review.assembly.offset_of(text, written)? })
        })?;
        (!cursor.is_hidden(written)).then_some(cursor)
    }

    /// Where the name under it is declared.
    pub fn declaration(self) -> Option<Place> {
        self.review.assembly.place(self.review.survey.guide().definition(self.offset)?)
    }

    /// Whether it is in a `${...}`, or in a name that one is a part of.
    fn is_hidden(self, written: usize) -> bool {
        let assembly = &self.review.assembly;
        // The assembly has the word `HIDDEN` in place of what the script fills in.
        let ends_word = |c: char| !c.is_ascii_alphanumeric() && c != '_';
        let (before, after) = assembly.text.split_at(self.offset);
        let head = before.rsplit(ends_word).next().unwrap_or_default();
        let tail = after.split(ends_word).next().unwrap_or_default();
        // A `${...}` on a line of its own leaves no word. It shows in that the offset maps back to
        // another place than it came from.
        let mapped_back = assembly.place(self.offset..self.offset);
        [head, tail].concat().contains(HIDDEN)
            || mapped_back.is_some_and(|place| place.range.start != written)
    }
}
