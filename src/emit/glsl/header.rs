//! The first lines of the text: its version, its extensions and its default precisions.

use super::{Printer, TextFeature};
use crate::lang::Extension;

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
    pub(super) fn header(&self) -> String {
        let mut header = String::with_capacity(USUAL_HEADER_BYTES + self.bytes_printed());
        header.push_str(self.dialect.language.version_line);

        let kept = self.ir.extensions.iter().filter_map(|enabled| self.name_in_text(enabled));
        for name in kept.chain(self.extensions.iter().copied()) {
            header.extend(["#extension ", name, " : require\n"]);
        }
        if let Some(precision) = self.dialect.default_precision {
            for ty in ["float", "int"] {
                header.extend(["precision ", precision.keyword(), " ", ty, ";\n"]);
            }
        }
        header
    }

    /// What the text asks for in place of an extension that the source has enabled.
    fn name_in_text(&self, extension: Extension) -> Option<&'static str> {
        let dialect = self.dialect;
        match extension {
            _ if !dialect.has(TextFeature::EsslExtensions) => None,
            Extension::MultiDraw if dialect.emulates_draw_id => None,
            // WebGL's name for it is ANGLE's own, which drivers do not know.
            Extension::ClipCullDistance if dialect.is_for_driver => {
                Some("GL_EXT_clip_cull_distance")
            }
            _ => Some(extension.directive_names()[0]),
        }
    }
}
