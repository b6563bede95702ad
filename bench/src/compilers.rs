//! What is timed: each compiler's whole work on one shader, from its text.

use std::hint::black_box;

use chamfer::{Extension, Options, Shader, Stage, Target, TranslateOptions};

use crate::engines::{original, stand_in};

pub struct Input {
    pub name: String,
    pub text: String,
    stage: Stage,
    pub is_webgl2: bool,
}

impl Input {
    pub fn new(name: String, text: String, stage: Stage) -> Self {
        Self { is_webgl2: text.trim_start().starts_with("#version 300"), name, text, stage }
    }

    pub fn is_vertex(&self) -> bool {
        self.stage == Stage::Vertex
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

pub static COMPILERS: [Compiler; 7] = [
    Compiler { name: PLAIN, run: |input| translate(input, Target::Spirv, false).is_some() },
    Compiler { name: OPTIMIZED, run: |input| translate(input, Target::Spirv, true).is_some() },
    Compiler { name: "Chamfer to ESSL", run: stand_in::client::translate },
    Compiler { name: "Chamfer, check only", run: stand_in::client::check },
    Compiler { name: ANGLE, run: original::client::translate },
    Compiler { name: "ANGLE, check only", run: original::client::check },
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
