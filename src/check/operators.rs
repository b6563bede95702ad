//! Operators that compute a value.

use super::Checker;
use super::availability::suggest_version;
use crate::diagnostic::{Code, Report};
use crate::lang::{BinaryOp, Bits, Feature, ScalarKind, Type, UnaryOp, fold};
use crate::source::{Id, Span};
use crate::tree::{Constant, Expr, ExprKind};

impl Checker<'_> {
    pub fn unary(&mut self, op: UnaryOp, at: Span, operand: Id<Expr>) -> Id<Expr> {
        let (ty, span) = (self.type_of(operand), at.to(self.span_of(operand)));
        if ty == Type::ERROR
            || op == UnaryOp::Complement
                && !self.require(Feature::IntegerOperators, at, "`~` operator")
        {
            return self.wrong(span);
        }
        if !op.applies_to(ty) {
            let report = self.bad_operand(op.symbol(), at, operand);
            let is_bvec = op == UnaryOp::Not && ty.is_made_of(ScalarKind::Bool);
            return self.fail(if is_bvec { report.help("call `not(...)`") } else { report });
        }
        let mut node = self.node(ExprKind::Unary(op, operand), ty, span, &[operand]);
        if let Some(constant) = self.operand(operand) {
            node.value = Some(self.keep_folded(&fold::unary(op, constant), span));
        }
        self.add(node)
    }

    #[cold]
    pub(super) fn bad_operand(&self, symbol: &str, at: Span, operand: Id<Expr>) -> Report {
        let message =
            format!("`{symbol}` does not apply to `{}`", self.spell(self.type_of(operand)));
        Report::error(Code::BAD_OPERANDS, at, message)
    }

    pub fn binary(&mut self, op: BinaryOp, at: Span, left: Id<Expr>, right: Id<Expr>) -> Id<Expr> {
        let span = self.span_of(left).to(self.span_of(right));
        let Some(ty) = self.binary_type(op, at, left, right) else { return self.wrong(span) };
        let mut node = self.node(ExprKind::Binary(op, left, right), ty, span, &[left, right]);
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
        at: Span,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Option<Type> {
        if op.needs_integers() && !self.has(Feature::IntegerOperators) {
            self.no_integer_operator(op, at);
            return None;
        }
        op.result(self.type_of(left), self.type_of(right))
            .or_else(|| self.compare_whole_values(op, at, left, right))
    }

    /// All that is left for operands that are not numbers which `op` applies to.
    #[cold]
    fn compare_whole_values(
        &mut self,
        op: BinaryOp,
        at: Span,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Option<Type> {
        let ty = self.type_of(left);
        let is_comparison = matches!(op, BinaryOp::Equal | BinaryOp::NotEqual);
        if is_comparison && ty == self.type_of(right) && ty.is_compound() {
            return self.require_whole_value(left, at, "compared").then_some(Type::BOOL);
        }
        if !self.any_wrong(&[left, right]) {
            self.bad_operands(op, at, left, right);
        }
        None
    }

    #[cold]
    fn no_integer_operator(&mut self, op: BinaryOp, at: Span) {
        let report = self.not_in_version(at, &format!("`{}` operator", op.symbol()));
        self.report(match op {
            BinaryOp::Remainder => report.help("use `mod(x, y)`, which takes floats"),
            _ => suggest_version(report, Feature::IntegerOperators),
        });
    }

    #[cold]
    fn bad_operands(&mut self, op: BinaryOp, at: Span, left: Id<Expr>, right: Id<Expr>) {
        let (a, b) = (self.type_of(left), self.type_of(right));
        let (symbol, first, second) = (op.symbol(), self.spell(a), self.spell(b));
        let message = format!("`{symbol}` does not apply to `{first}` and `{second}`");
        let report = Report::error(Code::BAD_OPERANDS, at, message)
            .related(self.span_of(left), format!("`{first}`"))
            .related(self.span_of(right), format!("`{second}`"));
        // Convert whichever side is constant, or else is not float.
        let recast = |id: Id<Expr>, like: Type| {
            let ty = Type::vector(like.scalar()?, self.type_of(id).shape()?.rows);
            op.result(ty, like).or(op.result(like, ty)).map(|_| (id, ty))
        };
        let is_constant = |id: Id<Expr>| self.tree.value(id).is_some();
        let keeps_left = match (is_constant(left), is_constant(right)) {
            (false, true) => a.is_made_of(ScalarKind::Float) || !b.is_made_of(ScalarKind::Float),
            _ => a.is_made_of(ScalarKind::Float),
        };
        let conversion = if keeps_left { recast(right, a) } else { recast(left, b) };
        self.report(match (conversion.filter(|_| a.scalar() != b.scalar()), op) {
            (Some((id, ty)), _) => self.suggest_conversion(report, id, ty),
            (_, BinaryOp::Remainder) if a.is_made_of(ScalarKind::Float) => {
                report.help("use `mod(x, y)`")
            }
            _ if op.orders() && a.is_vector() => {
                report.help("compare vectors with `lessThan` and its kin, then `any` or `all`")
            }
            _ => report,
        });
    }

    /// Says whether an array or struct may be `done` (assigned, compared) in one piece.
    pub(super) fn require_whole_value(&mut self, value: Id<Expr>, at: Span, done: &str) -> bool {
        let contents = self.tree.types.contents(self.type_of(value));
        let (code, what) = match contents {
            _ if self.is_block(value) => (Code::BLOCK, "a uniform block"),
            _ if contents.samplers > 0 => (Code::SAMPLER, "a sampler, or what holds one,"),
            _ if contents.has_array && !self.has(Feature::ArrayValues) => {
                (Code::OTHER_VERSION, "in ESSL 1.00 an array, or a struct that holds one,")
            }
            _ => return true,
        };
        self.error(code, at, format!("{what} cannot be {done}"));
        false
    }

    pub fn conditional(
        &mut self,
        at: Span,
        condition: Id<Expr>,
        then: Id<Expr>,
        otherwise: Id<Expr>,
    ) -> Id<Expr> {
        let (ty, span) = (self.type_of(then), self.span_of(condition).to(self.span_of(otherwise)));
        let cause = Some((self.span_of(then), "the type of the other branch"));
        if !(self.require_type(condition, Type::BOOL, None)
            & self.require_type(otherwise, ty, cause))
        {
            return self.wrong(span);
        }
        if self.tree.types.contents(ty).samplers > 0
            || self.is_block(then)
            || ty.is_compound() && !self.has(Feature::CompoundConditionals)
            || ty == Type::VOID && !self.has(Feature::AnyOperands)
        {
            let message = format!("`?:` cannot choose between values of type `{}`", self.spell(ty));
            return self.fail(Report::error(Code::BAD_OPERANDS, at, message).help("use `if`"));
        }
        let kind = ExprKind::Conditional(condition, then, otherwise);
        let mut node = self.node(kind, ty, span, &[condition, then, otherwise]);
        let branches = self.tree.exprs[then].value.zip(self.tree.exprs[otherwise].value);
        if let (Some(holds), Some((a, b))) = (self.tree.truth(condition), branches) {
            node.value = Some(if holds { a } else { b });
        }
        self.add(node)
    }

    pub fn sequence(&mut self, at: Span, first: Id<Expr>, second: Id<Expr>) -> Id<Expr> {
        let (ty, span) = (self.type_of(second), self.span_of(first).to(self.span_of(second)));
        if self.any_wrong(&[first, second]) {
            return self.wrong(span);
        }
        let is_refused = |id: Id<Expr>| {
            let ty = self.type_of(id);
            let is_bulky = ty == Type::VOID || self.tree.types.contents(ty).has_array;
            self.is_block(id) || is_bulky && !self.has(Feature::AnyOperands)
        };
        if let Some(refused) = [first, second].into_iter().find(|&id| is_refused(id)) {
            let report = self.bad_operand(",", at, refused).help("write separate statements");
            return self.fail(report);
        }
        let mut node = self.node(ExprKind::Sequence(first, second), ty, span, &[first, second]);
        node.precision = self.tree.exprs[second].precision;
        if self.has(Feature::ConstantSequences) {
            node.value = self.tree.exprs[first].value.and(self.tree.exprs[second].value);
        }
        self.add(node)
    }
}
