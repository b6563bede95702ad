//! GL's conventions on Vulkan, and the binding of resources by reflection.

use ash::vk::BlendFactor;
use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::TranslateOptions;

use crate::support::draw::{BACKGROUND, Case, GREEN, Picture, covering, first_texel};
use crate::support::shader::{ESSL_300, options};

/// A 3.00 shader that draws green if `condition` holds.
fn green_if(globals: &str, condition: &str) -> Case {
    let main = format!("void main() {{ color = vec4(!({condition}), {condition}, 0, 1); }}");
    covering(&format!("{ESSL_300} out vec4 color; {globals} {main}"))
}

fn vertex(globals: &str, body: &str) -> String {
    format!(
        "{ESSL_300} in vec4 position; {globals} void main() {{ gl_Position = position; {body} }}"
    )
}

fn translated(case: &Case, change: impl FnOnce(&mut TranslateOptions)) -> Picture {
    let mut translation = TranslateOptions::default();
    change(&mut translation);
    case.plan(&options(), &translation).picture()
}

#[test]
fn flipping_turns_the_rows_over_and_changes_nothing_else() {
    let fragment = "in float up; out vec4 color; void main() {
        color = vec4(gl_FragCoord.y / 16.0, up, dFdy(up) * 16.0, gl_FrontFacing);
    }";
    let case = covering(&format!("{ESSL_300}{fragment}"))
        .with_vertex(&vertex("out float up;", "up = position.y * 0.5 + 0.5;"));
    let (plain, flipped) = (case.draw(), translated(&case, |it| it.flip_y = true));
    assert_eq!(plain.at(0, 0), [8, 8, 255, 255]);
    (0..16).for_each(|row| assert_eq!(plain.at(3, row), flipped.at(3, 15 - row)));
}

#[test]
fn clip_depth_is_remapped_unless_switched_off() {
    let case = green_if("", "abs(gl_FragCoord.z - 0.25) < 0.001 && gl_DepthRange.diff == 1.0")
        .with_vertex(&vertex("", "gl_Position.z = -0.5;"));
    assert_eq!(case.draw().color(), GREEN);
    assert_eq!(translated(&case, |it| it.remap_depth = false).color(), BACKGROUND);
}

#[test]
fn a_flat_value_comes_from_the_last_vertex() {
    let case = green_if("flat in ivec2 ids;", "ids == ivec2(2, 0)")
        .with_vertex(&vertex("flat out ivec2 ids;", "ids = ivec2(gl_VertexID, gl_InstanceID);"));
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn a_hundred_and_twenty_floats_share_their_locations() {
    let each = |part: fn(u32) -> String| (0..120).map(part).collect::<String>();
    let outputs = each(|at| format!("flat out float v{at};"));
    let condition = each(|at| format!("int(v{at} == {at}.0) + ")) + "0 == 120";
    let case = green_if(&outputs.replace("out", "in"), &condition)
        .with_vertex(&vertex(&outputs, &each(|at| format!("v{at} = {at}.0;"))));
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn structs_arrays_and_matrices_pass_between_the_stages() {
    let outputs = "struct S { vec3 a; int b; mat2 c; }; flat out S s; flat out vec2 pairs[2];";
    let (s, pairs) = ("S(vec3(1, 2, 3), 4, mat2(5, 6, 7, 8))", "vec2[](vec2(9), vec2(10))");
    let case = green_if(&outputs.replace("out", "in"), &format!("s == {s} && pairs == {pairs}"))
        .with_vertex(&vertex(outputs, &format!("s = {s}; pairs = {pairs};")));
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn loose_uniforms_arrive_in_both_stages() {
    let shared = "struct S { bvec2 on; mat2x3 m; float w[2]; }; uniform S s;";
    let same = "s == S(bvec2(false, true), mat2x3(1, 2, 3, 4, 5, 6), float[](7.0, 8.0))";
    let case = green_if(
        &format!("uniform int one; {shared} flat in int agrees;"),
        &format!("{same} && agrees == one"),
    )
    .with_vertex(&vertex(
        &format!("{shared} flat out int agrees;"),
        &format!("agrees = int({same});"),
    ))
    .with("s.on", &[0., 1.])
    .with("s.m", &[1., 2., 3., 4., 5., 6.])
    .with("s.w[0]", &[7., 8.]);
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn blocks_are_read_by_std140() {
    let blocks = "struct S { mat2 m; };
        uniform B { float a; layout(row_major) S rows; S columns; float list[2]; bool on; } b[2];";
    let condition = "b[1].rows == S(mat2(4, 8, 5, 9)) && b[1].columns.m == mat2(12, 13, 16, 17)
        && b[1].list == float[](20.0, 24.0) && b[1].on && !b[0].on";
    let mut case = green_if(blocks, condition);
    let counting: Vec<u8> = (0..32).flat_map(|at| (at as f32).to_le_bytes()).collect();
    case.blocks.insert("B[1]".into(), BASE64_STANDARD.encode(counting));
    assert_eq!(case.draw_everywhere().color(), GREEN);
}

#[test]
fn samplers_come_out_of_structs_and_parameters() {
    let fragment = "precision highp float;
        struct Layer { float gain; sampler2D maps[2]; }; uniform Layer layers[2];
        float red(sampler2D maps[2]) { return texture2D(maps[1], vec2(0.01)).r; }
        float shade(Layer layer) { return layer.gain * red(layer.maps); }
        void main() { gl_FragColor = vec4(shade(layers[0]), shade(layers[1]), 0, 1); }";
    let case = (covering(fragment).with("layers[0].gain", &[1.]).with("layers[1].gain", &[2.]))
        .with("layers[0].maps[0]", &[5., 1.])
        .with("layers[1].maps[0]", &[6., 2.]);
    assert_eq!(case.draw_everywhere().color(), [first_texel(1), 2 * first_texel(2), 0, 255]);
}

#[test]
fn a_vertex_shader_samples_level_zero() {
    let body = "red = int(texture(map, vec2(0.01)).r * 255.0 + 0.5);";
    let case = green_if("flat in int red;", &format!("red == {}", first_texel(3)))
        .with_vertex(&vertex("uniform highp sampler2D map; flat out int red;", body));
    assert_eq!(case.with("map", &[3.]).draw_everywhere().color(), GREEN);
}

#[test]
fn the_second_color_reaches_the_blender() {
    let enable = "#extension GL_EXT_blend_func_extended : require\n";
    let (first, second) = ("= vec4(1, 1, 0.2, 1);", "= vec4(0.2, 0.6, 1, 0);");
    for fragment in [
        format!("{enable} void main() {{ gl_FragColor {first} gl_SecondaryFragColorEXT {second} }}"),
        format!("{enable} void main() {{ gl_FragData[0] {first} gl_SecondaryFragDataEXT[0] {second} }}"),
        format!(
            "#version 300 es\n{enable} layout(location = 0, index = 1) out lowp vec4 weight;
            layout(location = 0) out lowp vec4 color; void main() {{ color {first} weight {second} }}"
        ),
    ] {
        let mut draw = covering(&fragment).plan(&options(), &TranslateOptions::default());
        draw.blend = Some([BlendFactor::SRC1_COLOR, BlendFactor::ZERO]);
        assert_eq!(draw.picture().color(), [51, 153, 51, 0], "{fragment}");
    }
}

#[test]
fn a_clip_distance_cuts_only_while_it_is_enabled() {
    let vertex = "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require
        in vec4 position; void main() { gl_Position = position; gl_ClipDistance[0] = position.x; }";
    let case = green_if("", "true").with_vertex(vertex);
    assert_eq!(case.draw().color(), GREEN);

    let mut draw = case.plan(&options(), &TranslateOptions::default());
    let mask = draw.push_constants.last_chunk_mut().unwrap();
    *mask = 1u32.to_ne_bytes();
    let picture = draw.picture();
    assert_eq!([picture.at(7, 0), picture.at(8, 0)], [BACKGROUND, GREEN]);
}

#[test]
fn the_inputs_of_extensions_have_their_values() {
    let enable = |names: &[&str]| -> String {
        let lines = names.iter().map(|name| format!("#extension GL_{name} : require\n"));
        format!("#version 300 es\n{}precision highp float;", lines.collect::<String>())
    };
    let vertex = enable(&["ANGLE_multi_draw", "OVR_multiview2", "NV_shader_noperspective_interpolation"])
        + "layout(num_views = 1) in; in vec4 position; flat out int ids; noperspective out float x;
        void main() { gl_Position = position; ids = gl_DrawID + int(gl_ViewID_OVR); x = position.x; }";
    let fragment = enable(&[
        "OVR_multiview2",
        "NV_shader_noperspective_interpolation",
        "OES_sample_variables",
        "OES_shader_multisample_interpolation",
    ]) + "flat in int ids; noperspective in float x; out vec4 color;
        void main() {
            float step = interpolateAtOffset(x, vec2(0.25, 0)) - interpolateAtCentroid(x);
            bool samples = gl_NumSamples == 1 && gl_SampleID == 0 && gl_SampleMaskIn[0] == 1;
            gl_SampleMask[0] = 1;
            color = vec4(ids, samples, abs(step * 32.0 - 1.0) > 0.01, 1);
        }";
    assert_eq!(covering(&fragment).with_vertex(&vertex).draw().color(), GREEN);
}
