//! The native language in WGSL, MSL and HLSL. What runs must give what the original does on Mesa.

use chamfer::{Stage, Target, TranslateOptions};

use crate::support::run::{BufferKind, Run, Slot, Step, Via};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::compile_native;
use crate::support::spirv;

const TARGETS: [Target; 3] = [Target::Wgsl, Target::Msl, Target::Hlsl];
const COMPUTE: &str = "#version 450\nlayout(local_size_x = 4) in;\n";

fn translate(source: &str, stage: Stage, target: Target) -> Result<String, chamfer::Diagnostics> {
    let shader = compile_native(source, stage);
    Ok(shader.translate(target, &TranslateOptions::default())?.text().unwrap().to_owned())
}

/// `code` has a buffer of `count` words at binding 0, each of which starts with its own value.
fn computing(code: &str, count: u32) -> Run {
    let words: Vec<_> = (0..count).map(|at| (at as f32 + 1.0).to_bits()).collect();
    Run::dispatching(&format!("{COMPUTE}{code}"), &words)
}

#[track_caller]
fn assert_runs_as_on_gl(run: &Run) {
    let expected = on_gl(&[run]).unwrap().concat();
    assert_eq!(run.results(Via::Wgsl), expected, "{}", run.text());
    for (stage, source) in run.sources() {
        translate(source, stage, Target::Msl).unwrap();
        let hlsl = translate(source, stage, Target::Hlsl).unwrap();
        assert!(hlsl.contains(&format!("{}_main(", stage.name())), "{hlsl}");
    }
}

#[test]
fn storage_blocks_have_the_offsets_of_each_packing() {
    for layout in ["std140", "std430", "std140, row_major", "std430, row_major"] {
        let code = format!(
            "struct Item {{ float weight; vec2 at; mat2 turn; }};
            layout({layout}) buffer Data {{
                bool flag; bvec2 flags; float narrow[2][2]; vec2 pairs[2]; mat3x2 wide;
                layout(offset = 256) Item items[2];
                mat2x3 tall; int rest[];
            }};
            void main() {{
                int i = int(gl_LocalInvocationIndex);
                if (i != 1) return;
                flags = bvec2(!flag, flag); flags[i] = false;
                narrow[i] = float[](narrow[0][1], pairs[i].y);
                pairs[0] = wide[i] + wide[2]; pairs[i][i] = tall[i][2];
                wide[i] = vec2(-1, -2); wide[2][i] = -3.0;
                tall = transpose(wide);
                items[0] = items[i]; items[i].turn = transpose(items[0].turn);
                rest[i] = rest.length();
                atomicAdd(rest[2], 5);
            }}"
        );
        assert_runs_as_on_gl(&computing(&code, 128));
    }
}

#[test]
fn atomics_and_barriers_work_on_buffers_shared_memory_and_counters() {
    let code = "
        struct Tally { float share; int least; uint bins[2]; };
        layout(std430) buffer Data { uint words[20]; Tally whole; } data[1];
        layout(binding = 0, offset = 4) uniform atomic_uint counter;
        shared Tally tally;
        void main() {
            uint i = gl_LocalInvocationIndex;
            if (i == 0u) tally = Tally(0.5, 3, uint[](0u, 9u));
            barrier();
            atomicMin(tally.least, int(i) - 2); atomicAdd(tally.bins[i & 1u], i);
            atomicCounterIncrement(counter);
            data[0].words[4u + i] = atomicCompSwap(data[0].words[i], floatBitsToUint(2.0), 77u);
            memoryBarrier(); barrier();
            if (i == 3u) data[0].whole = tally;
            data[0].words[8u + i] = atomicCounter(counter) + atomicExchange(data[0].words[7u - i], i);
            data[0].words[12u + i] = gl_GlobalInvocationID.x + gl_NumWorkGroups.y * 8u + gl_WorkGroupID.z;
        }";
    let mut run = computing(code, 24);
    let counters = Slot { kind: BufferKind::Atomic, binding: 0 };
    run.steps.insert(0, Step::Buffer(counters, spirv::bytes(&[1, 2])));
    run.steps.push(Step::ReadWord { slot: counters, offset: 4 });
    assert_runs_as_on_gl(&run);
}

#[test]
fn the_bit_and_packing_functions_have_their_values() {
    let code = "
        layout(std430) buffer Data { uvec2 given[4], results[4][16]; };
        void main() {
            uint i = gl_LocalInvocationIndex;
            uvec2 x = given[i] * 0x9E3779B9u + i, y = x.yx * 12345u, high, low;
            ivec2 signed_high, signed_low, exponent;
            umulExtended(x, y, high, low);
            imulExtended(ivec2(x), ivec2(y), signed_high, signed_low);
            uvec2 carry, borrow, sum = uaddCarry(x, y, carry), difference = usubBorrow(x, y, borrow);
            vec2 significand = frexp(uintBitsToFloat(given[i]), exponent);
            results[i] = uvec2[](
                high, low, uvec2(signed_high), uvec2(signed_low), sum ^ difference, carry + 2u * borrow,
                floatBitsToUint(significand), floatBitsToUint(ldexp(significand, exponent + 3)),
                uvec2(bitfieldExtract(ivec2(x), int(i), 9)), bitfieldInsert(x, y, 4, int(i)),
                bitfieldReverse(x), uvec2(bitCount(x) + 64 * findLSB(y)),
                uvec2(findMSB(x >> i) + 64 * findMSB(ivec2(y))),
                uvec2(packUnorm4x8(unpackUnorm4x8(x.x).wzyx), packSnorm4x8(unpackSnorm4x8(x.y & 0x7F7F7F7Fu).yxwz)),
                floatBitsToUint(fma(significand, vec2(4), vec2(1))), uvec2(exponent));
        }";
    assert_runs_as_on_gl(&computing(code, 8 + 128));
}

#[test]
fn images_and_the_new_samplers_give_their_texels() {
    let code = "
        layout(std430) buffer Data { ivec4 results[4][11]; };
        layout(binding = 1, r32i) uniform iimage2DArray layers;
        layout(binding = 2, rgba8) readonly uniform image3D volume;
        layout(binding = 3) uniform sampler2DArray map;
        layout(binding = 4) uniform sampler2DShadow shadow;
        layout(binding = 5) uniform samplerCubeArrayShadow cubes;
        layout(binding = 6) uniform sampler2DRect rectangle;
        ivec4 bytes(vec4 color) { return ivec4(round(color * 255.0)); }
        void main() {
            int i = int(gl_LocalInvocationIndex);
            vec2 place = vec2(0.29, 0.16) * float(i + 1);
            imageStore(layers, ivec3(1, 2, i), imageLoad(layers, ivec3(i, 5, 1)) + i);
            results[i] = ivec4[](
                imageLoad(layers, ivec3(1, 2, i)), bytes(imageLoad(volume, ivec3(1, i, 3))),
                ivec4(imageSize(layers), textureQueryLevels(map)), ivec4(imageSize(volume), 0),
                bytes(textureGatherOffset(map, vec3(place, i), ivec2(1, -1), 2)),
                bytes(textureGatherOffsets(map, vec3(place, 1), ivec2[](ivec2(0), ivec2(2, 1), ivec2(-1, 3), ivec2(1)))),
                bytes(textureGather(shadow, place, 0.5)),
                ivec4(texture(cubes, vec4(1, place - 0.6, i), 0.2 * float(i + 1))),
                bytes(textureProj(rectangle, vec3(place * 5.0, 2))), ivec4(textureSize(rectangle), 0, 0),
                bytes(texelFetch(rectangle, ivec2(5, i))));
        }";
    assert_runs_as_on_gl(&computing(code, 176));
}

#[test]
fn a_desktop_vertex_and_fragment_shader_draw() {
    let vertex = "#version 450
        in vec4 position; out Data { noperspective vec2 place; int kind; } data;
        void main() { data.place = position.xy; data.kind = 3; gl_Position = position; }";
    let fragment = "#version 450
        in Data { noperspective vec2 place; flat int kind; } data; out vec4 color;
        void main() { color = vec4(step(0, data.place), dFdxFine(data.place.x) * 0.4, data.kind * 0.2); }";
    assert_runs_as_on_gl(&Run::covering(vertex, fragment, [4, 4]));
}

#[test]
fn each_text_binds_storage_as_the_manual_says() {
    let source = format!(
        "{COMPUTE}layout(std430) readonly buffer In {{ float given[]; }};
        layout(std430) buffer Out {{ float made; }};
        layout(rgba8) uniform image2D picture;
        void main() {{ made = given[gl_NumWorkGroups.x]; imageStore(picture, ivec2(0), vec4(1)); }}"
    );
    let expected: [&[&str]; 3] = [
        &[
            "var<storage>",
            "var<storage, read_write>",
            "texture_storage_2d<rgba8unorm,write>",
            "@workgroup_size(4, 1, 1)",
        ],
        &["[[buffer(2)]]", "[[buffer(3)]]", "[[texture(0)]]", "_buffer_sizes [[buffer(30)]]"],
        &["register(t2)", "register(u3)", "register(u0)", "register(b1)", "[numthreads(4, 1, 1)]"],
    ];
    for (target, phrases) in TARGETS.into_iter().zip(expected) {
        let text = translate(&source, Stage::Compute, target).unwrap();
        for phrase in phrases {
            assert!(text.contains(phrase), "no `{phrase}` in\n{text}");
        }
    }
}

#[test]
fn what_the_targets_lack_is_an_error_at_its_line() {
    // What is declared, the statement on the next line, and which of the two is to blame.
    let cases = [
        ("buffer B { double wide; };", "wide += 1.0;", 3, "doubles"),
        ("buffer B { float x; };", "x = float(double(x) / 3.0lf);", 4, "doubles"),
        ("layout(r32ui) uniform uimage2D i;", "imageAtomicAdd(i, ivec2(0), 1u);", 4, "on an image"),
        ("writeonly uniform image2D i;", "imageStore(i, ivec2(0), vec4(0));", 3, "no format"),
        ("shared ivec2 v;", "atomicAdd(v.x, 1);", 4, "component"),
        ("uniform samplerBuffer s; shared vec4 v;", "v = texelFetch(s, 0);", 3, "buffer texture"),
        (
            "uniform sampler2D s; shared ivec2 v;",
            "v.x = int(textureGatherOffset(s, vec2(0), v));",
            4,
            "computed offset",
        ),
        ("volatile buffer B { int x; };", "x++;", 3, "volatile"),
    ];
    for (declaration, statement, line, what) in cases {
        let source = format!("{COMPUTE}{declaration}\nvoid main() {{ {statement} }}");
        for target in TARGETS {
            let errors = translate(&source, Stage::Compute, target).unwrap_err();
            assert_eq!(crate::support::shader::codes(&errors), ["target-lacks"]);
            let log = errors.info_log();
            assert!(log.starts_with(&format!("ERROR: 0:{line}:")) && log.contains(what), "{log}");
        }
    }
    let aliases = "#version 450\nlayout(location = 0) in mat2 a;\nlayout(location = 1) in vec2 b;
        void main() { gl_Position = vec4(a[0], b); }";
    let log = translate(aliases, Stage::Vertex, Target::Wgsl).unwrap_err().info_log();
    assert!(log.starts_with("ERROR: 0:3:") && log.contains("one location"), "{log}");
    let blended = "#version 330\nout vec4 a; layout(location = 0, index = 1) out int b;
        void main() { a = vec4(1); b = 1; }";
    let log = translate(blended, Stage::Fragment, Target::Wgsl).unwrap_err().info_log();
    assert!(log.starts_with("ERROR: 0:2:") && log.contains("of two types"), "{log}");
    let geometry =
        "#version 150\nlayout(points) in; layout(points, max_vertices = 1) out; void main() {}";
    let errors = translate(geometry, Stage::Geometry, Target::Wgsl).unwrap_err();
    assert!(errors.info_log().contains("cannot have a geometry shader"), "{errors}");
}

#[test]
fn only_hlsl_has_a_memory_barrier_that_some_invocations_skip() {
    let shader = |body| format!("{COMPUTE}buffer B {{ int x; }};\nvoid main() {{ {body} }}");
    for body in ["if (x == 0) memoryBarrier();", "if (x == 0) return; memoryBarrierBuffer();"] {
        let verdicts =
            TARGETS.map(|target| translate(&shader(body), Stage::Compute, target).is_ok());
        assert_eq!(verdicts, [false, false, true], "{body}");
    }
    for body in [
        "if (x == 0) x++; memoryBarrier();",
        "for (int i = 0; i < 2; i++) { x++; memoryBarrier(); barrier(); }",
    ] {
        let text = translate(&shader(body), Stage::Compute, Target::Wgsl).unwrap();
        assert!(text.contains("storageBarrier();"), "{text}");
    }
}

#[test]
fn hlsl_refuses_more_buffers_than_are_listed() {
    let blocks = "buffer A { int x; } a[65536]; buffer B { int y; };";
    let source = format!("{COMPUTE}{blocks} void main() {{ y = a[1].x; }}");
    let errors = translate(&source, Stage::Compute, Target::Hlsl).unwrap_err();
    assert!(errors[0].message.ends_with("65535 textures and buffers in HLSL"), "{errors}");
}
