//! ESSL and GLSL text from any source.

mod declarations;
mod refusals;
mod runs;

use chamfer::Target::Essl;
use chamfer::{LinkOptions, Options, Program, Shader, Spec, Stage, TranslateOptions};

use crate::support::shader;

fn compile(source: &str, stage: Stage) -> Shader {
    Shader::compile(source, stage, &Options::for_spec(Spec::OpenGl))
        .unwrap_or_else(|errors| panic!("{}\n{source}", errors.info_log()))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap()
}

/// The text of a desktop program for a browser, which must link under WebGL 2's rules.
#[track_caller]
fn ported(vertex: &str, fragment: &str) -> [String; 2] {
    let shaders = [compile(vertex, Stage::Vertex), compile(fragment, Stage::Fragment)];
    let program = Program::link(&shaders[0], &shaders[1], &LinkOptions::default()).unwrap();
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let output = program.translate(stage, Essl, &TranslateOptions::default()).unwrap();
        output.text().unwrap().to_owned()
    });
    shader::link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    [vertex, fragment]
}
