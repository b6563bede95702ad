//! `--extension`, and shaders that test for an extension.

use crate::support::project::Project;

const MACRO: &str = "GL_OES_standard_derivatives";

fn with_fallback(test: &str) -> Project {
    let shader = format!(
        "{test}\n#extension {MACRO} : enable\n#define WIDTH fwidth(d)\n\
        #else\n#define WIDTH 0.25\n#endif\n\
        varying lowp float d;\nvoid main() {{ gl_FragColor = vec4(WIDTH); }}"
    );
    let header = format!("#ifndef {MACRO}\n#define LACKS\n#endif");
    Project::with(&[("a.frag", &shader), ("lacks.glsl", &header)])
}

#[test]
fn a_test_of_an_extensions_macro_needs_the_list() {
    for test in [
        format!("#ifdef {MACRO}"),
        format!("#if 0\n#elif defined({MACRO})"),
        format!("#if {MACRO}"),
        format!("#define HAS {MACRO}\n#if HAS == 1"),
        "#include \"lacks.glsl\"\n#ifndef LACKS".to_owned(),
    ] {
        let project = with_fallback(&test);
        for command in ["compile --to essl", "compile --to preprocessed", "compile", "reflect"] {
            project.refuses(&format!("{command} a.frag"), 1, &["--extension none"]);
        }
        project.refuses("glslang -E a.frag", 2, &["--extension none"]);
        project.output("check a.frag");
        let list = "--extension OES_texture_float --extension OES_standard_derivatives";
        assert!(project.output(&format!("compile a.frag --to essl {list}")).contains("fwidth"));
    }
}

#[test]
fn the_list_chooses_the_fallback() {
    let project = with_fallback(&format!("#ifdef {MACRO}"));
    assert!(project.output("compile a.frag --to essl --extension none").contains("0.25"));
    project.write("chamfer.toml", "extensions = []");
    assert!(project.output("compile a.frag --to essl").contains("0.25"));
}

#[test]
fn a_test_that_no_page_can_sway_needs_no_list() {
    for (test, flags) in [
        (format!("#if 0\n#ifdef {MACRO}\n#endif"), ""),
        (format!("#ifdef {MACRO}"), " --spec webgl2"),
        ("#if !defined GL_ES || defined GL_unheard_of".to_owned(), ""),
    ] {
        let text = with_fallback(&test).output(&format!("compile a.frag --to essl{flags}"));
        assert!(text.contains("0.25"), "{test}");
    }
}

#[test]
fn a_partners_test_needs_the_list_too() {
    let project = with_fallback(&format!("#ifdef {MACRO}"));
    project.write("a.vert", "varying float d; void main() { d = 1.0; }");
    project.refuses("reflect a.vert", 1, &["a.frag:1", "--extension"]);
    project.output("reflect a.vert --extension none");
}

#[test]
fn only_those_listed_are_available() {
    let project =
        Project::with(&[("a.frag", "#extension GL_EXT_frag_depth : require\nvoid main() {}")]);
    project
        .run("check a.frag --extension WEBGL_draw_buffers")
        .assert_finding("unavailable-extension");
    project.refuses("check a.frag --extension GL_EXT_frag_depth", 2, &["is EXT_frag_depth"]);
    project.refuses(
        "check a.frag --extension none --extension EXT_frag_depth",
        2,
        &["cannot stand beside"],
    );
}
