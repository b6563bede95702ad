//! Shaders in which each line is bait for a pass that would take an effect for arithmetic, or memory
//! that others see for its own.

use crate::lang::Spec;
use crate::source::Stage;

/// Each `act` and `exchange` is an atomic function, after which others have changed all that they see.
const DECLARATIONS: &str = "
    precision highp float; precision highp int;
    #define act(note) atomicExchange(memory.cell, note)
    #define exchange(variable) atomicAdd(variable, 1)
    uniform int u;
    uniform highp sampler2D maps[2];
    layout(r32i) uniform highp iimage2D image;
    layout(binding = 0) uniform atomic_uint counters[2];
    buffer Memory { int cell, read, written, both, rest[]; } memory;
    buffer Other { int word; } others[2];
";

const EVERY_STAGE: &str = "
    struct Pair { int first; int second; };
    int carried = 3, only_in_main = 4;

    int tiny(int note) { return act(note); }
    void called_once() { if (u == 1) return; act(20); }
    void nested() { act(21); act(22); act(23); act(24); }
    void never_runs() { act(30); act(31); act(32); }
    void only_calls() { nested(); }
    void only_writes() { memory.written = u; memory.written = 7; memory.written = 7; memory.written = u; }
    void only_waits() { while (memory.read == 0) {} }
    int carries() { return act(carried++); }
    void reads(highp sampler2D map, int note) { act(note + int(texture(map, vec2(0)).x)); }
    void counts(atomic_uint counter) { atomicCounterIncrement(counter); }
    mediump float[2] narrow_array() { act(25); return float[2](1.0, 2.0); }

    void in_every_stage() {
        // The same twice, unused, and used where the result cannot matter.
        act(u); act(u);
        act(act(1) - act(1));
        act(act(2) * 0);
        act((act(3), 4));
        act(int(ivec2(act(5), 6).y));
        act(int(Pair(act(7), 8) == Pair(act(7), u)));

        // Branches that are cheap to run, certain, or without a result.
        int picked = 0;
        if (u == 1) picked = act(9);
        if (u == 2) picked = memory.read;
        act(picked);
        act(u == 2 ? act(10) : act(10));
        act(int(u == 0 && act(11) > 0));
        int known = 1;
        if (known == 1) act(12); else act(13);
        if (known == 0) { never_runs(); never_runs(); }
        switch (known) { case 0: act(14); case 1: act(15); default: act(16); }
        switch (u) { case 0: act(14); case 1: act(15); break; default: act(16); }

        // Loops that compute nothing.
        for (int i = 0; i < 2; i++) act(17);
        for (int left = u; left > 0; left--) {
            switch (left) { default: switch (u) { case 2: act(18); continue; } act(19); }
        }
        for (int left = 2; act(left) > 0 && left > 0; left -= int(act(26) > 0)) act(27);
        only_waits(); only_waits();

        // Operands that safety looks at more than once, and choices that become a `switch`.
        int table[2] = int[2](u, 5);
        act(table[act(0)] / act(0) << act(0));
        act(memory.rest[act(0)]);
        for (int i = 0; i < 2; i++) { reads(maps[i], i); if (act(i) == u) continue; others[1].word = i; }
        #ifndef GL_ES
        exchange(others[act(0) & 1].word); others[u & 1].word = u;
        #endif

        tiny(1); tiny(1);
        called_once();
        only_calls(); only_calls();
        only_writes(); only_writes();
        mediump float narrow = narrow_array()[1];
        act(int(narrow * float(u)));
        carries(); carries();

        // A variable that a built-in function writes, whose own result is not used.
        uint carry = 5u;
        uaddCarry(0xFFFFFFFFu, uint(u), carry); act(int(carry));

        // Buffers, images and counters, which other invocations change at each `act`.
        act(memory.read); act(memory.read);
        memory.both = 1; act(0); act(memory.both);
        exchange(memory.both); act(memory.both);
        int before = memory.both; act(0); act(before);
        act(imageLoad(image, ivec2(0)).x); act(imageLoad(image, ivec2(0)).x);
        imageStore(image, ivec2(0), ivec4(u)); memoryBarrier(); imageStore(image, ivec2(0), ivec4(u));
        atomicCounterIncrement(counters[1]); counts(counters[0]); counts(counters[u & 1]);

        // What the text would evaluate late, if it nested it in its one user.
        act(memory.both + act(0));
        int first = act(28), second = act(29);
        act(second - first);

        // Variables that the optimiser may have.
        int never_written = 6;
        Pair whole; whole.first = act(never_written); whole.second = only_in_main++;
        int same = u; if (u == 1) { act(whole.first); same = u; }
        act(same + (u + 1) * (u + 1) + whole.second);
    }
";

const COMPUTE: &str = "
    layout(local_size_x = 4) in;
    shared int never_written, never_read, both;
    void waits() { memoryBarrierShared(); barrier(); }
    void main() {
        in_every_stage();
        never_read = 1; never_read = 1;
        int early = never_written; barrier(); barrier(); act(early + never_written);
        both = u; waits(); waits(); act(both); exchange(both); act(both);
        if (u == 1) barrier();
    }";

const GEOMETRY: &str = "
    layout(points) in; layout(line_strip, max_vertices = 8) out;
    layout(location = 0) flat out int level;
    void sends(int value) { level = value; EmitVertex(); }
    void main() {
        in_every_stage();
        level = 1; EmitVertex(); level = 1; EmitVertex(); EndPrimitive(); EndPrimitive();
        sends(3); sends(u);
        if (u == 1) EndPrimitive();
        level = 0;
    }";

const TESS_CONTROL: &str = "
    layout(vertices = 2) out;
    out int each[];
    patch out int whole_patch;
    void main() {
        in_every_stage();
        each[gl_InvocationID] = u; whole_patch = 1; whole_patch = 1;
        barrier();
        act(each[gl_InvocationID] + each[1] + whole_patch);
        each[gl_InvocationID] = 2;
    }";

const FRAGMENT: &str = "
    out int level;
    void leaves() { if (u == 2) discard; }
    void main() {
        in_every_stage();
        for (int i = 0; i < 2; i++) { leaves(); level += act(memory.read); }
    }";

pub(super) fn sources() -> [(Spec, Stage, String); 4] {
    let mains = [
        (Spec::OpenGl, "#version 460", Stage::Compute, COMPUTE),
        (Spec::Gles32, "#version 320 es", Stage::Fragment, FRAGMENT),
        (Spec::Gles32, "#version 320 es", Stage::Geometry, GEOMETRY),
        (Spec::Gles32, "#version 320 es", Stage::TessControl, TESS_CONTROL),
    ];
    mains.map(|(spec, version, stage, main)| {
        (spec, stage, [version, DECLARATIONS, EVERY_STAGE, main].concat())
    })
}
