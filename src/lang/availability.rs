//! Where a part of the language exists: in which versions, under which specs, in which stages, and
//! with which extension.

use super::{Extension, ExtensionSet, Spec, Version};
use crate::source::Stage;

/// One way for a shader to have something. All of its conditions must hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Availability {
    /// Sets of bits, so that no order among versions, specs or stages is assumed.
    versions: u32,
    specs: u8,
    stages: u8,
    pub extension: Option<Extension>,
}

/// The bits of some values of an enum.
macro_rules! bits {
    ($($value:expr),+) => { 0 $(| 1 << $value as u32)+ };
}

impl Availability {
    pub const ALWAYS: Self =
        Self { versions: u32::MAX, specs: u8::MAX, stages: u8::MAX, extension: None };
    /// What later versions have dropped.
    pub const ONLY_100: Self = Self { versions: bits!(Version::Essl100), ..Self::ALWAYS };
    /// What ESSL 3.00 brought in. A later version joins this set.
    pub const SINCE_300: Self = Self { versions: bits!(Version::Essl300), ..Self::ALWAYS };

    // Each of these narrows a way, as in `SINCE_300.fragment().with(extension)`.

    pub const fn vertex(self) -> Self {
        Self { stages: bits!(Stage::Vertex), ..self }
    }

    pub const fn fragment(self) -> Self {
        Self { stages: bits!(Stage::Fragment), ..self }
    }

    pub const fn webgl(self) -> Self {
        Self { specs: bits!(Spec::WebGl1, Spec::WebGl2), ..self }
    }

    pub const fn outside_webgl(self) -> Self {
        Self { specs: !self.webgl().specs, ..self }
    }

    pub const fn under(self, spec: Spec) -> Self {
        Self { specs: bits!(spec), ..self }
    }

    pub const fn except_under(self, spec: Spec) -> Self {
        Self { specs: self.specs & !bits!(spec), ..self }
    }

    pub const fn with(self, extension: Extension) -> Self {
        Self { extension: Some(extension), ..self }
    }

    #[inline]
    pub const fn has_version(self, version: Version) -> bool {
        self.versions & bits!(version) != 0
    }

    #[inline]
    pub const fn has_spec(self, spec: Spec) -> bool {
        self.specs & bits!(spec) != 0
    }

    #[inline]
    pub const fn has_stage(self, stage: Stage) -> bool {
        self.stages & bits!(stage) != 0
    }

    #[inline]
    pub fn holds(self, version: Version, spec: Spec, stage: Stage, enabled: ExtensionSet) -> bool {
        self.has_version(version)
            && self.has_spec(spec)
            && self.has_stage(stage)
            && self.extension.is_none_or(|needed| enabled.contains(needed))
    }
}
