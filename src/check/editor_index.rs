//! What each name meant where it stood, for an editor. It is kept only on request.

use super::scope::Symbol;
use super::{Checker, Declaration, Named};
use crate::lang::{Type, words};
use crate::source::{Id, Map, Span};
use crate::tree::{Expr, Function, Storage, Variable};

/// Something that a shader declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Entity {
    Variable(Id<Variable>),
    Function(Id<Function>),
    /// A struct or a block.
    Type(Type),
    /// By its number in that struct or block.
    Field(Type, u32),
}

#[derive(Debug, Default)]
pub(crate) struct Index {
    /// Each name that stands for something which the shader declares.
    pub uses: Vec<(Span, Entity)>,
    /// In the order of the text.
    pub bindings: Vec<Binding>,
    /// Each `.`, with the type of what stands before it.
    pub selections: Vec<(Span, Type)>,
    /// Each function that has a body, with its last token.
    pub bodies: Vec<(Id<Function>, Span)>,
    /// The types that are blocks, each with the storage that its qualifier gives.
    pub blocks: Map<Type, Storage>,
    /// Those whose scopes have not ended, outermost first.
    open: Vec<OpenBinding>,
}

#[derive(Debug)]
struct OpenBinding {
    /// Its place in [`Index::bindings`].
    at: usize,
    scope_level: u32,
}

/// A declaration of a name, and how far it reaches.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Binding {
    pub named: Named,
    pub entity: Entity,
    /// The last token of its scope. A global has none.
    pub until: Option<Span>,
}

impl Checker<'_> {
    #[inline]
    pub(super) fn note_use(&mut self, span: Span, symbol: Symbol) {
        if self.index.is_some() {
            self.add_use(span, symbol);
        }
    }

    #[inline]
    pub(super) fn note_binding(&mut self, named: Named, symbol: Symbol) {
        if self.index.is_some() {
            self.add_binding(named, symbol);
        }
    }

    #[inline]
    pub fn note_selection(&mut self, dot: Span, base: Id<Expr>) {
        if let Some(index) = &mut self.index {
            index.selections.push((dot, self.tree.exprs[base].ty));
        }
    }

    pub(super) fn note_block(&mut self, ty: Type, storage: Storage) {
        if let Some(index) = &mut self.index {
            index.blocks.insert(ty, storage);
        }
    }

    /// A variable whose initialiser is still being written has a type all the same.
    pub fn note_unfinished(&mut self, declaration: &Declaration, named: Named) {
        if self.index.is_some() {
            let variable = Variable { name: named.name, span: named.span, ..declaration.variable };
            let id = self.tree.variables.push(variable);
            self.add_binding(named, Symbol::Variable(id));
        }
    }

    /// Notes that the scopes inside the present one have ended with the token `last`.
    #[inline]
    pub(super) fn note_scope_end(&mut self, last: Span) {
        let Some(index) = &mut self.index else { return };
        while let Some(ended) = index.open.pop_if(|open| open.scope_level > self.scopes.level) {
            index.bindings[ended.at].until = Some(last);
        }
    }

    #[cold]
    fn add_use(&mut self, span: Span, symbol: Symbol) {
        if let (Some(entity), Some(index)) = (self.entity(symbol), &mut self.index) {
            index.uses.push((span, entity));
        }
    }

    #[cold]
    fn add_binding(&mut self, named: Named, symbol: Symbol) {
        if named.name == words::UNSEEN {
            return;
        }
        if let (Some(entity), Some(index)) = (self.entity(symbol), &mut self.index) {
            index
                .open
                .push(OpenBinding { at: index.bindings.len(), scope_level: self.scopes.level });
            index.bindings.push(Binding { named, entity, until: None });
        }
    }

    fn entity(&self, symbol: Symbol) -> Option<Entity> {
        match symbol {
            Symbol::Variable(id) => Some(Entity::Variable(id)),
            Symbol::Member(block, at) => Some(Entity::Field(self.tree.variables[block].ty, at)),
            Symbol::Struct(ty) | Symbol::Block(ty) => {
                (ty != Type::ERROR).then_some(Entity::Type(ty))
            }
            Symbol::Function(id) => Some(Entity::Function(id)),
            Symbol::Broken => None,
        }
    }
}
