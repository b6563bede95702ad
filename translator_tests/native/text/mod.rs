//! ESSL and GLSL text from any source.

mod declarations;
mod refusals;
mod runs;

use chamfer::Target::Essl;
use chamfer::{LinkOptions, Program, Stage, TranslateOptions};

use crate::support::shader::{self, compile_native};

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap()
}

/// The text of a desktop program for a browser, which must link under WebGL 2's rules.
#[track_caller]
fn ported(vertex: &str, fragment: &str) -> [String; 2] {
    let shaders =
        [compile_native(vertex, Stage::Vertex), compile_native(fragment, Stage::Fragment)];
    let program = Program::link(&shaders[0], &shaders[1], &LinkOptions::default()).unwrap();
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let output = program.translate(stage, Essl, &TranslateOptions::default()).unwrap();
        output.text().unwrap().to_owned()
    });
    shader::link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    [vertex, fragment]
}
