//! Calls of the shader's own functions, and of built-in ones.

use super::Lowerer;
use super::assign::Target;
use crate::ir::{Op, Value};
use crate::lang::{BinaryOp, Builtin, Direction, Feature, ScalarKind, Type};
use crate::source::{Id, List, Name};
use crate::tree::{Expr, Function, Storage, Variable};

impl Lowerer<'_> {
    pub(super) fn call(&mut self, callee: Id<Function>, arguments: List<Id<Expr>>) -> Value {
        let tree = self.tree;
        let Function { result, precision, parameters, .. } = tree.functions[callee];
        let arguments = &tree.expr_lists[arguments];
        let first_operand = self.operands.len();
        // The locals that stand in for `out` arguments, each with where it goes after the call.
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
            // An earlier copy is written back after the call, which must not undo this argument.
            if copies.is_empty()
                && self.can_lend(target, parameter, first_operand, &arguments[at + 1..])
            {
                self.operands.push(target.place);
                continue;
            }
            let initial = (direction == Direction::InOut).then(|| self.read(target));
            let copy = self.ir.at(parameter.precision).local(Name::EMPTY, parameter.ty, initial);
            copies.push((copy, target, tree.exprs[arguments[at]].ty));
            self.operands.push(copy);
        }

        let op = Op::Call(self.functions[callee.index()]);
        let call = self.ir.at(precision).emit(op, result, &self.operands[first_operand..]);
        self.operands.truncate(first_operand);
        for (copy, target, ty) in copies {
            self.write_back(copy, target, ty);
        }
        call
    }

    /// Gives an `out` argument of type `ty` what the callee has left in `copy`.
    pub(super) fn write_back(&mut self, copy: Value, target: Target, ty: Type) {
        let value = self.ir.load(copy);
        let value = self.converted(value, ty);
        self.write(target, value);
    }

    /// Whether the callee may have the caller's variable itself, since no copy could be told from
    /// it. The arguments before this one are the operands from `first_operand` up.
    fn can_lend(
        &self,
        target: Target,
        parameter: &Variable,
        first_operand: usize,
        later_arguments: &[Id<Expr>],
    ) -> bool {
        let variable = self.ir[target.place];
        // The callee could reach a global by its name too.
        let is_whole_local =
            target.swizzle.is_none() && matches!(variable.op, Op::Local(_) | Op::Parameter(..));
        is_whole_local
            && variable.ty == parameter.ty
            && variable.precision == parameter.precision
            && later_arguments.iter().all(|&later| !self.tree.exprs[later].has_side_effects)
            && !self.operands[first_operand..].contains(&target.place)
            // NVIDIA refuses an ESSL 1.00 array that is passed both out and in. No copy is.
            && (self.tree.has(Feature::ArrayValues) || self.ir.can_be_value(parameter.ty))
    }

    pub(super) fn builtin(
        &mut self,
        expr: &Expr,
        function: Builtin,
        arguments: List<Id<Expr>>,
    ) -> Value {
        let arguments = &self.tree.expr_lists[arguments];
        if function == Builtin::Modf {
            return self.modf(expr, arguments[0], arguments[1]);
        }
        if self.tree.spec.is_native()
            && let Some(result) = self.native_builtin(expr, function, arguments)
        {
            return result;
        }
        self.plain_builtin(expr, function, arguments)
    }

    /// One that the IR has as the tree does.
    pub(super) fn plain_builtin(
        &mut self,
        expr: &Expr,
        function: Builtin,
        arguments: &[Id<Expr>],
    ) -> Value {
        let first_operand = self.operands.len();
        let place_argument = function.place_arguments().next();
        let spreads_scalars = function.spreads_scalars();
        for (at, &argument) in arguments.iter().enumerate() {
            let mut operand = match function {
                _ if place_argument != Some(at) => self.value(argument),
                // Its word may be picked from a swizzle.
                Builtin::Atomic(_) => self.target(argument).place,
                _ => self.operand(argument),
            };
            if spreads_scalars {
                operand = self.ir.spread(operand, expr.ty);
            }
            self.operands.push(operand);
        }

        let precision = self.operation_precision(expr, arguments);
        let result = match (function, &self.operands[first_operand..]) {
            // With booleans for its weights, `mix` only picks.
            (Builtin::Mix, &[if_false, if_true, weight])
                if self.ir[weight].ty.is_made_of(ScalarKind::Bool) =>
            {
                self.ir.at(precision).select(weight, if_true, if_false)
            }
            (_, operands) => self.ir.at(precision).emit(Op::Builtin(function), expr.ty, operands),
        };
        self.operands.truncate(first_operand);
        result
    }

    /// `modf(x, whole)` is `whole = trunc(x), x - whole`.
    fn modf(&mut self, expr: &Expr, number: Id<Expr>, whole_part: Id<Expr>) -> Value {
        let number = self.value(number);
        let target = self.target(whole_part);
        let whole = self.ir.at(expr.precision).builtin(Builtin::Trunc, &[number]);
        self.write(target, whole);
        self.ir.binary(BinaryOp::Subtract, number, whole)
    }
}
