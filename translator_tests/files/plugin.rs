//! What a bundler's plug-in is told. The npm package's tests run it in Vite and Rollup.

use std::sync::Arc;

use chamfer::command::Bundler;
use chamfer::host::Host;
use serde_json::{Value, json};

use crate::support::project::Project;

fn started(project: &Project) -> impl FnMut(Value) -> Value + use<> {
    let host: Arc<dyn Host> = project.host.clone();
    let mut bundler = Bundler::new(&host);
    let mut ask = move |request: Value| {
        let answer: Value = serde_json::from_str(&bundler.answer(&request.to_string())).unwrap();
        assert_eq!(answer["fault"], Value::Null);
        answer["value"].clone()
    };
    let plugin = json!({"includes_once": false, "include_words": ["#include"], "aliases": []});
    ask(json!({"start": {"root": ".", "plugin": plugin}}));
    ask
}

/// What is exported for `file`.
fn exported(file: &str, files: &[(&str, &str)]) -> String {
    let expanded = started(&Project::with(files))(json!({"expand": {"file": file}}));
    assert_eq!(expanded["failures"], json!([]));
    expanded["text"].as_str().unwrap().to_owned()
}

#[test]
fn comments_go_before_includes_are_looked_for() {
    let text =
        "// #include no\na/* http://b\n#include no */c /// kept\n/// #include no\n#include b";
    assert_eq!(
        exported("a.glsl", &[("a.glsl", text), ("b.glsl", "\n d // e\n")]),
        "a c /// kept\n\nd"
    );
}

#[test]
fn block_comments_nest_only_in_wgsl() {
    let text = "a /* b /* c */ d */";
    assert_eq!(exported("a.wgsl", &[("a.wgsl", text)]), "a");
    assert_eq!(exported("a.glsl", &[("a.glsl", text)]), "a   d */");
}

#[test]
fn two_shaders_that_are_joined_do_not_share_a_guard() {
    let guard = |piece: &str| {
        let files =
            [("a.glsl", "#include b\n#include b"), ("b.glsl", &format!("#pragma once\n{piece}"))];
        exported("a.glsl", &files).lines().next().unwrap().to_owned()
    };
    assert!(guard("int one;").starts_with("#ifndef "));
    assert_ne!(guard("int one;"), guard("int other;"));
}

#[test]
fn a_change_on_disk_names_the_files_that_it_bears_on() {
    let project = Project::with(&[
        ("a.vert", "#include b\nvoid main() { gl_PointSize = size; }"),
        ("b.glsl", "uniform float size;"),
        ("c.vert", "void main() {}"),
    ]);
    let mut ask = started(&project);
    for file in ["a.vert", "c.vert"] {
        assert_eq!(ask(json!({"check": {"file": file}})), json!([]));
    }
    project.write("b.glsl", "uniform int size;");
    assert_eq!(ask(json!("refresh")), json!(["a.vert"]));
    assert_eq!(ask(json!({"check": {"file": "a.vert"}}))[0]["line"], 2);
}
