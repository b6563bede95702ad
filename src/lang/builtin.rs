//! What the built-in functions compute, as the tree and the IR name it. Their names and signatures
//! are in [`functions`](super::functions).

/// A built-in function, whatever name a version or an extension gives it. Its arguments are the
/// language's, so `Min` may have a scalar beside a vector and `Atan` has one argument or two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub(crate) enum Builtin {
    Radians, Degrees, Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Asinh, Acosh, Atanh,
    Pow, Exp, Log, Exp2, Log2, Sqrt, InverseSqrt,
    Abs, Sign, Floor, Trunc, Round, RoundEven, Ceil, Fract, Mod,
    /// The only one with an `out` parameter, its second.
    Modf,
    Min, Max, Clamp, Mix, Step, Smoothstep, IsNan, IsInf,
    FloatBitsToInt, FloatBitsToUint, IntBitsToFloat, UintBitsToFloat,
    PackSnorm2x16, UnpackSnorm2x16, PackUnorm2x16, UnpackUnorm2x16, PackHalf2x16, UnpackHalf2x16,
    Length, Distance, Dot, Cross, Normalize, FaceForward, Reflect, Refract,
    MatrixCompMult, OuterProduct, Transpose, Determinant, Inverse,
    LessThan, LessThanEqual, GreaterThan, GreaterThanEqual, Equal, NotEqual, Any, All, Not,
    DFdx, DFdy, Fwidth,
    /// The first argument of these three is a fragment input, or an element of one.
    InterpolateAtCentroid, InterpolateAtSample, InterpolateAtOffset,
    TextureSize,
    /// `[sampler]`: how many mip levels it has. No shader can name it: the pass that guards
    /// texel fetches does.
    TextureLevels,
    Texture(Texture),
    /// A function with any effects, which no shader can name.
    #[cfg(test)]
    Probe(super::Effects),
}

impl Builtin {
    pub fn interpolates(self) -> bool {
        matches!(
            self,
            Self::InterpolateAtCentroid | Self::InterpolateAtSample | Self::InterpolateAtOffset
        )
    }

    /// Whether a scalar argument beside vectors stands for a vector of that scalar.
    pub fn spreads_scalars(self) -> bool {
        use Builtin::*;
        matches!(self, Mod | Min | Max | Clamp | Mix | Step | Smoothstep)
    }
}

/// A texture read. Its arguments are the sampler, the coordinate, what `level` asks for, the
/// constant offset if there is one, and last, with [`Level::Implicit`] only, an optional bias.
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
    /// From an `int` argument, with integer coordinates and no filtering.
    Fetch,
}

impl Texture {
    /// Which argument is the offset, if there is one.
    pub fn offset_argument(self) -> Option<usize> {
        const SAMPLER_AND_COORDINATE: usize = 2;
        let level_arguments = match self.level {
            Level::Implicit => 0,
            Level::Explicit | Level::Fetch => 1,
            Level::Gradient => 2,
        };
        self.offset.then_some(SAMPLER_AND_COORDINATE + level_arguments)
    }
}
