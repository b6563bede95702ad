//! The words with fixed [`Name`]s: the tables of keywords and built-ins end to end, so that a
//! name's id says which row describes it.

use super::keywords::{self, Keyword};
use super::{Version, functions, variables};
use crate::source::{Name, Vocabulary};

#[rustfmt::skip]
const PLAIN: [&str; 9] = [
    "", "defined", "__LINE__", "__FILE__", "__VERSION__", "main", "near", "far", "diff",
];

const FIRST_KEYWORD: usize = PLAIN.len();
const FIRST_FUNCTION: usize = FIRST_KEYWORD + keywords::TABLE.len();
const FIRST_VARIABLE: usize = FIRST_FUNCTION + functions::TABLE.len();
pub(crate) const COUNT: usize = FIRST_VARIABLE + variables::TABLE.len();

static WORDS: [&str; COUNT] = {
    let mut words = [""; COUNT];
    let mut at = 0;
    while at < COUNT {
        words[at] = match at {
            0..FIRST_KEYWORD => PLAIN[at],
            FIRST_KEYWORD..FIRST_FUNCTION => keywords::TABLE[at - FIRST_KEYWORD].word,
            FIRST_FUNCTION..FIRST_VARIABLE => functions::TABLE[at - FIRST_FUNCTION].name,
            _ => variables::TABLE[at - FIRST_VARIABLE].name,
        };
        at += 1;
    }
    words
};

pub(crate) static VOCABULARY: Vocabulary = Vocabulary::new(&WORDS);

/// The name of a word in the vocabulary. Use it in constants, where a slip fails the build.
pub(crate) const fn known(word: &str) -> Name {
    VOCABULARY.find(word).expect("the word is in the vocabulary")
}

pub(crate) const MAIN: Name = known("main");

#[inline]
pub(crate) fn keyword(name: Name) -> Option<&'static keywords::Row> {
    keywords::TABLE.get(name.index().wrapping_sub(FIRST_KEYWORD))
}

/// Whether a name is a keyword, found with no branch, since the parser asks of every token. `None`
/// for the few words that are reserved or depend on an extension.
#[inline]
pub(crate) fn settled_meaning(name: Name, version: Version) -> Option<Option<Keyword>> {
    static MEANINGS: [[Option<Option<Keyword>>; 2]; FIRST_FUNCTION + 1] = {
        let (mut meanings, mut at) = ([[Some(None); 2]; FIRST_FUNCTION + 1], 0);
        while at < keywords::TABLE.len() {
            let row = &keywords::TABLE[at];
            meanings[FIRST_KEYWORD + at] =
                [row.settled(Version::Essl100), row.settled(Version::Essl300)];
            at += 1;
        }
        meanings
    };
    MEANINGS[name.index().min(FIRST_FUNCTION)][version as usize]
}

#[inline]
pub(crate) fn function(name: Name) -> Option<&'static functions::BuiltinFunction> {
    functions::TABLE.get(name.index().wrapping_sub(FIRST_FUNCTION))
}

#[inline]
pub(crate) fn variable(name: Name) -> Option<&'static variables::Row> {
    variables::TABLE.get(name.index().wrapping_sub(FIRST_VARIABLE))
}
