//! The limits of a device that only the native specs have.

use std::ops::RangeInclusive;

/// From rows of the form `field "GL's name" default, most;`, makes the struct and its check.
macro_rules! limits {
    ($($field:ident $name:literal $default:literal, $most:literal;)*) => {
        /// A device's limits on what WebGL lacks, with the defaults of Mesa's llvmpipe. A `*` in a name
        /// stands for each stage. The stages that WebGL lacks take the vertex shader's other limits.
        #[derive(Clone, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct NativeLimits { $(#[doc = concat!("`", $name, "`")] pub $field: u32,)* }

        impl NativeLimits {
            pub(super) const DEFAULT: Self = Self { $($field: $default,)* };

            /// The name of each field, and what stores a value in it.
            #[cfg(feature = "commands")]
            pub(crate) const SETTERS: &[(&str, fn(&mut super::Limits, i32))] =
                &[$((stringify!($field), |limits, value| limits.native.$field = value as u32),)*];

            /// Refuses what no device reports.
            pub(super) fn check(&self) -> Result<(), String> {
                for (name, value, most) in [$((stringify!($field), self.$field, $most),)*] {
                    if value > most {
                        return Err(format!("`{name}` is {value}, but must be from 0 to {most}"));
                    }
                }
                Ok(())
            }
        }
    };
}

limits! {
    max_compute_work_group_count "MAX_COMPUTE_WORK_GROUP_COUNT" 65_535, 0x7FFF_FFFF;
    max_compute_work_group_size "MAX_COMPUTE_WORK_GROUP_SIZE, in x and y" 1024, 65_536;
    max_compute_work_group_depth "MAX_COMPUTE_WORK_GROUP_SIZE, in z" 1024, 65_536;
    max_compute_work_group_invocations "MAX_COMPUTE_WORK_GROUP_INVOCATIONS" 1024, 65_536;
    max_compute_shared_memory_size "MAX_COMPUTE_SHARED_MEMORY_SIZE" 32_768, 1_048_576;
    max_geometry_output_vertices "MAX_GEOMETRY_OUTPUT_VERTICES" 1024, 65_536;
    max_geometry_total_output_components "MAX_GEOMETRY_TOTAL_OUTPUT_COMPONENTS" 1024, 1_048_576;
    max_geometry_shader_invocations "MAX_GEOMETRY_SHADER_INVOCATIONS" 32, 1024;
    max_vertex_streams "MAX_VERTEX_STREAMS" 4, 64;
    max_viewports "MAX_VIEWPORTS" 16, 256;
    max_patch_vertices "MAX_PATCH_VERTICES" 32, 256;
    max_tess_gen_level "MAX_TESS_GEN_LEVEL" 64, 4096;
    max_tess_patch_components "MAX_TESS_PATCH_COMPONENTS" 128, 1024;
    max_tess_control_total_output_components "MAX_TESS_CONTROL_TOTAL_OUTPUT_COMPONENTS" 4096, 1_048_576;
    max_uniform_buffer_bindings "MAX_UNIFORM_BUFFER_BINDINGS" 90, 8192;
    max_uniform_locations "MAX_UNIFORM_LOCATIONS" 81_920, 1_048_576;
    max_image_units "MAX_IMAGE_UNITS" 192, 32_768;
    max_image_uniforms "MAX_*_IMAGE_UNIFORMS" 32, 4096;
    max_combined_image_uniforms "MAX_COMBINED_IMAGE_UNIFORMS" 192, 32_768;
    max_combined_shader_output_resources "MAX_COMBINED_SHADER_OUTPUT_RESOURCES" 280, 65_536;
    max_shader_storage_buffer_bindings "MAX_SHADER_STORAGE_BUFFER_BINDINGS" 80, 8192;
    max_shader_storage_blocks "MAX_*_SHADER_STORAGE_BLOCKS" 16, 1024;
    max_combined_shader_storage_blocks "MAX_COMBINED_SHADER_STORAGE_BLOCKS" 80, 8192;
    max_shader_storage_block_size "MAX_SHADER_STORAGE_BLOCK_SIZE" 134_217_728, 0x7FFF_FFFF;
    max_atomic_counter_buffer_bindings "MAX_ATOMIC_COUNTER_BUFFER_BINDINGS" 16, 1024;
    max_atomic_counter_buffer_size "MAX_ATOMIC_COUNTER_BUFFER_SIZE" 16_384, 1_048_576;
    max_atomic_counters "MAX_*_ATOMIC_COUNTERS" 4096, 262_144;
    max_atomic_counter_buffers "MAX_*_ATOMIC_COUNTER_BUFFERS" 16, 1024;
    max_combined_atomic_counter_buffers "MAX_COMBINED_ATOMIC_COUNTER_BUFFERS" 80, 8192;
    max_program_texture_gather_offset "MAX_PROGRAM_TEXTURE_GATHER_OFFSET" 31, 1024;
}

impl NativeLimits {
    /// The most invocations of a work group in x, y and z.
    pub(crate) fn work_group_size(&self) -> [u32; 3] {
        let across = self.max_compute_work_group_size;
        [across, across, self.max_compute_work_group_depth]
    }

    pub(crate) fn gather_offsets(&self) -> RangeInclusive<i32> {
        let most = self.max_program_texture_gather_offset as i32;
        -most - 1..=most
    }
}
