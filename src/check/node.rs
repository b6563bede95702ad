//! Making expression nodes, and the values of the constant ones.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::fold::{Folded, Operand};
use crate::lang::limits::{CONSTANT_SCALARS, TREE_DEPTH};
use crate::lang::{Bits, Precision, ScalarKind, Type};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind};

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

    #[inline]
    pub(super) fn span_of(&self, id: Id<Expr>) -> Span {
        self.tree.exprs[id].span
    }

    #[inline]
    pub(super) fn any_wrong(&self, operands: &[Id<Expr>]) -> bool {
        operands.iter().any(|&id| self.type_of(id) == Type::ERROR)
    }

    /// A node with the precision, side effects and height that its operands give it.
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

    #[inline(always)]
    pub(super) fn add(&mut self, mut node: Expr) -> Id<Expr> {
        if node.ty.is_made_of(ScalarKind::Bool) {
            node.precision = None;
        }
        if node.value.is_some() {
            node.height = 1;
        } else if node.height > TREE_DEPTH {
            self.too_deep(node.span);
            return self.wrong(node.span);
        }
        self.tree.exprs.push(node)
    }

    #[cold]
    pub(super) fn too_deep(&mut self, span: Span) {
        let message = format!("statements and expressions nest more than {TREE_DEPTH} deep here");
        let report = Report::error(Code::TOO_DEEP, span, message);
        self.exhaust(report.help("move some of it to a variable or a function"));
    }

    #[inline]
    pub(super) fn constant(&mut self, scalars: &[Bits]) -> Constant {
        let constant = Constant::new(self.tree.constants.len());
        self.tree.constants.extend_from_slice(scalars);
        constant
    }

    /// A constant scalar, vector or matrix, for the evaluator.
    #[inline]
    pub(super) fn operand(&self, id: Id<Expr>) -> Option<Operand<'_>> {
        let expr = &self.tree.exprs[id];
        let (start, shape) = (expr.value?.index(), expr.ty.shape()?);
        Some(Operand { shape, bits: &self.tree.constants[start..][..shape.components() as usize] })
    }

    #[inline]
    pub(super) fn are_constant(&self, operands: &[Id<Expr>]) -> bool {
        operands.iter().all(|&id| self.tree.exprs[id].value.is_some())
    }

    /// Keeps what the evaluator has made of the expression at `span`.
    pub(super) fn keep_folded(&mut self, folded: &Folded, span: Span) -> Constant {
        if folded.undefined {
            self.undefined_result(span);
        }
        self.constant(folded.bits())
    }

    #[cold]
    fn undefined_result(&mut self, span: Span) {
        let message = "the language does not define the result of this";
        self.report(Report::warning(Code::UNDEFINED_RESULT, span, message));
    }

    /// Accounts for work on a constant array or struct, and says whether it may be done.
    pub(super) fn afford_constant(&mut self, ty: Type, span: Span) -> bool {
        let contents = self.tree.types.contents(ty);
        let work = contents.scalars as usize * (contents.struct_depth as usize + 1);
        self.constant_work = self.constant_work.saturating_add(work);
        if self.constant_work > CONSTANT_SCALARS {
            let message = format!("constant expressions handle over {CONSTANT_SCALARS} scalars");
            self.exhaust(Report::error(Code::TOO_LARGE, span, message));
        }
        self.constant_work <= CONSTANT_SCALARS
    }

    /// The value of a constant `int` or `uint`.
    pub(super) fn integer(&self, id: Id<Expr>) -> Option<i64> {
        match (self.type_of(id), self.tree.value(id)?) {
            (Type::INT, &[bits]) => Some(bits.as_i32().into()),
            (Type::UINT, &[bits]) => Some(bits.as_u32().into()),
            _ => None,
        }
    }

    /// The error for an expression that had to be constant, with a pointer to why it is not.
    #[cold]
    pub(super) fn not_constant(&self, id: Id<Expr>, what: &str) -> Report {
        let message = format!("{what} must be a constant expression");
        let report = Report::error(Code::NOT_CONSTANT, self.span_of(id), message);
        let culprit = self
            .tree
            .find_part(id, &|expr| matches!(expr.kind, ExprKind::Variable(_) | ExprKind::Call(..)));
        match culprit.map(|id| self.tree.exprs[id].kind) {
            Some(ExprKind::Variable(variable)) => {
                let variable = &self.tree.variables[variable];
                report.label(format!("`{}` is not `const`", self.text(variable.name)))
            }
            Some(_) => report.label("only built-in functions give constants"),
            None => report,
        }
    }
}
