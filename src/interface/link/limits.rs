//! The device's limits on a program's uniforms, samplers and blocks.

use std::fmt::Arguments;

use crate::diagnostic::{Code, Report, Sink};
use crate::interface::allowance::Allowance;
use crate::interface::{Checked, Declared};
use crate::lang::{Limits, MemoryLayout, Packing};
use crate::tree::Storage;

/// Something of which each stage, and the whole program, may have only so many.
pub(super) struct Counted {
    /// As a message names them.
    pub plural: &'static str,
    /// The variables that can take any.
    pub storage: Storage,
    pub taken_by: fn(Declared<'_>) -> u32,
    pub allowed: fn(Allowance) -> u32,
}

const COUNTED: [Counted; 3] = [
    Counted {
        plural: "uniform vectors",
        storage: Storage::Uniform,
        // The native specs count components instead.
        taken_by: |uniform| {
            if uniform.is_active() && !uniform.shader.is_native() { uniform.locations() } else { 0 }
        },
        allowed: |allowance| allowance.uniform_vectors,
    },
    Counted {
        plural: "samplers",
        storage: Storage::Uniform,
        taken_by: |uniform| {
            let contents = uniform.contents();
            let is_counted = uniform.is_active() && !uniform.is_counter();
            if is_counted { contents.opaques - contents.images } else { 0 }
        },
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
    for counted in &COUNTED {
        if let Err(report) = counted.check_program(shaders) {
            sink.push(report);
        }
    }
    for shader in shaders {
        check_block_sizes(shader, &shaders[0].limits, sink);
    }
}

impl Counted {
    pub fn check_program(&self, shaders: &[&Checked]) -> Result<(), Report> {
        let Self { plural, storage, taken_by, allowed } = *self;
        check_allowances(shaders, allowed, plural, |shader| {
            shader.declared_or_builtin(storage).map(move |variable| (variable, taken_by(variable)))
        })
    }
}

/// Holds each stage to its own allowance, and all of them together to the program's.
pub(super) fn check_allowances<'a, Taken: Iterator<Item = (Declared<'a>, u32)> + Clone>(
    shaders: &[&'a Checked],
    allowed: fn(Allowance) -> u32,
    plural: &str,
    taken_in: impl Fn(&'a Checked) -> Taken + Copy,
) -> Result<(), Report> {
    let limits = &shaders[0].limits;
    let check = |shaders: &[&'a Checked], allowance, owner: Arguments<'_>| {
        check_total(shaders.iter().copied().flat_map(taken_in), allowed(allowance), owner, plural)
    };
    for &shader in shaders {
        let stage = shader.stage();
        check(&[shader], Allowance::of_stage(stage, limits), format_args!("{stage} shader"))?;
    }
    check(shaders, Allowance::of_program(limits), format_args!("program"))
}

/// `taken` has each variable with how many it takes. `owner` is what a message calls them together.
pub(super) fn check_total<'a>(
    taken: impl Iterator<Item = (Declared<'a>, u32)> + Clone,
    most: u32,
    owner: Arguments<'_>,
    plural: &str,
) -> Result<(), Report> {
    let total: u64 = taken.clone().map(|(_, count)| u64::from(count)).sum();
    if total > most.into()
        && let Some((largest, count)) = taken.max_by_key(|&(_, count)| count)
    {
        let message = format!("the {owner} needs {total} {plural}, but may have {most}");
        let report = largest.error(Code::RESOURCE_LIMIT, message);
        return Err(report.label(format!("this takes {count}")));
    }
    Ok(())
}

fn check_block_sizes(shader: &Checked, limits: &Limits, sink: &mut Sink) {
    let types = &shader.tree.types;
    let std140 = MemoryLayout::std140(types);
    let std430 = shader.is_native().then(|| MemoryLayout::of(types, Packing::Std430));
    for block in shader.blocks() {
        let memory = std430.as_ref().filter(|_| block.decorations().packing == Packing::Std430);
        let size = memory.unwrap_or(&std140).size(block.element_type(), false);
        let most = match block.variable.storage {
            Storage::Buffer => limits.native.max_shader_storage_block_size,
            _ => limits.max_uniform_block_size,
        };
        if size > most {
            let message =
                format!("`{}` has {size} bytes, but a block may have {most}", block.name());
            sink.push(block.error(Code::RESOURCE_LIMIT, message));
        }
    }
}
