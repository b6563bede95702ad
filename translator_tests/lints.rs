//! The warnings that only `check` and the language server give.

use chamfer::Stage;
use serde_json::Value;

use crate::support::project::Project;
use crate::support::shader::ESSL_300;

#[rustfmt::skip]
pub const LINTS: [&str; 7] = [
    "unused-local", "unused-global", "unused-function", "unreachable-code", "unwritten-variable",
    "unwritten-output", "beyond-guarantee",
];

/// A vertex shader, and the codes that it gets with every lint on.
#[rustfmt::skip]
const CASES: &[(&str, &str)] = &[
    ("void main() { int n; }", "unused-local"),
    ("void main() { const int n = 2; float a[n] = float[](0., 1.); gl_PointSize = a[0]; }", ""),
    ("void main() { int n;\n#if 0\nn++;\n#endif\n}", ""),
    ("uniform float u; void main() {}", "unused-global"),
    ("void f(int) {} void f() {} void main() { f(); }", "unused-function"),
    ("void f() { float x; } float g() { return 1.0; } float shared;", "unused-local"),
    ("float total; float get() { return total; }", ""),
    ("float total; void main() { gl_PointSize = total; }", "unwritten-variable"),
    ("void f(out float x) { x = 1.0; } void main() { float x; f(x); gl_PointSize = x; }", ""),
    ("void main() { float x; modf(1.5, x); gl_PointSize = x; }", ""),
    ("void main() { vec2 v; v.x++; gl_PointSize = v.y; }", ""),
    ("void main() { float a[2]; gl_PointSize = float(a.length()); }", ""),
    ("out float shade; void main() {}", "unwritten-output"),
    ("out float shade; void main() { float x;\n#if 0\nshade = x = 1.0;\n#endif\ngl_PointSize = x; }", ""),
    ("void main() {\n#ifndef FULL\nreturn;\n#endif\ngl_PointSize = 1.0; }", ""),
    ("in float a; void main() { if (a > 0.0) return; else { return; } gl_PointSize = a; }", "unreachable-code"),
    ("in float a; void main() { if (a > 0.0) return; gl_PointSize = a; }", ""),
    ("in int a; void main() { switch (a) { case 0: return; break; default: gl_PointSize = 1.0; } }", ""),
    ("in int a; void main() { while (a > 0) { break; } gl_PointSize = 1.0; }", ""),
    ("uniform vec3 v[257]; void main() { gl_PointSize = v[0].x; }", "beyond-guarantee"),
    ("uniform vec3 v[256]; uniform float f[256]; void main() { gl_PointSize = v[0].x + f[0]; }", ""),
    ("void main() { float x; gl_PointSize = x + 1; }", "bad-operands"),
];

/// The codes that `check` gives a shader, with every lint on.
pub fn codes_with_lints(source: &str, stage: Stage) -> Vec<String> {
    let levels = LINTS.map(|code| format!("{code} = 'warn'\n")).concat();
    let project = Project::with(&[("chamfer.toml", &format!("[warnings]\n{levels}"))]);
    let run = project.run_with_input(&format!("check - --stage {stage} --format json"), source);
    let found: Vec<Value> = serde_json::from_slice(&run.stdout).unwrap();
    found.iter().map(|finding| finding["code"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn each_case_gets_its_warnings_and_no_others() {
    for (source, expected) in CASES {
        let codes = codes_with_lints(&format!("{ESSL_300}{source}"), Stage::Vertex);
        assert_eq!(codes.join(" "), *expected, "{source}");
    }
}

#[test]
fn the_noisy_ones_are_off_and_the_others_fail_a_run_only_on_request() {
    let project = Project::with(&[
        ("noisy.vert", "uniform float u; void f() {} void main() { int n; }"),
        ("slip.vert", "void main() { float x; gl_PointSize = x; }"),
    ]);
    assert_eq!(project.run("check noisy.vert --deny-warnings").to_string(), "status 0\n");
    assert_eq!(project.run("check slip.vert").status, 0);
    project.run("check slip.vert --deny-warnings").assert_finding("warning[unwritten-variable]");
    project.write("chamfer.toml", "warnings.unwritten-variable = 'deny'");
    project.run("check slip.vert").assert_finding("error[unwritten-variable]");
}
