//! `#include`, `-D`, and files with no `main`.

use insta::assert_snapshot;

use super::check;
use crate::support::project::Project;

const MAIN: &str = "precision mediump float;\n#include \"lib/light.glsl\"\nvoid main() { gl_FragColor = vec4(light()); }\n";
const LIGHT: &str = "#include \"math.glsl\"\nfloat light() { return twice(0.5); }";
const WRONG_MATH: &str = "// sums\nfloat twice(float x) { return x * 2; }\n";

#[test]
fn an_error_names_its_file_and_the_chain() {
    let project = Project::with(&[
        ("a.frag", MAIN),
        ("lib/light.glsl", LIGHT),
        ("lib/math.glsl", WRONG_MATH),
    ]);
    let formats = ["human", "short", "angle"]
        .map(|it| project.run(&format!("check a.frag --format {it}")).to_string());
    assert_snapshot!(formats.concat());
    assert!(project.run("check .").stderr.contains("3 shaders: 1 error"));
}

#[test]
fn lines_after_an_include_keep_their_numbers() {
    let main = "#version 300 es\n#include \"a.glsl\" // three lines\nint n[__LINE__ == 3 && N == 7 ? 1 : -1];\nfloat x = 1;\nvoid main() {}";
    let project = Project::with(&[("a.vert", main), ("a.glsl", "int a;\nint b;\nint c; \\")]);
    assert_snapshot!(project.run("check a.vert -DN=7 --format angle"), @r"
    status 1
    --- stdout
    ERROR: 0:4: '1' : expected `float`, found `int`
    ");
}

#[test]
fn a_file_called_dash_is_not_standard_input() {
    let main = "#include \"-\"\nvoid main() { f(); }";
    assert_eq!(check("a.vert", &[("a.vert", main), ("-", "void f() {}")]), "");
}

#[test]
fn only_a_live_include_is_read() {
    let main = "#include \"on.glsl\"\n#ifndef ON\n#include \"missing.glsl\"\n#endif\n/*\n#include <gone>\n*/\nvoid main() {}";
    assert_eq!(check("a.vert", &[("a.vert", main), ("on.glsl", "#define ON")]), "");
}

#[test]
fn guards_and_pragma_once_end_repeats_and_cycles() {
    let files = [
        (
            "a.vert",
            "#include \"a.glsl\"\n#include \"./b.glsl\"\n#include \"b.glsl\"\nvoid main() { a = b; }",
        ),
        ("a.glsl", "#ifndef A\n#define A\n#include \"b.glsl\"\nint a;\n#endif"),
        ("b.glsl", "#pragma once\n#include \"a.glsl\"\nint b = 1;"),
    ];
    assert_eq!(check("a.vert", &files), "");
}

#[test]
fn an_include_that_fails_is_the_only_error() {
    let main = |line: &str| format!("#include {line}\nvoid main() {{ f(); }}");
    let lines = [
        "\"missing.glsl\"",
        "<beside.glsl>",
        "beside.glsl",
        "\"cycle.glsl\"",
        "\".\"",
        "\"0.glsl\"",
    ];
    let doubling: Vec<_> = (0..40)
        .map(|at| (format!("{at}.glsl"), format!("#include \"{}.glsl\"\n", at + 1).repeat(2)))
        .collect();
    let first_line = |line| {
        let main = main(line);
        let mut files = vec![
            ("a.vert", main.as_str()),
            ("beside.glsl", "void f() {}"),
            ("cycle.glsl", "#include \"cycle.glsl\""),
            ("40.glsl", ""),
        ];
        files.extend(doubling.iter().map(|it| (it.0.as_str(), it.1.as_str())));
        let text = check("a.vert", &files);
        assert_eq!(text.matches("error").count(), 1, "{text}");
        text.lines().next().unwrap().to_owned()
    };
    assert_snapshot!(lines.map(first_line).join("\n"));
}

#[test]
fn folders_are_searched_in_order_after_the_files_own() {
    let files = [
        ("a.vert", "#include \"x.glsl\"\n#include <x.glsl>\nvoid main() { own = first; }"),
        ("x.glsl", "int own;"),
        ("one/x.glsl", "const int first = 1;"),
        ("two/x.glsl", "wrong"),
    ];
    assert_eq!(check("a.vert -I one -Itwo", &files), "");
}

#[test]
fn a_library_is_checked_under_a_shader_that_includes_it() {
    let library = ("lib/tint.glsl", "vec4 tint() { return color * SCALE; }");
    let main = (
        "a.frag",
        "precision lowp float;\nuniform vec4 color;\n#define SCALE 2.0\n#include \"lib/tint.glsl\"\nvoid main() { wrong; }",
    );
    assert_eq!(check("lib/tint.glsl", &[library, main]), "");
    assert!(
        check("lib/tint.glsl", &[library])
            .starts_with("lib/tint.glsl:1:22: error: there is no variable `color`")
    );
}

#[test]
fn a_library_alone_may_be_of_any_stage_and_version() {
    for library in [
        "",
        "float half_of(float x) { return x / 2.0; }",
        "float scene(vec3 p);\nfloat far() { return scene(vec3(9.0)); }",
        "vec4 edge(sampler2D s, vec2 p) { return fwidth(texture2D(s, p)); }",
        "uint next(uint x) { return x << 1u; }",
        "vec4 top(sampler2D s) { return texture2DLod(s, vec2(0.0), 0.0); }",
    ] {
        assert_eq!(check("a.glsl", &[("a.glsl", library)]), "", "{library}");
    }
    let wrong = "uint next(uint x) { return x << 1u; }\nfloat f() { return 1; }";
    assert_eq!(
        check("a.glsl", &[("a.glsl", wrong)]),
        "a.glsl:2:20: error: expected `float`, found `int`\n"
    );
}

#[test]
fn a_broken_includer_does_not_hide_a_librarys_own_errors() {
    for (library, before) in [
        ("float f() { return 1; }", "#include \"missing.glsl\"\n"),
        ("float f() { return 1.0;", ""),
        ("const int n = 1", ""),
    ] {
        let main = format!("{before}#include \"b.glsl\"\nvoid main() {{}}");
        let text = check("b.glsl", &[("a.vert", &main), ("b.glsl", library)]);
        assert!(text.starts_with("b.glsl:1:") && text.lines().count() == 1, "{library}: {text}");
    }
    let opened = [("a.vert", "#include \"b.glsl\"\n}"), ("b.glsl", "void main() {")];
    assert_eq!(check("b.glsl", &opened), "");
}

#[test]
fn a_line_directive_holds_across_an_include() {
    let main = "#line 100 7\n#include \"b.glsl\"\nint n[__LINE__ == 101 && __FILE__ == 7 ? 1 : -1];\nvoid main() {}";
    assert_eq!(check("a.vert", &[("a.vert", main), ("b.glsl", "\n\n")]), "");
}
