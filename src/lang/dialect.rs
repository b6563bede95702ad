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
    /// Whether it has more than one draw buffer with no extension.
    has_draw_buffers: bool,
}

impl Spec {
    /// Every spec, for listing choices.
    pub const ALL: &[Self] = &[Self::WebGl1, Self::WebGl2, Self::Gles2, Self::Gles3];

    const fn row(self) -> SpecRow {
        use Version::{Essl100, Essl300};
        match self {
            Self::WebGl1 => SpecRow {
                name: "webgl1",
                versions: &[Essl100],
                longest_token: WEBGL1_TOKEN_LENGTH,
                has_draw_buffers: false,
            },
            Self::WebGl2 => SpecRow {
                name: "webgl2",
                versions: &[Essl100, Essl300],
                longest_token: TOKEN_LENGTH,
                has_draw_buffers: true,
            },
            Self::Gles2 => SpecRow {
                name: "gles2",
                versions: &[Essl100],
                longest_token: TOKEN_LENGTH,
                has_draw_buffers: false,
            },
            Self::Gles3 => SpecRow {
                name: "gles3",
                versions: &[Essl100, Essl300],
                longest_token: TOKEN_LENGTH,
                has_draw_buffers: true,
            },
        }
    }

    /// `webgl1`, `webgl2`, `gles2` or `gles3`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The spec with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|spec| spec.name() == name)
    }

    /// The spec for a shader of this version, where the options name none.
    pub(crate) fn default_for(version: Version) -> Self {
        version.row().default_spec
    }

    pub(crate) fn longest_token(self) -> usize {
        self.row().longest_token
    }

    pub(crate) fn has_draw_buffers(self) -> bool {
        self.row().has_draw_buffers
    }

    pub(crate) fn is_webgl(self) -> bool {
        super::Availability::ALWAYS.webgl().has_spec(self)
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
    /// Where several versions would do, a message suggests the first of these.
    pub(crate) const ALL: &[Self] = &[Self::Essl100, Self::Essl300];

    const fn row(self) -> VersionRow {
        match self {
            Self::Essl100 => {
                VersionRow { number: 100, directive: "#version 100", default_spec: Spec::WebGl1 }
            }
            Self::Essl300 => {
                VersionRow { number: 300, directive: "#version 300 es", default_spec: Spec::WebGl2 }
            }
        }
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
