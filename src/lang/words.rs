//! The words with fixed [`Name`]s: the tables of keywords and built-ins end to end, so that a
//! name's id says which row describes it.

#[cfg(feature = "commands")]
use super::Spec;
use super::{functions, keywords, variables};
use crate::source::{Name, Vocabulary};

/// The words that have no row: the empty name, the preprocessor's operator, the block of the built-in
/// varyings, and [`UNSEEN`].
const PLAIN: [&str; 4] = ["", "defined", "gl_PerVertex", "${...}"];
/// More, which every shader has as macros or functions. They come last, beside its own names.
const DEFINED: [&str; 4] = ["__LINE__", "__FILE__", "__VERSION__", "main"];

const FIRST_KEYWORD: usize = PLAIN.len();
const FIRST_FUNCTION: usize = FIRST_KEYWORD + keywords::TABLE.len();
const FIRST_VARIABLE: usize = FIRST_FUNCTION + functions::TABLE.len();
pub(super) const FIRST_DEFINED: usize = FIRST_VARIABLE + variables::TABLE.len();
pub(crate) const COUNT: usize = FIRST_DEFINED + DEFINED.len();

static WORDS: [&str; COUNT] = {
    let mut words = [""; COUNT];
    let mut at = 0;
    while at < COUNT {
        words[at] = match at {
            0..FIRST_KEYWORD => PLAIN[at],
            FIRST_KEYWORD..FIRST_FUNCTION => keywords::TABLE[at - FIRST_KEYWORD].word,
            FIRST_FUNCTION..FIRST_VARIABLE => functions::TABLE[at - FIRST_FUNCTION].name,
            FIRST_VARIABLE..FIRST_DEFINED => variables::TABLE[at - FIRST_VARIABLE].name,
            _ => DEFINED[at - FIRST_DEFINED],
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
/// What a hole is called where it stands for a declared name. No shader can spell it.
pub(crate) const UNSEEN: Name = known("${...}");

// In these three, a name that comes before the table wraps round to far beyond it, so that one
// comparison tests both ends.

#[inline]
pub(crate) fn keyword(name: Name) -> Option<&'static keywords::Row> {
    keywords::TABLE.get(name.index().wrapping_sub(FIRST_KEYWORD))
}

#[inline]
pub(crate) fn function(name: Name) -> Option<&'static functions::BuiltinFunction> {
    functions::TABLE.get(name.index().wrapping_sub(FIRST_FUNCTION))
}

#[inline]
pub(crate) fn variable(name: Name) -> Option<&'static variables::Row> {
    variables::TABLE.get(name.index().wrapping_sub(FIRST_VARIABLE))
}

/// The name of a word of the vocabulary, unless only the native specs have it and this is none.
#[cfg(feature = "commands")]
pub(crate) fn find_under(spec: Spec, word: &str) -> Option<Name> {
    let name = VOCABULARY.find(word)?;
    let is_in_browsers = || {
        keyword(name).is_none_or(keywords::Row::is_in_browsers)
            && function(name).is_none_or(functions::BuiltinFunction::is_in_browsers)
            && variable(name).is_none_or(|row| row.needs.is_in_browsers())
    };
    (spec.is_native() || is_in_browsers()).then_some(name)
}

/// What a word is where it is a keyword, and the feature that makes it one, with the same proviso.
#[cfg(feature = "commands")]
pub(crate) fn keyword_under(spec: Spec, word: &str) -> Option<(super::Feature, keywords::Keyword)> {
    let found = keyword(VOCABULARY.find(word)?)?.keyword;
    found.filter(|(feature, _)| spec.is_native() || feature.is_in_browsers())
}

/// Whether a name of GLSL may have the character.
pub(crate) fn is_in_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}
