//! SPIRV-Tools as the judge of a module, and rspirv to read one.

use std::process::Command;

use chamfer::{Shader, Target, TranslateOptions};

use super::command::{Run, Scratch};

/// Runs one of the Khronos tools on a file with these bytes, and gives what it prints.
#[track_caller]
pub fn tool(command: &str, input: &[u8]) -> Vec<u8> {
    let (scratch, mut words) = (Scratch::with(&[]), command.split(' '));
    scratch.write("input", input);
    let run = Run::of(Command::new(words.next().unwrap()).args(words).arg(scratch.path("input")));
    assert_eq!(run.status, 0, "{command}: {}", run.stderr);
    run.stdout
}

pub fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[track_caller]
pub fn validate(module: &[u8]) {
    tool("spirv-val --target-env vulkan1.0", module);
}

/// The shader's module, once it has been validated.
#[track_caller]
pub fn module_of(shader: &Shader) -> rspirv::dr::Module {
    let module =
        shader.translate(Target::Spirv, &TranslateOptions::default()).unwrap().into_bytes();
    validate(&module);
    rspirv::dr::load_bytes(module).unwrap()
}
