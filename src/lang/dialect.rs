//! Which language a shader is in, and which parts of the language exist there.

use super::{Extension, ExtensionSet, limits};
use crate::source::Stage;

/// The API whose rules apply. It is the kind of context, not the shader's `#version`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Spec {
    /// WebGL 1: ESSL 1.00 with Appendix A and WebGL's other restrictions.
    WebGl1,
    /// WebGL 2: ESSL 1.00 and 3.00 with WebGL's restrictions.
    WebGl2,
    /// OpenGL ES 2: ESSL 1.00 as its own specification has it.
    Gles2,
    /// OpenGL ES 3: ESSL 1.00 and 3.00 as their own specifications have them.
    Gles3,
}

impl Spec {
    /// Every spec, for listing choices.
    pub const ALL: &[Self] = &[Self::WebGl1, Self::WebGl2, Self::Gles2, Self::Gles3];

    /// `webgl1`, `webgl2`, `gles2` or `gles3`.
    pub fn name(self) -> &'static str {
        ["webgl1", "webgl2", "gles2", "gles3"][self as usize]
    }

    /// The spec with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|spec| spec.name() == name)
    }

    pub(crate) fn default_for(version: Version) -> Self {
        [Self::WebGl1, Self::WebGl2][version as usize]
    }

    pub(crate) fn longest_token(self) -> usize {
        if self == Self::WebGl1 { limits::WEBGL1_TOKEN_LENGTH } else { limits::TOKEN_LENGTH }
    }

    pub(crate) fn is_webgl(self) -> bool {
        matches!(self, Self::WebGl1 | Self::WebGl2)
    }

    pub(crate) fn newest_version(self) -> Version {
        match self {
            Self::WebGl1 | Self::Gles2 => Version::Essl100,
            Self::WebGl2 | Self::Gles3 => Version::Essl300,
        }
    }
}

/// A version of the OpenGL ES Shading Language.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Version {
    /// ESSL 1.00: `#version 100`, or no `#version` at all.
    Essl100,
    /// ESSL 3.00: `#version 300 es`.
    Essl300,
}

impl Version {
    /// The number in the `#version` line.
    pub fn number(self) -> u32 {
        [100, 300][self as usize]
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ESSL {}.{:02}", self.number() / 100, self.number() % 100)
    }
}

/// Where a part of the language exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Availability {
    pub since: Version,
    pub until: Option<Version>,
    pub stage: Option<Stage>,
    pub extension: Option<Extension>,
}

impl Availability {
    pub const ALWAYS: Self =
        Self { since: Version::Essl100, until: None, stage: None, extension: None };
    pub const ONLY_100: Self = Self { until: Some(Version::Essl100), ..Self::ALWAYS };
    pub const SINCE_300: Self = Self { since: Version::Essl300, ..Self::ALWAYS };

    pub const fn vertex(self) -> Self {
        Self { stage: Some(Stage::Vertex), ..self }
    }

    pub const fn fragment(self) -> Self {
        Self { stage: Some(Stage::Fragment), ..self }
    }

    pub const fn with(self, extension: Extension) -> Self {
        Self { extension: Some(extension), ..self }
    }

    #[inline]
    pub fn has_version(self, version: Version) -> bool {
        self.since <= version && self.until.is_none_or(|until| version <= until)
    }

    #[inline]
    pub fn has_stage(self, stage: Stage) -> bool {
        self.stage.is_none_or(|only| only == stage)
    }

    #[inline]
    pub fn holds(self, version: Version, stage: Stage, extensions: ExtensionSet) -> bool {
        self.has_version(version)
            && self.has_stage(stage)
            && self.extension.is_none_or(|needed| extensions.contains(needed))
    }
}
