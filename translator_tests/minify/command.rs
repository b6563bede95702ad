//! The options, the outputs and the refusals of the command and of `batch`.

use serde_json::json;

use super::{answer, assert_has};
use crate::support::project::Project;

const VERTEX: &str =
    "attribute vec4 at; varying vec4 shade; void main() { shade = at; gl_Position = at; }";
const FRAGMENT: &str = "varying mediump vec4 shade; void main() { gl_FragColor = shade; }";

fn project() -> Project {
    Project::with(&[
        ("a.vert", VERTEX),
        ("a.frag", FRAGMENT),
        ("bad.frag", "void main() { gl_FragColor = 1; }"),
    ])
}

#[test]
fn a_program_is_linked_and_written_to_a_folder() {
    let project = project();
    project.output("compile a.frag a.vert --to essl --minify -o out");
    assert_eq!(
        project.read("out/fragment.glsl"),
        "varying mediump vec4 shade;void main(){gl_FragColor=shade;}"
    );
    assert_has(&project.read("out/vertex.glsl"), &["gl_Position=at;"], &[]);
    project.write("b.vert", "void main() { gl_Position = vec4(0); }");
    project.refuses("compile b.vert a.frag --minify", 1, &["shade"]);
}

#[test]
fn a_shader_with_errors_gives_no_text() {
    project().refuses("compile bad.frag --minify", 1, &["bad.frag:1:"]);
    let refused =
        answer(&json!({"stage": "fragment", "source": "void main() { a; }", "minify": true}));
    assert!(refused["ok"] == false && refused["code"].is_null(), "{refused}");
}

#[test]
fn an_option_that_it_cannot_honour_is_bad_usage() {
    let misfits = [
        ("--to wgsl", "--minify"),
        ("-O", "-O"),
        ("--prefix u_", "--prefix"),
        ("--for-driver", "--for-driver"),
        ("--with a.vert", "--with"),
    ];
    for (options, named) in misfits {
        project().refuses(&format!("compile a.frag --minify {options}"), 2, &[named, "no effect"]);
    }
    project().refuses("reflect a.frag --minify", 2, &["--minify"]);
    project().refuses("compile a.frag --final", 2, &["--minify"]);
    let refused =
        answer(&json!({"stage": "vertex", "source": VERTEX, "minify": true, "optimize": true}));
    assert_has(refused["error"].as_str().unwrap(), &["`optimize`"], &[]);
}

#[test]
fn a_depfile_lists_what_is_included() {
    let project = Project::with(&[("a.frag", "#include \"b.glsl\""), ("b.glsl", FRAGMENT)]);
    project.output("compile a.frag --minify -o a.min --depfile a.d");
    assert_has(&project.read("a.d"), &["a.min:", "b.glsl"], &[]);
}

#[test]
fn a_request_is_final_unless_it_has_a_preset_or_says_otherwise() {
    let source = "void main() {\n#ifdef USE_FOG\ndiscard;\n#endif\n}";
    let keeps_group = |field: &str, value| {
        let answer =
            answer(&json!({"stage": "fragment", "source": source, "minify": true, field: value}));
        answer["code"]["fragment"].as_str().unwrap().contains("#ifdef USE_FOG")
    };
    assert!(!keeps_group("to", json!("essl")));
    assert!(!keeps_group("preset", json!("none")));
    assert!(keeps_group("preset", json!("three")));
    assert!(keeps_group("final", json!(false)));
}

#[test]
fn a_request_for_a_program_gets_both_texts_and_the_reflection() {
    let answer = answer(&json!({"vertex": VERTEX, "fragment": FRAGMENT, "minify": true}));
    assert_eq!(answer["reflection"]["attributes"][0]["name"], "at");
    assert!(answer["code"]["vertex"].is_string() && answer["code"]["fragment"].is_string());
}
