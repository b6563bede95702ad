//! Where one stage's interface lives in a Vulkan pipeline. Reflection reports it and lowering
//! obeys it, so the two cannot disagree.

mod crossing;

pub(super) use self::crossing::Crossing;
use super::{Capture, Checked};
use crate::lang::{BuiltinVariable, Type};
use crate::source::Id;
use crate::tree::Variable;
use crate::validate::Usage;

/// Each list is in the order of its variables. Every binding is in descriptor set 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The attributes, varyings and fragment outputs that exist in the pipeline, built-in ones
    /// apart. An input without a slot reads as zero, and an output without one is a plain global.
    /// An output with one is written even if it is unused.
    pub slots: Vec<Slot>,
    /// The active uniforms outside blocks.
    pub uniforms: Vec<Placement>,
    /// The size of the stage's own std140 block, which holds those.
    pub uniform_bytes: u32,
    /// The binding of each uniform block. The elements of an array follow one by one.
    pub blocks: Vec<(Id<Variable>, u32)>,
    /// How many outputs, from location 0 up, `gl_FragColor` is copied to or `gl_FragData` fills.
    pub color_outputs: u32,
    /// What transform feedback captures, in order.
    pub captures: Vec<Capture>,
    /// What [`Layout::connect`] makes of the varyings, for WGSL, MSL and HLSL.
    pub crossing: Crossing,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub variable: Id<Variable>,
    /// Set if varyings are packed. A struct then has a slot for each field, and the rest count as field 0.
    pub field: Option<u32>,
    /// Where it starts. [`Slot::runs`] says where the rest of a varying is.
    pub location: u32,
    pub component: u8,
    /// 1 for the second colour of dual-source blending.
    pub blend_index: u8,
    /// How many of the variable's leading elements or fields the pipeline needs.
    pub live_parts: u32,
}

impl Slot {
    pub fn whole(variable: Id<Variable>, location: u32) -> Self {
        Self {
            variable,
            field: None,
            location,
            component: 0,
            blend_index: 0,
            live_parts: Usage::WHOLE,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub variable: Id<Variable>,
    /// Where its numbers are in the stage's own block. Samplers take no room there.
    pub offset: u32,
    /// The binding of its first sampler. The others follow one by one, in the order of its
    /// elements and fields.
    pub binding: u32,
}

impl Layout {
    /// The bindings below this one are the stages' own blocks, numbered as the stages are.
    pub const FIRST_FREE_BINDING: u32 = 2;

    pub fn slots_of(&self, variable: Id<Variable>) -> &[Slot] {
        let start = self.slots.partition_point(|slot| slot.variable < variable);
        let end = self.slots.partition_point(|slot| slot.variable <= variable);
        &self.slots[start..end]
    }

    pub fn placement(&self, variable: Id<Variable>) -> Option<Placement> {
        self.uniforms
            .binary_search_by_key(&variable, |it| it.variable)
            .ok()
            .map(|at| self.uniforms[at])
    }

    pub fn block_binding(&self, variable: Id<Variable>) -> Option<u32> {
        self.blocks.binary_search_by_key(&variable, |it| it.0).ok().map(|at| self.blocks[at].1)
    }
}

/// State that GL gives a shader and Vulkan does not. The engine supplies each as a push constant
/// of four bytes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Parameter {
    /// A `float`: the first argument of `depthRange`.
    DepthNear,
    /// A `float`: the second argument of `depthRange`.
    DepthFar,
    /// A `float`: the framebuffer's height in pixels. It is read only under `flip_y`.
    RenderHeight,
    /// An `int`: the draw's first instance, which Vulkan counts and `gl_InstanceID` does not.
    BaseInstance,
    /// An `int`: the number of the draw within a multi-draw call.
    DrawId,
    /// An `int`: the framebuffer's samples for each pixel.
    SampleCount,
    /// A `uint`: bit `i` says whether `CLIP_DISTANCEi_WEBGL` is enabled.
    EnabledClipDistances,
    /// An `int`: the draw's first vertex, or what an indexed draw adds to each index. Only HLSL
    /// reads it, since `gl_VertexID` counts it and Direct3D does not.
    BaseVertex,
}

impl Parameter {
    #[cfg(feature = "naga")]
    pub(crate) const ALL: [Self; 8] = [
        Self::DepthNear,
        Self::DepthFar,
        Self::RenderHeight,
        Self::BaseInstance,
        Self::DrawId,
        Self::SampleCount,
        Self::EnabledClipDistances,
        Self::BaseVertex,
    ];

    pub(crate) fn offset(self) -> u32 {
        self as u32 * 4
    }

    pub(crate) fn name(self) -> &'static str {
        self.facts().0
    }

    pub(crate) fn ty(self) -> Type {
        self.facts().1
    }

    fn facts(self) -> (&'static str, Type) {
        match self {
            Self::DepthNear => ("depth_near", Type::FLOAT),
            Self::DepthFar => ("depth_far", Type::FLOAT),
            Self::RenderHeight => ("render_height", Type::FLOAT),
            Self::BaseInstance => ("base_instance", Type::INT),
            Self::DrawId => ("draw_id", Type::INT),
            Self::SampleCount => ("sample_count", Type::INT),
            Self::EnabledClipDistances => ("enabled_clip_distances", Type::UINT),
            Self::BaseVertex => ("base_vertex", Type::INT),
        }
    }

    /// Those that some translation of the shader may read.
    pub(crate) fn of(shader: &Checked) -> impl Iterator<Item = Self> {
        let builtins = shader.tree.builtins.iter().map(|&id| shader.global(id));
        let active = builtins.filter(|it| it.is_active()).filter_map(|it| it.variable.builtin);
        active.flat_map(Self::needed_by).copied()
    }

    fn needed_by(builtin: BuiltinVariable) -> &'static [Self] {
        match builtin {
            BuiltinVariable::DepthRange => &[Self::DepthNear, Self::DepthFar],
            BuiltinVariable::FragCoord => &[Self::RenderHeight],
            BuiltinVariable::VertexId => &[Self::BaseVertex],
            BuiltinVariable::InstanceId => &[Self::BaseInstance],
            BuiltinVariable::DrawId => &[Self::DrawId],
            BuiltinVariable::NumSamples => &[Self::SampleCount],
            BuiltinVariable::ClipDistance => &[Self::EnabledClipDistances],
            _ => &[],
        }
    }
}
