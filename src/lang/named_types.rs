//! The types that the language has a keyword for: one row for each. A row's number is its type's id.

use super::Dimension::{self, Cube, D2, D3};
use super::ImageClass::{self, External, Sampled, Shadow};
use super::{Image, Scalar, Shape};

#[derive(Clone, Copy, Debug)]
pub(super) enum Structure {
    /// `void`, and the type of what is wrong.
    Nothing,
    Numbers(Shape),
    Image(Image),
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
];
