//! A program that links as it is written must link in the language that it is ported to.

use chamfer::EsslVersion::V300;
use chamfer::GlslVersion::{V330, V400, V460};
use chamfer::Stage::{Fragment, Vertex};
use chamfer::Target::{Essl, EsslVersion, Glsl};
use chamfer::{LinkOptions, Options, Program, Shader, Spec, Target, TranslateOptions};

use crate::limits::lines;
use crate::support::shader::codes;

fn link(spec: Spec, vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] = [(vertex, Vertex), (fragment, Fragment)].map(|(source, stage)| {
        let shader = Shader::compile(source, stage, &Options::for_spec(spec));
        shader.unwrap_or_else(|errors| panic!("{errors}\n{source}"))
    });
    Program::link(&vertex, &fragment, &LinkOptions::default()).unwrap()
}

/// Each stage is `GLOBALS :: BODY`.
fn program(vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] = [vertex, fragment]
        .map(|code| format!("#version 440\n{} }}", code.replace("::", "void main() {")));
    link(Spec::OpenGl, &vertex, &fragment)
}

/// The vertex shader's text, once both have been linked again.
fn ported(program: &Program, target: Target) -> String {
    let [vertex, fragment] = [Vertex, Fragment].map(|stage| {
        let output = program.translate(stage, target, &TranslateOptions::default()).unwrap();
        output.text().unwrap().to_owned()
    });
    link(if target == EsslVersion(V300) { Spec::WebGl2 } else { Spec::OpenGl }, &vertex, &fragment);
    vertex
}

#[test]
fn both_ends_get_the_outputs_invariance_and_the_inputs_sampling() {
    let fragment = "in vec4 a; invariant in vec4 b; out vec4 c; :: c = a + b;";
    let text = ported(
        &program("invariant out vec4 a; out vec4 b; :: a = b = vec4(1);", fragment),
        Glsl(V330),
    );
    assert!(text.contains("invariant out vec4 a;") && text.contains("\nout vec4 b;"), "{text}");

    let sampled = program("out vec4 a; :: a = vec4(1);", "sample in vec4 a; out vec4 c; :: c = a;");
    assert!(ported(&sampled, Glsl(V400)).contains("sample out vec4 a;"));
}

#[test]
fn an_output_that_loses_its_location_does_not_meet_a_namesake() {
    let text = ported(
        &program("layout(location = 1) out vec3 z; ::", "flat in int z; ::"),
        EsslVersion(V300),
    );
    assert!(!text.contains(" z;"), "{text}");
}

#[test]
fn a_browser_gets_no_unused_attribute_and_no_overlong_name() {
    let long = "a".repeat(1100);
    let unused = lines(18, |at| format!("in vec4 unused{at};"));
    let vertex = format!("{unused} in vec4 {long}; :: gl_Position = {long};");
    let text = ported(&program(&vertex, "::"), EsslVersion(V300));
    assert_eq!(text.matches("in vec4").count(), 1, "{text}");
}

#[test]
fn a_browser_cannot_link_structs_of_different_names() {
    let program = program("struct A { vec4 x; }; out A o; ::", "struct B { vec4 x; };\nin B o; ::");
    let errors = program.translate(Fragment, EsslVersion(V300), &TranslateOptions::default());
    let errors = errors.unwrap_err();
    assert_eq!(codes(&errors), ["target-lacks"]);
    assert!(errors.info_log().starts_with("ERROR: 0:3:"), "{errors}");
}

#[test]
fn a_member_that_loses_its_block_cannot_nest() {
    let source = "#version 320 es\nstruct S { int a; };\nout B { flat S s[2]; };\nvoid main() {}";
    let shader = Shader::compile(source, Vertex, &Options::for_spec(Spec::Gles32)).unwrap();
    let errors = shader.translate(EsslVersion(V300), &TranslateOptions::default()).unwrap_err();
    assert!(errors.info_log().starts_with("ERROR: 0:3:"), "{errors}");
}

#[test]
fn renamed_has_the_outputs_that_feedback_can_capture() {
    let program = program(
        "layout(location = 1) out vec4 b; out D { vec4 p; } d; :: b = d.p = vec4(1);",
        "layout(location = 1) in vec4 a; in D { vec4 p; } d; out vec4 c; :: c = a + d.p;",
    );
    let renamed = |target| program.renamed(target, &TranslateOptions::default());
    let expected = [("D.p", "_0D_1p"), ("b", "_0location_11")];
    assert_eq!(renamed(Essl), expected.map(|(old, new)| (old.into(), new.into())));
    let text = ported(&program, EsslVersion(V300));
    assert!(expected.iter().all(|(_, name)| text.contains(name)), "{text}");
    assert_eq!(renamed(Glsl(V460)), []);
}

#[test]
fn a_member_goes_after_an_array_that_its_subscripts_size() {
    let program = program(
        "layout(location = 0) out B { vec4 a[]; vec4 b; }; :: a[3] = b = vec4(1);",
        "layout(location = 0) in B { vec4 a[4]; vec4 b; }; out vec4 c; :: c = a[3] + b;",
    );
    let text = ported(&program, Glsl(V460));
    assert!(!text.contains("location = 1"), "{text}");
}
