//! Questions about a tree that several stages ask.

use super::{Constant, Expr, ExprKind, Function, Role, StmtKind, Storage, Tree, Variable};
use super::{Visitor, walk_expression};
use crate::lang::{Bits, BuiltinVariable, Decorations, Direction, Effects, Feature, Rate, Type};
use crate::source::Id;

impl Tree {
    /// The scalars of a constant of type `ty`, as [`fold`](crate::lang::fold) has them.
    #[inline]
    pub fn scalars(&self, constant: Constant, ty: Type) -> &[Bits] {
        let count = self.types.contents(ty).scalars as usize;
        &self.constants[constant.index()..][..count]
    }

    /// The scalars of a constant expression.
    #[inline]
    pub fn value(&self, id: Id<Expr>) -> Option<&[Bits]> {
        let expr = &self.exprs[id];
        Some(self.scalars(expr.value?, expr.ty))
    }

    /// The value of a constant `bool`.
    #[inline]
    pub fn truth(&self, id: Id<Expr>) -> Option<bool> {
        let expr = &self.exprs[id];
        let value = expr.value?;
        (expr.ty == Type::BOOL).then(|| self.constants[value.index()].as_bool())
    }

    /// The operand that an expression plainly comes to: `b` for `(1, b)` or `false ? a : b`.
    /// Chromium treats such an expression as that operand, even as the target of an assignment.
    pub fn passed_through(&self, id: Id<Expr>) -> Option<Id<Expr>> {
        match self.exprs[id].kind {
            ExprKind::Sequence(first, second) => {
                (!self.exprs[first].has_side_effects).then_some(second)
            }
            ExprKind::Conditional(condition, then, otherwise) => {
                Some(if self.truth(condition)? { then } else { otherwise })
            }
            _ => None,
        }
    }

    /// The first part of an expression, outside its constant parts, that passes `test`.
    pub fn find_part(&self, id: Id<Expr>, test: &dyn Fn(&Expr) -> bool) -> Option<Id<Expr>> {
        let mut search = Search { test, found: None };
        search.expression(self, id);
        search.found
    }

    /// Whether an expression of a known type may be constant, for all that is in sight of it.
    pub fn has_unseen_value(&self, id: Id<Expr>) -> bool {
        let is_unseen = |part: &Expr| match part.kind {
            ExprKind::Literal => part.value.is_none() && part.ty != Type::ERROR,
            ExprKind::Variable(variable) => self.variables[variable].is_partly_unseen,
            _ => false,
        };
        self.find_part(id, &is_unseen).is_some()
    }

    /// Calls `visit` with each part of an expression that must be evaluated even if its value is
    /// not wanted, in order.
    pub fn for_each_effect(&self, id: Id<Expr>, visit: &mut impl FnMut(Id<Expr>)) {
        match self.exprs[id].kind {
            _ if !self.exprs[id].has_side_effects => {}
            ExprKind::Sequence(first, second) => {
                self.for_each_effect(first, visit);
                self.for_each_effect(second, visit);
            }
            _ => visit(id),
        }
    }

    /// Calls `visit` with each operand that an expression itself writes.
    #[inline]
    pub fn for_each_target(&self, id: Id<Expr>, mut visit: impl FnMut(Id<Expr>)) {
        match self.exprs[id].kind {
            ExprKind::Assign(_, target, _) | ExprKind::Step(_, target) => visit(target),
            ExprKind::Builtin(function, arguments) => {
                for at in function.written_arguments() {
                    visit(self.expr_lists[arguments][at]);
                }
            }
            ExprKind::Call(function, arguments) => {
                let parameters = &self.variable_lists[self.functions[function].parameters];
                for (&parameter, &argument) in parameters.iter().zip(&self.expr_lists[arguments]) {
                    if self.variables[parameter].storage.writes_back() {
                        visit(argument);
                    }
                }
            }
            _ => {}
        }
    }

    /// Whether a call writes its argument with the number `at`, and does not read it.
    pub fn is_only_written(&self, call: &Expr, at: usize) -> bool {
        match call.kind {
            ExprKind::Builtin(function, _) => {
                function.written_arguments().contains(&at)
                    && !function.effects().contains(Effects::READS_PLACES)
            }
            ExprKind::Call(function, _) => {
                let parameter = self.variable_lists[self.functions[function].parameters][at];
                self.variables[parameter].storage == Storage::Parameter(Direction::Out)
            }
            _ => false,
        }
    }

    pub fn parameter_types(
        &self,
        function: &Function,
    ) -> impl Iterator<Item = Type> + Clone + use<'_> {
        self.variable_lists[function.parameters].iter().map(|&id| self.variables[id].ty)
    }

    /// `None` for what is neither an input nor an output.
    pub fn role(&self, variable: &Variable) -> Option<Role> {
        match variable.storage {
            Storage::Input => Some(Role::of_inputs(self.stage)),
            Storage::Output => Some(Role::of_outputs(self.stage)),
            _ => None,
        }
    }

    /// What `varying` means in this stage.
    pub fn varying_storage(&self) -> Storage {
        if Role::of_outputs(self.stage) == Role::Varying { Storage::Output } else { Storage::Input }
    }

    /// The variable that an expression is, or is a part of.
    pub fn root_variable(&self, mut id: Id<Expr>) -> Option<Id<Variable>> {
        loop {
            id = match self.exprs[id].kind {
                ExprKind::Variable(variable) => return Some(variable),
                ExprKind::Index(base, _) | ExprKind::Field(base, _) => base,
                ExprKind::Swizzle(base, _) => base,
                _ => self.passed_through(id)?,
            }
        }
    }

    /// The variable that stands for a built-in one, if the shader names that. It is never a member of
    /// `gl_in` or `gl_out`.
    pub fn builtin(&self, which: BuiltinVariable) -> Option<Id<Variable>> {
        self.builtins.iter().copied().find(|&id| {
            let variable = &self.variables[id];
            variable.builtin == Some(which) && self.decorations_of(variable).rate != Rate::PerVertex
        })
    }

    #[inline]
    pub fn decorations_of(&self, variable: &Variable) -> Decorations {
        Decorations::at(variable.decorations, &self.decorations)
    }

    /// The variables that the shader declares at global scope, in order.
    pub fn global_variables(&self) -> impl Iterator<Item = (Id<Variable>, &Variable)> + Clone {
        self.globals.iter().filter_map(|&id| match self.stmts[id].kind {
            StmtKind::Declare(variable, _) => Some((variable, &self.variables[variable])),
            _ => None,
        })
    }

    /// A type as a shader writes it.
    pub fn spell(&self, ty: Type) -> impl std::fmt::Display {
        self.types.display(ty, |name| &self.names[name])
    }

    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.features.has(feature)
    }
}

struct Search<'a> {
    test: &'a dyn Fn(&Expr) -> bool,
    found: Option<Id<Expr>>,
}

impl Visitor for Search<'_> {
    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        if self.found.is_some() || expr.value.is_some() {
            return;
        }
        if (self.test)(expr) {
            self.found = Some(id);
        } else {
            walk_expression(self, tree, id);
        }
    }
}
