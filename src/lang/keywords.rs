//! Keywords and reserved words, version by version.

use super::{Extension, ExtensionSet, Precision, Type, Version};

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

/// What a word is in one version of the language.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Meaning {
    Identifier,
    Reserved,
    Keyword(Keyword),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub word: &'static str,
    /// By [`Version`].
    meanings: [Meaning; 2],
    /// The extensions that make a keyword of it.
    pub unlocked: Option<(&'static [Extension], Keyword)>,
}

impl Row {
    pub(super) const fn settled(&self, version: Version) -> Option<Option<Keyword>> {
        match (self.unlocked, self.meanings[version as usize]) {
            (None, Meaning::Identifier) => Some(None),
            (None, Meaning::Keyword(keyword)) => Some(Some(keyword)),
            _ => None,
        }
    }

    #[inline]
    pub fn meaning(&self, version: Version, enabled: ExtensionSet) -> Meaning {
        match self.unlocked {
            Some((by, keyword)) if by.iter().any(|&it| enabled.contains(it)) => {
                Meaning::Keyword(keyword)
            }
            _ => self.meanings[version as usize],
        }
    }
}

const fn row(word: &'static str, in_100: Meaning, in_300: Meaning) -> Row {
    Row { word, meanings: [in_100, in_300], unlocked: None }
}
const fn always(word: &'static str, keyword: Keyword) -> Row {
    row(word, Meaning::Keyword(keyword), Meaning::Keyword(keyword))
}
const fn only_100(word: &'static str, keyword: Keyword) -> Row {
    row(word, Meaning::Keyword(keyword), Meaning::Reserved)
}
const fn since_300(word: &'static str, keyword: Keyword) -> Row {
    row(word, Meaning::Identifier, Meaning::Keyword(keyword))
}
const fn reserved_until_300(word: &'static str, keyword: Keyword) -> Row {
    row(word, Meaning::Reserved, Meaning::Keyword(keyword))
}
const fn with(extensions: &'static [Extension], word: &'static str, keyword: Keyword) -> Row {
    Row {
        unlocked: Some((extensions, keyword)),
        ..row(word, Meaning::Identifier, Meaning::Reserved)
    }
}

/// A type's keyword, which `in_versions` places.
const fn ty(word: &'static str) -> Keyword {
    Keyword::Type(Type::named(word))
}
const fn qualifier(qualifier: Qualifier) -> Keyword {
    Keyword::Qualifier(qualifier)
}

#[rustfmt::skip]
const KEYWORDS: &[Row] = &[
    always("void", Keyword::Type(Type::VOID)),
    always("float", ty("float")), always("vec2", ty("vec2")),
    always("vec3", ty("vec3")), always("vec4", ty("vec4")),
    always("int", ty("int")), always("ivec2", ty("ivec2")),
    always("ivec3", ty("ivec3")), always("ivec4", ty("ivec4")),
    always("bool", ty("bool")), always("bvec2", ty("bvec2")),
    always("bvec3", ty("bvec3")), always("bvec4", ty("bvec4")),
    since_300("uint", ty("uint")), since_300("uvec2", ty("uvec2")),
    since_300("uvec3", ty("uvec3")), since_300("uvec4", ty("uvec4")),

    always("mat2", ty("mat2")), always("mat3", ty("mat3")), always("mat4", ty("mat4")),
    since_300("mat2x2", ty("mat2")), since_300("mat2x3", ty("mat2x3")), since_300("mat2x4", ty("mat2x4")),
    since_300("mat3x2", ty("mat3x2")), since_300("mat3x3", ty("mat3")), since_300("mat3x4", ty("mat3x4")),
    since_300("mat4x2", ty("mat4x2")), since_300("mat4x3", ty("mat4x3")), since_300("mat4x4", ty("mat4")),

    always("sampler2D", ty("sampler2D")), always("samplerCube", ty("samplerCube")),
    reserved_until_300("sampler3D", ty("sampler3D")), since_300("sampler2DArray", ty("sampler2DArray")),
    since_300("isampler2D", ty("isampler2D")), since_300("isamplerCube", ty("isamplerCube")),
    since_300("isampler3D", ty("isampler3D")), since_300("isampler2DArray", ty("isampler2DArray")),
    since_300("usampler2D", ty("usampler2D")), since_300("usamplerCube", ty("usamplerCube")),
    since_300("usampler3D", ty("usampler3D")), since_300("usampler2DArray", ty("usampler2DArray")),
    reserved_until_300("sampler2DShadow", ty("sampler2DShadow")), since_300("samplerCubeShadow", ty("samplerCubeShadow")),
    since_300("sampler2DArrayShadow", ty("sampler2DArrayShadow")),
    Row {
        meanings: [Meaning::Reserved; 2],
        ..with(&[Extension::ImageExternal, Extension::ImageExternalEssl3], "samplerExternalOES", Keyword::Type(Type::EXTERNAL_SAMPLER))
    },

    always("lowp", Keyword::Precision(Precision::Low)),
    always("mediump", Keyword::Precision(Precision::Medium)),
    always("highp", Keyword::Precision(Precision::High)),
    always("precision", Keyword::DefaultPrecision),

    always("invariant", qualifier(Qualifier::Invariant)),
    since_300("smooth", qualifier(Qualifier::Smooth)),
    reserved_until_300("flat", qualifier(Qualifier::Flat)),
    with(&[Extension::NoperspectiveInterpolation], "noperspective", qualifier(Qualifier::NoPerspective)),
    since_300("centroid", qualifier(Qualifier::Centroid)),
    with(&[Extension::MultisampleInterpolation], "sample", qualifier(Qualifier::Sample)),
    always("const", qualifier(Qualifier::Const)),
    always("uniform", qualifier(Qualifier::Uniform)),
    only_100("attribute", qualifier(Qualifier::Attribute)),
    only_100("varying", qualifier(Qualifier::Varying)),
    always("in", qualifier(Qualifier::In)),
    always("out", qualifier(Qualifier::Out)),
    always("inout", qualifier(Qualifier::InOut)),
    since_300("layout", Keyword::Layout),

    always("struct", Keyword::Struct), always("true", Keyword::True), always("false", Keyword::False),
    always("if", Keyword::If), always("else", Keyword::Else),
    always("for", Keyword::For), always("while", Keyword::While), always("do", Keyword::Do),
    reserved_until_300("switch", Keyword::Switch), since_300("case", Keyword::Case),
    reserved_until_300("default", Keyword::Default),
    always("break", Keyword::Break), always("continue", Keyword::Continue),
    always("return", Keyword::Return), always("discard", Keyword::Discard),

    row("packed", Meaning::Reserved, Meaning::Identifier),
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

pub(crate) static TABLE: [Row; COUNT] = {
    let mut table = [KEYWORDS[0]; COUNT];
    let (keywords, reserved) = table.split_at_mut(KEYWORDS.len());
    keywords.copy_from_slice(KEYWORDS);
    let mut at = 0;
    while at < reserved.len() {
        reserved[at] = match at.checked_sub(ALWAYS_RESERVED.len()) {
            None => row(ALWAYS_RESERVED[at], Meaning::Reserved, Meaning::Reserved),
            Some(at) => row(RESERVED_SINCE_300[at], Meaning::Identifier, Meaning::Reserved),
        };
        at += 1;
    }
    table
};
