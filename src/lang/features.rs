//! Everything that some shaders have and others lack: one row for each, with the ways to have it.
//!
//! A keyword, a built-in or a rule names the feature that it needs, and never a version. An error
//! reads the same row to say which version, stage or extension would give the feature.

use super::Extension::{self, *};
use super::{Availability, ExtensionSet, Spec, Version};
use crate::source::Stage;

const ANY: Availability = Availability::ALWAYS;
const V100: Availability = Availability::ONLY_100;
const V300: Availability = Availability::SINCE_300;

/// `Name: one way, another way;`
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $($way:expr),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($(#[$doc])* $name,)* }

        const WAYS: &[&[Availability]] = &[$(&[$($way),+],)*];

        impl Features {
            /// Those of a shader that has enabled these extensions.
            pub fn of(version: Version, spec: Spec, stage: Stage, enabled: ExtensionSet) -> Self {
                Self([$($(const { $way }.holds(version, spec, stage, enabled))||+,)*])
            }
        }
    };
}

features! {
    /// What every shader has.
    Core: ANY;

    // The preprocessor. These cannot depend on an extension.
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
    ReservedIn100: V100;
    ReservedSince300: V300;
    UnsignedIntegers: V300;
    NonSquareMatrices: V300;
    Samplers3D: V300;
    ArraySamplers: V300;
    IntegerSamplers: V300;
    ShadowSamplers: V300;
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
    InterpolationQualifiers: V300;
    CentroidQualifier: V300;
    NoPerspectiveQualifier: ANY.with(NoperspectiveInterpolation);
    SampleQualifier: ANY.with(MultisampleInterpolation);
    InvariantInputs: V100.fragment();
    /// `float` has a default precision, and that of `int` is `highp`.
    HighpByDefault: ANY.vertex();
    /// `highp` exists whatever the device says.
    GuaranteedHighp: ANY.vertex(), V300;
    LayoutQualifiers: V300;
    /// The block layouts `shared` and `packed`.
    DriverLayouts: ANY.outside_webgl();
    BlendIndexLayout: ANY.fragment().with(BlendFuncExtended);
    ViewCountLayout: ANY.vertex().with(Multiview);
    DepthLayouts: ANY.fragment().with(ConservativeDepth);

    // Declarations
    UniformBlocks: V300;
    StructVaryings: V300;
    IntegerInterface: V300;
    /// A global's initialiser may read uniforms and other globals, as old pages have it do.
    LooseGlobalInitializers: V100;
    RepeatedPrototypes: V300;
    /// A function may have a built-in one's name, with other parameters.
    OverloadedBuiltins: V100;
    /// A variable of a function's body may hide a parameter.
    HiddenParameters: V100.outside_webgl();

    // Expressions and statements
    /// `%`, `~`, the shifts and the bitwise operators.
    IntegerOperators: V300;
    ComputedSamplerIndex: V100;
    ComputedFragDataIndex: ANY.except_under(Spec::WebGl2);
    /// `gl_FragData` past its first element.
    FragDataIndex: ANY.with(DrawBuffers);
    /// `?:` on arrays and structs.
    CompoundConditionals: V300.outside_webgl();
    /// `void` as an operand of `?:` or `,`, and arrays as operands of `,`.
    AnyOperands: ANY.except_under(Spec::WebGl2);
    /// `a, b` is a constant expression if both sides are.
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
    /// No two attributes share a location, even if one is inactive (ESSL 3.00, section 12.46).
    InactiveAttributesTakeRoom: V300;

    // Built-in functions
    /// The hyperbolic functions, rounding, `modf`, `isnan`, and the overloads on integers and `bool`.
    ExtendedMath: V300;
    FloatBits: V300;
    Packing: V300;
    MatrixFunctions: V300;
    Derivatives: V100.fragment().with(StandardDerivatives), V300.fragment();
    InterpolationFunctions: V300.fragment().with(MultisampleInterpolation);
    /// The texture functions that have the sampler's shape in their names, such as `texture2D`.
    LegacyTextures: V100;
    LegacyBias: V100.fragment();
    LegacyLod: V100.vertex();
    LegacyLodExt: V100.fragment().with(ShaderTextureLod);
    LegacyGradExt: V100.with(ShaderTextureLod);
    LegacyExternal: V100.with(ImageExternal);
    Textures: V300;
    TextureBias: V300.fragment();
    ExternalTextures: V300.with(ImageExternalEssl3);
    ExternalBias: V300.fragment().with(ImageExternalEssl3);

    // Built-in variables
    VertexOutputs: ANY.vertex();
    VertexIds: V300.vertex();
    DrawId: ANY.vertex().with(MultiDraw);
    ViewId: V300.with(Multiview);
    Distances: V300.with(ClipCullDistance);
    FragmentInputs: ANY.fragment();
    /// `gl_PointSize` and `gl_FragCoord` are `highp`, and else `mediump`.
    HighpBuiltins: V300;
    ColorOutputs: V100.fragment();
    SecondaryColorOutputs: V100.fragment().with(BlendFuncExtended);
    DualSourceLimit: ANY.with(BlendFuncExtended);
    DepthOutput: V300.fragment();
    DepthOutputExt: V100.fragment().with(Extension::FragDepth);
    SampleCount: V300.with(SampleVariables);
    SampleInputs: V300.fragment().with(SampleVariables);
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
pub(crate) struct Features([bool; WAYS.len()]);

impl Features {
    #[inline]
    pub fn has(&self, feature: Feature) -> bool {
        self.0[feature as usize]
    }
}
