//! The rules of the language that can be applied as the text is read: scopes, types, qualifiers
//! and precision. The parser calls in with each construct, and the [`Tree`] grows.
//!
//! No method fails. What is wrong is reported once and gets [`Type::ERROR`](crate::lang::Type),
//! which every rule lets pass, and a name is declared even if its declaration is wrong.

mod access;
mod array;
mod assign;
mod availability;
mod block;
mod builtin_call;
mod builtin_variables;
mod call;
mod construct;
mod conversion;
mod declaration;
mod function;
mod index;
mod initializer;
mod interface;
mod layout;
mod mismatch;
mod names;
mod node;
mod operators;
mod overloads;
mod precision;
mod qualifiers;
mod scope;
mod statement;
mod structs;
mod switch;
mod unknown;

pub(crate) use array::{ArraySize, Declarator, Specifier};
pub(crate) use call::Callee;
pub(crate) use declaration::Declaration;
pub(crate) use index::{Entity, Index};
pub(crate) use qualifiers::Qualifiers;
pub(crate) use structs::{Members, Owner};
pub(crate) use switch::Switch;

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::{ExtensionSet, Limits, Type};
use crate::source::{Arena, File, Id, Map, Name, Span};
use crate::tree::{Stmt, Tree};

/// A macro can repeat one mistake without end, and each time takes work to explain.
const MOST_REPEATS: u32 = 200;

/// A name where it is written.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Named {
    pub name: Name,
    pub span: Span,
}

pub(crate) struct Checker<'a> {
    pub tree: Tree,
    /// Whether `#pragma STDGL invariant(all)` has been passed.
    pub invariant_all: bool,
    pub enclosing: statement::Enclosing,
    pub index: Option<Index>,
    file: &'a File,
    limits: &'a Limits,
    sink: &'a mut Sink,
    /// The extensions that `#extension` may ask for, and those that it has set to `warn`.
    offered: ExtensionSet,
    warned: ExtensionSet,
    scopes: scope::Scopes,
    functions: function::Functions,
    own_functions: overloads::OwnFunctions,
    /// What each `layout(...)` says. Few declarations have one, so the rest do not carry it.
    layouts: Arena<layout::Layout>,
    /// Each field's number in its struct or block.
    fields: Map<(Type, Name), u32>,
    /// The statements of the blocks that are open, outermost first.
    pending: Vec<Id<Stmt>>,
    distances: [builtin_variables::Distances; 2],
    default_row_major: bool,
    may_have_double_underscore: bool,
    /// How many scalars constant expressions have copied or compared.
    constant_work: usize,
    /// Where the latest error is.
    blamed: Option<Span>,
    /// How many errors were dropped for being at that place too.
    repeats: u32,
    /// A limit has been passed, and further errors would only repeat that.
    is_exhausted: bool,
}

impl<'a> Checker<'a> {
    pub fn new(
        tree: Tree,
        file: &'a File,
        limits: &'a Limits,
        offered: ExtensionSet,
        sink: &'a mut Sink,
    ) -> Self {
        Self {
            scopes: scope::Scopes::new(tree.names.len(), &tree.features),
            own_functions: overloads::OwnFunctions::new(tree.names.len()),
            layouts: Arena::default(),
            may_have_double_underscore: tree.names.may_have_double_underscore(),
            tree,
            invariant_all: false,
            enclosing: Default::default(),
            index: None,
            file,
            limits,
            sink,
            offered,
            warned: ExtensionSet::default(),
            functions: Default::default(),
            fields: Map::default(),
            pending: Vec::with_capacity(64),
            distances: Default::default(),
            default_row_major: false,
            constant_work: 0,
            blamed: None,
            repeats: 0,
            is_exhausted: false,
        }
    }

    pub fn finish(mut self) -> Tree {
        self.finish_builtins();
        self.tree
    }

    pub fn set_extensions(&mut self, enabled: ExtensionSet, warned: ExtensionSet) {
        self.tree.extensions = enabled;
        self.tree.features = self.features_with(enabled);
        self.warned = warned;
    }

    /// Reports a problem, unless it is a second error at one place.
    #[cold]
    pub fn report(&mut self, report: Report) {
        if let Some(span) = report.error_span()
            && self.blamed.replace(span) == Some(span)
        {
            self.repeats += 1;
            self.is_exhausted |= self.repeats > MOST_REPEATS;
            return;
        }
        self.sink.push(report);
    }

    pub fn is_blamed(&self, span: Span) -> bool {
        self.blamed == Some(span)
    }

    pub fn has_given_up(&self) -> bool {
        self.is_exhausted || self.sink.is_full()
    }

    pub fn spelling(&self, span: Span) -> &'a str {
        self.file.spelling(span)
    }

    pub fn line_ends_between(&self, first: Span, second: Span) -> bool {
        let between =
            self.file.resolve(first).end as usize..self.file.resolve(second).start as usize;
        self.file.text.get(between).is_some_and(|text| text.contains(['\n', '\r']))
    }

    #[cold]
    fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Report::error(code, span, message));
    }

    /// Reports that a limit is passed, which ends the checking.
    #[cold]
    fn exhaust(&mut self, report: Report) {
        if !std::mem::replace(&mut self.is_exhausted, true) {
            self.report(report);
        }
    }

    /// Warns of something that Chromium lets pass.
    #[cold]
    fn tolerate(&mut self, span: Span, rule: &str) {
        let report = Report::warning(Code::NOT_PORTABLE, span, rule);
        self.report(report.help("Chromium accepts this, but other browsers need not"));
    }

    fn text(&self, name: Name) -> &str {
        &self.tree.names[name]
    }
}
