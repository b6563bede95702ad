//! Telling a file's stage, and whether it is a shader at all.

use super::findings;
use crate::support::project::Project;

/// Valid in either stage.
const EITHER: &str = "void main() {}";
const ONLY_VERTEX: &str = "void main() { gl_PointSize = 1.0; }";
const WRONG: &str = "void main() { vec4 v = 1; }";

/// The stage that a file is translated for.
fn stage_of(name: &str, text: &str) -> &'static str {
    let run = Project::with(&[(name, text)]).run(&format!("compile {name} --to spvasm"));
    if run.status != 0 {
        assert!(run.stderr.contains("cannot tell the stage"), "{name}: {run}");
        return "none";
    }
    if run.text().contains("OpEntryPoint Vertex") { "vertex" } else { "fragment" }
}

#[test]
fn a_name_gives_the_stage() {
    for (stage, names) in [
        (
            "vertex",
            "BlurVS.glsl blurVert.glsl vs_blur.glsl vertex.glsl vert/blur.glsl a.vshader a.vp",
        ),
        (
            "vertex",
            "SSAOVert.essl skyVertexShader.glsl vertex-shaders/a.glsl vertex2.glsl a.vs.glsles",
        ),
        (
            "fragment",
            "BlurFS.glsl Blur2Frag.glsl fs-blur.glsl fragment.glsl frag/blur.glsl a.fshader",
        ),
        (
            "fragment",
            "blur.fragment.fx a.fp pixel.glsl pixel_shader.glsl fShader.glsl blurFragment.glsl",
        ),
        (
            "none",
            "Fragments.glsl getUVs.glsl IFS.glsl convert.glsl fragments/a.glsl vertex_to_fragment_2.glsl",
        ),
    ] {
        for name in names.split(' ') {
            assert_eq!(stage_of(name, EITHER), stage, "{name}");
        }
    }
}

#[test]
fn a_helpers_name_gives_no_stage_for_sure() {
    let helper = "float edge(float x) { return x; }";
    for name in ["vertex_tools.glsl", "moveVertex.glsl", "vs_common.glsl", "frag/common.glsl"] {
        assert_eq!(findings(name, &[(name, helper)]), "", "{name}");
    }
    let fragment = "void main() { gl_FragColor = vec4(1); }";
    assert_eq!(stage_of("vertex_colors.glsl", fragment), "fragment");
    assert_eq!(stage_of("pixel.glsl", ONLY_VERTEX), "vertex");
    assert!(findings("fs_a.glsl", &[("fs_a.glsl", ONLY_VERTEX)]).contains("in a fragment shader"));
}

#[test]
fn a_pragma_gives_the_stage_and_no_warning() {
    for (pragma, stage) in [
        ("#pragma stage : vert", "vertex"),
        ("#pragma shader_stage(fragment)", "fragment"),
        ("#pragma vscode_glsllint_stage : frag // why", "fragment"),
    ] {
        let text = format!("{pragma}\n{EITHER}");
        assert_eq!(stage_of("a.glsl", &text), stage);
        assert_eq!(findings("a.glsl", &[("a.glsl", &text)]), "");
    }
    assert_eq!(stage_of("a.glsl", "// #pragma stage : vert\nvoid main() {}"), "none");
}

#[test]
fn one_file_may_have_both_stages() {
    for [vertex, fragment] in [
        ["VERTEX", "FRAGMENT"],
        ["VERTEX_SHADER", "PIXEL_SHADER"],
        ["COMPILING_VS", "COMPILING_FS"],
        ["STAGE_VERT", "STAGE_FRAG"],
    ] {
        let both = format!(
            "#ifdef {vertex}\n{ONLY_VERTEX}\n#endif\n#ifdef {fragment}\nvoid main() {{ discard; }}\n#endif"
        );
        assert_eq!(findings("vs_and_more.glsl", &[("vs_and_more.glsl", &both)]), "");
        let wrong = both.replace("discard", "gl_PointSize = 1.0");
        assert!(
            findings("a.glsl", &[("a.glsl", &wrong)]).contains("in a fragment shader"),
            "{vertex}"
        );
    }
    let coloured =
        "void main() {\n#ifdef VERTEX_COLORS\ndiscard;\n#endif\ngl_FragColor = vec4(1); }";
    assert_eq!(findings("a.glsl", &[("a.glsl", coloured)]), "");
}

#[test]
fn another_language_is_passed_over_in_a_folder() {
    let files = [
        ("a.vert", EITHER),
        ("Program.fs", "// A tool\nmodule Tool\nlet source = \"void main() { vec4 v; }\""),
        ("Doc.fs", "(* it's F# *)\nopen System"),
        ("sky.vs", "float4 main(float4 p : POSITION) : SV_Position { return p; }"),
        ("sky.fx", "float4 Tint; technique T {}"),
        ("sky.shader", "shader_type canvas_item;\nvoid fragment() { COLOR = vec4(1); }"),
        ("sky.fp", "!!ARBfp1.0\nEND"),
        ("clip.ts", "G@\0\u{10}\0\0`(("),
        ("de.ts", "<?xml version=\"1.0\"?>\n<TS></TS>"),
    ];
    let run = Project::with(&files).run("check .");
    assert!(run.status == 0 && run.stderr.contains("1 shader"), "{run}");
    assert_eq!(Project::with(&files).run("check Program.fs Doc.fs").status, 0);
    assert_eq!(Project::with(&files).run("check sky.vs").status, 1);
}

#[test]
fn a_wrong_shader_is_still_a_shader() {
    let misspelt = "viod main() { float4 c; }";
    for file in [("a.frag", ""), ("a.frag", misspelt), ("a.fs", WRONG), ("a.fragment.fx", WRONG)] {
        let text = findings(".", &[("b.vert", EITHER), file]);
        assert!(text.starts_with(file.0) && text.contains(": error"), "{text}");
    }
}

#[test]
fn counterparts_in_camel_case_are_partners() {
    let project = Project::with(&[
        ("SkyVS.glsl", "varying float a, b;\nvoid main() { a = b = 1.0; }"),
        ("SkyFS.glsl", "varying lowp float b;\nvoid main() { gl_FragColor = vec4(b); }"),
    ]);
    let linked = project.output("compile SkyFS.glsl --to spvasm --with SkyVS.glsl");
    assert_eq!(project.output("compile SkyFS.glsl --to spvasm"), linked);
}
