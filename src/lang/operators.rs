//! The operations that the tree and the IR share.

use super::{Scalar, Shape, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        ["+", "-", "!", "~"][self as usize]
    }

    pub fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Plus | Self::Negate => ty.scalar().is_some_and(|it| !it.is_bool()),
            Self::Not => ty == Type::BOOL,
            Self::Complement => ty.scalar().is_some_and(Scalar::is_integer),
        }
    }
}

/// With GLSL's typing: a scalar operand may stand beside a vector or matrix, `Multiply` is the
/// linear-algebra product where a matrix meets a vector or matrix, and `Equal` gives one `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        #[rustfmt::skip]
        const SYMBOLS: [&str; 19] = [
            "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^",
            "<", "<=", ">", ">=", "==", "!=", "&&", "||", "^^",
        ];
        SYMBOLS[self as usize]
    }

    pub fn needs_integers(self) -> bool {
        use BinaryOp::*;
        matches!(self, Remainder | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor)
    }

    pub fn orders(self) -> bool {
        matches!(self, Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }

    /// The type of `left op right`, if both are scalars, vectors or matrices that it applies to.
    #[inline(always)]
    pub fn result(self, left: Type, right: Type) -> Option<Type> {
        use BinaryOp::*;
        // Most operators are arithmetic on floats and their vectors.
        let is_float_vector = |ty| matches!(ty, Type::FLOAT | Type::VEC2 | Type::VEC3 | Type::VEC4);
        if matches!(self, Add | Subtract | Multiply | Divide)
            && is_float_vector(left)
            && (right == left || right == Type::FLOAT)
        {
            return Some(left);
        }
        self.result_by_shapes(left, right)
    }

    /// ESSL 3.00, section 5.9.
    fn result_by_shapes(self, left: Type, right: Type) -> Option<Type> {
        use BinaryOp::*;
        let (a, b) = (left.shape()?, right.shape()?);
        let (fits, result) = match self {
            Equal | NotEqual => (left == right, Type::BOOL),
            And | Or | Xor => (left == Type::BOOL && left == right, Type::BOOL),
            _ if a.scalar.is_bool() => return None,
            Less | LessEqual | Greater | GreaterEqual => (left == right && a.rows == 1, Type::BOOL),
            _ if self.needs_integers() && !(a.scalar.is_integer() && b.scalar.is_integer()) => {
                return None;
            }
            ShiftLeft | ShiftRight => (b.rows == 1 || a.rows == b.rows, left),
            _ if a.scalar != b.scalar => return None,
            _ if b.rows == 1 => (true, left),
            _ if a.rows == 1 => (true, right),
            Multiply => match (a.columns, b.columns) {
                (1, 1) => (left == right, left),
                (1, columns) => (a.rows == b.rows, Type::vector(a.scalar, columns)),
                (inner, 1) => (inner == b.rows, Type::vector(a.scalar, a.rows)),
                (inner, columns) => (inner == b.rows, Type::of_shape(Shape { columns, ..a })),
            },
            _ => (left == right, left),
        };
        fits.then_some(result)
    }

    /// How tightly it binds, from 1 for `||`. All of them group to the left.
    pub fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Or => 1,
            Xor => 2,
            And => 3,
            BitOr => 4,
            BitXor => 5,
            BitAnd => 6,
            Equal | NotEqual => 7,
            Less | LessEqual | Greater | GreaterEqual => 8,
            ShiftLeft | ShiftRight => 9,
            Add | Subtract => 10,
            Multiply | Divide | Remainder => 11,
        }
    }
}

/// One to four components of a vector, in any order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Swizzle {
    components: [u8; 4],
    len: u8,
}

impl Swizzle {
    /// From up to four component numbers, each below 4.
    pub fn new(picked: impl IntoIterator<Item = u8>) -> Self {
        let mut swizzle = Self { components: [0; 4], len: 0 };
        for (slot, component) in swizzle.components.iter_mut().zip(picked) {
            *slot = component;
            swizzle.len += 1;
        }
        swizzle
    }

    pub fn components(&self) -> &[u8] {
        &self.components[..self.len.into()]
    }

    /// This swizzle followed by `outer`, as one.
    pub fn then(self, outer: Self) -> Self {
        Self::new(outer.components().iter().map(|&at| self.components[usize::from(at)]))
    }

    /// Where `component` comes in it.
    pub fn position(self, component: u8) -> Option<usize> {
        self.components().iter().position(|&it| it == component)
    }

    /// Whether it is `x`, `xy`, `xyz` or `xyzw`.
    pub fn is_in_order(self) -> bool {
        self.components().iter().copied().eq(0..self.len)
    }

    /// Whether it can pick a `result` from `vector`.
    pub fn fits(self, vector: Type, result: Type) -> bool {
        self.components().iter().all(|&it| it < vector.rows()) && result == vector.resized(self.len)
    }

    pub fn repeats_a_component(self) -> bool {
        let distinct = self.components().iter().fold(0u8, |seen, component| seen | 1 << component);
        distinct.count_ones() < self.len.into()
    }
}

impl std::fmt::Display for Swizzle {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.components().iter().try_for_each(|&at| f.write_str(["x", "y", "z", "w"][at as usize]))
    }
}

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
    /// `[sampler]`: how many mip levels it has. ESSL has no name for it; safety asks it.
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
    pub projective: bool,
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
        self.offset.then_some(match self.level {
            Level::Implicit => 2,
            Level::Explicit | Level::Fetch => 3,
            Level::Gradient => 4,
        })
    }
}
