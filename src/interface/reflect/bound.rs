//! Narrows a reflection to what one translation binds.

use super::MOST_RESOURCES;
use crate::interface::{Binding, Checked, Layout, Parameter, Reflection, Resource, ResourceKind};
use crate::source::Set;

impl Reflection {
    /// Drops the buffers, textures and samplers of one stage that fail `is_bound`.
    pub(crate) fn retain_bindings(
        &mut self,
        shader: &Checked,
        layout: &Layout,
        is_bound: impl Fn(Binding) -> bool,
    ) {
        let stage = shader.stage();
        self.resources.retain(|resource| resource.stage != stage || is_bound(resource.bound_at()));
        for resource in &mut self.resources {
            if resource.stage == stage && !is_bound(resource.bound_at().sampler()) {
                resource.sampler_group = None;
            }
        }
        for block in self.blocks.iter_mut().chain(&mut self.storage_blocks) {
            if !is_bound(Binding::in_main_set(block.binding)) {
                block.stages.retain(|&other| other != stage);
            }
        }
        for buffer in &mut self.counter_buffers {
            if !is_bound(Binding::in_main_set(buffer.binding)) {
                buffer.stages.retain(|&other| other != stage);
            }
        }
        if !is_bound(layout.default_block) {
            self.default_blocks.retain(|block| block.stage != stage);
            for uniform in &mut self.uniforms {
                uniform.set_offset_in(stage, None);
            }
        }
    }

    /// The same for a translation that binds whatever is active, without making it.
    pub(crate) fn retain_active(
        &mut self,
        shader: &Checked,
        layout: &Layout,
        reads_parameters: bool,
    ) {
        // The layout has only the active uniforms, but every block.
        let mut unbound = Set::default();
        for &(id, first) in &layout.blocks {
            let block = shader.global(id);
            if !block.is_active() {
                unbound.extend(first.run(block.elements()));
            }
        }
        if !reads_parameters {
            unbound.insert(Binding::PARAMETERS);
        }
        self.retain_bindings(shader, layout, |binding| !unbound.contains(&binding));
    }

    /// Once every stage is narrowed: drops the parameters that none reads, and the binding of a
    /// sampler, an image or a counter that none has any element of.
    pub(crate) fn retain_shared(&mut self, read: &[Parameter]) {
        self.push_constants.retain(|constant| read.contains(&constant.parameter));
        // The list has been cut short, so a texture that is not in it may yet be bound.
        if self.resources.len() >= MOST_RESOURCES {
            return;
        }
        let opaques =
            self.resources.iter().filter(|resource| resource.kind != ResourceKind::Buffer);
        let bound: Set<Binding> = opaques.map(Resource::bound_at).collect();
        for uniform in &mut self.uniforms {
            let Some(first) = uniform.binding.map(Binding::in_main_set) else { continue };
            let count = if uniform.ty.is_counter() { 1 } else { uniform.size };
            if !first.run(count).any(|binding| bound.contains(&binding)) {
                uniform.binding = None;
            }
        }
    }
}
