//! Where a value becomes one of another type (GLSL 4.60, section 4.1.10).

use super::Checker;
use super::mismatch::Cause;
use crate::lang::{BinaryOp, Feature, Scalar, Shape, Type};
use crate::source::Id;
use crate::tree::{Expr, ExprKind};

/// Whether `to` is `from` with another scalar, so that each component is converted by itself.
pub(super) fn is_conversion(from: Type, to: Type) -> bool {
    let (Some(from), Some(to)) = (from.shape(), to.shape()) else { return false };
    from.scalar != to.scalar && from == Shape { scalar: from.scalar, ..to }
}

impl Checker<'_> {
    /// `value` as an `expected`, for whatever is assigned, initialised, returned or made a part of
    /// a struct or array. `None` once it is reported, with `cause` as where the type was asked for.
    #[inline]
    pub(super) fn coerce(
        &mut self,
        mut value: Id<Expr>,
        expected: Type,
        cause: Option<Cause>,
    ) -> Option<Id<Expr>> {
        if self.has(Feature::ImplicitConversions) {
            value = self.converted(value, expected);
        }
        self.require_type(value, expected, cause).then_some(value)
    }

    /// Whether a value of type `from` becomes a `to` by itself. No type becomes itself.
    pub(super) fn converts(&self, from: Type, to: Type) -> bool {
        is_conversion(from, to)
            && from.scalar().zip(to.scalar()).is_some_and(|(from, to)| self.widens(from, to))
    }

    fn widens(&self, from: Scalar, to: Scalar) -> bool {
        let needs = match (from, to) {
            (Scalar::INT, Scalar::UINT) => Feature::RankedConversions,
            (Scalar::INT | Scalar::UINT, Scalar::FLOAT)
            | (Scalar::INT | Scalar::UINT | Scalar::FLOAT, Scalar::DOUBLE) => {
                Feature::ImplicitConversions
            }
            _ => return false,
        };
        self.has(needs)
    }

    /// `value` as a `ty`, if it becomes one by itself, and else as it is.
    pub(super) fn converted(&mut self, value: Id<Expr>, ty: Type) -> Id<Expr> {
        if !self.converts(self.type_of(value), ty) {
            return value;
        }
        self.construct_node(ExprKind::Convert(value), ty, &[value], self.span_of(value))
    }

    /// The same for the shape that `value` has, with the scalar that `other` has.
    pub(super) fn converted_like(&mut self, value: Id<Expr>, other: Id<Expr>) -> Id<Expr> {
        let Some(scalar) = self.type_of(other).scalar() else { return value };
        self.converted(value, self.type_of(value).with_scalar(scalar))
    }

    /// Two operands, with the same scalar if either becomes the other's.
    pub(super) fn balanced(&mut self, first: Id<Expr>, second: Id<Expr>) -> [Id<Expr>; 2] {
        [self.converted_like(first, second), self.converted_like(second, first)]
    }

    /// Whether the operands of `op` are [balanced](Self::balanced). Those of a shift may differ.
    #[inline]
    pub(super) fn balances(&self, op: BinaryOp) -> bool {
        self.has(Feature::ImplicitConversions)
            && !matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
    }
}
