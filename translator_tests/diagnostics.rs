//! What people read when a shader is wrong.

use chamfer::{Diagnostics, Location, Options, Program, Shader, Stage};
use fastrand::Rng;
use insta::assert_snapshot;

use crate::support::command::Scratch;
use crate::support::files_in;
use crate::support::mutate::mutate;
use crate::support::shader::{ESSL_300, codes, compile, options, stage_of};

const ESSL_100: &str = "precision mediump float;\n";

fn in_main(head: &str, body: &str) -> String {
    format!("{head}void main() {{\n    {body}\n}}\n")
}

/// The command's report on each fragment shader, in a web project.
fn reports(sources: &[String]) -> String {
    let report = |source: &String| {
        Scratch::with(&[("a.frag", source), ("package.json", "{}")]).run("check a.frag")
    };
    sources.iter().map(|source| report(source).text().to_owned()).collect()
}

#[test]
fn slips_get_a_suggestion() {
    assert_snapshot!(reports(&[
        in_main("uniform lowp vec4 tint;\n", "gl_FragColor = tnit;"),
        in_main(ESSL_100, "float x = smoothstpe(0.0, 1.0, 0.5);"),
        in_main(ESSL_100, "vec3 v = vec3(1) * 2;"),
        in_main(ESSL_100, "float x = pow(2.0, 3);"),
        in_main("void shade(lowp vec3 normal, int light) {}\n", "shade(vec3(1), 1.0);"),
        in_main("", "vec3 color;"),
        in_main(ESSL_100, "float slope = dFdx(1.0);"),
    ]));
}

#[test]
fn the_other_versions_words_are_translated() {
    assert_snapshot!(reports(&[
        in_main(&format!("{ESSL_300}uniform sampler2D map;\n"), "texture2D(map, vec2(0));"),
        in_main(&format!("{ESSL_300}varying vec2 uv;\n"), "gl_FragColor = uv.xyxy;"),
        in_main("uniform sampler2D map;\n", "texture(map, vec2(0));"),
        in_main("in lowp vec2 uv;\n", ""),
        in_main("#version 450\nlayout(binding = 0) uniform sampler2D map;\n", ""),
        in_main("#version 310 es\n", ""),
    ]));
}

#[test]
fn a_second_place_is_shown_where_it_helps() {
    assert_snapshot!(reports(&[
        in_main(&format!("{ESSL_100}#define HALF(x) ((x) / 2)\n"), "float x = HALF(1.0);"),
        in_main(ESSL_100, "float x;\n    int x;"),
        in_main(ESSL_100, "for (int i = 0; i < 4; i++) {\n        i += 1;\n    }"),
        in_main("uniform int count;\n", "for (int i = 0; i < count; i++) {}"),
    ]));
}

fn errors(source: &str) -> Vec<&'static str> {
    codes(&Shader::compile(source, Stage::Fragment, &options()).unwrap_err())
}

#[test]
fn three_mistakes_give_three_errors() {
    let body =
        "float a = 1;\n float b = a * missing;\n vec2 c = vec2(a, b)\n gl_FragColor = c.xyxy;";
    assert_eq!(errors(&in_main(ESSL_100, body)), ["type-mismatch", "undeclared-name", "syntax"]);
}

#[test]
fn one_mistake_gives_one_error() {
    for source in [
        "float f() { float x = 1.0\n return x; } void main() { f(); }",
        "uniform float u\nuniform float v; void main() { u + v; }",
        "struct S { float f; }\nuniform S s; void main() { s.f; }",
        "void f() { if (true) { } \n void main() { f(); }",
        "void main() { if (true) { gl_FragColor = vec4(1); }",
        "void main() { float f() { return 1.0; } gl_FragColor = vec4(1); }",
        "void main() { if (1.0 > (2.0) { discard; } }",
        "void main() { flaot x = 1.0; x += 1.0; gl_FragColor = vec4(x); }",
        "void main() { float x = nope; x = nope * x; }",
        "void main() { switch (1) { case 1: break; default: break; } }",
        "void main() { vec3 v = vec3(1.0, 2.0; v.x; }",
    ] {
        assert_eq!(errors(&format!("{ESSL_100}{source}")).len(), 1, "{source}");
    }
}

#[test]
fn the_info_log_names_the_line_that_a_browser_does() {
    let place = |source: &str| {
        let log =
            Shader::compile(source, Stage::Vertex, &Options::default()).unwrap_err().info_log();
        log.split(' ').nth(1).unwrap().to_owned()
    };
    assert_eq!(place("#line 40 7\nvoid main() {\nmissing; }"), "7:41:");
    assert_eq!(place("void main() {}\n/* open\n\n"), "0:4:");
    assert_eq!(place("void main() {\n\n"), "0:3:");
    assert_eq!(place("#version 300 es\nvoid main() { switch (1) {\ncase 1:\n} }"), "0:2:");
}

#[test]
fn errors_stop_at_the_cap() {
    assert_eq!(errors(&in_main(ESSL_100, &"1 + 1.0;".repeat(500))).len(), 100);
}

/// Text that makes offsets in the source and in what the lexer reads differ, or ends it early.
#[rustfmt::skip]
const AWKWARD: [&str; 20] = [
    "\\\n", "\\\r\n", "\\\r", "\\", "\r", "\n", "\u{e9}", "\u{1f600}", "\u{feff}", "\0", "/*", "//\u{e9}",
    "\n#line 2147483647", "\n#line 2147483646\n", "\n#version 300 es ", "\n#if ", "\n#error \u{e9}",
    "\n#define M(a, b) b \\\n a\n", " M(x, ", "\n#extension GL_\u{e9} : ",
];

fn with_awkward_text(mut text: String, rng: &mut Rng) -> String {
    for _ in 0..rng.u8(1..6) {
        let starts: Vec<_> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
        let at = if rng.bool() { text.len() } else { starts[rng.usize(..starts.len())] };
        if rng.u8(..4) == 0 {
            text.truncate(at);
        }
        text.insert_str(at, AWKWARD[rng.usize(..AWKWARD.len())]);
    }
    text
}

/// `texts` are those of the vertex and the fragment shader.
fn assert_inside(diagnostics: &Diagnostics, texts: [&str; 2]) {
    for diagnostic in diagnostics {
        let related = diagnostic.related.iter().map(|it| it.location);
        let fix = diagnostic.fix.iter().map(|it| it.location);
        for location in related.chain(fix).chain([diagnostic.location]) {
            let Location { stage, start, end, line, column, .. } = location;
            let text = texts[stage as usize];
            assert!(text.get(start as usize..end as usize).is_some(), "{diagnostic:?}\n{text:?}");
            // An offset between the two bytes of a line end is still on that line.
            let before = &text[..start as usize];
            let mut before = before.replace("\r\n", "\n");
            if before.ends_with('\r') && text[start as usize..].starts_with('\n') {
                before.replace_range(before.len() - 1.., " ");
            }
            let lines: Vec<_> = before.split(['\r', '\n']).collect();
            let expected = (lines.len(), lines[lines.len() - 1].chars().count() + 1);
            assert_eq!((line as usize, column as usize), expected, "{diagnostic:?}\n{text:?}");
        }
    }
}

#[test]
fn every_location_lies_inside_its_text() {
    let mut sources = files_in("shaders");
    sources.push(("empty.frag".into(), String::new()));
    let vertex_text = "varying vec2 uv; void main() {}";
    let vertex = compile(vertex_text, Stage::Vertex);
    let mut rng = Rng::with_seed(11);
    let mut seen = 0;
    for _ in 0..1500 {
        let (name, source) = &sources[rng.usize(..sources.len())];
        let text = with_awkward_text(mutate(source, &mut rng).0, &mut rng);
        let stage = stage_of(name);
        let diagnostics = match Shader::compile(&text, stage, &options()) {
            Ok(shader) => {
                if stage == Stage::Fragment
                    && let Err(errors) = Program::link(&vertex, &shader, &Default::default())
                {
                    assert_inside(&errors, [vertex_text, &text]);
                }
                shader.warnings().clone()
            }
            Err(errors) => errors,
        };
        assert_inside(&diagnostics, [&text, &text]);
        seen += diagnostics.len();
    }
    assert!(seen > 1000, "only {seen} diagnostics");
}

#[test]
fn line_numbers_run_out_at_the_same_line_with_continuations() {
    let head = "\\\n".repeat(3);
    for (lines_after, expected) in [(1, vec![]), (2, vec!["number-too-large"])] {
        let source =
            format!("{head}void main() {{}}\n#line 2147483645\n{}", "\n".repeat(lines_after));
        let errors = Shader::compile(&source, Stage::Vertex, &options()).err().unwrap_or_default();
        assert_eq!(codes(&errors), expected);
    }
}
