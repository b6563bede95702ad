//! The parameter and result types of the built-in functions, under the specification's names.
//!
//! The generic types of one signature vary together, so those that can meet must list their
//! instances in the same order: the third `genType` goes with the third `genBType`.

use crate::lang::{Pattern, Type};

/// `CONSTANT "type";`, or `CONSTANT "generic name" = "instance" "instance" ...;`
macro_rules! patterns {
    ($($constant:ident $name:literal $(= $($instance:literal)+)?;)*) => {
        $(pub(super) const $constant: &Pattern = &patterns!(@one $name $($($instance)+)?);)*
    };
    (@one $name:literal) => { Pattern::exactly(&[Type::named($name)]) };
    (@one $name:literal $($instance:literal)+) => {
        Pattern::generic($name, &[$(Type::named($instance)),+])
    };
}

patterns! {
    FLOAT "float"; VEC2 "vec2"; VEC3 "vec3"; VEC4 "vec4";
    INT "int"; IVEC2 "ivec2"; IVEC3 "ivec3"; UINT "uint"; BOOL "bool";

    GEN "genType" = "float" "vec2" "vec3" "vec4";
    GEN_I "genIType" = "int" "ivec2" "ivec3" "ivec4";
    GEN_U "genUType" = "uint" "uvec2" "uvec3" "uvec4";
    GEN_B "genBType" = "bool" "bvec2" "bvec3" "bvec4";
    VEC "vec" = "vec2" "vec3" "vec4";
    IVEC "ivec" = "ivec2" "ivec3" "ivec4";
    UVEC "uvec" = "uvec2" "uvec3" "uvec4";
    BVEC "bvec" = "bvec2" "bvec3" "bvec4";

    SQUARE "matN" = "mat2" "mat3" "mat4";
    MATRIX "matCxR" = "mat2" "mat2x3" "mat2x4" "mat3x2" "mat3" "mat3x4" "mat4x2" "mat4x3" "mat4";
    TRANSPOSED "matRxC" = "mat2" "mat3x2" "mat4x2" "mat2x3" "mat3" "mat4x3" "mat2x4" "mat3x4" "mat4";
    // A column and a row of each `MATRIX`, for `outerProduct`.
    COLUMN "vecR" = "vec2" "vec3" "vec4" "vec2" "vec3" "vec4" "vec2" "vec3" "vec4";
    ROW "vecC" = "vec2" "vec2" "vec2" "vec3" "vec3" "vec3" "vec4" "vec4" "vec4";

    FLOAT_2D "sampler2D"; FLOAT_CUBE "samplerCube"; EXTERNAL "samplerExternalOES";
    SHADOW_2D "sampler2DShadow"; SHADOW_CUBE "samplerCubeShadow"; SHADOW_ARRAY "sampler2DArrayShadow";
    G_2D "gsampler2D" = "sampler2D" "isampler2D" "usampler2D";
    G_3D "gsampler3D" = "sampler3D" "isampler3D" "usampler3D";
    G_CUBE "gsamplerCube" = "samplerCube" "isamplerCube" "usamplerCube";
    G_ARRAY "gsampler2DArray" = "sampler2DArray" "isampler2DArray" "usampler2DArray";
    TEXEL "gvec4" = "vec4" "ivec4" "uvec4";
}
