//! The languages that can be printed: one row for each, which says what it has.
//!
//! The printer asks a row for a [`TextFeature`], and never for its number. Those cover all that a
//! browser's shader may need. For the rest of the language there is the [`Offer`](super::Offer).

use self::TextFeature::*;
use crate::lang::Version::{self, *};
use crate::passes::Plan;

/// A version of desktop GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GlslVersion {
    /// The compatibility profile, whose built-in variables stay as they are. It is GLSL 1.20 for a
    /// browser's shader, and under a native spec the lowest version from the source's on that will do.
    Compatibility = 120,
    V130 = 130,
    V140 = 140,
    V150 = 150,
    V330 = 330,
    V400 = 400,
    V410 = 410,
    V420 = 420,
    V430 = 430,
    V440 = 440,
    V450 = 450,
    V460 = 460,
}

/// A version of ESSL that any shader can be translated to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum EsslVersion {
    V300 = 300,
    V310 = 310,
    V320 = 320,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TextFeature {
    // The text is spelled one way with each of these, and another way without.
    /// `lowp`, `mediump` and `highp`.
    Precisions,
    /// The extensions of ESSL, with the types that they bring.
    EsslExtensions,
    /// The names ending in `EXT` that they bring to ESSL 1.00.
    ExtNames,
    /// The limits that the front end knows, on sizes and on depth.
    EsslLimits,
    /// `invariant` may stand wherever ESSL allows it.
    EsslInvariance,
    /// An input may be `invariant`, and must be if the output that feeds it is.
    MatchedInvariance,
    /// It reserves words that ESSL does not.
    DesktopWords,
    /// `gl_FragColor` and `gl_FragData`.
    BuiltinColors,
    ArrayAssignment,
    Switch,
    /// `in` and `out`, for `attribute` and `varying`.
    InAndOut,
    /// `texture`, for `texture2D` and `textureCube`.
    OverloadedTextureReads,
    IntegerClamp,

    // A shader that needs one of these is refused without it. Each has a row in `NEEDS`.
    Essl300Basics,
    /// Gradients, and explicit levels in a fragment shader.
    TextureLod,
    Blocks,
    BlockInstances,
    InstanceId,
    Inverse,
    Determinant,
    StructVaryings,
    Locations,
    BlendIndex,
    FloatBits,
    SampleShading,
    SampleInputs,
    Packing,
    DepthLayouts,
    CullDistance,
    Multiview,
}

/// What a message calls each feature that a shader may need, and the extension that brings it.
#[rustfmt::skip]
const NEEDS: &[(TextFeature, &str, Option<&str>)] = &[
    (Essl300Basics,  "the integers, inputs and outputs of ESSL 3.00", None),
    (TextureLod,     "explicit levels",                  Some("GL_ARB_shader_texture_lod")),
    (Blocks,         "uniform blocks",                   Some("GL_ARB_uniform_buffer_object")),
    (BlockInstances, "instance names on uniform blocks", None),
    (InstanceId,     "`gl_InstanceID`",                  None),
    (Inverse,        "`inverse`",                        None),
    (Determinant,    "`determinant`",                    None),
    (StructVaryings, "structs as varyings",              None),
    (Locations,      "`layout(location)`",               Some("GL_ARB_explicit_attrib_location")),
    (BlendIndex,     "dual-source blending",             Some("GL_ARB_blend_func_extended")),
    (FloatBits,      "the bits of a `float`",            Some("GL_ARB_shader_bit_encoding")),
    (SampleShading,  "sample variables",                 Some("GL_ARB_sample_shading")),
    (SampleInputs,   "inputs for each sample",           Some("GL_ARB_gpu_shader5")),
    (Packing,        "the packing functions",            Some("GL_ARB_shading_language_packing")),
    (DepthLayouts,   "depth layouts",                    Some("GL_ARB_conservative_depth")),
    (CullDistance,   "`gl_CullDistance`",                Some("GL_ARB_cull_distance")),
    (Multiview,      "multiview",                        Some("GL_OVR_multiview2")),
];

// ESSL has what its own extensions bring, since the text keeps the source's `#extension` lines.
const ESSL_100: Language = Language::first(Essl100, &Plan::ESSL_100)
    .gains(&[Precisions, EsslExtensions, ExtNames, EsslLimits, EsslInvariance])
    .gains(&[MatchedInvariance, BuiltinColors, TextureLod]);
const ESSL_300: Language = (ESSL_100.next(Essl300).with_plan(&Plan::ESSL_300))
    .loses(&[ExtNames, MatchedInvariance, BuiltinColors])
    .gains(&[Essl300Basics, ArrayAssignment, Switch, InAndOut, OverloadedTextureReads])
    .gains(&[IntegerClamp, Blocks, BlockInstances, InstanceId, Inverse, Determinant])
    .gains(&[StructVaryings, Locations, FloatBits, Packing])
    .gains(&[BlendIndex, SampleShading, SampleInputs, DepthLayouts, CullDistance, Multiview]);
const ESSL_310: Language = ESSL_300.next(Essl310);
const ESSL_320: Language = ESSL_310.next(Essl320).with_plan(&Plan::ESSL_320);

const GLSL_120: Language = Language::first(Glsl120, &Plan::GLSL_120)
    .gains(&[DesktopWords, MatchedInvariance, BuiltinColors, ArrayAssignment])
    .by_extension(&[TextureLod]);
const GLSL_130: Language = (GLSL_120.next(Glsl130).with_plan(&Plan::GLSL_130))
    .loses(&[BuiltinColors])
    .gains(&[Essl300Basics, Switch, InAndOut, OverloadedTextureReads, IntegerClamp, TextureLod])
    .by_extension(&[Blocks, Locations, BlendIndex, FloatBits, SampleShading])
    .by_extension(&[Packing, DepthLayouts, CullDistance]);
const GLSL_140: Language = GLSL_130.next(Glsl140).gains(&[Blocks, InstanceId, Inverse]);
const GLSL_150: Language = (GLSL_140.next(Glsl150))
    .gains(&[BlockInstances, StructVaryings, Determinant])
    .by_extension(&[SampleInputs]);
const GLSL_330: Language = GLSL_150
    .next(Glsl330)
    .with_plan(&Plan::GLSL_330)
    .gains(&[Locations, BlendIndex, FloatBits])
    .by_extension(&[Multiview]);
const GLSL_400: Language =
    GLSL_330.next(Glsl400).with_plan(&Plan::GLSL_400).gains(&[SampleShading, SampleInputs]);
const GLSL_410: Language = GLSL_400.next(Glsl410);
const GLSL_420: Language =
    GLSL_410.next(Glsl420).loses(&[MatchedInvariance]).gains(&[Packing, DepthLayouts]);
const GLSL_430: Language = GLSL_420.next(Glsl430).with_plan(&Plan::GLSL_430);
const GLSL_440: Language = GLSL_430.next(Glsl440);
const GLSL_450: Language = GLSL_440.next(Glsl450).gains(&[CullDistance]);
const GLSL_460: Language = GLSL_450.next(Glsl460);

/// In each family, the oldest comes first.
#[rustfmt::skip]
static LANGUAGES: &[Language] = &[
    ESSL_100, ESSL_300, ESSL_310, ESSL_320,
    GLSL_120, GLSL_130, GLSL_140, GLSL_150, GLSL_330,
    GLSL_400, GLSL_410, GLSL_420, GLSL_430, GLSL_440, GLSL_450, GLSL_460,
];

#[derive(Clone, Copy)]
pub(crate) struct Language {
    pub version: Version,
    /// The passes that prepare a module for it.
    pub plan: &'static Plan,
    /// A bit for each [`TextFeature`].
    in_core: u64,
    in_extensions: u64,
}

impl Language {
    /// The versions of ESSL, or those of desktop GLSL, the oldest first.
    pub fn family(is_essl: bool) -> impl Iterator<Item = &'static Self> + Clone {
        LANGUAGES.iter().filter(move |row| row.version.is_essl() == is_essl)
    }

    /// The oldest ESSL from the one with this number on.
    pub fn essl(number: u32) -> &'static Self {
        Self::oldest_since(true, number)
    }

    /// The same for desktop GLSL.
    pub fn desktop(number: u32) -> &'static Self {
        Self::oldest_since(false, number)
    }

    fn oldest_since(is_essl: bool, number: u32) -> &'static Self {
        let oldest = Self::family(is_essl).find(|row| row.version.number() >= number);
        oldest.expect("the last version of each family has a row")
    }

    /// Whether it has a feature with no extension to ask for.
    #[inline]
    pub fn has(&self, feature: TextFeature) -> bool {
        self.in_core & bits(&[feature]) != 0
    }

    pub fn can_have(&self, feature: TextFeature) -> bool {
        (self.in_core | self.in_extensions) & bits(&[feature]) != 0
    }

    /// For a feature that it does not have: the extension to ask for, or a message if none will do.
    pub(super) fn extension_for(&self, feature: TextFeature) -> Result<&'static str, String> {
        let need = NEEDS.iter().find(|(needed, ..)| *needed == feature);
        let &(_, what, extension) = need.expect("what a shader may need has a row");
        if let Some(extension) = extension.filter(|_| self.can_have(feature)) {
            return Ok(extension);
        }
        let is_essl = self.version.is_essl();
        let (family, name) = if is_essl { ("ESSL", "ESSL") } else { ("desktop GLSL", "GLSL") };
        Err(match Self::family(is_essl).find(|row| row.can_have(feature)) {
            Some(first) => {
                let [own, first] = [self, first].map(|row| row.version.number());
                format!("{name} {own} lacks {what}: ask for {first} or later")
            }
            None => format!("{family} lacks {what}"),
        })
    }
}

/// How the rows are written: each as a change to the one before.
impl Language {
    const fn first(version: Version, plan: &'static Plan) -> Self {
        Self { version, plan, in_core: 0, in_extensions: 0 }
    }

    const fn next(self, version: Version) -> Self {
        Self { version, ..self }
    }

    const fn with_plan(self, plan: &'static Plan) -> Self {
        Self { plan, ..self }
    }

    const fn gains(self, features: &[TextFeature]) -> Self {
        Self { in_core: self.in_core | bits(features), ..self }
    }

    const fn loses(self, features: &[TextFeature]) -> Self {
        Self { in_core: self.in_core & !bits(features), ..self }
    }

    const fn by_extension(self, features: &[TextFeature]) -> Self {
        Self { in_extensions: self.in_extensions | bits(features), ..self }
    }
}

#[inline]
const fn bits(mut features: &[TextFeature]) -> u64 {
    let mut set = 0;
    while let [feature, rest @ ..] = features {
        set |= 1 << *feature as u32;
        features = rest;
    }
    set
}
