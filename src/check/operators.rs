//! Operators that compute a value (ESSL 3.00, section 5.9).

use super::Checker;
use super::bad_operands::Operation;
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, Bits, Feature, Type, UnaryOp, fold};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind};

impl Checker<'_> {
    pub fn unary(&mut self, op: UnaryOp, op_span: Span, operand: Id<Expr>) -> Id<Expr> {
        let ty = self.type_of(operand);
        let span = op_span.to(self.span_of(operand));
        if ty == Type::ERROR {
            return self.wrong(span);
        }
        if op == UnaryOp::Complement
            && !self.require(Feature::IntegerOperators, op_span, "`~` operator")
        {
            return self.wrong(span);
        }
        if !op.applies_to(ty) {
            return self.fail(self.bad_prefix(op, op_span, operand));
        }
        let mut node = self.node(ExprKind::Unary(op, operand), ty, span, &[operand]);
        if let Some(constant) = self.operand(operand) {
            node.value = Some(self.keep_folded(&fold::unary(op, constant), span));
        }
        self.add(node)
    }

    pub fn binary(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        mut left: Id<Expr>,
        mut right: Id<Expr>,
    ) -> Id<Expr> {
        let span = self.span_of(left).to(self.span_of(right));
        if self.balances(op) {
            [left, right] = self.balanced(left, right);
        }
        let Some(ty) = self.binary_type(op, op_span, left, right) else {
            return self.wrong_operation(Operation { op, op_span, left, right }, span);
        };
        let mut node = self.node(ExprKind::Binary(op, left, right), ty, span, &[left, right]);
        // A shift has the precision of what it shifts, whatever that of the count is.
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight) {
            node.precision = self.tree.exprs[left].precision;
        }
        if self.are_constant(&[left, right]) {
            node.value = self.fold_binary(op, left, right, span);
        }
        self.add(node)
    }

    #[inline(never)]
    fn fold_binary(
        &mut self,
        op: BinaryOp,
        left: Id<Expr>,
        right: Id<Expr>,
        span: Span,
    ) -> Option<Constant> {
        let ty = self.type_of(left);
        // Only `==` and `!=` take arrays and structs.
        if ty.is_compound() {
            if !self.afford_constant(ty, span) {
                return None;
            }
            let tree = &self.tree;
            let is_equal = fold::equal(&tree.types, ty, tree.value(left)?, tree.value(right)?);
            return Some(self.constant(&[Bits::from_bool(is_equal == (op == BinaryOp::Equal))]));
        }
        let evaluate =
            if self.has(Feature::ChromiumFolding) { fold::chromium::binary } else { fold::binary };
        let folded = evaluate(op, self.operand(left)?, self.operand(right)?);
        Some(self.keep_folded(&folded, span))
    }

    /// The type of `left op right`; `None` once the reason is reported.
    #[inline(always)]
    pub(super) fn binary_type(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Option<Type> {
        if op.needs_integers() && !self.has(Feature::IntegerOperators) {
            self.no_integer_operator(Operation { op, op_span, left, right });
            return None;
        }
        op.result(self.type_of(left), self.type_of(right))
            .or_else(|| self.compare_whole_values(op, op_span, left, right))
    }

    /// Operands that are not numbers which `op` applies to can only be arrays or structs that it
    /// compares (ESSL 3.00, section 5.7). Anything else is reported.
    #[cold]
    fn compare_whole_values(
        &mut self,
        op: BinaryOp,
        op_span: Span,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Option<Type> {
        let ty = self.type_of(left);
        let is_comparison = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if is_comparison && ty == self.type_of(right) && ty.is_compound() {
            return self.require_whole_value(left, op_span, "compared").then_some(Type::BOOL);
        }
        if !self.any_wrong(&[left, right]) {
            self.bad_operands(Operation { op, op_span, left, right });
        }
        None
    }

    /// Says whether an array or struct may be `done` ("assigned", "compared") in one piece. ESSL
    /// 1.00 has no such operation on an array (sections 5.7 and 5.8).
    pub(super) fn require_whole_value(
        &mut self,
        value: Id<Expr>,
        op_span: Span,
        done: &str,
    ) -> bool {
        let contents = self.tree.types.contents(self.type_of(value));
        let (code, what) = if self.is_block(value) {
            (Code::BLOCK, if self.is_native() { "a block" } else { "a uniform block" }.to_owned())
        } else if contents.opaques > 0 {
            (
                Code::SAMPLER,
                format!("{}, or what holds one,", self.opaque_noun(self.type_of(value))),
            )
        } else if contents.has_open_array {
            (Code::ARRAY, "an array with no size".to_owned())
        } else if contents.has_array && !self.has(Feature::ArrayValues) {
            let what = format!("in {} an array, or a struct that holds one,", self.tree.version);
            (Code::OTHER_VERSION, what)
        } else {
            return true;
        };
        self.error(code, op_span, format!("{what} cannot be {done}"));
        false
    }

    /// `condition ? then : otherwise`
    pub fn conditional(
        &mut self,
        op_span: Span,
        condition: Id<Expr>,
        mut then: Id<Expr>,
        mut otherwise: Id<Expr>,
    ) -> Id<Expr> {
        if self.has(Feature::ImplicitConversions) {
            [then, otherwise] = self.balanced(then, otherwise);
        }
        let ty = self.type_of(then);
        let span = self.span_of(condition).to(self.span_of(otherwise));
        let has_condition = self.require_type(condition, Type::BOOL, None);
        let branches_agree = self.require_like_branches(then, otherwise);
        if !(has_condition && branches_agree) {
            return self.wrong(span);
        }
        if !self.may_be_branch(then) {
            let message = format!("`?:` cannot choose between values of type `{}`", self.spell(ty));
            return self.fail(Report::error(Code::BAD_OPERANDS, op_span, message).help("use `if`"));
        }
        let kind = ExprKind::Conditional(condition, then, otherwise);
        let mut node = self.node(kind, ty, span, &[condition, then, otherwise]);
        // It is a constant expression only if the branch that is not taken is one too.
        if let Some(holds) = self.tree.truth(condition)
            && self.are_constant(&[then, otherwise])
        {
            node.value = self.tree.exprs[if holds { then } else { otherwise }].value;
        }
        self.add(node)
    }

    /// Whether only its parts can be used: it is a block, or an array with no size.
    pub(super) fn is_no_value(&self, id: Id<Expr>) -> bool {
        let ty = self.type_of(id);
        ty.is_compound() && (self.is_block(id) || self.tree.types.contents(ty).has_open_array)
    }

    fn may_be_branch(&self, id: Id<Expr>) -> bool {
        let ty = self.type_of(id);
        if self.tree.types.holds_opaque(ty) || self.is_no_value(id) {
            false
        } else if ty.is_compound() {
            self.has(Feature::CompoundConditionals)
                && (self.has(Feature::ArrayValues) || !self.tree.types.is_array(ty))
        } else {
            ty != Type::VOID || self.has(Feature::AnyOperands)
        }
    }

    /// `first, second`
    pub fn sequence(&mut self, op_span: Span, first: Id<Expr>, second: Id<Expr>) -> Id<Expr> {
        let ty = self.type_of(second);
        let span = self.span_of(first).to(self.span_of(second));
        if self.any_wrong(&[first, second]) {
            return self.wrong(span);
        }
        for operand in [first, second] {
            if !self.may_be_in_sequence(operand) {
                let report =
                    self.bad_operand(",", op_span, operand).help("write separate statements");
                return self.fail(report);
            }
        }
        let mut node = self.node(ExprKind::Sequence(first, second), ty, span, &[first, second]);
        node.precision = self.tree.exprs[second].precision;
        if self.has(Feature::ConstantSequences) && self.are_constant(&[first]) {
            node.value = self.tree.exprs[second].value;
        }
        self.add(node)
    }

    fn may_be_in_sequence(&self, id: Id<Expr>) -> bool {
        let ty = self.type_of(id);
        let is_refused_by_webgl = ty == Type::VOID || self.tree.types.contents(ty).has_array;
        !self.is_no_value(id) && (!is_refused_by_webgl || self.has(Feature::AnyOperands))
    }
}
