//! A map from names, in which a look-up is an index.

use super::words::FIRST_DEFINED;
use crate::source::{Id, Name};

/// It spans only the names that have been set. Names are numbered as they are met, so a shader whose
/// macros come first keeps it short, and few shaders define a keyword or a built-in.
#[derive(Debug)]
pub(crate) struct ByName<T> {
    /// The index of the name that the first entry is for.
    start: usize,
    entries: Vec<Option<Id<T>>>,
}

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self { start: FIRST_DEFINED, entries: Vec::new() }
    }
}

impl<T> ByName<T> {
    /// How many names further it reaches when it has to grow.
    const HEADROOM: usize = 64;

    #[inline]
    pub fn get(&self, name: Name) -> Option<Id<T>> {
        *self.entries.get(name.index().wrapping_sub(self.start))?
    }

    pub fn set(&mut self, name: Name, value: Option<Id<T>>) {
        if name.index() < self.start {
            let later = std::mem::replace(&mut self.entries, vec![None; self.start]);
            self.entries.extend_from_slice(&later);
            self.start = 0;
        }
        let at = name.index() - self.start;
        if at >= self.entries.len() {
            self.entries.resize(at + Self::HEADROOM, None);
        }
        self.entries[at] = value;
    }
}
