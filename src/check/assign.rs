//! Assignment, `++` and `--`, and what may be written.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, Direction, Type, UnaryOp};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Step, Storage, Variable};

impl Checker<'_> {
    pub fn assign(
        &mut self,
        op: Option<BinaryOp>,
        at: Span,
        target: Id<Expr>,
        value: Id<Expr>,
    ) -> Id<Expr> {
        let (ty, span) = (self.type_of(target), self.span_of(target).to(self.span_of(value)));
        if !self.require_assignable(target) {
            return self.wrong(span);
        }
        let value = match op {
            None => self
                .coerce(value, ty, Some((self.span_of(target), "the type of this")))
                .filter(|_| !ty.is_compound() || self.require_whole_value(target, at, "assigned")),
            Some(op) => self.require_compound_assignment(op, at, target, value).then_some(value),
        };
        let Some(value) = value else { return self.wrong(span) };
        let node = self.node(ExprKind::Assign(op, target, value), ty, span, &[target, value]);
        let precision = self.tree.exprs[target].precision;
        self.add(Expr { precision, has_side_effects: true, ..node })
    }

    fn require_compound_assignment(
        &mut self,
        op: BinaryOp,
        at: Span,
        target: Id<Expr>,
        value: Id<Expr>,
    ) -> bool {
        let Some(result) = self.binary_type(op, at, target, value) else { return false };
        let ty = self.type_of(target);
        if result != ty {
            let (symbol, result, ty) = (op.symbol(), self.spell(result), self.spell(ty));
            let message = format!("`{symbol}` gives `{result}` here, which `{ty}` cannot hold");
            self.error(Code::TYPE_MISMATCH, at, message);
        }
        result == ty
    }

    pub fn step(&mut self, step: Step, at: Span, target: Id<Expr>) -> Id<Expr> {
        let (ty, operand) = (self.type_of(target), self.span_of(target));
        let span = if step.postfix { operand.to(at) } else { at.to(operand) };
        if !self.require_assignable(target) {
            return self.wrong(span);
        }
        if !UnaryOp::Negate.applies_to(ty) {
            return self.fail(self.bad_operand(step.symbol(), at, target));
        }
        let node = self.node(ExprKind::Step(step, target), ty, span, &[target]);
        self.add(Expr { has_side_effects: true, ..node })
    }

    /// Says whether `target` may be written, and notes that it is.
    pub(super) fn require_assignable(&mut self, target: Id<Expr>) -> bool {
        let (span, mut part) = (self.span_of(target), target);
        let message = loop {
            let expr = self.tree.exprs[part];
            part = match expr.kind {
                _ if expr.ty == Type::ERROR => return false,
                ExprKind::Variable(id) => return self.require_writable(id, span),
                ExprKind::Swizzle(_, swizzle) if swizzle.repeats_a_component() => {
                    break "a swizzle that repeats a component cannot be assigned";
                }
                ExprKind::Swizzle(base, _) | ExprKind::Field(base, _) => base,
                ExprKind::Index(base, _) => base,
                _ => match self.tree.passed_through(part).filter(|&it| self.is_in_local(it)) {
                    Some(inner) => {
                        self.tolerate(expr.span, "the result of `,` or `?:` cannot be assigned");
                        inner
                    }
                    None => break "only a variable, or a part of one, can be assigned",
                },
            }
        };
        self.error(Code::NOT_ASSIGNABLE, span, message);
        false
    }

    /// Chromium drops a needless `,` or `?:` around a local variable or a part of any variable.
    fn is_in_local(&self, id: Id<Expr>) -> bool {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].storage == Storage::Local,
            _ => true,
        }
    }

    #[inline]
    fn require_writable(&mut self, id: Id<Variable>, span: Span) -> bool {
        let variable = &mut self.tree.variables[id];
        let kind = match variable.storage {
            Storage::Const | Storage::Parameter(Direction::ConstIn) => "`const`",
            Storage::Input => "an input",
            Storage::Uniform | Storage::Block => "a uniform",
            _ if self.tree.types.contents(variable.ty).samplers > 0 => "or holds a sampler",
            _ => {
                variable.writes = variable.writes.saturating_add(1);
                return true;
            }
        };
        self.read_only(id, kind, span);
        false
    }

    #[cold]
    fn read_only(&mut self, id: Id<Variable>, kind: &str, span: Span) {
        let variable = &self.tree.variables[id];
        let name = Some(self.text(variable.name)).filter(|name| !name.is_empty());
        let name = name.unwrap_or(self.spelling(span));
        let message = format!("`{name}` is {kind}, and cannot be changed");
        let mut report = Report::error(Code::NOT_ASSIGNABLE, span, message);
        if !name.starts_with("gl_") {
            report = report.related(variable.span, "declared here");
        }
        self.report(report.help("copy it to a local variable, and change that"));
    }
}
