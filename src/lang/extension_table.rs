//! Every extension that touches shaders: one row for each.

use super::{Availability, Spec};

pub(super) struct Row {
    /// In WebGL, or else in the registry.
    pub name: &'static str,
    /// In `#extension`, the usual one first.
    pub directive_names: &'static [&'static str],
    /// The versions and specs that may use it.
    pub availability: Availability,
}

const ESSL: Availability = Availability::essl(100);
/// WebGL 2 drops the extensions that ESSL 3.00 took in, even for its ESSL 1.00 shaders.
const ONLY_100: Availability = ESSL.before(300).except_under(Spec::WebGl2);
const SINCE_300: Availability = Availability::essl(300);

const NATIVE_100: Availability = ONLY_100.native();
const NATIVE_300: Availability = SINCE_300.native();
const NATIVE_310: Availability = Availability::essl(310).native();
const DESKTOP: Availability = Availability::glsl(110).native();

/// Rows of the form `Variant "name" availability;`, for an extension that `#extension` calls
/// `GL_name`. Other names for it follow an `or`, and those that replace that one an `as`.
macro_rules! extensions {
    ($($(#[$doc:meta])* $variant:ident $name:literal $(as $($own:literal)+)? $(or $other:literal)?: $way:expr;)*) => {
        /// An extension that adds to the shading language. Those from `OesGeometryShader` on exist
        /// only under the [native specs](Spec).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Extension { $(#[doc = concat!("`", $name, "`" $(, ", or `", $other, "`")?)] $(#[$doc])* $variant,)* }

        pub(super) const TABLE: &[Row] = &[$(Row {
            name: $name,
            directive_names: extensions!(@names $name $(as $($own)+)? $(or $other)?),
            availability: $way,
        },)*];

        impl Extension {
            /// Every extension that Chamfer knows.
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
        }
    };
    (@names $name:literal as $($own:literal)+) => { &[$($own),+] };
    (@names $name:literal $(or $other:literal)?) => { &[concat!("GL_", $name) $(, concat!("GL_", $other))?] };
}

extensions! {
    StandardDerivatives "OES_standard_derivatives": ONLY_100;
    FragDepth "EXT_frag_depth": ONLY_100;
    ShaderTextureLod "EXT_shader_texture_lod": ONLY_100;
    DrawBuffers "WEBGL_draw_buffers" as "GL_EXT_draw_buffers": ONLY_100;
    MultiDraw "WEBGL_multi_draw" as "GL_ANGLE_multi_draw": ESSL;
    Multiview "OVR_multiview2" as "GL_OVR_multiview2" "GL_OVR_multiview": SINCE_300;
    ClipCullDistance "WEBGL_clip_cull_distance" as "GL_ANGLE_clip_cull_distance": SINCE_300;
    ConservativeDepth "EXT_conservative_depth": SINCE_300;
    NoperspectiveInterpolation "NV_shader_noperspective_interpolation": SINCE_300;
    SampleVariables "OES_sample_variables": SINCE_300;
    MultisampleInterpolation "OES_shader_multisample_interpolation": SINCE_300;
    BlendFuncExtended "WEBGL_blend_func_extended" as "GL_EXT_blend_func_extended": ESSL;
    ///
    /// WebGL has no such extension, but Chromium lets every shader enable it, and so does Chamfer.
    /// Its sampler is translated as a `sampler2D`.
    ImageExternal "OES_EGL_image_external": ESSL;
    ///
    /// It is the same for ESSL 3.00, and as freely offered.
    ImageExternalEssl3 "OES_EGL_image_external_essl3": SINCE_300;

    OesGeometryShader "OES_geometry_shader" or "EXT_geometry_shader": NATIVE_310;
    OesGeometryPointSize "OES_geometry_point_size" or "EXT_geometry_point_size": NATIVE_310;
    OesTessellationShader "OES_tessellation_shader" or "EXT_tessellation_shader": NATIVE_310;
    OesTessellationPointSize "OES_tessellation_point_size" or "EXT_tessellation_point_size": NATIVE_310;
    OesGpuShader5 "OES_gpu_shader5" or "EXT_gpu_shader5": NATIVE_310;
    OesShaderIoBlocks "OES_shader_io_blocks" or "EXT_shader_io_blocks": NATIVE_310;
    OesTextureBuffer "OES_texture_buffer" or "EXT_texture_buffer": NATIVE_310;
    OesTextureCubeMapArray "OES_texture_cube_map_array" or "EXT_texture_cube_map_array": NATIVE_310;
    OesPrimitiveBoundingBox "OES_primitive_bounding_box" or "EXT_primitive_bounding_box": NATIVE_310;
    OesShaderImageAtomic "OES_shader_image_atomic": NATIVE_310;
    OesMultisampleArray "OES_texture_storage_multisample_2d_array": NATIVE_310;
    OesTexture3D "OES_texture_3D": NATIVE_100;
    KhrBlendEquationAdvanced "KHR_blend_equation_advanced": NATIVE_300;
    AndroidExtensionPack "ANDROID_extension_pack_es31a": NATIVE_310;
    ExtClipCullDistance "EXT_clip_cull_distance": NATIVE_300;
    ExtShaderImplicitConversions "EXT_shader_implicit_conversions": NATIVE_310;
    ExtShaderIntegerMix "EXT_shader_integer_mix": Availability::since(300, 130).native();
    ExtShadowSamplers "EXT_shadow_samplers": NATIVE_100;

    ArbArraysOfArrays "ARB_arrays_of_arrays": DESKTOP;
    ///
    /// No `#extension` changes it. A shader has it up to GLSL 1.40, or by its `#version` line.
    ArbCompatibility "ARB_compatibility": DESKTOP;
    ArbComputeShader "ARB_compute_shader": DESKTOP;
    ArbConservativeDepth "ARB_conservative_depth": DESKTOP;
    ArbCullDistance "ARB_cull_distance": DESKTOP;
    ArbDerivativeControl "ARB_derivative_control": DESKTOP;
    ArbDrawBuffers "ARB_draw_buffers": DESKTOP;
    ArbDrawInstanced "ARB_draw_instanced": DESKTOP;
    ArbEnhancedLayouts "ARB_enhanced_layouts": DESKTOP;
    ArbExplicitAttribLocation "ARB_explicit_attrib_location": DESKTOP;
    ArbExplicitUniformLocation "ARB_explicit_uniform_location": DESKTOP;
    ArbFragmentCoordConventions "ARB_fragment_coord_conventions": DESKTOP;
    ArbFragmentLayerViewport "ARB_fragment_layer_viewport": DESKTOP;
    ArbGpuShader5 "ARB_gpu_shader5": DESKTOP;
    ArbGpuShaderFp64 "ARB_gpu_shader_fp64": DESKTOP;
    ArbSampleShading "ARB_sample_shading": DESKTOP;
    ArbSeparateShaderObjects "ARB_separate_shader_objects": DESKTOP;
    ArbShaderAtomicCounters "ARB_shader_atomic_counters": DESKTOP;
    ArbShaderAtomicCounterOps "ARB_shader_atomic_counter_ops": DESKTOP;
    ArbShaderBitEncoding "ARB_shader_bit_encoding": DESKTOP;
    ArbShaderDrawParameters "ARB_shader_draw_parameters": DESKTOP;
    ArbShaderGroupVote "ARB_shader_group_vote": DESKTOP;
    ArbShaderImageLoadStore "ARB_shader_image_load_store": DESKTOP;
    ArbShaderImageSize "ARB_shader_image_size": DESKTOP;
    ArbShaderStorageBufferObject "ARB_shader_storage_buffer_object": DESKTOP;
    ArbShaderTextureImageSamples "ARB_shader_texture_image_samples": DESKTOP;
    ArbShaderTextureLod "ARB_shader_texture_lod": DESKTOP;
    ArbShadingLanguage420Pack "ARB_shading_language_420pack": DESKTOP;
    ArbShadingLanguagePacking "ARB_shading_language_packing": DESKTOP;
    ArbTessellationShader "ARB_tessellation_shader": DESKTOP;
    ArbTextureCubeMapArray "ARB_texture_cube_map_array": DESKTOP;
    ArbTextureGather "ARB_texture_gather": DESKTOP;
    ArbTextureMultisample "ARB_texture_multisample": DESKTOP;
    ArbTextureQueryLevels "ARB_texture_query_levels": DESKTOP;
    ArbTextureQueryLod "ARB_texture_query_lod": DESKTOP;
    ArbTextureRectangle "ARB_texture_rectangle": DESKTOP;
    ArbUniformBufferObject "ARB_uniform_buffer_object": DESKTOP;
    ArbVertexAttrib64Bit "ARB_vertex_attrib_64bit": DESKTOP;
    ArbViewportArray "ARB_viewport_array": DESKTOP;
    ExtTextureArray "EXT_texture_array": DESKTOP;
}

/// What an `#extension` for the first of each pair switches on or off with it.
pub(super) const IMPLIED: [(Extension, &[Extension]); 3] = {
    use Extension::*;
    [
        (OesGeometryShader, &[OesShaderIoBlocks]),
        (OesTessellationShader, &[OesShaderIoBlocks]),
        (
            AndroidExtensionPack,
            &[
                KhrBlendEquationAdvanced,
                SampleVariables,
                OesShaderImageAtomic,
                MultisampleInterpolation,
                OesMultisampleArray,
                OesGeometryShader,
                OesGpuShader5,
                OesPrimitiveBoundingBox,
                OesShaderIoBlocks,
                OesTessellationShader,
                OesTextureBuffer,
                OesTextureCubeMapArray,
            ],
        ),
    ]
};
