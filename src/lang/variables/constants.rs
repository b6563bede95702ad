//! The built-in constants, whose values are the device's limits.

use super::{Role, Row, plain, row};
use crate::lang::Feature::{self, *};
use crate::lang::Precision::{High, Medium};
use crate::lang::{FEEDBACK_BUFFERS, Limits};

/// Some limits are given in components by the API and in vectors by the language, or the other way.
const VECTOR_COMPONENTS: u32 = 4;

type Value = fn(&Limits) -> i32;

// What several stages have the same limit on.
const UNIFORMS: Value = |limits| (limits.max_vertex_uniform_vectors * VECTOR_COMPONENTS) as i32;
const VARYINGS: Value = |limits| (limits.max_varying_vectors * VECTOR_COMPONENTS) as i32;
const PORTS: Value = |limits| limits.max_vertex_output_components as i32;
const SAMPLERS: Value = |limits| limits.max_vertex_texture_image_units as i32;
const IMAGES: Value = |limits| limits.native.max_image_uniforms as i32;
const COUNTERS: Value = |limits| limits.native.max_atomic_counters as i32;
const COUNTER_BUFFERS: Value = |limits| limits.native.max_atomic_counter_buffers as i32;

pub(super) const fn constant(name: &'static str, needs: Feature, value: Value) -> Row {
    row(name, needs, Role::Constant(value), Medium, plain("int"))
}

/// A limit on work groups, in x, y and z.
const fn three(name: &'static str, values: fn(&Limits) -> [u32; 3]) -> Row {
    row(name, SharedVariables, Role::Constants(values), High, plain("ivec3"))
}

#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    constant("gl_MaxVertexAttribs", Core, |limits| limits.max_vertex_attribs as i32),
    constant("gl_MaxVertexUniformVectors", VectorLimits, |limits| limits.max_vertex_uniform_vectors as i32),
    constant("gl_MaxFragmentUniformVectors", VectorLimits, |limits| limits.max_fragment_uniform_vectors as i32),
    constant("gl_MaxVaryingVectors", VaryingLimit, |limits| limits.max_varying_vectors as i32),
    constant("gl_MaxVertexOutputVectors", StageLimits, |limits| (limits.max_vertex_output_components / VECTOR_COMPONENTS) as i32),
    constant("gl_MaxFragmentInputVectors", StageLimits, |limits| (limits.max_fragment_input_components / VECTOR_COMPONENTS) as i32),
    constant("gl_MaxVertexTextureImageUnits", Core, SAMPLERS),
    constant("gl_MaxTextureImageUnits", Core, |limits| limits.max_texture_image_units as i32),
    constant("gl_MaxCombinedTextureImageUnits", Core, |limits| limits.max_combined_texture_image_units as i32),
    constant("gl_MaxDrawBuffers", Core, |limits| limits.max_draw_buffers as i32),
    constant("gl_MaxDualSourceDrawBuffersEXT", DualSourceLimit, |limits| limits.max_dual_source_draw_buffers as i32),
    constant("gl_MinProgramTexelOffset", TexelOffsetLimits, |limits| limits.min_program_texel_offset),
    constant("gl_MaxProgramTexelOffset", TexelOffsetLimits, |limits| limits.max_program_texel_offset),
    constant("gl_MaxClipDistances", ClipDistances, |limits| limits.max_clip_distances as i32),
    constant("gl_MaxCullDistances", CullDistances, |limits| limits.max_cull_distances as i32),
    constant("gl_MaxCombinedClipAndCullDistances", CullDistances, |limits| limits.max_combined_clip_and_cull_distances as i32),
    constant("gl_MaxSamples", SampleCount, |limits| limits.max_samples as i32),

    constant("gl_MaxVertexUniformComponents", Limits110, UNIFORMS),
    constant("gl_MaxFragmentUniformComponents", Limits110, |limits| (limits.max_fragment_uniform_vectors * VECTOR_COMPONENTS) as i32),
    constant("gl_MaxVaryingFloats", Limits110, VARYINGS),
    constant("gl_MaxVaryingComponents", Limits130, VARYINGS),
    constant("gl_MaxVertexOutputComponents", Limits150, PORTS),
    constant("gl_MaxGeometryVaryingComponents", Limits150, PORTS),
    constant("gl_MaxFragmentInputComponents", Limits150, |limits| limits.max_fragment_input_components as i32),
    constant("gl_MaxViewports", ViewportLimit, |limits| limits.native.max_viewports as i32),
    constant("gl_MaxTransformFeedbackBuffers", EnhancedLayouts, |_| FEEDBACK_BUFFERS as i32),
    constant("gl_MaxTransformFeedbackInterleavedComponents", EnhancedLayouts, |limits| limits.max_transform_feedback_interleaved_components as i32),

    constant("gl_MaxGeometryInputComponents", GeometryLimits, PORTS),
    constant("gl_MaxGeometryOutputComponents", GeometryLimits, PORTS),
    constant("gl_MaxGeometryTextureImageUnits", GeometryLimits, SAMPLERS),
    constant("gl_MaxGeometryUniformComponents", GeometryLimits, UNIFORMS),
    constant("gl_MaxGeometryOutputVertices", GeometryLimits, |limits| limits.native.max_geometry_output_vertices as i32),
    constant("gl_MaxGeometryTotalOutputComponents", GeometryLimits, |limits| limits.native.max_geometry_total_output_components as i32),

    constant("gl_MaxTessControlInputComponents", TessellationLimits, PORTS),
    constant("gl_MaxTessControlOutputComponents", TessellationLimits, PORTS),
    constant("gl_MaxTessControlTextureImageUnits", TessellationLimits, SAMPLERS),
    constant("gl_MaxTessControlUniformComponents", TessellationLimits, UNIFORMS),
    constant("gl_MaxTessControlTotalOutputComponents", TessellationLimits, |limits| limits.native.max_tess_control_total_output_components as i32),
    constant("gl_MaxTessPatchComponents", TessellationLimits, |limits| limits.native.max_tess_patch_components as i32),
    constant("gl_MaxPatchVertices", TessellationLimits, |limits| limits.native.max_patch_vertices as i32),
    constant("gl_MaxTessGenLevel", TessellationLimits, |limits| limits.native.max_tess_gen_level as i32),

    constant("gl_MaxTessEvaluationInputComponents", TessellationLimits, PORTS),
    constant("gl_MaxTessEvaluationOutputComponents", TessellationLimits, PORTS),
    constant("gl_MaxTessEvaluationTextureImageUnits", TessellationLimits, SAMPLERS),
    constant("gl_MaxTessEvaluationUniformComponents", TessellationLimits, UNIFORMS),

    constant("gl_MaxComputeTextureImageUnits", SharedVariables, SAMPLERS),
    constant("gl_MaxComputeUniformComponents", SharedVariables, UNIFORMS),
    three("gl_MaxComputeWorkGroupCount", |limits| [limits.native.max_compute_work_group_count; 3]),
    three("gl_MaxComputeWorkGroupSize", |limits| limits.native.work_group_size()),

    constant("gl_MaxVertexImageUniforms", Images, IMAGES),
    constant("gl_MaxTessControlImageUniforms", Images, IMAGES),
    constant("gl_MaxTessEvaluationImageUniforms", Images, IMAGES),
    constant("gl_MaxGeometryImageUniforms", Images, IMAGES),
    constant("gl_MaxFragmentImageUniforms", Images, IMAGES),
    constant("gl_MaxComputeImageUniforms", Images, IMAGES),
    constant("gl_MaxCombinedImageUniforms", Images, |limits| limits.native.max_combined_image_uniforms as i32),
    constant("gl_MaxImageUnits", Images, |limits| limits.native.max_image_units as i32),
    constant("gl_MaxImageSamples", DesktopImages, |limits| limits.max_samples as i32),
    constant("gl_MaxCombinedShaderOutputResources", Images, |limits| limits.native.max_combined_shader_output_resources as i32),
    constant("gl_MaxCombinedImageUnitsAndFragmentOutputs", DesktopImages, |limits| limits.native.max_combined_shader_output_resources as i32),

    constant("gl_MaxVertexAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxTessControlAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxTessEvaluationAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxGeometryAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxFragmentAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxComputeAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxCombinedAtomicCounters", AtomicCounters, COUNTERS),
    constant("gl_MaxVertexAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxTessControlAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxTessEvaluationAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxGeometryAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxFragmentAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxComputeAtomicCounterBuffers", AtomicCounters, COUNTER_BUFFERS),
    constant("gl_MaxCombinedAtomicCounterBuffers", AtomicCounters, |limits| limits.native.max_combined_atomic_counter_buffers as i32),
    constant("gl_MaxAtomicCounterBindings", AtomicCounters, |limits| limits.native.max_atomic_counter_buffer_bindings as i32),
    constant("gl_MaxAtomicCounterBufferSize", AtomicCounters, |limits| limits.native.max_atomic_counter_buffer_size as i32),
];
