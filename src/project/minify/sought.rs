//! The parts of a text that libraries and scripts look for.

use std::ops::Range;

use crate::analysis::minify::{Tools, comments};
use crate::lang::words::VOCABULARY;
use crate::preprocess::{Lexeme, TokenKind, lexemes};
use crate::project::files::is_in_word;
use crate::project::named::Named;
use crate::project::review::placeholders;
use crate::project::settings::library::{BuiltIn, Library};

/// For a text that may go through any library, and of whose project nothing is known.
pub struct AnyLibrary;

impl Tools for AnyLibrary {
    fn sought_in(&self, text: &str) -> Vec<Range<usize>> {
        let mut ranges = by_built_in_libraries(text);
        ranges.extend(by_scripts(text, |_| false));
        ranges
    }
}

/// Their patterns are so particular that those of every library are tried.
pub fn by_built_in_libraries(text: &str) -> Vec<Range<usize>> {
    let patterns = BuiltIn::choices().flat_map(|(_, library)| library.sought());
    patterns.flat_map(|pattern| pattern.ranges(text)).collect()
}

/// Unlike those of a built-in library, its rules may depend on any spacing and any name.
pub fn by_own_library(library: &Library, text: &str) -> Vec<Range<usize>> {
    let parts = library.prelude.iter().chain(&library.epilogue);
    let patterns = (library.sought.iter())
        .chain(parts.filter_map(|part| part.each.as_ref()))
        .chain(library.renames.iter().map(|rule| &rule.pattern))
        .chain(library.chunks.iter().map(|rule| &rule.pattern))
        .chain(library.loops.iter().map(|rule| &rule.pattern))
        .chain(library.rewrites.iter().map(|rule| &rule.pattern));
    patterns.flat_map(|pattern| pattern.ranges(text)).collect()
}

/// Placeholders, each line that has a word which a script replaces, and each comment that has only
/// such words.
pub fn by_scripts(text: &str, is_replaced: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let lexemes = lexemes(text);
    let is_in_code = |range: &Range<usize>| {
        lexemes.binary_search_by_key(&range.start, |lexeme| lexeme.range.start).is_ok()
    };
    let mut ranges = Vec::new();
    for (range, name) in placeholders(text) {
        let start = range.end - text[range.clone()].trim_start().len();
        ranges
            .extend(Some(start..range.end).filter(|range| is_in_code(range) || is_replaced(name)));
    }

    let is_marked = |lexeme: &Lexeme| {
        let word = &text[lexeme.range.clone()];
        let is_the_languages =
            VOCABULARY.find(word).is_some() && word != "main" && !word.starts_with("gl_");
        lexeme.kind == TokenKind::Identifier && !is_the_languages && is_replaced(word)
    };
    let is_one_line =
        |one: &Lexeme, next: &Lexeme| !text[one.range.end..next.range.start].contains(['\n', '\r']);
    for line in lexemes.chunk_by(is_one_line) {
        // A test of a macro is no place for other text.
        let is_test = line[0].directive.is_some()
            && line.get(1).is_none_or(|name| &text[name.range.clone()] != "define");
        let skipped = if line[0].directive.is_some() { 2 } else { 0 };
        if !is_test && line.iter().skip(skipped).any(is_marked) {
            ranges.push(line[0].range.start..line[line.len() - 1].range.end);
        }
    }

    let gap_starts = [0].into_iter().chain(lexemes.iter().map(|lexeme| lexeme.range.end));
    let gap_ends = lexemes.iter().map(|lexeme| lexeme.range.start).chain([text.len()]);
    for (start, end) in gap_starts.zip(gap_ends) {
        for comment in comments(&text[start..end]) {
            let range = start + comment.start..start + comment.end;
            let mut words = text[range.clone()]
                .split(|letter| !is_in_word(letter))
                .filter(|word| !word.is_empty())
                .peekable();
            if words.peek().is_some() && words.all(&is_replaced) {
                ranges.push(range);
            }
        }
    }
    ranges
}
