//! The macros that a shader starts with, and the extensions that it may ask for.

use super::macros::Predefined;
use super::{Preprocessed, Preprocessor};
use crate::lang::words::known;
use crate::lang::{Directive, Extension, Feature, HAS_NATIVE_SPECS};
use crate::options::Options;
use crate::source::Stage;

pub(super) const HIGH_PRECISION: &str = "GL_FRAGMENT_PRECISION_HIGH";

impl Preprocessed {
    /// Whether it has the desktop's compatibility profile, by its version or by asking.
    pub(super) fn is_compatible(&self) -> bool {
        let first = self.extension_changes.first();
        HAS_NATIVE_SPECS
            && first.is_some_and(|change| change.enabled.contains(Extension::ArbCompatibility))
    }
}

impl Preprocessor<'_, '_> {
    pub(super) fn predefine_macros(&mut self, options: &Options) {
        let version = self.out.version;
        self.predefine(const { known("__LINE__") }, Predefined::Line);
        self.predefine(const { known("__FILE__") }, Predefined::SourceString);
        self.predefine(const { known("__VERSION__") }, Predefined::Number(version.number()));
        if version.is_essl() {
            self.predefine_flag("GL_ES");
        }
        if self.has(Feature::Profiles) {
            self.predefine_flag("GL_core_profile");
            if self.out.is_compatible() {
                self.predefine_flag("GL_compatibility_profile");
            }
        }
        // Every stage is told what the fragment stage has.
        if self.has(Feature::HighPrecisionMacro)
            && options.limits.has_highp(Stage::Fragment, version)
        {
            self.predefine_flag(HIGH_PRECISION);
        }
        match &options.directives {
            Some(directives) => self.offer_just(directives),
            None => self.offer(&options.extensions),
        }
    }

    fn offer(&mut self, listed: &[Extension]) {
        let mut offered = Extension::offered(listed, self.out.spec, self.out.version);
        if self.out.spec.is_native() {
            offered.set(Extension::ArbCompatibility, self.out.is_compatible());
        }
        self.out.offered = offered;
        for extension in offered.iter() {
            for name in extension.macro_names() {
                self.predefine_flag(name);
            }
        }
    }

    fn offer_just(&mut self, directives: &[Directive]) {
        let mut directives = directives.to_vec();
        directives.retain(|directive| directive.extension.exists_in_version(self.out.version));
        for directive in &directives {
            self.out.offered.set(directive.extension, true);
            if directive.is_macro {
                self.predefine_flag(directive.name);
            }
        }
        self.directives = Some(directives);
    }

    fn predefine_flag(&mut self, word: &str) {
        let name = self.out.names.intern(word);
        self.predefine(name, Predefined::Number(1));
    }
}
