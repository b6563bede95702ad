//! What an engine gives the linker, and what it learns from reflection.

use chamfer::{FeedbackMode, Limits, LinkOptions, Options, Program, Reflection, Shader, Stage};
use fastrand::Rng;

use crate::support::shader::{ESSL_300, codes, compile, link, text_of};

fn shader(globals: &str, body: &str) -> String {
    format!("{ESSL_300}{globals} void main() {{ {body} }}")
}

/// Links `vertex` to an empty fragment shader. The error has the codes of the diagnostics.
fn reflect(vertex: &str, change: impl FnOnce(&mut LinkOptions)) -> Result<Reflection, Vec<&str>> {
    let mut options = LinkOptions::default();
    change(&mut options);
    let program = link(vertex, &shader("", ""), &options).map_err(|errors| codes(&errors))?;
    Ok(program.reflect())
}

#[test]
fn a_program_takes_its_stages_in_order_and_in_one_version() {
    let vertex = compile(&shader("", ""), Stage::Vertex);
    let fragment = compile(&shader("", ""), Stage::Fragment);
    let old_fragment = compile("void main() {}", Stage::Fragment);
    let refusal =
        |first, second| codes(&Program::link(first, second, &LinkOptions::default()).unwrap_err());
    assert_eq!(refusal(&fragment, &vertex), ["wrong-stage"]);
    assert_eq!(refusal(&vertex, &vertex), ["wrong-stage"]);
    assert_eq!(refusal(&vertex, &old_fragment), ["version-mismatch"]);
}

#[test]
fn a_disagreement_stands_in_the_later_stage_and_points_at_the_earlier() {
    let cases = [
        ("out vec2 x;", "in vec3 x;", "varying-mismatch"),
        ("uniform vec2 x;", "uniform vec3 x;", "uniform-mismatch"),
    ];
    for (earlier, later, code) in cases {
        let errors = link(&shader(earlier, "x;"), &shader(later, "x;"), &LinkOptions::default())
            .unwrap_err();
        assert_eq!(codes(&errors), [code]);
        let error = &errors[0];
        assert_eq!(error.location.stage, Stage::Fragment);
        assert_eq!(error.label, "`vec3` in the fragment shader");
        assert_eq!(error.related[0].location.stage, Stage::Vertex);
        assert_eq!(error.related[0].message, "`vec2` in the vertex shader");
    }
}

#[test]
fn what_stages_share_has_one_binding_and_each_has_its_own_default_block() {
    let shared = "uniform sampler2D map; uniform B { vec2 at; }; uniform float gain;";
    let vertex = shader(shared, "gl_Position = gain * texture(map, at);");
    let fragment = shader(
        &format!("uniform sampler2D own; {shared} out vec4 color;"),
        "color = gain * texture(map, at) * texture(own, at);",
    );
    let reflection = link(&vertex, &fragment, &LinkOptions::default()).unwrap().reflect();
    let resources = reflection.resources.iter();
    let places: Vec<_> =
        resources.map(|resource| (resource.stage, resource.group, resource.binding)).collect();
    let of_vertex = [0, 2, 3].map(|binding| (Stage::Vertex, 0, binding));
    // The default block, `B`, `own` and `map`.
    let of_fragment = [1, 2, 4, 3].map(|binding| (Stage::Fragment, 0, binding));
    assert_eq!(places, [&of_vertex[..], &of_fragment[..]].concat());
}

#[test]
fn a_callee_comes_before_its_caller_whatever_the_order_of_their_prototypes() {
    let definitions = "void inner() { gl_PointSize = 1.0; } void outer() { inner(); }";
    for prototypes in
        ["", "void outer();", "void outer(); void inner();", "void inner(); void outer();"]
    {
        let vertex =
            compile(&shader(&format!("{prototypes}{definitions}"), "outer();"), Stage::Vertex);
        let text = text_of(&vertex, chamfer::Target::Essl);
        let position = |name| text.find(&format!("void {name}(")).unwrap();
        assert!(
            position("inner") < position("outer") && position("outer") < position("main"),
            "{text}"
        );
    }
}

#[test]
fn a_layout_beats_a_binding_and_the_rest_fill_the_gaps() {
    let globals =
        "layout(location = 1) in vec2 fixed_; in mat2 free; in vec2 bound; in vec2 unused;";
    let vertex = shader(globals, "gl_Position.xy = free * fixed_ + bound;");
    let locations = |bindings: &[(&str, u32)]| {
        let bindings = bindings.iter().map(|&(name, at)| (name.into(), at)).collect();
        let attributes =
            reflect(&vertex, |options| options.attribute_locations = bindings)?.attributes;
        Ok(attributes.iter().map(|attribute| attribute.location).collect::<Vec<_>>())
    };
    let bindings = [("bound", 3), ("fixed_", 9), ("unknown", 1)];
    assert_eq!(locations(&bindings), Ok(vec![Some(1), Some(4), Some(3), None]));
    assert_eq!(locations(&[("free", 0)]), Err(vec!["attribute-location"]));
    assert_eq!(locations(&[("free", 15)]), Err(vec!["attribute-location"]));
}

#[test]
fn transform_feedback_captures_outputs_by_name() {
    let vertex = shader("out vec3 a; out float list[4]; out mat4 big;", "");
    let capture = |names: &[&str], mode| -> Result<_, Vec<_>> {
        let names = names.iter().map(|&name| name.into()).collect();
        let reflection = reflect(&vertex, |options| {
            options.feedback_varyings = names;
            options.feedback_mode = mode;
        })?;
        let captures = reflection.feedback.iter();
        Ok(captures
            .map(|capture| (capture.buffer, capture.offset, capture.size))
            .collect::<Vec<_>>())
    };
    let names = ["a", "list", "gl_Position"];
    assert_eq!(
        capture(&names, FeedbackMode::Interleaved),
        Ok(vec![(0, 0, 1), (0, 12, 4), (0, 28, 1)])
    );
    assert_eq!(capture(&names, FeedbackMode::Separate), Ok(vec![(0, 0, 1), (1, 0, 4), (2, 0, 1)]));
    for wrong in [&["missing"][..], &["a", "a"], &["list[4]"], &["big"]] {
        let refusal = capture(wrong, FeedbackMode::Separate);
        assert_eq!(refusal, Err(vec!["transform-feedback"]), "{wrong:?}");
    }
}

#[test]
fn uniforms_are_listed_as_webgl_lists_them() {
    let globals =
        "struct S { float w[2]; sampler2D map; }; uniform S s[2]; uniform int dead, unused;
        uniform B { vec3 a; layout(row_major) mat2x3 m[2]; } b[2];
        void uncalled() { gl_PointSize = float(dead); }";
    let reflection =
        reflect(&shader(globals, "gl_PointSize = s[0].w[0] + b[1].a.x;"), |_| ()).unwrap();
    let uniforms = reflection
        .uniforms
        .iter()
        .map(|uniform| (&*uniform.name, uniform.size, uniform.static_use, uniform.active));
    assert_eq!(
        uniforms.collect::<Vec<_>>(),
        [
            ("s[0].w[0]", 2, true, true),
            ("s[0].map", 1, true, true),
            ("s[1].w[0]", 2, true, true),
            ("s[1].map", 1, true, true),
            ("dead", 1, true, false),
            ("unused", 1, false, false),
            ("B.a", 1, true, true),
            ("B.m[0]", 2, true, true),
        ]
    );
    let m = reflection.uniforms.last().unwrap();
    assert_eq!((m.offset, m.array_stride, m.matrix_stride, m.row_major), (Some(16), 48, 16, true));
    let blocks: Vec<_> = reflection.blocks.iter().map(|block| (&*block.name, block.size)).collect();
    assert_eq!(blocks, [("B[0]", 112), ("B[1]", 112)]);
}

#[test]
fn an_engines_limits_reach_the_constants_and_the_linker() {
    let errors = |globals: &str, body: &str, change: fn(&mut Limits)| {
        let mut options = Options::default();
        change(&mut options.limits);
        let vertex = Shader::compile(&shader(globals, body), Stage::Vertex, &options).unwrap();
        let fragment = Shader::compile(&shader("", ""), Stage::Fragment, &options).unwrap();
        Program::link(&vertex, &fragment, &LinkOptions::default())
            .err()
            .unwrap_or_default()
            .info_log()
    };
    let (globals, body) = ("uniform vec4 u[gl_MaxVertexAttribs];", "gl_Position = u[0];");
    assert_eq!(errors(globals, body, |limits| limits.max_vertex_uniform_vectors = 16), "");
    let log = errors(globals, body, |limits| limits.max_vertex_uniform_vectors = 15);
    assert!(log.contains("needs 16 uniform vectors, but may have 15"), "{log}");
    let log = errors(globals, body, |limits| {
        limits.max_vertex_uniform_vectors = 8;
        limits.max_vertex_attribs = 8;
    });
    assert_eq!(log, "");
}

#[test]
fn stages_laid_out_alone_meet_by_name() {
    let vertex = shader("out vec3 tint; out mat2 frame; out float glow;", "");
    let fragment = shader("in float glow; in vec3 tint; in mat2 frame;", "");
    for (source, stage) in [(vertex, Stage::Vertex), (fragment, Stage::Fragment)] {
        let varyings = compile(&source, stage).reflect().unwrap().varyings;
        let mut places: Vec<_> =
            varyings.iter().map(|varying| (varying.location, &*varying.name)).collect();
        places.sort();
        assert_eq!(places, [(Some(0), "frame"), (Some(2), "glow"), (Some(3), "tint")]);
    }
}

#[test]
fn stages_laid_out_alone_share_no_binding() {
    const DEFAULT_BLOCKS: u32 = 2;
    const WEBGPU_BINDINGS: u32 = 1000;
    let bindings = |stage, samplers: u32| {
        let globals = format!("uniform sampler2D s[{samplers}]; uniform B {{ vec4 v; }} b[14];");
        let body = "if (texture(s[0], b[0].v.xy).x > 0.0) return;";
        let reflection = compile(&shader(&globals, body), stage).reflect().unwrap();
        let first = reflection.uniforms.iter().find_map(|uniform| uniform.binding).unwrap();
        let blocks = reflection.blocks.iter().map(|block| block.binding);
        blocks.chain(first..first + samplers).collect::<Vec<_>>()
    };
    let limits = chamfer::Limits::default();
    let past_programs = DEFAULT_BLOCKS
        + limits.max_combined_texture_image_units
        + limits.max_combined_uniform_blocks;
    let vertex = bindings(Stage::Vertex, 32);
    // The last count is past the limit, which only linking enforces.
    for samplers in [1, 32, 40] {
        let fragment = bindings(Stage::Fragment, samplers);
        assert!(
            fragment.iter().all(|binding| !vertex.contains(binding)),
            "{vertex:?} {fragment:?}"
        );
        assert!(
            vertex
                .iter()
                .chain(&fragment)
                .all(|binding| (past_programs..WEBGPU_BINDINGS).contains(binding))
        );
    }
}

/// Nested statements, of which many are dead. Each `@` is for a uniform of its own, and each `$`
/// in a form for more statements.
fn random_statements(rng: &mut Rng, depth: u32) -> String {
    const SIMPLE: [&str; 9] = [
        "gl_PointSize += @;",
        "@, gl_PointSize = (@, @);",
        "gl_PointSize = false ? @ : @;",
        "{ float a = @, b = a; }",
        "{ float a = @, b = a + one; gl_PointSize = b; }",
        "@ * 2.0;",
        "return;",
        "break;",
        "continue;",
    ];
    const NESTING: [&str; 7] = [
        "{ $ }",
        "if (true) { $ } else { $ }",
        "if (@ > 0.0) { $ } else { $ }",
        "do { $ } while (@ > 0.0);",
        "switch (gl_VertexID) { case 1: $ float a = @; default: $ gl_PointSize = a; }",
        "switch (2) { default: $ float a = @; case 2: $ case 3: gl_PointSize = a; $ }",
        "switch (2) { case 1: $ }",
    ];
    let mut text = String::new();
    for _ in 0..rng.u8(1..3) {
        let forms = if depth > 0 && rng.bool() { &NESTING[..] } else { &SIMPLE[..] };
        let mut pieces = forms[rng.usize(..forms.len())].split('$');
        text.extend(pieces.next());
        for piece in pieces {
            text += &(random_statements(rng, depth - 1) + piece);
        }
    }
    text
}

#[test]
fn a_translation_reads_no_uniform_that_is_not_active() {
    let mut rng = Rng::with_seed(7);
    let mut inactive = 0;
    for _ in 0..200 {
        let template =
            format!("for (int i = 0; i < 2; i++) {{ {} }}", random_statements(&mut rng, 3));
        let mut globals = String::from("uniform float one;");
        let mut body = String::new();
        for (at, piece) in template.split('@').enumerate() {
            if at > 0 {
                globals += &format!("uniform float u{at}_;");
                body += &format!("u{at}_");
            }
            body += piece;
        }
        let vertex = compile(&shader(&globals, &body), Stage::Vertex);
        let text = text_of(&vertex, chamfer::Target::Essl);
        let code = text.split_once("void main").unwrap().1;
        for uniform in vertex.reflect().unwrap().uniforms.iter().filter(|uniform| !uniform.active) {
            assert!(!code.contains(&uniform.name), "{} in\n{body}", uniform.name);
            inactive += 1;
        }
    }
    assert!(inactive > 200, "only {inactive} uniforms were inactive");
}
