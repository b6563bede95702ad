//! What was checked whole, in part and not at all, and what each does to the exit status.

use insta::assert_snapshot;

use crate::support::project::Project;

const WHOLE: (&str, &str) = ("a.vert", "void main() { gl_Position = vec4(0); }");
const IN_PART: (&str, &str) = ("b.js", "const vs = `void main() { gl_Position = ${unknown}; }`;");
const UNREAD: (&str, &str) = ("c.js", "const vs = `void main() { gl_Position = vec4(0); }`; )");

#[test]
fn a_shader_checked_in_part_fails_only_a_strict_run() {
    let project = Project::with(&[WHOLE, IN_PART]);
    assert_snapshot!(project.run("check . --list"), @r"
    status 0
    --- stderr
    b.js:1:13: this shader is checked in part: a script decides a part of it
    checked 1 shader whole, 1 in part, 0 not read: 0 errors, 0 warnings
    ");
    let strict = project.run("check . --strict --format short");
    assert!(strict.status == 1 && strict.text().starts_with("b.js:1:13: error"), "{strict}");
    assert_eq!(project.run("check a.vert --strict").status, 0);
}

#[test]
fn a_shader_that_is_not_read_fails_the_run_and_json_stays_an_array() {
    let project = Project::with(&[WHOLE, UNREAD]);
    let run = project.run("check . --list --format json");
    let found: Vec<serde_json::Value> = serde_json::from_slice(&run.stdout).unwrap();
    assert_eq!((run.status, found.len(), found[0]["code"].as_str()), (1, 1, Some("not-read")));
    assert!(project.run("check .").stderr.contains("1 shader whole, 0 in part, 1 not read"));
}

#[test]
fn a_folder_with_no_shader_fails_unless_they_are_skipped() {
    let project = Project::with(&[WHOLE, ("empty/a.js", "export const a = 1;")]);
    project.refuses("check empty", 1, &["found no shader in empty"]);
    project.refuses("check . empty", 1, &["found no shader in empty"]);
    assert_eq!(project.run("check empty/a.js").status, 0);
    project.write("empty/chamfer.toml", "skip = true");
    assert_eq!(project.run("check empty").status, 0);
}

#[test]
fn what_is_excused_in_any_build_leaves_a_shader_checked_in_part() {
    let script = ("b.js", "material.defines = { STARS: 1 };");
    for shader in [
        "void main() {\n#ifdef STARS\ngl_PointSize = STAR_SIZE;\n#endif\n}",
        "float size() {\n#ifdef STARS\nreturn 2.0;\n#endif\n}\nvoid main() { gl_PointSize = size(); }",
        "#ifdef STARS\nvoid main() {}\n#endif",
        "struct S { int a;\n#ifdef STARS\nfloat b;\n#endif\n} s;\nvoid main() { gl_PointSize = s.b; }",
    ] {
        let run = Project::with(&[("a.vert", shader), script]).run("check a.vert");
        assert!(run.status == 0 && run.stderr.contains("0 shaders whole, 1 in part"), "{run}");
    }
    let elsewhere = "#ifdef STARS\nint f() { return 1; }\n#endif\nint g() {}\nvoid main() {}";
    let run = Project::with(&[("a.vert", elsewhere), script]).run("check a.vert");
    assert!(run.text().contains("`g` never returns"), "{run}");
}

#[test]
fn a_named_file_has_the_verdict_that_it_has_in_its_folder() {
    let project = Project::with(&[
        ("glsl/a.frag", "uniform highp mat4 viewMatrix;\nvoid main() {}"),
        ("b.js", "import a from './glsl/a.frag'; new THREE.ShaderMaterial({ fragmentShader: a });"),
    ]);
    for path in [".", "glsl/a.frag"] {
        let run = project.run(&format!("check {path}"));
        assert!(run.text().contains("`viewMatrix` is already declared"), "{run}");
    }
}

#[test]
fn a_macro_that_an_unseen_object_may_define_is_not_guessed() {
    let script = "import { RawShaderMaterial } from 'three';\n\
        new RawShaderMaterial({ defines: unseen(), vertexShader: `#ifdef A\n#endif\nvoid main() {}` });";
    let project = Project::with(&[("a.js", script)]);
    project.refuses("compile a.js --to essl", 1, &["-U A"]);
    project.output("compile a.js --to essl -U A");
}

#[test]
fn the_stand_in_for_glslang_fails_on_what_it_cannot_read() {
    let run = Project::with(&[UNREAD]).run("glslang c.js");
    assert!(run.status == 2 && run.text().contains("is not read"), "{run}");
}

#[test]
fn a_skipped_file_stays_unchecked_where_a_script_imports_it() {
    let project = Project::with(&[
        ("chamfer.toml", "[[files]]\nglob = 'old.frag'\nskip = true"),
        ("old.frag", "void main() { wrong; }"),
        ("a.js", "import frag from './old.frag'; draw({ frag });"),
    ]);
    let run = project.run("check .");
    assert!(run.status == 0 && run.stderr.contains("0 shaders whole, 0 in part"), "{run}");
}

#[test]
fn a_string_that_no_reading_fits_is_counted() {
    let project = Project::with(&[("a.js", "const tail = glsl`1.0); gl_FragColor = vec4(`;")]);
    assert!(project.run("check . --list").stderr.contains("starts or ends within a statement"));
    assert_eq!(project.run("check . --strict").status, 1);
}

#[test]
fn one_cause_gives_one_error() {
    let shader = "#include \"lib.glsl\"\nvoid main() {}";
    let project =
        Project::with(&[("a.vert", shader), ("b.vert", shader), ("lib.glsl", "int a = 1.0;")]);
    let run = project.run("check .");
    assert!(run.stderr.contains("3 shaders whole, 0 in part, 0 not read: 1 error"), "{run}");
}

#[test]
fn only_a_verdict_is_held_to_chromiums_names_and_to_desktop_limits() {
    let samplers =
        "uniform sampler2D t[17];\nvoid main() { gl_FragColor = texture2D(t[16], vec2(0)); }";
    let name = "void main() { lowp float a__b = 1.0; gl_FragColor = vec4(a__b); }";
    for (shader, code) in [(samplers, "resource-limit"), (name, "double-underscore")] {
        let project = Project::with(&[WHOLE, ("a.frag", shader)]);
        for arguments in ["check a.frag", "check --link a.vert a.frag"] {
            let run = project.run(arguments);
            assert!(run.status == 1 && run.text().contains(&format!("error[{code}]")), "{run}");
        }
        project.output("compile a.frag --to essl");
    }
    let project = Project::with(&[
        ("a.frag", samplers),
        ("chamfer.toml", "limits.max_texture_image_units = 32"),
    ]);
    project.output("check a.frag");
}
