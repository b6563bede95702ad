//! Initialisers in braces (GLSL 4.60, section 4.1.11). Each becomes a constructor.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::Type;
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

impl Checker<'_> {
    /// What the item with the number `at` is to be, in a list for a `wanted`.
    pub fn item_type(&self, wanted: Type, at: usize) -> Type {
        self.tree.types.part(wanted, at as u32)
    }

    /// `{ items }` as a `wanted`, whose arrays may lack their sizes.
    pub fn list(&mut self, wanted: Type, items: &[Id<Expr>], span: Span) -> Id<Expr> {
        if wanted == Type::ERROR || self.any_wrong(items) {
            return self.wrong(span);
        }
        if self.tree.types.part_count(wanted) == 0 {
            let message = format!("`{}` cannot be made from a list", self.spell(wanted));
            return self.fail(Report::error(Code::BAD_CONSTRUCTOR, span, message));
        }
        let ty = self.sized_by_parts(wanted, items, span);
        match self.coerce_parts(ty, items, span) {
            Some(parts) => {
                let converted = self.tree.expr_lists[parts].to_vec();
                self.construct_node(ExprKind::Construct(parts), ty, &converted, span)
            }
            None => self.wrong(span),
        }
    }
}
