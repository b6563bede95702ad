//! Random compute shaders, with atomics, barriers, and shared and storage memory.
//!
//! The results do not depend on which invocation runs first. Between two barriers each has a part of
//! the memory to itself, and what all update is only summed or combined. After a barrier each takes
//! over its neighbour's part.

use super::Type::{Array, Int, Struct, Vector};
use super::{Generator, PRECISIONS};

/// The storage buffer has room in this many words, under either packing.
pub const COMPUTE_WORDS: usize = 160;

const PHASES: usize = 3;

/// With `PACKING` for that of the block.
const START: &str = "#version 310 es
    precision highp float; precision highp int;
    layout(local_size_x = 4) in;
    struct S { int a; ivec3 v; int list[3]; };
    layout(PACKING, binding = 0) buffer Memory { int sum, bits; ivec4 hashes; int words[4]; S stored[]; };
    shared S kept[4];
    shared int least, counts[4];
    uniform int one;
    int hash, own;
    void note(int n) { hash = hash * 31 + n; hashes[gl_LocalInvocationIndex] = hash; }
";

/// Expressions of type `int`, with `@` for another. Only the result of an atomic function on the
/// invocation's own memory is used.
const EFFECTS: [&str; 12] = [
    "int(gl_LocalInvocationID.x)",
    "atomicAdd(words[own], @)",
    "atomicMax(words[own], @)",
    "atomicCompSwap(words[own], @ & 1, @)",
    "atomicExchange(counts[own], @)",
    "atomicXor(counts[own], @)",
    "atomicAnd(stored[own].list[1], @)",
    "atomicOr(kept[own].a, @)",
    "(atomicAdd(sum, @), 1)",
    "(atomicXor(bits, @), 2)",
    "(atomicMin(least, @), 3)",
    "stored.length()",
];

pub fn compute_shader(seed: u64) -> String {
    let mut generator = Generator::new(seed, true);
    let memory = [
        ("words[own]", Int),
        ("counts[own]", Int),
        ("stored[own]", Struct),
        ("kept[own]", Struct),
        ("stored[own].v", Vector),
        ("kept[own].list", Array),
    ];
    generator.scope.extend(memory.map(|(place, ty)| (place.into(), ty, true)));
    let packing = generator.pick(&["std140", "std430"]);
    let mut text =
        START.replace("PACKING", packing) + PRECISIONS + &generator.globals_and_functions();
    let mut main = String::from("own = int(gl_LocalInvocationIndex);\n");
    for phase in 0..PHASES {
        // Each is a function, so that its `return` skips no barrier.
        let outer = generator.scope.len();
        text += &format!("void phase{phase}() {{\n{}\n}}\n", generator.main_body());
        generator.scope.truncate(outer);
        main += &format!(
            "phase{phase}();
            memoryBarrier(); barrier();
            own = (own + 1) & 3;
            note(sum ^ least ^ counts[own] ^ kept[own].a ^ kept[own].v.y ^ kept[own].list[2]);
            barrier();\n"
        );
    }
    format!("{text}void main() {{\n{main}}}\n")
}

impl Generator {
    pub(super) fn effect(&mut self, depth: u32) -> String {
        let mut pieces = self.pick(&EFFECTS).split('@');
        let mut text = pieces.next().unwrap().to_owned();
        for piece in pieces {
            // A constant ends the recursion.
            let operand =
                if depth == 0 { self.rng.i32(-9..99).to_string() } else { self.value(Int, depth) };
            text += &format!("({operand}){piece}");
        }
        text
    }
}
