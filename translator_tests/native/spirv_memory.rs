//! Storage blocks, counters, images and shared memory on Vulkan, and the safety of each.

use chamfer::{Shader, Stage, Target, TranslateOptions};
use rspirv::spirv::Capability;

use crate::support::run::{BufferKind, Run, Slot, Step, Via};
use crate::support::shader::{codes, compile_native};
use crate::support::spirv::{bytes, module_of, tool};

const ONE_INVOCATION: &str = "#version 450\nlayout(local_size_x = 1) in;\n";
const WORDS: &str = "layout(std430, binding = 0) buffer Words { uint words[]; };\n";

/// One invocation of a shader that has the buffer `words`.
fn on_words(rest: &str, words: &[u32]) -> Run {
    Run::dispatching(&format!("{ONE_INVOCATION}{WORDS}{rest}"), words)
}

/// Binds another buffer first, and reads its words after those of the first.
fn with_buffer(mut run: Run, kind: BufferKind, binding: u32, words: &[u32]) -> Run {
    let slot = Slot { kind, binding };
    run.steps.insert(0, Step::Buffer(slot, bytes(words)));
    let read = |at| Step::ReadWord { slot, offset: at * size_of::<u32>() };
    run.steps.extend((0..words.len()).map(read));
    run
}

fn compile(rest: &str) -> Shader {
    compile_native(&format!("{ONE_INVOCATION}{WORDS}{rest}"), Stage::Compute)
}

#[test]
fn a_whole_struct_moves_between_layouts() {
    let source = "
        struct Item { bool on; uint pair[2]; mat2 turn; };
        layout(std140, row_major, binding = 0) buffer Wide { Item wide; };
        layout(std430, binding = 1) buffer Tight { Item tight; };
        void main() { tight = wide; }";
    let [a, b, c, d] = [1f32, 2.0, 3.0, 4.0].map(f32::to_bits);
    let wide = [[7, 0, 0, 0], [5, 0, 0, 0], [6, 0, 0, 0], [a, b, 0, 0], [c, d, 0, 0]].concat();
    let run = Run::dispatching(&format!("{ONE_INVOCATION}{source}"), &wide);
    let results = with_buffer(run, BufferKind::Storage, 1, &[9; 8]).results(Via::Spirv);
    assert_eq!(results[wide.len()..], [1, 5, 6, 9, a, c, b, d]);
}

#[test]
fn a_large_array_is_stored_by_a_loop() {
    let source = "
        layout(std430, binding = 0) buffer Rows { uint rows[2][20]; uint which; };
        void main() {
            uint row[20] = rows[0];
            row[19] = 99u;
            rows[which] = row;
        }";
    let mut words: Vec<u32> = (0..40).chain([1]).collect();
    let run = Run::dispatching(&format!("{ONE_INVOCATION}{source}"), &words);
    words.copy_within(..20, 20);
    words[39] = 99;
    assert_eq!(run.results(Via::Spirv), words);
}

#[test]
fn a_computed_subscript_picks_a_block_in_row_major_order() {
    let source = "
        layout(std430, binding = 1) buffer Cell { uint first; uint rest[]; } cells[2][2];
        void main() {
            uint row = words[0], column = words[1];
            words[0] = uint(cells[row][column].rest.length());
            words[1] = atomicAdd(cells[row][column].first, 10u);
            cells[column][row].rest[0] = cells[row][1].first;
        }";
    let mut run = on_words(source, &[1, 0]);
    for (binding, words) in [(1, &[1, 0][..]), (2, &[2, 0]), (3, &[3, 0, 0]), (4, &[4, 0])] {
        run = with_buffer(run, BufferKind::Storage, binding, words);
    }
    assert_eq!(run.results(Via::Spirv), [2, 3, 1, 0, 2, 4, 13, 0, 0, 4, 0]);
}

#[test]
fn subscripts_stay_inside_the_buffer() {
    let source = "void main() { words[int(words[0])] = 5u; words[1] = words[1000]; }";
    assert_eq!(on_words(source, &[u32::MAX, 0, 7]).results(Via::Spirv), [5, 7, 7]);
    assert_eq!(on_words(source, &[50, 0, 7]).results(Via::Spirv), [50, 5, 5]);
}

#[test]
fn a_field_of_bits_ends_with_its_word() {
    let source = "void main() {
        words[0] = bitfieldExtract(0xF0000000u, 28, int(words[0]));
        words[1] = bitfieldInsert(1u, 3u, int(words[1]), 2);
    }";
    assert_eq!(on_words(source, &[40, 33]).results(Via::Spirv), [15, 1]);
}

#[test]
fn functions_with_two_results_give_both() {
    let source = "void main() {
        int exponent;
        words[0] = uint(frexp(double(words[0]), exponent) * 100.0lf) + uint(exponent);
        words[1] = uaddCarry(words[1], 3u, words[2]);
        umulExtended(words[3], 6u, words[3], words[4]);
    }";
    let results = on_words(source, &[12, u32::MAX, 0, 1 << 31 | 1, 0]).results(Via::Spirv);
    assert_eq!(results, [75 + 4, 2, 1, 3, 6]);
}

#[test]
fn counters_are_words_of_their_buffers_even_as_parameters() {
    let source = "
        layout(binding = 0, offset = 4) uniform atomic_uint grid[2][2];
        layout(binding = 3) uniform atomic_uint total;
        uint lower(atomic_uint counter) { return atomicCounterDecrement(counter); }
        uint lower_last(atomic_uint row[2]) { return lower(row[1]); }
        void main() {
            words[1] = lower_last(grid[words[0]]);
            words[2] = lower(total);
            words[0] = atomicCounterIncrement(grid[0][words[0]]) + atomicCounter(total);
        }";
    let run =
        with_buffer(on_words(source, &[1, 0, 0]), BufferKind::Atomic, 0, &[0, 10, 20, 30, 40]);
    let results = with_buffer(run, BufferKind::Atomic, 3, &[100]).results(Via::Spirv);
    assert_eq!(results, [20 + 99, 39, 99, 0, 10, 21, 30, 39, 99]);
}

#[test]
fn a_function_works_on_whichever_image_it_is_given() {
    let source = "
        layout(binding = 1, r32ui) uniform uimage2D marks[2];
        layout(binding = 3, rgba8ui) uniform uimage2D bytes;
        void put(uimage2D image, uint value) { imageStore(image, ivec2(0), uvec4(value)); }
        void put_next(uimage2D image, uint value) { if (value > 0u) put(image, value + 1u); }
        void main() {
            put_next(marks[words[0]], 1000u);
            put_next(marks[0], 10u);
            put_next(bytes, 20u);
            memoryBarrierImage();
            words[0] = imageLoad(marks[0], ivec2(0)).x;
            words[1] = imageAtomicAdd(marks[1], ivec2(0), 1u);
            words[2] = imageLoad(bytes, ivec2(0)).w;
        }";
    assert_eq!(on_words(source, &[1, 0, 0]).results(Via::Spirv), [11, 1001, 21]);
}

#[test]
fn a_read_outside_a_texture_or_an_image_gives_zero() {
    let source = "
        layout(binding = 1) uniform usampler1D line;
        layout(binding = 2) uniform usampler2DRect rectangle;
        layout(binding = 3) uniform usamplerBuffer texels;
        layout(binding = 4, r32ui) uniform uimageCube cube;
        uint is_any(uvec4 texel) { return uint(texel != uvec4(0)); }
        void main() {
            int at = int(words[0]);
            words[0] = is_any(texelFetch(line, at, 0));
            words[1] = is_any(texelFetch(line, 0, at));
            words[2] = is_any(texelFetch(rectangle, ivec2(0, at)));
            words[3] = is_any(texelFetch(texels, at));
            words[4] = is_any(imageLoad(cube, ivec3(0, 0, at)));
        }";
    assert_eq!(on_words(source, &[0; 5]).results(Via::Spirv), [1; 5]);
    for outside in [100_000, u32::MAX] {
        assert_eq!(on_words(source, &[outside; 5]).results(Via::Spirv), [0; 5]);
    }
}

#[test]
fn a_rectangle_is_sampled_in_texels() {
    let source = "
        layout(binding = 1) uniform usampler2DRect rectangle;
        void main() {
            uvec4 wanted = texelFetch(rectangle, ivec2(2, 1));
            words[0] = uint(texture(rectangle, vec2(2.5, 1.5)) == wanted);
            words[1] = uint(textureProj(rectangle, vec3(5, 3, 2)) == wanted);
            words[2] = uint(texture(rectangle, vec2(0.5, 1.5)) == wanted);
        }";
    assert_eq!(on_words(source, &[7; 3]).results(Via::Spirv), [1, 1, 0]);
}

#[test]
fn each_work_group_starts_with_shared_memory_of_zeros() {
    let source = "#version 310 es
        layout(local_size_x = 4, local_size_y = 2) in;
        layout(std430, binding = 0) buffer Words { uint left_behind; uint arrivals; };
        shared uint table[3][7];
        shared uint count;
        void main() {
            atomicAdd(count, 1u);
            for (int i = 0; i < 21; i++) atomicOr(left_behind, table[i / 7][i % 7]);
            barrier();
            atomicMax(arrivals, count);
            for (int i = 0; i < 21; i++) atomicOr(table[i / 7][i % 7], 1u);
        }";
    let mut run = Run::dispatching(source, &[0, 0]);
    run.steps[1] = Step::Dispatch([64, 1, 1]);
    assert_eq!(run.results(Via::Spirv), [0, 8]);
}

#[test]
fn only_the_capabilities_that_are_used_are_declared() {
    let cases: [(&str, &[Capability]); 4] = [
        ("uniform double unused; void main() { words[0]++; }", &[]),
        ("uniform double scale; void main() { words[0] = uint(scale); }", &[Capability::Float64]),
        (
            "writeonly uniform image1D line; void main() { imageStore(line, 0, vec4(0)); }",
            &[Capability::Image1D, Capability::StorageImageWriteWithoutFormat],
        ),
        (
            "layout(rg8) uniform image2D pairs; void main() { imageStore(pairs, ivec2(0), vec4(0)); }",
            &[Capability::StorageImageExtendedFormats],
        ),
    ];
    for (source, optional) in cases {
        let module = module_of(&compile(source));
        let declared = module.capabilities.iter().map(|line| line.operands[0].unwrap_capability());
        assert_eq!(declared.collect::<Vec<_>>(), [&[Capability::Shader], optional].concat());
    }
}

#[test]
fn precise_arithmetic_is_not_contracted() {
    let count = |qualifier: &str| {
        let shader = compile(&format!(
            "uniform float a, b; void main() {{ {qualifier} float sum = a * b + a; words[0] = uint(sum); }}"
        ));
        let text = shader.translate(Target::SpirvAssembly, &TranslateOptions::default()).unwrap();
        text.text().unwrap().matches("NoContraction").count()
    };
    assert_eq!([count(""), count("precise")], [0, 2]);
}

#[test]
fn doubles_survive_the_assembler() {
    let shader = compile(
        "layout(binding = 1) buffer Doubles { dvec4 out_of_the_way; };
        void main() {
            out_of_the_way = dvec4(0.1lf, -1e300lf, 5e-324lf, packDouble2x32(uvec2(0, 0x7FF00000)));
        }",
    );
    let translate = |target| shader.translate(target, &TranslateOptions::default()).unwrap();
    let command = "spirv-as --preserve-numeric-ids --target-env vulkan1.0 -o -";
    let assembled = tool(command, &translate(Target::SpirvAssembly).into_bytes());
    /// The header names the tool.
    const HEADER_BYTES: usize = 20;
    assert_eq!(assembled[HEADER_BYTES..], translate(Target::Spirv).into_bytes()[HEADER_BYTES..]);
}

#[test]
fn an_atomic_on_a_wide_texel_is_refused_at_its_line() {
    let shader = compile(
        "layout(rgba32ui) uniform uimage2D wide;
        void add(uimage2D image) { imageAtomicAdd(image, ivec2(0), 1u); }
        void main() { add(wide); }",
    );
    let errors = shader.translate(Target::Spirv, &TranslateOptions::default()).unwrap_err();
    assert_eq!(codes(&errors), ["target-lacks"]);
    assert_eq!(errors.into_iter().next().unwrap().location.line, 5);
}

#[test]
fn choices_of_images_that_double_at_each_call_end_at_a_limit() {
    const LEVELS: usize = 16;
    let list = |item: &dyn Fn(usize) -> String| (0..LEVELS).map(item).collect::<Vec<_>>().join(",");
    let parameters = list(&|at| format!("image2D p{at}"));
    let mut source = format!("layout(r32f) uniform image2D a, b; void f0({parameters}) {{}}");
    for level in 1..LEVELS {
        let [with_a, with_b] = ["a", "b"]
            .map(|image| list(&|at| if at == level { image.into() } else { format!("p{at}") }));
        let callee = level - 1;
        source +=
            &format!("void f{level}({parameters}) {{ f{callee}({with_a}); f{callee}({with_b}); }}");
    }
    source += &format!("void main() {{ f{}({}); }}", LEVELS - 1, list(&|_| "a".into()));
    let errors = compile(&source).translate(Target::Spirv, &TranslateOptions::default());
    assert_eq!(codes(&errors.unwrap_err()), ["target-limit"]);
}
