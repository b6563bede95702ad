//! The words of a name.

use std::ops::Range;

/// The runs of letters, with camel case cut up: `SSAO`, `Blur` and `FS` in `SSAOBlur2FS`.
pub fn word_ranges(name: &str) -> Vec<Range<usize>> {
    let bytes = name.as_bytes();
    let is_letter = |at: usize| bytes[at].is_ascii_alphabetic() || !bytes[at].is_ascii();
    let is_small = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_lowercase);
    // One small letter after capitals is a plural, as in `UVs`.
    let starts_word = |at: usize| {
        bytes[at].is_ascii_uppercase() && (is_small(at - 1) || is_small(at + 1) && is_small(at + 2))
    };
    let mut words: Vec<Range<usize>> = Vec::new();
    for at in (0..bytes.len()).filter(|&at| is_letter(at)) {
        match words.last_mut() {
            Some(word) if word.end == at && !starts_word(at) => word.end += 1,
            _ => words.push(at..at + 1),
        }
    }
    words
}

/// In small letters.
pub fn words_of(name: &str) -> Vec<String> {
    word_ranges(name).into_iter().map(|word| name[word].to_ascii_lowercase()).collect()
}
