//! Mesa runs the source and the text, and both must agree.

use chamfer::EsslVersion::{V310, V320};
use chamfer::GlslVersion::{Compatibility, V130, V150, V330, V460};
use chamfer::Target::{Essl, EsslVersion, Glsl};
use chamfer::{Stage, Target, TranslateOptions};

use super::{first_line, ported};
use crate::support::run::{Run, Step};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::{compile_native, optimized, text_of};

const GREEN: &[u32] = &[0, 255, 0, 255];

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
    let output =
        compile_native(source, Stage::Compute).translate(Glsl(V460), &optimized()).unwrap();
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
    assert!(
        text_of(&compile_native(source, Stage::Compute), Glsl(V460)).contains("precise double")
    );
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

    let kept = text_of(&compile_native(fragment, Stage::Fragment), Glsl(Compatibility));
    assert_eq!(first_line(&kept), "#version 120");
    assert!(kept.contains("gl_Color * gl_TexCoord[1]"), "{kept}");
    compile_native(&kept, Stage::Fragment);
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
