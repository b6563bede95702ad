//! What scripts look for in a shader's text, as in `source.replace("void main(){", patch)`.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use regex::bytes::Regex;

use crate::lang::words::is_in_word;
use crate::project::Project;
use crate::project::files::{Language, STDIN_NAME, Text};
use crate::project::script::embedded;
use crate::project::script::searches::{Search, may_search_shaders};
use crate::source::{Map, Set};

/// How many searches with a word in common are tried, and how many on one text.
const MOST_FOR_WORD: usize = 64;
const MOST_FOR_TEXT: usize = 1024;
/// A search with no word is about code if it has two of these.
const CODE_MARKS: [&str; 5] = ["\\(", "\\)", "\\{", "\\}", ";"];
/// The key of those searches, which every text is taken to have.
const NO_WORD: &str = "";

#[derive(Default)]
pub struct Searches {
    /// A search is compiled when a text first has one of its words.
    all: Vec<(Search, OnceLock<Option<Regex>>)>,
    by_word: Map<String, Vec<usize>>,
}

/// What a search finds.
pub struct Match<'a> {
    pub range: Range<usize>,
    pub regex: &'a Regex,
}

impl Searches {
    pub fn new(searches: Vec<Search>) -> Self {
        let mut indexed = Self::default();
        let mut seen = Set::default();
        for search in searches.into_iter().filter(|search| seen.insert(search.clone())) {
            for word in key_words(&search) {
                let having = indexed.by_word.entry(word).or_default();
                if having.len() < MOST_FOR_WORD {
                    having.push(indexed.all.len());
                }
            }
            indexed.all.push((search, OnceLock::new()));
        }
        indexed
    }

    /// Those of all the scripts in a file's project.
    pub fn around(project: &Project, file: &Text) -> Arc<Self> {
        if file.path == Path::new(STDIN_NAME) {
            return Arc::default();
        }
        let root = project.root(file);
        project.remember(&root, || {
            let mut searches = Vec::new();
            for path in &project.disk.walk(&root) {
                if Language::of(path) != Some(Language::Shader)
                    && let Some(Ok(script)) = project.find(path)
                {
                    let own = Self::of(project, &script);
                    searches.extend(own.all.iter().map(|(search, _)| search.clone()));
                }
            }
            Self::new(searches)
        })
    }

    /// A file's own, which Git may ignore, and those around it.
    pub fn near(project: &Project, file: &Arc<Text>) -> [Arc<Self>; 2] {
        [Self::of(project, file), Self::around(project, file)]
    }

    /// They are kept for each file, so that an edit of one script has no other parsed again.
    fn of(project: &Project, file: &Arc<Text>) -> Arc<Self> {
        project.remember(&file.identity, || {
            project.note_use(file);
            if file.language == Language::Shader || !may_search_shaders(file) {
                return Self::default();
            }
            Self::new(embedded::contents(project.host(), file).searches)
        })
    }

    /// The searches that spell a word.
    pub fn for_word(&self, word: &str) -> impl Iterator<Item = &Regex> {
        self.by_word.get(word).into_iter().flatten().filter_map(|&index| self.compiled(index))
    }

    pub fn matches(&self, text: &str) -> Vec<Match<'_>> {
        let mut matches = Vec::new();
        for regex in self.candidates(text).filter_map(|index| self.compiled(index)) {
            let found = regex.find_iter(text.as_bytes());
            matches.extend(found.map(|one| Match { range: one.range(), regex }));
        }
        matches
    }

    /// The numbers of the searches that are worth trying on a text.
    fn candidates(&self, text: &str) -> impl Iterator<Item = usize> {
        let distinct: Set<&str> = words(text).chain([NO_WORD]).collect();
        let having = distinct.into_iter().filter_map(|word| self.by_word.get(word));
        let candidates: BTreeSet<usize> = having.flatten().copied().collect();
        candidates.into_iter().take(MOST_FOR_TEXT)
    }

    fn compiled(&self, index: usize) -> Option<&Regex> {
        let (search, compiled) = &self.all[index];
        compiled.get_or_init(|| search.compile()).as_ref()
    }

    /// The stretches of `old` that a search finds in only one of two layouts of the same text.
    pub fn disturbed<'t>(&self, old: &'t str, new: &str) -> Vec<&'t str> {
        let old_ink = LazyCell::new(|| Ink::of(old));
        let new_ink = LazyCell::new(|| Ink::of(new));
        let mut disturbed = Set::default();
        for index in self.candidates(old) {
            let (search, _) = &self.all[index];
            // One word is found in any layout.
            if search.source.chars().all(is_in_word) {
                continue;
            }
            let Some(regex) = self.compiled(index) else {
                // What it finds is not known, so any line with one of its words may be meant.
                let keys = key_words(search);
                let has_key = |line: &&str| words(line).any(|word| keys.contains(word));
                disturbed.extend(old.lines().filter(has_key).map(str::trim_ascii));
                continue;
            };
            let found = |text: &str| {
                Vec::from_iter(regex.find_iter(text.as_bytes()).map(|one| one.range()))
            };
            let before: Map<_, _> =
                found(old).into_iter().map(|at| (old_ink.among(&at), at)).collect();
            let after: Set<_> = found(new).iter().map(|at| new_ink.among(at)).collect();
            let lost =
                before.iter().filter(|(ink, _)| !after.contains(*ink)).map(|(_, at)| at.clone());
            let gained = after.iter().filter(|ink| !before.contains_key(*ink));
            let stretches = lost.chain(gained.map(|ink| old_ink.with_gaps_around(ink)));
            disturbed.extend(stretches.filter_map(|range| old.get(range)));
        }
        disturbed.into_iter().filter(|stretch| !stretch.is_empty()).collect()
    }
}

/// The offsets of the bytes that are not white space. Each layout of a text has the same such bytes.
struct Ink(Vec<usize>);

impl Ink {
    fn of(text: &str) -> Self {
        let is_ink = |&at: &usize| !matches!(text.as_bytes()[at], b' ' | b'\t'..=b'\r');
        Self((0..text.len()).filter(is_ink).collect())
    }

    /// Which of them a range of the text has.
    fn among(&self, range: &Range<usize>) -> Range<usize> {
        let count_before = |offset| self.0.partition_point(|&at| at < offset);
        count_before(range.start)..count_before(range.end)
    }

    /// The range of the text that has those, and a byte on each side.
    fn with_gaps_around(&self, ink: &Range<usize>) -> Range<usize> {
        let last = self.0.len() - 1;
        self.0[ink.start.saturating_sub(1).min(last)]..self.0[ink.end.min(last)] + 1
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| !word.is_empty())
}

/// A search is tried on the texts that have one of these.
fn key_words(Search { source, .. }: &Search) -> Set<String> {
    let mut plain = String::new();
    let mut letters = source.chars();
    while let Some(letter) = letters.next() {
        // A class such as `\b` or `[a-z]` is no word, nor part of the one after it.
        match letter {
            '\\' => drop(letters.next()),
            '[' => drop(letters.find(|&end| end == ']')),
            _ => {}
        }
        plain.push(letter);
    }
    let mut keys: Set<_> = words(&plain).map(str::to_owned).collect();
    let marks = CODE_MARKS.iter().flat_map(|mark| source.matches(mark));
    if keys.is_empty() && marks.count() >= 2 {
        keys.insert(NO_WORD.to_owned());
    }
    keys
}
