//! `--minify`: a shader in, and a text or a picture out.

mod command;
mod directives;
mod engines;
mod properties;
mod rewrites;

use serde_json::{Value, json};

use crate::support::project::Project;

const HIGHP: &str = "precision highp float;";

fn answer(request: &Value) -> Value {
    let run = Project::with(&[]).run_with_input("batch", request.to_string());
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    serde_json::from_str(run.text()).unwrap()
}

/// A fragment shader that goes to the browser as it is.
#[track_caller]
fn as_final(source: &str) -> String {
    let answer = answer(&json!({"stage": "fragment", "source": source, "minify": true}));
    let code = answer["code"]["fragment"].as_str();
    code.unwrap_or_else(|| panic!("{}\n{source}", answer["log"])).to_owned()
}

/// A fragment shader in a file, of which nothing else is known.
#[track_caller]
fn as_file(source: &str, options: &str) -> String {
    Project::with(&[("a.frag", source)])
        .output(format!("compile a.frag --minify {options}").trim_end())
}

#[track_caller]
fn assert_has(text: &str, wanted: &[&str], unwanted: &[&str]) {
    for part in wanted {
        assert!(text.contains(part), "no {part:?} in:\n{text}");
    }
    for part in unwanted {
        assert!(!text.contains(part), "{part:?} is in:\n{text}");
    }
}
