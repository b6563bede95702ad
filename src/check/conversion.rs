//! Where a value becomes one of another type.

use super::Checker;
use super::mismatch::Cause;
use crate::lang::{Shape, Type};
use crate::source::Id;
use crate::tree::Expr;

/// Whether `to` is `from` with another scalar, so that each component is converted by itself.
pub(super) fn is_conversion(from: Type, to: Type) -> bool {
    let (Some(from), Some(to)) = (from.shape(), to.shape()) else { return false };
    from.scalar != to.scalar && from == Shape { scalar: from.scalar, ..to }
}

impl Checker<'_> {
    /// `value` as an `expected`, for whatever is assigned, initialised, returned or made a part of
    /// a struct or array. `None` once it is reported, with `cause` as where the type was asked for.
    ///
    /// ESSL converts nothing by itself (ESSL 3.00, section 5.8), so only the very type will do.
    #[inline]
    pub(super) fn coerce(
        &mut self,
        value: Id<Expr>,
        expected: Type,
        cause: Option<Cause>,
    ) -> Option<Id<Expr>> {
        self.require_type(value, expected, cause).then_some(value)
    }
}
