//! Types as the WebGL API names them.

use crate::lang::Type;

/// From `float` on, in the order of the types' ids.
#[rustfmt::skip]
const GL_ENUMS: [(&str, u32); Type::FIXED - Type::FLOAT.index()] = [
    ("FLOAT", 0x1406), ("FLOAT_VEC2", 0x8B50), ("FLOAT_VEC3", 0x8B51), ("FLOAT_VEC4", 0x8B52),
    ("INT", 0x1404), ("INT_VEC2", 0x8B53), ("INT_VEC3", 0x8B54), ("INT_VEC4", 0x8B55),
    ("UNSIGNED_INT", 0x1405), ("UNSIGNED_INT_VEC2", 0x8DC6), ("UNSIGNED_INT_VEC3", 0x8DC7),
    ("UNSIGNED_INT_VEC4", 0x8DC8), ("BOOL", 0x8B56), ("BOOL_VEC2", 0x8B57), ("BOOL_VEC3", 0x8B58),
    ("BOOL_VEC4", 0x8B59), ("FLOAT_MAT2", 0x8B5A), ("FLOAT_MAT2x3", 0x8B65),
    ("FLOAT_MAT2x4", 0x8B66), ("FLOAT_MAT3x2", 0x8B67), ("FLOAT_MAT3", 0x8B5B),
    ("FLOAT_MAT3x4", 0x8B68), ("FLOAT_MAT4x2", 0x8B69), ("FLOAT_MAT4x3", 0x8B6A),
    ("FLOAT_MAT4", 0x8B5C), ("SAMPLER_2D", 0x8B5E), ("SAMPLER_3D", 0x8B5F),
    ("SAMPLER_CUBE", 0x8B60), ("SAMPLER_2D_ARRAY", 0x8DC1), ("INT_SAMPLER_2D", 0x8DCA),
    ("INT_SAMPLER_3D", 0x8DCB), ("INT_SAMPLER_CUBE", 0x8DCC), ("INT_SAMPLER_2D_ARRAY", 0x8DCF),
    ("UNSIGNED_INT_SAMPLER_2D", 0x8DD2), ("UNSIGNED_INT_SAMPLER_3D", 0x8DD3),
    ("UNSIGNED_INT_SAMPLER_CUBE", 0x8DD4), ("UNSIGNED_INT_SAMPLER_2D_ARRAY", 0x8DD7),
    ("SAMPLER_2D_SHADOW", 0x8B62), ("SAMPLER_EXTERNAL_OES", 0x8D66),
    ("SAMPLER_CUBE_SHADOW", 0x8DC5), ("SAMPLER_2D_ARRAY_SHADOW", 0x8DC4),
];

/// A scalar, vector, matrix or sampler type. In JSON it is its [name](Self::name).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct DataType(Type);

impl DataType {
    pub(crate) fn of(ty: Type) -> Option<Self> {
        (ty >= Type::FLOAT && !ty.is_compound()).then_some(Self(ty))
    }

    /// The name of its GL enum, such as `FLOAT_VEC3`.
    pub fn name(self) -> &'static str {
        GL_ENUMS[self.0.index() - Type::FLOAT.index()].0
    }

    /// The value of its GL enum.
    pub fn gl_enum(self) -> u32 {
        GL_ENUMS[self.0.index() - Type::FLOAT.index()].1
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
        self.0.as_sampler().is_some()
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
