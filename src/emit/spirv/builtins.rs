//! Built-in functions other than those on textures.

use rspirv::spirv::{Capability, GlslStd450Op as Glsl, Op as Opcode};

use super::operators::binary_opcode;
use super::{Emitter, GLSL_STD_450, Word};
use crate::ir::Value;
use crate::lang::{BinaryOp, Builtin, Scalar, ScalarKind, Texture, Type};

/// How a built-in function is written.
enum Form {
    Core(Opcode),
    /// An instruction of GLSL.std.450.
    Extended(Glsl),
    /// An extended instruction whose first operand points to an input.
    Interpolation(Glsl),
    /// A core instruction on each column.
    Columns(Opcode),
    Texture(Texture),
    TextureSize,
    TextureLevels,
}

impl Emitter<'_> {
    pub(super) fn builtin(&mut self, builtin: Builtin, ty: Type, arguments: &[Value]) -> Word {
        let first = arguments[0];
        match form(builtin, self.ir[first].ty, arguments.len()) {
            Form::Core(opcode) => self.op_on_values(opcode, ty, &[], arguments),
            Form::Extended(op) => {
                self.op_on_values(Opcode::ExtInst, ty, &[GLSL_STD_450, op as u32], arguments)
            }
            Form::Interpolation(op) => {
                self.require(Capability::InterpolationFunction);
                let head = [GLSL_STD_450, op as u32, self.pointer(first).id];
                self.op_on_values(Opcode::ExtInst, ty, &head, &arguments[1..])
            }
            Form::Columns(opcode) => self.componentwise(opcode, ty, [first, arguments[1]]),
            Form::Texture(texture) => self.texture(texture, ty, arguments),
            Form::TextureSize => self.texture_size(ty, first, arguments[1]),
            Form::TextureLevels => self.texture_levels(first),
        }
    }
}

fn form(builtin: Builtin, first_type: Type, argument_count: usize) -> Form {
    use Form::{Columns, Core, Extended, Interpolation};
    let scalar = first_type.scalar().unwrap_or(Scalar::FLOAT);
    let by_scalar = |float, int, uint| match scalar.kind {
        ScalarKind::Float => Extended(float),
        ScalarKind::Int => Extended(int),
        ScalarKind::Uint | ScalarKind::Bool => Extended(uint),
    };
    let operator = |op| Core(binary_opcode(op, scalar));
    match builtin {
        Builtin::Radians => Extended(Glsl::Radians),
        Builtin::Degrees => Extended(Glsl::Degrees),
        Builtin::Sin => Extended(Glsl::Sin),
        Builtin::Cos => Extended(Glsl::Cos),
        Builtin::Tan => Extended(Glsl::Tan),
        Builtin::Asin => Extended(Glsl::Asin),
        Builtin::Acos => Extended(Glsl::Acos),
        Builtin::Atan if argument_count == 2 => Extended(Glsl::Atan2),
        Builtin::Atan => Extended(Glsl::Atan),
        Builtin::Sinh => Extended(Glsl::Sinh),
        Builtin::Cosh => Extended(Glsl::Cosh),
        Builtin::Tanh => Extended(Glsl::Tanh),
        Builtin::Asinh => Extended(Glsl::Asinh),
        Builtin::Acosh => Extended(Glsl::Acosh),
        Builtin::Atanh => Extended(Glsl::Atanh),
        Builtin::Pow => Extended(Glsl::Pow),
        Builtin::Exp => Extended(Glsl::Exp),
        Builtin::Log => Extended(Glsl::Log),
        Builtin::Exp2 => Extended(Glsl::Exp2),
        Builtin::Log2 => Extended(Glsl::Log2),
        Builtin::Sqrt => Extended(Glsl::Sqrt),
        Builtin::InverseSqrt => Extended(Glsl::InverseSqrt),
        Builtin::Abs => by_scalar(Glsl::FAbs, Glsl::SAbs, Glsl::SAbs),
        Builtin::Sign => by_scalar(Glsl::FSign, Glsl::SSign, Glsl::SSign),
        Builtin::Floor => Extended(Glsl::Floor),
        Builtin::Trunc => Extended(Glsl::Trunc),
        Builtin::Round => Extended(Glsl::Round),
        Builtin::RoundEven => Extended(Glsl::RoundEven),
        Builtin::Ceil => Extended(Glsl::Ceil),
        Builtin::Fract => Extended(Glsl::Fract),
        Builtin::Mod => Core(Opcode::FMod),
        Builtin::Modf => unreachable!("lowering has replaced `modf`"),
        Builtin::Min => by_scalar(Glsl::FMin, Glsl::SMin, Glsl::UMin),
        Builtin::Max => by_scalar(Glsl::FMax, Glsl::SMax, Glsl::UMax),
        Builtin::Clamp => by_scalar(Glsl::FClamp, Glsl::SClamp, Glsl::UClamp),
        Builtin::Mix => Extended(Glsl::FMix),
        Builtin::Step => Extended(Glsl::Step),
        Builtin::Smoothstep => Extended(Glsl::SmoothStep),
        Builtin::IsNan => Core(Opcode::IsNan),
        Builtin::IsInf => Core(Opcode::IsInf),
        Builtin::FloatBitsToInt
        | Builtin::FloatBitsToUint
        | Builtin::IntBitsToFloat
        | Builtin::UintBitsToFloat => Core(Opcode::Bitcast),
        Builtin::PackSnorm2x16 => Extended(Glsl::PackSnorm2x16),
        Builtin::UnpackSnorm2x16 => Extended(Glsl::UnpackSnorm2x16),
        Builtin::PackUnorm2x16 => Extended(Glsl::PackUnorm2x16),
        Builtin::UnpackUnorm2x16 => Extended(Glsl::UnpackUnorm2x16),
        Builtin::PackHalf2x16 => Extended(Glsl::PackHalf2x16),
        Builtin::UnpackHalf2x16 => Extended(Glsl::UnpackHalf2x16),
        Builtin::Length => Extended(Glsl::Length),
        Builtin::Distance => Extended(Glsl::Distance),
        // `OpDot` takes only vectors.
        Builtin::Dot if first_type.is_scalar() => Core(Opcode::FMul),
        Builtin::Dot => Core(Opcode::Dot),
        Builtin::Cross => Extended(Glsl::Cross),
        Builtin::Normalize => Extended(Glsl::Normalize),
        Builtin::FaceForward => Extended(Glsl::FaceForward),
        Builtin::Reflect => Extended(Glsl::Reflect),
        Builtin::Refract => Extended(Glsl::Refract),
        Builtin::MatrixCompMult => Columns(Opcode::FMul),
        Builtin::OuterProduct => Core(Opcode::OuterProduct),
        Builtin::Transpose => Core(Opcode::Transpose),
        Builtin::Determinant => Extended(Glsl::Determinant),
        Builtin::Inverse => Extended(Glsl::MatrixInverse),
        Builtin::LessThan => operator(BinaryOp::Less),
        Builtin::LessThanEqual => operator(BinaryOp::LessEqual),
        Builtin::GreaterThan => operator(BinaryOp::Greater),
        Builtin::GreaterThanEqual => operator(BinaryOp::GreaterEqual),
        Builtin::Equal => operator(BinaryOp::Equal),
        Builtin::NotEqual => operator(BinaryOp::NotEqual),
        Builtin::Any => Core(Opcode::Any),
        Builtin::All => Core(Opcode::All),
        Builtin::Not => Core(Opcode::LogicalNot),
        Builtin::DFdx => Core(Opcode::DPdx),
        Builtin::DFdy => Core(Opcode::DPdy),
        Builtin::Fwidth => Core(Opcode::Fwidth),
        Builtin::InterpolateAtCentroid => Interpolation(Glsl::InterpolateAtCentroid),
        Builtin::InterpolateAtSample => Interpolation(Glsl::InterpolateAtSample),
        Builtin::InterpolateAtOffset => Interpolation(Glsl::InterpolateAtOffset),
        Builtin::TextureSize => Form::TextureSize,
        Builtin::TextureLevels => Form::TextureLevels,
        Builtin::Texture(texture) => Form::Texture(texture),
        _ => todo!(),
        #[cfg(test)]
        Builtin::Probe(_) => unreachable!("no target has it"),
    }
}
