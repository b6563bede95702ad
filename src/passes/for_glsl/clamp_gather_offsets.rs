//! Brings a gather's offset within the device's range, where the optimiser has found it to be constant.
//! Outside that range a computed offset gives any texels, but a constant one is an error.
//!
//! ```text
//! textureGatherOffset(s, p, ivec2(-300, 7))     =>     textureGatherOffset(s, p, ivec2(-32, 7))
//! ```

use std::ops::RangeInclusive;

use crate::ir::Builder;
use crate::lang::{Bits, Feature, GatherOffsets, HAS_NATIVE_SPECS};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "clamp-gather-offsets",
    run: |ir, context| {
        HAS_NATIVE_SPECS
            && ir.features.has(Feature::ComputedGathers)
            && run(ir, context.limits.native.gather_offsets())
    },
};

fn run(ir: &mut Builder<'_>, allowed: RangeInclusive<i32>) -> bool {
    let (least, most) = allowed.into_inner();
    let mut changed = false;
    for id in ir.instructions.ids() {
        if let Some(at) = ir.gather_offsets(id, GatherOffsets::One)
            && let Some(stated) = ir.scalars(ir.arguments(id)[at])
        {
            let clamp = |bits: &Bits| Bits::from_i32(bits.as_i32().clamp(least, most));
            let clamped: Vec<_> = stated.iter().map(clamp).collect();
            if clamped != stated {
                let mut arguments = ir.arguments(id).to_vec();
                let ty = ir[arguments[at]].ty;
                arguments[at] = ir.constant(ty, &clamped);
                ir.set_arguments(id, &arguments);
                changed = true;
            }
        }
    }
    changed
}
