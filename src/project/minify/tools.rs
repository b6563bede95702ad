//! What a project's libraries and scripts may do with a text.

use std::ops::Range;

use foldhash::HashSet;

use super::sought;
use crate::analysis::minify::Tools;
use crate::preprocess::{TokenKind, lexemes};
use crate::project::review::Prospects;

pub struct ProjectTools<'a> {
    prospects: &'a Prospects<'a>,
    /// Those of all that its libraries may put around it, in any version and under any options.
    words: HashSet<&'a str>,
    /// Those of them that are in directives.
    macro_words: HashSet<&'a str>,
}

impl<'a> ProjectTools<'a> {
    pub fn new(prospects: &'a Prospects<'a>) -> Self {
        let mut tools =
            Self { prospects, words: HashSet::default(), macro_words: HashSet::default() };
        tools.add(&prospects.settings.prelude);
        for library in &prospects.libraries {
            library.prelude.iter().chain(&library.epilogue).for_each(|part| tools.add(&part.text));
            let counts = library.counts.iter().flat_map(|counts| &counts.names);
            tools.words.extend(counts.chain(&library.entry_points).map(String::as_str));
        }
        tools
    }

    fn add(&mut self, text: &'a str) {
        for word in lexemes(text).into_iter().filter(|lexeme| lexeme.kind == TokenKind::Identifier)
        {
            self.words.insert(&text[word.range.clone()]);
            self.macro_words.extend(word.directive.map(|_| &text[word.range]));
        }
    }
}

impl Tools for ProjectTools<'_> {
    fn sought_in(&self, text: &str) -> Vec<Range<usize>> {
        let settings = &self.prospects.settings;
        let is_replaced = |word: &str| {
            self.prospects.is_set_by_script(word) && !settings.defines.contains_key(word)
        };
        let mut ranges = sought::by_built_in_libraries(text);
        ranges.extend(sought::by_scripts(text, is_replaced));
        ranges
            .extend(settings.libraries.values().flat_map(|own| sought::by_own_library(own, text)));
        ranges
    }

    fn may_share(&self, name: &str) -> bool {
        self.words.contains(name) || self.prospects.is_named_elsewhere(name)
    }

    fn may_define(&self, word: &str) -> bool {
        self.macro_words.contains(word)
            || self.prospects.is_set_by_script(word)
            || self.prospects.is_loose_macro(word)
    }

    fn declares(&self, name: &str) -> bool {
        self.words.contains(name)
    }
}
