//! The order of the passes. [`for_glsl`](super::for_glsl) and `for_naga` have their own targets' plans.

use super::*;

/// What one kind of target needs, after [`EVERY_TARGET`]. Each phase is a list of lists, so that
/// plans can share a run of passes.
#[derive(Clone, Copy)]
pub(crate) struct Plan {
    /// These come before the optimiser, which tidies what they add.
    pub(super) prepare: &'static [&'static [Pass]],
    /// These come after the optimiser, which would undo them or make more work for them.
    pub(super) finish: &'static [&'static [Pass]],
    /// Whether the target can ask how many levels a texture has.
    pub(super) counts_levels: bool,
    /// Whether it can read the bits of a `float`, with no extension.
    pub(super) has_float_bits: bool,
    /// Whether y points up in the target's clip space, as it does in GL's.
    pub(super) y_is_up: bool,
}

/// WebGL's safety, and unrolling.
pub(super) const EVERY_TARGET: &[Pass] = &[
    zero_variables::PASS,
    guard_integers::PASS,
    clamp_indices::PASS,
    zero_shared_memory::PASS,
    guard_texel_fetches::PASS,
    clamp_depth::PASS,
    unroll::PASS,
    bound_loops::PASS,
];

/// From GL's conventions to Vulkan's, which naga's targets start from too.
pub(super) const TO_VULKAN: &[Pass] = &[
    guard_image_loads::PASS,
    counters_to_buffers::PASS,
    hoist_samplers::PASS,
    specialize_images::PASS,
    normalize_rectangles::PASS,
    split_gathers::PASS,
    select_blocks::PASS,
    clamp_colors::PASS,
    outputs_to_temporaries::PASS,
    dead_io::PASS,
    split_varyings::PASS,
    vulkan_inputs::PASS,
    vulkan_outputs::PASS,
    widen_outputs::PASS,
    expand_comparisons::PASS,
    split_buffer_loads::PASS,
    split_buffer_stores::PASS,
];

/// One round of optimisation.
pub(crate) const ROUND: &[Pass] = &[
    inline::PASS,
    constant_variables::PASS,
    private_to_local::PASS,
    split_aggregates::PASS,
    promote::PASS,
    trivial_phis::PASS,
    fold::PASS,
    fold_branches::PASS,
    common_subexpressions::PASS,
    dead_code::PASS,
    dead_functions::PASS,
];

impl Plan {
    pub const SPIRV: Self = Self {
        prepare: &[
            TO_VULKAN,
            &[select_components::PASS, default_point_size::PASS, capture_outputs::PASS],
        ],
        finish: &[&[copy_across_precisions::PASS]],
        counts_levels: true,
        has_float_bits: true,
        y_is_up: false,
    };
}
