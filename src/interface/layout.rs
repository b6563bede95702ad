//! Where one stage's interface lives in a Vulkan pipeline. Reflection reports it and lowering
//! obeys it, so the two cannot disagree.

use crate::source::Id;
use crate::tree::Variable;

/// Every binding is in descriptor set 0.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    /// The attributes, varyings and fragment outputs that exist in the pipeline, built-in ones
    /// apart, in the order of their declarations. An input without a slot reads as zero, and an
    /// output without one is a plain global. An output with one is written even if it is unused.
    pub slots: Vec<Slot>,
    /// The members of the stage's own std140 block, by rising offset: each active uniform that
    /// holds anything but samplers. Samplers in a struct take no room there.
    pub uniforms: Vec<(Id<Variable>, u32)>,
    /// The binding of that block, if it has members.
    pub uniform_binding: u32,
    /// For each active uniform that holds samplers, the binding of its first one. The others
    /// follow one by one, in the order of its elements and fields.
    pub samplers: Vec<(Id<Variable>, u32)>,
    /// The binding of each active uniform block. The elements of an array follow one by one.
    pub blocks: Vec<(Id<Variable>, u32)>,
    /// How many outputs, from location 0 up, `gl_FragColor` is copied to or `gl_FragData` fills.
    pub color_outputs: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub variable: Id<Variable>,
    /// A struct has one slot for the whole, or, where it must be packed, one for each field.
    pub field: Option<u32>,
    /// Further elements, columns and fields take the locations that follow.
    pub location: u32,
    /// Always 0 for a matrix or a whole struct.
    pub component: u8,
    /// 1 for the second colour of dual-source blending.
    pub blend_index: u8,
}

/// State that GL gives a shader and Vulkan does not. Each is a 4-byte push constant at a fixed
/// offset, the same in both stages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Parameter {
    /// The floats of `gl_DepthRange`.
    DepthNear,
    DepthFar,
    DepthDiff,
    /// A float, for `gl_FragCoord` under `flip_y`.
    RenderHeight,
    /// An int that is taken off Vulkan's instance index to give `gl_InstanceID`.
    BaseInstance,
    /// The int `gl_DrawID`.
    DrawId,
    /// The int `gl_NumSamples`.
    SampleCount,
}

impl Parameter {
    pub fn offset(self) -> u32 {
        self as u32 * 4
    }
}
