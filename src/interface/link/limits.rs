//! The device's limits on a program's uniforms, samplers and blocks.

use crate::diagnostic::{Code, Report, Sink};
use crate::interface::allowance::Allowance;
use crate::interface::{Checked, Declared};
use crate::lang::{Limits, MemoryLayout};
use crate::tree::Storage;

/// Something of which each stage, and the whole program, may have only so many.
struct Counted {
    /// As a message names them.
    plural: &'static str,
    /// The variables that can take any.
    storage: Storage,
    taken_by: fn(Declared<'_>) -> u32,
    allowed: fn(Allowance) -> u32,
}

const COUNTED: [Counted; 3] = [
    Counted {
        plural: "uniform vectors",
        storage: Storage::Uniform,
        taken_by: |uniform| if uniform.is_active() { uniform.vectors() } else { 0 },
        allowed: |allowance| allowance.uniform_vectors,
    },
    Counted {
        plural: "samplers",
        storage: Storage::Uniform,
        taken_by: |uniform| if uniform.is_active() { uniform.contents().opaques } else { 0 },
        allowed: |allowance| allowance.samplers,
    },
    Counted {
        plural: "uniform blocks",
        storage: Storage::Block,
        // A std140 block is there for the API to query even if no code names it.
        taken_by: |block| block.elements(),
        allowed: |allowance| allowance.uniform_blocks,
    },
];

/// The limits are those of the first shader.
pub(super) fn check(shaders: &[&Checked], sink: &mut Sink) {
    let limits = &shaders[0].limits;
    for counted in &COUNTED {
        if let Err(report) = counted.check_program(shaders, limits) {
            sink.push(report);
        }
    }
    for shader in shaders {
        check_block_sizes(shader, limits.max_uniform_block_size, sink);
    }
}

impl Counted {
    fn check_program(&self, shaders: &[&Checked], limits: &Limits) -> Result<(), Report> {
        for &shader in shaders {
            let stage = shader.stage();
            self.check(
                &[shader],
                Allowance::of_stage(stage, limits),
                format_args!("{stage} shader"),
            )?;
        }
        self.check(shaders, Allowance::of_program(limits), format_args!("program"))
    }

    /// Checks `shaders` together. `owner` is what a message calls them.
    fn check(
        &self,
        shaders: &[&Checked],
        allowance: Allowance,
        owner: std::fmt::Arguments<'_>,
    ) -> Result<(), Report> {
        let Self { plural, storage, taken_by, allowed } = *self;
        let variables = shaders.iter().flat_map(|shader| shader.declared_or_builtin(storage));
        let total: u64 = variables.clone().map(|variable| u64::from(taken_by(variable))).sum();
        let most = allowed(allowance);
        if total > most.into()
            && let Some(largest) = variables.max_by_key(|&variable| taken_by(variable))
        {
            let message = format!("the {owner} needs {total} {plural}, but may have {most}");
            let report = largest.error(Code::RESOURCE_LIMIT, message);
            return Err(report.label(format!("this takes {}", taken_by(largest))));
        }
        Ok(())
    }
}

fn check_block_sizes(shader: &Checked, most: u32, sink: &mut Sink) {
    let std140 = MemoryLayout::std140(&shader.tree.types);
    for block in shader.declared(Storage::Block) {
        let size = std140.size(shader.tree.types.without_array(block.variable.ty), false);
        if size > most {
            let message =
                format!("`{}` has {size} bytes, but a block may have {most}", block.name());
            sink.push(block.error(Code::RESOURCE_LIMIT, message));
        }
    }
}
