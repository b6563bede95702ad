//! Text that is out of sight silences only what depends on it. Here `¤` is a hole, and a name that
//! starts with `lib` or `LIB` is one that a loose piece declares.

use fastrand::Rng;

use super::check;
use crate::support::project::Project;

const LOOSE_PIECE: &str = "\
#define LIB_CODE
#define LIB_CALL(a)
#define LIB_PRECISION highp
#define LIB_COUNT 4
struct LibType { vec4 tint; };
vec4 libFunction(vec4 a) { return a; }
";

const HEAD: &str = "precision mediump float;\nuniform vec4 c;\nuniform sampler2D image;\n";
const MODERN_HEAD: &str = "#version 300 es\nprecision highp float;\n";

fn in_main(statements: &str) -> String {
    format!("{HEAD}void main() {{\n{statements}\n}}\n")
}

fn before_main(declarations: &str) -> String {
    format!("{HEAD}{declarations}\nvoid main() {{ gl_FragColor = c; }}\n")
}

/// The errors in a script that makes this shader, and the summary. `name` gives the stage.
fn review(name: &str, shader: &str) -> (Vec<String>, String) {
    let template = shader.replace('¤', "${hole}");
    let script = format!("export function make(hole) {{ const {name} = `{template}`; }}\n");
    let project = Project::with(&[("make.js", &script), ("library.glsl", LOOSE_PIECE)]);
    let run = project.run("check --format short make.js");
    let errors = run.text().lines().filter(|line| line.contains(": error"));
    (errors.map(str::to_owned).collect(), run.stderr.clone())
}

#[track_caller]
fn assert_passes_in_part(name: &str, shader: &str) {
    let (errors, summary) = review(name, shader);
    assert!(errors.is_empty(), "{shader}\n{errors:#?}");
    assert!(summary.contains("1 in part"), "{shader}\n{summary}");
}

#[track_caller]
fn assert_one_error(shader: &str, cause: &str) {
    let (errors, _) = review("fragmentShader", shader);
    assert!(matches!(&errors[..], [only] if only.contains(cause)), "{shader}\n{errors:#?}");
}

#[test]
fn a_hole_is_any_part_of_a_statement() {
    for statements in [
        "gl_FragColor = c ¤ c;",
        "gl_FragColor = vec4(1.0, 2.0 ¤);",
        "gl_FragColor = vec4(¤., ¤.0, 1.¤, -¤);",
        "gl_FragColor = ¤(image, c.xy).bgra;",
        "gl_FragColor = mix ¤;",
        "gl_FragColor = mix(¤\nc, 1.0);",
        "gl_FragColor.¤ = c.¤;",
        "gl_FragColor = c * ¤\ngl_FragColor += c;",
        "¤ = c;",
        "float ¤ = 1.0; gl_FragColor = vec4(named);",
        "¤ x = c; gl_FragColor = x;",
        "vec4 a = c, ¤; vec4 b = c ¤;",
        "¤\ngl_FragColor = declared;",
        "¤\nelse { gl_FragColor = c; }",
        "if (c.x ¤ 1.0) { ¤ } ¤ else ¤",
        "¤\nif (c.x > 0.0) break;\n¤",
        "for (int i = 0; i < int(¤); i++) gl_FragColor[i] = 1.0;",
        "for (¤) gl_FragColor[i] = 1.0;",
        "const int n = ¤; float a[n]; for (int i = 0; i < n; i++) gl_FragColor[n] = a[i];",
        "¤ }",
        "{ ¤",
    ] {
        assert_passes_in_part("fragmentShader", &in_main(statements));
    }
}

#[test]
fn a_hole_is_any_part_of_a_declaration() {
    for declarations in [
        "¤;",
        "¤ vec2 uv;",
        "¤ sampler2D other;",
        "uniform ¤;",
        "uniform ¤ x;",
        "uniform ¤ vec2 ¤[¤];",
        "precision ¤ float; precision highp ¤;",
        "const vec2 k = vec2(¤); const float twice = k.x * 2.0;",
        "struct S { float a;\n¤\n¤ b; };\nuniform S s;\nfloat f() { return s.other; }",
        "float f(float a ¤) { return a + other; }",
        "float f(¤ a, ¤ float b, float ¤) { return a; }",
        "float ¤(float a) { return a; }\nfloat ¤(float a) { return a; }",
        "float f() { ¤ }",
        "¤\nfloat f() { return dFdx(c.x); }",
        "float f(float a);\n¤\nfloat g() { return f(1.0) + f(c); }",
        "void f() { ¤",
        "struct S { float a;\n¤\nuniform S s;",
        "¤ {\ngl_FragColor = c; }",
        "¤\nvec4 texel = texture2D(image, c.xy);\ngl_FragColor = texel;\n¤",
    ] {
        assert_passes_in_part("fragmentShader", &before_main(declarations));
    }
    for rest in [
        "layout(location = ¤) out vec4 a; layout(¤) out vec4 b; ¤ in int i; void main() {}",
        "uniform Block { ¤ }; void main() { switch (member) { ¤ case ¤: ¤ } ¤[2] pair; }",
    ] {
        assert_passes_in_part("fragmentShader", &format!("{MODERN_HEAD}{rest}"));
    }
}

#[test]
fn a_name_that_a_loose_piece_declares_is_like_a_hole() {
    for statements in [
        "LIB_CODE\ngl_FragColor = c;",
        "LIB_CALL(a)\ngl_FragColor = c;",
        "LIB_CALL(float);",
        "LIB_PRECISION vec4 v = c; gl_FragColor = v;",
        "LibType m = LibType(libFunction(c)); gl_FragColor = m.tint;",
        "float a[LIB_COUNT]; for (int i = 0; i < LIB_COUNT; i++) a[i] = 1.0;",
    ] {
        assert_passes_in_part("fragmentShader", &in_main(statements));
    }
    for declarations in [
        "LIB_CODE",
        "varying LIB_PRECISION vec2 uv;",
        "precision LIB_PRECISION float;",
        "LibType\nf(LibType a, inout LibType b) { return a; }",
        "vec4 libFunction(vec4 a); vec4 f() { return libFunction(c); }",
        "float libFunction(float a) { return a; } vec4 f() { return libFunction(c); }",
    ] {
        assert_passes_in_part("fragmentShader", &before_main(declarations));
    }
}

#[test]
fn both_sides_of_a_hole_are_checked() {
    for (statements, cause) in [
        ("¤\ngl_FragColor = c 2.0 * c;", "expected `;`"),
        ("¤\ngl_FragColor = 1.0;", "expected `vec4`"),
        ("float x = ¤\ngl_FragColor = 1.0;", "expected `vec4`"),
        ("vec4 a = c;\n¤\na = 1.0;", "expected `vec4`"),
        ("gl_FragColor = vec3(¤);", "expected `vec4`"),
        ("const float k = ¤; gl_FragColor = k;", "expected `vec4`"),
        ("gl_FragColor = (true + 1.0) * ¤;", "`bool`"),
        ("gl_FragColor = vec4(¤, 1.0 2.0);", "expected `,` or `)`"),
        ("gl_FragColor = vec4(¤, 1.0;", "expected `,` or `)`"),
        ("gl_FragColor = pow(c, 2); ¤", "no `pow`"),
        ("for (int i = 0; i < int(c.x); i++) { ¤ }", "constant expression"),
        ("LIB_PRECISION vec3 v = c;", "expected `vec3`"),
        ("vec4 a = c\nlibFunction(a);", "expected `;`"),
    ] {
        assert_one_error(&in_main(statements), cause);
    }
    assert_one_error(&before_main("float f() { float x = ¤; }"), "never returns");
    assert_one_error(&before_main("¤\nuniform float a\nuniform float b;"), "expected `;`");
}

#[test]
fn only_a_hole_that_may_declare_a_name_in_scope_excuses_it() {
    for statements in [
        "gl_FragColor = ¤ * typo;",
        "gl_FragColor = typo; ¤",
        "{ ¤ }\ngl_FragColor = typo;",
        "¤ x = c; gl_FragColor = typo;",
        "¤ = typo;",
        "¤(typo);",
        "LIB_CODE\ngl_FragColor = typo;",
        "libFunction(typo);",
    ] {
        assert_one_error(&in_main(statements), "`typo`");
    }
    for declaration in ["¤ vec2 uv;", "uniform ¤ x;", "struct S { ¤ };", "void g(¤) { ¤ }"] {
        let declarations = format!("{declaration}\nfloat f() {{ return typo; }}");
        assert_one_error(&before_main(&declarations), "`typo`");
    }
}

#[test]
fn a_hole_may_write_what_nothing_else_does() {
    let report = |statement: &str| {
        let shader = in_main(&format!("vec4 color; {statement} gl_FragColor = color;"));
        check("a.js", &[("a.js", &format!("const fragmentShader = `{shader}`;"))])
    };
    assert!(report("").contains("nothing writes it"));
    assert!(!report("${hole}").contains("nothing writes it"));
}

/// The runs that a script may well leave to a `${...}`: a word, what a pair of brackets holds, or
/// the lines of a few statements or declarations.
fn replaceable_runs(shader: &str) -> Vec<std::ops::Range<usize>> {
    const MOST_LINES: usize = 4;
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut runs = Vec::new();
    let mut line_starts = Vec::new();
    let mut start = 0;
    for line in shader.split_inclusive('\n') {
        let code = line.split("//").next().unwrap_or_default().trim_end();
        if code.starts_with('#') || !code.ends_with(';') {
            line_starts.clear();
        } else {
            line_starts.push(start);
            let firsts = line_starts.iter().rev().take(MOST_LINES);
            runs.extend(firsts.map(|&first| first..start + code.len()));
        }
        let mut open = Vec::new();
        let mut word_start = 0;
        for (at, c) in code.char_indices().filter(|_| !code.starts_with('#')) {
            match c {
                '(' | '[' => open.push(at + 1),
                ')' | ']' => runs.extend(open.pop().map(|first| start + first..start + at)),
                _ => {}
            }
            if !is_in_word(c) {
                // Nothing else has a `;` in parentheses.
                if word_start < at && &code[word_start..at] != "for" {
                    runs.push(start + word_start..start + at);
                }
                word_start = at + c.len_utf8();
            }
        }
        start += line.len();
    }
    runs
}

#[test]
fn a_hole_in_place_of_a_part_of_a_valid_shader_brings_no_error() {
    const TRIES: usize = 60;
    let mut rng = Rng::with_seed(1);
    for (name, shader) in [
        ("vertexShader", include_str!("../../shaders/lit.vert")),
        ("fragmentShader", include_str!("../../shaders/lit.frag")),
        ("vertexShader", include_str!("../../shaders/sprite.vert")),
        ("fragmentShader", include_str!("../../shaders/march.frag")),
    ] {
        for run in rng.choose_multiple(replaceable_runs(shader), TRIES) {
            let mut holed = shader.to_owned();
            holed.replace_range(run, "¤");
            let (errors, _) = review(name, &holed);
            assert!(errors.is_empty(), "{holed}\n{errors:#?}");
        }
    }
}
