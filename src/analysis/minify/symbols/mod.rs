//! What each name stands for, and what may be done with it.

mod declare;
mod keep;
mod mentions;
mod precisions;
mod resolve;
mod scopes;
mod uses;

use std::ops::{Index, IndexMut};

pub use self::keep::{SWIZZLE_SETS, swizzle_set};
pub use self::precisions::{Defaults, is_highest_of_operands};
pub use self::resolve::resolve;
use super::syntax::{Expression, Form, SymbolId, type_named};
use crate::Spec;
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Effects, Precision, Type, words};
use crate::source::Set;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Variable,
    /// All the overloads with one number of parameters.
    Function,
    Struct,
    /// The fields of one spelling, in whatever struct.
    Field,
    /// What follows a `.`, and no struct has.
    Selector,
}

#[derive(Default)]
pub struct Symbol<'t> {
    pub name: &'t str,
    pub role: Role,
    pub is_local: bool,
    /// Something other than the tree may name it, so it stays, under its name.
    pub is_kept: bool,
    /// It has a built-in function's name, and only types could tell which of the two a call means.
    pub is_overload: bool,
    pub is_constant: bool,
    /// Other than by its initialiser.
    pub is_written: bool,
    /// A function may do more than give a result and write its arguments.
    pub acts: bool,
    pub writes_arguments: bool,
    /// That of a variable or a result, if it is sure and is no struct or array.
    pub ty: Option<Type>,
    /// That of a variable, its elements or a result, if it is sure.
    pub precision: Option<Precision>,
    /// The fields of a struct, and their types.
    pub parts: Vec<SymbolId>,
    /// How many prototypes and bodies a function has.
    pub declarations: usize,
    pub uses: usize,
}

#[derive(Default)]
pub struct Symbols<'t> {
    pub all: Vec<Symbol<'t>>,
    /// The words that have a meaning which the tree does not show.
    pub pinned: Set<&'t str>,
}

impl<'t> Index<SymbolId> for Symbols<'t> {
    type Output = Symbol<'t>;

    fn index(&self, id: SymbolId) -> &Symbol<'t> {
        &self.all[id]
    }
}

impl IndexMut<SymbolId> for Symbols<'_> {
    fn index_mut(&mut self, id: SymbolId) -> &mut Self::Output {
        &mut self.all[id]
    }
}

impl<'t> Symbols<'t> {
    /// The names of the locals that are not renamed. One may hide what a value that is moved means.
    pub fn hiding_names(&self) -> Set<&'t str> {
        let kept_locals = self.all.iter().filter(|symbol| symbol.is_local && symbol.is_kept);
        kept_locals.map(|symbol| symbol.name).collect()
    }

    pub fn is_unused(&self, symbol: Option<SymbolId>) -> bool {
        symbol.is_some_and(|id| self[id].uses == 0 && !self[id].is_kept)
    }

    /// Whether it may do more than give a value.
    pub fn has_effects(&self, expression: &Expression) -> bool {
        expression.has(&|part| {
            part.is_write()
                || part.form == Form::Call && (self.acts(part) || self.writes_arguments(part))
        })
    }

    fn acts(&self, call: &Expression) -> bool {
        match call.word.symbol {
            Some(callee) => self[callee].acts,
            None => builtin_effects(call.word.text)
                .intersects(Effects::SIDE_EFFECTS - Effects::WRITES_PLACES),
        }
    }

    fn writes_arguments(&self, call: &Expression) -> bool {
        let of_builtin = || builtin_effects(call.word.text).contains(Effects::WRITES_PLACES);
        call.word.symbol.map_or_else(of_builtin, |callee| self[callee].writes_arguments)
    }
}

fn is_the_languages(name: &str) -> bool {
    words::find_under(Spec::WebGl2, name).is_some() || name.starts_with("gl_")
}

fn builtin(name: &str) -> Option<&'static BuiltinFunction> {
    words::function(words::find_under(Spec::WebGl2, name)?)
}

/// An unknown function may do anything.
fn builtin_effects(name: &str) -> Effects {
    match builtin(name) {
        Some(function) => function.op.effects(),
        None if type_named(name).is_some() => Effects::empty(),
        None => Effects::all(),
    }
}
