//! The rules of the language that can be applied as the text is read: scopes, types, qualifiers
//! and precision. The parser calls in with each construct, and the [`Tree`] grows. Each file adds
//! the methods of [`Checker`] for one topic.
//!
//! No method fails. What is wrong is reported once and gets [`Type::ERROR`](crate::lang::Type),
//! which every rule lets pass, and a name is declared even if its declaration is wrong.
//!
//! A method's name says what it does about a fault:
//!
//! | Name | Does |
//! |---|---|
//! | `check_...`, `allow_...` | Reports it |
//! | `require_...` | Reports it, and says whether all is well |
//! | `fault_in_...` | Gives it to the caller to report |
//! | `note_...` | Keeps a fact for a later rule, a warning or an editor |
//!
//! A fix is certain only if the author can have meant nothing else: `--fix` applies it unasked.
//!
//! Under a browser's specs the verdict is to be Chromium's. Where Chromium lets a broken rule pass,
//! [`Checker::tolerate`] gives a warning, and under the native specs an error.

mod array;
mod assign;
mod availability;
mod bad_operands;
mod block;
mod builtin_arguments;
mod builtin_call;
mod builtin_variables;
mod call;
mod constants;
mod construct;
mod conversion;
mod conversion_advice;
mod declaration;
mod early_call;
mod editor_index;
mod foreign;
mod foreign_words;
mod function;
mod globals;
mod implicit_sizes;
mod initializer;
mod interface_types;
mod invariant;
mod layout;
mod layout_words;
mod list;
mod member_offsets;
mod mismatch;
mod modes;
mod names;
mod new_global;
mod no_overload;
mod node;
mod operators;
mod out_of_reach;
mod overloads;
mod per_vertex;
mod port_block;
mod ports;
mod precision;
mod promotion;
mod proposal;
mod prototype;
mod qualifiers;
mod ranking;
mod redeclaration;
mod reporting;
mod resources;
mod scope;
mod selection;
mod skim;
mod statement;
mod structs;
mod subscript;
mod switch;
mod unknown;
mod unseen;
mod vertex_arrays;

pub(crate) use array::{ArraySize, Declarator, Specifier};
#[cfg(feature = "commands")]
pub(crate) use availability::RENAMED;
pub(crate) use call::Callee;
pub(crate) use declaration::Declaration;
pub(crate) use editor_index::{Entity, Index};
pub(crate) use proposal::Proposal;
pub(crate) use qualifiers::Qualifiers;
pub(crate) use structs::{Members, Owner};
pub(crate) use switch::Switch;
pub(crate) use unseen::Unseen;

use crate::diagnostic::Sink;
use crate::lang::{Decorations, ExtensionSet, Feature, Limits, Type};
use crate::preprocess::{Surroundings, Token};
use crate::source::{Arena, File, Id, Map, Name, Set, Span};
use crate::tree::{Expr, Stmt, Storage, Tree, Variable};

/// Room that most shaders do not outgrow.
const USUAL_OPEN_STATEMENTS: usize = 64;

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
    /// The number of the first token of the global declaration that is being read.
    pub start_of_global: usize,
    pub enclosing: statement::Enclosing,
    /// Present if the shader is read for an editor.
    pub index: Option<Index>,
    surroundings: Option<&'a dyn Surroundings>,
    unseen: Unseen,
    file: &'a File,
    /// For errors only: the parser says what the checker is to see.
    tokens: &'a [Token],
    skim: skim::Skim<'a>,
    foreign: foreign::ForeignText,
    /// For the wrong expressions that a fix makes ones of floats.
    promotions: Map<Id<Expr>, promotion::Promotion>,
    limits: &'a Limits,
    sink: &'a mut Sink,
    /// The extensions that `#extension` may ask for.
    offered: ExtensionSet,
    /// Those that it has set to `warn`.
    warned: ExtensionSet,
    scopes: scope::Scopes,
    functions: function::Functions,
    own_functions: overloads::OwnFunctions,
    /// What each `layout(...)` says. Few declarations have one, so the rest do not carry it.
    settings: Vec<layout::Setting>,
    /// The brackets before the last, of each array of arrays.
    outer_sizes: Arena<ArraySize>,
    /// Each field's number in its struct or block.
    field_numbers: Map<(Type, Name), u32>,
    /// The statements of the blocks that are open, outermost first.
    open_statements: Vec<Id<Stmt>>,
    implicit_sizes: implicit_sizes::ImplicitSizes,
    defaults: modes::Defaults,
    input_arrays: vertex_arrays::VertexArrays,
    output_arrays: vertex_arrays::VertexArrays,
    per_vertex: per_vertex::PerVertex,
    builtin_structs: Vec<(Name, Type)>,
    /// Each block's name, with its storage.
    block_names: Set<(Name, Storage)>,
    /// By binding, where the next atomic counter starts.
    counter_offsets: Map<u32, u32>,
    /// Few shaders have such a name, and the rest are spared a search of each one.
    may_have_double_underscore: bool,
    /// How many scalars constant expressions have copied or compared.
    constant_work: usize,
    /// How many steps the searches that grow with the shader have taken.
    search_work: usize,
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
        tokens: &'a [Token],
        limits: &'a Limits,
        offered: ExtensionSet,
        sink: &'a mut Sink,
    ) -> Self {
        Self {
            scopes: scope::Scopes::new(tree.names.len(), &tree.features),
            own_functions: Default::default(),
            settings: Vec::new(),
            outer_sizes: Arena::default(),
            may_have_double_underscore: tree.names.may_have_double_underscore(),
            tree,
            invariant_all: false,
            start_of_global: 0,
            enclosing: Default::default(),
            index: None,
            surroundings: None,
            unseen: Unseen::default(),
            file,
            tokens,
            skim: Default::default(),
            foreign: Default::default(),
            promotions: Map::default(),
            limits,
            sink,
            offered,
            warned: ExtensionSet::default(),
            functions: Default::default(),
            field_numbers: Map::default(),
            open_statements: Vec::with_capacity(USUAL_OPEN_STATEMENTS),
            implicit_sizes: Default::default(),
            defaults: Default::default(),
            input_arrays: Default::default(),
            output_arrays: Default::default(),
            per_vertex: Map::default(),
            builtin_structs: Vec::new(),
            block_names: Set::default(),
            counter_offsets: Map::default(),
            search_work: 0,
            constant_work: 0,
            blamed: None,
            repeats: 0,
            is_exhausted: false,
        }
    }

    /// What must be done once the first token is reached, and the `#extension`s before it.
    pub fn begin(&mut self) {
        if self.is_native() {
            self.declare_builtin_structs();
        }
    }

    pub fn finish(mut self) -> (Tree, Unseen) {
        if !self.has(Feature::OwnStage) {
            let shaders = format!("{} shaders", self.tree.stage);
            self.report(self.version_lacks(Feature::OwnStage, Span::default(), &shaders));
        }
        self.finish_builtins();
        self.look_for_unseen_bodies();
        (self.tree, self.unseen)
    }

    /// Takes in the effect of an `#extension`.
    pub fn set_extensions(&mut self, enabled: ExtensionSet, warned: ExtensionSet) {
        self.tree.extensions = enabled;
        self.tree.features = self.features_with(enabled);
        self.warned = warned;
    }

    #[inline]
    pub fn is_native(&self) -> bool {
        self.tree.spec.is_native()
    }

    /// Changes a variable's decorations, which others of its declaration may share.
    fn decorate(&mut self, variable: &mut Variable, change: impl FnOnce(&mut Decorations)) {
        let old = self.tree.decorations_of(variable);
        let mut new = old;
        change(&mut new);
        if new != old {
            variable.decorations = Some(self.tree.decorations.push(new));
        }
    }

    fn text(&self, name: Name) -> &str {
        &self.tree.names[name]
    }
}
