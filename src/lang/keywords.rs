//! Keywords and reserved words: one row for each, with the feature that makes it one (GLSL 4.60,
//! section 3.6; ESSL 3.20, section 3.8).

use super::Feature::{self, *};
use super::{Features, Memory, Precision, Type};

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
    Invariant, Smooth, Flat, NoPerspective, Centroid, Sample, Patch, Precise, Memory(Memory),
    Const, Uniform, Buffer, Shared, Attribute, Varying, In, Out, InOut,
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
    /// It is not reserved where a block's `layout` may have it.
    is_layout_word: bool,
}

impl Row {
    #[inline]
    pub fn meaning(&self, features: &Features) -> Meaning {
        match (self.keyword, self.reserved) {
            (Some((needed, keyword)), _) if features.has(needed) => Meaning::Keyword(keyword),
            _ if self.is_layout_word && features.has(UniformBlocks) => Meaning::Identifier,
            (_, Some(reserving)) if features.has(reserving) => Meaning::Reserved,
            _ => Meaning::Identifier,
        }
    }

    /// If not, it is a plain name in every shader of a browser.
    pub fn is_in_browsers(&self) -> bool {
        let making = self.keyword.map(|(feature, _)| feature);
        making.into_iter().chain(self.reserved).any(Feature::is_in_browsers)
    }

    /// The row as a browser's translator has it, to which what only the native specs have is unknown.
    pub fn in_browsers(self) -> Option<Self> {
        let keyword = self.keyword.filter(|(needed, _)| needed.is_in_browsers());
        self.is_in_browsers().then_some(Self { keyword, ..self })
    }

    const fn else_reserved(self, reserving: Feature) -> Self {
        Self { reserved: Some(reserving), ..self }
    }
}

const fn keyword(needed: Feature, word: &'static str, keyword: Keyword) -> Row {
    Row { word, keyword: Some((needed, keyword)), reserved: None, is_layout_word: false }
}

const fn ty(needed: Feature, word: &'static str) -> Row {
    keyword(needed, word, Keyword::Type(Type::named(word)))
}

/// `mat2x2` is another name for `mat2`.
const fn alias(needed: Feature, word: &'static str, usual: &'static str) -> Row {
    Row { word, ..ty(needed, usual) }
}

const fn qualifier(needed: Feature, word: &'static str, qualifier: Qualifier) -> Row {
    keyword(needed, word, Keyword::Qualifier(qualifier))
}

const fn memory(word: &'static str, flag: Memory) -> Row {
    qualifier(MemoryQualifiers, word, Qualifier::Memory(flag)).else_reserved(ReservedSince300)
}

const fn reserved(reserving: Feature, word: &'static str) -> Row {
    Row { word, keyword: None, reserved: Some(reserving), is_layout_word: false }
}

const fn layout_word(reserving: Feature, word: &'static str) -> Row {
    Row { is_layout_word: true, ..reserved(reserving, word) }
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
    alias(NonSquareMatrices, "mat2x2", "mat2"), ty(NonSquareMatrices, "mat2x3"), ty(NonSquareMatrices, "mat2x4"),
    ty(NonSquareMatrices, "mat3x2"), alias(NonSquareMatrices, "mat3x3", "mat3"), ty(NonSquareMatrices, "mat3x4"),
    ty(NonSquareMatrices, "mat4x2"), ty(NonSquareMatrices, "mat4x3"), alias(NonSquareMatrices, "mat4x4", "mat4"),

    ty(Doubles, "double").else_reserved(Core), ty(Doubles, "dvec2").else_reserved(Core),
    ty(Doubles, "dvec3").else_reserved(Core), ty(Doubles, "dvec4").else_reserved(Core),
    ty(Doubles, "dmat2"), ty(Doubles, "dmat3"), ty(Doubles, "dmat4"), ty(Doubles, "dmat2x3"), ty(Doubles, "dmat2x4"),
    ty(Doubles, "dmat3x2"), ty(Doubles, "dmat3x4"), ty(Doubles, "dmat4x2"), ty(Doubles, "dmat4x3"),
    alias(Doubles, "dmat2x2", "dmat2"), alias(Doubles, "dmat3x3", "dmat3"), alias(Doubles, "dmat4x4", "dmat4"),

    ty(Core, "sampler2D"), ty(Core, "samplerCube"),
    ty(Samplers3D, "sampler3D").else_reserved(Core),
    ty(ArraySamplers, "sampler2DArray"), ty(ArraySamplers, "sampler2DArrayShadow"),
    ty(IntegerSamplers, "isampler2D"), ty(IntegerSamplers, "isamplerCube"), ty(IntegerSamplers, "isampler3D"),
    ty(IntegerSamplers, "isampler2DArray"), ty(IntegerSamplers, "usampler2D"), ty(IntegerSamplers, "usamplerCube"),
    ty(IntegerSamplers, "usampler3D"), ty(IntegerSamplers, "usampler2DArray"),
    ty(ShadowSamplers, "sampler2DShadow").else_reserved(Core),
    ty(CubeShadowSamplers, "samplerCubeShadow"),
    ty(ExternalSamplers, "samplerExternalOES").else_reserved(ReservedInEssl),
    ty(Samplers1D, "sampler1D").else_reserved(Core), ty(Samplers1D, "sampler1DShadow").else_reserved(Core),
    ty(ArraySamplers1D, "sampler1DArray").else_reserved(ReservedSince300),
    ty(ArraySamplers1D, "sampler1DArrayShadow").else_reserved(ReservedSince300),
    ty(IntegerSamplers1D, "isampler1D").else_reserved(ReservedSince300),
    ty(IntegerSamplers1D, "usampler1D").else_reserved(ReservedSince300),
    ty(IntegerSamplers1D, "isampler1DArray").else_reserved(ReservedSince300),
    ty(IntegerSamplers1D, "usampler1DArray").else_reserved(ReservedSince300),
    ty(RectangleSamplers, "sampler2DRect").else_reserved(Core),
    ty(RectangleSamplers, "sampler2DRectShadow").else_reserved(Core),
    ty(IntegerRectangleSamplers, "isampler2DRect").else_reserved(ReservedSince300),
    ty(IntegerRectangleSamplers, "usampler2DRect").else_reserved(ReservedSince300),
    ty(BufferSamplers, "samplerBuffer").else_reserved(ReservedSince130),
    ty(BufferSamplers, "isamplerBuffer").else_reserved(ReservedSince130),
    ty(BufferSamplers, "usamplerBuffer").else_reserved(ReservedSince130),
    ty(MultisampleSamplers, "sampler2DMS").else_reserved(ReservedSince300),
    ty(MultisampleSamplers, "isampler2DMS").else_reserved(ReservedSince300),
    ty(MultisampleSamplers, "usampler2DMS").else_reserved(ReservedSince300),
    ty(MultisampleArraySamplers, "sampler2DMSArray").else_reserved(ReservedSince300),
    ty(MultisampleArraySamplers, "isampler2DMSArray").else_reserved(ReservedSince300),
    ty(MultisampleArraySamplers, "usampler2DMSArray").else_reserved(ReservedSince300),
    ty(CubeArraySamplers, "samplerCubeArray"), ty(CubeArraySamplers, "isamplerCubeArray"),
    ty(CubeArraySamplers, "usamplerCubeArray"), ty(CubeArraySamplers, "samplerCubeArrayShadow"),

    ty(Images, "image2D").else_reserved(ReservedSince130), ty(Images, "iimage2D").else_reserved(ReservedSince130),
    ty(Images, "uimage2D").else_reserved(ReservedSince130), ty(Images, "image3D").else_reserved(ReservedSince130),
    ty(Images, "iimage3D").else_reserved(ReservedSince130), ty(Images, "uimage3D").else_reserved(ReservedSince130),
    ty(Images, "imageCube").else_reserved(ReservedSince130), ty(Images, "iimageCube").else_reserved(ReservedSince130),
    ty(Images, "uimageCube").else_reserved(ReservedSince130), ty(Images, "image2DArray").else_reserved(ReservedSince130),
    ty(Images, "iimage2DArray").else_reserved(ReservedSince130), ty(Images, "uimage2DArray").else_reserved(ReservedSince130),
    ty(BufferImages, "imageBuffer").else_reserved(ReservedSince130),
    ty(BufferImages, "iimageBuffer").else_reserved(ReservedSince130),
    ty(BufferImages, "uimageBuffer").else_reserved(ReservedSince130),
    ty(CubeArrayImages, "imageCubeArray"), ty(CubeArrayImages, "iimageCubeArray"), ty(CubeArrayImages, "uimageCubeArray"),
    ty(DesktopImages, "image1D").else_reserved(ReservedSince130), ty(DesktopImages, "iimage1D").else_reserved(ReservedSince130),
    ty(DesktopImages, "uimage1D").else_reserved(ReservedSince130),
    ty(DesktopImages, "image1DArray").else_reserved(ReservedSince130),
    ty(DesktopImages, "iimage1DArray").else_reserved(ReservedSince130),
    ty(DesktopImages, "uimage1DArray").else_reserved(ReservedSince130),
    ty(DesktopImages, "image2DRect"), ty(DesktopImages, "iimage2DRect"), ty(DesktopImages, "uimage2DRect"),
    ty(DesktopImages, "image2DMS"), ty(DesktopImages, "iimage2DMS"), ty(DesktopImages, "uimage2DMS"),
    ty(DesktopImages, "image2DMSArray"), ty(DesktopImages, "iimage2DMSArray"), ty(DesktopImages, "uimage2DMSArray"),
    ty(AtomicCounters, "atomic_uint").else_reserved(ReservedSince300),

    keyword(PrecisionQualifiers, "lowp", Keyword::Precision(Precision::Low)).else_reserved(ReservedInEsslAnd120),
    keyword(PrecisionQualifiers, "mediump", Keyword::Precision(Precision::Medium)).else_reserved(ReservedInEsslAnd120),
    keyword(PrecisionQualifiers, "highp", Keyword::Precision(Precision::High)).else_reserved(ReservedInEsslAnd120),
    keyword(PrecisionQualifiers, "precision", Keyword::DefaultPrecision).else_reserved(ReservedInEsslAnd120),

    qualifier(InvariantQualifier, "invariant", Qualifier::Invariant),
    qualifier(InterpolationQualifiers, "smooth", Qualifier::Smooth),
    qualifier(InterpolationQualifiers, "flat", Qualifier::Flat).else_reserved(ReservedInEssl),
    qualifier(NoPerspectiveQualifier, "noperspective", Qualifier::NoPerspective).else_reserved(ReservedSince300),
    qualifier(CentroidQualifier, "centroid", Qualifier::Centroid),
    qualifier(SampleQualifier, "sample", Qualifier::Sample).else_reserved(ReservedSince300),
    qualifier(PatchQualifier, "patch", Qualifier::Patch).else_reserved(ReservedSince300),
    qualifier(PreciseQualifier, "precise", Qualifier::Precise),
    memory("coherent", Memory::COHERENT), memory("restrict", Memory::RESTRICT),
    memory("readonly", Memory::READ_ONLY), memory("writeonly", Memory::WRITE_ONLY),
    memory("volatile", Memory::VOLATILE).else_reserved(Core),
    qualifier(StorageBlocks, "buffer", Qualifier::Buffer),
    qualifier(SharedVariables, "shared", Qualifier::Shared),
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

    layout_word(ReservedUntil140, "packed"), layout_word(ReservedIn130, "row_major"),
    reserved(ReservedInEsslAnd130, "superp"),
    reserved(ReservedSince420, "resource"),
    reserved(ReservedSubroutine, "subroutine"),
];

#[rustfmt::skip]
const ALWAYS_RESERVED: [&str; 33] = [
    "asm", "cast", "class", "enum", "extern", "external", "fixed", "fvec2", "fvec3", "fvec4", "goto",
    "half", "hvec2", "hvec3", "hvec4", "inline", "input", "interface", "long", "namespace", "noinline",
    "output", "public", "sampler3DRect", "short", "sizeof", "static", "template", "this", "typedef",
    "union", "unsigned", "using",
];

const fn all_reserved<const COUNT: usize>(
    reserving: Feature,
    words: [&'static str; COUNT],
) -> [Row; COUNT] {
    let mut rows = [reserved(reserving, ""); COUNT];
    let mut at = 0;
    while at < COUNT {
        rows[at].word = words[at];
        at += 1;
    }
    rows
}

pub(crate) static TABLE: [Row; super::total_length(PARTS)] = super::joined(PARTS);

#[rustfmt::skip]
const PARTS: &[&[Row]] = &[
    KEYWORDS,
    &all_reserved(Core, ALWAYS_RESERVED),
    &all_reserved(ReservedInEssl, ["__samplerExternal2DY2YEXT"]),
    &all_reserved(ReservedInEsslAnd130, ["image1DArrayShadow", "image1DShadow", "image2DArrayShadow", "image2DShadow"]),
    &all_reserved(ReservedSince130, ["active", "common", "filter", "partition"]),
];
