//! Flat storage with typed indices, for the tree and the IR.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut, Range};

/// The index of a `T` in its [`Arena`]. An `Option<Id<T>>` is four bytes too.
pub(crate) struct Id<T>(NonZeroU32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    /// The source and growth limits keep every arena far below `u32::MAX` items.
    pub const fn new(index: usize) -> Self {
        // One more than the index is kept, which leaves zero for `None`.
        Self(NonZeroU32::MIN.saturating_add(index as u32), PhantomData)
    }

    pub const fn index(self) -> usize {
        (self.0.get() - 1) as usize
    }
}

// Derives would demand each trait of `T` too.
impl<T> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for Id<T> {}
impl<T> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}
impl<T> Eq for Id<T> {}
impl<T> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}
impl<T> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.0.cmp(&other.0)
    }
}
impl<T> Hash for Id<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}
impl<T> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{}", self.index())
    }
}

/// A vector that only grows, indexed by [`Id`].
#[derive(Clone, Debug)]
pub(crate) struct Arena<T>(Vec<T>);

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Arena<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn push(&mut self, item: T) -> Id<T> {
        let id = Id::new(self.0.len());
        self.0.push(item);
        id
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T> {
        (0..self.0.len()).map(Id::new)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (Id<T>, &T)> {
        self.ids().zip(&self.0)
    }
}

impl<T> Index<Id<T>> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id.index()]
    }
}

impl<T> IndexMut<Id<T>> for Arena<T> {
    #[inline]
    fn index_mut(&mut self, id: Id<T>) -> &mut T {
        &mut self.0[id.index()]
    }
}

/// A run of `T`s in a [`Lists`] pool: a node's children, without a vector of its own.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct List<T> {
    start: u32,
    len: u32,
    item: PhantomData<fn() -> T>,
}

impl<T> Clone for List<T> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<T> Copy for List<T> {}

impl<T> List<T> {
    pub const EMPTY: Self = Self::new(0, 0);

    const fn new(start: usize, len: usize) -> Self {
        Self { start: start as u32, len: len as u32, item: PhantomData }
    }

    pub const fn len(self) -> usize {
        self.len as usize
    }

    pub const fn is_empty(self) -> bool {
        self.len == 0
    }

    /// The `len` items from `offset` on, which share this list's storage.
    pub fn slice(self, offset: usize, len: usize) -> Self {
        debug_assert!(offset + len <= self.len());
        Self::new(self.start as usize + offset, len)
    }

    const fn range(self) -> Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}

/// The pool that [`List`]s point into.
#[derive(Clone, Debug)]
pub(crate) struct Lists<T>(Vec<T>);

impl<T> Default for Lists<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T> Lists<T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    #[inline]
    pub fn push(&mut self, items: impl IntoIterator<Item = T>) -> List<T> {
        let start = self.0.len();
        self.0.extend(items);
        List::new(start, self.0.len() - start)
    }

    /// A new list of those of `list` and then `more`, or `list` itself if there are no more.
    pub fn extended(&mut self, list: List<T>, more: impl IntoIterator<Item = T>) -> List<T>
    where
        T: Copy,
    {
        let mut more = more.into_iter().peekable();
        if more.peek().is_none() {
            return list;
        }
        let start = self.0.len();
        self.0.extend_from_within(list.range());
        self.0.extend(more);
        List::new(start, self.0.len() - start)
    }

    /// A new list of the items of `list` whose positions pass `test`.
    pub fn retained(&mut self, list: List<T>, test: impl Fn(usize) -> bool) -> List<T>
    where
        T: Copy,
    {
        let start = self.0.len();
        for at in (0..list.len()).filter(|&at| test(at)) {
            self.0.push(self[list][at]);
        }
        List::new(start, self.0.len() - start)
    }

    /// How many items all the lists hold together.
    pub fn total_len(&self) -> usize {
        self.0.len()
    }
}

impl<T> Index<List<T>> for Lists<T> {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &self.0[list.range()]
    }
}

impl<T> IndexMut<List<T>> for Lists<T> {
    #[inline]
    fn index_mut(&mut self, list: List<T>) -> &mut [T] {
        &mut self.0[list.range()]
    }
}
