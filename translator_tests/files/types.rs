//! `chamfer types`. The npm package's tests give what it writes to TypeScript.

use insta::assert_snapshot;

use crate::support::project::Project;

const TINTED: &str = "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }";

/// The lines of `Uniforms` for `a.frag`.
fn uniforms(files: &[(&str, &str)]) -> Vec<String> {
    let project = Project::with(files);
    project.output("types .");
    let text = project.read("a.frag.d.ts");
    let lines = text.lines().skip_while(|line| !line.contains("type Uniforms")).skip(1);
    lines.take_while(|&line| line != "};").map(|line| line.trim().to_owned()).collect()
}

#[test]
fn each_kind_of_uniform_has_a_type_and_the_names_that_webgl_takes() {
    let shader = "#version 300 es
        struct Light { vec3 color; float reach[2]; };
        uniform Light sun, lamps[4];
        uniform bool lit; uniform ivec2 cell; uniform mat4 bones[8]; uniform sampler2D map;
        uniform Camera { mat4 view; }; uniform Row { vec4 at; } rows[2];
        in vec3 position; out vec3 place;
        void main() {}";
    let project = Project::with(&[("a.vert", shader)]);
    project.output("types a.vert");
    assert_snapshot!(project.read("a.vert.d.ts"));
}

#[test]
fn includes_and_other_builds_count_and_a_librarys_uniforms_do_not() {
    let shader = "#include \"fog.glsl\"\n#ifdef SOFT\nuniform float radius;\n#endif
        void main() { gl_FragColor = viewMatrix[0]; }";
    let script = "import fragmentShader from './a.frag'; import * as THREE from 'three';
        new THREE.ShaderMaterial({ fragmentShader, defines: soft ? { SOFT: '' } : {} });";
    let files = [
        ("package.json", r#"{"dependencies": {"three": "0.170.0"}}"#),
        ("a.frag", shader),
        ("fog.glsl", "uniform float density;"),
        ("main.js", script),
    ];
    assert_eq!(uniforms(&files), ["density: number;", "radius?: number;"]);
}

#[test]
fn a_file_of_the_users_own_is_left_and_ours_is_brought_up_to_date() {
    let project = Project::with(&[("a.frag", TINTED), ("a.frag.d.ts", "export {};")]);
    project.refuses("types .", 2, &["a.frag.d.ts", "Chamfer did not write"]);
    assert_eq!(project.read("a.frag.d.ts"), "export {};");

    let project = Project::with(&[("a.frag", TINTED)]);
    project.output("types .");
    project.write("a.frag", TINTED.replace("tint", "shade"));
    project.output("types .");
    assert!(project.read("a.frag.d.ts").contains("`shade`"));
}

#[test]
fn a_run_that_fails_writes_nothing() {
    let project =
        Project::with(&[("a.frag", TINTED), ("b.frag", "void main() { x; }"), ("c.js", "")]);
    project.run("types .").assert_finding("`x`");
    project.refuses("types a.frag c.js", 2, &["c.js", "no shader file"]);
    project.refuses("types -", 2, &["standard input"]);
    assert!(!project.has("a.frag.d.ts"));
}

#[test]
fn uniforms_with_too_many_parts_are_refused() {
    let fields: Vec<_> = (0..200).map(|at| format!("a{at}")).collect();
    let fields = fields.join(",");
    let shader =
        format!("struct A {{ float {fields}; }}; struct B {{ A {fields}; }}; uniform B b;");
    let project = Project::with(&[("a.vert", &(shader + "void main() {}"))]);
    project.refuses("types .", 2, &["a.vert", "too many parts"]);
}
