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
    INT "int"; IVEC2 "ivec2"; IVEC3 "ivec3"; IVEC4 "ivec4";
    UINT "uint"; UVEC2 "uvec2"; UVEC4 "uvec4"; BOOL "bool"; VOID "void"; DOUBLE "double"; DVEC3 "dvec3";

    GEN "genType" = "float" "vec2" "vec3" "vec4";
    GEN_I "genIType" = "int" "ivec2" "ivec3" "ivec4";
    GEN_U "genUType" = "uint" "uvec2" "uvec3" "uvec4";
    GEN_B "genBType" = "bool" "bvec2" "bvec3" "bvec4";
    GEN_D "genDType" = "double" "dvec2" "dvec3" "dvec4";
    DVEC "dvec" = "dvec2" "dvec3" "dvec4";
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
    SQUARE_D "dmatN" = "dmat2" "dmat3" "dmat4";
    MATRIX_D "dmatCxR" = "dmat2" "dmat2x3" "dmat2x4" "dmat3x2" "dmat3" "dmat3x4" "dmat4x2" "dmat4x3" "dmat4";
    TRANSPOSED_D "dmatRxC" = "dmat2" "dmat3x2" "dmat4x2" "dmat2x3" "dmat3" "dmat4x3" "dmat2x4" "dmat3x4" "dmat4";
    COLUMN_D "dvecR" = "dvec2" "dvec3" "dvec4" "dvec2" "dvec3" "dvec4" "dvec2" "dvec3" "dvec4";
    ROW_D "dvecC" = "dvec2" "dvec2" "dvec2" "dvec3" "dvec3" "dvec3" "dvec4" "dvec4" "dvec4";

    FLOAT_2D "sampler2D"; FLOAT_CUBE "samplerCube"; EXTERNAL "samplerExternalOES";
    SHADOW_2D "sampler2DShadow"; SHADOW_CUBE "samplerCubeShadow"; SHADOW_ARRAY "sampler2DArrayShadow";
    G_2D "gsampler2D" = "sampler2D" "isampler2D" "usampler2D";
    G_3D "gsampler3D" = "sampler3D" "isampler3D" "usampler3D";
    G_CUBE "gsamplerCube" = "samplerCube" "isamplerCube" "usamplerCube";
    G_ARRAY "gsampler2DArray" = "sampler2DArray" "isampler2DArray" "usampler2DArray";
    G_1D "gsampler1D" = "sampler1D" "isampler1D" "usampler1D";
    G_1D_ARRAY "gsampler1DArray" = "sampler1DArray" "isampler1DArray" "usampler1DArray";
    G_CUBE_ARRAY "gsamplerCubeArray" = "samplerCubeArray" "isamplerCubeArray" "usamplerCubeArray";
    G_RECT "gsampler2DRect" = "sampler2DRect" "isampler2DRect" "usampler2DRect";
    G_BUFFER "gsamplerBuffer" = "samplerBuffer" "isamplerBuffer" "usamplerBuffer";
    G_MS "gsampler2DMS" = "sampler2DMS" "isampler2DMS" "usampler2DMS";
    G_MS_ARRAY "gsampler2DMSArray" = "sampler2DMSArray" "isampler2DMSArray" "usampler2DMSArray";
    FLOAT_1D "sampler1D"; FLOAT_3D "sampler3D"; FLOAT_RECT "sampler2DRect";
    FLOAT_1D_ARRAY "sampler1DArray"; FLOAT_ARRAY "sampler2DArray";
    SHADOW_1D "sampler1DShadow"; SHADOW_1D_ARRAY "sampler1DArrayShadow";
    SHADOW_RECT "sampler2DRectShadow"; SHADOW_CUBE_ARRAY "samplerCubeArrayShadow";
    // Each shadow sampler that has levels, and a place in one of its layers.
    SHADOW "samplerShadow" = "sampler1DShadow" "sampler2DShadow" "samplerCubeShadow"
        "sampler1DArrayShadow" "sampler2DArrayShadow" "samplerCubeArrayShadow";
    SHADOW_PLACE "vecN" = "float" "vec2" "vec3" "float" "vec2" "vec3";
    FOUR_OFFSETS "ivec2[4]";
    TEXEL "gvec4" = "vec4" "ivec4" "uvec4";

    // Each shape of image, a place in it, and its size.
    IMAGE "image" = "image1D" "image2D" "image3D" "image2DRect" "imageCube"
        "imageBuffer" "image1DArray" "image2DArray" "imageCubeArray";
    IMAGE_I "iimage" = "iimage1D" "iimage2D" "iimage3D" "iimage2DRect" "iimageCube"
        "iimageBuffer" "iimage1DArray" "iimage2DArray" "iimageCubeArray";
    IMAGE_U "uimage" = "uimage1D" "uimage2D" "uimage3D" "uimage2DRect" "uimageCube"
        "uimageBuffer" "uimage1DArray" "uimage2DArray" "uimageCubeArray";
    PLACE "ivecN" = "int" "ivec2" "ivec3" "ivec2" "ivec3" "int" "ivec2" "ivec3" "ivec3";
    IMAGE_SIZE "ivecN" = "int" "ivec2" "ivec3" "ivec2" "ivec2" "int" "ivec2" "ivec3" "ivec3";
    MS_IMAGE "imageMS" = "image2DMS" "image2DMSArray";
    MS_IMAGE_I "iimageMS" = "iimage2DMS" "iimage2DMSArray";
    MS_IMAGE_U "uimageMS" = "uimage2DMS" "uimage2DMSArray";
    MS_PLACE "ivecN" = "ivec2" "ivec3";
    COUNTER "atomic_uint";
    WORD "gint" = "int" "uint";
}
