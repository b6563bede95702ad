//! The values that the engine supplies because Vulkan lacks a built-in variable of GL's.

use crate::interface::Checked;
use crate::lang::{BuiltinVariable, Type};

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
    /// A `float`: the framebuffer's height in pixels. It is read only under `flip_y`, or only
    /// without it if `gl_FragCoord` is `origin_upper_left`.
    RenderHeight,
    /// An `int`: the draw's first instance, which Vulkan counts and `gl_InstanceID` does not.
    /// It is also `gl_BaseInstance`.
    BaseInstance,
    /// An `int`: the number of the draw within a multi-draw call.
    DrawId,
    /// An `int`: the framebuffer's samples for each pixel.
    SampleCount,
    /// A `uint`: bit `i` says whether `CLIP_DISTANCEi_WEBGL` is enabled.
    EnabledClipDistances,
    /// An `int`: the draw's first vertex, or what an indexed draw adds to each index. It is
    /// `gl_BaseVertex`. Else only HLSL reads it, since `gl_VertexID` counts it and Direct3D does not.
    BaseVertex,
}

impl Parameter {
    /// The size of each.
    const BYTES: u32 = 4;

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

    /// They lie in the order of their declarations, whichever of them a shader reads.
    pub(crate) fn offset(self) -> u32 {
        self as u32 * Self::BYTES
    }

    pub(crate) fn name(self) -> &'static str {
        self.name_and_type().0
    }

    pub(crate) fn ty(self) -> Type {
        self.name_and_type().1
    }

    fn name_and_type(self) -> (&'static str, Type) {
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
        let active = shader.builtins().filter(|builtin| builtin.is_active());
        active.filter_map(|builtin| builtin.variable.builtin).flat_map(Self::needed_by).copied()
    }

    fn needed_by(builtin: BuiltinVariable) -> &'static [Self] {
        match builtin {
            BuiltinVariable::DepthRange => &[Self::DepthNear, Self::DepthFar],
            BuiltinVariable::FragCoord => &[Self::RenderHeight],
            BuiltinVariable::VertexId | BuiltinVariable::BaseVertex => &[Self::BaseVertex],
            BuiltinVariable::InstanceId | BuiltinVariable::BaseInstance => &[Self::BaseInstance],
            BuiltinVariable::DrawId => &[Self::DrawId],
            BuiltinVariable::NumSamples => &[Self::SampleCount],
            BuiltinVariable::ClipDistance => &[Self::EnabledClipDistances],
            _ => &[],
        }
    }
}
