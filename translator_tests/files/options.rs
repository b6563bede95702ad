//! Each option has its effect in `compile`, `reflect` and `batch` alike, or is refused.

use serde_json::{Value, json};

use crate::support::memory::CURRENT;
use crate::support::project::Project;

const VERTEX: &str = "attribute vec4 position_of_the_vertex_in_the_model;
    float spare(float x) { return x; }
    void main() {
        float two = 2.0;
        for (int i = 0; i < 2; i++) gl_Position += position_of_the_vertex_in_the_model * two * two;
    }";

fn ask(project: &Project, mut request: Value, more: &Value) -> Value {
    request.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    serde_json::from_slice(&project.run_with_input("batch", request.to_string()).stdout).unwrap()
}

#[test]
fn an_option_changes_the_code_or_is_refused() {
    let project = Project::with(&[("a.vert", VERTEX)]);
    for to in ["spvasm", "essl", "glsl330", "wgsl", "preprocessed", "tree", "ir"] {
        let plain = project.output(&format!("compile a.vert --to {to}"));
        let flip = match to {
            "wgsl" => ("--no-flip-y", json!({"flip_y": false})),
            _ => ("--flip-y", json!({"flip_y": true})),
        };
        for (flags, fields) in [
            flip,
            ("-O", json!({"optimize": true})),
            ("--passes promote,fold", json!({"passes": ["promote", "fold"]})),
            ("--keep spare", json!({"keep": ["spare"]})),
            ("--unroll integer-index", json!({"unroll": "integer-index"})),
            ("--prefix p_", json!({"prefix": "p_"})),
            ("--longest-name 32", json!({"longest_name": 32})),
            ("--no-remap-depth", json!({"remap_depth": false})),
            ("-D two=three", json!({"defines": {"two": "three"}})),
        ] {
            let run = project.run(&format!("compile a.vert --to {to} {flags}"));
            let answer =
                ask(&project, json!({"stage": "vertex", "source": VERTEX, "to": to}), &fields);
            if run.status == 2 {
                assert!(run.stderr.contains("has no effect"), "{to} {flags}: {run}");
                assert!(answer["error"].as_str().unwrap().contains("has no effect"));
                continue;
            }
            assert!(run.status == 0 && run.text() != plain, "{to} {flags}: {run}");
            assert_eq!(answer["code"]["vertex"], run.text(), "{to} {flags}");
            if to != "preprocessed" {
                let reflection = project.output(&format!("reflect a.vert --to {to} {flags}"));
                assert_eq!(answer["reflection"], reflection.parse::<Value>().unwrap());
            }
        }
    }
}

#[test]
fn only_the_targets_of_naga_are_flipped_by_default() {
    let project = Project::with(&[("a.vert", VERTEX)]);
    for (to, same) in [("wgsl", ""), ("msl", ""), ("hlsl", ""), ("spvasm", "no-"), ("essl", "no-")]
    {
        let plain = project.output(&format!("compile a.vert --to {to}"));
        assert_eq!(project.output(&format!("compile a.vert --to {to} --{same}flip-y")), plain);
        let answer =
            ask(&project, json!({"stage": "vertex", "source": VERTEX}), &json!({"to": to}));
        assert_eq!(answer["code"]["vertex"], plain);
    }
}

#[test]
fn an_option_that_a_command_cannot_use_is_bad_usage() {
    let project = Project::with(&[("a.vert", VERTEX), ("a.frag", "void main() {}")]);
    for (arguments, cause) in [
        ("check a.vert --keep spare", "unexpected argument '--keep'"),
        ("check a.vert --unroll integer-index", "unexpected argument '--unroll'"),
        ("check a.vert -D A -U A", "both -D and -U"),
        ("compile a.vert --for-driver", "--for-driver has no effect"),
        ("compile a.vert --to essl --print-after-passes", "--print-after-passes has no effect"),
        ("compile a.vert --to preprocessed --with a.frag", "--with has no effect"),
        ("reflect a.vert --prefix p_", "--prefix has no effect"),
        ("reflect a.vert --to preprocessed", "no interface to reflect"),
    ] {
        project.refuses(arguments, 2, &[cause]);
    }
    project.refuses("reflect a.vert --keep spore", 1, &["did you mean `spare`?"]);
    project.refuses("glslang --stdin -S vert a.vert", 1, &["--stdin"]);
    project.write("wrong.vert", "void main() { x; }");
    let run = project.run("glslang --version wrong.vert");
    assert!(run.status == 2 && run.text().contains("there is no variable `x`"), "{run}");
}

#[test]
fn reflection_goes_to_a_file_with_a_depfile() {
    let project = Project::with(&[("a.vert", VERTEX)]);
    assert_eq!(project.output("reflect a.vert -o a.json --depfile -"), "a.json: a.vert\n");
    assert_eq!(project.read("a.json"), project.output("reflect a.vert"));
}

#[test]
fn a_request_may_have_a_partner_and_a_trace() {
    let fragment = "uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0)); }";
    let vertex = "uniform sampler2D bump; void main() { gl_Position = texture2D(bump, vec2(0)); }";
    let project = Project::with(&[("a.vert", vertex), ("a.frag", fragment)]);
    let request = json!({"stage": "vertex", "source": vertex, "to": "spvasm"});
    let answer = ask(&project, request, &json!({"with": fragment, "print_after_passes": true}));
    let run = project.run("compile a.vert --to spvasm --print-after-passes");
    assert_eq!(answer["code"], json!({"vertex": run.text()}));
    assert_eq!(answer["trace"], json!({"vertex": run.stderr}));
}

#[test]
fn a_request_reads_no_file_outside_its_include_folders() {
    let project = Project::with(&[
        ("lib/a.glsl", "void main() {}"),
        ("b.glsl", "void main() {}"),
        ("chamfer.toml", "not read"),
    ]);
    let outside = format!("{CURRENT}/b.glsl");
    for (name, is_found) in
        [("a.glsl", true), ("b.glsl", false), ("../b.glsl", false), (&outside, false)]
    {
        let request = json!({"stage": "vertex", "source": format!("\n#include \"{name}\"")});
        let answer = ask(&project, request, &json!({"include": ["lib"], "preset": "three"}));
        assert_eq!(answer["ok"], is_found, "{answer}");
        let error = &answer["diagnostics"][0];
        assert!(is_found || (error["code"] == "include" && error["line"] == 2), "{answer}");
    }
}

#[test]
fn reflection_for_a_target_lists_what_its_options_bind() {
    let project = Project::with(&[("a.frag", "void main() { gl_FragColor = gl_FragCoord; }")]);
    for (flags, is_flipped) in [
        ("--to wgsl", true),
        ("--to wgsl --no-flip-y", false),
        ("--to spirv", false),
        ("--flip-y", true),
    ] {
        let reflection = project.output(&format!("reflect a.frag {flags}"));
        assert_eq!(reflection.contains("render_height"), is_flipped, "{flags}");
    }
}
