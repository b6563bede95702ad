//! Built-in functions other than those on textures.

use naga::{
    Barrier, BinaryOperator, DerivativeAxis as Axis, DerivativeControl as Control, Expression,
    ImageQuery, MathFunction as Math, PredeclaredType, RelationalFunction, Statement,
    UnaryOperator,
};

use super::{Emitter, Expr, types};
use crate::ir::Value;
use crate::lang::{Builtin, Scalar, Type};

impl Emitter<'_> {
    pub(super) fn builtin(&mut self, function: Builtin, id: Value, operands: &[Expr]) -> Expr {
        use Builtin::*;
        let expr = operands[0];
        let compare = |op| Expression::Binary { op, left: expr, right: operands[1] };
        let derivative = |axis, ctrl| Expression::Derivative { axis, ctrl, expr };
        let ty = self.ir[id].ty;
        let expression = match function {
            Texture(texture) => return self.texture(texture, id, operands),
            Gather(offsets) => return self.gather(offsets, id, operands),
            TextureSize | ImageSize => return self.texture_size(id, operands),
            TextureLevels => return self.signed_query(expr, ImageQuery::NumLevels),
            TextureSamples => return self.signed_query(expr, ImageQuery::NumSamples),
            ImageLoad => return self.image_load(id, operands),
            Atomic(function) => return self.atomic(function, ty, operands),
            ArrayLength => {
                let length = self.add(Expression::ArrayLength(expr));
                return self.convert(length, Scalar::INT);
            }
            Frexp => return self.frexp(ty, expr, operands[1]),
            BitfieldExtract => return self.bit_field(Math::ExtractBits, operands),
            BitfieldInsert => return self.bit_field(Math::InsertBits, operands),
            // naga's answer has the argument's type, and GL's is signed.
            BitCount | FindLsb | FindMsb => {
                let answer = self.math(math_function(function), operands);
                return self.convert(answer, Scalar::INT);
            }
            LessThan => compare(BinaryOperator::Less),
            LessThanEqual => compare(BinaryOperator::LessEqual),
            GreaterThan => compare(BinaryOperator::Greater),
            GreaterThanEqual => compare(BinaryOperator::GreaterEqual),
            Equal => compare(BinaryOperator::Equal),
            NotEqual => compare(BinaryOperator::NotEqual),
            Any => Expression::Relational { fun: RelationalFunction::Any, argument: expr },
            All => Expression::Relational { fun: RelationalFunction::All, argument: expr },
            Not => Expression::Unary { op: UnaryOperator::LogicalNot, expr },
            DFdx => derivative(Axis::X, Control::None),
            DFdy => derivative(Axis::Y, Control::None),
            Fwidth => derivative(Axis::Width, Control::None),
            DFdxFine => derivative(Axis::X, Control::Fine),
            DFdyFine => derivative(Axis::Y, Control::Fine),
            FwidthFine => derivative(Axis::Width, Control::Fine),
            DFdxCoarse => derivative(Axis::X, Control::Coarse),
            DFdyCoarse => derivative(Axis::Y, Control::Coarse),
            FwidthCoarse => derivative(Axis::Width, Control::Coarse),
            FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat => {
                Expression::Bitcast { expr, ty: self.ty(ty) }
            }
            Atan if operands.len() == 2 => return self.math(Math::Atan2, operands),
            _ => return self.math(math_function(function), operands),
        };
        self.add(expression)
    }

    /// A function that gives nothing.
    pub(super) fn act(&mut self, function: Builtin, id: Value, operands: &[Expr]) {
        match function {
            Builtin::ImageStore => self.image_store(id, operands),
            Builtin::ControlBarrier => self.push(Statement::ControlBarrier(Barrier::WORK_GROUP)),
            Builtin::MemoryBarrier(fence) => self.fence(fence),
            other => unreachable!("{other:?} has been expanded or refused"),
        }
    }

    /// naga gives a struct of the significand and the exponent.
    fn frexp(&mut self, ty: Type, number: Expr, exponent_place: Expr) -> Expr {
        let size = ty.is_vector().then(|| types::vector_size(ty.rows()));
        let scalar = naga::Scalar::F32;
        self.module.generate_predeclared_type(PredeclaredType::FrexpResult { size, scalar });
        let both = self.math(Math::Frexp, &[number]);
        let exponent = self.part(both, 1);
        self.store(exponent_place, exponent);
        self.part(both, 0)
    }

    /// The offset and the count come last, and are unsigned in naga.
    fn bit_field(&mut self, function: Math, operands: &[Expr]) -> Expr {
        let mut operands = operands.to_vec();
        for operand in operands.iter_mut().rev().take(2) {
            *operand = self.convert(*operand, Scalar::UINT);
        }
        self.math(function, &operands)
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
        PackSnorm4x8 => Math::Pack4x8snorm,
        UnpackSnorm4x8 => Math::Unpack4x8snorm,
        PackUnorm4x8 => Math::Pack4x8unorm,
        UnpackUnorm4x8 => Math::Unpack4x8unorm,
        Fma => Math::Fma,
        Ldexp => Math::Ldexp,
        BitfieldReverse => Math::ReverseBits,
        BitCount => Math::CountOneBits,
        FindLsb => Math::FirstTrailingBit,
        FindMsb => Math::FirstLeadingBit,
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
