//! For those who put a shader together from files: which `#include` lines are switched on.

use std::mem::swap;
use std::ops::Range;

use super::conditional::Conditional;
use super::expand::Expander;
use super::macros::Macros;
use super::{Preprocessor, with_preprocessor};
use crate::diagnostic::Sink;
use crate::lang::{Spec, Version};
use crate::options::Options;
use crate::source::{Names, Span, Stage};

/// The macros and open `#if`s after the texts that have been read so far.
///
/// It reads directives only, and reports nothing: the spans that it keeps are of many texts, and
/// the whole shader is preprocessed afterwards anyway.
pub struct Conditions {
    stage: Stage,
    version: Version,
    spec: Spec,
    names: Names,
    macros: Macros,
    expander: Expander,
    conditionals: Vec<Conditional>,
    renumbered: Option<(i32, i32)>,
}

/// How many bytes the `#version` line and what comes before it take, if the text starts with one.
pub fn version_line(text: &str) -> Option<usize> {
    with_preprocessor(text, Stage::Vertex, &mut Sink::new(1), |mut it| {
        let keyword = it.version_keyword()?;
        it.rest_of_directive();
        let read = Span::new(keyword.start, it.offset());
        Some(it.out.file.resolve(read).end as usize)
    })
}

impl Conditions {
    /// For a shader that starts with `version_line`, which may be empty.
    pub fn new(version_line: &str, stage: Stage, options: &Options) -> Self {
        with_preprocessor(version_line, stage, &mut Sink::new(1), |mut it| {
            it.begin(options);
            let Preprocessor { out, macros, expander, conditionals, .. } = it;
            let (version, spec, names) = (out.version, out.spec, out.names);
            Self { stage, version, spec, names, macros, expander, conditionals, renumbered: None }
        })
    }

    /// Calls `found` with each live `#include`, `#pragma` and `#extension`, from its `#` to the end
    /// of that word. `found` may read other texts.
    pub fn read(&mut self, text: &str, found: &mut dyn FnMut(&mut Self, Range<usize>)) {
        with_preprocessor(text, self.stage, &mut Sink::new(1), |mut it| {
            (it.out.version, it.out.spec, it.in_directive) = (self.version, self.spec, true);
            self.exchange(&mut it);
            while let Some(hash) = it.skip_to_directive() {
                let (_, word) = { it.scanner }.next();
                if it.is_skipping() || !matches!(it.text(word), "include" | "pragma" | "extension")
                {
                    let _ = it.directive();
                    it.drop_pending();
                    continue;
                }
                let has_line = !it.out.file.line_directives.is_empty();
                self.renumbered = has_line.then(|| it.renumbered(hash));
                self.exchange(&mut it);
                found(self, it.out.file.resolve(hash.to(word)).range());
                self.exchange(&mut it);
            }
            self.exchange(&mut it);
        });
    }

    /// `__FILE__` and `__LINE__` at the latest find, if a `#line` stands before it in its text.
    pub fn renumbered(&self) -> Option<(i32, i32)> {
        self.renumbered
    }

    fn exchange(&mut self, other: &mut Preprocessor<'_>) {
        swap(&mut self.names, &mut other.out.names);
        swap(&mut self.macros, &mut other.macros);
        swap(&mut self.expander, &mut other.expander);
        swap(&mut self.conditionals, &mut other.conditionals);
    }
}
