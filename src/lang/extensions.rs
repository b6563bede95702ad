//! Extensions by their names, and sets of them. [`extension_table`](super::extension_table) has
//! the rows.

use super::extension_table::{IMPLIED, Row, TABLE};
use super::{Availability, Extension, Spec, Version};

impl Extension {
    /// Those that a shader may enable though the page has not.
    const ALWAYS_OFFERED: &[Self] = &[Self::ImageExternal, Self::ImageExternalEssl3];

    const fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    /// The name that a page passes to `getExtension`. For one that WebGL lacks, it is that of
    /// `#extension` without the `GL_`.
    pub fn name(self) -> &'static str {
        self.row().name
    }

    /// The extension with this [name](Self::name), or `None` if it has no bearing on shaders.
    pub fn from_name(name: &str) -> Option<Self> {
        let is_called = |directive: &&str| directive.strip_prefix("GL_") == Some(name);
        Self::ALL.iter().copied().find(|extension| {
            extension.name() == name
                || !extension.is_in_browsers() && extension.directive_names().iter().any(is_called)
        })
    }

    /// What `#extension` calls it, the usual name first.
    pub(crate) fn directive_names(self) -> &'static [&'static str] {
        self.row().directive_names
    }

    /// The macros that say that it is offered. A browser has one for the usual name alone.
    pub(crate) fn macro_names(self) -> &'static [&'static str] {
        let names = self.directive_names();
        if self.is_in_browsers() { &names[..1] } else { names }
    }

    pub(crate) fn from_directive_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|extension| extension.directive_names().contains(&name))
    }

    pub(super) const fn versions_and_specs(self) -> Availability {
        self.row().availability
    }

    /// If not, only the native specs have it.
    pub(crate) fn is_in_browsers(self) -> bool {
        self.versions_and_specs().is_in_browsers()
    }

    pub(crate) fn exists_in(self, spec: Spec, version: Version) -> bool {
        self.exists_in_version(version) && self.versions_and_specs().has_spec(spec)
    }

    pub(crate) fn exists_in_version(self, version: Version) -> bool {
        self.versions_and_specs().has_version(version)
    }

    /// It and those that an `#extension` for it switches too.
    pub(crate) fn with_implied(self) -> ExtensionSet {
        let rows = IMPLIED.iter().filter(|(extension, _)| *extension == self);
        rows.flat_map(|(_, implied)| *implied).copied().chain([self]).collect()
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
    bits: u128,
}

const _: () = assert!(Extension::ALL.len() <= u128::BITS as usize, "each extension needs a bit");

const fn bit(extension: Extension) -> u128 {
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
        let mut rest = self.bits;
        std::iter::from_fn(move || {
            let lowest = *Extension::ALL.get(rest.trailing_zeros() as usize)?;
            rest &= !bit(lowest);
            Some(lowest)
        })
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
