//! Assignment, `++` and `--`, and what may be written (ESSL 3.00, section 5.8).

use super::Checker;
use super::mismatch::Cause;
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, BuiltinVariable, Direction, Memory, Rate, Type, UnaryOp};
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Step, Storage, Variable};

impl Checker<'_> {
    /// `target = value`, or `target op= value`.
    pub fn assign(
        &mut self,
        op: Option<BinaryOp>,
        op_span: Span,
        target: Id<Expr>,
        value: Id<Expr>,
    ) -> Id<Expr> {
        let ty = self.type_of(target);
        let span = self.span_of(target).to(self.span_of(value));
        if !self.require_assignable(target) {
            return self.wrong(span);
        }
        let value = match op {
            None => self.value_to_assign(op_span, target, value),
            Some(op) => {
                let value =
                    if self.balances(op) { self.converted_like(value, target) } else { value };
                self.require_compound_assignment(op, op_span, target, value).then_some(value)
            }
        };
        let Some(value) = value else { return self.wrong(span) };
        let node = self.node(ExprKind::Assign(op, target, value), ty, span, &[target, value]);
        let precision = self.tree.exprs[target].precision;
        self.add(Expr { precision, has_side_effects: true, ..node })
    }

    /// `value` as the type of `target`; `None` once the reason is reported.
    #[inline]
    fn value_to_assign(
        &mut self,
        op_span: Span,
        target: Id<Expr>,
        value: Id<Expr>,
    ) -> Option<Id<Expr>> {
        let ty = self.type_of(target);
        let value = self.coerce(value, ty, Some(Cause::type_of(self.span_of(target))))?;
        if ty.is_compound() && !self.require_whole_value(target, op_span, "assigned") {
            return None;
        }
        Some(value)
    }

    /// `target op value` must be valid, and have the type of `target`.
    fn require_compound_assignment(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        target: Id<Expr>,
        value: Id<Expr>,
    ) -> bool {
        let ty = self.type_of(target);
        let Some(result) = self.binary_type(op, op_span, target, value) else {
            self.note_use_of_wrong(value, ty);
            return false;
        };
        if result != ty {
            let message = format!(
                "`{}` gives `{}` here, which `{}` cannot hold",
                op.symbol(),
                self.spell(result),
                self.spell(ty)
            );
            self.error(Code::TYPE_MISMATCH, op_span, message);
        }
        result == ty
    }

    pub fn step(&mut self, step: Step, op_span: Span, target: Id<Expr>) -> Id<Expr> {
        let Expr { ty, span: operand, .. } = self.tree.exprs[target];
        let span = if step.postfix { operand.to(op_span) } else { op_span.to(operand) };
        if !self.require_assignable(target) {
            return self.wrong(span);
        }
        // `++` and `--` take the types that `-` takes (ESSL 3.00, section 5.9).
        if !UnaryOp::Negate.applies_to(ty) {
            return self.fail(self.bad_operand(step.symbol(), op_span, target));
        }
        let node = self.node(ExprKind::Step(step, target), ty, span, &[target]);
        self.add(Expr { has_side_effects: true, ..node })
    }

    /// Says whether `target` may be written, and notes that it is.
    pub(super) fn require_assignable(&mut self, target: Id<Expr>) -> bool {
        let span = self.span_of(target);
        // Walk from the part that is written out to the variable that it is in.
        let mut part = target;
        if self.is_native() && !self.require_own_to_write(target) {
            return false;
        }
        let message = loop {
            let expr = self.tree.exprs[part];
            if expr.ty == Type::ERROR {
                return false;
            }
            part = match expr.kind {
                ExprKind::Variable(id) => return self.require_writable(id, span),
                ExprKind::Swizzle(_, swizzle) if swizzle.repeats_a_component() => {
                    break "a swizzle that repeats a component cannot be assigned";
                }
                ExprKind::Swizzle(base, _)
                | ExprKind::Field(base, _)
                | ExprKind::Index(base, _) => base,
                _ => {
                    let Some(operand) = self.unwrapped_by_chromium(part) else {
                        break "only a variable, or a part of one, can be assigned";
                    };
                    self.tolerate(expr.span, "the result of `,` or `?:` cannot be assigned");
                    operand
                }
            }
        };
        self.error(Code::NOT_ASSIGNABLE, span, message);
        false
    }

    /// What is `readonly` is not written, and an invocation writes only its own vertex of a patch
    /// (GLSL 4.60, sections 4.10 and 4.3.6).
    fn require_own_to_write(&mut self, target: Id<Expr>) -> bool {
        let span = self.span_of(target);
        let Some(root) = self.tree.root_variable(target) else { return true };
        let variable = &self.tree.variables[root];
        if self.memory_of(target).contains(Memory::READ_ONLY) {
            let what_it_is =
                if variable.storage == Storage::Local { "`const`" } else { "`readonly`" };
            self.read_only(root, what_it_is, span);
            return false;
        }
        if variable.storage != Storage::Output
            || self.tree.decorations_of(variable).rate != Rate::PerVertex
        {
            return true;
        }
        let mut vertex = None;
        let mut part = target;
        while let ExprKind::Index(whole, _)
        | ExprKind::Field(whole, _)
        | ExprKind::Swizzle(whole, _) = self.tree.exprs[part].kind
        {
            if let ExprKind::Index(_, index) = self.tree.exprs[part].kind {
                vertex = self.as_builtin_variable(index);
            }
            part = whole;
        }
        let is_own = vertex == Some(BuiltinVariable::InvocationId);
        if !is_own {
            let report = Report::error(
                Code::NOT_ASSIGNABLE,
                span,
                "an invocation writes only its own vertex",
            );
            self.report(report.help("the first subscript must be `gl_InvocationID`"));
        }
        is_own
    }

    /// Chromium drops a needless `,` or `?:` before it asks what may be assigned, unless that would
    /// leave a whole variable that is not local.
    fn unwrapped_by_chromium(&self, id: Id<Expr>) -> Option<Id<Expr>> {
        let operand = self.tree.passed_through(id).filter(|_| !self.is_native())?;
        match self.tree.exprs[operand].kind {
            ExprKind::Variable(variable)
                if self.tree.variables[variable].storage != Storage::Local =>
            {
                None
            }
            _ => Some(operand),
        }
    }

    #[inline]
    fn require_writable(&mut self, id: Id<Variable>, span: Span) -> bool {
        let variable = &mut self.tree.variables[id];
        let what_it_is = match variable.storage {
            Storage::Const | Storage::Parameter(Direction::ConstIn) => "`const`",
            Storage::Input => "an input",
            Storage::Uniform | Storage::Block => "a uniform",
            Storage::PortBlock => "a block",
            _ if self.tree.types.holds_opaque(variable.ty) => "or holds a sampler",
            _ => {
                variable.writes = variable.writes.saturating_add(1);
                return true;
            }
        };
        self.read_only(id, what_it_is, span);
        false
    }

    #[cold]
    fn read_only(&mut self, id: Id<Variable>, what_it_is: &str, span: Span) {
        let variable = &self.tree.variables[id];
        // A member of a block with no instance name is known by its own name.
        let name = if variable.name == Name::EMPTY {
            self.spelling(span)
        } else {
            self.text(variable.name)
        };
        let message = format!("`{name}` is {what_it_is}, and cannot be changed");
        let mut report = Report::error(Code::NOT_ASSIGNABLE, span, message);
        // A built-in variable has no declaration to point at.
        if !name.starts_with("gl_") {
            report = report.related(variable.span, "declared here");
        }
        self.report(report.help("copy it to a local variable, and change that"));
    }
}
