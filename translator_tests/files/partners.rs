//! Stages that are translated one at a time.

use serde_json::{Value, json};

use crate::support::project::Project;

/// Alone, it would have `tint` at another location than the fragment shader would.
const VERTEX: &str = "attribute vec4 p; uniform sampler2D height;
    varying vec3 normal, extra, tint;
    void main() { normal = extra = p.xyz; tint = texture2D(height, p.xy).rgb; gl_Position = p; }";
const FRAGMENT: &str = "precision mediump float; uniform sampler2D albedo;
    varying vec3 tint, normal;
    void main() { gl_FragColor = vec4(tint * normal, 1) * texture2D(albedo, vec2(0)); }";
const OTHER_FRAGMENT: &str = "precision mediump float; varying vec3 tint, extra;
    void main() { gl_FragColor = vec4(tint * extra, 1); }";
const UNFIT_FRAGMENT: &str = "precision mediump float; varying vec2 tint;
    void main() { gl_FragColor = tint.xyxy; }";

/// The code of the two as a program.
fn linked(target: &str) -> [String; 2] {
    let project = Project::with(&[("a.vert", VERTEX), ("b.frag", FRAGMENT)]);
    project.output(&format!("compile a.vert b.frag --to {target} -o out"));
    ["vertex", "fragment"].map(|stage| project.read(&format!("out/{stage}.{target}")))
}

#[test]
fn the_file_beside_it_is_the_partner_under_every_naming() {
    let program = linked("spvasm");
    for names in [
        ["a.vert", "a.frag"],
        ["lit/a.b.vs", "lit/a.b.fs"],
        ["A.VSH", "A.FSH"],
        ["a.vert.glsl", "a.frag.glsl"],
        ["a_vs.essl", "a_fs.essl"],
        ["vertex.glsl", "fragment.glsl"],
        ["a.vert.txt", "a.frag.txt"],
        ["a.vert", "a.fs"],
        ["a-vertex.glsl", "a.frag"],
        ["a.vert", "a.glsl"],
    ] {
        let project = Project::with(&[(names[0], VERTEX), (names[1], FRAGMENT)]);
        let apart = names.map(|name| project.output(&format!("compile {name} --to spvasm")));
        assert_eq!(apart, program, "{names:?}");
    }
}

#[test]
fn a_named_partner_comes_before_the_file_beside_it() {
    let project =
        Project::with(&[("a.vert", VERTEX), ("a.frag", OTHER_FRAGMENT), ("b.txt", FRAGMENT)]);
    let [vertex, fragment] = linked("wgsl");
    assert_eq!(project.output("compile a.vert --with b.txt --with ./b.txt --to wgsl"), vertex);
    let piped =
        project.run_with_input("compile - --stage fragment --with a.vert --to wgsl", FRAGMENT);
    assert_eq!(piped.text(), fragment);
    project.refuses("compile a.vert --with a.frag --with b.txt --to wgsl", 2, &["differently"]);
    project.refuses("compile a.frag --with b.txt", 2, &["needs a vertex shader"]);
    project.write("b.txt", UNFIT_FRAGMENT);
    project.refuses("compile a.vert --with b.txt", 1, &["`tint`"]);
}

#[test]
fn locations_are_never_a_guess() {
    let project = Project::with(&[("a.vert", VERTEX), ("b.frag", FRAGMENT)]);
    for command in ["compile", "compile --to msl", "reflect", "reflect --to hlsl"] {
        for file in ["a.vert", "b.frag"] {
            project.refuses(&format!("{command} {file}"), 2, &["--with", "--alone"]);
            assert_eq!(project.run(&format!("{command} {file} --alone")).status, 0);
        }
    }
    project.run_with_input("reflect -", VERTEX).assert_refusal(
        "reflect -",
        2,
        &["--with", "--alone"],
    );
    for target in ["essl", "glsl330", "preprocessed", "tree", "ir"] {
        project.output(&format!("compile a.vert --to {target}"));
    }

    project.write("a.frag", UNFIT_FRAGMENT);
    project.refuses("compile a.vert", 2, &["a.frag does not link", "--alone"]);
    assert_eq!(project.output("reflect a.frag"), project.output("reflect a.frag --alone"));
}

#[test]
fn among_several_files_the_two_runs_choose_each_other_or_refuse() {
    let project =
        Project::with(&[("a.vert", VERTEX), ("a.fs", FRAGMENT), ("a.fsh", OTHER_FRAGMENT)]);
    project.refuses("compile a.vert", 2, &["a.fs and a.fsh", "--with", "--alone"]);
    project.write("a.vsh", VERTEX);
    let apart = ["a.vert", "a.fs"].map(|it| project.output(&format!("compile {it} --to spvasm")));
    assert_eq!(apart, linked("spvasm"));
    project.write("a.frag", FRAGMENT);
    project.refuses("compile a.fs", 2, &["--with", "--alone"]);
}

#[test]
fn reflection_has_the_shaders_own_entries_at_the_programs_places() {
    let project = Project::with(&[("a.vert", VERTEX), ("a.frag", FRAGMENT)]);
    let [vertex, fragment, program] = ["a.vert", "a.frag", "a.vert a.frag"].map(|files| {
        serde_json::from_str::<Value>(&project.output(&format!("reflect {files}"))).unwrap()
    });
    let uniforms = [&vertex["uniforms"][0], &fragment["uniforms"][0]];
    assert_eq!(json!(uniforms), program["uniforms"]);
    assert_eq!(vertex["varyings"], program["varyings"]);
    assert_eq!(fragment["varyings"].as_array().unwrap().len(), 2);
    assert_eq!([&vertex["outputs"], &fragment["attributes"]], [&json!([]); 2]);
}

#[test]
fn the_partner_and_its_includes_are_in_the_depfile_and_its_warnings_are_not_shown() {
    let including = "#pragma unheard_of\n#include \"body.glsl\"";
    let project =
        Project::with(&[("a.vert", VERTEX), ("a.frag", including), ("body.glsl", FRAGMENT)]);
    assert_eq!(project.run("compile a.vert -o a.spv --depfile a.d").to_string(), "status 0\n");
    assert_eq!(project.read("a.d"), "a.spv: a.vert a.frag body.glsl\na.frag:\nbody.glsl:\n");
    project.refuses("compile a.vert -o a.frag", 2, &["one of the inputs"]);
}

#[test]
fn a_program_takes_no_partner() {
    let script = format!("let vs = glsl`{VERTEX}`, fs = glsl`{FRAGMENT}`;");
    let project = Project::with(&[("a.vert", VERTEX), ("a.frag", FRAGMENT), ("both.js", &script)]);
    for (arguments, cause) in [
        ("a.vert a.frag --alone", "'[FILE]...' cannot be used with '--alone'"),
        ("a.vert a.frag --with a.frag", "'[FILE]...' cannot be used with '--with"),
        ("a.vert --alone --with a.frag", "'--alone' cannot be used with '--with"),
        ("both.js --alone", "both.js has two"),
        ("both.js --with a.frag", "both.js has two"),
        ("- --with -", "only one of the files can be standard input"),
    ] {
        project.refuses(&format!("reflect {arguments}"), 2, &[cause]);
    }
    assert_eq!(project.output("compile a.vert --with both.js --to spvasm"), linked("spvasm")[0]);
}
