//! The languages that can be printed, and what each has.

use crate::lang::limits::{TOKEN_LENGTH, WEBGL1_TOKEN_LENGTH};
use crate::lang::{Extension, Precision, Spec, Version};

/// What stands for `gl_DrawID` where that is emulated.
pub(crate) const DRAW_ID_UNIFORM: &str = "angle_DrawID";

/// A version of desktop GLSL.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum GlslVersion {
    /// GLSL 1.20, which every compatibility context takes. It is for ESSL 1.00 shaders.
    Compatibility = 120,
    V130 = 130,
    V140 = 140,
    V150 = 150,
    V330 = 330,
    V400 = 400,
    V410 = 410,
    V420 = 420,
    V430 = 430,
    V440 = 440,
    V450 = 450,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Dialect {
    /// `None` for ESSL, in the version of the source.
    pub desktop: Option<GlslVersion>,
    pub source: Version,
    pub spec: Spec,
    /// Otherwise a browser reads the text, under `spec`.
    pub is_for_driver: bool,
    /// No sampler is declared with less.
    pub least_sampler_precision: Precision,
    pub has_highp: bool,
    /// Whether `gl_DrawID` becomes a uniform that the engine sets.
    pub emulates_draw_id: bool,
}

/// Something that ESSL has, and desktop GLSL only from some version on.
#[derive(Clone, Copy)]
pub(super) struct Feature {
    what: &'static str,
    core: u32,
    /// An extension that brings it, and the first version that can have that.
    extension: Option<(&'static str, u32)>,
}

#[rustfmt::skip]
impl Feature {
    const fn core(what: &'static str, core: u32) -> Self {
        Self { what, core, extension: None }
    }

    const fn or(self, extension: &'static str, since: u32) -> Self {
        Self { extension: Some((extension, since)), ..self }
    }

    pub const ESSL_300: Self = Self::core("the integers, inputs and outputs of ESSL 3.00", 130);
    pub const TEXTURE_LOD: Self = Self::core("explicit levels", 130).or("GL_ARB_shader_texture_lod", 120);
    pub const BLOCKS: Self = Self::core("uniform blocks", 140).or("GL_ARB_uniform_buffer_object", 130);
    pub const INSTANCE_ID: Self = Self::core("`gl_InstanceID`", 140);
    pub const INVERSE: Self = Self::core("`inverse`", 140);
    pub const BLOCK_INSTANCES: Self = Self::core("instance names on uniform blocks", 150);
    pub const STRUCT_VARYINGS: Self = Self::core("structs as varyings", 150);
    pub const DETERMINANT: Self = Self::core("`determinant`", 150);
    pub const LOCATIONS: Self = Self::core("`layout(location)`", 330).or("GL_ARB_explicit_attrib_location", 130);
    pub const BLEND_INDEX: Self = Self::core("dual-source blending", 330).or("GL_ARB_blend_func_extended", 130);
    pub const FLOAT_BITS: Self = Self::core("the bits of a `float`", 330).or("GL_ARB_shader_bit_encoding", 130);
    pub const SAMPLE_SHADING: Self = Self::core("sample variables", 400).or("GL_ARB_sample_shading", 130);
    pub const SAMPLE_INPUTS: Self = Self::core("inputs for each sample", 400).or("GL_ARB_gpu_shader5", 150);
    pub const PACKING: Self = Self::core("the packing functions", 420).or("GL_ARB_shading_language_packing", 130);
    pub const DEPTH_LAYOUT: Self = Self::core("depth layouts", 420).or("GL_ARB_conservative_depth", 130);
    pub const CULL_DISTANCE: Self = Self::core("`gl_CullDistance`", 450).or("GL_ARB_cull_distance", 130);
    pub const MULTIVIEW: Self = Self::core("multiview", u32::MAX);
}

impl Dialect {
    /// ESSL 1.00 and GLSL 1.20 have no `switch`, no `in` or `out` globals, and no integer built-ins.
    pub fn is_old(self) -> bool {
        self.desktop.map_or(self.source == Version::Essl100, |it| it < GlslVersion::V130)
    }

    pub(super) fn is_essl100(self) -> bool {
        self.desktop.is_none() && self.source == Version::Essl100
    }

    /// The extension that a feature needs, if any, or else why it cannot be had.
    pub(super) fn provides(self, feature: Feature) -> Result<Option<&'static str>, String> {
        let Some(version) = self.desktop.map(|it| it as u32).filter(|&it| it < feature.core) else {
            return Ok(None);
        };
        let first = feature.extension.map_or(feature.core, |(_, since)| since);
        match feature.extension {
            Some((extension, _)) if version >= first => Ok(Some(extension)),
            _ if first == u32::MAX => Err(format!("desktop GLSL lacks {}", feature.what)),
            _ => Err(format!("GLSL {version} lacks {}: ask for {first} or later", feature.what)),
        }
    }

    pub(super) fn version_line(self) -> String {
        match (self.desktop, self.source) {
            (Some(version), _) => format!("#version {}\n", version as u32),
            (None, Version::Essl100) => String::new(),
            (None, Version::Essl300) => "#version 300 es\n".into(),
        }
    }

    /// What the text asks for in place of an extension that the source has enabled.
    pub(super) fn extension_name(self, extension: Extension) -> Option<&'static str> {
        match extension {
            _ if self.desktop.is_some() => None,
            Extension::MultiDraw if self.emulates_draw_id => None,
            Extension::ClipCullDistance if self.is_for_driver => Some("GL_EXT_clip_cull_distance"),
            _ => Some(extension.directive_names()[0]),
        }
    }

    pub(super) fn longest_name(self) -> usize {
        let is_webgl1 = self.spec == Spec::WebGl1 && !self.is_for_driver;
        if is_webgl1 { WEBGL1_TOKEN_LENGTH } else { TOKEN_LENGTH }
    }

    /// What a declaration has unless it says less. Desktop GLSL has no precision.
    pub(super) fn default_precision(self) -> Option<Precision> {
        let highest = if self.has_highp { Precision::High } else { Precision::Medium };
        self.desktop.is_none().then_some(highest)
    }
}
