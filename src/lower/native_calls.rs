//! The built-in functions beyond WebGL that have another form in the IR than in the tree.

use super::Lowerer;
use crate::ir::{Op, Value};
use crate::lang::{Builtin, Precision, Scalar, Type};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind};

impl Lowerer<'_> {
    /// `None` for any other function.
    pub(super) fn native_builtin(
        &mut self,
        expr: &Expr,
        function: Builtin,
        arguments: &[Id<Expr>],
    ) -> Option<Value> {
        let &first = arguments.first()?;
        let is_shadow = self.tree.exprs[first].ty.as_image().is_some_and(|image| image.is_shadow());
        Some(match function {
            Builtin::Frexp
            | Builtin::AddCarry
            | Builtin::SubtractBorrow
            | Builtin::MultiplyExtended => self.with_out_parameters(expr, function, arguments),
            Builtin::Noise => {
                self.evaluate_unused(first);
                self.ir.zero(expr.ty)
            }
            // `shadow2D` gives its result as GL's default mode for depth textures, luminance, has it.
            Builtin::Texture(_) if is_shadow && expr.ty == Type::VEC4 => {
                let lit =
                    self.plain_builtin(&Expr { ty: Type::FLOAT, ..*expr }, function, arguments);
                let one = self.ir.float(1.0);
                self.ir.emit(Op::Construct, Type::VEC4, &[lit, lit, lit, one])
            }
            _ if function.interpolates() => {
                self.interpolate(expr, function, first, arguments.get(1).copied())
            }
            _ => return None,
        })
    }

    /// Each `out` argument is a local of its own, which is copied to its target after the call.
    fn with_out_parameters(
        &mut self,
        expr: &Expr,
        function: Builtin,
        arguments: &[Id<Expr>],
    ) -> Value {
        let mut operands = Vec::new();
        let mut copies = Vec::new();
        for (at, &argument) in arguments.iter().enumerate() {
            if function.written_arguments().contains(&at) {
                let target = self.target(argument);
                let first = self.ir[operands[0]].ty;
                let ty =
                    if function == Builtin::Frexp { first.with_scalar(Scalar::INT) } else { first };
                let copy = self.ir.at(Some(Precision::High)).local(Name::EMPTY, ty, None);
                copies.push((copy, target, self.tree.exprs[argument].ty));
                operands.push(copy);
            } else {
                operands.push(self.value(argument));
            }
        }
        let result = self.ir.at(expr.precision).emit(Op::Builtin(function), expr.ty, &operands);
        for (copy, target, ty) in copies {
            self.write_back(copy, target, ty);
        }
        result
    }

    /// A whole vector is interpolated, and any of its components are picked from the result.
    fn interpolate(
        &mut self,
        expr: &Expr,
        function: Builtin,
        input: Id<Expr>,
        position: Option<Id<Expr>>,
    ) -> Value {
        match self.tree.exprs[input].kind {
            ExprKind::Swizzle(vector, swizzle) => {
                let whole = self.interpolate(expr, function, vector, position);
                self.ir.swizzle(whole, swizzle)
            }
            ExprKind::Index(vector, index) if self.tree.exprs[vector].ty.is_vector() => {
                let whole = self.interpolate(expr, function, vector, position);
                let index = self.value(index);
                self.ir.index(whole, index)
            }
            _ => {
                let mut operands = vec![self.operand(input)];
                operands.extend(position.map(|position| self.value(position)));
                let ty = self.tree.exprs[input].ty;
                self.ir.at(expr.precision).emit(Op::Builtin(function), ty, &operands)
            }
        }
    }
}
