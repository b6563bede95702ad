//! Builds a [`Reflection`] from shaders and their layouts.

mod blocks;
mod bound;
mod leaves;
mod ports;
mod resources;
mod stage;
mod uniforms;
mod webgpu;

use self::leaves::Leaves;
pub(crate) use self::resources::{MOST_RESOURCES, resources};
use super::layout::SharedLengths;
use super::listing::{self, Costs, MOST_ENTRIES};
use super::{Checked, DefaultBlock, Layout, Parameter, Points, PushConstant, Reflection, Uniform};
use crate::diagnostic::Report;
use crate::lang::Packing;
use crate::source::{Map, Stage};

/// `stages` are those of a program that has linked, in pipeline order.
pub(crate) fn reflect(stages: &[(&Checked, &Layout)]) -> Reflection {
    let lengths = SharedLengths::of(stages.iter().map(|&(shader, _)| shader));
    let mut reflector = Reflector { lengths, ..Reflector::default() };
    for &(shader, layout) in stages {
        reflector.add_stage(shader, layout);
    }
    let mut reflection = reflector.reflection;
    // The stages share their push constants.
    reflection.push_constants.sort_by_key(|constant| constant.offset);
    reflection.push_constants.dedup();
    reflection.ask_of_webgpu(stages, false);
    reflection
}

/// Fails for a shader that is far too large for any program.
pub(crate) fn reflect_alone(shader: &Checked, layout: &Layout) -> Result<Reflection, Report> {
    listing::check_alone(shader)?;
    Ok(reflect(&[(shader, layout)]))
}

/// What several stages declare is listed once: the first makes the entries, and the others add to them.
#[derive(Default)]
struct Reflector<'a> {
    reflection: Reflection,
    /// For each variable that is listed, the index of its first entry.
    first_entries: Map<Listed<'a>, usize>,
    inactive_entries: u32,
    lengths: SharedLengths<'a>,
    /// How many stages have been added.
    stages_before: u8,
}

/// A variable, by the name that the stages share.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Listed<'a> {
    /// With how many stages come before it.
    Varying(u8, &'a str),
    Uniform(&'a str),
    /// The block itself, in the list of blocks.
    Block(&'a str),
    /// Its members, in the list of uniforms.
    MembersOf(&'a str),
    StorageBlock(&'a str),
    StorageMembersOf(&'a str),
    /// By GL's binding.
    CounterBuffer(u32),
}

/// The entries of one variable's leaves. Linking has seen to it that the stages have the same.
struct Entries<'a> {
    list: &'a mut Vec<Uniform>,
    index: usize,
}

impl Entries<'_> {
    /// That of the next leaf, which is `blank` unless an earlier stage has made it.
    fn next(&mut self, blank: impl FnOnce() -> Option<Uniform>) -> Option<&mut Uniform> {
        if self.index == self.list.len() {
            self.list.push(blank()?);
        }
        self.index += 1;
        self.list.get_mut(self.index - 1)
    }
}

impl<'a> Reflector<'a> {
    fn add_stage(&mut self, shader: &'a Checked, layout: &Layout) {
        let costs = Costs::of(shader);
        let leaves = Leaves::new(&shader.tree, Packing::Std140);
        self.add_ports(shader, layout, &leaves, &costs);
        self.add_uniforms(shader, layout, &leaves, &costs);
        self.add_blocks(shader, layout, &leaves);
        self.stages_before += 1;

        let reflection = &mut self.reflection;
        if layout.default_block_bytes > 0 {
            reflection.default_blocks.push(DefaultBlock {
                stage: shader.stage(),
                size: layout.default_block_bytes,
                binding: layout.default_block.number,
            });
        }
        for parameter in Parameter::of(shader) {
            reflection.push_constants.push(PushConstant { parameter, offset: parameter.offset() });
        }
        reflection.resources.extend(resources(shader, layout));
        if shader.stage() == Stage::Vertex && layout.crossing.has_points {
            reflection.points = Some(Points::new(&reflection.resources));
        }
        reflection.add_captures(shader, layout);
        if shader.is_native() {
            reflection.add_modes(shader.stage(), &shader.tree.modes);
        }
        reflection.view_count = reflection.view_count.or(shader.tree.view_count);
    }

    /// Takes room for the entries of an inactive variable, and says whether there was enough.
    fn take_room_for_inactive(&mut self, entries: u32) -> bool {
        let fits = entries <= MOST_ENTRIES - self.inactive_entries;
        if fits {
            self.inactive_entries += entries;
        }
        fits
    }

    /// Where the entries of `listed` start: at the end of their list, unless a stage has made them.
    fn first_entry(&mut self, listed: Listed<'a>) -> usize {
        let end = match listed {
            Listed::Varying(..) => self.reflection.varyings.len(),
            Listed::Uniform(_) | Listed::MembersOf(_) => self.reflection.uniforms.len(),
            Listed::Block(_) => self.reflection.blocks.len(),
            Listed::StorageBlock(_) => self.reflection.storage_blocks.len(),
            Listed::StorageMembersOf(_) => self.reflection.storage_members.len(),
            Listed::CounterBuffer(_) => self.reflection.counter_buffers.len(),
        };
        *self.first_entries.entry(listed).or_insert(end)
    }

    fn entries_of(&mut self, listed: Listed<'a>) -> Entries<'_> {
        let index = self.first_entry(listed);
        let list = match listed {
            Listed::StorageMembersOf(_) => &mut self.reflection.storage_members,
            _ => &mut self.reflection.uniforms,
        };
        Entries { list, index }
    }
}
