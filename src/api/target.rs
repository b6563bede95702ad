//! What to translate to, how, and what comes of it.

use crate::emit::glsl::{EsslVersion, GlslVersion, Naming};
use crate::options::{Safety, Workarounds};

/// What to translate to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Target {
    /// SPIR-V 1.0 for Vulkan 1.0.
    Spirv,
    /// The same, as assembly text.
    SpirvAssembly,
    /// ESSL, in the version of an ESSL source. A desktop source gets the lowest from 3.00 on that
    /// holds all the stages of its program, and a later one only to spare an extension that WebGL lacks.
    Essl,
    /// Desktop GLSL.
    Glsl(GlslVersion),
    /// WGSL, for WebGPU.
    #[cfg(feature = "naga")]
    Wgsl,
    /// The Metal Shading Language 2.1.
    #[cfg(feature = "naga")]
    Msl,
    /// HLSL for shader model 5.1.
    #[cfg(feature = "naga")]
    Hlsl,
    /// The typed tree, for people to read. Its form may change in any release.
    Tree,
    /// The IR after its passes, for people to read. Its form may change in any release.
    Ir,
    /// The IR after each pass that changes it.
    IrAfterEachPass,
    /// This version of ESSL, whatever the source's.
    EsslVersion(EsslVersion),
}

impl Target {
    /// Whether it is ESSL or desktop GLSL, where the driver binds by name.
    pub(crate) fn is_for_gl(self) -> bool {
        matches!(self, Self::Essl | Self::EsslVersion(_) | Self::Glsl(_))
    }
}

/// How to translate. Start from the default and set what differs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TranslateOptions {
    /// Spends time to make the code smaller. Off by default.
    pub optimize: bool,
    /// Runs just these of the [optimising passes](super::pass_names), once each and in this order,
    /// whatever `optimize` says. It is for work on Chamfer: the names may change in any release.
    pub passes: Option<Vec<String>>,
    /// What is guaranteed of any shader.
    pub safety: Safety,
    /// What ESSL and GLSL avoid, for the sake of faulty drivers.
    pub workarounds: Workarounds,
    /// How names are spelled in ESSL and GLSL.
    pub naming: Naming,
    /// Whether ESSL goes straight to a driver, which lacks the extensions that only WebGL has. It
    /// implies `emulate_draw_id`. By default the text is for a browser.
    pub for_driver: bool,
    /// Has ESSL read `gl_DrawID` from `uniform int angle_DrawID`, as desktop GLSL always does.
    pub emulate_draw_id: bool,
    /// In WGSL, MSL and HLSL, has the [parameters](crate::Parameter) as immediates, and not in a
    /// uniform buffer. Not every WebGPU has those.
    pub immediates: bool,
    /// Maps GL's clip depth of -1 to 1 onto Vulkan's 0 to 1. On by default.
    pub remap_depth: bool,
    /// Turns the picture over, so that row 0 is GL's top row. Off by default.
    pub flip_y: bool,
}

impl Default for TranslateOptions {
    fn default() -> Self {
        Self {
            optimize: false,
            passes: None,
            safety: Safety::default(),
            workarounds: Workarounds::default(),
            naming: Naming::default(),
            for_driver: false,
            emulate_draw_id: false,
            immediates: false,
            remap_depth: true,
            flip_y: false,
        }
    }
}

/// A translated shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A SPIR-V module. Its entry point is called `main`.
    Words(Vec<u32>),
    /// The code of any other target.
    Text(String),
}

impl Output {
    /// The words of a SPIR-V module.
    pub fn words(&self) -> Option<&[u32]> {
        match self {
            Self::Words(words) => Some(words),
            Self::Text(_) => None,
        }
    }

    /// The text of any other target.
    pub fn text(&self) -> Option<&str> {
        match self {
            Self::Words(_) => None,
            Self::Text(text) => Some(text),
        }
    }

    /// The contents of a file: little-endian words, or UTF-8.
    pub fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Words(words) => words.into_iter().flat_map(u32::to_le_bytes).collect(),
            Self::Text(text) => text.into_bytes(),
        }
    }
}
