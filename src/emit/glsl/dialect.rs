//! A language to print, together with what the reader of this one text expects.

use super::{Language, TextFeature};
use crate::lang::Precision;
use crate::lang::limits::TOKEN_LENGTH;
use crate::options::Workarounds;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub language: &'static Language,
    /// Otherwise a browser reads the text.
    pub is_for_driver: bool,
    /// The longest name that a browser takes.
    pub longest_name_in_browser: usize,
    /// Whether `gl_DrawID` becomes a uniform that the engine sets.
    pub emulates_draw_id: bool,
    /// What a declaration has unless it says less. `None` if the language has no precisions.
    pub default_precision: Option<Precision>,
    /// No sampler is declared with less.
    pub least_sampler_precision: Precision,
    /// The printer reads those that only choose between two spellings.
    pub workarounds: Workarounds,
}

impl Dialect {
    #[inline]
    pub fn has(&self, feature: TextFeature) -> bool {
        self.language.has(feature)
    }

    pub(super) fn longest_name(&self) -> usize {
        if self.is_for_driver { TOKEN_LENGTH } else { self.longest_name_in_browser }
    }
}
