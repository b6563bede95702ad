//! The specs and outputs to choose from. The enums are exhaustive, as the originals are.

use crate::api::Target;
use crate::emit::glsl::GlslVersion;
use crate::lang::Spec;

/// The number that ANGLE has for a choice.
pub trait AsAngleEnum {
    /// That number.
    fn as_angle_enum(&self) -> u32;
}

/// Whose rules apply.
#[allow(missing_docs)]
pub enum ShaderSpec {
    Gles2,
    WebGL,
    Gles3,
    WebGL2,
    WebGL3,
}

impl ShaderSpec {
    /// ANGLE's number for it, and the same rules here, if Chamfer has them.
    pub(super) fn number_and_spec(&self) -> (u32, Option<Spec>) {
        match self {
            Self::Gles2 => (0, Some(Spec::Gles2)),
            Self::WebGL => (1, Some(Spec::WebGl1)),
            Self::Gles3 => (2, Some(Spec::Gles3)),
            Self::WebGL2 => (3, Some(Spec::WebGl2)),
            Self::WebGL3 => (5, None),
        }
    }
}

impl AsAngleEnum for ShaderSpec {
    fn as_angle_enum(&self) -> u32 {
        self.number_and_spec().0
    }
}

/// What to translate to.
#[allow(missing_docs)]
pub enum Output {
    Essl,
    Glsl,
    GlslCompat,
    GlslCore,
    Glsl130,
    Glsl140,
    Glsl150Core,
    Glsl330Core,
    Glsl400Core,
    Glsl410Core,
    Glsl420Core,
    Glsl430Core,
    Glsl440Core,
    Glsl450Core,
}

impl Output {
    pub(super) fn target(&self) -> Target {
        let (_, desktop) = self.number_and_version();
        desktop.map_or(Target::Essl, Target::Glsl)
    }

    /// ANGLE's number for it, and the version of desktop GLSL, unless it is ESSL.
    fn number_and_version(&self) -> (u32, Option<GlslVersion>) {
        match self {
            Self::Essl => (0x8B45, None),
            Self::Glsl | Self::GlslCompat => (0x8B46, Some(GlslVersion::Compatibility)),
            Self::GlslCore | Self::Glsl130 => (0x8B47, Some(GlslVersion::V130)),
            Self::Glsl140 => (0x8B80, Some(GlslVersion::V140)),
            Self::Glsl150Core => (0x8B81, Some(GlslVersion::V150)),
            Self::Glsl330Core => (0x8B82, Some(GlslVersion::V330)),
            Self::Glsl400Core => (0x8B83, Some(GlslVersion::V400)),
            Self::Glsl410Core => (0x8B84, Some(GlslVersion::V410)),
            Self::Glsl420Core => (0x8B85, Some(GlslVersion::V420)),
            Self::Glsl430Core => (0x8B86, Some(GlslVersion::V430)),
            Self::Glsl440Core => (0x8B87, Some(GlslVersion::V440)),
            Self::Glsl450Core => (0x8B88, Some(GlslVersion::V450)),
        }
    }
}

impl AsAngleEnum for Output {
    fn as_angle_enum(&self) -> u32 {
        self.number_and_version().0
    }
}
