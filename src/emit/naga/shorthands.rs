//! Short ways to add an expression, for the code that the back end makes up itself.

use naga::{BinaryOperator, Expression, MathFunction};

use super::{Emitter, Expr, types};
use crate::lang::{Bits, Scalar, Type};

impl Emitter<'_> {
    pub(super) fn floats<const N: usize>(&mut self, numbers: [f32; N]) -> Expr {
        self.spell(Type::FLOAT.resized(N as u8), &numbers.map(Bits::from_f32))
    }

    pub(super) fn uint(&mut self, number: u32) -> Expr {
        self.spell(Type::UINT, &[Bits::from_u32(number)])
    }

    pub(super) fn apply(&mut self, left: Expr, op: BinaryOperator, right: Expr) -> Expr {
        self.add(Expression::Binary { op, left, right })
    }

    /// `start + step * times`
    pub(super) fn advance(&mut self, start: Expr, step: Expr, times: Expr) -> Expr {
        let distance = self.apply(step, BinaryOperator::Multiply, times);
        self.apply(start, BinaryOperator::Add, distance)
    }

    pub(super) fn math(&mut self, fun: MathFunction, arguments: &[Expr]) -> Expr {
        let optional = |at: usize| arguments.get(at).copied();
        self.add(Expression::Math {
            fun,
            arg: arguments[0],
            arg1: optional(1),
            arg2: optional(2),
            arg3: optional(3),
        })
    }

    pub(super) fn convert(&mut self, expr: Expr, to: Scalar) -> Expr {
        self.add(Expression::As { expr, target: types::scalar(to) })
    }

    pub(super) fn compose(&mut self, ty: Type, components: Vec<Expr>) -> Expr {
        let ty = self.ty(ty);
        self.add(Expression::Compose { ty, components })
    }
}
