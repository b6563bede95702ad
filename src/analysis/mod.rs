//! Lints, and answers to an editor's questions, about one shader.
//!
//! Offsets are bytes of [`Survey::text`].

mod comments;
mod complete;
mod describe;
pub mod format;
mod guarantees;
mod guide;
mod highlights;
mod hints;
mod lints;
mod meanings;
pub mod minify;
mod outline;
mod parameter_names;
mod ports;
mod rename;
mod scopes;
mod settables;
mod signatures;
mod skeleton;
mod unchecked;
mod upgrade;
mod variable_summaries;
mod vulkan;

use std::ops::Range;

pub use self::guide::Guide;
pub use self::highlights::{Class, Highlight, Traits, plain_highlights};
pub use self::hints::Hint;
pub use self::outline::Item;
pub use self::ports::{Port, PortKind};
pub use self::rename::{Objection, Occurrence, Reach, objection_to_name};
pub use self::settables::SettableKind;
pub use self::signatures::Overload;
pub use self::upgrade::{Circumstances, Search, Sharing};
use crate::check::Index;
use crate::diagnostic::{Diagnostics, Report, Severity, Sink};
use crate::front_end::FrontEnd;
use crate::interface::{Checked, check_alone};
use crate::lang::{Extension, Limits, Spec, Version};
use crate::options::Options;
use crate::preprocess::{Group, Literals, Notes, Part, Surroundings, Token, TokenKind};
use crate::source::{File, Span, Stage};
use crate::tree::{Storage, Tree};

/// It is this high since most lints may be in included files, where they are not shown.
const MOST_LINTS: usize = 2000;

/// What sort of thing a name stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Variable,
    Constant,
    Field,
    Function,
    Struct,
    Macro,
    Keyword,
}

/// All that the front end finds in a shader, whether or not that is valid.
pub struct Survey {
    /// What a browser would say, on compiling it and on linking it with any other.
    pub diagnostics: Diagnostics,
    /// Warnings that no browser gives. A shader with errors gets none.
    pub lints: Diagnostics,
    file: File,
    tokens: Vec<Token>,
    literals: Literals,
    tree: Tree,
    is_partial: bool,
    limits: Limits,
    notes: Notes,
    index: Index,
}

impl Survey {
    /// Runs the front end, and then the lints unless it finds an error. A lint whose code is in
    /// `ignored` is dropped, and an error whose code is there does not keep the lints from running.
    pub fn within(
        source: &str,
        stage: Stage,
        options: &Options,
        ignored: &[&str],
        surroundings: &mut dyn Surroundings,
    ) -> Self {
        let mut sink = Sink::new(options.max_diagnostics);
        let for_editor = true;
        let FrontEnd {
            mut file,
            tokens,
            literals,
            mut tree,
            analysis,
            is_partial,
            mut limits,
            notes,
            index,
        } = FrontEnd::run(source, stage, options, for_editor, Some(surroundings), &mut sink);

        // Only a valid shader with its `main` is analysed.
        let is_whole = analysis.is_some();
        let mut lints = Sink::new(MOST_LINTS);
        let mut warn = |report: Report| {
            if !ignored.contains(&report.code().name()) {
                lints.push(report);
            }
        };
        if let Some(analysis) = analysis {
            // The parts are lent to a `Checked`, and taken back.
            let shader = Checked { file, tree, analysis, limits };
            check_alone(&shader, &mut sink);
            if !sink.has_errors() && !shader.tree.spec.is_native() {
                guarantees::check(&shader, &mut warn);
            }
            Checked { file, tree, limits, .. } = shader;
        }
        let diagnostics = sink.finish(&[(&file, &tree.names)]);

        let mut errors = diagnostics.iter().filter(|found| found.severity == Severity::Error);
        // What is out of sight may use, write or lead to anything.
        if !is_partial && errors.all(|error| ignored.contains(&error.code)) {
            let dead = inactive(&file, &notes).map(|range| &file.text[range]);
            lints::check(&tree, &file, is_whole, dead, &mut warn);
        }
        let lints = lints.finish(&[(&file, &tree.names)]);
        Self { diagnostics, lints, file, tokens, literals, tree, is_partial, limits, notes, index }
    }

    /// All that was read, in order and as one text that a browser would take. Offsets count in it.
    pub fn text(&self) -> &str {
        &self.file.text
    }

    pub fn version(&self) -> Version {
        self.tree.version
    }

    pub fn spec(&self) -> Spec {
        self.tree.spec
    }

    /// Where each run of [`Self::text`] comes from, in order.
    pub fn parts(&self) -> Vec<Part> {
        self.notes.parts.clone()
    }

    /// Each `#if` group that is not inside one that is switched off, in the order of their starts.
    pub fn groups(&self) -> &[Group] {
        &self.notes.groups
    }

    /// Whether a hole, or a name that unseen text may declare, kept anything from being checked.
    pub fn is_partial(&self) -> bool {
        self.is_partial
    }

    /// Where live code has one of these words, once macros are expanded.
    pub fn mentions<'a>(&'a self, words: &'a [&str]) -> impl Iterator<Item = usize> {
        let is_mention = |token: &&Token| {
            token.kind == TokenKind::Identifier && words.contains(&&self.tree.names[token.name()])
        };
        self.tokens.iter().filter(is_mention).map(|token| self.used_range(token.span).start)
    }

    /// Where live text tests the macro of an extension, and would find it undefined if the options
    /// did not list that extension.
    pub fn extension_tests(&self) -> impl Iterator<Item = (Extension, Range<usize>)> {
        let always_offered = Extension::offered(&[], self.tree.spec, self.tree.version);
        self.notes.tests.iter().filter_map(move |test| {
            let extension = Extension::from_directive_name(&self.tree.names[test.name])?;
            let needs_list = test.is_defined && !always_offered.contains(extension);
            needs_list.then(|| (extension, self.used_range(test.span)))
        })
    }

    /// Where live text asks for a macro, and finds that it is not defined.
    pub fn macros_missed(&self) -> impl Iterator<Item = (&str, Range<usize>)> {
        let missed = self.notes.tests.iter().filter(|test| !test.is_defined);
        missed.map(|test| (&self.tree.names[test.name], self.used_range(test.span)))
    }

    /// How many varyings the shader declares with no location.
    pub fn varying_count(&self) -> usize {
        let globals = self.tree.global_variables().map(|(_, global)| global);
        let own = globals.filter(|global| global.builtin.is_none() && global.location.is_none());
        own.filter(|global| self.is_varying(global.storage)).count()
    }

    /// A stage between two others has varyings on both sides.
    fn is_varying(&self, storage: Storage) -> bool {
        let facts = self.tree.stage.facts();
        match storage {
            Storage::Input => facts.reads_varyings,
            Storage::Output => facts.writes_varyings,
            _ => false,
        }
    }

    /// The lines of each `#if` group that is switched off.
    pub fn inactive(&self) -> impl Iterator<Item = Range<usize>> {
        inactive(&self.file, &self.notes)
    }

    /// Gets ready for questions about places in the text.
    pub fn guide(&self) -> Guide<'_> {
        Guide::new(self)
    }

    /// Where a span stands in the code: for a macro's tokens, at its call.
    fn used_range(&self, span: Span) -> Range<usize> {
        self.file.resolve(span).range()
    }

    /// Where a span is written: for a macro's tokens, in its definition.
    fn written_range(&self, span: Span) -> Range<usize> {
        self.used_range(self.file.expansions.origin(span).map_or(span, |origin| origin.written))
    }
}

fn inactive(file: &File, notes: &Notes) -> impl Iterator<Item = Range<usize>> {
    const LINE_ENDS: [char; 2] = ['\n', '\r'];
    notes.skipped.iter().filter_map(|&span| {
        let Range { start, end } = file.resolve(span).range();
        // The span starts on the line of the directive, which is itself live.
        let skipped = file.text.get(start..end)?;
        let lines = skipped[skipped.find(LINE_ENDS)?..].trim_start_matches(LINE_ENDS);
        let first = end - lines.len();
        let length = lines.trim_end().len();
        (length > 0).then_some(first..first + length)
    })
}
