//! Types. Those that the language names have fixed ids; arrays and structs are in [`Types`].
//!
//! [`Types`]: super::Types

/// A precision qualifier.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub enum Precision {
    /// `lowp`
    #[cfg_attr(feature = "serde", serde(rename = "lowp"))]
    Low,
    /// `mediump`
    #[cfg_attr(feature = "serde", serde(rename = "mediump"))]
    Medium,
    /// `highp`
    #[cfg_attr(feature = "serde", serde(rename = "highp"))]
    High,
}

impl Precision {
    /// The qualifier as a shader writes it.
    pub fn keyword(self) -> &'static str {
        ["lowp", "mediump", "highp"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Scalar {
    Float,
    Int,
    Uint,
    Bool,
}

impl Scalar {
    const ALL: [Self; 4] = [Self::Float, Self::Int, Self::Uint, Self::Bool];

    pub const fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Uint)
    }
}

/// A scalar, vector or matrix type, taken apart. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Shape {
    pub const fn components(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dimension {
    D2,
    D3,
    Cube,
    D2Array,
}

/// A sampler type, taken apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Sampler {
    pub dimension: Dimension,
    pub texel: Scalar,
    pub shadow: bool,
}

/// A type's id. Two types are the same exactly if their ids are; precision is no part of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Type(pub(super) u32);

const FIRST_VECTOR: u32 = 2;
const FIRST_MATRIX: u32 = FIRST_VECTOR + 16;
const FIRST_SAMPLER: u32 = FIRST_MATRIX + 9;

#[rustfmt::skip]
const NAMES: [&str; Type::FIXED] = [
    "{error}", "void",
    "float", "vec2", "vec3", "vec4", "int", "ivec2", "ivec3", "ivec4",
    "uint", "uvec2", "uvec3", "uvec4", "bool", "bvec2", "bvec3", "bvec4",
    "mat2", "mat2x3", "mat2x4", "mat3x2", "mat3", "mat3x4", "mat4x2", "mat4x3", "mat4",
    "sampler2D", "sampler3D", "samplerCube", "sampler2DArray",
    "isampler2D", "isampler3D", "isamplerCube", "isampler2DArray",
    "usampler2D", "usampler3D", "usamplerCube", "usampler2DArray",
    "sampler2DShadow", "samplerExternalOES", "samplerCubeShadow", "sampler2DArrayShadow",
];

impl Type {
    /// How many types have fixed ids.
    pub const FIXED: usize = FIRST_SAMPLER as usize + 16;

    /// The type of whatever has already been reported as wrong. It fits everywhere, silently.
    pub const ERROR: Self = Self(0);
    pub const VOID: Self = Self(1);
    pub const FLOAT: Self = Self::vector(Scalar::Float, 1);
    pub const VEC2: Self = Self::vector(Scalar::Float, 2);
    pub const VEC3: Self = Self::vector(Scalar::Float, 3);
    pub const VEC4: Self = Self::vector(Scalar::Float, 4);
    pub const INT: Self = Self::vector(Scalar::Int, 1);
    pub const UINT: Self = Self::vector(Scalar::Uint, 1);
    pub const BOOL: Self = Self::vector(Scalar::Bool, 1);

    /// It takes the place that a 3D shadow sampler would have.
    pub const EXTERNAL_SAMPLER: Self = Self::shadow_sampler(Dimension::D3);

    /// A vector of `size` components, or the scalar itself for a size of 1.
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self(FIRST_VECTOR + scalar as u32 * 4 + size as u32 - 1)
    }

    pub const fn matrix(columns: u8, rows: u8) -> Self {
        Self(FIRST_MATRIX + (columns as u32 - 2) * 3 + rows as u32 - 2)
    }

    pub const fn sampler(dimension: Dimension, texel: Scalar) -> Self {
        Self(FIRST_SAMPLER + texel as u32 * 4 + dimension as u32)
    }

    pub const fn shadow_sampler(dimension: Dimension) -> Self {
        Self(FIRST_SAMPLER + 12 + dimension as u32)
    }

    /// For tables indexed by type; below [`Types::len`](super::Types::len).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn shape(self) -> Option<Shape> {
        match self.0 {
            FIRST_VECTOR..FIRST_MATRIX => {
                let at = self.0 - FIRST_VECTOR;
                let scalar = Scalar::ALL[at as usize / 4];
                Some(Shape { scalar, columns: 1, rows: at as u8 % 4 + 1 })
            }
            FIRST_MATRIX..FIRST_SAMPLER => {
                let at = (self.0 - FIRST_MATRIX) as u8;
                Some(Shape { scalar: Scalar::Float, columns: at / 3 + 2, rows: at % 3 + 2 })
            }
            _ => None,
        }
    }

    pub const fn as_sampler(self) -> Option<Sampler> {
        use Dimension::*;
        if self.0 < FIRST_SAMPLER || self.is_compound() {
            return None;
        }
        if self.0 == Self::EXTERNAL_SAMPLER.0 {
            return Self::sampler(D2, Scalar::Float).as_sampler();
        }
        let at = (self.0 - FIRST_SAMPLER) as usize;
        let (dimension, shadow) = ([D2, D3, Cube, D2Array][at % 4], at >= 12);
        Some(Sampler { dimension, texel: Scalar::ALL[at % 12 / 4], shadow })
    }

    /// The component type of a scalar, vector or matrix.
    #[inline]
    pub fn scalar(self) -> Option<Scalar> {
        self.shape().map(|shape| shape.scalar)
    }

    /// The components of a scalar, a vector or a matrix's column; 0 for any other type.
    #[inline]
    pub fn rows(self) -> u8 {
        self.shape().map_or(0, |shape| shape.rows)
    }

    /// The scalar or vector with this type's scalar and so many components.
    pub fn resized(self, size: u8) -> Self {
        self.scalar().map_or(Self::ERROR, |scalar| Self::vector(scalar, size))
    }

    pub fn is_scalar(self) -> bool {
        self.shape().is_some_and(|shape| shape.rows == 1)
    }

    pub fn is_vector(self) -> bool {
        self.shape().is_some_and(|shape| shape.rows > 1 && shape.columns == 1)
    }

    pub const fn is_matrix(self) -> bool {
        matches!(self.0, FIRST_MATRIX..FIRST_SAMPLER)
    }

    /// Whether it is an array or a struct.
    pub const fn is_compound(self) -> bool {
        self.index() >= Self::FIXED
    }

    /// Whether a precision qualifier applies to it. For an array, ask about the element.
    pub fn takes_precision(self) -> bool {
        self.scalar().map_or(self.as_sampler().is_some(), |scalar| scalar != Scalar::Bool)
    }

    /// The name of a type that is not an array or a struct.
    pub const fn keyword(self) -> Option<&'static str> {
        if self.is_compound() { None } else { Some(NAMES[self.index()]) }
    }
}
