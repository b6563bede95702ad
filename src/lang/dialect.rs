//! The versions of the language, and the APIs whose rules a shader is held to.

use super::limits::{TOKEN_LENGTH, WEBGL1_TOKEN_LENGTH};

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

struct SpecRow {
    name: &'static str,
    versions: &'static [Version],
    longest_token: usize,
}

impl Spec {
    /// Every spec, for listing choices.
    pub const ALL: &[Self] = &[Self::WebGl1, Self::WebGl2, Self::Gles2, Self::Gles3];

    const fn row(self) -> SpecRow {
        use Version::{Essl100, Essl300};
        let (name, versions, longest_token): (_, &[_], _) = match self {
            Self::WebGl1 => ("webgl1", &[Essl100], WEBGL1_TOKEN_LENGTH),
            Self::WebGl2 => ("webgl2", &[Essl100, Essl300], TOKEN_LENGTH),
            Self::Gles2 => ("gles2", &[Essl100], TOKEN_LENGTH),
            Self::Gles3 => ("gles3", &[Essl100, Essl300], TOKEN_LENGTH),
        };
        SpecRow { name, versions, longest_token }
    }

    /// `webgl1`, `webgl2`, `gles2` or `gles3`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The spec with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|spec| spec.name() == name)
    }

    pub(crate) fn default_for(version: Version) -> Self {
        version.row().default_spec
    }

    pub(crate) fn longest_token(self) -> usize {
        self.row().longest_token
    }

    /// Whether such a context compiles shaders of this version.
    pub(crate) fn takes(self, version: Version) -> bool {
        self.row().versions.contains(&version)
    }
}

/// A version of the OpenGL ES Shading Language.
// The order is public, but says nothing of what a version has: ask for a `Feature`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Version {
    /// ESSL 1.00: `#version 100`, or no `#version` at all.
    Essl100,
    /// ESSL 3.00: `#version 300 es`.
    Essl300,
}

struct VersionRow {
    number: u32,
    directive: &'static str,
    default_spec: Spec,
}

impl Version {
    pub(crate) const ALL: &[Self] = &[Self::Essl100, Self::Essl300];

    const fn row(self) -> VersionRow {
        let (number, directive, default_spec) = match self {
            Self::Essl100 => (100, "#version 100", Spec::WebGl1),
            Self::Essl300 => (300, "#version 300 es", Spec::WebGl2),
        };
        VersionRow { number, directive, default_spec }
    }

    /// The number in the `#version` line.
    pub fn number(self) -> u32 {
        self.row().number
    }

    /// The line that asks for it.
    pub(crate) fn directive(self) -> &'static str {
        self.row().directive
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "ESSL {}.{:02}", self.number() / 100, self.number() % 100)
    }
}
