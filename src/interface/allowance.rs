//! A device's limits on uniforms, by stage.

use crate::lang::Limits;
use crate::source::Stage;

/// How much of each resource one stage may have, or the stages of a program together.
#[derive(Clone, Copy)]
pub(super) struct Allowance {
    pub uniform_vectors: u32,
    pub samplers: u32,
    pub uniform_blocks: u32,
    pub storage_blocks: u32,
    pub images: u32,
    pub counters: u32,
    pub counter_buffers: u32,
}

impl Allowance {
    pub fn of_stage(stage: Stage, limits: &Limits) -> Self {
        let of_vertex = Self {
            uniform_vectors: limits.max_vertex_uniform_vectors,
            samplers: limits.max_vertex_texture_image_units,
            uniform_blocks: limits.max_vertex_uniform_blocks,
            storage_blocks: limits.native.max_shader_storage_blocks,
            images: limits.native.max_image_uniforms,
            counters: limits.native.max_atomic_counters,
            counter_buffers: limits.native.max_atomic_counter_buffers,
        };
        match stage {
            Stage::Fragment => Self {
                uniform_vectors: limits.max_fragment_uniform_vectors,
                samplers: limits.max_texture_image_units,
                uniform_blocks: limits.max_fragment_uniform_blocks,
                ..of_vertex
            },
            Stage::Vertex
            | Stage::TessControl
            | Stage::TessEvaluation
            | Stage::Geometry
            | Stage::Compute => of_vertex,
        }
    }

    /// What two stages share counts once for each.
    pub fn of_program(limits: &Limits) -> Self {
        Self {
            // Each stage has its uniforms in a buffer of its own, so only its own limit applies.
            uniform_vectors: u32::MAX,
            samplers: limits.max_combined_texture_image_units,
            uniform_blocks: limits.max_combined_uniform_blocks,
            storage_blocks: limits.native.max_combined_shader_storage_blocks,
            images: limits.native.max_combined_image_uniforms,
            counters: u32::MAX,
            counter_buffers: limits.native.max_combined_atomic_counter_buffers,
        }
    }

    /// How many bindings it takes to have all that is allowed.
    pub fn bindings(self, is_native: bool) -> u32 {
        let beyond_browsers = self.storage_blocks + self.images + self.counter_buffers;
        self.samplers + self.uniform_blocks + if is_native { beyond_browsers } else { 0 }
    }
}
