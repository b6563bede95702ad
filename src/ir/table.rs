//! A side table with an entry for each value, for what a pass finds out.

use std::ops::{Index, IndexMut};

use super::{Module, Value};

/// Values that are made after the table start with the default too.
pub(crate) struct Table<T> {
    entries: Vec<T>,
    default: T,
}

impl<T: Clone + Default> Table<T> {
    pub fn new(ir: &Module<'_>) -> Self {
        Self { entries: vec![T::default(); ir.instructions.len()], default: T::default() }
    }
}

impl<T> Index<Value> for Table<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Value) -> &T {
        self.entries.get(id.index()).unwrap_or(&self.default)
    }
}

impl<T: Clone> IndexMut<Value> for Table<T> {
    #[inline]
    fn index_mut(&mut self, id: Value) -> &mut T {
        if id.index() >= self.entries.len() {
            self.grow_to(id);
        }
        &mut self.entries[id.index()]
    }
}

impl<T: Clone> Table<T> {
    #[cold]
    #[inline(never)]
    fn grow_to(&mut self, id: Value) {
        self.entries.resize(id.index() + 1, self.default.clone());
    }
}
