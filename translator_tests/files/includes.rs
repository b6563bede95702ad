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
    assert!(project.run("check .").stderr.contains(": 1 error, 0 warnings"));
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
    let lines = ["\"missing.glsl\"", "<beside.glsl>", "\"cycle.glsl\"", "\".\"", "\"0.glsl\""];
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
        assert_eq!(text.matches(": error: ").count(), 1, "{text}");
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
        assert_eq!(Project::with(&[("a.glsl", library)]).output("check a.glsl"), "", "{library}");
    }
    let wrong = "uint next(uint x) { return x << 1u; }\nfloat f() { return 1; }";
    let run = Project::with(&[("a.glsl", wrong)]).run("check a.glsl --format short");
    assert_eq!(run.text(), "a.glsl:2:20: error: expected `float`, found `int`\n");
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
        assert!(
            text.starts_with("b.glsl:1:") && text.matches(": error: ").count() == 1,
            "{library}: {text}"
        );
    }
    let opened = [("a.vert", "#include \"b.glsl\"\n}"), ("b.glsl", "void main() {")];
    assert_eq!(check("b.glsl", &opened), "");
}

#[test]
fn a_line_directive_holds_across_an_include() {
    let main = "#line 100 7\n#include \"b.glsl\"\nint n[__LINE__ == 101 && __FILE__ == 7 ? 1 : -1];\nvoid main() {}";
    assert_eq!(check("a.vert", &[("a.vert", main), ("b.glsl", "\n\n")]), "");
}

#[test]
fn each_included_text_has_its_own_numbers() {
    let main = "#include \"b.glsl\"\n#include \\\n  \"c.glsl\" /*\n*/\nint n[__LINE__ == 5 && __FILE__ == 0 ? 1 : -1];\nvoid main() {}";
    let first = "\nint b[__LINE__ == 2 && __FILE__ == 1 ? 1 : -1];";
    let second = "#pragma once\nint c[__LINE__ == 2 && __FILE__ == 2 ? 1 : -1];\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let [main, first, second] = [main, first, second].map(|text| text.replace('\n', line_end));
        let files = [("a.vert", &*main), ("b.glsl", &*first), ("c.glsl", &*second)];
        assert_eq!(check("a.vert", &files), "", "{line_end:?}");
    }
}

#[test]
fn no_trace_of_including_reaches_the_translation() {
    let main = "#version 300 es\n#extension GL_GOOGLE_include_directive : require\n#extension GL_ARB_shading_language_include : enable\n#include \"dir//b.glsl\" // why\nvoid main() { gl_Position = far(); }";
    let library = "#pragma once\nvec4 far() { return vec4(77.0); }";
    let project = Project::with(&[("a.vert", main), ("dir/b.glsl", library)]);
    let run = project.run("compile a.vert --to essl");
    assert_eq!((run.status, &*run.stderr), (0, ""));
    assert!(run.text().contains("77.0") && !run.text().contains("include"), "{run}");
}

#[test]
fn an_include_of_directives_does_not_make_an_extension_late() {
    let main = "#version 300 es\n#include \"b.glsl\"\n#extension all : warn\nvoid main() {}";
    assert_eq!(check("a.vert", &[("a.vert", main), ("b.glsl", "#define B\n")]), "");
    let text = check("a.vert", &[("a.vert", main), ("b.glsl", "int b;\n")]);
    assert!(
        text.starts_with("a.vert:3:2: error: `#extension` must come before all code"),
        "{text}"
    );
}

#[test]
fn only_the_shader_itself_has_a_version() {
    let files =
        [("a.vert", "int a;\n#include \"b.glsl\"\nvoid main() {}"), ("b.glsl", "#version 100\n")];
    let text = check("a.vert", &files);
    assert!(text.starts_with("b.glsl:1:2: error: `#version` must come first"), "{text}");
}

#[test]
fn a_macro_call_may_run_through_an_include() {
    let main = "#define SUM(a, b) (a + b)\nconst int x = SUM(1 +\n#include \"middle.glsl\"\n+ 4);\nconst int y = SUM\n#include \"list.glsl\"\n;\nint n[x == 10 && y == 11 ? 1 : -1];\nvoid main() {}";
    let files = [("a.vert", main), ("middle.glsl", "2, 3"), ("list.glsl", "(5, 6)")];
    assert_eq!(check("a.vert", &files), "");
}

#[test]
fn a_group_that_is_off_may_have_many_includes() {
    let main = "#if 0\nwrong\n#include \"gone\"\nwrong\n#pragma once\n#include<gone>\n#else\n#include \"b.glsl\"\n#endif\nvoid main() { b = 1; }";
    assert_eq!(check("a.vert", &[("a.vert", main), ("b.glsl", "int b;")]), "");
}

#[test]
fn the_limit_on_size_holds_for_all_texts_together() {
    let large = format!("/*{}*/", " ".repeat(6 << 20));
    let main = "#include \"b.glsl\"\n".repeat(4) + "void main() {}";
    let text = check("a.vert", &[("a.vert", &main), ("b.glsl", &large)]);
    assert!(text.starts_with("a.vert:3:1: error: a shader may have at most 16 MiB"), "{text}");
    assert_eq!(text.matches(": error: ").count(), 1, "{text}");
}
