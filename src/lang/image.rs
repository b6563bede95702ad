//! The sampler types, taken apart.

use super::Scalar;

/// What a sampler reads, as SPIR-V and naga describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub class: ImageClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dimension {
    D2,
    D3,
    Cube,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageClass {
    /// A read gives four of this scalar.
    Sampled(Scalar),
    /// A read compares a depth with the texture's.
    Shadow,
    /// A video frame or the like, which is read as a `sampler2D` is.
    External,
}

impl Image {
    pub fn is_shadow(self) -> bool {
        self.class == ImageClass::Shadow
    }

    /// The scalar that a read gives.
    pub fn texel(self) -> Scalar {
        match self.class {
            ImageClass::Sampled(scalar) => scalar,
            ImageClass::Shadow | ImageClass::External => Scalar::FLOAT,
        }
    }

    /// How many numbers say where to read in one layer.
    pub fn coordinate_count(self) -> u8 {
        match self.dimension {
            Dimension::D2 => 2,
            Dimension::D3 | Dimension::Cube => 3,
        }
    }
}
