//! ESSL and GLSL text from any source: Mesa runs the source and the text, and both must agree.

use chamfer::EsslVersion::{V300, V310, V320};
use chamfer::GlslVersion::{Compatibility, V130, V150, V330, V460};
use chamfer::Target::{Essl, EsslVersion, Glsl};
use chamfer::{LinkOptions, Options, Program, Shader, Spec, Stage, Target, TranslateOptions};

use crate::support::draw::{self, covering};
use crate::support::run::{Run, Step};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::{self, codes, optimized, text_of};

const GREEN: &[u32] = &[0, 255, 0, 255];
const VERTEX: &str = "#version 330\nin vec4 position; void main() { gl_Position = position; }";

fn compile(source: &str, stage: Stage) -> Shader {
    Shader::compile(source, stage, &Options::for_spec(Spec::OpenGl))
        .unwrap_or_else(|errors| panic!("{}\n{source}", errors.info_log()))
}

fn first_line(text: &str) -> &str {
    text.lines().next().unwrap()
}

/// The text for each target reads `expected`, optimised or not, and Chamfer takes it again.
#[track_caller]
fn assert_text_reads(run: &Run, targets: &[Target], expected: &[u32]) {
    for &target in targets {
        for how in [TranslateOptions::default(), optimized()] {
            let text = run.translated(target, &how).unwrap();
            let reads = on_gl(&[&text]).unwrap_or_else(|error| panic!("{error}\n{}", text.text()));
            assert_eq!(reads.concat(), expected, "{}", text.text());
        }
    }
}

/// So does the source.
#[track_caller]
fn assert_reads(run: &Run, targets: &[Target], expected: &[u32]) {
    assert_eq!(on_gl(&[run]).unwrap().concat(), expected, "the source");
    assert_text_reads(run, targets, expected);
}

/// The text of a desktop program for a browser, which must link under WebGL 2's rules.
#[track_caller]
fn ported(vertex: &str, fragment: &str) -> [String; 2] {
    let shaders = [compile(vertex, Stage::Vertex), compile(fragment, Stage::Fragment)];
    let program = Program::link(&shaders[0], &shaders[1], &LinkOptions::default()).unwrap();
    let [vertex, fragment] = [Stage::Vertex, Stage::Fragment].map(|stage| {
        let output = program.translate(stage, Essl, &TranslateOptions::default()).unwrap();
        output.text().unwrap().to_owned()
    });
    shader::link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    [vertex, fragment]
}

#[test]
fn memory_atomics_and_barriers_keep_their_order() {
    let source = "#version 310 es
        layout(local_size_x = 4) in;
        layout(std430, binding = 0) coherent buffer Data { uint count; writeonly uvec2 pair[1]; uint rest[]; };
        shared uint seen[2][2];
        uint next() { return atomicAdd(count, 1u); }
        void main() {
            uint own = gl_LocalInvocationIndex;
            seen[own / 2u][own % 2u] = own + 1u;
            barrier();
            if (own == 0u) {
                uint before = count;
                pair[0].yx = uvec2(next() * 10u + next(), before);
                rest[rest.length() - 1] = seen[1][0] * seen[1][1] + count;
            }
        }";
    let run = Run::dispatching(source, &[5, 0, 0, 0, 0, 0]);
    assert_reads(&run, &[Essl, EsslVersion(V320), Glsl(V330), Glsl(V460)], &[7, 0, 5, 56, 0, 19]);
}

#[test]
fn loads_that_others_may_change_are_printed_once_and_in_order() {
    let source = "#version 430
        layout(local_size_x = 1) in;
        uniform bool choice;
        layout(binding = 0) volatile buffer Data { int flag, payload, spare, result; };
        void main() {
            int first = flag, second = payload, third = spare;
            result = choice ? second - first : third;
        }";
    let output = compile(source, Stage::Compute).translate(Glsl(V460), &optimized()).unwrap();
    let (_, code) = output.text().unwrap().split_once("main()").unwrap();
    let is_named = |word: &&str| ["flag", "payload", "spare", "choice"].contains(word);
    let words: Vec<_> = code.split(|c: char| !c.is_alphabetic()).filter(is_named).collect();
    assert_eq!(words, ["flag", "payload", "spare", "choice"], "{code}");
}

#[test]
fn doubles_offsets_and_initializers_keep_their_bits() {
    let source = "#version 440
        layout(local_size_x = 1) in;
        layout(std430, binding = 0) buffer Data { uvec2 sum; layout(offset = 16) uvec2 tiny; };
        uniform double tenth = 0.1lf;
        void main() {
            precise double total = tenth * -(-3.0lf) + 1e-300lf;
            sum = unpackDouble2x32(total);
            tiny = unpackDouble2x32(tenth > 0 ? packDouble2x32(uvec2(1, 0)) : tenth);
        }";
    let sum = (0.1_f64 * 3.0).to_bits();
    let expected = [sum as u32, (sum >> 32) as u32, 9, 9, 1, 0];
    assert_reads(&Run::dispatching(source, &[9; 6]), &[Glsl(V150), Glsl(V460)], &expected);
    assert!(text_of(&compile(source, Stage::Compute), Glsl(V460)).contains("precise double"));
}

#[test]
fn images_are_passed_with_their_qualifiers_and_essl_is_told_their_direction() {
    let source = "#version 430
        layout(local_size_x = 1) in;
        layout(rgba8, binding = 0) uniform image2D target;
        layout(rgba8, binding = 0) coherent writeonly uniform image2D aliases[1];
        void put(coherent writeonly image2D to, vec4 color) { imageStore(to, ivec2(0), color); }
        void whiten(image2D to) { imageStore(to, ivec2(0), vec4(1)); }
        void clear(image2D to) { whiten(to); }
        void main() {
            clear(target);
            memoryBarrierImage();
            put(aliases[0], vec4(0, imageSize(target).x, 0, 1));
        }";
    let mut run = Run::dispatching(source, &[0]);
    run.steps.pop();
    run.steps.push(Step::every_pixel(run.size));
    assert_reads(&run, &[Essl, Glsl(V460)], GREEN);
}

#[test]
fn blocks_pass_through_every_stage() {
    let vertex = "#version 400
        in vec4 position; out Data { float green; float weights[2]; };
        void main() { gl_Position = position; green = 0.25; weights[1] = 2.0; }";
    let mut run = Run::covering(
        vertex,
        "#version 400
        in Pair { flat int factor; float green; } pairs[2]; out vec4 color;
        void main() { color = vec4(0, pairs[1].green * pairs[0].factor, 0, 1); }",
        [1, 1],
    );
    run.tess_control = Some(
        "#version 400
        layout(vertices = 3) out;
        in Data { float green; float weights[2]; } before[];
        out Data { float green; } after[]; patch out float scale;
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            after[gl_InvocationID].green = before[gl_InvocationID].green;
            after[gl_InvocationID].green *= before[0].weights[1];
            scale = 0.5;
            gl_TessLevelOuter = float[](1, 1, 1, 1); gl_TessLevelInner = float[](1, 1);
        }"
        .into(),
    );
    run.tess_evaluation = Some(
        "#version 400
        layout(triangles, equal_spacing, cw) in;
        in Data { float green; } data[]; patch in float scale; out float green;
        out gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[2]; };
        void main() {
            gl_Position = mat3x4(gl_in[0].gl_Position, gl_in[1].gl_Position, gl_in[2].gl_Position) * gl_TessCoord;
            gl_ClipDistance[1] = 4.0;
            green = data[2].green * scale;
        }"
        .into(),
    );
    run.geometry = Some(
        "#version 400
        layout(triangles, invocations = 2) in; layout(triangle_strip, max_vertices = 3) out;
        in gl_PerVertex { vec4 gl_Position; float gl_PointSize; float gl_ClipDistance[2]; } gl_in[];
        in float green[]; out Pair { flat int factor; float green; } pairs[2];
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position;
                pairs[0].factor = int(gl_in[i].gl_ClipDistance[gl_InvocationID]);
                pairs[1].green = green[i];
                if (gl_InvocationID == 1) EmitVertex();
            }
        }"
        .into(),
    );
    run.steps[1] = Step::Draw { mode: "patches".into(), first: 0, count: 3, patch_vertices: 3 };
    assert_reads(&run, &[Essl, EsslVersion(V310), Glsl(V150), Glsl(V460)], GREEN);
}

#[test]
fn varyings_stay_linked_without_blocks_and_locations() {
    let vertex = "#version 440
        in vec4 position; out Data { vec2 uv; } data;
        layout(location = 4) out float a; layout(location = 5) out float b; layout(location = 6) out int count;
        void main() { gl_Position = position; data.uv = vec2(0, 1); a = 0; b = 1; count = 1; }";
    let fragment = "#version 440
        in Data { vec2 uv; };
        layout(location = 4) flat in float b; layout(location = 5) in float a; layout(location = 6) flat in int count;
        out vec4 color;
        void main() { color = vec4(b + uv.x, a * uv.y, 0, count); }";
    assert_reads(&Run::covering(vertex, fragment, [1, 1]), &[Essl, Glsl(V130)], GREEN);
    ported(vertex, fragment);
}

#[test]
fn members_of_a_block_share_a_location() {
    let block =
        "Data { layout(location = 1) vec3 rgb; layout(location = 1, component = 3) float a; } data";
    let vertex = format!(
        "#version 440\nin vec4 position; out {block};
        void main() {{ gl_Position = position; data.rgb = vec3(0, 1, 0); data.a = 1.0; }}"
    );
    let fragment = format!(
        "#version 440\nin {block}; out vec4 color; void main() {{ color = vec4(data.rgb, data.a); }}"
    );
    assert_reads(&Run::covering(&vertex, &fragment, [1, 1]), &[Glsl(V330), Glsl(V460)], GREEN);
}

#[test]
fn an_array_that_its_subscripts_size_is_as_long_in_every_stage() {
    let vertex = "#version 120
        attribute vec4 position; uniform float zeros[];
        void main() { gl_Position = position + zeros[0]; }";
    let fragment = "#version 120
        uniform float zeros[]; void main() { gl_FragColor = vec4(zeros[3], 1, 0, 1); }";
    assert_text_reads(&Run::covering(vertex, fragment, [1, 1]), &[Essl, Glsl(V460)], GREEN);
}

#[test]
fn the_compatibility_varyings_become_ordinary_or_stay() {
    let vertex = "#version 120
        attribute vec4 position;
        void main() { gl_Position = position; gl_FrontColor = vec4(0, 4, 0, 1); gl_TexCoord[1] = vec4(0.5); }";
    let fragment = "#version 110
        void main() { gl_FragColor = gl_Color * gl_TexCoord[1] + vec4(0, 0.5, 0, 0.5) + gl_SecondaryColor; }";
    let run = Run::covering(vertex, fragment, [1, 1]);
    assert_text_reads(&run, &[Essl, Glsl(V460)], GREEN);
    ported(vertex, fragment);

    let kept = text_of(&compile(fragment, Stage::Fragment), Glsl(Compatibility));
    assert_eq!(first_line(&kept), "#version 120");
    assert!(kept.contains("gl_Color * gl_TexCoord[1]"), "{kept}");
    compile(&kept, Stage::Fragment);
}

#[test]
fn a_geometry_shader_reads_and_writes_one_compatibility_varying() {
    let vertex = "#version 150 compatibility
        in vec4 position; void main() { gl_Position = position; gl_FrontColor = vec4(0, 4, 0, 4); }";
    let fragment = "#version 150 compatibility\nvoid main() { gl_FragColor = gl_Color; }";
    let mut run = Run::covering(vertex, fragment, [1, 1]);
    run.geometry = Some(
        "#version 150 compatibility
        layout(triangles) in; layout(triangle_strip, max_vertices = 3) out;
        void main() {
            for (int i = 0; i < 3; i++) {
                gl_Position = gl_in[i].gl_Position; gl_FrontColor = gl_in[i].gl_FrontColor / 4.0; EmitVertex();
            }
        }"
        .into(),
    );
    assert_text_reads(&run, &[Essl, Glsl(V330)], GREEN);
}

#[test]
fn renamed_lists_what_the_target_cannot_name() {
    let source = "#version 120
        uniform float sample, fma, length; uniform sampler2DShadow map;
        void main() { gl_Position = ftransform() * sample * fma * length * shadow2D(map, gl_Normal); }";
    let shader = compile(source, Stage::Vertex);
    let old_names = |target| -> Vec<_> {
        let renamed = shader.renamed(target, &TranslateOptions::default());
        let text = text_of(&shader, target);
        assert!(renamed.iter().all(|(_, new)| text.contains(&format!(" {new};"))), "{text}");
        compile(&text, Stage::Vertex);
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
        let text = text_of(&compile(&format!("#version 450\n{code}"), stage), Essl);
        assert_eq!(first_line(&text), version, "{code}");
    }
    let text =
        text_of(&compile(&format!("#version 150\n{geometry}"), Stage::Geometry), EsslVersion(V310));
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
    let original = compile(source, Stage::Geometry);
    let again = compile(&text_of(&original, Glsl(V460)), Stage::Geometry);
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
fn what_a_target_cannot_hold_is_refused_at_its_line() {
    #[rustfmt::skip]
    let cases = [
        (Essl, "uniform double d;", "ESSL 3.20 lacks `double`: ask for GLSL 4.00 or later"),
        (Essl, "uniform float f = 1.0;", "ESSL 3.20 lacks initialisers on uniforms: ask for desktop GLSL"),
        (Essl, "uniform sampler1D map;", "ESSL 3.20 lacks `sampler1D`: ask for desktop GLSL"),
        (Essl, "layout(rg8) readonly uniform image2D i;", "ESSL 3.20 lacks the format `rg8`: ask for GLSL 4.20 or later"),
        (Essl, "float f() { return dFdxFine(gl_FragCoord.x); }", "ESSL 3.20 lacks `dFdxFine(float)`: ask for GLSL 4.50 or later"),
        (Essl, "in Data { float x; } data[2][2];", "ESSL 3.20 lacks arrays of arrays of blocks: ask for desktop GLSL"),
        (Essl, "uniform Data { float x; } data[2][2];", "ESSL 3.20 lacks arrays of arrays of blocks: ask for desktop GLSL"),
        (Essl, "out vec4 colors[2][2];", "ESSL 3.20 lacks arrays of arrays of colours: ask for desktop GLSL"),
        (Essl, "layout(location = 0) out vec4 a; layout(location = 0) out vec4 b;", "ESSL 3.20 lacks colours that share a location: ask for desktop GLSL"),
        (Essl, "struct S { float x; }; in S s; float f() { return interpolateAtCentroid(s.x); }", "ESSL 3.20 lacks interpolation of a part of an input: ask for desktop GLSL"),
        (EsslVersion(V300), "buffer Data { int n; };", "ESSL 3.00 lacks storage blocks: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform float a[2][2];", "ESSL 3.00 lacks arrays of arrays: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "layout(binding = 1) uniform sampler2D map;", "ESSL 3.00 lacks `layout(binding)`: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "float f() { return float(gl_Layer); }", "ESSL 3.00 lacks `gl_Layer`: ask for ESSL 3.20 or later"),
        (EsslVersion(V320), "in Data { float x; } data; float f() { return interpolateAtCentroid(data.x); }", "ESSL 3.20 lacks interpolation of a part of an input: ask for desktop GLSL"),
        (EsslVersion(V300), "uniform sampler2D s; float f() { return textureOffset(s, vec2(0), ivec2(8, 0)).x; }", "in a browser, a texture offset must be from -8 to 7"),
        (EsslVersion(V300), "uniform int i; vec4 a[4096]; float f() { return a[i].x; }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform int i; float f() { vec4 a[4096]; return a[i].x; }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform vec4 u[4096]; float g(vec4 a[4096]) { return a[1].x; } float f() { return g(u); }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "float f() { gl_DepthRangeParameters d = gl_DepthRange; return d.far; }", "ESSL 3.00 lacks `gl_DepthRange` as a whole, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "in vec4 a[4096];", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "struct A { int a; }; struct B { A a; }; struct C { B a; }; struct D { C a; }; uniform U { D d; };", "ESSL 3.00 lacks structs that nest so deep, in a browser: ask for ESSL 3.10 or later"),
        (Glsl(V130), "uniform Data { int n; } data;", "GLSL 1.30 lacks instance names on blocks: ask for GLSL 1.50 or later"),
    ];
    for (target, line, message) in cases {
        let body = if line.contains("f()") { "gl_FragDepth = f();" } else { "" };
        let shader =
            compile(&format!("#version 450\n{line}\nvoid main() {{ {body} }}"), Stage::Fragment);
        let errors = shader.translate(target, &TranslateOptions::default()).unwrap_err();
        assert_eq!((codes(&errors), &*errors[0].message), (vec!["target-lacks"], message));
        assert!(errors.info_log().starts_with("ERROR: 0:2:"), "{}", errors.info_log());
    }
}

#[test]
fn colors_that_cannot_all_have_a_location_get_no_essl() {
    let source = "#version 150\nout vec4 first;\nout vec2 rest[8];\nvoid main() {}";
    let (shader, how) = (compile(source, Stage::Fragment), TranslateOptions::default());
    let log = shader.translate(Essl, &how).unwrap_err().info_log();
    assert!(log.starts_with("ERROR: 0:3:") && log.contains("fit in 8 draw buffers"), "{log}");
    compile(shader.translate(Glsl(V460), &how).unwrap().text().unwrap(), Stage::Fragment);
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
        let shader =
            compile(&format!("#version {version}\n{globals}\nvoid main() {{ {body}; }}"), stage);
        for target in [Essl, Glsl(Compatibility), Glsl(V460)] {
            for how in [TranslateOptions::default(), optimized()] {
                compile(shader.translate(target, &how).unwrap().text().unwrap(), stage);
            }
        }
    }
}

#[test]
fn the_ir_names_a_type_that_a_pass_has_made() {
    let source = "#version 450\nlayout(binding = 0) uniform atomic_uint n;
        void main() { atomicCounterIncrement(n); }";
    let ir = compile(source, Stage::Fragment).translate(Target::Ir, &TranslateOptions::default());
    assert!(ir.unwrap().text().unwrap().contains("buffer"));
}

#[test]
fn wgsl_needs_a_position() {
    let source = "#version 150\nout gl_PerVertex { float gl_PointSize; }; void main() {}";
    let wgsl = compile(source, Stage::Vertex).translate(Target::Wgsl, &TranslateOptions::default());
    let message = "WGSL output cannot have a vertex shader with no `gl_Position`";
    assert_eq!(wgsl.unwrap_err()[0].message, message);
}
