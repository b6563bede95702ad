//! A device's limits on uniforms, by stage.

use crate::lang::Limits;
use crate::source::Stage;

/// How much of each resource one stage may have, or the stages of a program together.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub uniform_vectors: u32,
    pub samplers: u32,
    pub uniform_blocks: u32,
}

impl Allowance {
    pub fn of_stage(stage: Stage, limits: &Limits) -> Self {
        match stage {
            Stage::Vertex => Self {
                uniform_vectors: limits.max_vertex_uniform_vectors,
                samplers: limits.max_vertex_texture_image_units,
                uniform_blocks: limits.max_vertex_uniform_blocks,
            },
            Stage::Fragment => Self {
                uniform_vectors: limits.max_fragment_uniform_vectors,
                samplers: limits.max_texture_image_units,
                uniform_blocks: limits.max_fragment_uniform_blocks,
            },
            _ => todo!(),
        }
    }

    /// What two stages share counts once for each.
    pub fn of_program(limits: &Limits) -> Self {
        Self {
            // Each stage has its uniforms in a buffer of its own, so only its own limit applies.
            uniform_vectors: u32::MAX,
            samplers: limits.max_combined_texture_image_units,
            uniform_blocks: limits.max_combined_uniform_blocks,
        }
    }

    /// How many bindings it takes to have all the samplers and blocks.
    pub fn bindings(self) -> u32 {
        self.samplers + self.uniform_blocks
    }
}
