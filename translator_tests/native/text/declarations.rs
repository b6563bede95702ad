//! The version, the names and the qualifiers that the text has.

use chamfer::EsslVersion::{V300, V310, V320};
use chamfer::GlslVersion::{Compatibility, V460};
use chamfer::Target::{Essl, EsslVersion, Glsl};
use chamfer::{Stage, Target, TranslateOptions};

use super::{first_line, ported};
use crate::support::draw::{self, covering};
use crate::support::run::Run;
use crate::support::shader::{self, compile_native, optimized, text_of};

const VERTEX: &str = "#version 330\nin vec4 position; void main() { gl_Position = position; }";

#[test]
fn renamed_lists_what_the_target_cannot_name() {
    let source = "#version 120
        uniform float sample, fma, length; uniform sampler2DShadow map;
        void main() { gl_Position = ftransform() * sample * fma * length * shadow2D(map, gl_Normal); }";
    let shader = compile_native(source, Stage::Vertex);
    let old_names = |target| -> Vec<_> {
        let renamed = shader.renamed(target, &TranslateOptions::default());
        let text = text_of(&shader, target);
        assert!(renamed.iter().all(|(_, new)| text.contains(&format!(" {new};"))), "{text}");
        compile_native(&text, Stage::Vertex);
        renamed.into_iter().map(|(old, _)| old).collect()
    };
    let built_in = ["gl_ModelViewProjectionMatrix", "gl_Normal", "gl_Vertex"];
    assert_eq!(old_names(Essl), [&["fma"], &built_in[..], &["sample"]].concat());
    assert_eq!(old_names(Glsl(Compatibility)), ["fma", "length", "sample"]);
}

#[test]
fn a_browser_gets_locations_for_its_colors_and_full_precision() {
    let fragment = "#version 330
        uniform int which = 0; out vec4 first; layout(location = 0, index = 0) out vec4 second[2];
        void main() { first = vec4(gl_PointCoord * 1e5, 0, 1); second[which] = first; }";
    let [_, text] = ported(VERTEX, fragment);
    assert!(text.contains("layout(location = 2) out vec4 first;"), "{text}");
    assert!(text.contains("layout(location = 0) out vec4 second[2];"), "{text}");
    assert!(text.contains(" = gl_PointCoord;"), "{text}");

    let [_, text] =
        ported(VERTEX, "#version 330 compatibility\nvoid main() { gl_FragData[1] = vec4(1); }");
    assert!(text.contains("FragData[2];"), "{text}");
}

#[test]
fn essl_100_goes_to_a_later_essl() {
    let fragment = "#extension GL_EXT_frag_depth : require
        #extension GL_EXT_shader_texture_lod : require
        #extension GL_EXT_draw_buffers : require
        precision mediump float; invariant gl_FragCoord;
        uniform sampler2D texture; uniform float flat_, smooth;
        void main() {
            gl_FragDepthEXT = 0.5;
            gl_FragColor = vec4(flat_, smooth, floor(texture2DLodEXT(texture, vec2(0), 0.0).x), 1);
        }";
    let vertex =
        "attribute vec4 position; invariant gl_Position; void main() { gl_Position = position; }";
    let case = covering(fragment).with_vertex(vertex).with("smooth", &[1.]).with("texture", &[1.]);
    for version in [V300, V320] {
        assert_eq!(case.draw_on_gl(EsslVersion(version), &optimized()).color(), draw::GREEN);
    }
    let text = text_of(&shader::compile(fragment, Stage::Fragment), EsslVersion(V300));
    assert_eq!(shader::compile(&text, Stage::Fragment).version().number(), 300);
}

#[test]
fn essl_is_the_lowest_version_that_holds_the_program() {
    let geometry = "layout(points) in; layout(points, max_vertices = 1) out; void main() {}";
    for (stage, code, version) in [
        (Stage::Vertex, "void main() { gl_ClipDistance[0] = 1.0; }", "#version 300 es"),
        (
            Stage::Vertex,
            "uniform int n; void main() { gl_Position.x = bitCount(n); }",
            "#version 310 es",
        ),
        (Stage::Compute, "layout(local_size_x = 1) in; void main() {}", "#version 310 es"),
        (Stage::Geometry, geometry, "#version 320 es"),
    ] {
        let text = text_of(&compile_native(&format!("#version 450\n{code}"), stage), Essl);
        assert_eq!(first_line(&text), version, "{code}");
    }
    let text = text_of(
        &compile_native(&format!("#version 150\n{geometry}"), Stage::Geometry),
        EsslVersion(V310),
    );
    assert!(text.contains("#extension GL_OES_geometry_shader : require"), "{text}");

    let fragment = "#version 420\nlayout(binding = 2) uniform sampler2D map; void main() {}";
    let run = Run::covering(VERTEX, fragment, [1, 1]).translated(Essl, &optimized()).unwrap();
    assert!(run.sources().all(|(_, text)| first_line(text) == "#version 310 es"), "{}", run.text());
}

#[test]
fn transform_feedback_and_streams_are_stated_again() {
    let source = "#version 440
        layout(points) in; layout(points, max_vertices = 2) out; layout(xfb_buffer = 1, xfb_stride = 32) out;
        layout(stream = 1, xfb_buffer = 1) out Data { float skipped; layout(xfb_offset = 8) vec2 kept; };
        layout(location = 3, component = 2, xfb_buffer = 0, xfb_offset = 4) out float alone;
        void main() { kept = vec2(1); EmitStreamVertex(1); alone = 1.0; EmitVertex(); }";
    let original = compile_native(source, Stage::Geometry);
    let again = compile_native(&text_of(&original, Glsl(V460)), Stage::Geometry);
    let decorations = |shader| -> Vec<String> {
        let assembly = text_of(shader, Target::SpirvAssembly);
        let is_kept = |line: &&str| {
            ["Xfb", "Offset", "Stream", "Component"].iter().any(|word| line.contains(word))
        };
        let said = assembly.lines().filter(|line| line.contains("Decorate")).filter(is_kept);
        said.map(|line| line.split_whitespace().skip(2).collect()).collect()
    };
    assert!(decorations(&original).len() > 4);
    assert_eq!(decorations(&again), decorations(&original));
}

#[test]
fn an_output_keeps_its_location_when_a_subscript_needs_a_temporary() {
    let source = "#version 300 es
        uniform int i; layout(location = 1) out highp vec4 color; void main() { color.yx[i] = 1.0; }";
    let text = text_of(&shader::compile(source, Stage::Fragment), Essl);
    assert!(text.contains("layout(location = 1) out vec4 color;"), "{text}");
}

#[test]
fn text_is_valid_where_the_ir_holds_more_than_the_source_says() {
    let cases = [
        (
            Stage::Vertex,
            "450",
            "layout(location = 2) out B { float a[3]; float b; } v[2];",
            "v[1].b = 1.0",
        ),
        (Stage::Fragment, "130", "out vec4 unused;", "gl_FragColor = vec4(1)"),
        (Stage::Fragment, "110", "varying vec4 main;", "gl_FragColor = main"),
        (Stage::Fragment, "100", "uniform sampler2D s;", "gl_FragColor = texture2D(s, vec2(0))"),
        (
            Stage::TessControl,
            "450",
            "layout(vertices = 3) out; out gl_PerVertex { invariant float gl_PointSize; } gl_out[];
            in gl_PerVertex { invariant float gl_PointSize; } gl_in[];",
            "",
        ),
        (Stage::Vertex, "450", "out gl_PerVertex { noperspective vec4 gl_Position; };", ""),
        (
            Stage::Vertex,
            "450",
            "uniform sampler2D s; ivec2 far = ivec2(-300, 300);",
            "gl_Position = textureGatherOffset(s, vec2(0), far)",
        ),
    ];
    for (stage, version, globals, body) in cases {
        let shader = compile_native(
            &format!("#version {version}\n{globals}\nvoid main() {{ {body}; }}"),
            stage,
        );
        for target in [Essl, Glsl(Compatibility), Glsl(V460)] {
            for how in [TranslateOptions::default(), optimized()] {
                compile_native(shader.translate(target, &how).unwrap().text().unwrap(), stage);
            }
        }
    }
}

#[test]
fn the_ir_names_a_type_that_a_pass_has_made() {
    let source = "#version 450\nlayout(binding = 0) uniform atomic_uint n;
        void main() { atomicCounterIncrement(n); }";
    let ir =
        compile_native(source, Stage::Fragment).translate(Target::Ir, &TranslateOptions::default());
    assert!(ir.unwrap().text().unwrap().contains("buffer"));
}
