//! A place in a document, as a place in one of its shaders.

use std::ops::Range;
use std::sync::Arc;

use foldhash::HashSet;

use crate::lang::words::is_in_word;
use crate::preprocess::HOLE;
use crate::project::files::{Language, Text};
use crate::project::passage::Origin;
use crate::project::review::{Reading, Review};
use crate::server::workspace::{Document, Workspace};

#[derive(Clone, Copy)]
pub struct Cursor<'a> {
    /// The document.
    pub text: &'a Text,
    /// In the document.
    pub written: usize,
    pub reading: &'a Arc<Reading>,
    /// In the reading's assembly.
    pub offset: usize,
}

impl Workspace {
    /// Answers for an offset of a document. `None` if no shader is there, or a script fills that in.
    pub(super) fn at_cursor<T>(
        &self,
        Document { text, review, .. }: &Document,
        written: usize,
        answer: impl FnOnce(Cursor<'_>) -> T,
    ) -> Option<T> {
        let cursors =
            readings(review).into_iter().filter_map(|reading| Cursor::at(text, reading, written));
        let rough;
        // A text with both stages has a reading for each.
        let cursor = match cursors.min_by_key(|cursor| cursor.is_switched_off()) {
            Some(cursor) => cursor,
            None if text.language == Language::Shader => return None,
            None => {
                rough = self.reviewer().rough_reading(text, written)?;
                Cursor::at(text, &rough, written)?
            }
        };
        (!cursor.touches_hole()).then(|| answer(cursor))
    }
}

impl<'a> Cursor<'a> {
    fn at(text: &'a Text, reading: &'a Arc<Reading>, written: usize) -> Option<Self> {
        Some(Self { text, written, reading, offset: reading.assembly.offset_of(text, written)? })
    }

    fn is_switched_off(self) -> bool {
        self.reading.survey.inactive().any(|group| (group.start..=group.end).contains(&self.offset))
    }

    /// Whether it is in a word that a script fills in a part of.
    fn touches_hole(self) -> bool {
        let (before, after) = self.reading.assembly.text().split_at(self.offset);
        before.trim_end_matches(is_in_word).ends_with(HOLE)
            || after.trim_start_matches(is_in_word).starts_with(HOLE)
    }
}

/// Each once, though several snippets are read through the same shader.
pub fn readings(review: &Review) -> Vec<&Arc<Reading>> {
    let mut seen = HashSet::default();
    review.readings.iter().filter(|reading| seen.insert(Arc::as_ptr(reading))).collect()
}

/// Those that have some of a range of the document.
pub fn readings_over<'a>(
    review: &'a Review,
    text: &Text,
    range: &Range<usize>,
) -> Vec<&'a Arc<Reading>> {
    let touches = |origin: &Origin| {
        origin.range.start <= range.end && range.start <= origin.range.end && origin.is_in(text)
    };
    let mut all = readings(review);
    all.retain(|reading| reading.assembly.passage.origins().any(touches));
    all
}
