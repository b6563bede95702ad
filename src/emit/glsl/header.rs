//! The first lines of the text: its version, its extensions and its default precisions.

use super::{Printer, TextFeature};
use crate::lang::{Extension, Feature, Version};

/// Enough for the header of a shader with an extension or two.
const USUAL_HEADER_BYTES: usize = 160;

impl Printer<'_> {
    /// Notes that the text uses something which the language may lack, or have by an extension.
    #[inline]
    pub(super) fn need(&mut self, feature: TextFeature) {
        if !self.dialect.has(feature) {
            self.ask_for(feature);
        }
    }

    fn ask_for(&mut self, feature: TextFeature) {
        match self.dialect.language.extension_for(feature) {
            Ok(extension) if self.extensions.contains(&extension) => {}
            Ok(extension) => self.extensions.push(extension),
            Err(message) => _ = self.lack.get_or_insert(message),
        }
    }

    /// It comes last, when all that is needed is known, and has room for the rest of the text.
    pub(super) fn header(&self, needed: &[Extension]) -> String {
        let mut header = String::with_capacity(USUAL_HEADER_BYTES + self.bytes_printed());
        let version = self.dialect.language.version;
        // With no directive, desktop GL would read GLSL 1.10.
        if version != Version::Essl100 || self.dialect.offer().is_some() {
            let offer = self.dialect.offer().filter(|offer| offer.is_compatibility);
            let states_profile = offer.is_some_and(|offer| offer.can_have(Feature::Profiles));
            header.extend([
                version.directive(),
                if states_profile { " compatibility\n" } else { "\n" },
            ]);
        }

        let kept = self.ir.extensions.iter().filter_map(|enabled| self.kept(enabled));
        let wanted =
            kept.chain(needed.iter().copied()).map(|extension| self.name_in_text(extension));
        let mut names = Vec::new();
        for name in wanted.chain(self.extensions.iter().copied()) {
            if !names.contains(&name) {
                names.push(name);
                header.extend(["#extension ", name, " : require\n"]);
            }
        }
        if let Some(precision) = self.dialect.default_precision {
            for ty in ["float", "int"] {
                header.extend(["precision ", precision.keyword(), " ", ty, ";\n"]);
            }
        }
        header
    }

    /// What the text asks for in place of an extension that the source has enabled.
    fn kept(&self, extension: Extension) -> Option<Extension> {
        let dialect = self.dialect;
        let has_ext_names = dialect.has(TextFeature::ExtNames);
        match extension {
            _ if !dialect.has(TextFeature::EsslExtensions) => None,
            // All that such a shader needs has been found, but for the draw buffers of ESSL 1.00.
            _ if dialect.offer().is_some() && !has_ext_names => None,
            Extension::MultiDraw if dialect.emulates_draw_id => None,
            Extension::ImageExternal if dialect.is_ported && !has_ext_names => {
                Some(Extension::ImageExternalEssl3)
            }
            _ => extension.exists_in_version(dialect.language.version).then_some(extension),
        }
    }

    fn name_in_text(&self, extension: Extension) -> &'static str {
        // WebGL's name for it is ANGLE's own, which drivers do not know.
        let is_unknown = extension == Extension::ClipCullDistance && self.dialect.is_for_driver;
        if is_unknown { Extension::ExtClipCullDistance } else { extension }.directive_names()[0]
    }
}
