//! What each name means, and the default precisions, scope by scope.
//!
//! There is one table, indexed by name. Whatever an inner scope overwrites goes to a log, and
//! comes back when that scope closes.

use crate::lang::{Feature, Features, Precision, Type};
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
    /// Its declaration was wrong, or there was none. It has been reported.
    Broken,
}

#[derive(Clone, Copy, Debug, Default)]
struct Binding {
    symbol: Option<Symbol>,
    level: u32,
}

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
    bindings: Vec<Binding>,
    precisions: [Option<Precision>; Type::NAMED],
    log: Vec<Undo>,
    pub level: u32,
}

impl Scopes {
    pub fn new(names: usize, features: &Features) -> Self {
        let (float, int) = if features.has(Feature::HighpByDefault) {
            (Some(Precision::High), Precision::High)
        } else {
            (None, Precision::Medium)
        };
        let mut precisions = [None; Type::NAMED];
        precisions[Type::FLOAT.index()] = float;
        precisions[Type::INT.index()] = Some(int);
        for sampler in
            const { [Type::SAMPLER_2D, Type::named("samplerCube"), Type::EXTERNAL_SAMPLER] }
        {
            precisions[sampler.index()] = Some(Precision::Low);
        }
        let log = Vec::with_capacity(64);
        Self { bindings: vec![Binding::default(); names], precisions, log, level: 0 }
    }

    pub fn is_global(&self) -> bool {
        self.level == 0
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

    /// What the innermost scope itself declares under `name`.
    #[inline]
    pub fn find_here(&self, name: Name) -> Option<Symbol> {
        let binding = self.bindings[name.index()];
        binding.symbol.filter(|&symbol| binding.level == self.level && symbol != Symbol::Broken)
    }

    #[inline]
    pub fn bind(&mut self, name: Name, symbol: Symbol) {
        let binding = Binding { symbol: Some(symbol), level: self.level };
        let hidden = std::mem::replace(&mut self.bindings[name.index()], binding);
        if self.level > 0 {
            self.log.push(Undo::Binding(name, hidden));
        }
    }

    /// Binds a built-in variable, in a scope around the global one.
    pub fn bind_builtin(&mut self, name: Name, variable: Id<Variable>) {
        let symbol = Some(Symbol::Variable(variable));
        self.bindings[name.index()] = Binding { symbol, level: u32::MAX };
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
        if self.level > 0 {
            self.log.push(Undo::Precision(ty, hidden));
        }
    }

    /// Gives `ty` a default in every scope, so that its lack is reported only once.
    pub fn assume_precision(&mut self, ty: Type) {
        self.precisions[ty.index()] = Some(Precision::High);
    }
}

impl super::Checker<'_> {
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
