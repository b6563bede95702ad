//! The passes that remove what naga cannot express. They follow those for SPIR-V.

mod builtin_varyings;
mod direct3d_counts;
mod expand_operations;
mod flatten_chains;
mod lay_out_buffers;
mod match_signatures;
mod pack_ports;
mod pair_blend_sources;
mod remove_fall_through;
mod shadow_levels;
mod stop_after_discard;

use super::{Pass, Plan};
use crate::ir::{Builder, Value};
use crate::source::List;

passes! {
    POINT_COORD "pass-point-coord" |ir, it| builtin_varyings::point_coord(ir, it.layout);
    CLIP "pass-clip-distances" |ir, it| builtin_varyings::clip_distances(ir, it.layout);
    COUNTS "direct3d-counts" |ir, _| direct3d_counts::run(ir);
    PACK_PORTS "pack-ports" |ir, it| pack_ports::run(ir, it.layout);
    BUFFERS "lay-out-buffers" |ir, _| lay_out_buffers::run(ir);
    FALL_THROUGH "remove-fall-through" |ir, _| remove_fall_through::run(ir);
    SHADOWS "shadow-levels" |ir, _| shadow_levels::run(ir);

    EXPAND "expand-operations" |ir, _| expand_operations::run(ir);
    DISCARDS "stop-after-discard" |ir, _| stop_after_discard::run(ir);
    CHAINS "flatten-chains" |ir, _| flatten_chains::run(ir);
    BLEND "pair-blend-sources" |ir, _| pair_blend_sources::run(ir);
    SIGNATURES "match-signatures" |ir, it| match_signatures::run(ir, it.layout);
}

impl Plan {
    pub const MSL: Self = Self {
        then: &[CLIP, PACK_PORTS, BUFFERS, FALL_THROUGH, SHADOWS],
        after: &[EXPAND, DISCARDS, CHAINS, BLEND],
        ..Self::SPIRV
    };
    pub const WGSL: Self = Self {
        then: &[POINT_COORD, CLIP, PACK_PORTS, BUFFERS, FALL_THROUGH, SHADOWS],
        ..Self::MSL
    };
    pub const HLSL: Self = Self {
        then: &[POINT_COORD, CLIP, COUNTS, PACK_PORTS, BUFFERS, FALL_THROUGH, SHADOWS],
        after: &[EXPAND, DISCARDS, CHAINS, BLEND, SIGNATURES],
        ..Self::MSL
    };
}

/// Arguments for a jump whose phis nothing will read.
fn zeros_like(ir: &mut Builder<'_>, phis: List<Value>) -> Vec<Value> {
    let mut zeros = Vec::new();
    for at in 0..phis.len() {
        let ty = ir[ir.item(phis, at)].ty;
        zeros.push(ir.zero(ty));
    }
    zeros
}
