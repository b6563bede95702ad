//! Short ways to compile and link.

use chamfer::{
    Diagnostics, Extension, LinkOptions, Options, Program, Shader, Spec, Stage, Target,
    TranslateOptions, Workarounds,
};

/// The first lines of an ESSL 3.00 shader.
pub const ESSL_300: &str = "#version 300 es\nprecision highp float; precision highp int;\n";

/// The defaults, with every extension available.
pub fn options() -> Options {
    let mut options = Options::default();
    options.extensions = Extension::ALL.to_vec();
    options
}

pub fn stage_of(file_name: &str) -> Stage {
    if file_name.ends_with(".vert") { Stage::Vertex } else { Stage::Fragment }
}

#[track_caller]
pub fn compile(source: &str, stage: Stage) -> Shader {
    Shader::compile(source, stage, &options()).unwrap_or_else(|it| panic!("{it}\n{source}"))
}

/// Under OpenGL's rules, which take every version.
#[track_caller]
pub fn compile_native(source: &str, stage: Stage) -> Shader {
    Shader::compile(source, stage, &Options::for_spec(Spec::OpenGl))
        .unwrap_or_else(|errors| panic!("{}\n{source}", errors.info_log()))
}

#[track_caller]
pub fn link(vertex: &str, fragment: &str, options: &LinkOptions) -> Result<Program, Diagnostics> {
    Program::link(&compile(vertex, Stage::Vertex), &compile(fragment, Stage::Fragment), options)
}

pub fn optimized() -> TranslateOptions {
    let mut options = TranslateOptions::default();
    options.optimize = true;
    options
}

/// With every workaround but the size for points that have none, which would hide them.
pub fn with_workarounds(mut options: TranslateOptions) -> TranslateOptions {
    const LARGEST_POINT_SIZE: f32 = 255.0;
    options.workarounds = Workarounds::all(LARGEST_POINT_SIZE);
    options.workarounds.initialize_point_size = false;
    options
}

pub fn text_of(shader: &Shader, target: Target) -> String {
    shader.translate(target, &TranslateOptions::default()).unwrap().text().unwrap().to_owned()
}

pub fn codes(diagnostics: &Diagnostics) -> Vec<&'static str> {
    diagnostics.into_iter().map(|it| it.code).collect()
}
