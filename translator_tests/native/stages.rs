//! Short ways to write the stages of a native program.

use chamfer::{Diagnostics, LinkOptions, Options, Program, Shader, Spec, Stage};

/// A stage, and its text: declarations, and then after a `|` the body of `main`.
pub type Part<'a> = (Stage, &'a str);

/// What a stage must say, which a test may say again in another way.
fn needed_layout(stage: Stage) -> &'static str {
    match stage {
        Stage::TessControl => "layout(vertices = 3) out;",
        Stage::TessEvaluation => "layout(triangles) in;",
        Stage::Geometry => "layout(triangles) in; layout(points, max_vertices = 1) out;",
        Stage::Compute => "layout(local_size_x = 1) in;",
        _ => "",
    }
}

/// A part whose text starts with `!` gets no layout but its own.
pub fn try_compile(version: &str, (stage, text): Part<'_>) -> Result<Shader, Diagnostics> {
    let (layout, text) =
        text.strip_prefix('!').map_or((needed_layout(stage), text), |own| ("", own));
    let (globals, body) = text.split_once('|').unwrap_or((text, ""));
    let is_essl = version.ends_with("es");
    let precision = if is_essl { "precision highp float; precision highp int;" } else { "" };
    let source =
        format!("#version {version}\n{precision}{layout}\n{globals}\nvoid main() {{ {body} }}");
    let spec = if is_essl { Spec::Gles32 } else { Spec::OpenGl };
    Shader::compile(&source, stage, &Options::for_spec(spec))
}

#[track_caller]
pub fn compile(version: &str, part: Part<'_>) -> Shader {
    try_compile(version, part).unwrap_or_else(|errors| panic!("{errors}\n{}", part.1))
}

#[track_caller]
pub fn link_with(
    version: &str,
    parts: &[Part<'_>],
    options: &LinkOptions,
) -> Result<Program, Diagnostics> {
    let shaders: Vec<_> = parts.iter().map(|&part| compile(version, part)).collect();
    Program::link_stages(&shaders.iter().collect::<Vec<_>>(), options)
}

#[track_caller]
pub fn link(version: &str, parts: &[Part<'_>]) -> Program {
    link_with(version, parts, &LinkOptions::default()).unwrap_or_else(|errors| panic!("{errors}"))
}
