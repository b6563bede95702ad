//! What an engine gives the linker, and what it learns from reflection.

use chamfer::{FeedbackMode, Limits, LinkOptions, Options, Program, Reflection, Shader, Stage};
use fastrand::Rng;

use crate::support::shader::{ESSL_300, codes, compile, link, text_of};

fn shader(globals: &str, body: &str) -> String {
    format!("{ESSL_300}{globals} void main() {{ {body} }}")
}

fn reflect(vertex: &str, change: impl FnOnce(&mut LinkOptions)) -> Result<Reflection, Vec<&str>> {
    let mut options = LinkOptions::default();
    change(&mut options);
    link(vertex, &shader("", ""), &options).map(|it| it.reflect()).map_err(|it| codes(&it))
}

#[test]
fn a_layout_beats_a_binding_and_the_rest_fill_the_gaps() {
    let globals =
        "layout(location = 1) in vec2 fixed_; in mat2 free; in vec2 bound; in vec2 unused;";
    let vertex = shader(globals, "gl_Position.xy = free * fixed_ + bound;");
    let locations = |bindings: &[(&str, u32)]| {
        let bindings = bindings.iter().map(|&(name, at)| (name.into(), at)).collect();
        let attributes = reflect(&vertex, |it| it.attribute_locations = bindings)?.attributes;
        Ok(attributes.iter().map(|it| it.location).collect::<Vec<_>>())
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
        let names = names.iter().map(|&it| it.into()).collect();
        let reflection =
            reflect(&vertex, |it| (it.feedback_varyings, it.feedback_mode) = (names, mode))?;
        Ok(reflection.feedback.iter().map(|it| (it.buffer, it.offset, it.size)).collect::<Vec<_>>())
    };
    let names = ["a", "list", "gl_Position"];
    assert_eq!(
        capture(&names, FeedbackMode::Interleaved),
        Ok(vec![(0, 0, 1), (0, 12, 4), (0, 28, 1)])
    );
    assert_eq!(capture(&names, FeedbackMode::Separate), Ok(vec![(0, 0, 1), (1, 0, 4), (2, 0, 1)]));
    for wrong in [&["missing"][..], &["a", "a"], &["list[4]"], &["big"]] {
        assert!(capture(wrong, FeedbackMode::Separate).is_err(), "{wrong:?}");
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
    let uniforms =
        reflection.uniforms.iter().map(|it| (&*it.name, it.size, it.static_use, it.active));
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
    let blocks: Vec<_> = reflection.blocks.iter().map(|it| (&*it.name, it.size)).collect();
    assert_eq!(blocks, [("B[0]", 112), ("B[1]", 112)]);
}

#[test]
fn an_engines_limits_reach_the_constants_and_the_linker() {
    let links = |globals: &str, body: &str, change: fn(&mut Limits)| {
        let mut options = Options::default();
        change(&mut options.limits);
        let vertex = Shader::compile(&shader(globals, body), Stage::Vertex, &options).unwrap();
        let fragment = Shader::compile(&shader("", ""), Stage::Fragment, &options).unwrap();
        Program::link(&vertex, &fragment, &LinkOptions::default()).is_ok()
    };
    let (globals, body) = ("uniform vec4 u[gl_MaxVertexAttribs];", "gl_Position = u[0];");
    assert!(links(globals, body, |it| it.max_vertex_uniform_vectors = 16));
    assert!(!links(globals, body, |it| it.max_vertex_uniform_vectors = 15));
    assert!(
        links(globals, body, |it| (it.max_vertex_uniform_vectors, it.max_vertex_attribs) = (8, 8))
    );
}

#[test]
fn stages_laid_out_alone_meet_by_name() {
    let vertex = shader("out vec3 tint; out mat2 frame; out float glow;", "");
    let fragment = shader("in float glow; in vec3 tint; in mat2 frame;", "");
    for (source, stage) in [(vertex, Stage::Vertex), (fragment, Stage::Fragment)] {
        let varyings = compile(&source, stage).reflect().unwrap().varyings;
        let mut places: Vec<_> = varyings.iter().map(|it| (it.location, &*it.name)).collect();
        places.sort();
        assert_eq!(places, [(Some(0), "frame"), (Some(2), "glow"), (Some(3), "tint")]);
    }
}

#[test]
fn stages_laid_out_alone_share_no_binding() {
    const WEBGPU_BINDINGS: u32 = 1000;
    let bindings = |stage, samplers: u32| {
        let globals = format!("uniform sampler2D s[{samplers}]; uniform B {{ vec4 v; }} b[14];");
        let body = "if (texture(s[0], b[0].v.xy).x > 0.0) return;";
        let reflection = compile(&shader(&globals, body), stage).reflect().unwrap();
        let first = reflection.uniforms.iter().find_map(|it| it.binding).unwrap();
        let blocks = reflection.blocks.iter().map(|it| it.binding);
        blocks.chain(first..first + samplers).collect::<Vec<_>>()
    };
    let limits = chamfer::Limits::default();
    let past_programs =
        2 + limits.max_combined_texture_image_units + limits.max_combined_uniform_blocks;
    let vertex = bindings(Stage::Vertex, 32);
    // The last count is past the limit, which only linking enforces.
    for samplers in [1, 32, 40] {
        let fragment = bindings(Stage::Fragment, samplers);
        assert!(fragment.iter().all(|it| !vertex.contains(it)), "{vertex:?} {fragment:?}");
        assert!(
            vertex.iter().chain(&fragment).all(|it| (past_programs..WEBGPU_BINDINGS).contains(it))
        );
    }
}

/// Nested statements, of which many are dead. Each `@` is for a uniform of its own.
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
        for uniform in vertex.reflect().unwrap().uniforms.iter().filter(|it| !it.active) {
            assert!(!code.contains(&uniform.name), "{} in\n{body}", uniform.name);
            inactive += 1;
        }
    }
    assert!(inactive > 200, "only {inactive} uniforms were inactive");
}
