//! Which native shaders make a program.

use chamfer::Stage::{Compute, Fragment, Geometry, TessControl, TessEvaluation, Vertex};
use chamfer::{Diagnostics, LinkOptions, Options, Program, Shader, Spec, Stage};

use super::stages::{Part, compile, link, link_with, try_compile};
use crate::support::shader::{self, codes};

fn verdict(result: Result<Program, Diagnostics>) -> String {
    result.map_or_else(|errors| codes(&errors).join(" "), |_| "ok".into())
}

/// A version, the stages, and `ok` or the codes of the errors.
type Case<'a> = (&'a str, &'a [Part<'a>], &'a str);

/// Where a rule could be the checker's, its word counts too.
#[track_caller]
fn assert_verdicts(cases: &[Case<'_>]) {
    let mut wrong = Vec::new();
    for &(version, parts, expected) in cases {
        let shaders: Result<Vec<_>, _> =
            parts.iter().map(|&part| try_compile(version, part)).collect();
        let found = verdict(shaders.and_then(|shaders| {
            Program::link_stages(&shaders.iter().collect::<Vec<_>>(), &LinkOptions::default())
        }));
        if found != expected {
            wrong.push(format!("{version} {parts:?}: {found}, and not {expected}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

/// The same for a vertex and a fragment shader.
#[track_caller]
fn assert_pairs(cases: &[(&str, &str, &str, &str)]) {
    let parts: Vec<_> = cases.iter().map(|case| [(Vertex, case.1), (Fragment, case.2)]).collect();
    let cases = cases.iter().zip(&parts).map(|(case, parts)| (case.0, &parts[..], case.3));
    assert_verdicts(&cases.collect::<Vec<_>>());
}

fn empty(stages: &[Stage]) -> Vec<Part<'static>> {
    stages.iter().map(|&stage| (stage, "")).collect()
}

#[test]
fn stages_come_in_any_order() {
    let program =
        link("320 es", &empty(&[Fragment, TessEvaluation, Geometry, Vertex, TessControl]));
    let in_order = [Vertex, TessControl, TessEvaluation, Geometry, Fragment];
    assert_eq!(program.stages().collect::<Vec<_>>(), in_order);
}

#[test]
fn some_stages_need_others_unless_the_program_is_separable() {
    // The verdicts are for ESSL, for the desktop, and for a separable program.
    let cases: [(&[Stage], _); 9] = [
        (&[Compute], [true, true, true]),
        (&[Vertex], [false, true, true]),
        (&[Fragment], [false, true, true]),
        (&[Geometry, Fragment], [false, false, true]),
        (&[Vertex, TessControl, Fragment], [false, false, true]),
        (&[Vertex, TessEvaluation, Fragment], [false, true, true]),
        (&[Vertex, Fragment, Compute], [false, false, false]),
        (&[Vertex, Fragment, Fragment], [false, false, false]),
        (&[], [false, false, false]),
    ];
    for (stages, expected) in cases {
        let found =
            [("320 es", false), ("450", false), ("320 es", true)].map(|(version, separable)| {
                let mut options = LinkOptions::default();
                options.separable = separable;
                verdict(link_with(version, &empty(stages), &options))
            });
        assert_eq!(
            found,
            expected.map(|links| if links { "ok" } else { "wrong-stage" }),
            "{stages:?}"
        );
    }
}

#[test]
fn versions_mix_within_a_language() {
    let cases = [
        ("300 es", "320 es", "ok"),
        ("150", "460", "ok"),
        ("320 es", "450", "version-mismatch"),
        ("100", "300 es", "version-mismatch"),
    ];
    for (first, second, expected) in cases {
        let shaders = [&compile(first, (Vertex, "")), &compile(second, (Fragment, ""))];
        assert_eq!(verdict(Program::link_stages(&shaders, &LinkOptions::default())), expected);
    }
    let for_browser = shader::compile("#version 300 es\nvoid main() {}", Vertex);
    let mixed =
        Program::link(&for_browser, &compile("300 es", (Fragment, "")), &LinkOptions::default());
    assert_eq!(verdict(mixed), "version-mismatch");
}

#[test]
#[rustfmt::skip]
fn varyings_meet_by_location_or_else_by_name() {
    assert_pairs(&[
        ("310 es", "layout(location = 2) out vec2 a;", "layout(location = 2) in vec2 b; | b;", "ok"),
        ("310 es", "layout(location = 2) out vec2 a;", "layout(location = 3) in vec2 a; | a;", "missing-varying"),
        ("310 es", "layout(location = 2) out vec2 a;", "in vec2 a; | a;", "missing-varying"),
        ("310 es", "layout(location = 2) out vec2 a;", "layout(location = 2) in vec3 a;", "varying-mismatch"),
        ("310 es", "", "layout(location = 2) in vec3 unused;", "ok"),
        ("450", "layout(location = 0) out vec2 a[2];", "layout(location = 1) in vec2 b; | b;", "missing-varying"),
        ("450", "layout(location = 0, component = 1) out float a;", "layout(location = 0) in float a; | a;", "missing-varying"),
        ("450", "out vec2 a[2][3];", "in vec2 a[2][4]; | a;", "varying-mismatch"),
        ("450", "struct A { float x; }; out A a;", "struct B { float x; }; in B a; | a;", "ok"),
        ("450", "struct A { float x; }; out A a;", "struct A { float y; }; in A a; | a;", "varying-mismatch"),
    ]);
}

#[test]
#[rustfmt::skip]
fn later_versions_let_qualifiers_differ() {
    assert_pairs(&[
        ("430", "flat out float a;", "in float a; | a;", "varying-mismatch"),
        ("440", "flat out float a;", "in float a; | a;", "ok"),
        ("320 es", "flat out float a;", "in float a; | a;", "varying-mismatch"),
        ("330", "smooth out float a;", "in float a; | a;", "varying-mismatch"),
        ("320 es", "smooth out float a;", "in float a; | a;", "ok"),
        ("420", "out float a;", "sample in float a; | a;", "varying-mismatch"),
        ("430", "out float a;", "sample in float a; | a;", "ok"),
        ("410", "invariant out float a;", "in float a; | a;", "varying-mismatch"),
        ("420", "invariant out float a;", "in float a; | a;", "ok"),
    ]);
}

#[test]
#[rustfmt::skip]
fn the_per_vertex_array_is_no_part_of_a_type() {
    assert_verdicts(&[
        ("320 es", &[(Vertex, "out vec2 a;"), (Geometry, "in vec2 a[]; | a[0];"), (Fragment, "")], "ok"),
        ("450", &[(Vertex, "out vec2 a[3];"), (Geometry, "in vec2 a[]; | a[0];")], "varying-mismatch"),
        ("450", &[(Vertex, ""), (TessControl, "out float a[];"), (TessEvaluation, "in float a[]; | a[0];")], "ok"),
        ("450", &[(Vertex, ""), (TessControl, "out float a[];"), (TessEvaluation, "patch in float a; | a;")], "varying-mismatch"),
        ("450", &[(Vertex, "out float a;"), (Geometry, ""), (Fragment, "in float a; | a;")], "missing-varying"),
        ("450", &[(Vertex, "out B { vec2 a; } b;"), (Geometry, "in B { vec2 a; } c[]; | c[0].a;")], "ok"),
    ]);
}

#[test]
#[rustfmt::skip]
fn blocks_of_varyings_meet_by_the_name_of_the_block() {
    assert_pairs(&[
        ("320 es", "out B { float a; } one;", "in B { mediump float a; }; | a;", "ok"),
        ("320 es", "out B { float a; } b;", "in C { float a; } b; | b.a;", "missing-varying"),
        ("320 es", "out B { float a; };", "in float a; | a;", "missing-varying"),
        ("320 es", "out B { float a, b; };", "in B { float b, a; };", "varying-mismatch"),
        ("320 es", "out B { float a, b; };", "in B { float a; };", "varying-mismatch"),
        ("450", "out B { float a; } b[2];", "in B { float a[2]; } b;", "varying-mismatch"),
        ("450", "layout(location = 1) out B { float a; };", "layout(location = 2) in B { float a; }; | a;", "missing-varying"),
        ("450", "layout(location = 1) out B { float a; };", "layout(location = 1) in C { float a; }; | a;", "ok"),
        ("450", "layout(location = 1) out B { float a, b; } x[2];", "layout(location = 1) in B { float a, b; } x[2]; | x[1].b;", "ok"),
    ]);
}

#[test]
#[rustfmt::skip]
fn a_location_is_shared_only_by_different_components_of_one_kind() {
    let beside = |other: &str| format!("layout(location = 1) out vec2 a[2]; layout(location = 2, {other} b;");
    assert_pairs(&[
        ("450", &beside("component = 2) out vec2"), "", "ok"),
        ("450", &beside("component = 1) out vec2"), "", "place-conflict"),
        ("450", &beside("component = 2) out int"), "", "place-conflict"),
        ("450", &beside("component = 2) out double"), "", "place-conflict"),
        ("450", &beside("component = 2) flat out float"), "", "place-conflict"),
        ("450", "layout(location = 0) out dvec3 a; layout(location = 1, component = 2) out double b;", "", "ok"),
        ("450", "layout(location = 0) out dvec4 a; layout(location = 1, component = 2) out double b;", "", "place-conflict"),
        ("450", "", "layout(location = 0) out vec3 a; layout(location = 0, component = 3) out float b;", "ok"),
        ("450", "", "layout(location = 0) out vec3 a; layout(location = 0, component = 2) out float b;", "place-conflict"),
        ("450", "layout(location = 0) in vec4 a; layout(location = 0) in vec4 b; | gl_Position = a + b;", "", "ok"),
        ("320 es", "layout(location = 0) in vec4 a; layout(location = 0) in vec4 b;", "", "attribute-location"),
    ]);
}

#[test]
#[rustfmt::skip]
fn built_in_varyings_and_streams_have_rules_of_their_own() {
    let position = "| gl_Position = vec4(0);";
    assert_pairs(&[
        ("130", "", "", "missing-write"),
        ("140", "", "", "ok"),
        ("120", &format!("varying vec4 a; {position}"), "varying vec4 a; | gl_FragColor = a;", "missing-write"),
        ("120", position, "| gl_FragColor = gl_Color + gl_TexCoord[1];", "ok"),
        ("130", &format!("{position} gl_BackColor = vec4(1);"), "flat in vec4 gl_Color; | gl_Color;", "varying-mismatch"),
        ("130", position, "flat in vec4 gl_Color; | gl_Color;", "ok"),
    ]);
    let narrow = (Vertex, "out gl_PerVertex { vec4 gl_Position; };");
    let on_stream = (Geometry, "layout(stream = 1) out float a; | a = 1.0; EmitStreamVertex(1);");
    assert_verdicts(&[
        ("450", &[narrow, (Geometry, "in gl_PerVertex { vec4 gl_Position; } gl_in[];")], "ok"),
        ("450", &[narrow, (Geometry, "in gl_PerVertex { vec4 gl_Position; float gl_PointSize; } gl_in[];")], "varying-mismatch"),
        ("450", &[narrow, (Geometry, "| gl_Position = gl_in[0].gl_Position;")], "varying-mismatch"),
        ("450", &[narrow, (Geometry, "")], "ok"),
        ("450", &[(Vertex, ""), on_stream, (Fragment, "")], "ok"),
        ("450", &[(Vertex, ""), on_stream, (Fragment, "in float a; | gl_FragDepth = a;")], "vertex-stream"),
        ("450", &[(Vertex, ""), (Geometry, "!layout(points) in; layout(line_strip, max_vertices = 2) out; | EmitStreamVertex(1);")], "vertex-stream"),
    ]);
}

#[test]
#[rustfmt::skip]
fn stages_agree_on_what_they_state_of_a_uniform() {
    assert_pairs(&[
        ("450", "layout(binding = 1) uniform sampler2D s;", "uniform sampler2D s;", "ok"),
        ("450", "layout(binding = 1) uniform sampler2D s;", "layout(binding = 2) uniform sampler2D s;", "uniform-mismatch"),
        ("450", "layout(location = 1) uniform int u;", "layout(location = 2) uniform int u;", "uniform-mismatch"),
        ("450", "uniform int u = 1;", "uniform int u;", "ok"),
        ("450", "uniform int u = 1;", "uniform int u = 2;", "uniform-mismatch"),
        ("450", "layout(r32f) uniform image2D i;", "layout(rgba8) uniform image2D i;", "uniform-mismatch"),
        ("450", "layout(binding = 0) uniform atomic_uint c;", "layout(binding = 0, offset = 4) uniform atomic_uint c;", "uniform-mismatch"),
        ("450", "uniform float a[]; | a[1];", "uniform float a[3];", "ok"),
        ("450", "uniform float a[]; | a[3];", "uniform float a[3];", "uniform-mismatch"),
        ("310 es", "uniform float u;", "uniform mediump float u;", "uniform-mismatch"),
        ("310 es", "uniform B { float u; };", "uniform B { mediump float u; };", "ok"),
        ("450", "layout(std140) buffer B { int a; };", "layout(std430) buffer B { int a; };", "uniform-mismatch"),
        ("450", "buffer B { int a[]; };", "buffer B { int a[1]; };", "uniform-mismatch"),
        ("450", "readonly buffer B { int a; };", "buffer B { int a; };", "uniform-mismatch"),
        ("450", "layout(std140) uniform B { int a; };", "layout(std140) uniform B { layout(offset = 4) int a; };", "uniform-mismatch"),
        ("450", "buffer A { int a; };", "buffer B { int a; };", "name-conflict"),
    ]);
}

#[test]
#[rustfmt::skip]
fn uniforms_and_counters_have_places_of_their_own() {
    let three_locations = "struct S { mat4 m; int a[2]; }; layout(location = 1) uniform S s;";
    let two_counters = "layout(binding = 1) uniform atomic_uint a[2];";
    assert_pairs(&[
        ("450", three_locations, three_locations, "ok"),
        ("450", three_locations, "layout(location = 4) uniform int u;", "ok"),
        ("450", three_locations, "layout(location = 3) uniform int u;", "place-conflict"),
        ("450", two_counters, "layout(binding = 1, offset = 8) uniform atomic_uint b;", "ok"),
        ("450", two_counters, "layout(binding = 2, offset = 4) uniform atomic_uint b;", "ok"),
        ("450", two_counters, "layout(binding = 1, offset = 4) uniform atomic_uint b;", "place-conflict"),
    ]);
}

#[test]
#[rustfmt::skip]
fn each_limit_takes_its_value_and_no_more() {
    // `@` stands for the number.
    let cases: [(&[Part<'_>], u32); 8] = [
        (&[(Compute, "layout(r32f) uniform image2D a[@]; | imageStore(a[0], ivec2(0), vec4(0));")], 32),
        (&[(Compute, "buffer B { int a; } b[@];")], 16),
        (&[(Compute, "layout(std430) buffer B { vec4 a[@]; };")], 8 << 20),
        (&[(Vertex, "uniform float a[@]; | gl_Position.x = a[0];")], 16_384),
        (&[(Vertex, "out vec4 a[@];"), (Fragment, "in vec4 a[@]; | gl_FragDepth = a[0].x;")], 32),
        (&[(Vertex, ""), (TessControl, "patch out vec4 a[@]; | a[0].x = 1.0;"), (TessEvaluation, "")], 32),
        (&[(Vertex, ""), (Geometry, "!layout(points) in; layout(points, max_vertices = @) out; | gl_Position = vec4(0);")], 256),
        (&[(Vertex, "layout(xfb_offset = 0) out float a[@];")], 64),
    ];
    for (parts, most) in cases {
        let [within, past] = [most, most + 1].map(|count| {
            let texts: Vec<_> = parts.iter().map(|(_, text)| text.replace('@', &count.to_string())).collect();
            let shaders = parts.iter().zip(&texts).map(|(part, text)| try_compile("450", (part.0, text)));
            let shaders: Vec<_> = shaders.collect::<Result<_, _>>()?;
            Program::link_stages(&shaders.iter().collect::<Vec<_>>(), &LinkOptions::default())
        });
        assert_eq!([within.is_ok(), past.is_ok()], [true, false], "{parts:?}: {within:?}");
    }
}

#[test]
fn counters_of_one_binding_count_as_one_buffer() {
    let mut options = Options::for_spec(Spec::OpenGl);
    options.limits.native.max_atomic_counter_buffers = 2;
    options.limits.native.max_combined_atomic_counter_buffers = 3;
    let with_counters_at = |(stage, bindings): (Stage, &[u32])| {
        let (mut globals, mut body) = (String::new(), String::new());
        for (index, binding) in bindings.iter().enumerate() {
            globals += &format!("layout(binding = {binding}) uniform atomic_uint {stage}{index};");
            body += &format!("atomicCounterIncrement({stage}{index});");
        }
        let source = format!("#version 450\n{globals}\nvoid main() {{ {body} }}");
        Shader::compile(&source, stage, &options).unwrap()
    };
    let cases: [(&[u32], &[u32], _); 3] = [
        (&[0, 1, 0, 1], &[2, 2], None),
        (&[0], &[1, 2, 3], Some("the fragment shader needs 3 counter buffers, but may have 2")),
        (&[0, 1], &[2, 3], Some("the program needs 4 counter buffers, but may have 3")),
    ];
    for (in_vertex, in_fragment, expected) in cases {
        let [vertex, fragment] =
            [(Vertex, in_vertex), (Fragment, in_fragment)].map(with_counters_at);
        let errors = Program::link(&vertex, &fragment, &LinkOptions::default()).err();
        assert_eq!(errors.as_ref().map(|errors| &*errors[0].message), expected);
    }
}
