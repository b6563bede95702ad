//! Calls of the shader's own functions, and of built-in ones.

use super::Lowerer;
use crate::ir::{Op, Value};
use crate::lang::{BinaryOp, Builtin, ScalarKind, Version};
use crate::source::{Id, List, Name};
use crate::tree::{Direction, Expr, Function, Storage};

impl Lowerer<'_> {
    pub(super) fn call(&mut self, id: Id<Function>, arguments: List<Id<Expr>>) -> Value {
        let (tree, base) = (self.tree, self.operands.len());
        let Function { result, precision, parameters, .. } = tree.functions[id];
        let arguments = &tree.expr_lists[arguments];
        let mut copies = Vec::new();
        for (at, &parameter) in tree.variable_lists[parameters].iter().enumerate() {
            let parameter = &tree.variables[parameter];
            let Storage::Parameter(direction @ (Direction::Out | Direction::InOut)) =
                parameter.storage
            else {
                let value = self.value(arguments[at]);
                self.operands.push(value);
                continue;
            };
            let target = self.target(arguments[at]);
            // The callee may have a whole local itself, if no copy could be told from it.
            let is_private = target.swizzle.is_none()
                && matches!(self.ir[target.place].op, Op::Local(_) | Op::Parameter(..))
                && self.ir[target.place].precision == parameter.precision
                && arguments[at + 1..].iter().all(|&id| !tree.exprs[id].has_side_effects)
                && !self.operands[base..].contains(&target.place)
                && copies.is_empty()
                // NVIDIA refuses an ESSL 1.00 array that is passed both out and in. No copy is.
                && (tree.version != Version::Essl100 || self.ir.can_be_value(parameter.ty));
            let mut place = target.place;
            if !is_private {
                let initial = (direction == Direction::InOut).then(|| self.read(target));
                place = self.ir.at(parameter.precision).local(Name::EMPTY, parameter.ty, initial);
                copies.push((place, target));
            }
            self.operands.push(place);
        }
        let op = Op::Call(self.functions[id.index()]);
        let call = self.ir.at(precision).emit(op, result, &self.operands[base..]);
        self.operands.truncate(base);
        for (copy, target) in copies {
            let value = self.ir.load(copy);
            self.write(target, value);
        }
        call
    }

    pub(super) fn builtin(
        &mut self,
        expr: &Expr,
        function: Builtin,
        list: List<Id<Expr>>,
    ) -> Value {
        let (arguments, base) = (&self.tree.expr_lists[list], self.operands.len());
        if function == Builtin::Modf {
            return self.modf(expr, arguments[0], arguments[1]);
        }
        let blend = arguments.get(2).filter(|_| function == Builtin::Mix);
        let picks = blend.is_some_and(|&id| self.tree.exprs[id].ty.is_made_of(ScalarKind::Bool));
        for (at, &argument) in arguments.iter().enumerate() {
            let mut value = self.operand(argument);
            if at > 0 || !function.interpolates() {
                value = self.ir.load(value);
            }
            if function.spreads_scalars() {
                value = self.ir.spread(value, expr.ty);
            }
            self.operands.push(value);
        }
        let precision = self.operation_precision(expr, arguments);
        let operands = &self.operands[base..];
        let result = match picks {
            true => self.ir.at(precision).select(operands[2], operands[1], operands[0]),
            false => self.ir.at(precision).emit(Op::Builtin(function), expr.ty, operands),
        };
        self.operands.truncate(base);
        result
    }

    fn modf(&mut self, expr: &Expr, number: Id<Expr>, whole_part: Id<Expr>) -> Value {
        let (number, target) = (self.value(number), self.target(whole_part));
        let whole = self.ir.at(expr.precision).builtin(Builtin::Trunc, &[number]);
        self.write(target, whole);
        self.ir.binary(BinaryOp::Subtract, number, whole)
    }
}
