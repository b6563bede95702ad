//! Every rewrite of the IR, one to a file, and the order that they run in.
//!
//! A pass is a plain function that says whether it changed anything. Debug builds validate the IR
//! after each.

mod bound_loops;
mod capture_outputs;
mod clamp_depth;
mod clamp_indices;
mod common_subexpressions;
mod constant_variables;
mod copy_across_precisions;
mod dead_code;
mod dead_functions;
mod dead_io;
mod default_point_size;
mod expand_comparisons;
mod fold;
mod fold_branches;
mod guard_integers;
mod guard_texel_fetches;
mod hoist_samplers;
mod inline;
mod least_range;
mod outputs_to_temporaries;
mod private_to_local;
mod promote;
mod shadow;
mod split_aggregates;
mod split_buffer_loads;
mod split_varyings;
mod trivial_phis;
mod unroll;
mod vulkan_inputs;
mod vulkan_outputs;
mod widen_outputs;
mod zero_variables;

use std::fmt::Write;

use crate::interface::Layout;
use crate::ir::{Builder, TooLarge};
use crate::lang::Limits;
use crate::options::Safety;

/// What the passes need to know beyond the module.
pub(crate) struct Context<'a> {
    pub layout: &'a Layout,
    pub limits: &'a Limits,
    /// Whether the target can ask how many levels a texture has.
    pub counts_levels: bool,
    pub remap_depth: bool,
    pub flip_y: bool,
    /// Whether the position's y is negated. Vulkan's points down, and that of naga's targets up.
    pub negates_y: bool,
    pub safety: Safety,
}

pub(crate) struct Pass {
    pub name: &'static str,
    run: fn(&mut Builder<'_>, &Context<'_>) -> bool,
}

/// `CONSTANT "name" function;`
macro_rules! passes {
    ($($constant:ident $name:literal $run:expr;)*) => {
        $(const $constant: &Pass = &Pass { name: $name, run: $run };)*
    };
}

pub(crate) mod for_glsl;
#[cfg(feature = "naga")]
mod for_naga;

passes! {
    ZERO_VARIABLES "zero-variables" |ir, it| it.safety.zero_variables && zero_variables::run(ir);
    GUARD_INTEGERS "guard-integers" |ir, it| it.safety.guard_integers && guard_integers::run(ir);
    CLAMP_INDICES "clamp-indices" |ir, it| it.safety.clamp_indices && clamp_indices::run(ir);
    GUARD_FETCHES "guard-texel-fetches" |ir, it| {
        it.safety.guard_texel_fetches && guard_texel_fetches::run(ir, it.counts_levels)
    };
    CLAMP_DEPTH "clamp-depth" |ir, _| clamp_depth::run(ir);
    BOUND_LOOPS "bound-loops" |ir, it| it.safety.bound_loops && bound_loops::run(ir);
    UNROLL "unroll" |ir, _| unroll::run(ir);
    HOIST_SAMPLERS "hoist-samplers" |ir, _| hoist_samplers::run(ir);
    OUTPUTS "outputs-to-temporaries" |ir, _| outputs_to_temporaries::run(ir, ir.entry);
    SPLIT_VARYINGS "split-varyings" |ir, context| split_varyings::run(ir, context.layout);
    VULKAN_INPUTS "vulkan-inputs" vulkan_inputs::run;
    VULKAN_OUTPUTS "vulkan-outputs" vulkan_outputs::run;
    WIDEN_OUTPUTS "widen-outputs" |ir, _| widen_outputs::run(ir);
    EXPAND_COMPARISONS "expand-comparisons" |ir, _| expand_comparisons::run(ir);
    SPLIT_BUFFER_LOADS "split-buffer-loads" |ir, _| split_buffer_loads::run(ir);
    POINT_SIZE "default-point-size" |ir, _| default_point_size::run(ir);
    CAPTURE "capture-outputs" capture_outputs::run;
    ACROSS_PRECISIONS "copy-across-precisions" |ir, _| copy_across_precisions::run(ir);

    DEAD_IO "dead-io" |ir, _| dead_io::run(ir);
    DEAD_FUNCTIONS "dead-functions" |ir, _| dead_functions::run(ir);
    INLINE "inline" |ir, _| inline::run(ir);
    CONSTANT_VARIABLES "constant-variables" |ir, _| constant_variables::run(ir);
    PRIVATE_TO_LOCAL "private-to-local" |ir, _| private_to_local::run(ir);
    SPLIT_AGGREGATES "split-aggregates" |ir, _| split_aggregates::run(ir);
    PROMOTE "promote" |ir, _| promote::run(ir);
    TRIVIAL_PHIS "trivial-phis" |ir, _| trivial_phis::run(ir);
    FOLD "fold" |ir, _| fold::run(ir);
    FOLD_BRANCHES "fold-branches" |ir, _| fold_branches::run(ir);
    COMMON_SUBEXPRESSIONS "common-subexpressions" |ir, _| common_subexpressions::run(ir);
    DEAD_CODE "dead-code" |ir, _| dead_code::run(ir);
}

/// What every target needs.
const FIRST: [&Pass; 7] = [
    ZERO_VARIABLES,
    GUARD_INTEGERS,
    CLAMP_INDICES,
    GUARD_FETCHES,
    CLAMP_DEPTH,
    UNROLL,
    BOUND_LOOPS,
];

/// What one kind of target needs: two lists that precede the rounds of optimisation, and one after.
pub(crate) struct Plan {
    before: &'static [&'static Pass],
    then: &'static [&'static Pass],
    after: &'static [&'static Pass],
    pub counts_levels: bool,
}

impl Plan {
    pub const SPIRV: Self = Self {
        before: &[
            HOIST_SAMPLERS,
            OUTPUTS,
            DEAD_IO,
            SPLIT_VARYINGS,
            VULKAN_INPUTS,
            VULKAN_OUTPUTS,
            WIDEN_OUTPUTS,
            EXPAND_COMPARISONS,
            SPLIT_BUFFER_LOADS,
        ],
        then: &[POINT_SIZE, CAPTURE],
        after: &[ACROSS_PRECISIONS],
        counts_levels: true,
    };
}

/// One round of optimisation. It also tidies what the passes above have added.
const ROUND: [&Pass; 11] = [
    INLINE,
    CONSTANT_VARIABLES,
    PRIVATE_TO_LOCAL,
    SPLIT_AGGREGATES,
    PROMOTE,
    TRIVIAL_PHIS,
    FOLD,
    FOLD_BRANCHES,
    COMMON_SUBEXPRESSIONS,
    DEAD_CODE,
    DEAD_FUNCTIONS,
];

/// Rounds go on until one changes nothing, or there have been this many.
const MOST_ROUNDS: usize = 4;

/// The passes that may be asked for by name.
pub(crate) fn optional() -> impl Iterator<Item = &'static Pass> + Clone {
    [DEAD_IO].into_iter().chain(ROUND)
}

/// Which of the optional passes run.
#[derive(Clone, Copy)]
pub(crate) enum Optimization<'a> {
    Full,
    /// Once each and in this order, except that `dead-io` keeps its place.
    Only(&'a [&'static Pass]),
}

pub(crate) struct Runner<'a> {
    pub plan: &'a Plan,
    pub context: Context<'a>,
    /// Gets the IR after each pass that changes it.
    pub trace: Option<&'a mut dyn Write>,
}

impl Runner<'_> {
    pub fn run(
        &mut self,
        ir: &mut Builder<'_>,
        optimization: Optimization<'_>,
    ) -> Result<(), TooLarge> {
        self.settle(ir, "lowering")?;
        let (passes, rounds) = match optimization {
            Optimization::Full => (&ROUND[..], MOST_ROUNDS),
            Optimization::Only(passes) => (passes, 1),
        };
        let is_dead_io = |pass: &&Pass| pass.name == DEAD_IO.name;
        let cuts_io = matches!(optimization, Optimization::Full) || passes.iter().any(is_dead_io);
        let needed = FIRST.iter().chain(self.plan.before).chain(self.plan.then).copied();
        self.each(ir, needed.filter(|pass| cuts_io || !is_dead_io(pass)))?;
        ir.protect_invariance();
        for _ in 0..rounds {
            if !self.each(ir, passes.iter().copied().filter(|pass| !is_dead_io(pass)))? {
                break;
            }
        }
        self.each(ir, self.plan.after.iter().copied()).map(drop)
    }

    fn each(
        &mut self,
        ir: &mut Builder<'_>,
        passes: impl IntoIterator<Item = &'static Pass>,
    ) -> Result<bool, TooLarge> {
        let mut changed = false;
        for pass in passes {
            if (pass.run)(ir, &self.context) {
                self.settle(ir, pass.name)?;
                changed = true;
            }
            ir.end_pass();
        }
        Ok(changed)
    }

    fn settle(&mut self, ir: &mut Builder<'_>, step: &str) -> Result<(), TooLarge> {
        ir.end_pass();
        ir.check_size()?;
        debug_assert_eq!(ir.validate(), Ok(()), "after {step}:\n{}", ir.module);
        if let Some(trace) = &mut self.trace {
            let _ = writeln!(trace, "// after {step}\n{}", ir.module);
        }
        Ok(())
    }
}
