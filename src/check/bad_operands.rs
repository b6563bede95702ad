//! What to say of an operator that does not apply to its operands.

use super::Checker;
use super::availability::suggest_version;
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, Feature, ScalarKind, Type};
use crate::source::{Id, Span};
use crate::tree::Expr;

impl Checker<'_> {
    #[cold]
    pub(super) fn bad_operand(&self, symbol: &str, op_span: Span, operand: Id<Expr>) -> Report {
        let message =
            format!("`{symbol}` does not apply to `{}`", self.spell(self.type_of(operand)));
        Report::error(Code::BAD_OPERANDS, op_span, message)
    }

    #[cold]
    pub(super) fn no_integer_operator(&mut self, op: BinaryOp, op_span: Span) {
        let report = self.not_in_version(op_span, &format!("`{}` operator", op.symbol()));
        self.report(match op {
            BinaryOp::Remainder => report.help("use `mod(x, y)`, which takes floats"),
            _ => suggest_version(report, Feature::IntegerOperators),
        });
    }

    #[cold]
    pub(super) fn bad_operands(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        left: Id<Expr>,
        right: Id<Expr>,
    ) {
        let left_type = self.type_of(left);
        let (first, second) = (self.spell(left_type), self.spell(self.type_of(right)));
        let message = format!("`{}` does not apply to `{first}` and `{second}`", op.symbol());
        let mut report = Report::error(Code::BAD_OPERANDS, op_span, message)
            .related(self.span_of(left), format!("`{first}`"))
            .related(self.span_of(right), format!("`{second}`"));
        if let Some((operand, ty)) = self.conversion_that_helps(op, left, right) {
            report = self.suggest_conversion(report, operand, ty);
        } else if op == BinaryOp::Remainder && left_type.is_made_of(ScalarKind::Float) {
            report = report.help("use `mod(x, y)`");
        } else if op.is_relational() && left_type.is_vector() {
            report =
                report.help("compare vectors with `lessThan` and its kin, then `any` or `all`");
        }
        self.report(report);
    }

    /// An operand, and the type with the other one's scalar with which `op` would apply.
    fn conversion_that_helps(
        &self,
        op: BinaryOp,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Option<(Id<Expr>, Type)> {
        let is_float = |id| self.type_of(id).is_made_of(ScalarKind::Float);
        let is_constant = |id| self.tree.value(id).is_some();
        // A float is kept, since converting it loses its fraction. Of two other operands, one that
        // is constant was more likely miswritten.
        let keeps_left =
            is_float(left) || (!is_float(right) && is_constant(right) && !is_constant(left));
        let (kept, converted) = if keeps_left { (left, right) } else { (right, left) };

        let kept = self.type_of(kept);
        let scalar = kept.scalar()?;
        let shape = self.type_of(converted).shape()?;
        let ty = Type::vector(scalar, shape.rows);
        let applies = op.result(ty, kept).is_some() || op.result(kept, ty).is_some();
        (shape.scalar != scalar && applies).then_some((converted, ty))
    }
}
