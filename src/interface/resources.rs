//! Where a stage's buffers and textures are bound in WebGPU, Metal and Direct3D.

use super::{Checked, Layout, Parameter};
use crate::source::Stage;

/// A buffer or texture of one stage, as WGSL, MSL and HLSL have it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Resource {
    /// The stage that has it.
    pub stage: Stage,
    /// What it is.
    pub kind: ResourceKind,
    /// Its WGSL group.
    pub group: u32,
    /// Its WGSL binding. In group 0 that is also the `binding` of the block or sampler that it is for.
    pub binding: u32,
    /// For a texture: the group that has its sampler, at the same binding. The reflection for
    /// one target has none for a texture that is only fetched from or measured.
    pub sampler_group: Option<u32>,
    /// Its index among the stage's buffers, or its textures and samplers: Metal's slot and HLSL's register.
    pub slot: u32,
}

/// What a [`Resource`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ResourceKind {
    /// A uniform block, or the stage's default block.
    Buffer,
    /// A uniform buffer of 32 bytes, with what Vulkan has as push constants.
    Parameters,
    /// A texture and its sampler.
    Texture,
}

impl Resource {
    /// The group of the samplers and the parameters.
    pub(crate) const SECOND_GROUP: u32 = 1;
    /// The group and the binding of the parameters.
    pub(crate) const PARAMETERS: (u32, u32) = (Self::SECOND_GROUP, 0);

    /// A shader that is translated alone may declare far more than any device has.
    pub(super) const MOST: usize = 1 << 16;
}

pub(crate) fn resources(shader: &Checked, layout: &Layout) -> Vec<Resource> {
    let (stage, tree) = (shader.tree.stage, &shader.tree);
    let resource = |kind, group, (slot, binding)| {
        let sampler_group = (kind == ResourceKind::Texture).then_some(Resource::SECOND_GROUP);
        Resource { stage, kind, group, binding, sampler_group, slot }
    };
    let run = |first: u32, count: u32| first..first.saturating_add(count);
    let has_parameters = Parameter::of(shader).next().is_some();

    let own =
        (layout.uniform_bytes > 0).then(|| resource(ResourceKind::Buffer, 0, (0, stage as u32)));
    let parameters =
        has_parameters.then(|| resource(ResourceKind::Parameters, Resource::SECOND_GROUP, (1, 0)));
    let blocks = layout
        .blocks
        .iter()
        .flat_map(|&(id, first)| run(first, shader.global(id).array_length().unwrap_or(1)));
    let textures = layout.uniforms.iter().flat_map(|it| {
        run(it.binding, tree.types.contents(tree.variables[it.variable].ty).samplers)
    });
    let blocks = (2..).zip(blocks).map(|it| resource(ResourceKind::Buffer, 0, it));
    let textures = (0..).zip(textures).map(|it| resource(ResourceKind::Texture, 0, it));
    own.into_iter().chain(parameters).chain(blocks).chain(textures).take(Resource::MOST).collect()
}
