//! What people read when a shader is wrong.

use chamfer::{Options, Shader, Stage};
use insta::assert_snapshot;

use crate::support::command::Scratch;
use crate::support::shader::{ESSL_300, codes, options};

const ESSL_100: &str = "precision mediump float;\n";

fn in_main(head: &str, body: &str) -> String {
    format!("{head}void main() {{\n    {body}\n}}\n")
}

/// The command's report on each fragment shader.
fn reports(sources: &[String]) -> String {
    let report = |source: &String| Scratch::with(&[("a.frag", source)]).run("check a.frag");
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
