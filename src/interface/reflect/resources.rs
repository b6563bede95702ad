//! Lists a stage's buffers and textures as WebGPU, Metal and Direct3D bind them.
//!
//! WebGPU takes the layout's bindings. The other two number each stage's resources by themselves, in
//! one row of slots for buffers and another for textures. Images follow the textures. Storage buffers
//! start past both rows, since Direct3D has them among the textures if they are only read, and else
//! among the images.

use crate::interface::{Binding, Checked, Layout, Parameter, Points, Resource, ResourceKind};
use crate::lang::{Type, Types};
use crate::source::{Set, Stage};
use crate::tree::Storage;

/// A shader that is translated alone may declare far more than any device has.
pub(crate) const MOST_RESOURCES: usize = 1 << 16;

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

    // It takes the bindings one by one, so that it stops at the most that are listed.
    let mut add = |kind, bindings: &mut dyn Iterator<Item = Binding>, mut slot: u32| {
        for binding in bindings.take(MOST_RESOURCES - resources.len()) {
            resources.push(resource(kind, binding, slot));
            slot += 1;
        }
        slot
    };
    let after_blocks =
        add(ResourceKind::Buffer, &mut blocks(shader, layout, Storage::Block), FIRST_BLOCK_SLOT);
    let after_textures = add(ResourceKind::Texture, &mut opaques(shader, layout, false), 0);
    if shader.is_native() {
        let after_images =
            add(ResourceKind::Image, &mut opaques(shader, layout, true), after_textures);
        let mut buffers = blocks(shader, layout, Storage::Buffer).chain(counters(shader, layout));
        add(ResourceKind::StorageBuffer, &mut buffers, after_blocks.max(after_images));
    }
    resources
}

fn blocks(shader: &Checked, layout: &Layout, storage: Storage) -> impl Iterator<Item = Binding> {
    let all = layout.blocks.iter().map(|&(id, first)| (shader.global(id), first));
    all.filter(move |(block, _)| block.variable.storage == storage)
        .flat_map(|(block, first)| first.run(block.elements()))
}

/// The bindings of the images, or those of the samplers.
fn opaques(shader: &Checked, layout: &Layout, of_images: bool) -> impl Iterator<Item = Binding> {
    let types = &shader.tree.types;
    let all = layout.uniforms.iter().map(|placed| (shader.global(placed.variable), placed.binding));
    let numbered = all.filter(|(uniform, _)| !uniform.is_counter()).flat_map(|(uniform, first)| {
        (0..).zip(first.run(uniform.contents().opaques)).map(move |pair| (uniform.ty(), pair))
    });
    numbered
        .take(MOST_RESOURCES)
        .filter(move |&(ty, (index, _))| is_image_at(types, ty, index) == of_images)
        .map(|(_, (_, binding))| binding)
}

/// Whether a type's opaque value number `index` is an image. A struct may mix them with samplers.
fn is_image_at(types: &Types, mut ty: Type, mut index: u32) -> bool {
    loop {
        ty = types.without_array(ty);
        let contents = types.contents(ty);
        if contents.images == 0 || contents.images == contents.opaques {
            return contents.images > 0;
        }
        index %= contents.opaques;
        let fields = types.fields(ty);
        let field = fields[fields.partition_point(|field| field.first_opaque <= index) - 1];
        ty = field.ty;
        index -= field.first_opaque;
    }
}

/// The bindings of the buffers of atomic counters, each once.
fn counters(shader: &Checked, layout: &Layout) -> impl Iterator<Item = Binding> {
    let mut seen = Set::default();
    let placed =
        layout.uniforms.iter().filter(|placed| shader.global(placed.variable).is_counter());
    placed.map(|placed| placed.binding).filter(move |&binding| seen.insert(binding))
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
