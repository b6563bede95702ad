//! The one-line cases in `rules/`.
//!
//! A line `@ VERSION STAGE EXTENSION...` sets the scene for the lines after it; `_` stands for a
//! blank in the version. A case is `ok` or the code of the first error, and then `GLOBALS :: BODY`.
//! The stage's usual `layout` goes in front, unless the case starts with `!`.
//!
//! What is accepted must also give valid SPIR-V, and text that is accepted again.

use chamfer::{Diagnostics, GlslVersion, Options, Severity, Shader, Spec, Stage, Target};

use crate::support::files_in;
use crate::support::spirv::validate;

struct Scene {
    stage: Stage,
    preamble: String,
}

fn usual_layout(stage: Stage) -> &'static str {
    match stage {
        Stage::TessControl => "layout(vertices = 3) out;",
        Stage::TessEvaluation => "layout(triangles) in;",
        Stage::Geometry => "layout(triangles) in; layout(points, max_vertices = 3) out;",
        Stage::Compute => "layout(local_size_x = 4) in;",
        _ => "",
    }
}

fn compile(source: &str, stage: Stage) -> Result<Shader, Diagnostics> {
    Shader::compile(source, stage, &Options::for_spec(Spec::OpenGl))
}

impl Scene {
    fn of(line: &str) -> Self {
        let words: Vec<_> = line.split_whitespace().collect();
        let [version, stage, extensions @ ..] = &words[..] else { panic!("{line}") };
        let mut preamble = format!("#version {}\n", version.replace('_', " "));
        for name in extensions {
            preamble += &format!("#extension GL_{name} : require\n");
        }
        if version.ends_with("es") {
            preamble += "precision highp float;\n";
        }
        let stage = *Stage::ALL.iter().find(|known| known.name() == *stage).unwrap();
        Self { stage, preamble }
    }

    fn run(&self, text: &str) -> Result<(), Diagnostics> {
        let (layout, text) = match text.strip_prefix('!') {
            Some(rest) => ("", rest),
            None => (usual_layout(self.stage), text),
        };
        let (globals, body) = text.split_once("::").unwrap();
        let source = format!("{}{layout}\n{globals}\nvoid main() {{{body}\n}}", self.preamble);
        let shader = compile(&source, self.stage)?;
        let how = Default::default();
        validate(&shader.translate(Target::Spirv, &how)?.into_bytes());
        let is_essl = shader.version().is_essl();
        let target = if is_essl { Target::Essl } else { Target::Glsl(GlslVersion::V460) };
        compile(shader.translate(target, &how)?.text().unwrap(), self.stage).map(drop)
    }
}

#[test]
fn every_case_gets_its_verdict() {
    let mut faults = Vec::new();
    for (name, text) in files_in("translator_tests/native/rules") {
        let mut scene = None;
        for (number, line) in (1..).zip(text.lines()).filter(|(_, line)| !line.starts_with("//")) {
            let (expected, text) = line.split_once(' ').unwrap();
            if expected == "@" {
                scene = Some(Scene::of(text));
                continue;
            }
            println!("{name}:{number}");
            let errors = scene.as_ref().unwrap().run(text.trim_start()).err().unwrap_or_default();
            let first = errors.into_iter().find(|found| found.severity == Severity::Error);
            if first.map_or("ok", |error| error.code) != expected {
                let got =
                    first.map_or("ok".into(), |error| format!("{}: {}", error.code, error.message));
                faults.push(format!("{name}:{number}: {line}\n    gets {got}"));
            }
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_construct_of_another_version_names_what_has_it() {
    let cases = [
        ("330", Stage::Vertex, "float x[2][2];", &["GLSL 4.30", "GL_ARB_arrays_of_arrays"][..]),
        ("330", Stage::Vertex, "uniform dvec2 x;", &["GLSL 4.00", "GL_ARB_gpu_shader_fp64"]),
        ("330", Stage::Vertex, "int x = bitCount(1);", &["GLSL 4.00", "GL_ARB_gpu_shader5"]),
        ("330", Stage::Vertex, "vec4 x = gl_Vertex;", &["compatibility"]),
        ("330", Stage::Vertex, "layout(binding = 0) uniform sampler2D s;", &["GLSL 4.20"]),
        ("330", Stage::Vertex, "float x[] = {1.0};", &["GL_ARB_shading_language_420pack"]),
        ("120", Stage::Vertex, "int x = 5 % 2;", &["GLSL 1.30"]),
        ("120", Stage::Vertex, "float x = round(0.5);", &["GLSL 1.30"]),
        ("310 es", Stage::Vertex, "out B { vec4 x; };", &["ESSL 3.20", "GL_OES_shader_io_blocks"]),
        ("310 es", Stage::Geometry, "", &["ESSL 3.20", "GL_OES_geometry_shader"]),
        ("320 es", Stage::Vertex, "double x;", &["GLSL 4.00"]),
        ("400", Stage::Vertex, "subroutine void f();", &["no subroutines"]),
    ];
    for (version, stage, globals, words) in cases {
        let source = format!("#version {version}\n{globals}\nvoid main() {{}}");
        let errors = compile(&source, stage).unwrap_err();
        let said = format!("{} {:?}", errors[0].message, errors[0].help);
        assert!(words.iter().all(|word| said.contains(word)), "{source}\n{said}");
    }
}

#[test]
fn a_browser_has_none_of_it() {
    let refused = [
        "float x[2][2];",
        "buffer B { int x; };",
        "uniform highp image2D x;",
        "layout(binding = 0) uniform sampler2D x;",
        "out B { vec4 x; };",
        "int x = bitCount(1);",
        "float x = 1;",
        "float x[] = {1.0};",
        "const int x = gl_MaxImageUnits;",
    ];
    let accepted =
        "float buffer, shared, precise, dmat2, row_major; float fma(float x) { return x; }";
    for spec in [None, Some(Spec::WebGl2), Some(Spec::Gles3)] {
        let mut options = Options::for_spec(Spec::OpenGl);
        options.spec = spec;
        let verdict = |globals: &str, stage| {
            let source = format!("#version 300 es\n{globals}\nvoid main() {{}}");
            Shader::compile(&source, stage, &options).is_ok()
        };
        assert!(verdict(accepted, Stage::Vertex));
        for globals in refused {
            assert!(!verdict(globals, Stage::Vertex), "{globals}");
        }
        for stage in [Stage::TessControl, Stage::TessEvaluation, Stage::Geometry, Stage::Compute] {
            assert!(!verdict("", stage), "{stage}");
        }
    }
}
