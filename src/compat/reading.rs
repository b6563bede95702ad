//! What ANGLE's resources and switches mean for reading a shader.

use std::ffi::c_int;

use super::compile_options::ShCompileOptions;
use super::resources::ShBuiltInResources;
use crate::lang::limits::{ALL_PRIVATE_BYTES, CALL_DEPTH, TREE_DEPTH};
use crate::lang::{Directive, Extension, HouseRules, Limits, Spec};
use crate::options::Options;

const VECTOR_COMPONENTS: u32 = 4;
/// The default of `MaxFunctionParameters`, which holds even if the caller sets no limit.
const MOST_PARAMETERS: u32 = 1024;

pub(super) fn options(
    spec: Spec,
    resources: &ShBuiltInResources,
    switches: ShCompileOptions,
) -> Options {
    Options {
        spec: Some(spec),
        directives: Some(directives(spec, resources, switches)),
        limits: limits(resources, house_rules(resources, switches)),
        // ANGLE takes a float loop index in the subscript of a sampler array.
        allow_float_sampler_index: true,
        ..Options::default()
    }
}

fn count(value: c_int) -> u32 {
    value.max(0) as u32
}

fn directives(
    spec: Spec,
    resources: &ShBuiltInResources,
    switches: ShCompileOptions,
) -> Vec<Directive> {
    use Extension::*;
    // ANGLE has `gl_DrawID` only as a uniform.
    let multi_draw = if switches.emulateGLDrawID { resources.ANGLE_multi_draw } else { 0 };
    #[rustfmt::skip]
    let flags = [
        (resources.OES_standard_derivatives, "GL_OES_standard_derivatives", StandardDerivatives),
        (resources.EXT_frag_depth, "GL_EXT_frag_depth", FragDepth),
        (resources.EXT_shader_texture_lod, "GL_EXT_shader_texture_lod", ShaderTextureLod),
        (resources.EXT_draw_buffers, "GL_EXT_draw_buffers", DrawBuffers),
        (multi_draw, "GL_ANGLE_multi_draw", MultiDraw),
        (resources.OVR_multiview, "GL_OVR_multiview", Multiview),
        (resources.OVR_multiview2, "GL_OVR_multiview2", Multiview),
        (resources.EXT_clip_cull_distance, "GL_EXT_clip_cull_distance", ClipCullDistance),
        // WebGL's name for the same.
        (resources.EXT_clip_cull_distance, "GL_ANGLE_clip_cull_distance", ClipCullDistance),
        (resources.NV_shader_noperspective_interpolation, "GL_NV_shader_noperspective_interpolation", NoperspectiveInterpolation),
        (resources.OES_sample_variables, "GL_OES_sample_variables", SampleVariables),
        (resources.OES_shader_multisample_interpolation, "GL_OES_shader_multisample_interpolation", MultisampleInterpolation),
        (resources.EXT_blend_func_extended, "GL_EXT_blend_func_extended", BlendFuncExtended),
        (resources.OES_EGL_image_external, "GL_OES_EGL_image_external", ImageExternal),
        (resources.OES_EGL_image_external_essl3, "GL_OES_EGL_image_external_essl3", ImageExternalEssl3),
    ];
    let offered = flags.into_iter().filter(|&(flag, ..)| flag != 0);
    // WebGL has only the second version of multiview, so a page is not to learn of the first.
    let is_macro = |name| name != "GL_OVR_multiview" || !spec.is_webgl();
    offered
        .map(|(_, name, extension)| Directive { name, extension, is_macro: is_macro(name) })
        .collect()
}

fn house_rules(resources: &ShBuiltInResources, switches: ShCompileOptions) -> HouseRules {
    // No switch lifts a ceiling, since those keep the stack and the time in bounds.
    let within = |ceiling: u32, is_limited: bool, limit: c_int| {
        if is_limited { count(limit).min(ceiling) } else { ceiling }
    };
    let ShCompileOptions { limitExpressionComplexity, limitCallStackDepth, .. } = switches;
    let tree_depth =
        within(TREE_DEPTH.into(), limitExpressionComplexity, resources.MaxExpressionComplexity);
    let parameters =
        within(MOST_PARAMETERS, limitExpressionComplexity, resources.MaxFunctionParameters);
    HouseRules {
        tree_depth: tree_depth as u16,
        call_depth: within(CALL_DEPTH, limitCallStackDepth, resources.MaxCallStackDepth),
        parameters: parameters as usize,
        // ANGLE counts sizes in another way, which `checks` follows.
        private_variable_bytes: ALL_PRIVATE_BYTES - 1,
        read_back_essl: false,
        refuse_double_underscores: true,
        hide_draw_buffers: false,
    }
}

fn limits(resources: &ShBuiltInResources, house_rules: HouseRules) -> Limits {
    Limits {
        max_vertex_attribs: count(resources.MaxVertexAttribs),
        max_vertex_uniform_vectors: count(resources.MaxVertexUniformVectors),
        max_fragment_uniform_vectors: count(resources.MaxFragmentUniformVectors),
        max_varying_vectors: count(resources.MaxVaryingVectors),
        max_vertex_output_components: count(resources.MaxVertexOutputVectors)
            .saturating_mul(VECTOR_COMPONENTS),
        max_fragment_input_components: count(resources.MaxFragmentInputVectors)
            .saturating_mul(VECTOR_COMPONENTS),
        max_vertex_texture_image_units: count(resources.MaxVertexTextureImageUnits),
        max_texture_image_units: count(resources.MaxTextureImageUnits),
        max_combined_texture_image_units: count(resources.MaxCombinedTextureImageUnits),
        max_draw_buffers: count(resources.MaxDrawBuffers),
        max_dual_source_draw_buffers: count(resources.MaxDualSourceDrawBuffers),
        min_program_texel_offset: resources.MinProgramTexelOffset,
        max_program_texel_offset: resources.MaxProgramTexelOffset,
        max_clip_distances: count(resources.MaxClipDistances),
        max_cull_distances: count(resources.MaxCullDistances),
        max_combined_clip_and_cull_distances: count(resources.MaxCombinedClipAndCullDistances),
        max_views: count(resources.MaxViewsOVR),
        max_samples: count(resources.MaxSamples),
        fragment_precision_high: resources.FragmentPrecisionHigh != 0,
        house_rules,
        ..Limits::default()
    }
}
