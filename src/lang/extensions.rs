//! The WebGL extensions that touch shaders.

use super::{Availability, Spec, Version};

/// A WebGL extension that adds to the shading language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Extension {
    /// `OES_standard_derivatives`
    StandardDerivatives,
    /// `EXT_frag_depth`
    FragDepth,
    /// `EXT_shader_texture_lod`
    ShaderTextureLod,
    /// `WEBGL_draw_buffers`
    DrawBuffers,
    /// `WEBGL_multi_draw`
    MultiDraw,
    /// `OVR_multiview2`
    Multiview,
    /// `WEBGL_clip_cull_distance`
    ClipCullDistance,
    /// `EXT_conservative_depth`
    ConservativeDepth,
    /// `NV_shader_noperspective_interpolation`
    NoperspectiveInterpolation,
    /// `OES_sample_variables`
    SampleVariables,
    /// `OES_shader_multisample_interpolation`
    MultisampleInterpolation,
    /// `WEBGL_blend_func_extended`
    BlendFuncExtended,
    /// `OES_EGL_image_external`. WebGL has no such extension, but Chromium lets every shader
    /// enable it, and so does Chamfer. Its sampler is translated as a `sampler2D`.
    ImageExternal,
    /// `OES_EGL_image_external_essl3`: the same for ESSL 3.00, and as freely offered.
    ImageExternalEssl3,
}

const ALWAYS: Availability = Availability::ALWAYS;
/// WebGL 2 drops the extensions that ESSL 3.00 took in, even for its ESSL 1.00 shaders.
const ONLY_100: Availability = Availability::ONLY_100.except_under(Spec::WebGl2);
const SINCE_300: Availability = Availability::SINCE_300;

struct Row {
    /// In WebGL.
    name: &'static str,
    /// In `#extension`, the usual one first.
    directive_names: &'static [&'static str],
    /// The versions and specs that may use it.
    availability: Availability,
}

const fn row(
    name: &'static str,
    directive_names: &'static [&'static str],
    availability: Availability,
) -> Row {
    Row { name, directive_names, availability }
}

impl Extension {
    /// Every extension that Chamfer knows.
    pub const ALL: &[Self] = &[
        Self::StandardDerivatives,
        Self::FragDepth,
        Self::ShaderTextureLod,
        Self::DrawBuffers,
        Self::MultiDraw,
        Self::Multiview,
        Self::ClipCullDistance,
        Self::ConservativeDepth,
        Self::NoperspectiveInterpolation,
        Self::SampleVariables,
        Self::MultisampleInterpolation,
        Self::BlendFuncExtended,
        Self::ImageExternal,
        Self::ImageExternalEssl3,
    ];

    /// Those that a shader may enable though the page has not.
    const ALWAYS_OFFERED: &[Self] = &[Self::ImageExternal, Self::ImageExternalEssl3];

    #[rustfmt::skip]
    const fn row(self) -> &'static Row {
        match self {
            Self::StandardDerivatives => const { &row("OES_standard_derivatives", &["GL_OES_standard_derivatives"], ONLY_100) },
            Self::FragDepth => const { &row("EXT_frag_depth", &["GL_EXT_frag_depth"], ONLY_100) },
            Self::ShaderTextureLod => const { &row("EXT_shader_texture_lod", &["GL_EXT_shader_texture_lod"], ONLY_100) },
            Self::DrawBuffers => const { &row("WEBGL_draw_buffers", &["GL_EXT_draw_buffers"], ONLY_100) },
            Self::MultiDraw => const { &row("WEBGL_multi_draw", &["GL_ANGLE_multi_draw"], ALWAYS) },
            Self::Multiview => const { &row("OVR_multiview2", &["GL_OVR_multiview2", "GL_OVR_multiview"], SINCE_300) },
            Self::ClipCullDistance => const { &row("WEBGL_clip_cull_distance", &["GL_ANGLE_clip_cull_distance"], SINCE_300) },
            Self::ConservativeDepth => const { &row("EXT_conservative_depth", &["GL_EXT_conservative_depth"], SINCE_300) },
            Self::NoperspectiveInterpolation => const { &row("NV_shader_noperspective_interpolation", &["GL_NV_shader_noperspective_interpolation"], SINCE_300) },
            Self::SampleVariables => const { &row("OES_sample_variables", &["GL_OES_sample_variables"], SINCE_300) },
            Self::MultisampleInterpolation => const { &row("OES_shader_multisample_interpolation", &["GL_OES_shader_multisample_interpolation"], SINCE_300) },
            Self::BlendFuncExtended => const { &row("WEBGL_blend_func_extended", &["GL_EXT_blend_func_extended"], ALWAYS) },
            Self::ImageExternal => const { &row("OES_EGL_image_external", &["GL_OES_EGL_image_external"], ALWAYS) },
            Self::ImageExternalEssl3 => const { &row("OES_EGL_image_external_essl3", &["GL_OES_EGL_image_external_essl3"], SINCE_300) },
        }
    }

    /// The name that a page passes to `getExtension`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The extension with this [name](Self::name), or `None` if it has no bearing on shaders.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|extension| extension.name() == name)
    }

    /// What `#extension` calls it. The first name is a predefined macro too.
    pub(crate) fn directive_names(self) -> &'static [&'static str] {
        self.row().directive_names
    }

    pub(crate) fn from_directive_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|extension| extension.directive_names().contains(&name))
    }

    pub(crate) fn exists_in(self, spec: Spec, version: Version) -> bool {
        self.exists_in_version(version) && self.row().availability.has_spec(spec)
    }

    pub(crate) fn exists_in_version(self, version: Version) -> bool {
        self.row().availability.has_version(version)
    }

    /// What `#extension` may ask for, where the page has enabled `listed`.
    pub(crate) fn offered(listed: &[Self], spec: Spec, version: Version) -> ExtensionSet {
        let candidates = listed.iter().chain(Self::ALWAYS_OFFERED);
        candidates.copied().filter(|extension| extension.exists_in(spec, version)).collect()
    }
}

/// A name that `#extension` may ask for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Directive {
    pub name: &'static str,
    pub extension: Extension,
    /// Whether the name is a predefined macro too.
    pub is_macro: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct ExtensionSet {
    bits: u32,
}

const _: () = assert!(Extension::ALL.len() <= u32::BITS as usize, "each extension needs a bit");

const fn bit(extension: Extension) -> u32 {
    1 << extension as u32
}

impl ExtensionSet {
    #[inline]
    pub fn contains(self, extension: Extension) -> bool {
        self.bits & bit(extension) != 0
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    pub fn set(&mut self, extension: Extension, present: bool) {
        if present {
            self.bits |= bit(extension);
        } else {
            self.bits &= !bit(extension);
        }
    }

    pub fn iter(self) -> impl Iterator<Item = Extension> {
        Extension::ALL.iter().copied().filter(move |&extension| self.contains(extension))
    }
}

impl FromIterator<Extension> for ExtensionSet {
    fn from_iter<I: IntoIterator<Item = Extension>>(extensions: I) -> Self {
        let mut set = Self::default();
        for extension in extensions {
            set.set(extension, true);
        }
        set
    }
}
