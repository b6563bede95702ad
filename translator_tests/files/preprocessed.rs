//! `--to preprocessed`: the text means the same when it is compiled again.

use chamfer::{Options, Shader, Stage, Target, TranslateOptions};
use insta::assert_snapshot;

use crate::support::project::Project;
use crate::support::shader::options;

#[test]
fn every_directive_that_a_compiler_needs_stays_in_its_place() {
    let shader = "#version 100\n\
        #extension GL_EXT_frag_depth : require\n\
        #extension GL_unheard_of /* a\ncomment */ : en\\\nable\n\
        #extension all : warn\n\
        #if 0\n#pragma debug(on)\n#endif\n\
        #pragma STDGL invariant(all)\n\
        #pragma vendor option=1 /\x1b* \x07\n\
        void main() {\n\
        #pragma optimize(off) // here\n\
        gl_FragDepthEXT = 0.5; }\n\
        #pragma optimize(on)";
    let project = Project::with(&[("a.frag", shader)]);
    assert_snapshot!(project.output("compile a.frag --to preprocessed"));
}

#[test]
fn errors_keep_the_numbers_that_line_directives_give_them() {
    let long_comment = "//\n".repeat(9);
    for shader in [
        "#line 40 7\nint a = x;\n\nint b = y;\n#line 3\nvoid main() { z; }".to_owned(),
        format!("#version 300 es\n#line 9\n#define N x\n{long_comment}void main() {{ N; }}"),
        "int a;\n#line 20\n#pragma debug(on)\nvoid main() { x; }".to_owned(),
    ] {
        let log = |text: &str| {
            let errors = Shader::compile(text, Stage::Vertex, &options()).unwrap_err();
            assert_eq!(errors[0].code, "undeclared-name");
            errors
                .info_log()
                .lines()
                .map(|it| it.split('\'').next().unwrap().to_owned())
                .collect::<Vec<_>>()
        };
        let text = chamfer::preprocess(&shader, Stage::Vertex, &options()).unwrap();
        assert_eq!(log(&text), log(&shader), "{text}");
    }
}

#[test]
fn the_text_translates_as_its_source_does() {
    let essl = |text: &str| {
        let shader = Shader::compile(text, Stage::Vertex, &Options::default()).unwrap();
        shader.translate(Target::Essl, &TranslateOptions::default()).unwrap()
    };
    for shader in [
        "#line 2147483645\nvoid main()\n{ gl_PointSize = float(__LINE__); }",
        "#pragma STDGL invariant(all)\nvarying float v;\n#define M -\nvoid main() { v = -M 1.0; }",
    ] {
        let text = chamfer::preprocess(shader, Stage::Vertex, &Options::default()).unwrap();
        assert_eq!(essl(&text), essl(shader));
    }
}

#[test]
fn a_piece_of_a_shader_gets_no_directive_that_it_lacks() {
    let project = Project::with(&[("a.glsl", "uint f(uint x) { return x; }")]);
    assert_eq!(
        project.output("compile a.glsl --to preprocessed"),
        "uint f(uint x) { return x; }\n"
    );
}

#[test]
fn a_small_source_cannot_ask_for_endless_text() {
    let mut shader = format!("#version 300 es\n#define M0 {}\n", "a".repeat(1000));
    for level in 1..=17 {
        shader += &format!("#define M{level} M{0} M{0}\n", level - 1);
    }
    let errors = chamfer::preprocess(&(shader + "M17"), Stage::Vertex, &options()).unwrap_err();
    assert_eq!(errors[0].code, "target-limit");
}
