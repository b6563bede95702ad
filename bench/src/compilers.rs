//! What is measured: a compiler's whole work on one shader, from its text.

use std::hint::black_box;

use chamfer::{Shader, Target, TranslateOptions};

use crate::inputs::{Input, options};

/// The client of `mozangle`, on Chamfer's stand-in for that crate.
#[path = "."]
#[allow(clippy::duplicate_mod)]
pub mod stand_in {
    use chamfer::mozangle::shaders;
    pub mod client;
}

#[derive(Clone, Copy)]
pub struct Compiler {
    pub name: &'static str,
    /// Says whether the shader was accepted.
    pub run: fn(&Input) -> bool,
}

/// The floor: it looks at each byte once, to count the words.
pub const SCAN: Compiler = Compiler {
    name: "A bare scan",
    run: |input| black_box(input.text.split_ascii_whitespace().count()) > 0,
};
pub const PLAIN: Compiler = Compiler {
    name: "Chamfer to SPIR-V",
    run: |input| translate(input, Target::Spirv, false).is_some(),
};
pub const OPTIMIZED: Compiler = Compiler {
    name: "Chamfer to SPIR-V, -O",
    run: |input| translate(input, Target::Spirv, true).is_some(),
};
pub const ESSL: Compiler = Compiler { name: "Chamfer to ESSL", run: stand_in::client::translate };
pub const CHECK: Compiler = Compiler { name: "Chamfer, check only", run: stand_in::client::check };
/// Not through the stand-in, which holds the uniforms to a device's limit.
pub const UNLIMITED_ESSL: Compiler = Compiler {
    name: "Chamfer to ESSL, any size",
    run: |input| translate(input, Target::Essl, false).is_some(),
};

pub fn translate(input: &Input, target: Target, optimize: bool) -> Option<chamfer::Output> {
    let shader = Shader::compile(&input.text, input.stage, &options()).ok()?;
    let mut options = TranslateOptions::default();
    options.optimize = optimize;
    black_box(shader.translate(target, &options).ok())
}
