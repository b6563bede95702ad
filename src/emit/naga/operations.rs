//! Every instruction that is no control flow and no texture read.

use naga::{
    BinaryOperator as B, DerivativeAxis, Expression, MathFunction as M, RelationalFunction,
    Statement, SwizzleComponent, UnaryOperator,
};

use super::{Builder, Expr, Known, TALLEST, types};
use crate::ir::{Function, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Scalar, ScalarKind, Swizzle, Type, UnaryOp};
use crate::source::Id;

impl Builder<'_> {
    pub(super) fn instruction(&mut self, id: Value) {
        let (op, ty, arguments) = (self.ir[id].op, self.ir[id].ty, self.ir.arguments(id));
        if let Op::Call(callee) = op {
            return self.call(id, callee);
        }
        // The writers would leave it out, and the validator still count its variable as used.
        if op == Op::Load && !self.is_used[id] {
            return;
        }
        let (mut known, mut operands) =
            (Known { is_constant: true, ..Known::default() }, Vec::new());
        for &argument in arguments {
            let operand = self.known(argument);
            (known.height, known.is_constant) =
                (known.height.max(operand.height + 1), known.is_constant & operand.is_constant);
            operands.extend(operand.expression);
        }
        if let Some(at) = self.operand_to_hide(id, known.is_constant) {
            (operands[at], known.is_constant) =
                (self.opaque(self.ir[arguments[at]].ty, operands[at]), false);
        }
        let expression = match op {
            Op::Store => return self.store(operands[0], operands[1]),
            Op::Local(name) => {
                let variable = self.variable(name, ty);
                operands.iter().for_each(|&initial| self.store(variable, initial));
                (known.height, known.is_constant) = (0, false);
                variable
            }
            Op::Builtin(function) => self.builtin(function, id, &operands),
            _ => self.operation(id, &operands),
        };
        if known.height >= TALLEST
            && !op.is_place()
            && !self.function.expressions[expression].needs_pre_emit()
        {
            self.function.named_expressions.insert(expression, "part".into());
            known.height = 0;
        }
        self.values[id] =
            Known { expression: Some(expression), height: known.height.min(TALLEST), ..known };
    }

    /// WGSL refuses constant operands for which a result is undefined, where GLSL gives some value.
    fn operand_to_hide(&mut self, id: Value, are_all_constant: bool) -> Option<usize> {
        let (ir, arguments) = (self.ir, self.ir.arguments(id));
        let is_integer = ir[id].ty.scalar().is_some_and(Scalar::is_integer);
        let is_constant = |it: &mut Self, at: usize| it.known(arguments[at]).is_constant;
        let all = |at: usize, test: fn(u32) -> bool| {
            ir.scalars(arguments[at]).is_some_and(|it| it.iter().all(|&bits| test(bits.as_u32())))
        };
        let is_ordered = |low: usize| {
            let number = |bits: Bits| bits.as_number(ir[id].ty.scalar().unwrap_or(Scalar::UINT));
            let bounds = ir.scalars(arguments[low]).zip(ir.scalars(arguments[low + 1]));
            bounds.is_some_and(|(low, high)| {
                low.iter().zip(high).all(|(&a, &b)| number(a) < number(b))
            })
        };
        let (at, is_safe) = match ir[id].op {
            Op::Binary(_) | Op::Builtin(_) | Op::Convert | Op::Unary(_) if are_all_constant => {
                return Some(arguments.len() - 1);
            }
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) if is_integer => {
                (1, all(1, |it| it != 0))
            }
            Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => (1, all(1, |it| it < 32)),
            Op::Builtin(Builtin::Clamp) => (1, !is_constant(self, 2) || is_ordered(1)),
            Op::Builtin(Builtin::Smoothstep) => (0, !is_constant(self, 1) || is_ordered(0)),
            _ => return None,
        };
        (!is_safe && is_constant(self, at)).then_some(at)
    }

    fn call(&mut self, id: Value, callee: Id<Function>) {
        let Some(function) = self.functions[callee.index()] else {
            unreachable!("callees come first")
        };
        let mut arguments = Vec::new();
        for &argument in self.ir.arguments(id) {
            let Known { expression, companion, .. } = self.known(argument);
            arguments.extend(
                expression.into_iter().chain(self.ir[argument].ty.as_image().and(companion)),
            );
        }
        let result =
            (self.ir[id].ty != Type::VOID).then(|| self.add(Expression::CallResult(function)));
        self.push(Statement::Call { function, arguments, result });
        self.values[id].expression = result;
    }

    fn operation(&mut self, id: Value, operands: &[Expr]) -> Expr {
        let (ty, first, arguments) = (self.ir[id].ty, operands[0], self.ir.arguments(id));
        let expression = match self.ir[id].op {
            Op::Load => Expression::Load { pointer: first },
            Op::Access | Op::Extract => match self.ir.integer(arguments[1]) {
                Some(index) => Expression::AccessIndex { base: first, index },
                None => Expression::Access { base: first, index: operands[1] },
            },
            Op::Swizzle(swizzle) => return self.swizzle(first, swizzle),
            Op::Insert(swizzle) => {
                let component = |at: u8| match swizzle.position(at) {
                    Some(_) if self.ir[arguments[1]].ty.is_scalar() => operands[1],
                    Some(position) => self.part(operands[1], position as u32),
                    None => self.part(first, at.into()),
                };
                Expression::Compose {
                    components: (0..ty.rows()).map(component).collect(),
                    ty: self.ty(ty),
                }
            }
            Op::Construct if ty.is_vector() && operands.len() == 1 => {
                Expression::Splat { size: types::size(ty.rows()), value: first }
            }
            Op::Construct => Expression::Compose { ty: self.ty(ty), components: operands.into() },
            Op::Convert => Expression::As {
                expr: first,
                target: types::scalar(ty.scalar().unwrap_or(Scalar::FLOAT)),
            },
            Op::Select => {
                Expression::Select { condition: first, accept: operands[1], reject: operands[2] }
            }
            Op::Unary(UnaryOp::Not) => {
                Expression::Unary { op: UnaryOperator::LogicalNot, expr: first }
            }
            Op::Unary(UnaryOp::Complement) => {
                Expression::Unary { op: UnaryOperator::BitwiseNot, expr: first }
            }
            Op::Unary(_) => Expression::Unary { op: UnaryOperator::Negate, expr: first },
            Op::Binary(op) => return self.binary(op, id, first, operands[1]),
            op => unreachable!("{op:?} is no operation"),
        };
        self.add(expression)
    }

    pub(super) fn swizzle(&mut self, vector: Expr, swizzle: Swizzle) -> Expr {
        match *swizzle.components() {
            [only] => self.part(vector, only.into()),
            ref picked => {
                let pattern = std::array::from_fn(|at| {
                    SwizzleComponent::XYZW[usize::from(picked[at % picked.len()])]
                });
                self.add(Expression::Swizzle {
                    size: types::size(picked.len() as u8),
                    vector,
                    pattern,
                })
            }
        }
    }

    fn binary(&mut self, op: BinaryOp, id: Value, left: Expr, mut right: Expr) -> Expr {
        let right_type = self.ir[self.ir.arguments(id)[1]].ty;
        if matches!(op, BinaryOp::ShiftLeft | BinaryOp::ShiftRight)
            && right_type.is_made_of(ScalarKind::Int)
        {
            right = self.add(Expression::As { expr: right, target: naga::Scalar::U32 });
        }
        let argument = self.add(Expression::Binary { op: operator(op), left, right });
        match (op, right_type.is_vector()) {
            (BinaryOp::Equal, true) => {
                self.add(Expression::Relational { fun: RelationalFunction::All, argument })
            }
            (BinaryOp::NotEqual, true) => {
                self.add(Expression::Relational { fun: RelationalFunction::Any, argument })
            }
            _ => argument,
        }
    }

    fn builtin(&mut self, function: Builtin, id: Value, operands: &[Expr]) -> Expr {
        use Builtin::*;
        let (expr, operand) = (operands[0], |at: usize| operands.get(at).copied());
        let compare =
            |op| Expression::Binary { op, left: expr, right: operands[operands.len() - 1] };
        let derivative =
            |axis| Expression::Derivative { axis, ctrl: naga::DerivativeControl::None, expr };
        let expression = match function {
            Texture(texture) => return self.texture(texture, id, operands),
            TextureSize => return self.texture_size(id, operands),
            TextureLevels => return self.texture_levels(operands[0]),
            LessThan => compare(B::Less),
            LessThanEqual => compare(B::LessEqual),
            GreaterThan => compare(B::Greater),
            GreaterThanEqual => compare(B::GreaterEqual),
            Equal => compare(B::Equal),
            NotEqual => compare(B::NotEqual),
            Any => Expression::Relational { fun: RelationalFunction::Any, argument: expr },
            All => Expression::Relational { fun: RelationalFunction::All, argument: expr },
            Not => Expression::Unary { op: UnaryOperator::LogicalNot, expr },
            DFdx => derivative(DerivativeAxis::X),
            DFdy => derivative(DerivativeAxis::Y),
            Fwidth => derivative(DerivativeAxis::Width),
            FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
                Expression::Bitcast { expr, ty: self.ty(self.ir[id].ty) }
            }
            _ => {
                let fun =
                    if function == Atan && operands.len() == 2 { M::Atan2 } else { math(function) };
                Expression::Math { fun, arg: expr, arg1: operand(1), arg2: operand(2), arg3: None }
            }
        };
        self.add(expression)
    }
}

#[rustfmt::skip]
fn operator(op: BinaryOp) -> B {
    use BinaryOp::*;
    match op {
        Add => B::Add, Subtract => B::Subtract, Multiply => B::Multiply, Divide => B::Divide,
        Remainder => B::Modulo, ShiftLeft => B::ShiftLeft, ShiftRight => B::ShiftRight,
        BitAnd => B::And, BitOr => B::InclusiveOr, BitXor => B::ExclusiveOr,
        Less => B::Less, LessEqual => B::LessEqual, Greater => B::Greater, GreaterEqual => B::GreaterEqual,
        Equal => B::Equal, NotEqual | Xor => B::NotEqual,
        // Not the forms that short-circuit, which could skip a derivative.
        And => B::And, Or => B::InclusiveOr,
    }
}

#[rustfmt::skip]
fn math(function: Builtin) -> M {
    use Builtin::*;
    match function {
        Radians => M::Radians, Degrees => M::Degrees,
        Sin => M::Sin, Cos => M::Cos, Tan => M::Tan, Asin => M::Asin, Acos => M::Acos, Atan => M::Atan,
        Sinh => M::Sinh, Cosh => M::Cosh, Tanh => M::Tanh, Asinh => M::Asinh, Acosh => M::Acosh, Atanh => M::Atanh,
        Pow => M::Pow, Exp => M::Exp, Log => M::Log, Exp2 => M::Exp2, Log2 => M::Log2,
        Sqrt => M::Sqrt, InverseSqrt => M::InverseSqrt, Abs => M::Abs, Sign => M::Sign,
        Floor => M::Floor, Trunc => M::Trunc, Round | RoundEven => M::Round, Ceil => M::Ceil, Fract => M::Fract,
        Min => M::Min, Max => M::Max, Clamp => M::Clamp, Mix => M::Mix, Step => M::Step, Smoothstep => M::SmoothStep,
        PackSnorm2x16 => M::Pack2x16snorm, UnpackSnorm2x16 => M::Unpack2x16snorm,
        PackUnorm2x16 => M::Pack2x16unorm, UnpackUnorm2x16 => M::Unpack2x16unorm,
        PackHalf2x16 => M::Pack2x16float, UnpackHalf2x16 => M::Unpack2x16float,
        Length => M::Length, Distance => M::Distance, Dot => M::Dot, Cross => M::Cross, Normalize => M::Normalize,
        FaceForward => M::FaceForward, Reflect => M::Reflect, Refract => M::Refract,
        Transpose => M::Transpose, Determinant => M::Determinant,
        other => unreachable!("{other:?} has been expanded or refused"),
    }
}
