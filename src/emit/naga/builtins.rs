//! Built-in functions other than those on textures.

use naga::{
    BinaryOperator, DerivativeAxis, Expression, MathFunction as Math, RelationalFunction,
    UnaryOperator,
};

use super::{Emitter, Expr};
use crate::ir::Value;
use crate::lang::Builtin;

impl Emitter<'_> {
    pub(super) fn builtin(&mut self, function: Builtin, id: Value, operands: &[Expr]) -> Expr {
        use Builtin::*;
        let expr = operands[0];
        let compare = |op| Expression::Binary { op, left: expr, right: operands[1] };
        let derivative =
            |axis| Expression::Derivative { axis, ctrl: naga::DerivativeControl::None, expr };
        let expression = match function {
            Texture(texture) => return self.texture(texture, id, operands),
            TextureSize => return self.texture_size(id, operands),
            TextureLevels => return self.texture_levels(expr),
            LessThan => compare(BinaryOperator::Less),
            LessThanEqual => compare(BinaryOperator::LessEqual),
            GreaterThan => compare(BinaryOperator::Greater),
            GreaterThanEqual => compare(BinaryOperator::GreaterEqual),
            Equal => compare(BinaryOperator::Equal),
            NotEqual => compare(BinaryOperator::NotEqual),
            Any => Expression::Relational { fun: RelationalFunction::Any, argument: expr },
            All => Expression::Relational { fun: RelationalFunction::All, argument: expr },
            Not => Expression::Unary { op: UnaryOperator::LogicalNot, expr },
            DFdx => derivative(DerivativeAxis::X),
            DFdy => derivative(DerivativeAxis::Y),
            Fwidth => derivative(DerivativeAxis::Width),
            FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
                Expression::Bitcast { expr, ty: self.ty(self.ir[id].ty) }
            }
            Atan if operands.len() == 2 => return self.math(Math::Atan2, operands),
            _ => return self.math(math_function(function), operands),
        };
        self.add(expression)
    }
}

fn math_function(function: Builtin) -> Math {
    use Builtin::*;
    match function {
        Radians => Math::Radians,
        Degrees => Math::Degrees,
        Sin => Math::Sin,
        Cos => Math::Cos,
        Tan => Math::Tan,
        Asin => Math::Asin,
        Acos => Math::Acos,
        Atan => Math::Atan,
        Sinh => Math::Sinh,
        Cosh => Math::Cosh,
        Tanh => Math::Tanh,
        Asinh => Math::Asinh,
        Acosh => Math::Acosh,
        Atanh => Math::Atanh,
        Pow => Math::Pow,
        Exp => Math::Exp,
        Log => Math::Log,
        Exp2 => Math::Exp2,
        Log2 => Math::Log2,
        Sqrt => Math::Sqrt,
        InverseSqrt => Math::InverseSqrt,
        Abs => Math::Abs,
        Sign => Math::Sign,
        Floor => Math::Floor,
        Trunc => Math::Trunc,
        Round | RoundEven => Math::Round,
        Ceil => Math::Ceil,
        Fract => Math::Fract,
        Min => Math::Min,
        Max => Math::Max,
        Clamp => Math::Clamp,
        Mix => Math::Mix,
        Step => Math::Step,
        Smoothstep => Math::SmoothStep,
        PackSnorm2x16 => Math::Pack2x16snorm,
        UnpackSnorm2x16 => Math::Unpack2x16snorm,
        PackUnorm2x16 => Math::Pack2x16unorm,
        UnpackUnorm2x16 => Math::Unpack2x16unorm,
        PackHalf2x16 => Math::Pack2x16float,
        UnpackHalf2x16 => Math::Unpack2x16float,
        Length => Math::Length,
        Distance => Math::Distance,
        Dot => Math::Dot,
        Cross => Math::Cross,
        Normalize => Math::Normalize,
        FaceForward => Math::FaceForward,
        Reflect => Math::Reflect,
        Refract => Math::Refract,
        Transpose => Math::Transpose,
        Determinant => Math::Determinant,
        other => unreachable!("{other:?} has been expanded or refused"),
    }
}
