//! Which instruction each built-in function is.

use rspirv::spirv::{Capability, GlslStd450Op as Glsl, Op as Opcode};

use super::operators::binary_opcode;
use super::{Emitter, GLSL_STD_450, NO_ID, Word};
use crate::ir::{AddressSpace, Value};
use crate::lang::{Atomic, BinaryOp, Builtin, Fence, GatherOffsets, Scalar, ScalarKind};
use crate::lang::{Texture, Type};

/// How a built-in function is written.
enum Form {
    Core(Opcode),
    /// A core instruction that needs a capability.
    Optional(Opcode, Capability),
    /// An instruction of GLSL.std.450.
    Extended(Glsl),
    /// An extended instruction whose first operand points to an input.
    Interpolation(Glsl),
    /// A core instruction on each column.
    Columns(Opcode),
    /// A core instruction on two integers that gives two: the low bits, and the high ones.
    Wide(Opcode),
    Frexp,
    Texture(Texture),
    Gather(GatherOffsets),
    Size,
    Count(Opcode),
    QueryLevel,
    ImageLoad,
    ImageStore,
    ImageAtomic(Atomic),
    Atomic(Atomic),
    ControlBarrier,
    MemoryBarrier(Fence),
    /// The instructions for a module with one vertex stream, and with several.
    Stream([Opcode; 2]),
    ArrayLength,
}

impl Emitter<'_> {
    /// Gives [`NO_ID`] for a function with no result.
    pub(super) fn builtin(&mut self, call: Value, builtin: Builtin) -> Word {
        let ty = self.ir[call].ty;
        let arguments = self.ir.arguments(call);
        let first_type = arguments.first().map_or(Type::VOID, |&first| self.ir[first].ty);
        match form(builtin, first_type, arguments.len()) {
            Form::Core(opcode) => self.op_on_values(opcode, ty, &[], arguments),
            Form::Optional(opcode, capability) => {
                self.require(capability);
                self.op_on_values(opcode, ty, &[], arguments)
            }
            Form::Extended(op) => {
                self.op_on_values(Opcode::ExtInst, ty, &[GLSL_STD_450, op as u32], arguments)
            }
            Form::Interpolation(op) => self.interpolate_at(op, ty, arguments),
            Form::Columns(opcode) => self.componentwise(opcode, ty, [arguments[0], arguments[1]]),
            Form::Wide(opcode) => self.wide_arithmetic(opcode, arguments),
            Form::Frexp => self.frexp(arguments[0], arguments[1]),
            Form::Texture(texture) => self.texture(texture, ty, arguments),
            Form::Gather(offsets) => self.gather(offsets, ty, arguments),
            Form::Size => self.size(ty, arguments),
            Form::Count(query) => self.count(query, arguments[0]),
            Form::QueryLevel => self.query_level(arguments[0], arguments[1]),
            Form::ImageLoad => self.image_load(ty, arguments),
            Form::ImageStore => self.image_store(arguments),
            Form::ImageAtomic(atomic) => self.image_atomic(call, atomic),
            Form::Atomic(atomic) => {
                let pointer = self.pointer(arguments[0]).id;
                self.atomic(atomic, ty, pointer, &arguments[1..])
            }
            Form::ControlBarrier => self.control_barrier(),
            Form::MemoryBarrier(fence) => self.memory_barrier(fence),
            Form::Stream(opcodes) => self.stream_operation(opcodes, arguments.first().copied()),
            Form::ArrayLength => self.array_length(arguments[0]),
        }
    }

    fn interpolate_at(&mut self, op: Glsl, ty: Type, arguments: &[Value]) -> Word {
        // An input that no stage supplies is private, and the same everywhere.
        if self.ir.address_space(arguments[0]) != Some(AddressSpace::Input) {
            return self.load(arguments[0]);
        }
        self.require(Capability::InterpolationFunction);
        let head = [GLSL_STD_450, op as u32, self.pointer(arguments[0]).id];
        self.op_on_values(Opcode::ExtInst, ty, &head, &arguments[1..])
    }

    /// The high bits go to the third argument. The low ones go to the fourth, or are the result.
    fn wide_arithmetic(&mut self, opcode: Opcode, arguments: &[Value]) -> Word {
        let ty = self.ir[arguments[0]].ty;
        let operands = [self.id(arguments[0]), self.id(arguments[1])];
        let [low, high] = self.op_with_two_results(opcode, [ty; 2], &operands);
        self.store_id(arguments[2], high);
        let Some(&place) = arguments.get(3) else { return low };
        self.store_id(place, low);
        NO_ID
    }

    fn frexp(&mut self, number: Value, exponent_place: Value) -> Word {
        let types = [number, exponent_place].map(|value| self.ir[value].ty);
        let operands = [GLSL_STD_450, Glsl::FrexpStruct as u32, self.id(number)];
        let [significand, exponent] = self.op_with_two_results(Opcode::ExtInst, types, &operands);
        self.store_id(exponent_place, exponent);
        significand
    }

    fn op_with_two_results(
        &mut self,
        opcode: Opcode,
        types: [Type; 2],
        operands: &[Word],
    ) -> [Word; 2] {
        let pair_type = self.pair_type(types);
        let pair = self.op_typed(opcode, pair_type, operands);
        [0, 1].map(|at| self.op(Opcode::CompositeExtract, types[at as usize], &[pair, at]))
    }
}

fn form(builtin: Builtin, first_type: Type, argument_count: usize) -> Form {
    use Form::{Columns, Core, Extended, Interpolation, Optional, Wide};
    let scalar = first_type.scalar().unwrap_or(Scalar::FLOAT);
    let by_scalar = |float, int, uint| match scalar.kind {
        ScalarKind::Float => Extended(float),
        ScalarKind::Int => Extended(int),
        ScalarKind::Uint | ScalarKind::Bool => Extended(uint),
    };
    let operator = |op| Core(binary_opcode(op, scalar));
    let is_signed = scalar == Scalar::INT;
    let controlled = |derivative| Optional(derivative, Capability::DerivativeControl);
    let vote = |opcode| Optional(opcode, Capability::SubgroupVoteKHR);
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
        Builtin::Fma => Extended(Glsl::Fma),
        Builtin::Ldexp => Extended(Glsl::Ldexp),
        Builtin::Frexp => Form::Frexp,
        Builtin::AddCarry => Wide(Opcode::IAddCarry),
        Builtin::SubtractBorrow => Wide(Opcode::ISubBorrow),
        Builtin::MultiplyExtended if is_signed => Wide(Opcode::SMulExtended),
        Builtin::MultiplyExtended => Wide(Opcode::UMulExtended),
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
        Builtin::PackSnorm4x8 => Extended(Glsl::PackSnorm4x8),
        Builtin::UnpackSnorm4x8 => Extended(Glsl::UnpackSnorm4x8),
        Builtin::PackUnorm4x8 => Extended(Glsl::PackUnorm4x8),
        Builtin::UnpackUnorm4x8 => Extended(Glsl::UnpackUnorm4x8),
        Builtin::PackDouble2x32 => Extended(Glsl::PackDouble2x32),
        Builtin::UnpackDouble2x32 => Extended(Glsl::UnpackDouble2x32),
        Builtin::BitfieldExtract if is_signed => Core(Opcode::BitFieldSExtract),
        Builtin::BitfieldExtract => Core(Opcode::BitFieldUExtract),
        Builtin::BitfieldInsert => Core(Opcode::BitFieldInsert),
        Builtin::BitfieldReverse => Core(Opcode::BitReverse),
        Builtin::BitCount => Core(Opcode::BitCount),
        Builtin::FindLsb => Extended(Glsl::FindILsb),
        Builtin::FindMsb if is_signed => Extended(Glsl::FindSMsb),
        Builtin::FindMsb => Extended(Glsl::FindUMsb),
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
        Builtin::DFdxFine => controlled(Opcode::DPdxFine),
        Builtin::DFdyFine => controlled(Opcode::DPdyFine),
        Builtin::FwidthFine => controlled(Opcode::FwidthFine),
        Builtin::DFdxCoarse => controlled(Opcode::DPdxCoarse),
        Builtin::DFdyCoarse => controlled(Opcode::DPdyCoarse),
        Builtin::FwidthCoarse => controlled(Opcode::FwidthCoarse),
        Builtin::InterpolateAtCentroid => Interpolation(Glsl::InterpolateAtCentroid),
        Builtin::InterpolateAtSample => Interpolation(Glsl::InterpolateAtSample),
        Builtin::InterpolateAtOffset => Interpolation(Glsl::InterpolateAtOffset),
        Builtin::AnyInvocation => vote(Opcode::SubgroupAnyKHR),
        Builtin::AllInvocations => vote(Opcode::SubgroupAllKHR),
        Builtin::AllInvocationsEqual => vote(Opcode::SubgroupAllEqualKHR),
        Builtin::TextureSize | Builtin::ImageSize => Form::Size,
        Builtin::TextureLevels => Form::Count(Opcode::ImageQueryLevels),
        Builtin::TextureSamples | Builtin::ImageSamples => Form::Count(Opcode::ImageQuerySamples),
        Builtin::TextureQueryLod => Form::QueryLevel,
        Builtin::Texture(texture) => Form::Texture(texture),
        Builtin::Gather(offsets) => Form::Gather(offsets),
        Builtin::ImageLoad => Form::ImageLoad,
        Builtin::ImageStore => Form::ImageStore,
        Builtin::ImageAtomic(atomic) => Form::ImageAtomic(atomic),
        Builtin::Atomic(atomic) => Form::Atomic(atomic),
        Builtin::ControlBarrier => Form::ControlBarrier,
        Builtin::MemoryBarrier(fence) => Form::MemoryBarrier(fence),
        Builtin::EmitVertex => Form::Stream([Opcode::EmitVertex, Opcode::EmitStreamVertex]),
        Builtin::EndPrimitive => Form::Stream([Opcode::EndPrimitive, Opcode::EndStreamPrimitive]),
        Builtin::ArrayLength => Form::ArrayLength,
        Builtin::Modf | Builtin::FixedTransform | Builtin::Noise => {
            unreachable!("lowering has replaced {builtin:?}")
        }
        Builtin::CounterLoad
        | Builtin::CounterIncrement
        | Builtin::CounterDecrement
        | Builtin::CounterAtomic(_) => unreachable!("a pass has put the counters in buffers"),
    }
}
