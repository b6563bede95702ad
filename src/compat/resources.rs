//! The device's limits and extensions, under ANGLE's names and with its defaults.

use std::ffi::{c_char, c_int};

use crate::lang::limits::MIB;

const GIB: usize = 1 << 30;

/// The type of `HashFunction`. Chamfer cannot call one.
pub type ShHashFunction64 = Option<unsafe extern "C" fn(*const c_char, usize) -> u64>;

/// `name = default,` for each `int` field.
macro_rules! resources {
    ($($name:ident = $default:literal,)*) => {
        /// What a device offers. The guide to replacing `mozangle` lists the fields that have an effect.
        #[derive(Clone, Copy, Debug)]
        #[allow(missing_docs, non_snake_case)]
        pub struct ShBuiltInResources {
            $(pub $name: c_int,)*
            pub HashFunction: ShHashFunction64,
            pub MaxComputeWorkGroupCount: [u32; 3],
            pub MaxComputeWorkGroupSize: [u32; 3],
            pub MaxPointSize: f32,
            pub MaxVariableSizeInBytes: usize,
            pub MaxPrivateVariableSizeInBytes: usize,
        }

        impl ShBuiltInResources {
            /// The same as [`empty`](Self::empty), and not as the default.
            pub fn new() -> Self {
                Self::empty()
            }

            /// All zeros.
            pub fn empty() -> Self {
                Self {
                    $($name: 0,)*
                    HashFunction: None,
                    MaxComputeWorkGroupCount: [0; 3],
                    MaxComputeWorkGroupSize: [0; 3],
                    MaxPointSize: 0.0,
                    MaxVariableSizeInBytes: 0,
                    MaxPrivateVariableSizeInBytes: 0,
                }
            }
        }

        impl Default for ShBuiltInResources {
            fn default() -> Self {
                Self {
                    $($name: $default,)*
                    MaxComputeWorkGroupCount: [65_535; 3],
                    MaxComputeWorkGroupSize: [128, 128, 64],
                    MaxVariableSizeInBytes: 2 * GIB,
                    MaxPrivateVariableSizeInBytes: MIB,
                    ..Self::empty()
                }
            }
        }
    };
}

resources! {
    MaxVertexAttribs = 8, MaxVertexUniformVectors = 128, MaxVaryingVectors = 8,
    MaxVertexTextureImageUnits = 0, MaxCombinedTextureImageUnits = 8, MaxTextureImageUnits = 8,
    MaxFragmentUniformVectors = 16, MaxDrawBuffers = 1, OES_standard_derivatives = 0,
    OES_EGL_image_external = 0, OES_EGL_image_external_essl3 = 0,
    NV_EGL_stream_consumer_external = 0, ARB_texture_rectangle = 0, EXT_blend_func_extended = 0,
    EXT_draw_buffers = 0, EXT_frag_depth = 0, EXT_shader_texture_lod = 0,
    EXT_shader_framebuffer_fetch = 0, EXT_shader_framebuffer_fetch_non_coherent = 0,
    NV_shader_framebuffer_fetch = 0, NV_shader_noperspective_interpolation = 0,
    ARM_shader_framebuffer_fetch = 0, OVR_multiview = 0, OVR_multiview2 = 0,
    EXT_multisampled_render_to_texture = 0, EXT_multisampled_render_to_texture2 = 0,
    EXT_YUV_target = 0, EXT_geometry_shader = 0, OES_geometry_shader = 0,
    OES_shader_io_blocks = 0, EXT_shader_io_blocks = 0, EXT_gpu_shader5 = 0,
    EXT_shader_non_constant_global_initializers = 0,
    OES_texture_storage_multisample_2d_array = 0, OES_texture_3D = 0,
    ANGLE_shader_pixel_local_storage = 0, ANGLE_texture_multisample = 0, ANGLE_multi_draw = 0,
    ANGLE_base_vertex_base_instance = 0, WEBGL_video_texture = 0, APPLE_clip_distance = 0,
    OES_texture_cube_map_array = 0, EXT_texture_cube_map_array = 0, EXT_shadow_samplers = 0,
    OES_shader_multisample_interpolation = 0, OES_shader_image_atomic = 0,
    EXT_tessellation_shader = 0, OES_texture_buffer = 0, EXT_texture_buffer = 0,
    OES_sample_variables = 0, EXT_clip_cull_distance = 0, EXT_primitive_bounding_box = 0,
    OES_primitive_bounding_box = 0, ANGLE_base_vertex_base_instance_shader_builtin = 0,
    ANDROID_extension_pack_es31a = 0, KHR_blend_equation_advanced = 0, NV_draw_buffers = 0,
    FragmentPrecisionHigh = 0, MaxVertexOutputVectors = 16, MaxFragmentInputVectors = 15,
    MinProgramTexelOffset = -8, MaxProgramTexelOffset = 7, MaxFragmentUniformBlocks = 12,
    MaxVertexUniformBlocks = 12, MaxDualSourceDrawBuffers = 0, MaxViewsOVR = 4,
    MaxExpressionComplexity = 256, MaxCallStackDepth = 256, MaxFunctionParameters = 1024,
    MinProgramTextureGatherOffset = -8, MaxProgramTextureGatherOffset = 7, MaxImageUnits = 4,
    MaxSamples = 4, MaxVertexImageUniforms = 0, MaxFragmentImageUniforms = 0,
    MaxComputeImageUniforms = 4, MaxCombinedImageUniforms = 4, MaxUniformLocations = 1024,
    MaxCombinedShaderOutputResources = 4, MaxComputeUniformComponents = 512,
    MaxComputeTextureImageUnits = 16, MaxComputeAtomicCounters = 8,
    MaxComputeAtomicCounterBuffers = 1, MaxVertexAtomicCounters = 0,
    MaxFragmentAtomicCounters = 0, MaxCombinedAtomicCounters = 8, MaxAtomicCounterBindings = 1,
    MaxVertexAtomicCounterBuffers = 0, MaxFragmentAtomicCounterBuffers = 0,
    MaxCombinedAtomicCounterBuffers = 1, MaxAtomicCounterBufferSize = 32,
    MaxUniformBufferBindings = 32, MaxShaderStorageBufferBindings = 4,
    MaxComputeUniformBlocks = 12, MaxGeometryUniformComponents = 1024,
    MaxGeometryUniformBlocks = 12, MaxGeometryInputComponents = 64,
    MaxGeometryOutputComponents = 64, MaxGeometryOutputVertices = 256,
    MaxGeometryTotalOutputComponents = 1024, MaxGeometryTextureImageUnits = 16,
    MaxGeometryAtomicCounterBuffers = 0, MaxGeometryAtomicCounters = 0,
    MaxGeometryShaderStorageBlocks = 0, MaxGeometryShaderInvocations = 32,
    MaxGeometryImageUniforms = 0, MaxTessControlInputComponents = 64,
    MaxTessControlOutputComponents = 64, MaxTessControlTextureImageUnits = 16,
    MaxTessControlUniformComponents = 1024, MaxTessControlTotalOutputComponents = 2048,
    MaxTessControlImageUniforms = 0, MaxTessControlAtomicCounters = 0,
    MaxTessControlAtomicCounterBuffers = 0, MaxTessControlUniformBlocks = 12,
    MaxTessPatchComponents = 120, MaxPatchVertices = 32, MaxTessGenLevel = 64,
    MaxTessEvaluationInputComponents = 64, MaxTessEvaluationOutputComponents = 64,
    MaxTessEvaluationTextureImageUnits = 16, MaxTessEvaluationUniformComponents = 1024,
    MaxTessEvaluationImageUniforms = 0, MaxTessEvaluationAtomicCounters = 0,
    MaxTessEvaluationAtomicCounterBuffers = 0, MaxTessEvaluationUniformBlocks = 12,
    SubPixelBits = 8, MaxClipDistances = 8, MaxCullDistances = 8,
    MaxCombinedClipAndCullDistances = 8, MaxPixelLocalStoragePlanes = 0,
    MaxColorAttachmentsWithActivePixelLocalStorage = 0,
    MaxCombinedDrawBuffersAndPixelLocalStoragePlanes = 0,
}
