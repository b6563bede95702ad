//! The passes that remove what naga cannot express. They follow those for SPIR-V.

mod builtin_varyings;
mod direct3d_counts;
mod expand_carries;
mod expand_operations;
mod flatten_chains;
mod lay_out_buffers;
mod match_signatures;
mod pack_ports;
mod pair_blend_sources;
mod remove_fall_through;
mod shadow_levels;
mod split_atomic_copies;
mod stop_after_discard;

use self::builtin_varyings::{CLIP_DISTANCES, POINT_COORD};
use super::plans::TO_VULKAN;
use super::{Pass, Plan};
use crate::ir::{Builder, Value};
use crate::source::List;

/// These follow the passes that add inputs and outputs.
const PREPARE: &[Pass] = &[
    pack_ports::PASS,
    split_atomic_copies::PASS,
    lay_out_buffers::PASS,
    remove_fall_through::PASS,
    shadow_levels::PASS,
];

const FINISH: &[Pass] = &[
    expand_carries::PASS,
    expand_operations::PASS,
    stop_after_discard::PASS,
    flatten_chains::PASS,
    pair_blend_sources::PASS,
];

impl Plan {
    pub const MSL: Self = Self {
        prepare: &[TO_VULKAN, &[CLIP_DISTANCES], PREPARE],
        finish: &[FINISH],
        counts_levels: true,
        has_float_bits: true,
        y_is_up: true,
    };
    pub const WGSL: Self =
        Self { prepare: &[TO_VULKAN, &[POINT_COORD, CLIP_DISTANCES], PREPARE], ..Self::MSL };
    pub const HLSL: Self = Self {
        prepare: &[TO_VULKAN, &[POINT_COORD, CLIP_DISTANCES, direct3d_counts::PASS], PREPARE],
        finish: &[FINISH, &[match_signatures::PASS]],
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
