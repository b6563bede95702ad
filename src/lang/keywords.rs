//! Keywords and reserved words: one row for each, with the feature that makes it one (ESSL 1.00
//! and 3.00, section 3.7).

use super::Feature::{self, *};
use super::{Features, Precision, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Keyword {
    Type(Type),
    Precision(Precision),
    Qualifier(Qualifier),
    /// `precision` itself.
    DefaultPrecision,
    Layout, Struct, True, False,
    If, Else, For, While, Do, Switch, Case, Default, Break, Continue, Return, Discard,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum Qualifier {
    Invariant, Smooth, Flat, NoPerspective, Centroid, Sample,
    Const, Uniform, Attribute, Varying, In, Out, InOut,
}

/// What a word is in one shader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Identifier,
    Reserved,
    Keyword(Keyword),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub word: &'static str,
    /// What it is in the shaders that have this feature.
    pub keyword: Option<(Feature, Keyword)>,
    /// Of the other shaders, those that have this feature may not use it as a name.
    reserved: Option<Feature>,
}

impl Row {
    #[inline]
    pub fn meaning(&self, features: &Features) -> Meaning {
        match (self.keyword, self.reserved) {
            (Some((needed, keyword)), _) if features.has(needed) => Meaning::Keyword(keyword),
            (_, Some(reserving)) if features.has(reserving) => Meaning::Reserved,
            _ => Meaning::Identifier,
        }
    }

    const fn else_reserved(self, reserving: Feature) -> Self {
        Self { reserved: Some(reserving), ..self }
    }
}

const fn keyword(needed: Feature, word: &'static str, keyword: Keyword) -> Row {
    Row { word, keyword: Some((needed, keyword)), reserved: None }
}

const fn ty(needed: Feature, word: &'static str) -> Row {
    keyword(needed, word, Keyword::Type(Type::named(word)))
}

/// `mat2x2` is another name for `mat2`.
const fn square_matrix(word: &'static str, usual: &'static str) -> Row {
    Row { word, ..ty(NonSquareMatrices, usual) }
}

const fn qualifier(needed: Feature, word: &'static str, qualifier: Qualifier) -> Row {
    keyword(needed, word, Keyword::Qualifier(qualifier))
}

const fn reserved(reserving: Feature, word: &'static str) -> Row {
    Row { word, keyword: None, reserved: Some(reserving) }
}

#[rustfmt::skip]
const KEYWORDS: &[Row] = &[
    ty(Core, "void"),
    ty(Core, "float"), ty(Core, "vec2"), ty(Core, "vec3"), ty(Core, "vec4"),
    ty(Core, "int"), ty(Core, "ivec2"), ty(Core, "ivec3"), ty(Core, "ivec4"),
    ty(Core, "bool"), ty(Core, "bvec2"), ty(Core, "bvec3"), ty(Core, "bvec4"),
    ty(UnsignedIntegers, "uint"), ty(UnsignedIntegers, "uvec2"),
    ty(UnsignedIntegers, "uvec3"), ty(UnsignedIntegers, "uvec4"),

    ty(Core, "mat2"), ty(Core, "mat3"), ty(Core, "mat4"),
    square_matrix("mat2x2", "mat2"), ty(NonSquareMatrices, "mat2x3"), ty(NonSquareMatrices, "mat2x4"),
    ty(NonSquareMatrices, "mat3x2"), square_matrix("mat3x3", "mat3"), ty(NonSquareMatrices, "mat3x4"),
    ty(NonSquareMatrices, "mat4x2"), ty(NonSquareMatrices, "mat4x3"), square_matrix("mat4x4", "mat4"),

    ty(Core, "sampler2D"), ty(Core, "samplerCube"),
    ty(Samplers3D, "sampler3D").else_reserved(Core), ty(ArraySamplers, "sampler2DArray"),
    ty(IntegerSamplers, "isampler2D"), ty(IntegerSamplers, "isamplerCube"),
    ty(IntegerSamplers, "isampler3D"), ty(IntegerSamplers, "isampler2DArray"),
    ty(IntegerSamplers, "usampler2D"), ty(IntegerSamplers, "usamplerCube"),
    ty(IntegerSamplers, "usampler3D"), ty(IntegerSamplers, "usampler2DArray"),
    ty(ShadowSamplers, "sampler2DShadow").else_reserved(Core),
    ty(ShadowSamplers, "samplerCubeShadow"), ty(ShadowSamplers, "sampler2DArrayShadow"),
    ty(ExternalSamplers, "samplerExternalOES").else_reserved(Core),

    keyword(Core, "lowp", Keyword::Precision(Precision::Low)),
    keyword(Core, "mediump", Keyword::Precision(Precision::Medium)),
    keyword(Core, "highp", Keyword::Precision(Precision::High)),
    keyword(Core, "precision", Keyword::DefaultPrecision),

    qualifier(Core, "invariant", Qualifier::Invariant),
    qualifier(InterpolationQualifiers, "smooth", Qualifier::Smooth),
    qualifier(InterpolationQualifiers, "flat", Qualifier::Flat).else_reserved(Core),
    qualifier(NoPerspectiveQualifier, "noperspective", Qualifier::NoPerspective).else_reserved(ReservedSince300),
    qualifier(CentroidQualifier, "centroid", Qualifier::Centroid),
    qualifier(SampleQualifier, "sample", Qualifier::Sample).else_reserved(ReservedSince300),
    qualifier(Core, "const", Qualifier::Const),
    qualifier(Core, "uniform", Qualifier::Uniform),
    qualifier(LegacyQualifiers, "attribute", Qualifier::Attribute).else_reserved(Core),
    qualifier(LegacyQualifiers, "varying", Qualifier::Varying).else_reserved(Core),
    qualifier(Core, "in", Qualifier::In),
    qualifier(Core, "out", Qualifier::Out),
    qualifier(Core, "inout", Qualifier::InOut),
    keyword(LayoutQualifiers, "layout", Keyword::Layout),

    keyword(Core, "struct", Keyword::Struct),
    keyword(Core, "true", Keyword::True), keyword(Core, "false", Keyword::False),
    keyword(Core, "if", Keyword::If), keyword(Core, "else", Keyword::Else),
    keyword(Core, "for", Keyword::For), keyword(Core, "while", Keyword::While), keyword(Core, "do", Keyword::Do),
    keyword(Switch, "switch", Keyword::Switch).else_reserved(Core),
    keyword(Switch, "case", Keyword::Case),
    keyword(Switch, "default", Keyword::Default).else_reserved(Core),
    keyword(Core, "break", Keyword::Break), keyword(Core, "continue", Keyword::Continue),
    keyword(Core, "return", Keyword::Return), keyword(Core, "discard", Keyword::Discard),

    reserved(ReservedIn100, "packed"),
];

#[rustfmt::skip]
const ALWAYS_RESERVED: &[&str] = &[
    "asm", "cast", "class", "double", "dvec2", "dvec3", "dvec4", "enum", "extern", "external",
    "fixed", "fvec2", "fvec3", "fvec4", "goto", "half", "hvec2", "hvec3", "hvec4",
    "image1DArrayShadow", "image1DShadow", "image2DArrayShadow", "image2DShadow", "inline", "input",
    "interface", "long", "namespace", "noinline", "output", "public", "sampler1D", "sampler1DShadow",
    "sampler2DRect", "sampler2DRectShadow", "sampler3DRect",
    "__samplerExternal2DY2YEXT", "short", "sizeof", "static", "superp", "template", "this", "typedef",
    "union", "unsigned", "using", "volatile",
];

#[rustfmt::skip]
const RESERVED_SINCE_300: &[&str] = &[
    "active", "atomic_uint", "coherent", "common", "filter", "partition", "patch", "readonly",
    "resource", "restrict", "subroutine", "writeonly",
    "image1D", "image1DArray", "image2D", "image2DArray", "image3D", "imageBuffer", "imageCube",
    "iimage1D", "iimage1DArray", "iimage2D", "iimage2DArray", "iimage3D", "iimageBuffer", "iimageCube",
    "uimage1D", "uimage1DArray", "uimage2D", "uimage2DArray", "uimage3D", "uimageBuffer", "uimageCube",
    "sampler1DArray", "sampler1DArrayShadow", "sampler2DMS", "sampler2DMSArray", "samplerBuffer",
    "isampler1D", "isampler1DArray", "isampler2DMS", "isampler2DMSArray", "isampler2DRect", "isamplerBuffer",
    "usampler1D", "usampler1DArray", "usampler2DMS", "usampler2DMSArray", "usampler2DRect", "usamplerBuffer",
];

const COUNT: usize = KEYWORDS.len() + ALWAYS_RESERVED.len() + RESERVED_SINCE_300.len();

/// The three lists, end to end.
pub(crate) static TABLE: [Row; COUNT] = {
    let mut table = [KEYWORDS[0]; COUNT];
    let (keywords, rest) = table.split_at_mut(KEYWORDS.len());
    keywords.copy_from_slice(KEYWORDS);
    let mut at = 0;
    while at < rest.len() {
        rest[at] = if at < ALWAYS_RESERVED.len() {
            reserved(Core, ALWAYS_RESERVED[at])
        } else {
            reserved(ReservedSince300, RESERVED_SINCE_300[at - ALWAYS_RESERVED.len()])
        };
        at += 1;
    }
    table
};
