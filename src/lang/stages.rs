//! What each stage is to the pipeline, for the code that must tell them apart.

use super::HAS_NATIVE_SPECS;
use crate::source::Stage;

#[derive(Clone, Copy)]
pub(crate) struct StageFacts {
    /// Its inputs come from an earlier stage, and not from buffers.
    pub reads_varyings: bool,
    /// Its outputs go to a later stage.
    pub writes_varyings: bool,
    /// Each input, `patch` ones apart, is an array with an element for each vertex.
    pub has_arrayed_inputs: bool,
    /// So is each output, and the invocations of a patch all see them.
    pub has_arrayed_outputs: bool,
    /// Its position and point size are what the rasteriser draws, unless such a stage follows it.
    pub may_feed_rasterizer: bool,
    /// It runs on what the rasteriser gives: its inputs are interpolated, and it has `gl_FragCoord`.
    pub follows_rasterizer: bool,
    /// Its outputs go to the draw buffers.
    pub writes_colors: bool,
    /// Its invocations run in quads, so a texture read can choose its own level.
    pub has_derivatives: bool,
}

const NONE: StageFacts = StageFacts {
    reads_varyings: false,
    writes_varyings: false,
    has_arrayed_inputs: false,
    has_arrayed_outputs: false,
    may_feed_rasterizer: false,
    follows_rasterizer: false,
    writes_colors: false,
    has_derivatives: false,
};

/// A build without the native specs compiles no such stage, so there no port is arrayed.
const BETWEEN_STAGES: StageFacts = StageFacts {
    reads_varyings: true,
    writes_varyings: true,
    has_arrayed_inputs: HAS_NATIVE_SPECS,
    ..NONE
};

impl Stage {
    #[inline]
    pub(crate) fn facts(self) -> StageFacts {
        match self {
            Self::Vertex => StageFacts { writes_varyings: true, may_feed_rasterizer: true, ..NONE },
            Self::TessControl => {
                StageFacts { has_arrayed_outputs: HAS_NATIVE_SPECS, ..BETWEEN_STAGES }
            }
            Self::TessEvaluation | Self::Geometry => {
                StageFacts { may_feed_rasterizer: true, ..BETWEEN_STAGES }
            }
            Self::Fragment => StageFacts {
                reads_varyings: true,
                follows_rasterizer: true,
                writes_colors: true,
                has_derivatives: true,
                ..NONE
            },
            Self::Compute => NONE,
        }
    }
}
