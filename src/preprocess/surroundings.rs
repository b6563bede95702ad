//! What a project knows beyond a shader's own text. A browser's shader has no surroundings.

use std::ops::Range;
use std::sync::Arc;

/// Stands for text that is not known. Without surroundings it is a stray character like any other.
pub(crate) const HOLE: char = '\u{fffc}';

/// Texts are numbered as they are handed over: the shader's own is 0.
pub(crate) trait Surroundings {
    /// What a live `#include` stands for. `directive` is from its `#` to its last token, in text
    /// number `from`.
    fn include(&mut self, from: usize, directive: Range<usize>) -> Included;

    /// Text number `text` has a live `#pragma once`.
    fn include_once(&mut self, text: usize);

    /// What holds of some macros, whatever the text defines.
    fn assumptions(&self) -> &[Assumption];

    /// Whether another build may give a macro that a condition tests another value, or none.
    fn may_change(&self, name: &str, is_defined: bool) -> bool;

    /// Takes note of the text of a group that is off, and that another build may turn on. All such
    /// groups come before the parser asks anything.
    fn note_dormant(&mut self, text: &str);

    /// Whether text that is out of sight may declare or define a name that has no meaning here.
    fn may_declare(&self, name: &str) -> bool;
}

pub(crate) enum Included {
    Text(Arc<str>),
    /// It has been included before, and is wanted once.
    Nothing,
    /// It is out of sight, or cannot be read: a [`HOLE`].
    Unknown,
}

/// A macro's value in some build. [`HOLE`] is the name of whatever a hole puts in a condition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Assumption {
    pub name: String,
    /// `None` if it is not defined. A number holds in directives only: in code, it is a hole.
    pub value: Option<i32>,
}

/// A run of all the text that was read. What lies between two runs was made up, as `#line` is.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub range: Range<usize>,
    /// The number of the text that it is from.
    pub text: usize,
    /// Where it starts in that text.
    pub offset: usize,
}

/// The text from one conditional directive to the next.
#[derive(Clone, Debug)]
pub(crate) struct Group {
    /// From the `#` of the directive that begins it, to that of the one that ends it.
    pub range: Range<usize>,
    pub is_live: bool,
    /// For one that is off, the fewest changes that turn it on. Empty if no build can.
    pub needs: Vec<Assumption>,
}
