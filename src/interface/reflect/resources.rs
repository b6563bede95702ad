//! Lists a stage's buffers and textures as WebGPU, Metal and Direct3D bind them.
//!
//! WebGPU takes the layout's bindings. The other two number each stage's resources by themselves, in
//! one row of slots for buffers and another for textures.

use crate::interface::{Binding, Checked, Layout, Parameter, Points, Resource, ResourceKind};
use crate::source::Stage;

/// A shader that is translated alone may declare far more than any device has.
pub(super) const MOST_RESOURCES: usize = 1 << 16;

// The first two slots for buffers are kept even in a stage that lacks those buffers.
const DEFAULT_BLOCK_SLOT: u32 = 0;
const PARAMETERS_SLOT: u32 = 1;
const FIRST_BLOCK_SLOT: u32 = 2;

/// The size of the buffer that [`Points`] describes.
const POINTS_BYTES: u32 = 16;

pub(crate) fn resources(shader: &Checked, layout: &Layout) -> Vec<Resource> {
    let resource = |kind, binding: Binding, slot| Resource {
        stage: shader.stage(),
        kind,
        group: binding.set,
        binding: binding.number,
        sampler_group: (kind == ResourceKind::Texture).then_some(binding.sampler().set),
        slot,
    };
    let mut resources = Vec::new();
    if layout.default_block_bytes > 0 {
        resources.push(resource(ResourceKind::Buffer, layout.default_block, DEFAULT_BLOCK_SLOT));
    }
    if Parameter::of(shader).next().is_some() {
        resources.push(resource(ResourceKind::Parameters, Binding::PARAMETERS, PARAMETERS_SLOT));
    }

    let blocks =
        layout.blocks.iter().flat_map(|&(id, first)| first.run(shader.global(id).elements()));
    for (binding, slot) in blocks.zip(FIRST_BLOCK_SLOT..).take(MOST_RESOURCES - resources.len()) {
        resources.push(resource(ResourceKind::Buffer, binding, slot));
    }
    let textures = layout.uniforms.iter().flat_map(|uniform| {
        uniform.binding.run(shader.global(uniform.variable).contents().opaques)
    });
    for (binding, slot) in textures.zip(0..).take(MOST_RESOURCES - resources.len()) {
        resources.push(resource(ResourceKind::Texture, binding, slot));
    }
    resources
}

impl Resource {
    /// Its group and its binding together.
    pub(crate) fn bound_at(&self) -> Binding {
        Binding { set: self.group, number: self.binding }
    }
}

impl Points {
    pub(super) fn new(resources: &[Resource]) -> Self {
        Self {
            entry_point: Self::ENTRY_POINT,
            vertex_count: Self::VERTEX_COUNT,
            group: Binding::POINTS.set,
            binding: Binding::POINTS.number,
            slot: Self::slot(resources),
            size: POINTS_BYTES,
        }
    }

    /// The one after the vertex stage's blocks.
    pub(crate) fn slot(resources: &[Resource]) -> u32 {
        let of_vertex = resources.iter().filter(|resource| resource.stage == Stage::Vertex);
        let buffers = of_vertex.filter(|resource| resource.kind == ResourceKind::Buffer);
        buffers.map(|buffer| buffer.slot + 1).fold(FIRST_BLOCK_SLOT, u32::max)
    }
}
