//! What `check` owes to those who run it: a device's limits, code scanning and pre-commit.

use serde_json::Value;

use super::check;
use crate::support::project::Project;

#[test]
fn a_shader_that_passes_a_limit_by_itself_needs_no_partner_to_be_refused() {
    for (name, global, value, cause) in [
        ("a.frag", "uniform sampler2D t[17];", "texture2D(t[16], vec2(0))", "17 samplers"),
        ("a.frag", "varying lowp vec4 v[31];", "v[30]", "do not fit in 30 vectors"),
        ("a.vert", "uniform vec4 u[1025];", "u[1024]", "1025 uniform vectors"),
        ("a.vert", "attribute mat4 a, b, c, d, e;", "a * b * c * d * e[0]", "no location is left"),
    ] {
        let output = if name == "a.frag" { "gl_FragColor" } else { "gl_Position" };
        let shader = format!("{global}\nvoid main() {{ {output} = {value}; }}\n");
        let report = check(name, &[(name, &shader)]);
        assert!(report.starts_with(&format!("{name}:1:")) && report.contains(cause), "{report}");
        assert_eq!(report.lines().count(), 1, "{report}");
    }
}

#[test]
fn what_no_partner_need_name_passes_no_limit() {
    let shader = "varying vec4 v[40];\nuniform sampler2D t[40];\nvoid main() { v[0] = vec4(0); }\n";
    Project::with(&[("a.vert", shader)]).output("check a.vert");
}

#[test]
fn two_underscores_are_an_error_except_in_a_macro() {
    let shader = "#define A__B 1\nstruct S { int a__b; };\nvoid main() {}\n";
    let report = check("a.vert", &[("a.vert", shader)]);
    assert!(report.contains("a.vert:1:9: warning: names with `__`"), "{report}");
    assert!(report.contains("a.vert:2:16: error: names with `__`"), "{report}");
}

fn sarif_run(shader: &str) -> Value {
    let run = Project::with(&[("a.vert", shader)]).run("check --format sarif a.vert");
    serde_json::from_slice::<Value>(&run.stdout).unwrap()["runs"][0].take()
}

#[test]
fn sarif_has_what_code_scanning_requires() {
    let run = sarif_run("void main() { gl_Position = 1.0; }\n");
    for pointer in [
        "/tool/driver/name",
        "/tool/driver/rules/0/id",
        "/tool/driver/rules/0/shortDescription/text",
        "/tool/driver/rules/0/fullDescription/text",
        "/tool/driver/rules/0/help/text",
        "/results/0/message/text",
        "/results/0/partialFingerprints/primaryLocationLineHash",
        "/results/0/locations/0/physicalLocation/artifactLocation/uri",
    ] {
        let text = run.pointer(pointer).and_then(Value::as_str);
        assert!(text.is_some_and(|text| !text.is_empty()), "{pointer}: {run:#}");
    }
    let region = &run["results"][0]["locations"][0]["physicalLocation"]["region"];
    let corners = ["startLine", "startColumn", "endLine", "endColumn"].map(|key| &region[key]);
    assert_eq!(corners, [1, 29, 1, 32]);
}

#[test]
fn no_description_is_longer_than_code_scanning_takes() {
    const MOST_CHARACTERS: usize = 1024;
    for explanation in chamfer::explanations() {
        assert!(explanation.text.len() <= MOST_CHARACTERS, "{}", explanation.code);
    }
}

/// The value is the one that GitHub's `upload-sarif` action gives the line with the `a`.
#[test]
fn a_fingerprint_is_githubs_own_wherever_the_line_moves() {
    for shader in [" a\nb\n  \t\tc\n d", "\r\n\r\na\r\nb\r\nc\r\nd"] {
        let fingerprints = &sarif_run(shader)["results"][0]["partialFingerprints"];
        assert_eq!(fingerprints["primaryLocationLineHash"], "271789c17abda88f:1");
    }
}

/// The hook names each changed file whose extension may be a shader's.
#[test]
fn the_hook_passes_f_sharp_and_checks_a_shader_of_the_same_extension() {
    let project = Project::with(&[
        ("Program.fs", "module Program\n\nlet main () = printfn \"hello\"\n"),
        ("plain.js", "export const answer = 42;\n"),
        ("blur.fs", "void main() { gl_FragColor = 1.0; }\n"),
    ]);
    assert_eq!(project.output("check Program.fs plain.js"), "");
    let run = project.run("check --format short Program.fs blur.fs");
    assert!(run.text().starts_with("blur.fs:1:") && run.text().lines().count() == 1, "{run}");
}
