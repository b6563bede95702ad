//! A place in a document, as a place in one of its shaders.

use crate::project::assembly::Place;
use crate::project::files::Text;
use crate::project::review::{Reading, Review};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The document.
    pub text: &'a Text,
    pub reading: &'a Reading,
    /// In the reading's assembly.
    pub offset: usize,
}

impl<'a> Cursor<'a> {
    /// `written` is an offset in `text`. `None` if no shader is there, or a script fills that in.
    pub fn at(text: &'a Text, review: &'a Review, written: usize) -> Option<Self> {
        review.readings.iter().find_map(|reading| {
            Some(Self { text, reading, offset: reading.assembly.offset_of(text, written)? })
        })
    }

    /// Where the name under it is declared.
    pub fn declaration(self) -> Option<Place> {
        self.reading.assembly.place(self.reading.survey.guide().definition(self.offset)?)
    }
}
