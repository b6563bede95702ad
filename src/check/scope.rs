//! What each name means, and the default precisions, scope by scope (ESSL 3.00, section 4.2).
//!
//! There is one table, indexed by name. Whatever an inner scope overwrites goes to a log, and
//! comes back when that scope closes.

use super::Checker;
use crate::lang::{Feature, Features, Precision, Type, Types};
use crate::source::{Id, Name, Span};
use crate::tree::{Function, Variable};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    Variable(Id<Variable>),
    /// A member of a uniform block that has no instance name.
    Member(Id<Variable>, u32),
    Struct(Type),
    /// The name of a uniform block, which is good for nothing in the shader itself.
    Block(Type),
    /// The first of the name's overloads.
    Function(Id<Function>),
    /// Its declaration was wrong, or there was none. It has been reported, or is out of sight.
    Broken,
}

impl Symbol {
    pub fn is_variable(self) -> bool {
        matches!(self, Self::Variable(_) | Self::Member(..))
    }
}

const GLOBAL_LEVEL: u32 = 0;
/// That of no scope that a shader can open, so that no declaration clashes with a built-in one.
const BUILTIN_LEVEL: u32 = u32::MAX;

/// Room that most shaders do not outgrow.
const USUAL_LOG_LENGTH: usize = 64;

/// The samplers that are `lowp` by default. The others have no default.
const LOWP_SAMPLERS: [Type; 3] =
    [Type::SAMPLER_2D, Type::named("samplerCube"), Type::EXTERNAL_SAMPLER];

#[derive(Clone, Copy, Debug, Default)]
struct Binding {
    symbol: Option<Symbol>,
    /// That of the scope which declares it.
    level: u32,
}

/// What was there before an inner scope overwrote it.
#[derive(Debug)]
enum Undo {
    Binding(Name, Binding),
    Precision(Type, Option<Precision>),
}

/// An open scope.
#[must_use]
pub(crate) struct Scope {
    log_length: usize,
}

#[derive(Debug)]
pub(super) struct Scopes {
    /// By name.
    bindings: Vec<Binding>,
    /// By type.
    precisions: [Option<Precision>; Type::NAMED],
    /// The global scope never closes, so it writes nothing here.
    log: Vec<Undo>,
    /// How many scopes are open inside the global one.
    pub level: u32,
}

impl Scopes {
    pub fn new(names: usize, features: &Features) -> Self {
        Self {
            bindings: vec![Binding::default(); names],
            precisions: initial_precisions(features),
            log: Vec::with_capacity(USUAL_LOG_LENGTH),
            level: GLOBAL_LEVEL,
        }
    }

    pub fn is_global(&self) -> bool {
        self.level == GLOBAL_LEVEL
    }

    pub fn open(&mut self) -> Scope {
        self.level += 1;
        Scope { log_length: self.log.len() }
    }

    pub fn close(&mut self, scope: Scope) {
        self.level -= 1;
        for undo in self.log.drain(scope.log_length..).rev() {
            match undo {
                Undo::Binding(name, binding) => self.bindings[name.index()] = binding,
                Undo::Precision(ty, precision) => self.precisions[ty.index()] = precision,
            }
        }
    }

    #[inline]
    pub fn find(&self, name: Name) -> Option<Symbol> {
        self.bindings[name.index()].symbol
    }

    /// What the innermost scope itself declares under `name`. A broken name may be declared anew.
    #[inline]
    pub fn find_here(&self, name: Name) -> Option<Symbol> {
        let binding = self.bindings[name.index()];
        binding.symbol.filter(|&symbol| binding.level == self.level && symbol != Symbol::Broken)
    }

    #[inline]
    pub fn bind(&mut self, name: Name, symbol: Symbol) {
        let binding = Binding { symbol: Some(symbol), level: self.level };
        let hidden = std::mem::replace(&mut self.bindings[name.index()], binding);
        if !self.is_global() {
            self.log.push(Undo::Binding(name, hidden));
        }
    }

    /// Binds a built-in variable, in a scope around the global one.
    pub fn bind_builtin(&mut self, name: Name, variable: Id<Variable>) {
        let symbol = Some(Symbol::Variable(variable));
        self.bindings[name.index()] = Binding { symbol, level: BUILTIN_LEVEL };
    }

    pub fn visible(&self) -> impl Iterator<Item = (Name, Symbol)> {
        let names = (0..).map(Name);
        names.zip(&self.bindings).filter_map(|(name, binding)| Some((name, binding.symbol?)))
    }

    /// `ty` is `float`, `int` or a sampler.
    #[inline]
    pub fn default_precision(&self, ty: Type) -> Option<Precision> {
        self.precisions[ty.index()]
    }

    pub fn set_default_precision(&mut self, ty: Type, precision: Precision) {
        let hidden = self.precisions[ty.index()].replace(precision);
        if !self.is_global() {
            self.log.push(Undo::Precision(ty, hidden));
        }
    }

    /// Gives each type that has no default one, in this scope.
    pub fn assume_every_precision(&mut self, types: &Types) {
        for ty in types.all().take(Type::NAMED) {
            if self.default_precision(ty).is_none() {
                self.set_default_precision(ty, Precision::High);
            }
        }
    }

    /// Gives `ty` a default that outlasts this scope, so that its lack is reported only once.
    pub fn assume_precision(&mut self, ty: Type, precision: Precision) {
        self.precisions[ty.index()] = Some(precision);
    }
}

/// The defaults that a shader starts with (ESSL 3.00, section 4.5.4).
fn initial_precisions(features: &Features) -> [Option<Precision>; Type::NAMED] {
    if !features.has(Feature::Precisions) {
        return [Some(Precision::High); Type::NAMED];
    }
    let mut precisions = [None; Type::NAMED];
    precisions[Type::ATOMIC_COUNTER.index()] = Some(Precision::High);
    if features.has(Feature::HighpByDefault) {
        precisions[Type::FLOAT.index()] = Some(Precision::High);
        precisions[Type::INT.index()] = Some(Precision::High);
    } else {
        precisions[Type::INT.index()] = Some(Precision::Medium);
    }
    for sampler in LOWP_SAMPLERS {
        precisions[sampler.index()] = Some(Precision::Low);
    }
    precisions
}

impl Checker<'_> {
    pub fn open_scope(&mut self) -> Scope {
        self.scopes.open()
    }

    /// `last` is its last token.
    pub fn close_scope(&mut self, scope: Scope, last: Span) {
        self.scopes.close(scope);
        self.note_scope_end(last);
    }

    pub fn is_global(&self) -> bool {
        self.scopes.is_global()
    }

    /// Where a symbol is declared.
    pub(super) fn origin(&self, symbol: Symbol) -> Option<Span> {
        let definition = |ty| self.tree.types.as_struct(ty);
        match symbol {
            Symbol::Variable(id) => Some(self.tree.variables[id].span),
            Symbol::Member(block, at) => {
                Some(definition(self.tree.variables[block].ty)?.fields[at as usize].span)
            }
            Symbol::Struct(ty) | Symbol::Block(ty) => Some(definition(ty)?.span),
            Symbol::Function(id) => Some(self.tree.functions[id].span),
            Symbol::Broken => None,
        }
    }
}
