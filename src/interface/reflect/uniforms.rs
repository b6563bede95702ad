//! Lists uniforms, blocks and the members of blocks.

use super::leaves::{Leaves, Part};
use super::{Listed, Reflector};
use crate::interface::listing::Costs;
use crate::interface::{Binding, Block, Checked, Declared, Layout, Uniform};
use crate::lang::Field;
use crate::source::Name;
use crate::tree::Storage;

impl<'a> Reflector<'a> {
    pub(super) fn add_uniforms(&mut self, shader: &'a Checked, layout: &Layout, costs: &Costs) {
        let leaves = Leaves::new(&shader.tree);
        for uniform in shader.declared_or_builtin(Storage::Uniform) {
            if uniform.is_active() || self.take_room_for_inactive(costs.entries(uniform)) {
                self.add_uniform(uniform, layout, &leaves);
            }
        }
        for &(block, binding) in &layout.blocks {
            self.add_block(shader.global(block), binding, &leaves);
        }
    }

    fn add_uniform(&mut self, uniform: Declared<'a>, layout: &Layout, leaves: &Leaves<'_>) {
        // A built-in uniform has none, even if it is active.
        let placement = layout.placement(uniform.id);
        let mut update = |entry: &mut Uniform, leaf: Part| {
            entry.static_use |= uniform.variable.used;
            if uniform.is_active() {
                entry.active = true;
                entry.stages.push(uniform.stage());
            }
            let Some(placement) = placement else { return };
            if entry.ty.is_sampler() {
                entry.binding = Some(placement.binding.plus(leaf.samplers_before).number);
            } else {
                let offset = placement.offset.saturating_add(leaf.offset);
                *entry.offset_in(uniform.stage()) = Some(offset);
            }
        };
        let name = uniform.name();
        self.update_entries(Listed::Uniform(name), name, uniform.as_field(), leaves, &mut update);
    }

    fn add_block(&mut self, block: Declared<'a>, binding: Binding, leaves: &Leaves<'_>) {
        let ty = block.tree().types.without_array(block.variable.ty);
        let first = self.first_entry(Listed::Block(block.name()));
        let list = &mut self.reflection.blocks;
        for (element, index) in (0..block.elements()).zip(first..) {
            if index == list.len() {
                let name = match block.array_length() {
                    Some(_) => format!("{}[{element}]", block.name()),
                    None => block.name().into(),
                };
                list.push(Block {
                    name,
                    size: leaves.std140.size(ty, false),
                    binding: binding.plus(element).number,
                    static_use: false,
                    stages: Vec::new(),
                });
            }
            list[index].static_use |= block.variable.used;
            list[index].stages.push(block.stage());
        }

        // The members of an array of blocks are listed once, as those of its first element.
        let owner = list[first].name.clone();
        let prefix = if block.variable.name == Name::EMPTY { "" } else { block.name() };
        let whole = Field { ty, ..block.as_field() };
        let mut update = |entry: &mut Uniform, leaf: Part| {
            entry.static_use |= block.variable.used;
            entry.active = true;
            entry.block = Some(owner.clone());
            entry.offset = Some(leaf.offset);
            entry.stages.push(block.stage());
        };
        self.update_entries(Listed::MembersOf(block.name()), prefix, whole, leaves, &mut update);
    }

    /// Has `update` fill in the entry of each leaf of `whole`, which is blank unless an earlier stage
    /// made it. Linking has seen to it that the stages have the same leaves.
    fn update_entries(
        &mut self,
        listed: Listed<'a>,
        prefix: &str,
        whole: Field,
        leaves: &Leaves<'_>,
        update: &mut dyn FnMut(&mut Uniform, Part),
    ) {
        let mut index = self.first_entry(listed);
        let list = &mut self.reflection.uniforms;
        leaves.for_each(prefix, whole, &mut |name, leaf| {
            if index == list.len() {
                list.extend(leaves.blank_entry(name, leaf));
            }
            update(&mut list[index], leaf);
            index += 1;
        });
    }
}
