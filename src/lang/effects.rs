//! What an operation does besides computing a result from its arguments.
//!
//! Whatever merges, moves or drops code goes by this, from the checker to the last pass.

use std::ops::Range;

use super::{Builtin, Direction, Level};

bitflags::bitflags! {
    /// With none of these, an operation may be repeated, shared, moved or left out.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Effects: u8 {
        /// It reads the variables that it is given. Their address space says what else may change
        /// them.
        const READS_PLACES = 1 << 0;
        /// It writes the variables that it is given.
        const WRITES_PLACES = 1 << 1;
        /// It does something that its arguments do not show, as a barrier does.
        const ACTS = 1 << 2;
        /// It hands on the outputs as they are at that moment, as `EmitVertex` does.
        const SENDS_OUTPUTS = 1 << 3;
        /// It ends the invocation.
        const DISCARDS = 1 << 4;
        /// Its result depends on which other invocations run it, as a derivative's does.
        const NEEDS_NEIGHBOURS = 1 << 5;
        /// It makes a new variable each time that it runs.
        const DECLARES = 1 << 6;
        /// It decides what runs next.
        const BRANCHES = 1 << 7;
    }
}

impl Effects {
    pub const USES_PLACES: Self = Self::READS_PLACES.union(Self::WRITES_PLACES);

    /// Those that matter even if the result is not used.
    pub const SIDE_EFFECTS: Self =
        Self::WRITES_PLACES.union(Self::ACTS).union(Self::SENDS_OUTPUTS).union(Self::DISCARDS);
}

impl Builtin {
    /// There is no arm for "the rest", so that no new function is taken to be pure by default.
    #[inline]
    #[rustfmt::skip]
    pub fn effects(self) -> Effects {
        use Builtin::*;
        match self {
            Radians | Degrees | Sin | Cos | Tan | Asin | Acos | Atan
            | Sinh | Cosh | Tanh | Asinh | Acosh | Atanh
            | Pow | Exp | Log | Exp2 | Log2 | Sqrt | InverseSqrt
            | Abs | Sign | Floor | Trunc | Round | RoundEven | Ceil | Fract | Mod
            | Min | Max | Clamp | Mix | Step | Smoothstep | IsNan | IsInf
            | FloatBitsToInt | FloatBitsToUint | IntBitsToFloat | UintBitsToFloat
            | PackSnorm2x16 | PackUnorm2x16 | PackHalf2x16
            | UnpackSnorm2x16 | UnpackUnorm2x16 | UnpackHalf2x16
            | Length | Distance | Dot | Cross | Normalize | FaceForward | Reflect | Refract
            | MatrixCompMult | OuterProduct | Transpose | Determinant | Inverse
            | LessThan | LessThanEqual | GreaterThan | GreaterThanEqual | Equal | NotEqual
            | Any | All | Not | Fma | Ldexp
            | PackSnorm4x8 | PackUnorm4x8 | PackDouble2x32
            | UnpackSnorm4x8 | UnpackUnorm4x8 | UnpackDouble2x32
            | BitfieldExtract | BitfieldInsert | BitfieldReverse | BitCount | FindLsb | FindMsb
            | FixedTransform | Noise => Effects::empty(),

            Modf | Frexp | AddCarry | SubtractBorrow | MultiplyExtended => Effects::WRITES_PLACES,
            DFdx | DFdy | Fwidth | DFdxFine | DFdyFine | FwidthFine
            | DFdxCoarse | DFdyCoarse | FwidthCoarse | TextureQueryLod
            | AnyInvocation | AllInvocations | AllInvocationsEqual => Effects::NEEDS_NEIGHBOURS,
            InterpolateAtCentroid | InterpolateAtSample | InterpolateAtOffset => Effects::READS_PLACES,

            // No shader can change a texture that a sampler reads, so these read no place.
            TextureSize | TextureLevels | TextureSamples | Gather(_) => Effects::empty(),
            Texture(texture) => match texture.level {
                Level::Implicit => Effects::NEEDS_NEIGHBOURS,
                Level::Explicit | Level::Gradient | Level::Fetch => Effects::empty(),
            },

            ImageSize | ImageSamples => Effects::empty(),
            // Even a read must keep its place among the stores and barriers.
            ImageLoad | ImageStore | ImageAtomic(_)
            | CounterLoad | CounterIncrement | CounterDecrement | CounterAtomic(_)
            | ControlBarrier | MemoryBarrier(_) | EndPrimitive => Effects::ACTS,
            Atomic(_) => Effects::USES_PLACES.union(Effects::ACTS),
            EmitVertex => Effects::ACTS.union(Effects::SENDS_OUTPUTS),
            ArrayLength => Effects::READS_PLACES,
        }
    }

    /// Which arguments are variables, or parts of them, and not just values.
    #[inline]
    pub fn place_arguments(self) -> Range<usize> {
        match self {
            Self::Modf | Self::Frexp => 1..2,
            Self::AddCarry | Self::SubtractBorrow => 2..3,
            Self::MultiplyExtended => 2..4,
            _ => 0..self.effects().intersects(Effects::USES_PLACES).into(),
        }
    }

    /// How an argument is passed. A place that comes first is worked on where it lies.
    pub fn direction(self, argument: usize) -> Direction {
        match argument {
            _ if !self.place_arguments().contains(&argument) => Direction::In,
            0 => Direction::InOut,
            _ => Direction::Out,
        }
    }

    /// The [`place_arguments`](Self::place_arguments), if the function writes them.
    #[inline]
    pub fn written_arguments(self) -> Range<usize> {
        if self.effects().contains(Effects::WRITES_PLACES) { self.place_arguments() } else { 0..0 }
    }
}
