//! The preprocessor under the native specs.

use chamfer::{Diagnostics, Options, Shader, Spec, Stage};

use crate::support::shader::codes;

fn preprocess(spec: Spec, source: &str) -> Result<String, Diagnostics> {
    chamfer::preprocess(source, Stage::Vertex, &Options::for_spec(spec))
}

/// The last line of what desktop GLSL of this version comes to.
#[track_caller]
fn expanded(version: &str, source: &str) -> String {
    let text = preprocess(Spec::OpenGl, &format!("#version {version}\n{source}"));
    let text = text.unwrap_or_else(|errors| panic!("{errors}"));
    text.lines().last().unwrap().trim().to_owned()
}

#[track_caller]
fn refusal(version: &str, source: &str) -> Diagnostics {
    preprocess(Spec::OpenGl, &format!("#version {version}\n{source}")).unwrap_err()
}

#[test]
fn a_spec_takes_its_own_versions_and_names_the_spec_of_any_other() {
    for (spec, line, needed) in [
        (Spec::Gles31, "310 es", None),
        (Spec::Gles31, "320 es", Some("`gles32`")),
        (Spec::Gles32, "100", None),
        (Spec::Gles32, "330", Some("`opengl`")),
        (Spec::OpenGl, "300 es", None),
        (Spec::OpenGl, "460 compatibility", None),
        (Spec::WebGl2, "310 es", Some("`gles31`")),
    ] {
        let outcome = preprocess(spec, &format!("#version {line}\n"));
        match needed {
            None => assert_eq!(outcome.unwrap().trim(), format!("#version {line}")),
            Some(needed) => assert!(outcome.unwrap_err()[0].message.contains(needed), "{line}"),
        }
    }
    let with_no_spec = Shader::compile("#version 330\n", Stage::Vertex, &Options::default());
    assert!(with_no_spec.unwrap_err()[0].message.contains("`opengl`"));
    for line in ["140 core", "330 es", "310", "320 core", "100 es", "150 modern", "470", "0"] {
        assert_eq!(codes(&refusal(line, "")), ["version"], "{line}");
    }
}

#[test]
fn the_version_and_the_profile_choose_the_predefined_macros() {
    let names = "GL_ES GL_core_profile GL_compatibility_profile GL_FRAGMENT_PRECISION_HIGH \
        GL_EXT_geometry_shader GL_OES_geometry_shader GL_ARB_gpu_shader5";
    for (version, expected) in [
        ("110", "- - - - - - 1"),
        ("130", "- - - 1 - - 1"),
        ("150", "- 1 - 1 - - 1"),
        ("330 compatibility", "- 1 1 1 - - 1"),
        ("300 es", "1 - - 1 - - -"),
        ("310 es", "1 - - 1 1 1 -"),
    ] {
        let text = expanded(version, names);
        let values = text.split(' ').map(|word| if word == "1" { word } else { "-" });
        assert_eq!(values.collect::<Vec<_>>().join(" "), expected, "{version}");
    }
    assert_eq!(preprocess(Spec::OpenGl, "__VERSION__").unwrap().trim(), "110");
    assert_eq!(preprocess(Spec::Gles32, "__VERSION__").unwrap().trim(), "100");
}

#[test]
fn pasting_joins_arguments_as_they_are_written() {
    let macros = "#define CAT(a, b) a ## b\n#define XCAT(a, b) CAT(a, b)\n#define N 3\n\
        #define THREE(a, b, c) [a ## b ## c]\n#define INT i##n##t\n#define BOTH(a) a a##2\n\
        #define ONE(x) x\n";
    for (call, expected) in [
        ("CAT(vec, N)", "vecN"),
        ("XCAT(vec, N)", "vec3"),
        ("CAT(sampler, 2D)", "sampler2D"),
        ("CAT(1, .5) CAT(<, <=)", "1.5 <<="),
        ("CAT(a b, c d)", "a bc d"),
        ("THREE(a, , c) THREE(, , c) THREE(, , )", "[ac][c][]"),
        ("CAT(IN, T)", "int"),
        ("BOTH(N)", "3 N2"),
        ("CAT(x, ONE(1, 2))", "xONE(1, 2)"),
        ("CAT(C, AT)(a, b)", "CAT(a, b)"),
        ("XCAT(line, __LINE__)", "line9"),
    ] {
        assert_eq!(expanded("330", &format!("{macros}{call}")), expected, "{call}");
    }
}

#[test]
fn pasting_is_refused_where_it_gives_no_token_or_the_version_lacks_it() {
    for (version, source, code) in [
        ("330", "#define CAT(a, b) a ## b\nCAT(+, x)", "macro-call"),
        ("330", "#define CAT(a, b) a ## b\nCAT(/, *)", "macro-call"),
        ("330", "#define CAT(a, b) a ## b\nCAT(/, /)", "macro-call"),
        ("330", "#define LAST(a) a ##", "malformed-directive"),
        ("330", "#define QUOTE(a) #a", "invalid-character"),
        ("120", "#define CAT(a, b) a ## b", "invalid-character"),
        ("320 es", "#define CAT(a, b) a ## b", "invalid-character"),
    ] {
        assert_eq!(codes(&refusal(version, source)), [code], "{source}");
    }
}

#[test]
fn a_name_that_doubles_in_each_call_ends_at_the_longest_token() {
    let calls = format!("{}x{}", "TWICE(".repeat(40), ")".repeat(40));
    let source = format!("#define CAT(a, b) a ## b\n#define TWICE(a) CAT(a, a)\n{calls}");
    assert!(refusal("330", &source)[0].message.contains("65536 characters"));
}

#[test]
fn conditions_and_line_numbers_follow_the_version() {
    let undefined = "#if UNHEARD_OF == 0 && (-8 >> 1) == -4\nyes\n#endif";
    assert_eq!(expanded("110", undefined), "yes");
    assert_eq!(codes(&refusal("310 es", undefined)), ["bad-condition"]);

    for (version, next_line) in [("150", "11"), ("330", "10"), ("310 es", "10")] {
        assert_eq!(expanded(version, "#line 10\n__LINE__"), next_line);
        let text = preprocess(Spec::OpenGl, &format!("#version {version}\n#line 10\nx")).unwrap();
        assert!(text.contains("#line 10 0\n"), "{text}");
    }
}

#[test]
fn a_suffix_needs_its_version() {
    assert_eq!(expanded("120", "1.0f"), "1.0f");
    assert_eq!(expanded("400", "1u 1.0lf 2e+3LF"), "1u 1.0lf 2e+3LF");
    assert_eq!(codes(&refusal("110", "1.0f")), ["invalid-number"]);
    assert_eq!(codes(&refusal("120", "1u")), ["invalid-number"]);
    assert_eq!(codes(&refusal("400", "1.0Lf")), ["invalid-number"]);
    assert_eq!(codes(&preprocess(Spec::WebGl2, "1.0lf").unwrap_err()), ["invalid-number"]);
}

#[test]
fn no_directive_changes_the_profile() {
    let compiles = |head: &str| {
        let source = format!("{head}\nvoid main() {{ gl_Position = gl_Vertex; }}");
        Shader::compile(&source, Stage::Vertex, &Options::for_spec(Spec::OpenGl)).is_ok()
    };
    assert!(compiles(""));
    assert!(compiles("#version 140\n#extension all : disable"));
    assert!(compiles("#version 330 compatibility\n#extension GL_ARB_compatibility : disable"));
    assert!(!compiles("#version 330\n#extension all : warn"));
    assert!(!compiles("#version 330 core\n#extension GL_ARB_compatibility : enable"));
}

#[test]
fn a_pragma_of_the_language_stands_outside_functions() {
    let inside = "void main() {\n#pragma debug(on)\n}";
    assert_eq!(codes(&refusal("110", inside)), ["malformed-directive"]);
    assert_eq!(expanded("110", "void f() {}\n#pragma debug(on)\nx"), "x");
}
