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

/// The versions of ESSL, or of desktop GLSL, from the one with this number on.
const fn versions_from(number: u32, is_essl: bool) -> u32 {
    let mut versions = 0;
    let mut at = 0;
    while at < Version::ALL.len() {
        let version = Version::ALL[at];
        if version.is_essl() == is_essl && version.number() >= number {
            versions |= bits!(version);
        }
        at += 1;
    }
    versions
}

impl Availability {
    pub const ALWAYS: Self =
        Self { versions: u32::MAX, specs: u8::MAX, stages: u8::MAX, extension: None };

    /// ESSL, from this version on.
    pub const fn essl(first: u32) -> Self {
        Self { versions: versions_from(first, true), ..Self::ALWAYS }
    }

    /// Desktop GLSL, from this version on.
    pub const fn glsl(first: u32) -> Self {
        Self { versions: versions_from(first, false), ..Self::ALWAYS }
    }

    /// Both languages, each from its own version on.
    pub const fn since(essl: u32, glsl: u32) -> Self {
        Self { versions: versions_from(essl, true) | versions_from(glsl, false), ..Self::ALWAYS }
    }

    // Each of these narrows a way, as in `essl(300).fragment().with(extension)`.

    /// Without the versions from this number on.
    pub const fn before(self, number: u32) -> Self {
        let later = versions_from(number, true) | versions_from(number, false);
        Self { versions: self.versions & !later, ..self }
    }

    pub const fn in_stages(self, stages: &[Stage]) -> Self {
        let mut way = Self { stages: 0, ..self };
        let mut at = 0;
        while at < stages.len() {
            way.stages |= bits!(stages[at]);
            at += 1;
        }
        way
    }

    pub const fn except_in(self, stage: Stage) -> Self {
        Self { stages: self.stages & !bits!(stage), ..self }
    }

    pub const fn vertex(self) -> Self {
        self.in_stages(&[Stage::Vertex])
    }

    pub const fn tessellation(self) -> Self {
        self.in_stages(&[Stage::TessControl, Stage::TessEvaluation])
    }

    pub const fn geometry(self) -> Self {
        self.in_stages(&[Stage::Geometry])
    }

    pub const fn fragment(self) -> Self {
        self.in_stages(&[Stage::Fragment])
    }

    pub const fn compute(self) -> Self {
        self.in_stages(&[Stage::Compute])
    }

    pub const fn webgl(self) -> Self {
        Self { specs: bits!(Spec::WebGl1, Spec::WebGl2), ..self }
    }

    pub const fn outside_webgl(self) -> Self {
        Self { specs: !self.webgl().specs, ..self }
    }

    /// WebGL's specs and the two that they are based on: all that a browser's translator has.
    pub const fn in_browsers(self) -> Self {
        let specs = bits!(Spec::WebGl1, Spec::WebGl2, Spec::Gles2, Spec::Gles3);
        let versions = bits!(Version::Essl100, Version::Essl300);
        Self { specs: self.specs & specs, versions: self.versions & versions, ..self }
    }

    /// Every other spec.
    pub const fn native(self) -> Self {
        Self { specs: self.specs & !Self::ALWAYS.in_browsers().specs, ..self }
    }

    pub const fn under(self, spec: Spec) -> Self {
        Self { specs: bits!(spec), ..self }
    }

    pub const fn except_under(self, spec: Spec) -> Self {
        Self { specs: self.specs & !bits!(spec), ..self }
    }

    /// It is narrowed to where the extension exists, too.
    pub const fn with(self, extension: Extension) -> Self {
        let versions = self.versions & extension.versions_and_specs().versions;
        let is_native = !extension.versions_and_specs().is_in_browsers();
        let way = Self { versions, extension: Some(extension), ..self };
        if is_native { way.native() } else { way }
    }

    /// Whether it can hold for a shader that a browser's translator takes.
    pub const fn is_in_browsers(self) -> bool {
        let narrowed = self.in_browsers();
        let stages: u8 = bits!(Stage::Vertex, Stage::Fragment);
        narrowed.versions != 0 && narrowed.specs != 0 && narrowed.stages & stages != 0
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
