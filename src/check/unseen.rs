//! What follows from text that is out of sight: a hole, or a name that such text may declare.
//!
//! It silences only what depends on it. An unseen expression has the error type, which every rule
//! lets pass. An unseen name is declared as [`words::UNSEEN`], and while that is in scope it may be
//! any name.

use super::{Checker, Named, Specifier};
use crate::diagnostic::Code;
use crate::lang::{Direction, Feature, Type, words};
use crate::preprocess::{HOLE, Surroundings};
use crate::source::{Id, List, Name, Span};
use crate::tree::{Expr, ExprKind, Function, StmtKind, Storage, Variable};

/// How much of a shader is out of sight.
#[derive(Clone, Copy, Default)]
pub(crate) struct Unseen {
    /// Anything is.
    pub is_partial: bool,
    /// A function, or a part of one's body, may be.
    pub may_hold_code: bool,
    /// Global declarations and directives may have been, before this point.
    has_global_code: bool,
    /// Braces have been, so that it is not known where any scope ends.
    has_braces: bool,
}

impl<'a> Checker<'a> {
    /// Without this, nothing is out of sight.
    pub fn surround(&mut self, surroundings: &'a dyn Surroundings, has_holes: bool) {
        self.surroundings = Some(surroundings);
        self.unseen.is_partial = has_holes;
    }

    /// Ask only where a no means an error: a yes makes the verdict rest on unseen text.
    pub(super) fn may_be_declared_around(&mut self, name: Name) -> bool {
        let may_be = self.surroundings.is_some_and(|around| around.may_declare(self.text(name)));
        self.unseen.is_partial |= may_be;
        may_be
    }

    /// A function that is called and has no body here may have one in the surroundings.
    pub(super) fn look_for_unseen_bodies(&mut self) {
        if !self.has_surroundings() || self.unseen.may_hold_code {
            return;
        }
        for id in self.tree.exprs.ids() {
            if let ExprKind::Call(callee, _) = self.tree.exprs[id].kind
                && let Function { name, body: None, .. } = self.tree.functions[callee]
            {
                self.unseen.may_hold_code |= self.may_be_declared_around(name);
            }
        }
    }

    #[inline(always)]
    pub fn has_surroundings(&self) -> bool {
        self.surroundings.is_some()
    }

    /// Whether unseen text may give `name` the meaning that it lacks here.
    #[cold]
    pub fn excuses(&mut self, name: Name) -> bool {
        self.unseen.has_braces
            || self.scopes.find(words::UNSEEN).is_some()
            || self.may_be_declared_around(name)
    }

    /// Whether neither the shader nor any version of the language has this name.
    pub fn is_undeclared(&self, name: Name) -> bool {
        self.scopes.find(name).is_none()
            && self.variable_row(name).is_none()
            && self.function_row(name).is_none()
    }

    /// Whether a hole comes next after the token at `span`.
    pub(super) fn precedes_hole(&self, span: Span) -> bool {
        let rest = self.file.text.get(self.file.resolve(span).range().end..).unwrap_or_default();
        self.unseen.is_partial && rest.trim_start().starts_with(HOLE)
    }

    pub fn is_declared_here(&self, name: Name) -> bool {
        self.scopes.find_here(name).is_some()
    }

    /// Unseen text at `span` may declare any name in the innermost scope.
    pub fn admit_any_name(&mut self, span: Span) {
        self.declare_broken(Named { name: words::UNSEEN, span });
    }

    /// Notes unseen statements or declarations, apart from the names that they may declare.
    pub fn note_unseen_code(&mut self, span: Span) {
        self.unseen.may_hold_code = true;
        self.set_unseen_precision();
        if self.is_global() {
            self.unseen.has_global_code = true;
        } else {
            self.enclosing.has_unseen_code = true;
            self.forget_unreliable_facts();
            let code = self.wrong(span);
            self.add_statement(StmtKind::Expr(code), span);
        }
    }

    /// Unseen text has opened or closed a block, and may have left one function for another.
    pub fn note_unseen_braces(&mut self) {
        self.unseen.has_braces = true;
        self.unseen.has_global_code = true;
    }

    /// Unseen text may set the default precision of any type.
    pub fn set_unseen_precision(&mut self) {
        self.scopes.assume_every_precision(&self.tree.types);
    }

    /// Stands for any number of parameters.
    #[cold]
    pub fn add_unseen_parameters(&mut self, span: Span) {
        let storage = Storage::Parameter(Direction::In);
        let parameter = Variable::new(words::UNSEEN, span, Type::ERROR, storage);
        self.functions.parameters.push(self.tree.variables.push(parameter));
    }

    /// A function of which only the body is in sight.
    pub fn unseen_prototype(&self, span: Span) -> Function {
        Function {
            name: words::UNSEEN,
            span,
            result: Type::ERROR,
            precision: None,
            parameters: List::EMPTY,
            body: None,
        }
    }

    /// Whether unseen text may mend a fault of this kind, by what it opens, closes or switches on.
    pub(super) fn may_be_mended(&self, code: Code) -> bool {
        let follows_unseen_code = self.enclosing.has_unseen_code;
        match code {
            Code::NEEDS_EXTENSION => self.unseen.has_global_code,
            Code::MISPLACED_JUMP | Code::SWITCH => follows_unseen_code,
            Code::REDECLARED | Code::RETURN => follows_unseen_code && self.unseen.has_braces,
            _ => false,
        }
    }

    /// Whether unseen declarations may overload a built-in function that the shader has.
    pub(super) fn may_have_unseen_overloads(&self) -> bool {
        self.unseen.has_global_code && self.has(Feature::OverloadedBuiltins)
    }

    /// Whether it cannot be told which calls and other declarations mean this function.
    #[cold]
    pub(super) fn has_unseen_signature(&self, prototype: &Function) -> bool {
        let parameters = &self.tree.variable_lists[prototype.parameters];
        let mut parameters = parameters.iter().map(|&id| &self.tree.variables[id]);
        prototype.name == words::UNSEEN
            || prototype.result == Type::ERROR
            || parameters.any(|parameter| parameter.ty == Type::ERROR || parameter.is_partly_unseen)
    }

    /// Adds such a function, so that its body is checked. Its calls pass in silence.
    #[cold]
    pub(super) fn add_unseen_function(&mut self, prototype: &Function) -> Id<Function> {
        self.unseen.may_hold_code = true;
        self.declare_unread_function(Named { name: prototype.name, span: prototype.span });
        self.tree.functions.push(*prototype)
    }

    /// A constructor that has failed. Unseen arguments leave no doubt of its type.
    #[cold]
    pub(super) fn unconstructed(&mut self, specifier: Specifier, span: Span) -> Id<Expr> {
        if self.unseen.is_partial && specifier.size.is_none() && specifier.element.shape().is_some()
        {
            return self.tree.exprs.push(Expr::leaf(ExprKind::Literal, specifier.element, span));
        }
        self.wrong(span)
    }
}
