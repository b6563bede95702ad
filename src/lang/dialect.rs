//! The versions of the language, and the APIs whose rules a shader is held to.

use super::Availability;
use super::limits::{DESKTOP_TOKEN_LENGTH, TOKEN_LENGTH, WEBGL1_TOKEN_LENGTH};

/// Whether this build has the native specs. Without them, the code of their features is dead.
pub(crate) const HAS_NATIVE_SPECS: bool = cfg!(feature = "native");

/// The API whose rules apply. It is the kind of context, not the shader's `#version`.
///
/// The last three are the *native* specs, which need the Cargo feature `native`.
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
    /// OpenGL ES 3.1: ESSL up to 3.10.
    Gles31,
    /// OpenGL ES 3.2: ESSL up to 3.20.
    Gles32,
    /// OpenGL 4.6: GLSL 1.10 to 4.60, core and compatibility, and every ESSL.
    OpenGl,
}

struct SpecRow {
    name: &'static str,
    versions: Availability,
    /// That of a shader with no `#version`.
    unstated_version: Version,
    longest_token: usize,
    /// Whether it has more than one draw buffer with no extension.
    has_draw_buffers: bool,
}

impl SpecRow {
    /// One that takes ESSL up to the version `last`.
    const fn essl(name: &'static str, last: u32) -> Self {
        Self {
            name,
            versions: Availability::essl(100).before(last + 1),
            unstated_version: Version::Essl100,
            longest_token: TOKEN_LENGTH,
            has_draw_buffers: last > 100,
        }
    }
}

impl Spec {
    /// Every spec, for listing choices.
    pub const ALL: &[Self] = &[
        Self::WebGl1,
        Self::WebGl2,
        Self::Gles2,
        Self::Gles3,
        Self::Gles31,
        Self::Gles32,
        Self::OpenGl,
    ];

    #[rustfmt::skip]
    const fn row(self) -> &'static SpecRow {
        match self {
            Self::WebGl1 => const { &SpecRow { longest_token: WEBGL1_TOKEN_LENGTH, ..SpecRow::essl("webgl1", 100) } },
            Self::WebGl2 => const { &SpecRow::essl("webgl2", 300) },
            Self::Gles2 => const { &SpecRow::essl("gles2", 100) },
            Self::Gles3 => const { &SpecRow::essl("gles3", 300) },
            Self::Gles31 => const { &SpecRow::essl("gles31", 310) },
            Self::Gles32 => const { &SpecRow::essl("gles32", 320) },
            Self::OpenGl => const { &SpecRow { versions: Availability::ALWAYS, unstated_version: Version::Glsl110, longest_token: DESKTOP_TOKEN_LENGTH, ..SpecRow::essl("opengl", 320) } },
        }
    }

    /// `webgl1`, `webgl2`, `gles2`, `gles3`, `gles31`, `gles32` or `opengl`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The spec with this [name](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|spec| spec.name() == name)
    }

    /// The first spec that takes this version.
    pub(crate) fn default_for(version: Version) -> Self {
        version.row().default_spec
    }

    pub(crate) fn unstated_version(self) -> Version {
        self.row().unstated_version
    }

    pub(crate) fn longest_token(self) -> usize {
        self.row().longest_token
    }

    pub(crate) fn has_draw_buffers(self) -> bool {
        self.row().has_draw_buffers
    }

    pub(crate) fn is_webgl(self) -> bool {
        Availability::ALWAYS.webgl().has_spec(self)
    }

    /// Whether it is beyond what a browser's translator has, and this build has it.
    #[inline]
    pub(crate) fn is_native(self) -> bool {
        HAS_NATIVE_SPECS && const { Availability::ALWAYS.native() }.has_spec(self)
    }

    /// Whether it is a native spec, and this build lacks those.
    #[inline]
    pub(crate) fn is_left_out(self) -> bool {
        !HAS_NATIVE_SPECS && const { Availability::ALWAYS.native() }.has_spec(self)
    }

    /// Whether such a context compiles shaders of this version.
    pub(crate) fn takes(self, version: Version) -> bool {
        self.row().versions.has_version(version)
    }
}

struct VersionRow {
    number: u32,
    directive: &'static str,
    default_spec: Spec,
}

/// From rows of the form `Name number "#version line" its first spec;`, makes the enum and its table.
macro_rules! versions {
    ($($name:ident $number:literal $directive:literal $spec:ident;)*) => {
        /// A version of the OpenGL ES Shading Language, or of the desktop's.
        // The order is public, but says nothing of what a version has: ask for a `Feature`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Version { $(#[doc = concat!("`", $directive, "`")] $name,)* }

        const VERSIONS: &[VersionRow] =
            &[$(VersionRow { number: $number, directive: $directive, default_spec: Spec::$spec },)*];

        impl Version {
            /// Where several versions would do, a message suggests the first of these.
            pub(crate) const ALL: &[Self] = &[$(Self::$name,)*];
        }
    };
}

versions! {
    Essl100 100 "#version 100" WebGl1;
    Essl300 300 "#version 300 es" WebGl2;
    Essl310 310 "#version 310 es" Gles31;
    Essl320 320 "#version 320 es" Gles32;
    Glsl110 110 "#version 110" OpenGl;
    Glsl120 120 "#version 120" OpenGl;
    Glsl130 130 "#version 130" OpenGl;
    Glsl140 140 "#version 140" OpenGl;
    Glsl150 150 "#version 150" OpenGl;
    Glsl330 330 "#version 330" OpenGl;
    Glsl400 400 "#version 400" OpenGl;
    Glsl410 410 "#version 410" OpenGl;
    Glsl420 420 "#version 420" OpenGl;
    Glsl430 430 "#version 430" OpenGl;
    Glsl440 440 "#version 440" OpenGl;
    Glsl450 450 "#version 450" OpenGl;
    Glsl460 460 "#version 460" OpenGl;
}

impl Version {
    const fn row(self) -> &'static VersionRow {
        &VERSIONS[self as usize]
    }

    /// The number in the `#version` line.
    pub const fn number(self) -> u32 {
        self.row().number
    }

    /// Whether it is one of OpenGL ES, and not of the desktop.
    pub const fn is_essl(self) -> bool {
        !matches!(self.row().default_spec, Spec::OpenGl)
    }

    /// The line that asks for it.
    pub(crate) fn directive(self) -> &'static str {
        self.row().directive
    }
}

impl std::fmt::Display for Version {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let language = if self.is_essl() { "ESSL" } else { "GLSL" };
        write!(f, "{language} {}.{:02}", self.number() / 100, self.number() % 100)
    }
}
