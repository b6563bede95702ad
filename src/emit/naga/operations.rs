//! Every instruction that is no control flow and no built-in function.

use naga::{
    BinaryOperator, Expression, RelationalFunction, Statement, SwizzleComponent, UnaryOperator,
};

use super::{Emitter, Expr, Translated, is_evaluated, types};
use crate::ir::{Function, Instruction, Op, Value};
use crate::lang::{BinaryOp, Scalar, ScalarKind, Swizzle, Type, UnaryOp};
use crate::source::Id;

/// An expression this tall is given a name, so that the writers do not recurse without end.
const TALLEST: u8 = 16;

impl Emitter<'_> {
    pub(super) fn instruction(&mut self, id: Value) {
        let Instruction { op, ty, .. } = self.ir[id];
        if let Op::Call(callee) = op {
            return self.call(id, callee);
        }
        // The writers would leave it out, and the validator still count its variable as used.
        if op == Op::Load && !self.is_used[id] {
            return;
        }

        let arguments = self.ir.arguments(id);
        let mut operands = Vec::new();
        let mut height = 0;
        let mut is_constant = true;
        for &argument in arguments {
            let operand = self.translated(argument);
            height = height.max(operand.height + 1);
            is_constant &= operand.is_constant;
            operands.extend(operand.expression);
        }
        // What reads memory or a texture is never evaluated while compiling.
        is_constant &= op.is_pure();
        if let Some(at) = self.operand_to_hide(id, is_constant) {
            operands[at] = self.through_variable(self.ir[arguments[at]].ty, operands[at]);
            is_constant = false;
        }

        let expression = match op {
            Op::Store => return self.store(operands[0], operands[1]),
            Op::Local(name) => {
                let variable = self.variable(name, ty);
                if let Some(&initial) = operands.first() {
                    self.store(variable, initial);
                }
                // The variable takes nothing over from its initial value.
                height = 0;
                is_constant = false;
                variable
            }
            Op::Builtin(function) if ty == Type::VOID => return self.act(function, id, &operands),
            Op::Builtin(function) => self.builtin(function, id, &operands),
            _ => self.operation(id, &operands),
        };
        if height >= TALLEST
            && !op.is_place()
            && is_evaluated(&self.function.expressions[expression])
        {
            self.function.named_expressions.insert(expression, "part".into());
            height = 0;
        }
        let height = height.min(TALLEST);
        self.values[id] =
            Translated { expression: Some(expression), companion: None, height, is_constant };
    }

    fn call(&mut self, id: Value, callee: Id<Function>) {
        let function = self.functions[callee.index()].expect("callees come first");
        let mut arguments = Vec::new();
        for &argument in self.ir.arguments(id) {
            let Translated { expression, companion, .. } = self.translated(argument);
            arguments.extend(expression);
            // A combined sampler is passed as its two halves.
            if self.ir[argument].ty.is_opaque() {
                arguments.extend(companion);
            }
        }
        let result =
            (self.ir[id].ty != Type::VOID).then(|| self.add(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        self.values[id].expression = result;
    }

    fn operation(&mut self, id: Value, operands: &[Expr]) -> Expr {
        let Instruction { op, ty, .. } = self.ir[id];
        let first = operands[0];
        match op {
            Op::Load => self.load(first),
            Op::Access | Op::Extract => match self.ir.integer(self.ir.arguments(id)[1]) {
                Some(index) => self.part(first, index),
                None => self.add(Expression::Access { base: first, index: operands[1] }),
            },
            Op::Swizzle(swizzle) => self.swizzle(first, swizzle),
            Op::Insert(swizzle) => self.insert(ty, first, swizzle, operands[1]),
            Op::Construct if ty.is_vector() && operands.len() == 1 => {
                self.add(Expression::Splat { size: types::vector_size(ty.rows()), value: first })
            }
            Op::Construct => self.compose(ty, operands.into()),
            Op::Convert => self.convert(first, ty.scalar().unwrap_or(Scalar::FLOAT)),
            Op::Select => self.add(Expression::Select {
                condition: first,
                accept: operands[1],
                reject: operands[2],
            }),
            Op::Unary(op) => self.add(Expression::Unary { op: unary_operator(op), expr: first }),
            Op::Binary(op) => self.binary(op, id, first, operands[1]),
            op => unreachable!("{op:?} is no operation"),
        }
    }

    pub(super) fn swizzle(&mut self, vector: Expr, swizzle: Swizzle) -> Expr {
        let picked = swizzle.components();
        if let &[only] = picked {
            return self.part(vector, only.into());
        }
        // The pattern always has four entries, of which naga reads only the first `size`.
        let component = |at: usize| SwizzleComponent::XYZW[usize::from(picked[at % picked.len()])];
        let pattern = std::array::from_fn(component);
        let size = types::vector_size(picked.len() as u8);
        self.add(Expression::Swizzle { size, vector, pattern })
    }

    /// naga cannot replace a part of a value, so the vector is built anew.
    fn insert(&mut self, ty: Type, vector: Expr, swizzle: Swizzle, new: Expr) -> Expr {
        let new_is_scalar = swizzle.components().len() == 1;
        let component = |at: u8| match swizzle.position(at) {
            Some(_) if new_is_scalar => new,
            Some(position) => self.part(new, position as u32),
            None => self.part(vector, at.into()),
        };
        let components = (0..ty.rows()).map(component).collect();
        self.compose(ty, components)
    }

    fn binary(&mut self, op: BinaryOp, id: Value, left: Expr, mut right: Expr) -> Expr {
        let right_type = self.ir[self.ir.arguments(id)[1]].ty;
        // naga shifts only by an unsigned amount.
        let is_shift = matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight);
        if is_shift && right_type.is_made_of(ScalarKind::Int) {
            right = self.convert(right, Scalar::UINT);
        }
        let result = self.apply(left, binary_operator(op), right);
        // naga gives an answer for each component, and GLSL's operator just one.
        let reduction = match op {
            BinaryOp::Equal if right_type.is_vector() => RelationalFunction::All,
            BinaryOp::NotEqual if right_type.is_vector() => RelationalFunction::Any,
            _ => return result,
        };
        self.add(Expression::Relational { fun: reduction, argument: result })
    }
}

fn unary_operator(op: UnaryOp) -> UnaryOperator {
    match op {
        UnaryOp::Not => UnaryOperator::LogicalNot,
        UnaryOp::Complement => UnaryOperator::BitwiseNot,
        UnaryOp::Negate => UnaryOperator::Negate,
        UnaryOp::Plus => unreachable!("lowering leaves it out"),
    }
}

fn binary_operator(op: BinaryOp) -> BinaryOperator {
    use BinaryOp::*;
    match op {
        Add => BinaryOperator::Add,
        Subtract => BinaryOperator::Subtract,
        Multiply => BinaryOperator::Multiply,
        Divide => BinaryOperator::Divide,
        Remainder => BinaryOperator::Modulo,
        ShiftLeft => BinaryOperator::ShiftLeft,
        ShiftRight => BinaryOperator::ShiftRight,
        BitAnd => BinaryOperator::And,
        BitOr => BinaryOperator::InclusiveOr,
        BitXor => BinaryOperator::ExclusiveOr,
        Less => BinaryOperator::Less,
        LessEqual => BinaryOperator::LessEqual,
        Greater => BinaryOperator::Greater,
        GreaterEqual => BinaryOperator::GreaterEqual,
        Equal => BinaryOperator::Equal,
        NotEqual | Xor => BinaryOperator::NotEqual,
        // Not the forms that short-circuit, which could skip a derivative.
        And => BinaryOperator::And,
        Or => BinaryOperator::InclusiveOr,
    }
}
