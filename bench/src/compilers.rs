//! What is timed: each compiler's whole work on one shader, from its text.

use std::hint::black_box;

use chamfer::{Shader, Stage, Target, TranslateOptions};

use crate::engines::{original, stand_in};
use crate::inputs::{Input, options};

#[derive(Clone, Copy)]
pub struct Compiler {
    pub name: &'static str,
    /// Says whether the shader was accepted.
    pub run: fn(&Input) -> bool,
}

const fn compiler(name: &'static str, run: fn(&Input) -> bool) -> Compiler {
    Compiler { name, run }
}

pub const SCAN: Compiler = compiler("A bare scan", scan);
pub const PLAIN: Compiler =
    compiler("Chamfer to SPIR-V", |it| translate(it, Target::Spirv, false).is_some());
pub const OPTIMIZED: Compiler =
    compiler("Chamfer to SPIR-V, -O", |it| translate(it, Target::Spirv, true).is_some());
pub const ESSL: Compiler = compiler("Chamfer to ESSL", stand_in::client::translate);
pub const CHECK: Compiler = compiler("Chamfer, check only", stand_in::client::check);
pub const ANGLE: Compiler = compiler("ANGLE to ESSL", original::client::translate);
pub const ANGLE_CHECK: Compiler = compiler("ANGLE, check only", original::client::check);
pub const GLSLANG: Compiler = compiler("glslang, check only", glslang);

/// The floor: it looks at each byte once, to count the words.
fn scan(input: &Input) -> bool {
    black_box(input.text.split_ascii_whitespace().count()) > 0
}

pub fn translate(input: &Input, target: Target, optimize: bool) -> Option<chamfer::Output> {
    let shader = Shader::compile(&input.text, input.stage, &options()).ok()?;
    let mut options = TranslateOptions::default();
    options.optimize = optimize;
    black_box(shader.translate(target, &options).ok())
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
