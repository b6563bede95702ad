//! Everything that some shaders have and others lack: one row for each, with the ways to have it.
//!
//! A feature is a part of the language, such as `switch`, or a rule that only some shaders are held
//! to. A way is an [`Availability`]: some versions, specs and stages, and perhaps an extension. So
//!
//! ```text
//! Derivatives: V100.fragment().with(StandardDerivatives), since(300, 110).fragment();
//! ```
//!
//! says that an ESSL 1.00 fragment shader has derivatives once it enables that extension, and that
//! one in ESSL 3.00 and later, or in GLSL 1.10 and later, always does.

use super::Extension::{self, *};
use super::{Availability, ExtensionSet, Spec, Version};
use crate::source::Stage::{
    self, Compute, Fragment, Geometry, TessControl, TessEvaluation, Vertex,
};

/// Every version.
const ANY: Availability = Availability::ALWAYS;
const ESSL: Availability = essl(100);
const GLSL: Availability = glsl(110);
/// ESSL 1.00 alone.
const V100: Availability = ESSL.before(300);
/// The specs whose verdicts are to be Chromium's, and the rest.
const BROWSER: Availability = ANY.in_browsers();
const NATIVE: Availability = ANY.native();
/// The compatibility profile, which is all that there is before GLSL 1.50.
const COMPATIBLE: Availability = by(ArbCompatibility);
/// The stages that may be the last before the rasteriser.
const BEFORE_RASTERIZER: &[Stage] = &[Vertex, TessEvaluation, Geometry];

const fn essl(first: u32) -> Availability {
    Availability::essl(first)
}

const fn glsl(first: u32) -> Availability {
    Availability::glsl(first)
}

const fn since(essl: u32, glsl: u32) -> Availability {
    Availability::since(essl, glsl)
}

const fn by(extension: Extension) -> Availability {
    ANY.with(extension)
}

/// From rows of the form `Name: one way, another way;`, makes the enum and its table of ways.
macro_rules! features {
    ($($(#[$doc:meta])* $name:ident: $($way:expr),+;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Feature { $($(#[$doc])* $name,)* }

        pub(super) const WAYS: &[&[Availability]] = &[$(&[$($way),+],)*];

        /// A page waits for this, so each row is folded to a few tests of bits, or to none.
        #[inline]
        pub(super) fn features_in_browsers(
            version: Version,
            spec: Spec,
            stage: Stage,
            enabled: ExtensionSet,
        ) -> [bool; WAYS.len()] {
            [$($(
                (const { $way.is_in_browsers() } && const { $way }.holds(version, spec, stage, enabled))
            )||+,)*]
        }
    };
}

features! {
    /// What every shader has.
    Core: ANY;
    /// The shader's own stage.
    OwnStage: ANY.in_stages(&[Vertex, Fragment]),
        since(320, 150).geometry(), by(OesGeometryShader).geometry(),
        since(320, 400).tessellation(), by(OesTessellationShader).tessellation(), by(ArbTessellationShader).tessellation(),
        since(310, 430).compute(), by(ArbComputeShader).compute();
    /// What Chromium lets pass, though the language forbids it, is only a warning.
    ChromiumLeniency: BROWSER;

    // The preprocessor. These cannot depend on an extension.
    /// Not even a comment or an empty line may come before `#version` (ESSL 3.00, section 3.3).
    VersionOnFirstLine: essl(300).in_browsers();
    /// `#extension` after some code is only a warning.
    LateExtensions: ANY.under(Spec::WebGl1);
    /// `#pragma STDGL invariant(all)`
    InvariantAll: V100, GLSL.before(130), ANY.except_in(Fragment);
    /// The operator `defined` may come out of a macro.
    DefinedFromMacros: ANY.outside_webgl();
    /// `core` or `compatibility` after the version's number, and the macro of each.
    Profiles: glsl(150);
    /// The macro `GL_FRAGMENT_PRECISION_HIGH`.
    HighPrecisionMacro: since(100, 130);
    /// `##` in a macro.
    TokenPasting: glsl(130);
    /// Any other `#` in a macro is an error, even if the macro is never used.
    HashInMacrosRefused: NATIVE;
    /// In `#if`, a name that is no macro is 0.
    UndefinedIsZero: GLSL;
    /// In `#if`, `>>` keeps the sign.
    SignedShiftInConditions: NATIVE;
    /// `#line` gives the number of its own line, and not of the next.
    LineNumbersItself: GLSL.before(330);
    /// `#pragma optimize` and `#pragma debug` may not stand in a function.
    PragmasOutsideFunctions: NATIVE;
    /// `f` after a number.
    NumberSuffixes: since(300, 120);
    /// An integer that 32 bits do not hold is only a warning.
    OversizedIntegers: V100, GLSL.before(130);
    /// A `float` is read as Chromium reads it, for a verdict can hang on that.
    ChromiumFloats: ANY.webgl();

    // Words
    /// The reserved words that later versions have set free.
    ReservedUntil140: V100, GLSL.before(140);
    ReservedIn130: glsl(130).before(140);
    /// The reserved words that ESSL 1.00 lets be names.
    ReservedSince300: essl(300);
    /// Those that the first desktop versions let be names too.
    ReservedSince130: since(300, 130);
    /// Chamfer has no subroutines, so their keyword is only reserved.
    ReservedSubroutine: since(300, 400);
    ReservedSince420: since(300, 420);
    /// Those that every ESSL has, and the desktop only from 1.20 or 1.30 on, or not at all.
    ReservedInEssl: ESSL;
    ReservedInEsslAnd120: since(100, 120);
    ReservedInEsslAnd130: since(100, 130);
    /// Names may not start with `webgl_` or `_webgl_`.
    WebGlPrefixes: ANY.webgl();

    // Types
    UnsignedIntegers: since(300, 130);
    NonSquareMatrices: since(300, 120);
    Doubles: glsl(400), by(ArbGpuShaderFp64);
    Samplers1D: GLSL;
    Samplers3D: since(300, 110), by(OesTexture3D);
    ArraySamplers: since(300, 130), by(ExtTextureArray);
    ArraySamplers1D: glsl(130), by(ExtTextureArray);
    IntegerSamplers: since(300, 130);
    IntegerSamplers1D: glsl(130);
    /// `sampler2DShadow`
    ShadowSamplers: since(300, 110), by(ExtShadowSamplers);
    CubeShadowSamplers: since(300, 130);
    /// Drivers have `ARB_texture_rectangle` switched on from the start.
    RectangleSamplers: GLSL;
    IntegerRectangleSamplers: glsl(140);
    BufferSamplers: since(320, 140), by(OesTextureBuffer);
    MultisampleSamplers: since(310, 150), by(ArbTextureMultisample);
    MultisampleArraySamplers: since(320, 150), by(ArbTextureMultisample), by(OesMultisampleArray);
    CubeArraySamplers: since(320, 400), by(ArbTextureCubeMapArray), by(OesTextureCubeMapArray);
    /// `samplerExternalOES`
    ExternalSamplers: by(ImageExternalEssl3), by(ImageExternal);
    Images: since(310, 420), by(ArbShaderImageLoadStore);
    /// The shapes and formats of image that ESSL lacks.
    DesktopImages: glsl(420), by(ArbShaderImageLoadStore);
    BufferImages: since(320, 420), by(ArbShaderImageLoadStore), by(OesTextureBuffer);
    CubeArrayImages: since(320, 420), by(ArbShaderImageLoadStore), by(OesTextureCubeMapArray);
    AtomicCounters: since(310, 420), by(ArbShaderAtomicCounters);
    /// Array types, constructors and `.length()`; arrays assigned, compared and returned whole.
    ArrayValues: since(300, 120);
    ArraysOfArrays: since(310, 430), by(ArbArraysOfArrays);
    /// An array with no size is as long as its constant subscripts need, or may get a size later.
    ImplicitSizes: GLSL;
    /// Its `.length()` is what it has in the end, and no constant.
    LateLengths: glsl(430), by(ArbShaderStorageBufferObject);
    /// Structs nested deeper than WebGL lets them.
    DeepStructs: ANY.outside_webgl();
    /// A struct may be defined in a field of another.
    NestedStructDefinitions: GLSL.before(120);

    // Qualifiers
    /// `attribute` and `varying`.
    LegacyQualifiers: V100, GLSL.before(420), COMPATIBLE;
    /// `in` and `out` on a global variable.
    GlobalInAndOut: since(300, 130), by(ArbExplicitAttribLocation), by(ArbSeparateShaderObjects),
        by(ArbFragmentCoordConventions), by(ArbConservativeDepth);
    /// `smooth` and `flat`.
    InterpolationQualifiers: since(300, 130);
    CentroidQualifier: since(300, 120);
    NoPerspectiveQualifier: glsl(130), by(NoperspectiveInterpolation);
    SampleQualifier: since(320, 400), by(MultisampleInterpolation), by(ArbGpuShader5);
    PatchQualifier: since(320, 400), by(OesTessellationShader), by(ArbTessellationShader);
    InvariantQualifier: since(100, 120);
    PreciseQualifier: since(320, 400), by(OesGpuShader5), by(ArbGpuShader5);
    /// `coherent`, `readonly` and the like.
    MemoryQualifiers: since(310, 420), by(ArbShaderImageLoadStore), by(ArbShaderStorageBufferObject);
    SharedVariables: since(310, 430), by(ArbComputeShader);
    AnyQualifierOrder: since(310, 420), by(ArbShadingLanguage420Pack);
    /// An input may be `invariant` too (ESSL 1.00, section 4.6.1).
    InvariantInputs: V100.fragment(), GLSL.except_in(Vertex);
    /// A fragment shader's output may not.
    InvariantVaryingsOnly: GLSL.before(130);
    /// `lowp`, `mediump`, `highp` and `precision`.
    PrecisionQualifiers: since(100, 130);
    /// They mean something. Without this, everything is `highp`.
    Precisions: ESSL;
    /// `float` has a default precision, and that of `int` is `highp` (ESSL 3.00, section 4.5.4).
    HighpByDefault: ANY.except_in(Fragment);
    /// `highp` exists whatever the device says.
    GuaranteedHighp: ANY.except_in(Fragment), since(300, 110);

    // `layout(...)`
    LayoutQualifiers: since(300, 140), by(ArbExplicitAttribLocation), by(ArbExplicitUniformLocation),
        by(ArbUniformBufferObject), by(ArbFragmentCoordConventions), by(ArbConservativeDepth),
        by(ArbShadingLanguage420Pack), by(ArbComputeShader), by(ArbTessellationShader),
        by(ArbSeparateShaderObjects), by(ArbShaderImageLoadStore), by(ArbShaderAtomicCounters);
    /// A declaration may have several lists, and say a thing twice. The last counts.
    RepeatedLayouts: since(310, 420), by(ArbShadingLanguage420Pack), by(ArbEnhancedLayouts);
    /// Its words may be in any case.
    CaselessLayouts: GLSL;
    /// The block layouts `shared` and `packed`, whose offsets the driver chooses (WebGL 2, "Only
    /// std140 layout supported in uniform blocks").
    DriverLayouts: ANY.outside_webgl();
    /// `location` on an attribute or a fragment output.
    EndLocations: since(300, 330), by(ArbExplicitAttribLocation);
    VaryingLocations: since(310, 410), by(ArbSeparateShaderObjects), by(ArbEnhancedLayouts);
    UniformLocations: since(310, 430), by(ArbExplicitUniformLocation);
    Bindings: since(310, 420), by(ArbShadingLanguage420Pack), by(ArbShaderAtomicCounters),
        by(ArbShaderStorageBufferObject);
    /// Constant expressions as values; `component`, `align`, a member's `offset`, and `xfb_`.
    EnhancedLayouts: glsl(440), by(ArbEnhancedLayouts);
    Offsets: since(310, 420), by(ArbShaderAtomicCounters), by(ArbEnhancedLayouts);
    /// `layout(index = ...)`, for the second colour of dual-source blending.
    BlendIndexLayout: by(BlendFuncExtended).fragment(), glsl(330).fragment(), by(ArbExplicitAttribLocation).fragment();
    /// `layout(num_views = ...) in;`
    ViewCountLayout: by(Multiview).vertex();
    /// `gl_FragDepth` declared again, with `layout(depth_less)` or the like.
    DepthLayouts: by(ConservativeDepth).fragment(), glsl(420).fragment(), by(ArbConservativeDepth).fragment();
    /// `gl_FragCoord` declared again, with `layout(origin_upper_left)` or the like.
    CoordinateLayouts: glsl(150).fragment(), by(ArbFragmentCoordConventions).fragment();
    EarlyTestsLayout: since(310, 420).fragment(), by(ArbShaderImageLoadStore).fragment();
    /// `layout(blend_support_multiply) out;` and the like.
    AdvancedBlendLayouts: essl(320).fragment(), by(KhrBlendEquationAdvanced).fragment();
    InvocationsLayout: since(320, 400).geometry(), by(OesGeometryShader).geometry(), by(ArbGpuShader5).geometry();
    /// `layout(stream = ...)`, `EmitStreamVertex` and `EndStreamPrimitive`.
    VertexStreams: glsl(400).geometry(), by(ArbGpuShader5).geometry();

    // Declarations
    UniformBlocks: since(300, 140), by(ArbUniformBufferObject);
    /// A block may have an instance name.
    BlockInstances: since(300, 150);
    StorageBlocks: since(310, 430), by(ArbShaderStorageBufferObject);
    /// Blocks of inputs and of outputs.
    PortBlocks: since(320, 150), by(OesShaderIoBlocks);
    StructVaryings: since(300, 150);
    /// A varying may nest arrays and structs in any way.
    NestedVaryings: GLSL;
    AttributeArrays: glsl(150);
    DoubleAttributes: glsl(410), by(ArbVertexAttrib64Bit);
    /// Inputs and outputs that hold integers.
    IntegerInterface: since(300, 130);
    /// An output that holds integers must be `flat`, as the fragment shader's input must.
    FlatIntegerOutputs: essl(300).before(310);
    /// A global's initialiser may read uniforms and other globals, as old pages have it do.
    LooseGlobalInitializers: V100.in_browsers();
    /// It may be any expression.
    AnyGlobalInitializers: GLSL;
    UniformInitializers: glsl(120);
    /// `{ ... }` as an initialiser, and any expression as that of a local `const`.
    InitializerLists: glsl(420), by(ArbShadingLanguage420Pack);
    /// A function may have more than one prototype (ESSL 3.00, section 4.2.3).
    RepeatedPrototypes: since(300, 110);
    /// A prototype may stand inside a function, and a variable may have a function's name.
    LocalPrototypes: GLSL.before(120);
    /// A function may have a built-in one's name, with other parameters.
    OverloadedBuiltins: V100;
    /// It may have the same parameters too.
    RedefinedBuiltins: GLSL;
    /// It then hides every built-in function of that name.
    HiddenBuiltins: GLSL.before(130);
    /// Even a definition may leave a parameter unnamed (ESSL 3.00, section 6.1.1).
    UnnamedParameters: ESSL;
    /// A variable of a function's body may hide a parameter.
    HiddenParameters: V100.outside_webgl();
    /// One of a loop's body may hide one of its header.
    HiddenLoopVariables: GLSL.before(130);
    /// A lone `;` may stand between global declarations.
    EmptyDeclarations: GLSL;

    // Expressions and statements
    /// `%`, `~`, the shifts and the bitwise operators.
    IntegerOperators: since(300, 130);
    /// An integer becomes a `float` by itself, and any number a `double`.
    ImplicitConversions: glsl(120), by(ExtShaderImplicitConversions);
    /// An `int` becomes a `uint` too, and of several overloads that fit, the best is called.
    RankedConversions: glsl(400), by(ArbGpuShader5), by(ExtShaderImplicitConversions);
    /// What a function returns is converted too.
    ConvertedResults: glsl(420), by(ArbShadingLanguage420Pack), by(ExtShaderImplicitConversions);
    MatrixFromMatrix: since(100, 120);
    /// `x.xxx` on a scalar, and `.length()` on a vector or a matrix.
    ScalarSwizzles: glsl(420), by(ArbShadingLanguage420Pack);
    VectorLengths: since(310, 420), by(ArbShadingLanguage420Pack);
    /// An array of samplers takes a subscript that is not constant. ESSL 3.00 forbids that (section
    /// 4.1.7).
    ComputedSamplerIndex: V100, GLSL.before(130), since(320, 400), by(OesGpuShader5), by(ArbGpuShader5);
    ComputedImageIndex: GLSL;
    ComputedBlockIndex: since(320, 400), by(OesGpuShader5), by(ArbGpuShader5);
    ComputedStorageIndex: glsl(400), by(ArbGpuShader5);
    ComputedOutputIndex: GLSL;
    /// `gl_FragData` takes a subscript that is not constant.
    ComputedFragDataIndex: ANY.except_under(Spec::WebGl2);
    /// `gl_FragData` past its first element.
    FragDataIndex: by(DrawBuffers), GLSL;
    /// `?:` on arrays and structs.
    CompoundConditionals: since(300, 110).outside_webgl();
    /// `void` as an operand of `?:` or `,`, and arrays as operands of `,` (WebGL 2, "Disallowed
    /// variants of GLSL ES 3.00 operators").
    AnyOperands: ANY.except_under(Spec::WebGl2);
    /// `a, b` is a constant expression if both sides are. ESSL 3.00 excludes it (section 4.3.3).
    ConstantSequences: V100, GLSL.before(430);
    /// A call of a built-in function on constants is a constant expression.
    ConstantCalls: since(100, 120);
    /// So is a derivative of a constant, which Chromium does not count.
    ConstantDerivatives: NATIVE;
    /// Constants are folded as Chromium folds them, for a verdict can hang on that.
    ChromiumFolding: ANY.webgl();
    Switch: since(300, 130);
    Discard: ANY.fragment();

    // Rules over a whole shader, and linking
    /// Loops and subscripts must keep to Appendix A of ESSL 1.00.
    AppendixA: V100.webgl();
    /// One variable may take all the room that the private ones have together.
    LargeVariables: NATIVE;
    /// The name `gl_DepthRangeParameters`.
    DepthRangeType: NATIVE;
    /// A loop that plainly never ends is an error, as in Chromium.
    EndlessLoopsRefused: essl(300).webgl();
    /// Of several fragment outputs, each states its location (ESSL 3.00, section 4.3.8.2).
    OutputLocationsRequired: ESSL;
    /// Both ends of a varying are `invariant`, or neither is (ESSL 1.00, section 4.6.4).
    InvarianceMatches: V100, GLSL.before(420);
    /// The members of a block have the same precisions in every stage.
    BlockPrecisionsMatch: ANY.webgl();
    /// No two attributes share a location, even if one is inactive (ESSL 3.00.6, section 12.46).
    InactiveAttributesTakeRoom: essl(300);
    /// A program has a vertex and a fragment shader, and both tessellation stages or neither.
    WholePipelines: ESSL;
    /// A shader links with one of another version of its language that has this too.
    MixedVersions: essl(300).native(), GLSL;
    /// Both ends of a varying have the same interpolation.
    InterpolationMatches: ESSL, GLSL.before(440);
    /// Both say `smooth`, or neither does.
    StatedSmoothMatches: GLSL.before(440);
    /// Both are `sample`, or neither is.
    SampleMatches: GLSL.before(430);
    /// A varying that is read must be written (GLSL 1.20, section 4.3.6).
    WrittenVaryings: GLSL.before(130);
    /// A vertex shader must write `gl_Position`.
    PositionRequired: GLSL.before(140);
    /// A uniform has the same precision even in a stage that never names it.
    UnusedPrecisionsMatch: essl(300).native();
    /// Attributes may overlap, and colours may have different components of one location.
    SharedLocations: GLSL;
    /// `gl_NextBuffer` and `gl_SkipComponents1` among the names for transform feedback.
    FeedbackMarkers: GLSL;

    // Built-in functions
    /// The hyperbolic functions, rounding, `modf`, `isnan`, and overloads on integers and `bool`.
    ExtendedMath: since(300, 130);
    /// `mix` that picks between integers or `bool`s.
    IntegerMix: since(310, 450), by(ExtShaderIntegerMix);
    /// `floatBitsToInt` and the like.
    FloatBits: since(300, 330), by(ArbShaderBitEncoding), by(ArbGpuShader5);
    /// `packHalf2x16`, `packSnorm2x16` and their inverses.
    Packing: since(300, 420), by(ArbShadingLanguagePacking);
    UnormPacking: since(300, 400), by(ArbShadingLanguagePacking), by(ArbGpuShader5);
    BytePacking: since(310, 400), by(ArbShadingLanguagePacking), by(ArbGpuShader5);
    /// `bitCount`, `uaddCarry`, `frexp` and the like.
    BitFunctions: since(310, 400), by(ArbGpuShader5);
    FusedMultiplyAdd: since(320, 400), by(OesGpuShader5), by(ArbGpuShader5);
    /// `outerProduct` and `transpose`.
    MatrixFunctions: since(300, 120);
    MatrixInverse: since(300, 140);
    MatrixDeterminant: since(300, 150);
    NoiseFunctions: GLSL;
    Derivatives: V100.fragment().with(StandardDerivatives), since(300, 110).fragment();
    /// `dFdxFine` and the like.
    DerivativeControl: glsl(450).fragment(), by(ArbDerivativeControl).fragment();
    /// `interpolateAtCentroid` and the like.
    InterpolationFunctions: since(320, 400).fragment(), by(MultisampleInterpolation).fragment(), by(ArbGpuShader5).fragment();
    /// They take a swizzle or a field of an input too.
    AnyInterpolants: GLSL;
    /// `anyInvocation` and the like, and the same with `ARB` after their names.
    Votes: glsl(460);
    VotesArb: by(ArbShaderGroupVote);
    /// `atomicAdd` and the like.
    BufferAtomics: since(310, 430), by(ArbShaderStorageBufferObject), by(ArbComputeShader);
    /// `atomicCounterAdd` and the like, and the same with `ARB` after their names.
    CounterOperations: glsl(460);
    CounterOperationsArb: by(ArbShaderAtomicCounterOps);
    ImageAtomics: since(320, 420), by(ArbShaderImageLoadStore), by(OesShaderImageAtomic);
    FloatImageExchange: since(320, 450), by(OesShaderImageAtomic);
    ImageSizes: since(310, 430), by(ArbShaderImageSize);
    /// `textureSamples` and `imageSamples`.
    SampleQueries: glsl(450), by(ArbShaderTextureImageSamples);
    /// `memoryBarrierBuffer` and the like.
    MemoryBarriers: since(310, 430), by(ArbComputeShader);
    Barrier: NATIVE.in_stages(&[TessControl, Compute]);

    // Built-in functions that read textures
    /// The texture functions that have the sampler's shape in their names, such as `texture2D`.
    LegacyTextures: V100, GLSL.before(420), COMPATIBLE;
    /// Their overloads that take a bias.
    LegacyBias: V100.fragment(), GLSL.before(420).fragment(), COMPATIBLE.fragment();
    /// `texture2DLod` and the like.
    LegacyLod: V100.vertex(), GLSL.before(420).vertex(), glsl(130).before(420), glsl(130).with(ArbCompatibility), by(ArbShaderTextureLod);
    /// The same three for 3D textures.
    Legacy3D: GLSL.before(420), COMPATIBLE, by(OesTexture3D);
    Legacy3DBias: GLSL.before(420).fragment(), COMPATIBLE.fragment(), by(OesTexture3D).fragment();
    Legacy3DLod: GLSL.before(420).vertex(), glsl(130).before(420), glsl(130).with(ArbCompatibility), by(ArbShaderTextureLod), by(OesTexture3D).vertex();
    /// And for the shapes that only the desktop had: 1D, rectangles and shadows.
    LegacyDesktop: GLSL.before(420), COMPATIBLE;
    LegacyDesktopBias: GLSL.before(420).fragment(), COMPATIBLE.fragment();
    LegacyDesktopLod: GLSL.before(420).vertex(), glsl(130).before(420), glsl(130).with(ArbCompatibility), by(ArbShaderTextureLod);
    /// `texture2DArray` and the like.
    LegacyArrays: by(ExtTextureArray);
    LegacyArrayLod: by(ExtTextureArray).vertex(), glsl(130).with(ExtTextureArray);
    LegacyArrayBias: by(ExtTextureArray).fragment();
    /// `texture2DGradARB` and the like.
    LegacyGradArb: by(ArbShaderTextureLod);
    /// `shadow2DEXT` and `shadow2DProjEXT`.
    LegacyShadowsExt: by(ExtShadowSamplers);
    /// `texture2DLodEXT` and the like.
    LegacyLodExt: V100.fragment().with(ShaderTextureLod);
    /// `texture2DGradEXT` and the like.
    LegacyGradExt: V100.with(ShaderTextureLod);
    /// `texture2D` and `texture2DProj` on a `samplerExternalOES`.
    LegacyExternal: V100.with(ImageExternal);
    /// The texture functions that take any shape of sampler, such as `texture`.
    Textures: since(300, 130);
    /// Their overloads that take a bias.
    TextureBias: since(300, 130).fragment();
    /// The same two for the shapes that ESSL lacks.
    DesktopTextures: glsl(130);
    DesktopBias: glsl(130).fragment();
    CubeArrayBias: since(320, 400).fragment(), by(ArbTextureCubeMapArray).fragment(), by(OesTextureCubeMapArray).fragment();
    /// Their overloads for a `samplerExternalOES`.
    ExternalTextures: by(ImageExternalEssl3);
    /// Those of the overloads for a `samplerExternalOES` that take a bias.
    ExternalBias: by(ImageExternalEssl3).fragment();
    /// `textureGather` of the first component.
    Gathers: since(310, 400), by(ArbTextureGather), by(ArbGpuShader5);
    /// Of any component, and of a shadow.
    ComponentGathers: since(310, 400), by(ArbGpuShader5);
    RectangleGathers: glsl(400), by(ArbGpuShader5);
    /// With an offset that is not constant, or with four offsets.
    ComputedGathers: since(320, 400), by(ArbGpuShader5), by(OesGpuShader5);
    /// `textureQueryLod`, and `textureQueryLOD`.
    LodQueries: glsl(400).fragment();
    LodQueriesArb: by(ArbTextureQueryLod).fragment();
    LevelQueries: glsl(430), by(ArbTextureQueryLevels);

    // Built-in variables
    /// `gl_Position`
    VertexOutputs: ANY.in_stages(BEFORE_RASTERIZER);
    /// `gl_PointSize`, by itself or in `gl_in` and `gl_out`.
    PointSizes: ANY.vertex(), GLSL.except_in(Fragment), by(OesGeometryPointSize).geometry(), by(OesTessellationPointSize).tessellation();
    VertexId: since(300, 130).vertex();
    InstanceId: since(300, 140).vertex(), by(ArbDrawInstanced).vertex();
    InstanceIdArb: by(ArbDrawInstanced).vertex();
    DrawId: by(MultiDraw).vertex(), glsl(460).vertex();
    /// `gl_BaseVertex` and `gl_BaseInstance`; and those and `gl_DrawID` with `ARB` after their names.
    DrawParameters: glsl(460).vertex();
    DrawParametersArb: by(ArbShaderDrawParameters).vertex();
    ViewId: by(Multiview);
    /// `gl_ClipDistance` and its limit.
    ClipDistances: by(ClipCullDistance), by(ExtClipCullDistance), glsl(130);
    CullDistances: by(ClipCullDistance), by(ExtClipCullDistance), glsl(450), by(ArbCullDistance);
    /// All that comes with one of these stages.
    TessControlStage: NATIVE.in_stages(&[TessControl]);
    TessEvaluationStage: NATIVE.in_stages(&[TessEvaluation]);
    TessellationStage: NATIVE.tessellation();
    GeometryStage: NATIVE.geometry();
    ComputeStage: NATIVE.compute();
    /// `gl_in`
    VertexArrays: NATIVE.in_stages(&[TessControl, TessEvaluation, Geometry]);
    InvocationId: NATIVE.in_stages(&[TessControl]), since(320, 400).geometry(), by(OesGeometryShader).geometry(), by(ArbGpuShader5).geometry();
    PrimitiveId: NATIVE.in_stages(&[TessControl, TessEvaluation, Geometry]), since(320, 150).fragment(), by(OesGeometryShader).fragment();
    Layer: NATIVE.geometry(), since(320, 430).fragment(), by(OesGeometryShader).fragment(), by(ArbFragmentLayerViewport).fragment();
    ViewportIndex: glsl(410).geometry(), by(ArbViewportArray).geometry(), glsl(430).fragment(), by(ArbFragmentLayerViewport).fragment();
    /// `gl_BoundingBox`, and the same with `OES` or `EXT` after its name.
    BoundingBox: essl(320).in_stages(&[TessControl]);
    BoundingBoxExt: by(OesPrimitiveBoundingBox).in_stages(&[TessControl]);
    /// `gl_FragCoord`, `gl_FrontFacing` and `gl_PointCoord`.
    FragmentInputs: ANY.fragment();
    HelperInvocation: since(310, 450).fragment();
    /// `gl_PointSize` and `gl_FragCoord` are `highp`, and else `mediump`.
    HighpBuiltins: since(300, 110);
    /// `gl_FragColor` and `gl_FragData`.
    ColorOutputs: V100.fragment(), GLSL.before(420).fragment(), COMPATIBLE.fragment();
    /// `gl_SecondaryFragColorEXT` and `gl_SecondaryFragDataEXT`.
    SecondaryColorOutputs: V100.fragment().with(BlendFuncExtended);
    /// `gl_FragDepth`
    DepthOutput: since(300, 110).fragment();
    /// `gl_FragDepthEXT`
    DepthOutputExt: V100.fragment().with(Extension::FragDepth);
    /// `gl_NumSamples` and `gl_MaxSamples`.
    SampleCount: by(SampleVariables), since(320, 400), by(ArbSampleShading);
    /// `gl_SampleID`, `gl_SamplePosition` and `gl_SampleMask`.
    SampleInputs: by(SampleVariables).fragment(), since(320, 400).fragment(), by(ArbSampleShading).fragment();
    SampleMaskInput: by(SampleVariables).fragment(), since(320, 400).fragment(), by(ArbGpuShader5).fragment();
    /// The state of the fixed-function pipeline, such as `gl_ModelViewMatrix`.
    FixedFunction: COMPATIBLE;
    /// `gl_Vertex`, `ftransform` and the like.
    FixedAttributes: COMPATIBLE.vertex();
    /// `gl_Color` and `gl_SecondaryColor`.
    FixedColorInputs: COMPATIBLE.in_stages(&[Vertex, Fragment]);

    // Built-in constants
    /// `gl_MaxDualSourceDrawBuffersEXT`
    DualSourceLimit: by(BlendFuncExtended);
    /// `gl_MaxVaryingVectors`
    VaryingLimit: V100, glsl(410);
    /// The limits on uniforms, in vectors.
    VectorLimits: since(100, 410);
    /// The limits on each stage's varyings, in vectors.
    StageLimits: essl(300);
    TexelOffsetLimits: since(300, 420), glsl(130).with(ArbShadingLanguage420Pack);
    /// The limits on uniforms and varyings, in components, that each of these versions added.
    Limits110: GLSL;
    Limits130: glsl(130);
    Limits150: glsl(150);
    GeometryLimits: since(320, 150), by(OesGeometryShader);
    TessellationLimits: since(320, 400), by(OesTessellationShader), by(ArbTessellationShader);
    ViewportLimit: glsl(410), by(ArbViewportArray);

    // What translation may count on
    /// A `mediump` integer has 16 bits and a `highp` one 32.
    FullWidthIntegers: since(300, 110);
    /// A subscript need not be made of loop indices and constants, as Appendix A of ESSL 1.00 asks.
    AnySubscripts: since(300, 110);
}
