//! Lists the uniforms outside blocks, and the buffers of atomic counters.

use super::leaves::{Leaves, Part};
use super::{Listed, Reflector};
use crate::interface::listing::Costs;
use crate::interface::{Access, COUNTER_BYTES, Checked, CounterBuffer, Declared};
use crate::interface::{Layout, Number, Uniform};
use crate::lang::{Bits, Decorations, Types};
use crate::tree::Storage;

impl<'a> Reflector<'a> {
    pub(super) fn add_uniforms(
        &mut self,
        shader: &'a Checked,
        layout: &Layout,
        leaves: &Leaves<'_>,
        costs: &Costs,
    ) {
        for uniform in shader.declared_or_builtin(Storage::Uniform) {
            let entries = || self.lengths.scale(uniform, costs.entries(uniform));
            if !uniform.is_active() && !self.take_room_for_inactive(entries()) {
                continue;
            }
            let stated = shader.is_native().then(|| Stated {
                types: &shader.tree.types,
                decorations: uniform.decorations(),
                location: uniform.variable.location,
                scalars: costs.initial_scalars(uniform),
            });
            self.add_uniform(uniform, layout, leaves, stated);
        }
        if shader.is_native() {
            self.add_counter_buffers(shader, layout);
        }
    }

    fn add_uniform(
        &mut self,
        uniform: Declared<'a>,
        layout: &Layout,
        leaves: &Leaves<'_>,
        mut stated: Option<Stated<'_>>,
    ) {
        // A built-in uniform has none, even if it is active.
        let placement = layout.placement(uniform.id);
        let whole =
            Part { length: self.lengths.longer(uniform), ..Part::whole(uniform.as_field()) };
        let mut entries = self.entries_of(Listed::Uniform(uniform.name()));
        leaves.for_each(uniform.name(), whole, &mut |name, leaf| {
            let Some(entry) = entries.next(|| leaves.blank_entry(name, leaf)) else { return };
            entry.static_use |= uniform.variable.used;
            if uniform.is_active() {
                entry.active = true;
                entry.stages.push(uniform.stage());
            }
            if let Some(stated) = &mut stated {
                stated.fill_in(entry, leaf);
            }
            let Some(placement) = placement else { return };
            if entry.ty.is_counter() {
                entry.binding = Some(placement.binding.number);
            } else if entry.ty.is_sampler() || entry.ty.is_image() {
                entry.binding = Some(placement.binding.plus(leaf.opaques_before).number);
            } else {
                let offset = placement.offset.saturating_add(leaf.offset);
                entry.set_offset_in(uniform.stage(), Some(offset));
            }
        });
    }

    fn add_counter_buffers(&mut self, shader: &Checked, layout: &Layout) {
        let stage = shader.stage();
        for placement in &layout.uniforms {
            let counter = shader.global(placement.variable);
            if !counter.is_counter() {
                continue;
            }
            let gl_binding = counter.decorations().binding.unwrap_or(0);
            let index = self.first_entry(Listed::CounterBuffer(gl_binding));
            let list = &mut self.reflection.counter_buffers;
            if index == list.len() {
                let binding = placement.binding.number;
                list.push(CounterBuffer { gl_binding, binding, size: 0, stages: Vec::new() });
            }
            let buffer = &mut list[index];
            buffer.size = buffer.size.max(counter.counter_bytes().end);
            if !buffer.stages.contains(&stage) {
                buffer.stages.push(stage);
            }
        }
    }
}

/// What a uniform's qualifiers and initialiser say, for those of its leaves that are yet to come.
/// One stage may say what another leaves out.
struct Stated<'a> {
    types: &'a Types,
    decorations: Decorations,
    location: Option<u32>,
    scalars: &'a [Bits],
}

impl Stated<'_> {
    fn fill_in(&mut self, entry: &mut Uniform, leaf: Part) {
        let Decorations { binding, offset, format, memory, .. } = self.decorations;
        if entry.ty.is_counter() {
            let bytes_before = leaf.opaques_before.saturating_mul(COUNTER_BYTES);
            entry.gl_binding = Some(binding.unwrap_or(0));
            entry.offset = Some(offset.saturating_add(bytes_before));
            entry.array_stride = if self.types.is_array(leaf.field.ty) { COUNTER_BYTES } else { 0 };
        } else if let Some(first) = binding {
            entry.gl_binding = Some(first.saturating_add(leaf.opaques_before));
        }
        if entry.ty.is_image() {
            entry.format = format.map(|format| format.keyword());
            entry.access = Some(Access::of(memory | leaf.field.memory));
        }
        if let Some(location) = self.location {
            entry.gl_location = Some(location);
            self.location = Some(location.saturating_add(entry.size));
        }
        let count = self.types.contents(leaf.field.ty).scalars as usize;
        if let Some(scalar) = self.types.without_array(leaf.field.ty).scalar()
            && let Some((own, rest)) = self.scalars.split_at_checked(count)
        {
            entry.initial_value = own.iter().map(|&bits| Number::new(bits, scalar)).collect();
            self.scalars = rest;
        }
    }
}
