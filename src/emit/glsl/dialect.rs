//! A language to print, together with what the reader of this one text expects.

use super::{Language, Offer, TextFeature};
use crate::lang::limits::TOKEN_LENGTH;
use crate::lang::{HAS_NATIVE_SPECS, Precision, words};
use crate::options::Workarounds;
use crate::source::Name;

#[derive(Clone, Copy)]
pub(crate) struct Dialect {
    pub language: &'static Language,
    /// Present if the source is under a native spec. Ask [`Self::offer`].
    pub native_offer: Option<Offer>,
    /// Whether the source is under a native spec, or goes to another ESSL than its own. Then any word
    /// of any version may be in the way of its names.
    pub is_ported: bool,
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

    /// In a build without the native specs, this is a constant `None`.
    #[inline(always)]
    pub fn offer(&self) -> Option<&Offer> {
        self.native_offer.as_ref().filter(|_| HAS_NATIVE_SPECS)
    }

    /// Whether the built-in variables of the compatibility profile stay what they are.
    #[inline]
    pub fn is_compatibility(&self) -> bool {
        self.offer().is_some_and(|offer| offer.is_compatibility)
    }

    /// Whether the text may call a built-in function of this name.
    #[inline]
    pub(super) fn may_call(&self, name: Name) -> bool {
        words::function(name).is_some_and(|function| self.is_ported || function.is_in_browsers())
    }

    pub(super) fn longest_name(&self) -> usize {
        if self.is_for_driver { TOKEN_LENGTH } else { self.longest_name_in_browser }
    }
}
