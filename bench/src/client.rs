//! One client of `mozangle::shaders`, which `peers.rs` builds against the original and
//! `compilers.rs` against Chamfer's stand-in. It calls as Servo does, with a validator for each
//! shader.

use std::hint::black_box;

use shaders::{AsAngleEnum, BuiltInResources, CompileOptions, Output, ShaderSpec, ShaderValidator};

use super::shaders;
use crate::inputs::Input;
use crate::peers::Facts;

const FRAGMENT_SHADER: u32 = 0x8B30;
const VERTEX_SHADER: u32 = 0x8B31;

fn compile(input: &Input, translates: bool) -> Option<ShaderValidator> {
    let resources = BuiltInResources {
        MaxVertexAttribs: 16,
        MaxVertexUniformVectors: 4096,
        MaxFragmentUniformVectors: 4096,
        MaxVaryingVectors: 31,
        MaxVertexOutputVectors: 32,
        MaxFragmentInputVectors: 32,
        MaxVertexTextureImageUnits: 32,
        MaxTextureImageUnits: 32,
        MaxCombinedTextureImageUnits: 64,
        MaxDrawBuffers: 8,
        FragmentPrecisionHigh: 1,
        OES_standard_derivatives: 1,
        EXT_shader_texture_lod: 1,
        EXT_frag_depth: 1,
        EXT_draw_buffers: 1,
        ..BuiltInResources::default()
    };
    let stage = if input.is_vertex() { VERTEX_SHADER } else { FRAGMENT_SHADER };
    let validator = if input.is_webgl2 {
        ShaderValidator::for_webgl2(stage, Output::Essl, &resources)?
    } else {
        ShaderValidator::for_webgl(stage, Output::Essl, &resources)?
    };
    let mut options = CompileOptions::mozangle();
    options.set_objectCode(translates.into());
    options.set_initializeUninitializedLocals(translates.into());
    options.set_initOutputVariables(translates.into());
    validator.compile(&[&input.text], options).ok().map(|()| validator)
}

pub fn check(input: &Input) -> bool {
    compile(input, false).is_some()
}

pub fn translate(input: &Input) -> bool {
    compile(input, true).is_some_and(|validator| !black_box(validator.object_code()).is_empty())
}

pub fn facts(input: &Input) -> Option<Facts> {
    let validator = compile(input, true)?;
    Some((validator.uniform_name_map(), validator.get_num_unpacked_varying_vectors()))
}

/// Initialises the translator, and gives some constants that must be the same in both.
pub fn start() -> Result<Vec<u32>, &'static str> {
    shaders::initialize()?;
    let outputs = [Output::Essl, Output::Glsl, Output::GlslCore, Output::Glsl450Core];
    let mut constants = outputs.map(|output| output.as_angle_enum()).to_vec();
    constants.extend([ShaderSpec::WebGL2.as_angle_enum(), ShaderSpec::WebGL3.as_angle_enum()]);
    Ok(constants)
}
