//! Making expression nodes.

use super::Checker;
use crate::diagnostic::{Code, Report};

use crate::lang::limits::TREE_DEPTH;
use crate::lang::{Bits, Precision, ScalarKind, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

impl Checker<'_> {
    #[inline]
    pub fn literal(&mut self, ty: Type, bits: Bits, span: Span) -> Id<Expr> {
        let value = Some(self.constant(&[bits]));
        self.tree.exprs.push(Expr { value, ..Expr::leaf(ExprKind::Literal, ty, span) })
    }

    /// Stands in for an expression whose fault has been reported.
    #[cold]
    pub fn wrong(&mut self, span: Span) -> Id<Expr> {
        self.tree.exprs.push(Expr::leaf(ExprKind::Literal, Type::ERROR, span))
    }

    /// Reports an error, and gives what stands in for the expression.
    #[cold]
    pub(super) fn fail(&mut self, report: Report) -> Id<Expr> {
        let span = report.error_span().unwrap_or_default();
        self.report(report);
        self.wrong(span)
    }

    #[inline]
    pub(super) fn type_of(&self, id: Id<Expr>) -> Type {
        self.tree.exprs[id].ty
    }

    #[cold]
    pub(super) fn types_of(&self, ids: &[Id<Expr>]) -> Vec<Type> {
        ids.iter().map(|&id| self.type_of(id)).collect()
    }

    #[inline]
    pub(super) fn span_of(&self, id: Id<Expr>) -> Span {
        self.tree.exprs[id].span
    }

    #[inline]
    pub(super) fn any_wrong(&self, operands: &[Id<Expr>]) -> bool {
        operands.iter().any(|&id| self.type_of(id) == Type::ERROR)
    }

    /// A node with the precision, side effects and height that its operands give it. The precision
    /// is the highest of theirs (ESSL 3.00, section 4.5.3).
    #[inline(always)]
    pub(super) fn node(&self, kind: ExprKind, ty: Type, span: Span, operands: &[Id<Expr>]) -> Expr {
        let mut node = Expr::leaf(kind, ty, span);
        for operand in operands.iter().map(|&id| &self.tree.exprs[id]) {
            node.precision = Precision::higher(node.precision, operand.precision);
            node.has_side_effects |= operand.has_side_effects;
            node.has_call |= operand.has_call;
            node.has_computed_subscript |= operand.has_computed_subscript;
            node.height = node.height.max(operand.height + 1);
        }
        node
    }

    /// Puts a node in the tree, once it has its value and any precision of its own.
    #[inline(always)]
    pub(super) fn add(&mut self, mut node: Expr) -> Id<Expr> {
        if node.ty.is_made_of(ScalarKind::Bool) {
            node.precision = None;
        }
        if node.value.is_some() {
            // No walk goes below a constant.
            node.height = 1;
        } else if node.height > TREE_DEPTH {
            self.too_deep(node.span);
            return self.wrong(node.span);
        }
        self.tree.exprs.push(node)
    }

    #[cold]
    pub(super) fn too_deep(&mut self, span: Span) {
        let most = self.limits.house_rules.tree_depth;
        let message = format!("statements and expressions nest more than {most} deep here");
        let report = Report::error(Code::TOO_DEEP, span, message);
        self.exhaust(report.help("move some of it to a variable or a function"));
    }
}
