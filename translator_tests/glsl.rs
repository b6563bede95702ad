//! ESSL and desktop GLSL as text. The tests that call `draw_everywhere` check what it computes.

use chamfer::GlslVersion::{self, *};
use chamfer::{Diagnostics, Shader, Stage, Target, TranslateOptions, Unroll};
use insta::assert_snapshot;

use crate::programs;
use crate::support::corpus::corpus;
use crate::support::draw::{Case, GREEN, Gl, covering, first_texel};
use crate::support::files_in;
use crate::support::shader::{
    ESSL_300, codes, compile, optimized, options, stage_of, text_of, with_workarounds,
};
use crate::support::spirv::tool;

const VERSIONS: [GlslVersion; 11] =
    [Compatibility, V130, V140, V150, V330, V400, V410, V420, V430, V440, V450];

/// Says whether the version can express the shader. If it can, Mesa must compile the text.
fn compiles(gl: &Gl, shader: &Shader, version: GlslVersion) -> Result<bool, String> {
    // The two that Servo asks for are written as it would have them.
    let mut how = TranslateOptions::default();
    if matches!(version, Compatibility | V450) {
        how = with_workarounds(how);
        how.naming.prefix = "_u".into();
    }
    match shader.translate(Target::Glsl(version), &how) {
        // Mesa's software driver lacks the extension, so glslang is the judge.
        Ok(code) if code.text().unwrap().contains("GL_OVR_multiview2") => {
            let stage = if shader.stage() == Stage::Vertex { "vert" } else { "frag" };
            tool(&format!("glslangValidator -S {stage}"), &code.into_bytes());
            Ok(true)
        }
        Ok(code) => gl.compile(shader.stage(), code.text().unwrap(), |_| ()).map(|()| true),
        Err(errors) if codes(&errors) == ["target-lacks"] && names_a_later_version(&errors) => {
            Ok(false)
        }
        Err(errors) => Err(errors.info_log()),
    }
}

fn names_a_later_version(errors: &Diagnostics) -> bool {
    errors[0].message.ends_with(" or later")
}

#[test]
fn every_version_compiles_or_says_what_it_lacks() {
    let gl = Gl::open(false).unwrap();
    let examples =
        files_in("shaders").into_iter().map(|(name, text)| compile(&text, stage_of(&name)));
    let programs = programs::cases().map(|(_, case)| compile(&case.fragment, Stage::Fragment));
    for shader in examples.chain(programs) {
        let expressed = VERSIONS.map(|version| compiles(&gl, &shader, version).unwrap());
        let since = VERSIONS.iter().zip(expressed).find(|(_, is_expressed)| *is_expressed);
        assert!(since.is_some_and(|(&first, _)| first <= V150), "{expressed:?}");
        assert!(expressed.is_sorted(), "a later version lacks something: {expressed:?}");
    }
    let views = "#version 300 es\n#extension GL_OVR_multiview2 : require
        layout(num_views = 2) in; void main() { gl_Position.x = float(gl_ViewID_OVR); }";
    let views = compile(views, Stage::Vertex);
    assert_eq!([V150, V330].map(|version| compiles(&gl, &views, version)), [Ok(false), Ok(true)]);

    let shader = compile(
        &format!("{ESSL_300}void main() {{ gl_PointSize = determinant(mat2(gl_VertexID)); }}"),
        Stage::Vertex,
    );
    let errors = shader.translate(Target::Glsl(V140), &TranslateOptions::default()).unwrap_err();
    assert!(errors.info_log().contains("GLSL 140 lacks `determinant`: ask for 150 or later"));
}

#[test]
#[ignore = "needs CHAMFER_CASES: a file of requests for `chamfer batch`, each with one shader"]
fn mesa_compiles_a_corpus() {
    let gl = Gl::open(false).unwrap();
    let mut faults = Vec::new();
    let mut expressed = [0; 4];
    for (id, shader) in corpus().filter_map(|case| Some((case.id.clone(), case.compile().ok()?))) {
        for (count, version) in expressed.iter_mut().zip([Compatibility, V150, V330, V450]) {
            match compiles(&gl, &shader, version) {
                Ok(is_expressed) => *count += u32::from(is_expressed),
                Err(log) => faults
                    .push(format!("{id} at {version:?}: {}", log.lines().next().unwrap_or(""))),
            }
        }
    }
    println!("expressed at 120, 150, 330 and 450: {expressed:?}");
    assert!(faults.is_empty() && expressed[3] > 0, "{}", faults.join("\n"));
}

#[test]
fn the_text_reads_like_the_source() {
    let is_chosen = |name: &str| name.starts_with("march") || name == "lit.vert";
    for (name, text) in files_in("shaders").into_iter().filter(|(name, _)| is_chosen(name)) {
        assert_snapshot!(name.clone(), text_of(&compile(&text, stage_of(&name)), Target::Essl));
    }
}

#[test]
fn essl_keeps_precision_invariance_and_the_whole_interface() {
    let source = "// a comment
        #define UNUSED 1
        invariant gl_Position;
        invariant varying lowp vec3 unwritten;
        uniform struct { mediump float f; sampler2D map; } nameless;
        attribute mediump float x;
        const highp float LARGE = 1e6;
        void main() { gl_Position.x = x * LARGE; }";
    assert_snapshot!(text_of(&compile(source, Stage::Vertex), Target::Essl));
}

#[test]
fn essl_100_still_obeys_appendix_a() {
    let source = "precision mediump float; uniform vec4 list[4]; uniform sampler2D maps[3];
        struct S { float w[2]; };
        void fill(S s, out float w[2]) { s.w[0] += 1.0; w[1] = s.w[0]; }
        float early(float x) { if (x < 0.0) return 0.0; return sqrt(x); }
        void main() {
            S s; float sum = early(gl_FragCoord.x);
            for (int i = 0; i < 9; i += 0) { if (sum > 9.0) break; sum += list[i / (i + 1) + i].x; }
            for (int i = 0; i < 5000; i++) { if (sum > 20.0) continue; sum += texture2D(maps[i], vec2(i)).x; }
            fill(s, s.w);
            gl_FragColor = vec4(sum + s.w[1]);
        }";
    for how in [TranslateOptions::default(), optimized()] {
        let essl = compile(source, Stage::Fragment).translate(Target::Essl, &how).unwrap();
        compile(essl.text().unwrap(), Stage::Fragment);
    }
}

fn optimized_essl(fragment: &str) -> String {
    let output = compile(fragment, Stage::Fragment).translate(Target::Essl, &optimized()).unwrap();
    output.text().unwrap().to_owned()
}

#[test]
fn variables_that_swap_in_a_loop_are_read_before_they_are_written() {
    let fragment = "precision highp float; uniform float one;
        void main() {
            float a = one, b = 0.0;
            for (int i = 0; i < 9; i++) {
                if (b > 7.0) break;
                float old = a; a = b; b += old;
            }
            gl_FragColor = vec4(a, b, 0, 255) / 255.0;
        }";
    assert_eq!(covering(fragment).with("one", &[1.]).draw_everywhere().color(), [5, 8, 0, 255]);
    assert_snapshot!(optimized_essl(fragment));
}

#[test]
fn a_continue_leads_to_a_step_that_no_header_can_hold() {
    let fragment = format!(
        "{ESSL_300}uniform float one; out vec4 color;
        void main() {{
            vec3 sum = vec3(0);
            for (float x = one; x < 9.0; sum.yz += x, x *= 2.0) {{ if (x == 2.0) continue; sum.x += x; }}
            color = vec4(sum, 255) / 255.0;
        }}"
    );
    assert_eq!(covering(&fragment).with("one", &[1.]).draw_everywhere().color(), [13, 15, 15, 255]);
    assert_snapshot!(text_of(&compile(&fragment, Stage::Fragment), Target::Essl));
}

#[test]
fn essl_100_leaves_an_inlined_function_by_a_loop_of_one_trip() {
    let fragment = "precision highp float; uniform float one;
        float early(float x) { if (x > 2.0) discard; if (x > 0.0) return x; return sqrt(-x); }
        void main() { gl_FragColor = vec4(0, early(one), 0, 1); }";
    assert_eq!(covering(fragment).with("one", &[1.]).draw_everywhere().color(), GREEN);
    assert_snapshot!(optimized_essl(fragment));
}

#[test]
fn essl_100_copies_and_clears_arrays_part_by_part() {
    let fragment = "precision highp float;
        struct Plain { vec2 v; }; struct Small { Plain plain; float list[2]; };
        struct Large { float a, b, c, d, e, f, g, h; Small small; };
        void raise(inout Large large) { large.small.list[1] += 1.0; }
        void main() { Large large; raise(large); gl_FragColor = vec4(large.a, large.small.list[1], 0, 1); }";
    assert_eq!(covering(fragment).draw_everywhere().color(), GREEN);
    assert_snapshot!(text_of(&compile(fragment, Stage::Fragment), Target::Essl));
}

#[test]
fn a_side_effect_is_printed_once_and_in_its_turn() {
    let fragment = "precision highp float; float count;
        float next() { count += 1.0; return count; }
        void main() {
            float first = next();
            first *= count + next();
            first += pow(next(), next());
            gl_FragColor = vec4(first, count, 0, 255) / 255.0;
        }";
    assert_eq!(covering(fragment).draw_everywhere().color(), [84, 4, 0, 255]);
    assert_snapshot!(text_of(&compile(fragment, Stage::Fragment), Target::Essl));
}

#[test]
fn floats_read_back_as_the_same_bits() {
    let mut rng = fastrand::Rng::with_seed(5);
    let odd = [0x8000_0000, 1, 0x0080_0000, 0x7F7F_FFFF, 0x7F80_0000, 0xFFC0_0001];
    for bits in odd.into_iter().chain((0..200).map(|_| rng.u32(..))) {
        let source =
            format!("{ESSL_300}out float x; void main() {{ x = uintBitsToFloat({bits}u); }}");
        let essl = text_of(&compile(&source, Stage::Fragment), Target::Essl);
        let module =
            |text| compile(text, Stage::Fragment).translate(Target::Spirv, &optimized()).unwrap();
        assert_eq!(module(&essl), module(&source), "{essl}");
    }
}

/// Browsers and drivers read a `double`, refuse or overflow above the largest float, and then round.
#[test]
fn floats_survive_a_reader_that_rounds_twice() {
    for value in
        [f32::MAX, f32::MIN_POSITIVE, 7.038531e-26, 33554436.0, 0.1, 65535.0, 65536.0, -0.0]
    {
        let source = format!("void main() {{ gl_Position.x = {:e}; }}", f64::from(value));
        for target in [Target::Essl, Target::Glsl(Compatibility)] {
            let text = text_of(&compile(&source, Stage::Vertex), target);
            let literal = text.split_once(".x = ").unwrap().1.split_once(';').unwrap().0;
            let read: f64 = literal.parse().unwrap();
            assert!(
                read <= f32::MAX.into() && (read as f32).to_bits() == value.to_bits(),
                "{literal}"
            );
        }
    }
}

#[test]
fn names_that_a_target_reserves_are_renamed_and_mapped() {
    let fragment = "precision highp float;
        struct S { float shared; }; uniform S smooth; uniform sampler2D texture; uniform float a__b, _1;
        float round(float sample) { float clamp = sample; return clamp; }
        void main() { gl_FragColor = vec4(texture2D(texture, vec2(0.01)).r, round(smooth.shared), a__b, _1); }";
    let case =
        covering(fragment).with("texture", &[1.]).with("smooth.shared", &[1.]).with("_1", &[1.]);
    assert_eq!(case.draw_everywhere().color(), [first_texel(1), 255, 0, 255]);

    let old_names = |target| -> Vec<_> {
        let renamed =
            compile(fragment, Stage::Fragment).renamed(target, &TranslateOptions::default());
        renamed.into_iter().map(|(old, _)| old).collect()
    };
    assert_eq!(old_names(Target::Essl), ["_1", "a__b"]);
    assert_eq!(old_names(Target::Glsl(V330)), ["_1", "a__b", "shared", "smooth", "texture"]);
}

#[test]
fn a_name_may_hide_a_function_that_the_text_calls() {
    let old = "uniform lowp float clamp, equal; uniform lowp vec2 list[2];
        lowp float early() { return abs(-clamp); }
        uniform lowp float abs;
        void main() {
            for (int i = 1; i < 2; i++) gl_FragColor = vec4(abs, early(), list[(ivec2(i) / ivec2(i)).x].x, equal);
        }";
    let case = covering(old).with("clamp", &[1.]).with("equal", &[1.]);
    assert_eq!(case.draw_everywhere().color(), GREEN);

    let new = format!(
        "{ESSL_300}uniform uint min; uniform float all, trunc, lessThan; uniform sampler2D textureSize; out vec4 color;
        void main() {{
            vec2 v = vec2(all, trunc); float whole;
            color = vec4(texelFetch(textureSize, ivec2(99), 0).x, v[min], modf(lessThan, whole), 1);
        }}"
    );
    let case = covering(&new).with("min", &[7.]).with("trunc", &[1.]).with("textureSize", &[1.]);
    assert_eq!(case.draw_everywhere().color(), GREEN);
    assert_eq!(compile(&new, Stage::Fragment).renamed(Target::Essl, &Default::default()), []);
}

#[test]
fn a_read_with_an_offset_outlives_the_name_of_its_function() {
    for (before, after) in [
        (
            "void local() { struct textureOffset { int a; }; textureOffset s; color.w = float(s.a); }",
            "",
        ),
        ("void local() {}", "uniform vec2 textureOffset;"),
    ] {
        let fragment = format!(
            "{ESSL_300}uniform sampler2D map; out vec4 color; {before}
            vec4 read() {{ return textureOffset(map, vec2(0.14, 0.01), ivec2(-1, 0), 0.0); }}
            {after} void main() {{ local(); color = read(); }}"
        );
        assert_eq!(
            covering(&fragment).with("map", &[1.]).draw_everywhere().color()[0],
            first_texel(1)
        );
    }
}

#[test]
fn no_name_is_a_macro_of_the_driver() {
    let fragment = "uniform lowp float GL_EXT_frag_depth;
        void main() { lowp float GL_OES_texture_3D = GL_EXT_frag_depth; gl_FragColor = vec4(0, GL_OES_texture_3D, 0, 1); }";
    let case = covering(fragment).with("GL_EXT_frag_depth", &[1.]);
    let case = Case { extensions: Vec::new(), ..case };
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn a_driver_is_asked_for_no_extension_that_only_webgl_has() {
    let source = "#version 300 es
        #extension GL_ANGLE_multi_draw : require
        #extension GL_ANGLE_clip_cull_distance : require
        void main() { gl_ClipDistance[0] = float(gl_DrawID); }";
    let shader = compile(source, Stage::Vertex);
    assert_eq!(text_of(&shader, Target::Essl).matches("#extension GL_ANGLE_").count(), 2);

    let mut how = TranslateOptions::default();
    how.for_driver = true;
    let output = shader.translate(Target::Essl, &how).unwrap();
    Gl::open(true).unwrap().compile(Stage::Vertex, output.text().unwrap(), |_| ()).unwrap();
}

#[test]
fn a_driver_links_samplers_whose_precisions_differ() {
    let vertex = "attribute vec4 position; uniform sampler2D map; struct S { highp sampler2D inner; }; uniform S s;
        void main() { gl_Position = position + floor(texture2D(map, vec2(0)) * texture2D(s.inner, vec2(0))); }";
    let fragment = "uniform mediump sampler2D map; struct S { sampler2D inner; }; uniform S s;
        void main() { gl_FragColor = max(texture2D(map, vec2(0.01)), texture2D(s.inner, vec2(0.01))); }";
    let case = covering(fragment).with_vertex(vertex).with("map", &[1.]).with("s.inner", &[1.]);
    let mut how = TranslateOptions::default();
    how.for_driver = true;
    assert_eq!(case.draw_on_gl(Target::Essl, &how).color()[0], first_texel(1));
}

#[test]
fn names_get_a_prefix_or_a_hash_on_request() {
    let fragment = "uniform lowp float a_name_that_is_far_too_long, clamp;
        void main() { for (int i = 0; i < 2; i++) gl_FragColor[1 + i * 9] = a_name_that_is_far_too_long * clamp; }";
    let mut how = TranslateOptions::default();
    how.naming.prefix = "_u".into();
    how.naming.longest = Some(20);
    let renamed = compile(fragment, Stage::Fragment).renamed(Target::Essl, &how);
    let lengths: Vec<_> = renamed.iter().map(|(_, new)| new.len()).collect();
    assert_eq!(lengths, [18, "_uclamp".len()]);
    let case = covering(fragment).with("a_name_that_is_far_too_long", &[1.]).with("clamp", &[1.]);
    assert_eq!(case.draw_on_gl(Target::Essl, &how).color(), GREEN);

    how.naming.prefix = "x; void".into();
    let errors = compile(fragment, Stage::Fragment).translate(Target::Essl, &how).unwrap_err();
    assert!(errors.info_log().contains("no name can start with `x; void`"));
}

#[test]
fn extensions_become_the_targets_own() {
    let fragment = "#extension GL_EXT_shader_texture_lod : require
        #extension GL_EXT_frag_depth : require
        #extension GL_EXT_draw_buffers : require
        uniform sampler2D map;
        void main() {
            gl_FragDepthEXT = 0.5;
            gl_FragColor = texture2DLodEXT(map, vec2(0.01), 1.0) - texture2DGradEXT(map, vec2(0.01), vec2(0), vec2(0));
        }";
    for target in [Compatibility, V150].map(Target::Glsl) {
        assert_eq!(
            covering(fragment).with("map", &[0.]).draw_on_gl(target, &optimized()).color()[0],
            97
        );
    }
    assert_snapshot!(text_of(&compile(fragment, Stage::Fragment), Target::Glsl(V150)));
}

#[test]
fn a_computed_sampler_index_becomes_a_switch() {
    let fragment = format!(
        "{ESSL_300}struct S {{ sampler2D map; }}; uniform S s[2]; uniform int one; out vec4 color;
        void main() {{ color = texture(s[one].map, vec2(0.01)); }}"
    );
    let case = covering(&fragment).with("s[0].map", &[1.]).with("s[1].map", &[2.]);
    assert_eq!(case.draw_everywhere().color()[0], first_texel(2));
}

#[test]
fn an_unrolled_loop_writes_no_draw_buffer_that_is_not_enabled() {
    let source = "void main() { for (int i = 0; i < 4; i++) gl_FragData[i] = vec4(i); }";
    let mut options = options();
    options.unroll = Unroll::IntegerIndex;
    let shader = Shader::compile(source, Stage::Fragment, &options).unwrap();
    compile(&text_of(&shader, Target::Essl), Stage::Fragment);
}

/// With no guard, the optimiser makes a counted loop of one that tests its index in its body.
#[test]
fn a_counted_loop_gives_each_result_its_last_value() {
    let mut how = optimized();
    how.safety.bound_loops = false;
    // `last` cannot share the variable of `sum`: first for its precision, then for the other exit.
    for (precision, other_exit, expected) in
        [("mediump", "", 100), ("highp", "if (sum > 49.5) { last = 7.0; break; }", 7)]
    {
        let fragment = format!(
            "{ESSL_300}uniform int one; out vec4 color;
            void main() {{
                highp int i = 0; {precision} float last = 0.0; highp float sum = 0.0;
                for (;; i++) {{
                    if (i < 100) {{}} else {{ last = sum; break; }}
                    sum += float(one);
                    {other_exit}
                }}
                color = vec4(last, sum, 0, 255) / 255.0;
            }}"
        );
        let color = covering(&fragment).draw_on_gl(Target::Essl, &how).color();
        assert_eq!(color[0], expected, "{precision}");
    }
}

/// Without it, a driver refuses to link a fragment shader whose `gl_PointCoord` is invariant.
#[test]
fn an_invariant_point_size_is_declared_though_nothing_writes_it() {
    let shader = compile("invariant gl_PointSize; void main() {}", Stage::Vertex);
    for how in [TranslateOptions::default(), optimized()] {
        let output = shader.translate(Target::Essl, &how).unwrap();
        let text = output.text().unwrap();
        assert!(text.contains("invariant gl_PointSize;") && text.contains("Size = 1.0;"), "{text}");
    }
}

#[test]
fn the_built_in_struct_keeps_its_names_under_a_prefix() {
    let case = covering(
        "uniform bool c;
        void main() { gl_FragColor = vec4(gl_DepthRange.near, gl_DepthRange.far, c, gl_DepthRange.diff); }",
    );
    let mut how = TranslateOptions::default();
    how.naming.prefix = "_u".into();
    for target in [Target::Essl, Target::Glsl(Compatibility)] {
        assert_eq!(case.draw_on_gl(target, &how).color(), GREEN);
    }
}
