//! Spells out a gather that has an offset for each texel, as the language defines it.
//!
//! ```text
//! textureGatherOffsets(s, p, offsets)     =>     vec4(textureGatherOffset(s, p, offsets[0]).w, ...)
//! ```

use super::Pass;
use crate::ir::{Builder, Edit, Op, Value};
use crate::lang::{Builtin, Feature, GatherOffsets, Image};

/// naga has no such gather.
#[cfg(feature = "naga")]
pub(super) const ALL: Pass = Pass { name: "split-gathers", run: |ir, _| run(ir, |_| true) };

/// In such a gather Mesa 22's Vulkan drivers leave out the comparison, or crash.
pub(super) const SHADOWS: Pass =
    Pass { name: "split-shadow-gathers", run: |ir, _| run(ir, Image::is_shadow) };

/// The component of a gather that has the texel at its offset, and not a neighbour of that.
const OWN_TEXEL: u32 = 3;

fn run(ir: &mut Builder<'_>, is_split: fn(Image) -> bool) -> bool {
    ir.features.has(Feature::ComputedGathers)
        && ir.rewrite(|ir, id| {
            if ir[id].op != Op::Builtin(Builtin::Gather(GatherOffsets::Four)) {
                return Edit::Keep;
            }
            let sampler = ir[ir.arguments(id)[0]].ty.as_image().filter(|&image| is_split(image));
            let offsets = sampler.and_then(|image| GatherOffsets::Four.argument(image));
            offsets.map_or(Edit::Keep, |offsets| Edit::Replace(split(ir, id, offsets)))
        })
}

/// `offsets` says which argument they are.
fn split(ir: &mut Builder<'_>, id: Value, offsets: usize) -> Value {
    let ty = ir[id].ty;
    let mut arguments = ir.arguments(id).to_vec();
    let all = arguments[offsets];
    let mut texels = Vec::new();
    for at in 0..ir.types.part_count(ty) {
        arguments[offsets] = ir.part(all, at);
        let four = ir.emit(Op::Builtin(Builtin::Gather(GatherOffsets::One)), ty, &arguments);
        texels.push(ir.part(four, OWN_TEXEL));
    }
    ir.emit(Op::Construct, ty, &texels)
}
