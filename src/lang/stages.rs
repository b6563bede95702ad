//! What each stage is to the pipeline, for the code that must tell them apart.

use crate::source::Stage;

#[derive(Clone, Copy)]
pub(crate) struct StageFacts {
    /// Its inputs come from an earlier stage, and not from buffers.
    pub reads_varyings: bool,
    /// Its outputs go to a later stage.
    pub writes_varyings: bool,
    /// Its position and point size are what the rasteriser draws.
    pub feeds_rasterizer: bool,
    /// It runs on what the rasteriser gives: its inputs are interpolated, and it has `gl_FragCoord`.
    pub follows_rasterizer: bool,
    /// Its outputs go to the draw buffers.
    pub writes_colors: bool,
    /// Its invocations run in quads, so a texture read can choose its own level.
    pub has_derivatives: bool,
}

impl Stage {
    #[inline]
    pub(crate) fn facts(self) -> StageFacts {
        match self {
            Self::Vertex => StageFacts {
                reads_varyings: false,
                writes_varyings: true,
                feeds_rasterizer: true,
                follows_rasterizer: false,
                writes_colors: false,
                has_derivatives: false,
            },
            Self::Fragment => StageFacts {
                reads_varyings: true,
                writes_varyings: false,
                feeds_rasterizer: false,
                follows_rasterizer: true,
                writes_colors: true,
                has_derivatives: true,
            },
        }
    }
}
