//! Types as the GL API names them.

use crate::lang::{Scalar, Shape, Type};

/// A scalar, vector, matrix, sampler, image or counter type. In JSON it is its [name](Self::name).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DataType(Type);

impl DataType {
    pub(crate) fn of(ty: Type) -> Option<Self> {
        ty.gl_enum().map(|_| Self(ty))
    }

    /// The name of its GL enum, such as `FLOAT_VEC3`.
    pub fn name(self) -> &'static str {
        self.0.gl_enum().map_or("", |gl_enum| gl_enum.name)
    }

    /// The value of its GL enum.
    pub fn gl_enum(self) -> u32 {
        self.0.gl_enum().map_or(0, |gl_enum| gl_enum.value)
    }

    /// As a shader writes it, such as `vec3`.
    pub fn keyword(self) -> &'static str {
        self.0.keyword().unwrap_or_default()
    }

    /// The columns of a matrix; 1 for any other type.
    pub fn columns(self) -> u32 {
        self.0.shape().map_or(1, |shape| shape.columns.into())
    }

    /// The components of a vector or of a matrix's column; 1 for any other type.
    pub fn rows(self) -> u32 {
        self.0.shape().map_or(1, |shape| shape.rows.into())
    }

    /// Whether it is a sampler.
    pub fn is_sampler(self) -> bool {
        self.0.is_sampler()
    }

    /// Whether it is an image, such as `image2D`.
    pub fn is_image(self) -> bool {
        self.0.is_storage_image()
    }

    /// Whether it is `atomic_uint`.
    pub fn is_counter(self) -> bool {
        self.0 == Type::ATOMIC_COUNTER
    }

    /// Whether it is a `double`, or a vector or matrix of them. Their scalars take eight bytes.
    pub fn is_double(self) -> bool {
        self.0.scalar().is_some_and(Scalar::is_double)
    }

    /// How many locations an attribute or a varying of this type takes.
    pub fn locations(self) -> u32 {
        self.0.shape().map_or(0, Shape::locations)
    }
}

impl std::fmt::Debug for DataType {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(self.name())
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for DataType {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}
