//! The switches of one compilation, under ANGLE's names.

/// `getter setter,` for each switch.
macro_rules! switches {
    ($($name:ident $setter:ident,)*) => {
        /// The guide to replacing `mozangle` says what each switch does.
        #[derive(Clone, Copy, Debug, Default)]
        #[allow(non_snake_case)]
        pub struct ShCompileOptions {
            $(pub(super) $name: bool,)*
        }

        #[allow(missing_docs, non_snake_case)]
        impl ShCompileOptions {$(
            pub fn $name(&self) -> u64 {
                self.$name.into()
            }

            pub fn $setter(&mut self, val: u64) {
                self.$name = val & 1 == 1;
            }
        )*}
    };
}

switches! {
    objectCode set_objectCode, variables set_variables, sourcePath set_sourcePath,
    intermediateTree set_intermediateTree, validateAST set_validateAST,
    validateLoopIndexing set_validateLoopIndexing, lineDirectives set_lineDirectives,
    removeInvariantAndCentroidForESSL3 set_removeInvariantAndCentroidForESSL3,
    emulateAbsIntFunction set_emulateAbsIntFunction,
    enforcePackingRestrictions set_enforcePackingRestrictions,
    clampIndirectArrayBounds set_clampIndirectArrayBounds,
    limitExpressionComplexity set_limitExpressionComplexity,
    limitCallStackDepth set_limitCallStackDepth, initGLPosition set_initGLPosition,
    initGLPointSize set_initGLPointSize, unfoldShortCircuit set_unfoldShortCircuit,
    initOutputVariables set_initOutputVariables,
    scalarizeVecAndMatConstructorArgs set_scalarizeVecAndMatConstructorArgs,
    regenerateStructNames set_regenerateStructNames,
    rewriteDoWhileLoops set_rewriteDoWhileLoops,
    expandSelectHLSLIntegerPowExpressions set_expandSelectHLSLIntegerPowExpressions,
    flattenPragmaSTDGLInvariantAll set_flattenPragmaSTDGLInvariantAll,
    HLSLGetDimensionsIgnoresBaseLevel set_HLSLGetDimensionsIgnoresBaseLevel,
    rewriteTexelFetchOffsetToTexelFetch set_rewriteTexelFetchOffsetToTexelFetch,
    addAndTrueToLoopCondition set_addAndTrueToLoopCondition,
    rewriteIntegerUnaryMinusOperator set_rewriteIntegerUnaryMinusOperator,
    emulateIsnanFloatFunction set_emulateIsnanFloatFunction,
    useUnusedStandardSharedBlocks set_useUnusedStandardSharedBlocks,
    rewriteFloatUnaryMinusOperator set_rewriteFloatUnaryMinusOperator,
    emulateAtan2FloatFunction set_emulateAtan2FloatFunction,
    initializeUninitializedLocals set_initializeUninitializedLocals,
    initializeBuiltinsForInstancedMultiview set_initializeBuiltinsForInstancedMultiview,
    selectViewInNvGLSLVertexShader set_selectViewInNvGLSLVertexShader,
    clampPointSize set_clampPointSize,
    addAdvancedBlendEquationsEmulation set_addAdvancedBlendEquationsEmulation,
    dontUseLoopsToInitializeVariables set_dontUseLoopsToInitializeVariables,
    skipD3DConstantRegisterZero set_skipD3DConstantRegisterZero,
    clampFragDepth set_clampFragDepth,
    rewriteRepeatedAssignToSwizzled set_rewriteRepeatedAssignToSwizzled,
    emulateGLDrawID set_emulateGLDrawID, initSharedVariables set_initSharedVariables,
    forceAtomicValueResolution set_forceAtomicValueResolution,
    emulateGLBaseVertexBaseInstance set_emulateGLBaseVertexBaseInstance,
    emulateSeamfulCubeMapSampling set_emulateSeamfulCubeMapSampling,
    takeVideoTextureAsExternalOES set_takeVideoTextureAsExternalOES,
    addBaseVertexToVertexID set_addBaseVertexToVertexID,
    removeDynamicIndexingOfSwizzledVector set_removeDynamicIndexingOfSwizzledVector,
    allowTranslateUniformBlockToStructuredBuffer set_allowTranslateUniformBlockToStructuredBuffer,
    addVulkanYUVLayoutQualifier set_addVulkanYUVLayoutQualifier,
    disableARBTextureRectangle set_disableARBTextureRectangle,
    rewriteRowMajorMatrices set_rewriteRowMajorMatrices,
    ignorePrecisionQualifiers set_ignorePrecisionQualifiers,
    addVulkanDepthCorrection set_addVulkanDepthCorrection,
    forceShaderPrecisionHighpToMediump set_forceShaderPrecisionHighpToMediump,
    useSpecializationConstant set_useSpecializationConstant,
    addVulkanXfbEmulationSupportCode set_addVulkanXfbEmulationSupportCode,
    addVulkanXfbExtensionSupportCode set_addVulkanXfbExtensionSupportCode,
    initFragmentOutputVariables set_initFragmentOutputVariables,
    generateSpirvThroughGlslang set_generateSpirvThroughGlslang,
    addExplicitBoolCasts set_addExplicitBoolCasts,
    roundOutputAfterDithering set_roundOutputAfterDithering,
    precisionSafeDivision set_precisionSafeDivision,
    passHighpToPackUnormSnormBuiltins set_passHighpToPackUnormSnormBuiltins,
    validatePerStageMaxUniformBlocks set_validatePerStageMaxUniformBlocks,
}

impl ShCompileOptions {
    /// Everything off.
    pub fn new() -> Self {
        Self::default()
    }

    /// What [`compile_and_translate`](super::shaders::ShaderValidator::compile_and_translate) uses.
    pub fn mozangle() -> Self {
        Self {
            objectCode: true,
            variables: true,
            emulateAbsIntFunction: true,
            emulateIsnanFloatFunction: true,
            emulateAtan2FloatFunction: true,
            clampIndirectArrayBounds: true,
            initGLPosition: true,
            enforcePackingRestrictions: true,
            limitExpressionComplexity: true,
            limitCallStackDepth: true,
            ..Self::new()
        }
    }
}
