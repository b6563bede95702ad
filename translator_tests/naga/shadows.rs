//! Shadow reads that choose a mip level give what Vulkan's own do.

use chamfer::{Stage, Target, TranslateOptions};

use crate::support::draw::{Case, covering};
use crate::support::shader::{ESSL_300, codes, compile, optimized};

const SAMPLERS: &str =
    "uniform highp sampler2DShadow flat_map; uniform highp samplerCubeShadow cube;
    uniform highp sampler2DArrayShadow layers; uniform int one;";

/// `p` is a coordinate, `depth` is what to compare, and `lod` is near a whole number.
const READS: [&str; 6] = [
    "textureLod(flat_map, vec3(p, depth), lod)",
    "textureLodOffset(flat_map, vec3(p, depth), lod, ivec2(1, -2))",
    "textureProjLod(flat_map, vec4(p, depth, 1) * 2.0, lod)",
    "textureGrad(flat_map, vec3(p, depth), vec2(0, exp2(lod) / 8.0), vec2(0.01, 0))",
    "textureGrad(layers, vec4(p, lod, depth), vec2(exp2(lod) / 8.0, 0), vec2(0))",
    "textureGradOffset(layers, vec4(p, 9, depth), vec2(0), vec2(exp2(lod) / 8.0, 0), ivec2(-1, 1))",
];

/// These need the other pixels of a quad.
const FRAGMENT_READS: [&str; 4] = [
    "texture(flat_map, vec3(smooth_p, depth), bias)",
    "textureProjOffset(flat_map, vec4(smooth_p, depth, 1) * 2.0, ivec2(2, 1), bias)",
    "texture(cube, vec4(smooth_p * 2.0 - 1.0, 1, depth), bias)",
    "textureGrad(cube, vec4(smooth_p - 0.5, 1, depth), vec3(exp2(bias) / 4.0, 0, 0), vec3(0))",
];

fn inputs(pixel: &str) -> String {
    format!(
        "vec2 pixel = {pixel}, smooth_p = pixel / 16.0, p = pixel * 0.1371 - 0.5;
        float depth = fract(dot(pixel, vec2(0.173, 0.311)) + 0.0013);
        float lod = mod(floor(pixel.x) + floor(pixel.y) * 2.0, 5.0) - 0.1;
        float bias = floor(pixel.y / 4.0) + 0.1;"
    )
}

#[track_caller]
fn assert_as_on_vulkan(case: Case, read: &str) {
    // With this seed the first texel is 0, and with the other it is not.
    for seed in [0.0, 3.0] {
        let case = ["flat_map", "cube", "layers"]
            .iter()
            .fold(case.clone(), |case, name| case.with(name, &[seed]));
        let expected = case.draw();
        let pixels = || (0..256).map(|at| (at % 16, at / 16));
        assert!(pixels().any(|(x, row)| expected.at(x, row) != [0; 4]), "{read}");
        for how in [TranslateOptions::default(), optimized()] {
            let picture = case.plan_by_wgsl(&how).picture();
            let wrong = pixels().filter(|&(x, row)| picture.at(x, row) != expected.at(x, row));
            assert_eq!(wrong.collect::<Vec<_>>(), [], "{read}");
        }
    }
}

fn in_fragment(statement: &str) -> Case {
    let inputs = inputs("gl_FragCoord.xy");
    covering(&format!(
        "{ESSL_300}{SAMPLERS} out vec4 color; void main() {{ {inputs} {statement} }}"
    ))
}

#[test]
fn where_every_pixel_reads() {
    for read in READS.into_iter().chain(FRAGMENT_READS) {
        assert_as_on_vulkan(in_fragment(&format!("color = vec4({read});")), read);
    }
}

#[test]
fn where_only_some_pixels_read() {
    for read in READS {
        let statement = format!("if (int(pixel.x) % 3 == one) color = vec4({read});");
        assert_as_on_vulkan(in_fragment(&statement), read);
    }
}

#[test]
fn in_a_vertex_shader() {
    let fragment = "flat in uint bits; out vec4 color;
        void main() { color = vec4(bits >> int(gl_FragCoord.x + 16.0 * step(8.0, gl_FragCoord.y) - 0.5) & 1u); }";
    for read in [READS[1], READS[4]] {
        let inputs = inputs("vec2(i % 7, i / 3) + 0.5");
        let vertex = format!(
            "{ESSL_300}{SAMPLERS} in vec4 position; flat out uint bits; void main() {{
                gl_Position = position;
                for (int i = 0; i < 32; i++) {{ {inputs} bits |= uint({read}) << i; }}
            }}"
        );
        assert_as_on_vulkan(covering(&format!("{ESSL_300}{fragment}")).with_vertex(&vertex), read);
    }
}

#[test]
fn a_read_that_may_be_inexact_gets_a_warning() {
    let warnings = |level: &str, target| {
        let read = format!("textureLod(flat_map, vec3(0.5), {level})");
        let source = format!("{ESSL_300}{SAMPLERS} void main() {{ gl_Position.x = {read}; }}");
        codes(&compile(&source, Stage::Vertex).warnings_for(target))
    };
    assert_eq!(warnings("float(one)", Target::Wgsl), ["target-lacks"]);
    assert_eq!([warnings("0.0", Target::Wgsl), warnings("1.0", Target::Spirv)], [[""; 0]; 2]);
}
