//! The values of constant expressions (ESSL 3.00, section 4.3.3). [`fold`](crate::lang::fold)
//! computes them; this keeps them in the tree.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::fold::{Folded, Operand};
use crate::lang::limits::CONSTANT_SCALARS;
use crate::lang::{Bits, Type};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind};

impl Checker<'_> {
    #[inline]
    pub(super) fn constant(&mut self, scalars: &[Bits]) -> Constant {
        let constant = Constant::new(self.tree.constants.len());
        self.tree.constants.extend_from_slice(scalars);
        constant
    }

    /// The value of an array or struct that has these constant parts.
    pub(super) fn concatenate(&mut self, parts: &[Id<Expr>]) -> Constant {
        let whole = Constant::new(self.tree.constants.len());
        for &part in parts {
            let Expr { value, ty, .. } = self.tree.exprs[part];
            let start = value.map_or(0, Constant::index);
            let count = self.tree.types.contents(ty).scalars as usize;
            self.tree.constants.extend_from_within(start..start + count);
        }
        whole
    }

    /// A constant scalar, vector or matrix, for the evaluator.
    #[inline]
    pub(super) fn operand(&self, id: Id<Expr>) -> Option<Operand<'_>> {
        let expr = &self.tree.exprs[id];
        let start = expr.value?.index();
        let shape = expr.ty.shape()?;
        let bits = &self.tree.constants[start..][..shape.components() as usize];
        Some(Operand { shape, bits })
    }

    #[inline]
    pub(super) fn are_constant(&self, operands: &[Id<Expr>]) -> bool {
        operands.iter().all(|&id| self.tree.exprs[id].value.is_some())
    }

    /// Keeps what the evaluator has made of the expression at `span`.
    pub(super) fn keep_folded(&mut self, folded: &Folded, span: Span) -> Constant {
        if folded.is_undefined() {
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
        // A comparison comes to each scalar through every struct that is around it.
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
        let is_culprit =
            |part: &Expr| matches!(part.kind, ExprKind::Variable(_) | ExprKind::Call(..));
        let culprit = self.tree.find_part(id, &is_culprit);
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

/// A part shares its scalars with the whole, so taking one copies nothing.
pub(super) fn part_of(whole: Constant, scalars_before: u32) -> Constant {
    Constant::new(whole.index() + scalars_before as usize)
}
