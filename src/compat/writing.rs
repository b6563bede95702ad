//! What ANGLE's resources and switches mean for the text.

use super::compile_options::ShCompileOptions;
use super::resources::ShBuiltInResources;
use crate::api::{Output, Shader, Target, TranslateOptions};
use crate::diagnostic::{Code, Diagnostics, Report};
use crate::emit::glsl::{GlslVersion, Naming};
use crate::lang::{Extension, Version};
use crate::options::{Safety, Workarounds};
use crate::source::Stage;

/// What every translation has, whatever the switches.
pub(super) fn for_driver() -> TranslateOptions {
    // Servo asks the driver for each name with ANGLE's prefix, and reads no map.
    let naming = Naming { prefix: "_u".into(), longest: None, is_predictable: true };
    TranslateOptions { naming, for_driver: true, ..TranslateOptions::default() }
}

pub(super) fn translate(
    shader: &Shader,
    target: Target,
    resources: &ShBuiltInResources,
    switches: ShCompileOptions,
) -> Result<String, Diagnostics> {
    refuse_instanced_multiview(shader, switches)?;
    let options = TranslateOptions {
        safety: safety(shader.stage(), target, switches),
        workarounds: workarounds(shader, target, resources, switches),
        ..for_driver()
    };
    let Output::Text(text) = shader.translate(target, &options)? else {
        unreachable!("ESSL and GLSL are text");
    };
    Ok(with_device_extensions(text, resources))
}

/// Its caller would draw each view as an instance, so ordinary multiview would be a wrong result.
fn refuse_instanced_multiview(
    shader: &Shader,
    switches: ShCompileOptions,
) -> Result<(), Diagnostics> {
    let checked = &shader.checked;
    if !switches.initializeBuiltinsForInstancedMultiview
        || !checked.tree.extensions.contains(Extension::Multiview)
    {
        return Ok(());
    }
    let message =
        "multiview cannot be drawn as instances: it needs the driver's `GL_OVR_multiview2`";
    Err(checked.locate(Report::error(Code::TARGET_LACKS, checked.main_span(), message)))
}

fn safety(stage: Stage, target: Target, switches: ShCompileOptions) -> Safety {
    // In that language, a vertex shader that does not write the position fails to link.
    let needs_position =
        stage == Stage::Vertex && target == Target::Glsl(GlslVersion::Compatibility);
    Safety {
        clamp_indices: switches.clampIndirectArrayBounds,
        // Chamfer has one switch for all that ANGLE can initialise.
        zero_variables: needs_position
            || switches.initGLPosition
            || switches.initOutputVariables
            || switches.initFragmentOutputVariables
            || switches.initializeUninitializedLocals,
        ..Safety::default()
    }
}

/// Each holds for the outputs and versions that ANGLE has it for.
fn workarounds(
    shader: &Shader,
    target: Target,
    resources: &ShBuiltInResources,
    switches: ShCompileOptions,
) -> Workarounds {
    let is_desktop = matches!(target, Target::Glsl(_));
    let is_before_420 = matches!(target, Target::Glsl(version) if version < GlslVersion::V420);
    let drops_qualifiers =
        switches.removeInvariantAndCentroidForESSL3 && shader.version() != Version::Essl100;
    Workarounds {
        emulate_abs: switches.emulateAbsIntFunction && is_desktop,
        emulate_isnan: switches.emulateIsnanFloatFunction && is_desktop,
        emulate_atan: switches.emulateAtan2FloatFunction,
        unfold_short_circuits: switches.unfoldShortCircuit,
        pad_loop_conditions: switches.addAndTrueToLoopCondition,
        fetch_without_offset: switches.rewriteTexelFetchOffsetToTexelFetch && is_desktop,
        negate_by_subtracting: switches.rewriteFloatUnaryMinusOperator && is_desktop,
        initialize_point_size: switches.initGLPointSize,
        largest_point_size: switches.clampPointSize.then_some(resources.MaxPointSize),
        scalarize_constructors: switches.scalarizeVecAndMatConstructorArgs,
        index_without_swizzle: switches.removeDynamicIndexingOfSwizzledVector,
        zero_without_loops: switches.dontUseLoopsToInitializeVariables,
        use_blocks: switches.useUnusedStandardSharedBlocks,
        transpose_row_major: switches.rewriteRowMajorMatrices && is_desktop,
        drop_invariant: drops_qualifiers && shader.stage() == Stage::Vertex,
        drop_centroid: drops_qualifiers && is_before_420,
    }
}

/// Asks for each extension by the name that the device has it under. No text of the shader's own
/// can hold a `#`.
fn with_device_extensions(mut text: String, resources: &ShBuiltInResources) -> String {
    let has_only_first_multiview = resources.OVR_multiview != 0 && resources.OVR_multiview2 == 0;
    let other_names = [
        (resources.NV_draw_buffers != 0, "GL_EXT_draw_buffers", "GL_NV_draw_buffers"),
        (has_only_first_multiview, "GL_OVR_multiview2", "GL_OVR_multiview"),
    ];
    for (applies, usual, own) in other_names {
        if applies {
            text = text.replacen(&format!("#extension {usual} "), &format!("#extension {own} "), 1);
        }
    }
    text
}
