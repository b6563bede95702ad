//! `check`, `compile`, `reflect` and `explain`: what they print, write and exit with.

use std::fs;

use insta::assert_snapshot;
use serde_json::Value;

use crate::support::command::Scratch;
use crate::support::spirv::validate;

const VERTEX: &str = "attribute vec4 position;\nvarying vec2 uv;\n\
    void main() { gl_Position = position; uv = position.xy; }\n";
const FRAGMENT: &str = "varying mediump vec2 uv;\nuniform sampler2D map;\n\
    void main() { gl_FragColor = texture2D(map, uv); }\n";
const WRONG: &str = "precision mediump float;\nvoid main() {\n    float x = 1;\n}\n";

fn project() -> Scratch {
    let unmatched = "varying lowp vec3 uv;\nvoid main() { gl_FragColor = uv.xyzz; }\n";
    Scratch::with(&[
        ("good/a.vert", VERTEX),
        ("good/a.frag", FRAGMENT),
        ("wrong.frag", WRONG),
        ("unmatched.frag", unmatched),
    ])
}

#[test]
fn a_shader_or_a_program_is_written_as_valid_spirv() {
    let project = project();
    assert_eq!(project.run("compile good/a.frag -o a.spv").status, 0);
    assert_eq!(project.run("compile good/a.frag good/a.vert -o out").status, 0);
    for file in ["a.spv", "out/vertex.spv", "out/fragment.spv"] {
        validate(&fs::read(project.path(file)).unwrap());
    }
}

#[test]
fn text_goes_to_standard_output() {
    for target in ["spvasm", "tree", "ir", "preprocessed"] {
        assert_snapshot!(target, project().run(&format!("compile good/a.frag --to {target}")));
    }
}

#[test]
fn a_wrong_shader_is_shown_in_each_format() {
    for format in ["human", "short", "json", "angle"] {
        assert_snapshot!(format, project().run(&format!("check wrong.frag --format {format}")));
    }
    let sarif: Value =
        serde_json::from_slice(&project().run("check wrong.frag --format sarif").stdout).unwrap();
    let result = &sarif["runs"][0]["results"][0];
    assert_eq!(result["ruleId"], "type-mismatch");
    assert_eq!(result["locations"][0]["physicalLocation"]["region"]["startLine"], 3);
}

#[test]
fn a_link_error_points_into_both_files() {
    assert_snapshot!(project().run("check --link good/a.vert unmatched.frag"));
}

#[test]
fn a_failed_run_writes_nothing_and_keeps_what_was_there() {
    let project = project();
    project.write("old.spv", "old");
    project.write("out/vertex.spv", "old");
    for (arguments, cause) in [
        ("wrong.frag -o new.spv", "type-mismatch"),
        ("wrong.frag -o old.spv", "type-mismatch"),
        ("good/a.vert unmatched.frag -o out", "varying-mismatch"),
    ] {
        project.refuses(&format!("compile {arguments}"), 1, &[cause]);
    }
    assert!(!project.path("new.spv").exists() && !project.path("out/fragment.spv").exists());
    for file in ["old.spv", "out/vertex.spv"] {
        assert_eq!(fs::read_to_string(project.path(file)).unwrap(), "old");
    }
}

#[test]
fn bad_usage_gets_one_line_and_status_2() {
    let mut transcript = String::new();
    for arguments in [
        "check missing.frag",
        "check good --frobnicate",
        "check good --spec webgl3",
        "check --link good/a.vert",
        "compile",
        "compile good/a.frag --to dxil",
        "compile good/a.frag wrong.frag -o out",
        "compile good/a.frag -o good",
        "explain type-mismach",
        "frobnicate",
    ] {
        let run = project().run(arguments);
        assert_eq!(
            (run.status, run.text(), run.stderr.lines().count()),
            (2, "", 1),
            "{arguments}: {run}"
        );
        transcript += &format!("$ {arguments}\n{}", run.stderr);
    }
    assert_snapshot!(transcript);
}

#[test]
fn a_folder_and_standard_input_are_checked() {
    let project = project();
    assert_eq!(project.run("check good").status, 0);
    project.run("check .").assert_finding("type-mismatch");
    assert_eq!(project.run_with_input("check -", VERTEX).status, 0);
    project.run_with_input("check - --stage fragment", VERTEX).assert_finding("other-stage");
}

#[test]
fn a_file_is_read_as_editors_save_it() {
    let (project, text) =
        (project(), format!("\u{feff}// café\r\n{}", WRONG.replace('\n', "\r\n")));
    project.write("utf8.frag", &text);
    project.write("utf16.frag", text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>());
    project.write("latin1.frag", [b"// caf\xe9\n", WRONG.as_bytes()].concat());
    for name in ["utf8.frag", "utf16.frag", "latin1.frag"] {
        let run = project.run(&format!("check {name} --format short"));
        assert!(
            run.to_string().contains(&format!("{name}:4:15: error: expected `float`")),
            "{run}"
        );
    }
}

#[test]
fn a_shaders_control_characters_do_not_reach_the_terminal() {
    for format in ["human", "short", "json", "sarif", "angle"] {
        let run = project().run_with_input(
            &format!("check - --stage vertex --format {format}"),
            "#error \x1b[2J\x07",
        );
        run.assert_finding("#error ");
        assert!(!run.to_string().contains(['\x1b', '\x07']), "{run}");
    }
}

#[test]
fn reflection_is_printed_as_json() {
    assert_snapshot!(project().run("reflect good/a.vert good/a.frag"));
}

#[test]
fn a_code_is_explained() {
    assert_snapshot!(project().run("explain type-mismatch"));
}

#[test]
fn odd_lines_get_a_report_in_every_format() {
    let project = project();
    for (at, text) in [
        "// \x1b]0;title\x07\\\n\n#line 2147483647\nvoid main() {}\n",
        "\\\n#line 2147483647",
        "#line 2147483647\\\n",
        "#include \"\x1b[2J\u{202e}\"\\\r\n",
        "é\\\n\u{9b}\\\r",
    ]
    .iter()
    .enumerate()
    {
        project.write(&format!("odd/\x1b{at}.frag"), text);
    }
    for format in ["human", "short", "json", "sarif", "angle"] {
        let run = project.run(&format!("check odd --format {format}"));
        let is_raw = run.to_string().contains(['\x1b', '\x07', '\u{9b}', '\u{202e}']);
        assert!(!is_raw, "{run}");
        for cause in ["line numbers no longer fit", "cannot find", "U+009B"] {
            run.assert_finding(cause);
        }
    }
}
