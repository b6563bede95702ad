//! What a device offers.

use super::{
    Availability, Extension, ExtensionSet, Feature, HAS_NATIVE_SPECS, HouseRules, NativeLimits,
    Spec, Version,
};
use crate::source::Stage;

/// A device's resource limits, under the names of their `getParameter` constants. The defaults are
/// those of Chromium on SwiftShader. A value far outside what devices have is the error
/// `absurd-limit`.
///
/// ```
/// let mut options = chamfer::Options::default();
/// options.limits.max_varying_vectors = 15;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// `MAX_VERTEX_ATTRIBS`
    pub max_vertex_attribs: u32,
    /// `MAX_VERTEX_UNIFORM_VECTORS`
    pub max_vertex_uniform_vectors: u32,
    /// `MAX_FRAGMENT_UNIFORM_VECTORS`
    pub max_fragment_uniform_vectors: u32,
    /// `MAX_VARYING_VECTORS`
    pub max_varying_vectors: u32,
    /// `MAX_VERTEX_OUTPUT_COMPONENTS`
    pub max_vertex_output_components: u32,
    /// `MAX_FRAGMENT_INPUT_COMPONENTS`
    pub max_fragment_input_components: u32,
    /// `MAX_VERTEX_TEXTURE_IMAGE_UNITS`
    pub max_vertex_texture_image_units: u32,
    /// `MAX_TEXTURE_IMAGE_UNITS`
    pub max_texture_image_units: u32,
    /// `MAX_COMBINED_TEXTURE_IMAGE_UNITS`
    pub max_combined_texture_image_units: u32,
    /// `MAX_DRAW_BUFFERS`. Without `WEBGL_draw_buffers`, WebGL 1 has one whatever this says.
    pub max_draw_buffers: u32,
    /// `MAX_DUAL_SOURCE_DRAW_BUFFERS_WEBGL`
    pub max_dual_source_draw_buffers: u32,
    /// `MIN_PROGRAM_TEXEL_OFFSET`
    pub min_program_texel_offset: i32,
    /// `MAX_PROGRAM_TEXEL_OFFSET`
    pub max_program_texel_offset: i32,
    /// `MAX_VERTEX_UNIFORM_BLOCKS`
    pub max_vertex_uniform_blocks: u32,
    /// `MAX_FRAGMENT_UNIFORM_BLOCKS`
    pub max_fragment_uniform_blocks: u32,
    /// `MAX_COMBINED_UNIFORM_BLOCKS`
    pub max_combined_uniform_blocks: u32,
    /// `MAX_UNIFORM_BLOCK_SIZE`, in bytes
    pub max_uniform_block_size: u32,
    /// `MAX_TRANSFORM_FEEDBACK_INTERLEAVED_COMPONENTS`
    pub max_transform_feedback_interleaved_components: u32,
    /// `MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS`
    pub max_transform_feedback_separate_attribs: u32,
    /// `MAX_TRANSFORM_FEEDBACK_SEPARATE_COMPONENTS`
    pub max_transform_feedback_separate_components: u32,
    /// `MAX_CLIP_DISTANCES_WEBGL`
    pub max_clip_distances: u32,
    /// `MAX_CULL_DISTANCES_WEBGL`
    pub max_cull_distances: u32,
    /// `MAX_COMBINED_CLIP_AND_CULL_DISTANCES_WEBGL`
    pub max_combined_clip_and_cull_distances: u32,
    /// `MAX_VIEWS_OVR`
    pub max_views: u32,
    /// `MAX_SAMPLES`
    pub max_samples: u32,
    /// Whether an ESSL 1.00 fragment shader may use `highp`.
    pub fragment_precision_high: bool,
    /// The limits that only the native specs have.
    pub native: NativeLimits,
    pub(crate) house_rules: HouseRules,
}

/// The `(name, value, range)` of the first field of a `Limits` that is outside its range. Leaving a
/// field out fails the build.
macro_rules! first_outside {
    ($limits:expr, $($field:ident: $range:expr,)*) => {{
        let Limits { $($field,)* fragment_precision_high: _, native: _, house_rules: _ } = *$limits;
        const RANGES: &[(&str, std::ops::RangeInclusive<i64>)] = &[$((stringify!($field), $range)),*];
        let mut fields = [$(i64::from($field)),*].into_iter().zip(RANGES);
        let outside = fields.find(|(value, (_, range))| !range.contains(value));
        outside.map(|(value, (name, range))| (name, value, range))
    }};
}

impl Limits {
    /// What Chromium has on both Windows and macOS: the lesser of what ANGLE reports for Direct3D 11
    /// (`renderer11_utils.cpp`) and for Metal (`DisplayMtl.mm`). The limits of extensions and of
    /// transform feedback are the default ones. So is a block's size, which is Direct3D's 64 KiB.
    pub(crate) fn of_windows_and_macos() -> Self {
        Self {
            // Metal's. Direct3D has 4,095 at least.
            max_vertex_uniform_vectors: 1024,
            max_fragment_uniform_vectors: 1024,
            max_varying_vectors: 30,
            max_vertex_output_components: 120,
            max_fragment_input_components: 120,
            max_vertex_texture_image_units: 16,
            max_texture_image_units: 16,
            max_combined_texture_image_units: 32,
            max_vertex_uniform_blocks: 12,
            max_fragment_uniform_blocks: 12,
            max_combined_uniform_blocks: 24,
            ..Self::default()
        }
    }

    /// Those of Mesa's llvmpipe, which are the defaults of the native specs.
    pub(crate) fn of_llvmpipe() -> Self {
        Self {
            max_varying_vectors: 32,
            max_combined_texture_image_units: 192,
            min_program_texel_offset: -32,
            max_program_texel_offset: 31,
            max_vertex_uniform_blocks: 15,
            max_fragment_uniform_blocks: 15,
            max_combined_uniform_blocks: 90,
            max_transform_feedback_interleaved_components: 64,
            max_transform_feedback_separate_components: 64,
            max_combined_clip_and_cull_distances: 8,
            ..Self::default()
        }
    }

    /// Refuses what no device reports. Each range is many times wider than any device needs, and
    /// narrow enough that what is done for each location or binding stays cheap.
    pub(crate) fn check(&self) -> Result<(), String> {
        let outside = first_outside! { self,
            max_vertex_attribs: 0..=256,
            max_vertex_uniform_vectors: 0..=1_048_576,
            max_fragment_uniform_vectors: 0..=1_048_576,
            max_varying_vectors: 0..=256,
            max_vertex_output_components: 0..=1024,
            max_fragment_input_components: 0..=1024,
            max_vertex_texture_image_units: 0..=4096,
            max_texture_image_units: 0..=4096,
            max_combined_texture_image_units: 0..=32_768,
            max_draw_buffers: 1..=64,
            max_dual_source_draw_buffers: 0..=64,
            min_program_texel_offset: -1024..=0,
            max_program_texel_offset: 0..=1024,
            max_vertex_uniform_blocks: 0..=1024,
            max_fragment_uniform_blocks: 0..=1024,
            max_combined_uniform_blocks: 0..=8192,
            max_uniform_block_size: 0..=i32::MAX as i64,
            max_transform_feedback_interleaved_components: 0..=65_536,
            max_transform_feedback_separate_attribs: 0..=256,
            max_transform_feedback_separate_components: 0..=65_536,
            max_clip_distances: 0..=32,
            max_cull_distances: 0..=32,
            max_combined_clip_and_cull_distances: 0..=64,
            max_views: 0..=256,
            max_samples: 0..=256,
        };
        if let Some((name, value, range)) = outside {
            let (least, most) = (range.start(), range.end());
            return Err(format!("`{name}` is {value}, but must be from {least} to {most}"));
        }
        let needs_check = HAS_NATIVE_SPECS && self.native != NativeLimits::DEFAULT;
        if needs_check { self.native.check() } else { Ok(()) }
    }

    /// Only an ESSL 1.00 fragment shader may lack it (ESSL 1.00, section 4.5.4).
    pub(crate) fn has_highp(&self, stage: Stage, version: Version) -> bool {
        let is_guaranteed = |way: Availability| way.has_version(version) && way.has_stage(stage);
        self.fragment_precision_high || Feature::GuaranteedHighp.ways().any(is_guaranteed)
    }

    /// The limits as a context with these extensions reports them.
    pub(crate) fn in_force(&self, spec: Spec, offered: ExtensionSet) -> Self {
        let mut limits = self.clone();
        let has_draw_buffers = spec.has_draw_buffers() || offered.contains(Extension::DrawBuffers);
        if self.house_rules.hide_draw_buffers && !has_draw_buffers {
            limits.max_draw_buffers = 1;
        }
        limits
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            max_vertex_attribs: 16,
            max_vertex_uniform_vectors: 4096,
            max_fragment_uniform_vectors: 4096,
            max_varying_vectors: 31,
            max_vertex_output_components: 128,
            max_fragment_input_components: 128,
            max_vertex_texture_image_units: 32,
            max_texture_image_units: 32,
            max_combined_texture_image_units: 64,
            max_draw_buffers: 8,
            max_dual_source_draw_buffers: 1,
            min_program_texel_offset: -8,
            max_program_texel_offset: 7,
            max_vertex_uniform_blocks: 14,
            max_fragment_uniform_blocks: 14,
            max_combined_uniform_blocks: 28,
            max_uniform_block_size: 65_536,
            max_transform_feedback_interleaved_components: 128,
            max_transform_feedback_separate_attribs: 4,
            max_transform_feedback_separate_components: 4,
            max_clip_distances: 8,
            max_cull_distances: 8,
            max_combined_clip_and_cull_distances: 16,
            max_views: 4,
            max_samples: 4,
            fragment_precision_high: true,
            native: NativeLimits::DEFAULT,
            house_rules: HouseRules::DEFAULT,
        }
    }
}
