//! The sampler and image types, taken apart.

use super::Scalar;

/// What a sampler or an image stands for, as SPIR-V and naga describe it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Image {
    pub dimension: Dimension,
    pub arrayed: bool,
    pub multisampled: bool,
    pub class: ImageClass,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Dimension {
    D1,
    D2,
    D3,
    Cube,
    /// 2D, with coordinates in texels and one level.
    Rectangle,
    Buffer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ImageClass {
    /// A read gives four of this scalar.
    Sampled(Scalar),
    /// A read compares a depth with the texture's.
    Shadow,
    /// A video frame or the like, which is read as a `sampler2D` is.
    External,
    /// An `image2D` or the like, of this scalar. Its format belongs to the variable.
    Storage(Scalar),
}

impl Image {
    pub fn is_shadow(self) -> bool {
        self.class == ImageClass::Shadow
    }

    pub fn is_storage(self) -> bool {
        matches!(self.class, ImageClass::Storage(_))
    }

    /// Whether `textureSize` and `texelFetch` are told a mip level.
    pub fn has_levels(self) -> bool {
        let has_one = matches!(self.dimension, Dimension::Rectangle | Dimension::Buffer);
        !(has_one || self.multisampled || self.is_storage())
    }

    /// The scalar that a read gives.
    pub fn texel(self) -> Scalar {
        match self.class {
            ImageClass::Sampled(scalar) | ImageClass::Storage(scalar) => scalar,
            ImageClass::Shadow | ImageClass::External => Scalar::FLOAT,
        }
    }

    /// How many numbers say where to read in one layer.
    pub fn coordinate_count(self) -> u8 {
        match self.dimension {
            Dimension::D1 | Dimension::Buffer => 1,
            Dimension::D2 | Dimension::Rectangle => 2,
            Dimension::D3 | Dimension::Cube => 3,
        }
    }
}
