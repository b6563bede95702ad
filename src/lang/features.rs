//! Everything that some shaders have and others lack: one row for each, with the ways to have it.
//!
//! A feature is a part of the language, such as `switch`, or a rule that only some shaders are held
//! to. A way is an [`Availability`]: some versions, specs and stages, and perhaps an extension. So
//!
//! ```text
//! Derivatives: V100.fragment().with(StandardDerivatives), V300.fragment();
//! ```
//!
//! says that an ESSL 1.00 fragment shader has derivatives once it enables that extension, and that
//! a later one always does. [`Features::of`] works out all rows for one shader.
//!
//! A keyword, a built-in or a rule names the feature that it needs, and never a version. An error
//! reads the same row to say which version, stage or extension would give the feature.

use super::Extension::{self, *};
use super::{Availability, ExtensionSet, Spec, Version};
use crate::source::Stage;

/// Every version.
const ANY: Availability = Availability::ALWAYS;
/// ESSL 1.00 alone.
const V100: Availability = Availability::ONLY_100;
/// ESSL 3.00 and whatever follows it.
const V300: Availability = Availability::SINCE_300;

/// From rows of the form `Name: one way, another way;`, makes the enum, its table of ways, and
/// [`Features::of`], in which each row is folded to a few tests of bits.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $($way:expr),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($(#[$doc])* $name,)* }

        const WAYS: &[&[Availability]] = &[$(&[$($way),+],)*];

        impl Features {
            /// Those of a shader that has enabled these extensions.
            pub fn of(version: Version, spec: Spec, stage: Stage, enabled: ExtensionSet) -> Self {
                let by_feature = [$($(const { $way }.holds(version, spec, stage, enabled))||+,)*];
                Self { by_feature }
            }
        }
    };
}

features! {
    /// What every shader has.
    Core: ANY;

    // The preprocessor. These cannot depend on an extension.
    /// Not even a comment or an empty line may come before `#version` (ESSL 3.00, section 3.3).
    VersionOnFirstLine: V300;
    /// `#extension` after some code is only a warning.
    LateExtensions: ANY.under(Spec::WebGl1);
    /// `#pragma STDGL invariant(all)`
    InvariantAll: V100, ANY.vertex();
    /// The operator `defined` may come out of a macro.
    DefinedFromMacros: ANY.outside_webgl();
    /// `u` and `f` after a number.
    NumberSuffixes: V300;
    /// An integer that 32 bits do not hold is only a warning.
    OversizedIntegers: V100;
    /// A `float` is read as Chromium reads it, for a verdict can hang on that.
    ChromiumFloats: ANY.webgl();

    // Words and types
    /// The reserved words that later versions have set free.
    ReservedIn100: V100;
    /// The reserved words that ESSL 1.00 lets be names.
    ReservedSince300: V300;
    UnsignedIntegers: V300;
    NonSquareMatrices: V300;
    Samplers3D: V300;
    ArraySamplers: V300;
    IntegerSamplers: V300;
    ShadowSamplers: V300;
    /// `samplerExternalOES`
    ExternalSamplers: ANY.with(ImageExternalEssl3), ANY.with(ImageExternal);
    /// Array types, constructors and `.length()`; arrays assigned, compared and returned whole.
    ArrayValues: V300;
    /// Structs nested deeper than WebGL lets them.
    DeepStructs: ANY.outside_webgl();
    /// Names may not start with `webgl_` or `_webgl_`.
    WebGlPrefixes: ANY.webgl();

    // Qualifiers
    /// `attribute` and `varying`.
    LegacyQualifiers: V100;
    /// `in` and `out` on a global variable.
    GlobalInAndOut: V300;
    /// `smooth` and `flat`.
    InterpolationQualifiers: V300;
    CentroidQualifier: V300;
    NoPerspectiveQualifier: ANY.with(NoperspectiveInterpolation);
    SampleQualifier: ANY.with(MultisampleInterpolation);
    /// An input may be `invariant` too (ESSL 1.00, section 4.6.1).
    InvariantInputs: V100.fragment();
    /// `float` has a default precision, and that of `int` is `highp` (ESSL 3.00, section 4.5.4).
    HighpByDefault: ANY.vertex();
    /// `highp` exists whatever the device says.
    GuaranteedHighp: ANY.vertex(), V300;
    LayoutQualifiers: V300;
    /// The block layouts `shared` and `packed`, whose offsets the driver chooses (WebGL 2, "Only
    /// std140 layout supported in uniform blocks").
    DriverLayouts: ANY.outside_webgl();
    /// `layout(index = ...)`, for the second colour of dual-source blending.
    BlendIndexLayout: ANY.fragment().with(BlendFuncExtended);
    /// `layout(num_views = ...) in;`
    ViewCountLayout: ANY.vertex().with(Multiview);
    /// `gl_FragDepth` declared again, with `layout(depth_less)` or the like.
    DepthLayouts: ANY.fragment().with(ConservativeDepth);

    // Declarations
    UniformBlocks: V300;
    StructVaryings: V300;
    /// Inputs and outputs that hold integers.
    IntegerInterface: V300;
    /// A global's initialiser may read uniforms and other globals, as old pages have it do.
    LooseGlobalInitializers: V100;
    /// A function may have more than one prototype (ESSL 3.00, section 4.2.3).
    RepeatedPrototypes: V300;
    /// A function may have a built-in one's name, with other parameters.
    OverloadedBuiltins: V100;
    /// A variable of a function's body may hide a parameter.
    HiddenParameters: V100.outside_webgl();

    // Expressions and statements
    /// `%`, `~`, the shifts and the bitwise operators.
    IntegerOperators: V300;
    /// An array of samplers takes a subscript that is not constant. ESSL 3.00 forbids that (section
    /// 4.1.7).
    ComputedSamplerIndex: V100;
    /// `gl_FragData` takes a subscript that is not constant.
    ComputedFragDataIndex: ANY.except_under(Spec::WebGl2);
    /// `gl_FragData` past its first element.
    FragDataIndex: ANY.with(DrawBuffers);
    /// `?:` on arrays and structs.
    CompoundConditionals: V300.outside_webgl();
    /// `void` as an operand of `?:` or `,`, and arrays as operands of `,` (WebGL 2, "Disallowed
    /// variants of GLSL ES 3.00 operators").
    AnyOperands: ANY.except_under(Spec::WebGl2);
    /// `a, b` is a constant expression if both sides are. ESSL 3.00 excludes it (section 4.3.3).
    ConstantSequences: V100;
    /// Constants are folded as Chromium folds them, for a verdict can hang on that.
    ChromiumFolding: ANY.webgl();
    Switch: V300;
    Discard: ANY.fragment();

    // Rules over a whole shader, and linking
    /// Loops and subscripts must keep to Appendix A of ESSL 1.00.
    AppendixA: V100.webgl();
    /// A loop that plainly never ends is an error, as in Chromium.
    EndlessLoopsRefused: V300.webgl();
    /// Both ends of a varying are `invariant`, or neither is (ESSL 1.00, section 4.6.4).
    InvarianceMatches: V100;
    /// The members of a block have the same precisions in every stage.
    BlockPrecisionsMatch: ANY.webgl();
    /// No two attributes share a location, even if one is inactive (ESSL 3.00.6, section 12.46).
    InactiveAttributesTakeRoom: V300;

    // Built-in functions
    /// The hyperbolic functions, rounding, `modf`, `isnan`, and overloads on integers and `bool`.
    ExtendedMath: V300;
    /// `floatBitsToInt` and the like.
    FloatBits: V300;
    /// `packHalf2x16` and the like.
    Packing: V300;
    /// `outerProduct`, `transpose`, `determinant` and `inverse`.
    MatrixFunctions: V300;
    Derivatives: V100.fragment().with(StandardDerivatives), V300.fragment();
    /// `interpolateAtCentroid` and the like.
    InterpolationFunctions: V300.fragment().with(MultisampleInterpolation);
    /// The texture functions that have the sampler's shape in their names, such as `texture2D`.
    LegacyTextures: V100;
    /// Their overloads that take a bias.
    LegacyBias: V100.fragment();
    /// `texture2DLod` and the like.
    LegacyLod: V100.vertex();
    /// `texture2DLodEXT` and the like.
    LegacyLodExt: V100.fragment().with(ShaderTextureLod);
    /// `texture2DGradEXT` and the like.
    LegacyGradExt: V100.with(ShaderTextureLod);
    /// `texture2D` and `texture2DProj` on a `samplerExternalOES`.
    LegacyExternal: V100.with(ImageExternal);
    /// The texture functions that take any shape of sampler, such as `texture`.
    Textures: V300;
    /// Their overloads that take a bias.
    TextureBias: V300.fragment();
    /// Their overloads for a `samplerExternalOES`.
    ExternalTextures: V300.with(ImageExternalEssl3);
    /// Those of the overloads for a `samplerExternalOES` that take a bias.
    ExternalBias: V300.fragment().with(ImageExternalEssl3);

    // Built-in variables
    /// `gl_Position` and `gl_PointSize`.
    VertexOutputs: ANY.vertex();
    /// `gl_VertexID` and `gl_InstanceID`.
    VertexIds: V300.vertex();
    DrawId: ANY.vertex().with(MultiDraw);
    ViewId: V300.with(Multiview);
    /// `gl_ClipDistance`, `gl_CullDistance` and their limits.
    Distances: V300.with(ClipCullDistance);
    /// `gl_FragCoord`, `gl_FrontFacing` and `gl_PointCoord`.
    FragmentInputs: ANY.fragment();
    /// `gl_PointSize` and `gl_FragCoord` are `highp`, and else `mediump`.
    HighpBuiltins: V300;
    /// `gl_FragColor` and `gl_FragData`.
    ColorOutputs: V100.fragment();
    /// `gl_SecondaryFragColorEXT` and `gl_SecondaryFragDataEXT`.
    SecondaryColorOutputs: V100.fragment().with(BlendFuncExtended);
    /// `gl_MaxDualSourceDrawBuffersEXT`
    DualSourceLimit: ANY.with(BlendFuncExtended);
    /// `gl_FragDepth`
    DepthOutput: V300.fragment();
    /// `gl_FragDepthEXT`
    DepthOutputExt: V100.fragment().with(Extension::FragDepth);
    /// `gl_NumSamples` and `gl_MaxSamples`.
    SampleCount: V300.with(SampleVariables);
    /// `gl_SampleID`, `gl_SamplePosition` and the two sample masks.
    SampleInputs: V300.fragment().with(SampleVariables);
    /// `gl_MaxVaryingVectors`
    VaryingLimit: V100;
    /// The limits on each stage's varyings, and on texel offsets.
    StageLimits: V300;

    // What translation may count on
    /// A `mediump` integer has 16 bits and a `highp` one 32.
    FullWidthIntegers: V300;
    /// A subscript need not be made of loop indices and constants, as Appendix A of ESSL 1.00 asks.
    AnySubscripts: V300;
}

impl Feature {
    /// A shader has the feature if any one of these holds.
    pub fn ways(self) -> impl Iterator<Item = Availability> + Clone {
        WAYS[self as usize].iter().copied()
    }

    /// The first version that has it with no extension, for a message to suggest.
    pub fn first_version(self) -> Option<Version> {
        let gives =
            |version| self.ways().any(|way| way.extension.is_none() && way.has_version(version));
        Version::ALL.iter().copied().find(|&version| gives(version))
    }
}

/// The features that one shader has. It changes only at an `#extension`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Features {
    /// A byte for each, since a test of one is a single instruction.
    by_feature: [bool; WAYS.len()],
}

impl Features {
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.by_feature[feature as usize]
    }
}
