//! For those who put a shader together from files: which `#include` lines are switched on.

use std::mem::swap;
use std::ops::Range;

use super::conditional::Conditional;
use super::expand::Expander;
use super::macros::Macros;
use super::{Literals, Preprocessor};
use crate::diagnostic::Sink;
use crate::lang::{Spec, Version};
use crate::options::Options;
use crate::source::{Names, Stage};

/// The macros and open `#if`s after the texts that have been read so far.
///
/// It reads directives only, and reports nothing: the spans that it keeps are of many texts, and
/// the whole shader is preprocessed afterwards anyway.
pub struct Conditions {
    stage: Stage,
    version: Version,
    spec: Spec,
    names: Names,
    literals: Literals,
    macros: Macros,
    expander: Expander,
    conditionals: Vec<Conditional>,
    renumbered: Option<(i32, i32)>,
}

fn with_preprocessor<T>(
    text: &str,
    stage: Stage,
    sink: &mut Sink,
    work: impl FnOnce(Preprocessor<'_, '_>) -> T,
) -> T {
    let text = if text.len() > super::SOURCE_BYTES { "" } else { super::up_to_nul(text, sink) };
    let mut preprocessor = Preprocessor::new(text, stage, sink);
    let spliced = preprocessor.out.file.append(text);
    work(preprocessor.reading(&spliced))
}

impl Conditions {
    /// For a shader that starts with `version_line`, which may be empty.
    pub fn new(version_line: &str, stage: Stage, options: &Options) -> Self {
        with_preprocessor(version_line, stage, &mut Sink::new(1), |mut preprocessor| {
            preprocessor.begin(options);
            Self {
                stage,
                version: preprocessor.out.version,
                spec: preprocessor.out.spec,
                names: preprocessor.out.names,
                literals: preprocessor.out.literals,
                macros: preprocessor.macros,
                expander: preprocessor.expander,
                conditionals: preprocessor.conditionals,
                renumbered: None,
            }
        })
    }

    /// Calls `found` with each live `#include`, `#pragma` and `#extension`, from its `#` to the end
    /// of that word. `found` may read other texts.
    pub fn read(&mut self, text: &str, found: &mut dyn FnMut(&mut Self, Range<usize>)) {
        with_preprocessor(text, self.stage, &mut Sink::new(1), |mut preprocessor| {
            preprocessor.out.version = self.version;
            preprocessor.out.spec = self.spec;
            preprocessor.in_directive = true;
            self.exchange(&mut preprocessor);
            while let Some(hash) = preprocessor.skip_to_directive() {
                let mut ahead = preprocessor.scanner;
                let (_, word) = ahead.next();
                let is_sought =
                    matches!(preprocessor.text(word), "include" | "pragma" | "extension");
                if preprocessor.is_skipping() || !is_sought {
                    let _ = preprocessor.directive();
                    preprocessor.drop_pending();
                    continue;
                }
                let has_line = !preprocessor.out.file.line_directives.is_empty();
                self.renumbered = has_line.then(|| preprocessor.renumbered(hash));
                // The texts that `found` reads go on from the macros as they are here.
                self.exchange(&mut preprocessor);
                found(self, preprocessor.out.file.resolve(hash.to(word)).range());
                self.exchange(&mut preprocessor);
            }
            self.exchange(&mut preprocessor);
        });
    }

    /// `__FILE__` and `__LINE__` at the latest find, if a `#line` stands before it in its text.
    pub fn renumbered(&self) -> Option<(i32, i32)> {
        self.renumbered
    }

    /// Lends what lasts from text to text, or takes it back.
    fn exchange(&mut self, other: &mut Preprocessor<'_, '_>) {
        swap(&mut self.names, &mut other.out.names);
        swap(&mut self.literals, &mut other.out.literals);
        swap(&mut self.macros, &mut other.macros);
        swap(&mut self.expander, &mut other.expander);
        swap(&mut self.conditionals, &mut other.conditionals);
    }
}
