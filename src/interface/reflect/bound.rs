//! Narrows a reflection to what one translation binds.

use crate::interface::{Checked, Layout, Parameter, Reflection, Resource, ResourceKind};
use crate::source::{Set, Stage};

impl Reflection {
    /// Drops the buffers, textures and samplers of one stage that fail `is_bound`, which takes a
    /// group and a binding as WGSL has them.
    pub(crate) fn retain_bindings(&mut self, stage: Stage, is_bound: impl Fn(u32, u32) -> bool) {
        self.resources.retain(|it| it.stage != stage || is_bound(it.group, it.binding));
        for resource in self.resources.iter_mut().filter(|it| it.stage == stage) {
            resource.sampler_group.take_if(|group| !is_bound(*group, resource.binding));
        }
        for block in self.blocks.iter_mut().filter(|block| !is_bound(0, block.binding)) {
            block.stages.retain(|&it| it != stage);
        }
        if !is_bound(0, stage as u32) {
            self.default_blocks.retain(|block| block.stage != stage);
            for uniform in &mut self.uniforms {
                match stage {
                    Stage::Vertex => uniform.vertex_offset = None,
                    Stage::Fragment => uniform.fragment_offset = None,
                }
            }
        }
    }

    /// The same for a translation that binds whatever is active, without making it.
    pub(crate) fn retain_active(&mut self, shader: &Checked, layout: &Layout, reads_any: bool) {
        let mut unbound = Set::default();
        for &(id, first) in &layout.blocks {
            let block = shader.global(id);
            if !block.is_active() {
                let end = first.saturating_add(block.array_length().unwrap_or(1));
                unbound.extend((first..end).map(|binding| (0, binding)));
            }
        }
        if !reads_any {
            unbound.insert(Resource::PARAMETERS);
        }
        self.retain_bindings(shader.tree.stage, |group, at| !unbound.contains(&(group, at)));
    }

    /// Once every stage is narrowed: drops the parameters that none reads, and the binding of a
    /// sampler that none has any element of.
    pub(crate) fn retain_shared(&mut self, read: &[Parameter]) {
        self.push_constants.retain(|it| read.contains(&it.parameter));
        if self.resources.len() >= Resource::MOST {
            return;
        }
        let textures = self.resources.iter().filter(|it| it.kind == ResourceKind::Texture);
        let bound: Set<u32> = textures.map(|it| it.binding).collect();
        for uniform in &mut self.uniforms {
            let Some(first) = uniform.binding else { continue };
            if !(first..first.saturating_add(uniform.size)).any(|it| bound.contains(&it)) {
                uniform.binding = None;
            }
        }
    }
}
