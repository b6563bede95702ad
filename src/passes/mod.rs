//! Every rewrite of the IR, one to a file.
//!
//! A pass's file has a [`Pass`] constant, which [`plans`] lists where it is to run. A pass that
//! merges, moves or drops code asks `ir::effects` whether it may, and a test holds every pass to
//! that. Debug builds validate the IR after each.

mod bound_loops;
mod capture_outputs;
mod clamp_colors;
mod clamp_depth;
mod clamp_indices;
mod common_subexpressions;
mod constant_variables;
mod copy_across_precisions;
mod counters_to_buffers;
mod dead_code;
mod dead_functions;
mod dead_io;
mod default_point_size;
#[cfg(all(test, feature = "native"))]
mod effects_test;
mod expand_comparisons;
mod fold;
mod fold_branches;
pub(crate) mod for_glsl;
#[cfg(feature = "naga")]
mod for_naga;
mod globals;
mod guard_image_loads;
mod guard_integers;
mod guard_texel_fetches;
mod hoist_samplers;
mod inline;
mod least_range;
mod normalize_rectangles;
mod outputs_to_temporaries;
mod plans;
mod private_to_local;
mod promote;
mod runner;
mod select_blocks;
mod select_components;
mod specialize_images;
mod split_aggregates;
mod split_buffer_loads;
mod split_buffer_stores;
mod split_gathers;
mod split_varyings;
mod trivial_phis;
mod unroll;
mod vulkan_inputs;
mod vulkan_outputs;
mod widen_outputs;
mod workarounds;
mod zero_shared_memory;
mod zero_variables;

pub(crate) use self::plans::{Plan, ROUND};
pub(crate) use self::runner::{Observer, Optimization, Runner, optional};
pub(crate) use self::workarounds::WORKAROUNDS;
use crate::interface::Layout;
use crate::ir::Builder;
use crate::lang::Limits;
use crate::options::{Safety, Workarounds};

#[derive(Clone, Copy)]
pub(crate) struct Pass {
    /// What options and traces call it.
    pub name: &'static str,
    /// Says whether it changed anything.
    run: fn(&mut Builder<'_>, &Context<'_>) -> bool,
}

/// What the passes need to know beyond the module.
pub(crate) struct Context<'a> {
    pub plan: &'a Plan,
    pub layout: &'a Layout,
    pub limits: &'a Limits,
    pub remap_depth: bool,
    pub flip_y: bool,
    pub safety: Safety,
    pub workarounds: Workarounds,
}
