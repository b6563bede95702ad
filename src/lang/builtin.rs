//! What the built-in functions compute, as the tree and the IR name it. Their names and signatures
//! are in [`functions`](super::functions).

use super::{Image, Type};

/// A built-in function, whatever name a version or an extension gives it. Its arguments are the
/// language's, so `Min` may have a scalar beside a vector and `Atan` has one argument or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub(crate) enum Builtin {
    Radians, Degrees, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Pow, Exp, Log, Exp2, Log2, Sqrt, InverseSqrt,
    Abs, Sign, Floor, Trunc, Round, RoundEven, Ceil, Fract, Mod, Fma, Ldexp,
    /// These have `out` parameters. In the IR each of those is a local variable of its own.
    Modf, Frexp, AddCarry, SubtractBorrow, MultiplyExtended,
    Min, Max, Clamp, Mix, Step, Smoothstep, IsNan, IsInf,
    FloatBitsToInt, FloatBitsToUint, IntBitsToFloat, UintBitsToFloat,
    PackSnorm2x16, UnpackSnorm2x16, PackUnorm2x16, UnpackUnorm2x16, PackHalf2x16, UnpackHalf2x16,
    PackSnorm4x8, UnpackSnorm4x8, PackUnorm4x8, UnpackUnorm4x8, PackDouble2x32, UnpackDouble2x32,
    BitfieldExtract, BitfieldInsert, BitfieldReverse, BitCount, FindLsb, FindMsb,
    Length, Distance, Dot, Cross, Normalize, FaceForward, Reflect, Refract,
    MatrixCompMult, OuterProduct, Transpose, Determinant, Inverse,
    LessThan, LessThanEqual, GreaterThan, GreaterThanEqual, Equal, NotEqual, Any, All, Not,
    DFdx, DFdy, Fwidth, DFdxFine, DFdyFine, FwidthFine, DFdxCoarse, DFdyCoarse, FwidthCoarse,
    /// The first argument of these three is a fragment input, or a part of one.
    InterpolateAtCentroid, InterpolateAtSample, InterpolateAtOffset,
    AnyInvocation, AllInvocations, AllInvocationsEqual,
    /// `[sampler, level]`, with no level unless it [has levels](Image::has_levels).
    TextureSize,
    /// `[sampler]`: how many mip levels it has.
    TextureLevels,
    TextureSamples, TextureQueryLod,
    Texture(Texture),
    /// `[sampler, coordinate, a shadow's depth, offsets, constant component]`, as far as it has them.
    Gather(GatherOffsets),
    ImageSize, ImageSamples,
    /// These start with `[image, coordinate]`, and the sample if it is multisampled.
    ImageLoad, ImageStore, ImageAtomic(Atomic),
    /// `[place in a storage block or a shared variable, operands]`. It gives the old value.
    Atomic(Atomic),
    /// `[counter]`. The increment gives the old value, and the decrement the new one.
    CounterLoad, CounterIncrement, CounterDecrement,
    /// `[counter, operands]`
    CounterAtomic(Atomic),
    /// `barrier()`
    ControlBarrier,
    MemoryBarrier(Fence),
    /// `[]`, or `[constant stream]`.
    EmitVertex, EndPrimitive,
    /// `[place]`: `.length()` of the last member of a storage block, whose size the buffer gives.
    ArrayLength,
    /// These never reach the IR. `ftransform()` is a product, and the noise functions give zero.
    FixedTransform, Noise,
}

impl Builtin {
    pub fn interpolates(self) -> bool {
        matches!(
            self,
            Self::InterpolateAtCentroid | Self::InterpolateAtSample | Self::InterpolateAtOffset
        )
    }

    pub fn is_vote(self) -> bool {
        matches!(self, Self::AnyInvocation | Self::AllInvocations | Self::AllInvocationsEqual)
    }

    /// Whether a scalar argument beside vectors stands for a vector of that scalar.
    pub fn spreads_scalars(self) -> bool {
        use Builtin::*;
        matches!(self, Mod | Min | Max | Clamp | Mix | Step | Smoothstep)
    }

    /// Whether its result has a low precision, though it needs every bit of its operand.
    pub fn narrows_its_operand(self) -> bool {
        use Builtin::*;
        matches!(
            self,
            BitCount | FindLsb | FindMsb | UnpackHalf2x16 | UnpackSnorm4x8 | UnpackUnorm4x8
        )
    }
}

/// What an atomic function makes of the old value and its operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Atomic {
    Add,
    /// Only counters have it.
    Subtract,
    Min,
    Max,
    And,
    Or,
    Xor,
    Exchange,
    /// Its operands are the value to compare with, and then the new one.
    CompareSwap,
}

/// The memory whose accesses a memory barrier orders.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Fence {
    All,
    Counters,
    Buffers,
    Images,
    Shared,
    /// All of it, but only for the work group.
    Group,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum GatherOffsets {
    None,
    /// An `ivec2`, which need not be constant.
    One,
    /// A constant `ivec2[4]`.
    Four,
}

impl GatherOffsets {
    /// Which argument they are, if there are any.
    pub fn argument(self, image: Image) -> Option<usize> {
        (self != Self::None).then_some(SAMPLER_AND_COORDINATE + usize::from(image.is_shadow()))
    }

    /// Which argument would be the component. A shadow has none.
    pub fn component_argument(self, image: Image) -> Option<usize> {
        (!image.is_shadow()).then_some(SAMPLER_AND_COORDINATE + usize::from(self != Self::None))
    }
}

const SAMPLER_AND_COORDINATE: usize = 2;

/// A texture read. Its arguments are the sampler, the coordinate, what `level` asks for, the
/// constant offset if there is one, and last, with [`Level::Implicit`] only, an optional bias.
///
/// A `samplerCubeArrayShadow` has no bias: its third argument is the depth to compare. In the IR a
/// shadow read always gives a `float`, though `shadow2D` gives a `vec4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Texture {
    pub level: Level,
    /// Whether the coordinate is first divided by its last component.
    pub projective: bool,
    /// Whether a constant number of texels is added to the coordinate.
    pub offset: bool,
}

/// How a texture read picks its mip level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Level {
    /// From the coordinate's derivatives.
    Implicit,
    /// From a `float` argument.
    Explicit,
    /// From two gradient arguments.
    Gradient,
    /// From an `int` argument, with integer coordinates and no filtering. For a multisampled texture
    /// that is the sample, and a rectangle or a buffer has none.
    Fetch,
}

impl Texture {
    /// Which argument is the offset, if there is one.
    pub fn offset_argument(self, sampler: Type) -> Option<usize> {
        let level_arguments = match self.level {
            Level::Implicit => 0,
            Level::Fetch if !sampler.as_image().is_some_and(Image::has_levels) => 0,
            Level::Explicit | Level::Fetch => 1,
            Level::Gradient => 2,
        };
        self.offset.then_some(SAMPLER_AND_COORDINATE + level_arguments)
    }
}
