//! Expressions that are read.

use super::Lowerer;
use crate::ir::{Block, ControlKind, Jump, Op, Value};
use crate::lang::{BinaryOp, Builtin, Length, Precision, ScalarKind, Type, UnaryOp};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Storage};

/// The tallest expression that is evaluated needlessly to save a branch.
const CHEAP_HEIGHT: u16 = 4;

impl Lowerer<'_> {
    #[inline]
    pub(super) fn value(&mut self, id: Id<Expr>) -> Value {
        let operand = self.operand(id);
        self.ir.load(operand)
    }

    /// Evaluates an expression whose value is not wanted.
    pub(super) fn evaluate_unused(&mut self, id: Id<Expr>) {
        self.tree.for_each_effect(id, &mut |part| {
            self.operand(part);
        });
    }

    /// An expression's place if it has one, and else its value.
    #[inline]
    pub(super) fn operand(&mut self, id: Id<Expr>) -> Value {
        let expr = &self.tree.exprs[id];
        // Most expressions are leaves, which are spared the large frame of `operation`.
        if let Some(constant) = expr.value {
            return self.constant(constant, expr.ty);
        }
        if let ExprKind::Variable(variable) = expr.kind {
            return self.variables[variable.index()]
                .expect("a variable is declared before its use");
        }
        let outer_span = std::mem::replace(&mut self.ir.span, expr.span);
        let result = self.operation(id, expr);
        self.ir.span = outer_span;
        result
    }

    #[inline(never)]
    fn operation(&mut self, id: Id<Expr>, expr: &Expr) -> Value {
        match expr.kind {
            ExprKind::Literal | ExprKind::Variable(_) => unreachable!("a leaf is no operation"),
            ExprKind::Index(whole, index) => {
                let whole = self.operand(whole);
                let index = self.value(index);
                self.ir.index(whole, index)
            }
            ExprKind::Field(whole, at) => {
                let whole = self.operand(whole);
                self.ir.part(whole, at)
            }
            ExprKind::Swizzle(vector, swizzle) => {
                let vector = self.operand(vector);
                match *swizzle.components() {
                    [only] if self.is_written_by_others(vector) => {
                        self.ir.part(vector, only.into())
                    }
                    _ => {
                        let vector = self.ir.load(vector);
                        self.ir.swizzle(vector, swizzle)
                    }
                }
            }
            ExprKind::Length(array) => {
                let array = self.operand(array);
                if let Some((_, Length::Runtime)) =
                    self.ir.types.as_declared_array(self.ir[array].ty)
                {
                    return self.ir.at(expr.precision).emit(
                        Op::Builtin(Builtin::ArrayLength),
                        Type::INT,
                        &[array],
                    );
                }
                // It is no constant only because the array has side effects.
                let length = self.ir.types.part_count(self.ir[array].ty);
                self.ir.int(length)
            }
            ExprKind::Unary(UnaryOp::Plus, operand) => self.value(operand),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.ir.at(expr.precision).unary(op, operand)
            }
            ExprKind::Binary(op, left, right) => self.binary(expr, op, left, right),
            ExprKind::Conditional(condition, then, otherwise) => {
                match self.tree.passed_through(id) {
                    Some(taken) => self.operand(taken),
                    None => self.conditional(expr, condition, then, otherwise),
                }
            }
            ExprKind::Sequence(first, second) => {
                self.evaluate_unused(first);
                self.operand(second)
            }
            ExprKind::Assign(op, target, value) => self.assign(op, target, value),
            ExprKind::Step(step, target) => self.step(step, target),
            ExprKind::Convert(operand) => self.construct(expr, &[operand]),
            ExprKind::Construct(arguments) => {
                self.construct(expr, &self.tree.expr_lists[arguments])
            }
            ExprKind::Call(function, arguments) => self.call(function, arguments),
            ExprKind::Builtin(function, arguments) => self.builtin(expr, function, arguments),
        }
    }

    #[inline]
    fn binary(&mut self, expr: &Expr, op: BinaryOp, left: Id<Expr>, right: Id<Expr>) -> Value {
        if matches!(op, BinaryOp::And | BinaryOp::Or) && !self.is_cheap(right) {
            return self.short_circuit(op, left, right);
        }
        let precision = self.operation_precision(expr, &[left, right]);
        let left = self.value(left);
        let right = self.value(right);
        self.ir.at(precision).typed_binary(op, expr.ty, left, right)
    }

    /// A comparison's result has no precision, but the comparing is done at its operands'.
    #[inline]
    pub(super) fn operation_precision(
        &self,
        expr: &Expr,
        operands: &[Id<Expr>],
    ) -> Option<Precision> {
        if !expr.ty.is_made_of(ScalarKind::Bool) {
            return expr.precision;
        }
        operands.iter().filter_map(|&operand| self.tree.exprs[operand].precision).max()
    }

    /// Whether it is short, and harmless to evaluate when the shader would not.
    fn is_cheap(&self, id: Id<Expr>) -> bool {
        let expr = &self.tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => true,
            _ if expr.height > CHEAP_HEIGHT => false,
            // Memory that others write is read only where the shader reads it.
            ExprKind::Variable(variable) => {
                !matches!(self.tree.variables[variable].storage, Storage::Buffer | Storage::Shared)
            }
            ExprKind::Unary(_, part) | ExprKind::Swizzle(part, _) | ExprKind::Field(part, _) => {
                self.is_cheap(part)
            }
            ExprKind::Binary(op, left, right) => {
                let may_be_undefined = op == BinaryOp::Divide || op.needs_integers();
                let may_be_long = self.tree.exprs[left].ty.is_compound();
                !may_be_undefined && !may_be_long && self.is_cheap(left) && self.is_cheap(right)
            }
            _ => false,
        }
    }

    /// `a && b` is `a ? b : false`, and `a || b` is `a ? true : b`.
    fn short_circuit(&mut self, op: BinaryOp, left: Id<Expr>, right: Id<Expr>) -> Value {
        let left = self.value(left);
        let known_result = self.ir.bool(op == BinaryOp::Or);
        let evaluates = self.yielding(right);
        let skips = self.ir.bare(Jump::Yield, &[known_result]);
        let sides = if op == BinaryOp::And { [evaluates, skips] } else { [skips, evaluates] };
        let result = self.ir.at(None).phi(Name::EMPTY, Type::BOOL);
        self.ir.control(ControlKind::If, &[left], &sides, &[result]);
        result
    }

    fn conditional(
        &mut self,
        expr: &Expr,
        condition: Id<Expr>,
        then: Id<Expr>,
        otherwise: Id<Expr>,
    ) -> Value {
        let condition = self.value(condition);
        let can_be_selected = expr.ty.is_scalar() || expr.ty.is_vector();
        if can_be_selected && self.is_cheap(then) && self.is_cheap(otherwise) {
            let then = self.value(then);
            let otherwise = self.value(otherwise);
            return self.ir.at(expr.precision).select(condition, then, otherwise);
        }
        let sides = [self.yielding(then), self.yielding(otherwise)];
        let has_result = expr.ty != Type::VOID;
        let result = has_result.then(|| self.ir.at(expr.precision).phi(Name::EMPTY, expr.ty));
        let branch = self.ir.control(ControlKind::If, &[condition], &sides, result.as_slice());
        result.unwrap_or(branch)
    }

    /// A block that yields an expression's value, if it has one.
    fn yielding(&mut self, id: Id<Expr>) -> Block {
        let open = self.ir.open();
        let value = self.value(id);
        let yielded = (self.tree.exprs[id].ty != Type::VOID).then_some(value);
        self.ir.close(open, Jump::Yield, yielded.as_slice())
    }
}
