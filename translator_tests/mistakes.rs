//! The mistakes that people make: what each is told, and which of them `check --fix` mends.

use std::fmt::Write;

use chamfer::{Diagnostic, LinkOptions, Shader, Stage};
use insta::assert_snapshot;

use crate::support::project::Project;
use crate::support::shader::{link, options, stage_of};

const GLOBALS_100: &str = "precision mediump float;\nuniform sampler2D map;\nvarying vec2 uv;\n";
const GLOBALS_300: &str =
    "#version 300 es\nprecision mediump float;\nuniform sampler2D map;\nin vec2 uv;\n";
const LOCALS: &str = "void main() {\nfloat f; int i; vec3 v; mat3 m;\n";

/// A line of `mistakes.txt`, and the one that may follow it.
struct Mistake {
    place: &'static str,
    wrong: &'static str,
    mended: Option<&'static str>,
    is_valid_once_mended: bool,
}

impl Mistake {
    fn file_name(&self) -> &'static str {
        if self.place == "vertex" { "a.vert" } else { "a.frag" }
    }

    fn shader_with(&self, text: &str) -> String {
        let text = text.replace("\\n", "\n");
        match self.place {
            "main" => format!("{GLOBALS_100}{LOCALS}{text}\n}}\n"),
            "main 300" => format!("{GLOBALS_300}{LOCALS}{text}\n}}\n"),
            "global" => format!("{GLOBALS_100}{text}\n"),
            "global 300" => format!("{GLOBALS_300}{text}\n"),
            "vertex" | "fragment" => format!("{text}\n"),
            other => panic!("there is no place `{other}`"),
        }
    }
}

fn mistakes() -> Vec<Mistake> {
    let mut mistakes: Vec<Mistake> = Vec::new();
    for line in include_str!("mistakes.txt").lines() {
        if line.is_empty() || line.starts_with('#') {
            continue;
        }
        if let Some((arrow @ ("=> " | "~> "), mended)) = line.split_at_checked(3) {
            let mistake = mistakes.last_mut().unwrap();
            mistake.mended = Some(mended);
            mistake.is_valid_once_mended = arrow == "=> ";
        } else {
            let (place, wrong) = line.split_once(": ").unwrap();
            mistakes.push(Mistake { place, wrong, mended: None, is_valid_once_mended: false });
        }
    }
    mistakes
}

/// All the words of a diagnostic but its list of overloads.
fn describe(diagnostic: &Diagnostic) -> String {
    let mut text = format!("  {}\n", diagnostic.message);
    let related = diagnostic.related.iter().map(|place| &place.message);
    for label in [&diagnostic.label].into_iter().chain(related).filter(|label| !label.is_empty()) {
        writeln!(text, "    at: {label}").unwrap();
    }
    for help in diagnostic.help.iter().filter(|help| !help.starts_with("there is `")) {
        writeln!(text, "    help: {help}").unwrap();
    }
    if let Some(fix) = &diagnostic.fix {
        writeln!(text, "    fix: {:?}", fix.replacement).unwrap();
    }
    text
}

#[test]
fn each_mistake_is_explained() {
    let mut all = String::new();
    for mistake in mistakes() {
        let source = mistake.shader_with(mistake.wrong);
        let compiled = Shader::compile(&source, stage_of(mistake.file_name()), &options());
        writeln!(all, "{}: {}", mistake.place, mistake.wrong).unwrap();
        all.extend(compiled.expect_err(&source).iter().map(describe));
    }
    assert_snapshot!(all);
}

#[test]
fn only_certain_fixes_are_applied() {
    let mut failures = String::new();
    for mistake in mistakes() {
        let name = mistake.file_name();
        let project =
            Project::with(&[(name, &mistake.shader_with(mistake.wrong)), ("package.json", "{}")]);
        let run = project.run(&format!("check --fix {name}"));
        let expected = mistake.shader_with(mistake.mended.unwrap_or(mistake.wrong));
        if project.read(name) != expected || (run.status == 0) != mistake.is_valid_once_mended {
            writeln!(failures, "{}\n{}{run}", mistake.wrong, project.read(name)).unwrap();
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[test]
fn a_shader_from_hlsl_is_mended_in_a_script_and_keeps_its_layout() {
    let script =
        |shader: &str| format!("const shader = /* glsl */ `\n{shader}`;\n").replace('\n', "\r\n");
    let wrong = "    precision mediump float;
    static const float3 WARM = { 1, 0.8, 0.6 }; // a lamp

    // One pixel.
    void main() {
        gl_FragColor = float4( shade( frac( gl_FragCoord.x ) ), 1 );
    }
    float3 shade( float level ) {
        return lerp( (float3)0, WARM, saturate( level * 2 ) );
    }\n";
    let right = "    precision mediump float;
    const vec3 WARM = vec3( 1, 0.8, 0.6 ); // a lamp

    vec3 shade( float level );
    // One pixel.
    void main() {
        gl_FragColor = vec4( shade( fract( gl_FragCoord.x ) ), 1 );
    }
    vec3 shade( float level ) {
        return mix( vec3(0), WARM, clamp( level * 2.0, 0.0, 1.0 ) );
    }\n";
    let project = Project::with(&[("a.js", &script(wrong))]);
    project.output("check --fix a.js");
    assert_eq!(project.read("a.js"), script(right));
}

#[test]
fn a_function_that_is_nearly_main_is_pointed_at() {
    let source = "void mainImage(out lowp vec4 color, in lowp vec2 place) {}";
    let errors = Shader::compile(source, Stage::Fragment, &options()).unwrap_err();
    assert_eq!(errors[0].related[0].message, "only Shadertoy calls this");
}

fn writer(declarations: &str) -> String {
    format!("{declarations}\nvoid main() {{ gl_Position = vec4(0.0); }}\n")
}

fn reader(name: &str) -> String {
    format!(
        "precision mediump float;\nvarying vec2 vSize;\nvarying vec2 {name};\n\
         void main() {{ gl_FragColor = vec4({name}, {name}); }}\n"
    )
}

#[test]
fn a_varying_is_matched_with_its_other_spelling() {
    for (output, input) in [
        ("vUv", "vUV"),
        ("vUv", "v_uv"),
        ("vUv", "uv"),
        ("v_texCoord", "vTexcoord"),
        ("outColor", "inColor"),
        ("fragNormal", "vNormal"),
        ("color_vs", "color"),
        ("vColor", "vColour"),
        ("v_position", "fPostion"),
    ] {
        let vertex = writer(&format!("varying vec2 vOther, {output};"));
        let errors = link(&vertex, &reader(input), &LinkOptions::default()).unwrap_err();
        let message = format!("the vertex shader has no varying `{input}`, but has `{output}`");
        assert_eq!(errors[0].message, message);
        assert_eq!(errors[0].related[0].location.stage, Stage::Vertex);

        let fix = errors[0].fix.as_ref().unwrap();
        let mut fragment = reader(input);
        let range = fix.location.start as usize..fix.location.end as usize;
        fragment.replace_range(range, &fix.replacement);
        assert_eq!(fragment, reader(output));
    }
}

#[test]
fn a_varying_that_has_its_partner_is_not_suggested() {
    let vertex = writer("varying vec2 vSize;");
    let errors = link(&vertex, &reader("vSide"), &LinkOptions::default()).unwrap_err();
    assert_eq!(errors[0].message, "the vertex shader has no varying `vSide`");
}

#[test]
fn a_misspelt_varying_is_shown_in_both_files_and_left_to_the_author() {
    let (vertex, fragment) = (writer("varying vec2 vUv;"), reader("vUV"));
    let script = format!(
        "const material = new RawShaderMaterial({{\n  vertexShader: `{vertex}`,\n  fragmentShader: `{fragment}`,\n}});\n"
    );
    let attribute = writer("attribute vec2 vUV;");
    let files =
        [("a.vert", &vertex), ("a.frag", &fragment), ("b.vert", &attribute), ("web/a.js", &script)];
    let project = Project::with(&files.map(|(name, text)| (name, text.as_str())));
    let runs = ["--link a.vert a.frag", "--link b.vert a.frag", "web"]
        .map(|arguments| project.run(&format!("check --fix {arguments}")).to_string());
    assert_snapshot!(runs.concat());
    for (name, text) in files {
        assert_eq!(&project.read(name), text);
    }
}
