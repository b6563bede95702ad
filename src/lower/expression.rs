//! Expressions that are read.

use super::Lowerer;
use crate::ir::{Block, ControlKind, Jump, Value};
use crate::lang::{BinaryOp, Precision, Scalar, Type, UnaryOp};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind};

/// The tallest expression that is evaluated needlessly to save a branch.
const CHEAP_HEIGHT: u16 = 4;

impl Lowerer<'_> {
    #[inline]
    pub(super) fn value(&mut self, id: Id<Expr>) -> Value {
        let operand = self.operand(id);
        self.ir.load(operand)
    }

    /// Evaluates an expression whose value is not wanted.
    pub(super) fn effects(&mut self, id: Id<Expr>) {
        match self.tree.exprs[id].kind {
            _ if !self.tree.exprs[id].has_side_effects => {}
            ExprKind::Sequence(first, second) => {
                self.effects(first);
                self.effects(second);
            }
            _ => _ = self.operand(id),
        }
    }

    /// An expression's place if it has one, and else its value.
    pub(super) fn operand(&mut self, id: Id<Expr>) -> Value {
        let expr = &self.tree.exprs[id];
        if let Some(constant) = expr.value {
            return self.constant(constant, expr.ty);
        }
        match expr.kind {
            ExprKind::Literal => self.ir.zero(expr.ty),
            ExprKind::Variable(variable) => {
                self.variables[variable.index()].expect("a variable is declared before its use")
            }
            ExprKind::Index(base, index) => {
                let (base, index) = (self.operand(base), self.value(index));
                self.ir.index(base, index)
            }
            ExprKind::Field(base, at) => {
                let base = self.operand(base);
                self.ir.part(base, at)
            }
            ExprKind::Swizzle(base, swizzle) => {
                let vector = self.value(base);
                self.ir.swizzle(vector, swizzle)
            }
            ExprKind::Length(array) => {
                let array = self.operand(array);
                let length = self.ir.types.part_count(self.ir[array].ty);
                self.ir.int(length)
            }
            ExprKind::Unary(UnaryOp::Plus, operand) => self.value(operand),
            ExprKind::Unary(op, operand) => {
                let operand = self.value(operand);
                self.ir.at(expr.precision).unary(op, operand)
            }
            ExprKind::Binary(op @ (BinaryOp::And | BinaryOp::Or), left, right)
                if !self.is_cheap(right) =>
            {
                self.short_circuit(op, left, right)
            }
            ExprKind::Binary(op, left, right) => {
                let precision = self.operation_precision(expr, &[left, right]);
                let (left, right) = (self.value(left), self.value(right));
                self.ir.at(precision).binary(op, left, right)
            }
            ExprKind::Conditional(condition, then, otherwise) => match self.tree.passed_through(id)
            {
                Some(taken) => self.operand(taken),
                None => self.conditional(expr, condition, [then, otherwise]),
            },
            ExprKind::Sequence(first, second) => {
                self.effects(first);
                self.operand(second)
            }
            ExprKind::Assign(op, target, value) => self.assign(op, target, value),
            ExprKind::Step(step, target) => self.step(step, target),
            ExprKind::Construct(arguments) => self.construct(expr, arguments),
            ExprKind::Call(function, arguments) => self.call(function, arguments),
            ExprKind::Builtin(function, arguments) => self.builtin(expr, function, arguments),
        }
    }

    /// A comparison's result has no precision, but the comparing is done at its operands'.
    pub(super) fn operation_precision(
        &self,
        expr: &Expr,
        operands: &[Id<Expr>],
    ) -> Option<Precision> {
        match expr.ty.scalar() {
            Some(Scalar::BOOL) => {
                operands.iter().filter_map(|&id| self.tree.exprs[id].precision).max()
            }
            _ => expr.precision,
        }
    }

    /// Whether it is short, and harmless to evaluate when the shader would not.
    fn is_cheap(&self, id: Id<Expr>) -> bool {
        let expr = &self.tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => true,
            _ if expr.height > CHEAP_HEIGHT => false,
            ExprKind::Variable(_) => true,
            ExprKind::Unary(_, part) | ExprKind::Swizzle(part, _) | ExprKind::Field(part, _) => {
                self.is_cheap(part)
            }
            ExprKind::Binary(op, left, right) => {
                let may_be_undefined = op == BinaryOp::Divide || op.needs_integers();
                let is_plain = !may_be_undefined && !self.tree.exprs[left].ty.is_compound();
                is_plain && self.is_cheap(left) && self.is_cheap(right)
            }
            _ => false,
        }
    }

    fn short_circuit(&mut self, op: BinaryOp, left: Id<Expr>, right: Id<Expr>) -> Value {
        let left = self.value(left);
        let settled = self.ir.bool(op == BinaryOp::Or);
        let (open, settled) = (self.yielding(right), self.ir.bare(Jump::Yield, &[settled]));
        let blocks = if op == BinaryOp::And { [open, settled] } else { [settled, open] };
        let result = self.ir.at(None).phi(Name::EMPTY, Type::BOOL);
        self.ir.control(ControlKind::If, &[left], &blocks, &[result]);
        result
    }

    fn conditional(&mut self, expr: &Expr, condition: Id<Expr>, sides: [Id<Expr>; 2]) -> Value {
        let condition = self.value(condition);
        if (expr.ty.is_scalar() || expr.ty.is_vector()) && sides.iter().all(|&id| self.is_cheap(id))
        {
            let (then, otherwise) = (self.value(sides[0]), self.value(sides[1]));
            return self.ir.at(expr.precision).select(condition, then, otherwise);
        }
        let blocks = [self.yielding(sides[0]), self.yielding(sides[1])];
        let result =
            (expr.ty != Type::VOID).then(|| self.ir.at(expr.precision).phi(Name::EMPTY, expr.ty));
        let branch = self.ir.control(ControlKind::If, &[condition], &blocks, result.as_slice());
        result.unwrap_or(branch)
    }

    /// A block that yields an expression's value, if it has one.
    fn yielding(&mut self, id: Id<Expr>) -> Block {
        let open = self.ir.open();
        let value = Some(self.value(id)).filter(|_| self.tree.exprs[id].ty != Type::VOID);
        self.ir.close(open, Jump::Yield, value.as_slice())
    }
}
