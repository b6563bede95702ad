//! What is known of all that happens to a text between the minifier and the browser.

use std::collections::BTreeMap;
use std::ops::Range;

use super::symbols::Defaults;
use crate::Stage;

/// What the tools that handle a text after the minifier are known to do with it.
pub trait Tools {
    /// The parts of a text that one of them looks for. They stay as they are written.
    fn sought_in(&self, _text: &str) -> Vec<Range<usize>> {
        Vec::new()
    }

    /// Whether text that is out of sight may use or declare a global of this name.
    fn may_share(&self, _name: &str) -> bool {
        false
    }

    /// Whether one of them may define or replace the word.
    fn may_define(&self, _word: &str) -> bool {
        false
    }

    /// Whether a library declares the name, as something that has no use for a shader's locals.
    fn declares(&self, _name: &str) -> bool {
        false
    }
}

struct NoTools;

impl Tools for NoTools {}

pub struct Setting<'a> {
    /// The text goes to `shaderSource` as it is. Else anything may be put around it.
    pub is_final: bool,
    /// The text is known to be part of a longer one, even if it has a `main`.
    pub is_part: bool,
    pub stage: Option<Stage>,
    /// The macros that the user has settled, by their names with any parameters. `None` says that
    /// one is not defined.
    pub defines: BTreeMap<String, Option<String>>,
    /// The same for the browser's own macros.
    pub predefined: BTreeMap<String, Option<String>>,
    pub tools: &'a dyn Tools,
}

impl<'a> Setting<'a> {
    pub fn for_final_text() -> Self {
        Self { is_final: true, ..Self::new(&NoTools) }
    }

    pub fn new(tools: &'a dyn Tools) -> Self {
        Self {
            is_final: false,
            is_part: false,
            stage: None,
            defines: BTreeMap::new(),
            predefined: BTreeMap::new(),
            tools,
        }
    }

    /// The precisions that hold at the start of the text.
    pub(super) fn defaults(&self) -> Defaults {
        self.stage.filter(|_| self.is_final).map(Defaults::of).unwrap_or_default()
    }
}
