//! Spells out a gather that has an offset for each texel, as the language defines it. naga has no
//! such gather, and Mesa 22's lavapipe crashes on some and leaves out a shadow's comparison.
//!
//! ```text
//! textureGatherOffsets(s, p, offsets)     =>     vec4(textureGatherOffset(s, p, offsets[0]).w, ...)
//! ```

use super::Pass;
use crate::ir::{Builder, Op, Value};
use crate::lang::{Builtin, Feature, GatherOffsets};

pub(super) const PASS: Pass = Pass {
    name: "split-gathers",
    run: |ir, _| ir.features.has(Feature::ComputedGathers) && run(ir),
};

/// The component of a gather that has the texel at its offset, and not a neighbour of that.
const OWN_TEXEL: u32 = 3;

const GATHER: Op = Op::Builtin(Builtin::Gather(GatherOffsets::Four));

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(|found| found.op == GATHER, split)
}

fn split(ir: &mut Builder<'_>, id: Value) -> Value {
    let ty = ir[id].ty;
    let mut arguments = ir.arguments(id).to_vec();
    let Some(offsets) = ir.gather_offsets(id, GatherOffsets::Four) else {
        unreachable!("a gather starts with its sampler")
    };
    let all = arguments[offsets];
    let mut texels = Vec::new();
    for at in 0..ir.types.part_count(ty) {
        arguments[offsets] = ir.part(all, at);
        let four = ir.emit(Op::Builtin(Builtin::Gather(GatherOffsets::One)), ty, &arguments);
        texels.push(ir.part(four, OWN_TEXEL));
    }
    ir.emit(Op::Construct, ty, &texels)
}
