//! What is timed: each compiler's whole work on one shader, from its text.

use std::hint::black_box;

use chamfer::{Extension, Options, Shader, Stage, Target, TranslateOptions};
use mozangle::shaders::{BuiltInResources, Output, ShaderValidator};

pub struct Input {
    pub text: String,
    stage: Stage,
    is_webgl2: bool,
}

impl Input {
    pub fn new(text: String, stage: Stage) -> Self {
        Self { is_webgl2: text.trim_start().starts_with("#version 300"), text, stage }
    }
}

pub struct Compiler {
    pub name: &'static str,
    /// Says whether the shader was accepted.
    pub run: fn(&Input) -> bool,
}

pub const PLAIN: &str = "Chamfer to SPIR-V";
pub const OPTIMIZED: &str = "Chamfer to SPIR-V, -O";
pub const ANGLE: &str = "ANGLE to ESSL";

pub static COMPILERS: [Compiler; 5] = [
    Compiler { name: PLAIN, run: |input| translate(input, Target::Spirv, false).is_some() },
    Compiler { name: OPTIMIZED, run: |input| translate(input, Target::Spirv, true).is_some() },
    Compiler { name: "Chamfer, check only", run: |input| check(input).is_some() },
    Compiler { name: ANGLE, run: angle },
    Compiler { name: "glslang, check only", run: glslang },
];

fn check(input: &Input) -> Option<Shader> {
    let mut options = Options::default();
    options.extensions = Extension::ALL.to_vec();
    Shader::compile(&input.text, input.stage, &options).ok()
}

pub fn translate(input: &Input, target: Target, optimize: bool) -> Option<chamfer::Output> {
    let mut options = TranslateOptions::default();
    options.optimize = optimize;
    black_box(check(input)?.translate(target, &options).ok())
}

/// As in Servo, each shader gets a validator of its own.
fn angle(input: &Input) -> bool {
    const FRAGMENT_SHADER: u32 = 0x8B30;
    const VERTEX_SHADER: u32 = 0x8B31;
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
    let stage = if input.stage == Stage::Vertex { VERTEX_SHADER } else { FRAGMENT_SHADER };
    let validator = match input.is_webgl2 {
        true => ShaderValidator::for_webgl2(stage, Output::Essl, &resources),
        false => ShaderValidator::for_webgl(stage, Output::Essl, &resources),
    };
    validator.is_some_and(|it| black_box(it.compile_and_translate(&[&input.text])).is_ok())
}

/// glslang makes SPIR-V only from ESSL 3.10 on, so it stops after parsing.
fn glslang(input: &Input) -> bool {
    use glslang::{CompilerOptions, ShaderInput, ShaderSource, ShaderStage};
    let stage = match input.stage {
        Stage::Vertex => ShaderStage::Vertex,
        _ => ShaderStage::Fragment,
    };
    let options = CompilerOptions { target: glslang::Target::None(None), ..Default::default() };
    let source = ShaderSource::from(input.text.as_str());
    let input = ShaderInput::new::<(&str, Option<&str>)>(&source, stage, &options, None, None);
    match (glslang::Compiler::acquire(), input) {
        (Some(compiler), Ok(input)) => glslang::Shader::new(compiler, input).parse().is_ok(),
        _ => false,
    }
}
