//! WebGL's safety, on every target. `programs/safety.frag` draws the rules for variables and subscripts.

use chamfer::{GlslVersion, Safety, Stage, Target, TranslateOptions};

use crate::programs::shader_of;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, text_of};

#[test]
fn outputs_and_varyings_that_are_never_written_are_zero() {
    let fragment = "void main() { if (gl_FragCoord.x < 0.0) gl_FragColor = vec4(1); }";
    assert_eq!(covering(fragment).draw_everywhere().color(), [0; 4]);
    let vertex =
        "attribute vec4 position; varying vec2 v[2]; void main() { gl_Position = position; }";
    let fragment =
        "varying highp vec2 v[2]; void main() { gl_FragColor = vec4(v[1].x, 1.0 - v[0].y, 0, 1); }";
    assert_eq!(covering(fragment).with_vertex(vertex).draw_everywhere().color(), GREEN);
}

#[test]
fn the_position_starts_as_zero() {
    let vertex = "attribute vec4 position; void main() { gl_Position += position; }";
    let case = covering("void main() { gl_FragColor = vec4(0, 1, 0, 1); }").with_vertex(vertex);
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn integer_operations_give_a_value_for_any_operands() {
    let text = "void test() {
        int lowest = int(0x80000000) * one;
        CHECK(7 / zero == 7 && 7 % zero == 0 && uvec2(7) / uvec2(zero, 2) == uvec2(7, 3));
        CHECK(lowest / -one == lowest && ivec2(lowest, 6) / -one == ivec2(lowest, -6));
        CHECK(one << 33 * one == 2 && uvec2(8) >> ivec2(34, -31) * one == uvec2(2, 4));
    }";
    assert_eq!(covering(&shader_of("", text)).draw_everywhere().color(), GREEN);
}

#[test]
fn a_subscript_of_loop_indices_is_clamped_and_guarded_in_essl_100() {
    let text = "void test() {
        float list[3];
        for (int i = 0; i < 6; i++) list[i > 4 ? -i : 4 / i] += 1.0;
        CHECK(list[0] == 1.0 && list[1] == 2.0 && list[2] == 3.0);
    }";
    assert_eq!(covering(&shader_of(".100.frag", text)).draw_everywhere().color(), GREEN);
}

fn ir(body: &str, change: fn(&mut Safety)) -> String {
    let source = format!(
        "{ESSL_300}uniform int n; uniform sampler2D map; out float color; void main() {{ {body} }}"
    );
    let mut options = TranslateOptions::default();
    change(&mut options.safety);
    compile(&source, Stage::Fragment)
        .translate(Target::Ir, &options)
        .unwrap()
        .text()
        .unwrap()
        .into()
}

const TRIP_LIMIT: &str = "2147483647";

#[test]
fn only_a_loop_that_may_never_end_gets_an_exit() {
    let is_bounded =
        |header: &str| ir(&format!("{header} color += 1.0;"), |_| ()).contains(TRIP_LIMIT);
    for header in [
        "while (n > 0)",
        "for (int i = 0; i < 9; i += 0)",
        "for (int i = 0; i != 9; i += 2)",
        "for (uint i = 9u; i >= 0u; i--)",
        "for (float x = 1e9; x < 2e9; x++)",
        "for (float x = 0.0; x != 1.0; x += 0.125)",
        "for (float x = 0.0; x < 1e-37; x += 1e-39)",
        "for (mediump float x = 0.0; x < 4096.0; x++)",
        "for (mediump float x = 0.0; x < 1e5; x += 1e4)",
        "for (lowp float x = 0.0; x < 3.0; x++)",
        "for (lowp int i = 0; i < 300; i++)",
        "for (lowp int i = 0; i != 400; i += 100)",
        "for (lowp uint i = 0u; i <= 255u; i++)",
        "for (mediump int i = 0; i > -40000; i--)",
    ] {
        assert!(is_bounded(header), "{header}");
    }
    for header in [
        "for (int i = 0; i < 99999; i++)",
        "for (int i = 8; i != 0; i -= 2)",
        "for (float x = 1.0; x > 0.0; x -= 0.001)",
        "for (mediump float x = -8.0; x <= 8.0; x += 0.25)",
        "for (lowp int i = 0; i < 200; i++)",
        "for (mediump int i = 0; i < 30000; i++)",
    ] {
        assert!(!is_bounded(header), "{header}");
    }
    let text = "void test() { int n = 0; while (n < 5 * one) { if (++n < 3) continue; n++; } CHECK(n == 6); }";
    assert_eq!(covering(&shader_of("", text)).draw_everywhere().color(), GREEN);
}

#[test]
fn a_texel_outside_the_texture_is_zero() {
    let text = "uniform sampler2D flat_map; uniform highp isampler3D deep; uniform highp usampler2DArray layers;
    void test() {
        for (int i = 0; i < 5; i++) {
            int level = int[](4, 9, 32, -1, -32)[i] * one;
            CHECK(texelFetch(flat_map, ivec2(0), level) == vec4(0) && texelFetch(deep, ivec3(0), level) == ivec4(0));
        }
        CHECK(texelFetch(flat_map, ivec2(8, 0) * one, 0) == vec4(0) && texelFetch(flat_map, ivec2(0, -one), 0) == vec4(0));
        CHECK(texelFetch(deep, ivec3(0, 0, 2), 2 * one) == ivec4(0) && texelFetch(layers, ivec3(0, 0, 4), one) == uvec4(0));
        CHECK(texelFetchOffset(layers, ivec3(3, 0, 0), one, ivec2(1, 0)) == uvec4(0));

        CHECK(texelFetchOffset(flat_map, ivec2(9, -1) * one, 0, ivec2(-2, 1)) == texelFetch(flat_map, ivec2(7, 0), 0));
        CHECK(texelFetch(flat_map, ivec2(7, 0), 0).x > 0.0 && texelFetch(flat_map, ivec2(0), 3 * one).x > 0.0);
        CHECK(texelFetch(layers, ivec3(0, 0, 3), 3 * one).x > 0u && texelFetch(deep, ivec3(1), 2 * one).x != 0);
    }";
    let case = covering(&shader_of("", text));
    let case = case.with("flat_map", &[1.]).with("deep", &[2.]).with("layers", &[3.]);
    assert_eq!(case.draw_everywhere().color(), GREEN);

    // A driver may give zero by itself, so the text must show the question too.
    let shader = compile(&case.fragment, Stage::Fragment);
    for (target, question) in [
        (Target::SpirvAssembly, "OpImageQueryLevels"),
        (Target::Wgsl, "textureNumLevels("),
        (Target::Msl, "get_num_mip_levels("),
        (Target::Glsl(GlslVersion::V430), "textureQueryLevels("),
        (Target::Essl, "textureSize("),
    ] {
        assert!(text_of(&shader, target).contains(question), "{target:?}");
    }
}

#[test]
fn the_depth_is_clamped_at_every_exit() {
    let source = format!(
        "{ESSL_300}uniform float z; void main() {{ gl_FragDepth = z; if (z > 5.0) return; gl_FragDepth++; }}"
    );
    let shader = compile(&source, Stage::Fragment);
    for (target, clamp) in
        [(Target::SpirvAssembly, "FClamp"), (Target::Essl, "clamp("), (Target::Wgsl, "clamp(")]
    {
        assert_eq!(text_of(&shader, target).matches(clamp).count(), 2, "{target:?}");
    }
}

#[test]
fn each_guarantee_can_be_switched_off() {
    let body = "vec2 v; while (n > 0) color += v[n / n] + texelFetch(map, ivec2(0), n).x;";
    type Switch = fn(&mut Safety);
    let switches: [(&str, Switch); 5] = [
        ("local (0.0, 0.0)", |it| it.zero_variables = false),
        ("= clamp", |it| it.clamp_indices = false),
        ("-2147483648", |it| it.guard_integers = false),
        ("texture_levels", |it| it.guard_texel_fetches = false),
        (TRIP_LIMIT, |it| it.bound_loops = false),
    ];
    for (at, (_, switch)) in switches.into_iter().enumerate() {
        let ir = ir(body, switch);
        assert_eq!(switches.map(|(sign, _)| ir.contains(sign)), [0, 1, 2, 3, 4].map(|it| it != at));
    }
}
