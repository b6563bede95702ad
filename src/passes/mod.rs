//! Every rewrite of the IR, one to a file, and the order that they run in.
//!
//! A pass is a plain function that says whether it changed anything. Debug builds validate the IR
//! after each.

mod clamp_indices;
mod expand_comparisons;
mod hoist_samplers;
mod outputs_to_temporaries;
mod shadow;
mod split_buffer_loads;
mod split_varyings;
mod unroll;
mod vulkan_inputs;
mod vulkan_outputs;
mod zero_variables;

use crate::interface::Layout;
use crate::ir::{Builder, TooLarge};

/// What the passes need to know beyond the module.
pub(crate) struct Context<'a> {
    pub layout: &'a Layout,
    pub remap_depth: bool,
    pub flip_y: bool,
}

struct Pass {
    name: &'static str,
    run: fn(&mut Builder<'_>, &Context<'_>) -> bool,
}

#[rustfmt::skip]
static ORDER: [Pass; 10] = [
    Pass { name: "zero-variables", run: |ir, _| zero_variables::run(ir) },
    Pass { name: "clamp-indices", run: |ir, _| clamp_indices::run(ir) },
    Pass { name: "unroll", run: |ir, _| unroll::run(ir) },
    Pass { name: "hoist-samplers", run: |ir, _| hoist_samplers::run(ir) },
    Pass { name: "outputs-to-temporaries", run: |ir, _| outputs_to_temporaries::run(ir, ir.entry) },
    Pass { name: "split-varyings", run: |ir, context| split_varyings::run(ir, context.layout) },
    Pass { name: "vulkan-inputs", run: vulkan_inputs::run },
    Pass { name: "vulkan-outputs", run: vulkan_outputs::run },
    Pass { name: "expand-comparisons", run: |ir, _| expand_comparisons::run(ir) },
    Pass { name: "split-buffer-loads", run: |ir, _| split_buffer_loads::run(ir) },
];

pub(crate) fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> Result<(), TooLarge> {
    settle(ir, "lowering")?;
    for pass in &ORDER {
        if (pass.run)(ir, context) {
            settle(ir, pass.name)?;
        }
    }
    Ok(())
}

fn settle(ir: &mut Builder<'_>, step: &str) -> Result<(), TooLarge> {
    ir.end_pass();
    ir.check_size()?;
    debug_assert_eq!(ir.validate(), Ok(()), "after {step}:\n{}", ir.module);
    Ok(())
}
