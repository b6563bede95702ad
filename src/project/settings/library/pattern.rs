//! A regular expression that is compiled when it is first used.

use std::ops::Range;
use std::sync::OnceLock;

use regex::bytes::{Captures, Regex, RegexBuilder};
use serde::Deserialize;

/// Of a compiled pattern. Some are written in shaders.
const MOST_BYTES: usize = 256 << 10;

/// Its classes are those of ASCII, and `^` and `$` under `(?m)` know all three line ends.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Pattern {
    source: String,
    compiled: OnceLock<Result<Regex, regex::Error>>,
}

/// One match. All its groups start and end between characters.
pub struct Match<'t> {
    text: &'t str,
    /// Where the part of `text` that was searched begins.
    offset: usize,
    groups: Captures<'t>,
}

impl From<String> for Pattern {
    fn from(source: String) -> Self {
        Self { source, compiled: OnceLock::new() }
    }
}

impl Pattern {
    /// What is wrong with it. Such a pattern matches nothing.
    pub fn mistake(&self) -> Option<String> {
        // The lines before the last draw the pattern with a mark under it.
        let message = self.regex().as_ref().err()?.to_string();
        let cause = message.lines().last().unwrap_or_default().trim_start_matches("error: ");
        Some(format!("`{}` is not a regular expression: {cause}", self.source))
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().as_ref().is_ok_and(|regex| regex.is_match(text.as_bytes()))
    }

    pub fn matches<'t>(&self, text: &'t str) -> impl Iterator<Item = Match<'t>> {
        self.matches_within(text, 0..text.len())
    }

    /// The pattern sees nothing around `scope`, but the ranges are those of the whole text.
    pub fn matches_within<'t>(
        &self,
        text: &'t str,
        scope: Range<usize>,
    ) -> impl Iterator<Item = Match<'t>> {
        let offset = scope.start;
        let part = &text[scope];
        let all = self.regex().iter().flat_map(|regex| regex.captures_iter(part.as_bytes()));
        let is_whole = |groups: &Captures<'_>| {
            groups.iter().flatten().all(|group| part.get(group.range()).is_some())
        };
        all.filter(is_whole).map(move |groups| Match { text, offset, groups })
    }

    /// Where it matches. That is found sooner than the groups are.
    pub fn ranges(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        let all = self.regex().iter().flat_map(|regex| regex.find_iter(text.as_bytes()));
        all.map(|found| found.range()).filter(|range| text.get(range.clone()).is_some())
    }

    fn regex(&self) -> &Result<Regex, regex::Error> {
        self.compiled.get_or_init(|| {
            RegexBuilder::new(&self.source).unicode(false).crlf(true).size_limit(MOST_BYTES).build()
        })
    }
}

impl<'t> Match<'t> {
    pub fn range(&self) -> Range<usize> {
        self.group("0").unwrap_or_default()
    }

    /// By its name or its number. `None` if it took no part in the match.
    pub fn group(&self, name: &str) -> Option<Range<usize>> {
        let group = match name.parse() {
            Ok(number) => self.groups.get(number),
            Err(_) => self.groups.name(name),
        };
        group.map(|group| self.offset + group.start()..self.offset + group.end())
    }

    pub fn text(&self, group: &str) -> Option<&'t str> {
        self.group(group).map(|range| &self.text[range])
    }
}
