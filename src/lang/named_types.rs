//! The types that the language has a keyword for: one row for each. A row's number is its type's id.

use super::Dimension::{self, Buffer, Cube, D1, D2, D3, Rectangle};
use super::ImageClass::{self, External, Sampled, Shadow, Storage};
use super::{Image, Scalar, Shape};

#[derive(Clone, Copy, Debug)]
pub(super) enum Structure {
    /// `void`, and the type of what is wrong.
    Nothing,
    Numbers(Shape),
    Image(Image),
    /// `atomic_uint`
    Counter,
}

/// How the GL API names a type.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GlEnum {
    pub name: &'static str,
    pub value: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Row {
    pub keyword: &'static str,
    pub structure: Structure,
    pub gl_enum: Option<GlEnum>,
}

const FLOAT: Scalar = Scalar::FLOAT;
const DOUBLE: Scalar = Scalar::DOUBLE;
const INT: Scalar = Scalar::INT;
const UINT: Scalar = Scalar::UINT;
const BOOL: Scalar = Scalar::BOOL;

const fn row(keyword: &'static str, structure: Structure, name: &'static str, value: u32) -> Row {
    Row { keyword, structure, gl_enum: Some(GlEnum { name, value }) }
}

const fn vector(scalar: Scalar, rows: u8) -> Structure {
    Structure::Numbers(Shape { scalar, columns: 1, rows })
}

const fn matrix(scalar: Scalar, columns: u8, rows: u8) -> Structure {
    Structure::Numbers(Shape { scalar, columns, rows })
}

const fn image(dimension: Dimension, class: ImageClass) -> Structure {
    Structure::Image(Image { dimension, arrayed: false, multisampled: false, class })
}

const fn array_image(dimension: Dimension, class: ImageClass) -> Structure {
    Structure::Image(Image { dimension, arrayed: true, multisampled: false, class })
}

const fn multisampled(arrayed: bool, class: ImageClass) -> Structure {
    Structure::Image(Image { dimension: D2, arrayed, multisampled: true, class })
}

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    Row { keyword: "{error}", structure: Structure::Nothing, gl_enum: None },
    Row { keyword: "void", structure: Structure::Nothing, gl_enum: None },
    row("float", vector(FLOAT, 1), "FLOAT", 0x1406),
    row("vec2", vector(FLOAT, 2), "FLOAT_VEC2", 0x8B50),
    row("vec3", vector(FLOAT, 3), "FLOAT_VEC3", 0x8B51),
    row("vec4", vector(FLOAT, 4), "FLOAT_VEC4", 0x8B52),
    row("int", vector(INT, 1), "INT", 0x1404),
    row("ivec2", vector(INT, 2), "INT_VEC2", 0x8B53),
    row("ivec3", vector(INT, 3), "INT_VEC3", 0x8B54),
    row("ivec4", vector(INT, 4), "INT_VEC4", 0x8B55),
    row("uint", vector(UINT, 1), "UNSIGNED_INT", 0x1405),
    row("uvec2", vector(UINT, 2), "UNSIGNED_INT_VEC2", 0x8DC6),
    row("uvec3", vector(UINT, 3), "UNSIGNED_INT_VEC3", 0x8DC7),
    row("uvec4", vector(UINT, 4), "UNSIGNED_INT_VEC4", 0x8DC8),
    row("bool", vector(BOOL, 1), "BOOL", 0x8B56),
    row("bvec2", vector(BOOL, 2), "BOOL_VEC2", 0x8B57),
    row("bvec3", vector(BOOL, 3), "BOOL_VEC3", 0x8B58),
    row("bvec4", vector(BOOL, 4), "BOOL_VEC4", 0x8B59),
    row("mat2", matrix(FLOAT, 2, 2), "FLOAT_MAT2", 0x8B5A),
    row("mat2x3", matrix(FLOAT, 2, 3), "FLOAT_MAT2x3", 0x8B65),
    row("mat2x4", matrix(FLOAT, 2, 4), "FLOAT_MAT2x4", 0x8B66),
    row("mat3x2", matrix(FLOAT, 3, 2), "FLOAT_MAT3x2", 0x8B67),
    row("mat3", matrix(FLOAT, 3, 3), "FLOAT_MAT3", 0x8B5B),
    row("mat3x4", matrix(FLOAT, 3, 4), "FLOAT_MAT3x4", 0x8B68),
    row("mat4x2", matrix(FLOAT, 4, 2), "FLOAT_MAT4x2", 0x8B69),
    row("mat4x3", matrix(FLOAT, 4, 3), "FLOAT_MAT4x3", 0x8B6A),
    row("mat4", matrix(FLOAT, 4, 4), "FLOAT_MAT4", 0x8B5C),
    row("sampler2D", image(D2, Sampled(FLOAT)), "SAMPLER_2D", 0x8B5E),
    row("sampler3D", image(D3, Sampled(FLOAT)), "SAMPLER_3D", 0x8B5F),
    row("samplerCube", image(Cube, Sampled(FLOAT)), "SAMPLER_CUBE", 0x8B60),
    row("sampler2DArray", array_image(D2, Sampled(FLOAT)), "SAMPLER_2D_ARRAY", 0x8DC1),
    row("isampler2D", image(D2, Sampled(INT)), "INT_SAMPLER_2D", 0x8DCA),
    row("isampler3D", image(D3, Sampled(INT)), "INT_SAMPLER_3D", 0x8DCB),
    row("isamplerCube", image(Cube, Sampled(INT)), "INT_SAMPLER_CUBE", 0x8DCC),
    row("isampler2DArray", array_image(D2, Sampled(INT)), "INT_SAMPLER_2D_ARRAY", 0x8DCF),
    row("usampler2D", image(D2, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_2D", 0x8DD2),
    row("usampler3D", image(D3, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_3D", 0x8DD3),
    row("usamplerCube", image(Cube, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_CUBE", 0x8DD4),
    row("usampler2DArray", array_image(D2, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_2D_ARRAY", 0x8DD7),
    row("sampler2DShadow", image(D2, Shadow), "SAMPLER_2D_SHADOW", 0x8B62),
    row("samplerExternalOES", image(D2, External), "SAMPLER_EXTERNAL_OES", 0x8D66),
    row("samplerCubeShadow", image(Cube, Shadow), "SAMPLER_CUBE_SHADOW", 0x8DC5),
    row("sampler2DArrayShadow", array_image(D2, Shadow), "SAMPLER_2D_ARRAY_SHADOW", 0x8DC4),
    row("double", vector(DOUBLE, 1), "DOUBLE", 0x140A),
    row("dvec2", vector(DOUBLE, 2), "DOUBLE_VEC2", 0x8FFC),
    row("dvec3", vector(DOUBLE, 3), "DOUBLE_VEC3", 0x8FFD),
    row("dvec4", vector(DOUBLE, 4), "DOUBLE_VEC4", 0x8FFE),
    row("dmat2", matrix(DOUBLE, 2, 2), "DOUBLE_MAT2", 0x8F46),
    row("dmat2x3", matrix(DOUBLE, 2, 3), "DOUBLE_MAT2x3", 0x8F49),
    row("dmat2x4", matrix(DOUBLE, 2, 4), "DOUBLE_MAT2x4", 0x8F4A),
    row("dmat3x2", matrix(DOUBLE, 3, 2), "DOUBLE_MAT3x2", 0x8F4B),
    row("dmat3", matrix(DOUBLE, 3, 3), "DOUBLE_MAT3", 0x8F47),
    row("dmat3x4", matrix(DOUBLE, 3, 4), "DOUBLE_MAT3x4", 0x8F4C),
    row("dmat4x2", matrix(DOUBLE, 4, 2), "DOUBLE_MAT4x2", 0x8F4D),
    row("dmat4x3", matrix(DOUBLE, 4, 3), "DOUBLE_MAT4x3", 0x8F4E),
    row("dmat4", matrix(DOUBLE, 4, 4), "DOUBLE_MAT4", 0x8F48),
    row("sampler1D", image(D1, Sampled(FLOAT)), "SAMPLER_1D", 0x8B5D),
    row("sampler1DArray", array_image(D1, Sampled(FLOAT)), "SAMPLER_1D_ARRAY", 0x8DC0),
    row("sampler2DRect", image(Rectangle, Sampled(FLOAT)), "SAMPLER_2D_RECT", 0x8B63),
    row("samplerBuffer", image(Buffer, Sampled(FLOAT)), "SAMPLER_BUFFER", 0x8DC2),
    row("samplerCubeArray", array_image(Cube, Sampled(FLOAT)), "SAMPLER_CUBE_MAP_ARRAY", 0x900C),
    row("sampler2DMS", multisampled(false, Sampled(FLOAT)), "SAMPLER_2D_MULTISAMPLE", 0x9108),
    row("sampler2DMSArray", multisampled(true, Sampled(FLOAT)), "SAMPLER_2D_MULTISAMPLE_ARRAY", 0x910B),
    row("isampler1D", image(D1, Sampled(INT)), "INT_SAMPLER_1D", 0x8DC9),
    row("isampler1DArray", array_image(D1, Sampled(INT)), "INT_SAMPLER_1D_ARRAY", 0x8DCE),
    row("isampler2DRect", image(Rectangle, Sampled(INT)), "INT_SAMPLER_2D_RECT", 0x8DCD),
    row("isamplerBuffer", image(Buffer, Sampled(INT)), "INT_SAMPLER_BUFFER", 0x8DD0),
    row("isamplerCubeArray", array_image(Cube, Sampled(INT)), "INT_SAMPLER_CUBE_MAP_ARRAY", 0x900E),
    row("isampler2DMS", multisampled(false, Sampled(INT)), "INT_SAMPLER_2D_MULTISAMPLE", 0x9109),
    row("isampler2DMSArray", multisampled(true, Sampled(INT)), "INT_SAMPLER_2D_MULTISAMPLE_ARRAY", 0x910C),
    row("usampler1D", image(D1, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_1D", 0x8DD1),
    row("usampler1DArray", array_image(D1, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_1D_ARRAY", 0x8DD6),
    row("usampler2DRect", image(Rectangle, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_2D_RECT", 0x8DD5),
    row("usamplerBuffer", image(Buffer, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_BUFFER", 0x8DD8),
    row("usamplerCubeArray", array_image(Cube, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_CUBE_MAP_ARRAY", 0x900F),
    row("usampler2DMS", multisampled(false, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE", 0x910A),
    row("usampler2DMSArray", multisampled(true, Sampled(UINT)), "UNSIGNED_INT_SAMPLER_2D_MULTISAMPLE_ARRAY", 0x910D),
    row("sampler1DShadow", image(D1, Shadow), "SAMPLER_1D_SHADOW", 0x8B61),
    row("sampler1DArrayShadow", array_image(D1, Shadow), "SAMPLER_1D_ARRAY_SHADOW", 0x8DC3),
    row("sampler2DRectShadow", image(Rectangle, Shadow), "SAMPLER_2D_RECT_SHADOW", 0x8B64),
    row("samplerCubeArrayShadow", array_image(Cube, Shadow), "SAMPLER_CUBE_MAP_ARRAY_SHADOW", 0x900D),
    row("image1D", image(D1, Storage(FLOAT)), "IMAGE_1D", 0x904C),
    row("image2D", image(D2, Storage(FLOAT)), "IMAGE_2D", 0x904D),
    row("image3D", image(D3, Storage(FLOAT)), "IMAGE_3D", 0x904E),
    row("image2DRect", image(Rectangle, Storage(FLOAT)), "IMAGE_2D_RECT", 0x904F),
    row("imageCube", image(Cube, Storage(FLOAT)), "IMAGE_CUBE", 0x9050),
    row("imageBuffer", image(Buffer, Storage(FLOAT)), "IMAGE_BUFFER", 0x9051),
    row("image1DArray", array_image(D1, Storage(FLOAT)), "IMAGE_1D_ARRAY", 0x9052),
    row("image2DArray", array_image(D2, Storage(FLOAT)), "IMAGE_2D_ARRAY", 0x9053),
    row("imageCubeArray", array_image(Cube, Storage(FLOAT)), "IMAGE_CUBE_MAP_ARRAY", 0x9054),
    row("image2DMS", multisampled(false, Storage(FLOAT)), "IMAGE_2D_MULTISAMPLE", 0x9055),
    row("image2DMSArray", multisampled(true, Storage(FLOAT)), "IMAGE_2D_MULTISAMPLE_ARRAY", 0x9056),
    row("iimage1D", image(D1, Storage(INT)), "INT_IMAGE_1D", 0x9057),
    row("iimage2D", image(D2, Storage(INT)), "INT_IMAGE_2D", 0x9058),
    row("iimage3D", image(D3, Storage(INT)), "INT_IMAGE_3D", 0x9059),
    row("iimage2DRect", image(Rectangle, Storage(INT)), "INT_IMAGE_2D_RECT", 0x905A),
    row("iimageCube", image(Cube, Storage(INT)), "INT_IMAGE_CUBE", 0x905B),
    row("iimageBuffer", image(Buffer, Storage(INT)), "INT_IMAGE_BUFFER", 0x905C),
    row("iimage1DArray", array_image(D1, Storage(INT)), "INT_IMAGE_1D_ARRAY", 0x905D),
    row("iimage2DArray", array_image(D2, Storage(INT)), "INT_IMAGE_2D_ARRAY", 0x905E),
    row("iimageCubeArray", array_image(Cube, Storage(INT)), "INT_IMAGE_CUBE_MAP_ARRAY", 0x905F),
    row("iimage2DMS", multisampled(false, Storage(INT)), "INT_IMAGE_2D_MULTISAMPLE", 0x9060),
    row("iimage2DMSArray", multisampled(true, Storage(INT)), "INT_IMAGE_2D_MULTISAMPLE_ARRAY", 0x9061),
    row("uimage1D", image(D1, Storage(UINT)), "UNSIGNED_INT_IMAGE_1D", 0x9062),
    row("uimage2D", image(D2, Storage(UINT)), "UNSIGNED_INT_IMAGE_2D", 0x9063),
    row("uimage3D", image(D3, Storage(UINT)), "UNSIGNED_INT_IMAGE_3D", 0x9064),
    row("uimage2DRect", image(Rectangle, Storage(UINT)), "UNSIGNED_INT_IMAGE_2D_RECT", 0x9065),
    row("uimageCube", image(Cube, Storage(UINT)), "UNSIGNED_INT_IMAGE_CUBE", 0x9066),
    row("uimageBuffer", image(Buffer, Storage(UINT)), "UNSIGNED_INT_IMAGE_BUFFER", 0x9067),
    row("uimage1DArray", array_image(D1, Storage(UINT)), "UNSIGNED_INT_IMAGE_1D_ARRAY", 0x9068),
    row("uimage2DArray", array_image(D2, Storage(UINT)), "UNSIGNED_INT_IMAGE_2D_ARRAY", 0x9069),
    row("uimageCubeArray", array_image(Cube, Storage(UINT)), "UNSIGNED_INT_IMAGE_CUBE_MAP_ARRAY", 0x906A),
    row("uimage2DMS", multisampled(false, Storage(UINT)), "UNSIGNED_INT_IMAGE_2D_MULTISAMPLE", 0x906B),
    row("uimage2DMSArray", multisampled(true, Storage(UINT)), "UNSIGNED_INT_IMAGE_2D_MULTISAMPLE_ARRAY", 0x906C),
    row("atomic_uint", Structure::Counter, "UNSIGNED_INT_ATOMIC_COUNTER", 0x92DB),
    // Stands for the one array that a built-in function takes, so that a signature can name it.
    Row { keyword: "ivec2[4]", structure: Structure::Nothing, gl_enum: None },
];
