//! The parts of a text that libraries and scripts look for.

use std::ops::Range;

use crate::analysis::minify::{Tools, comments};
use crate::lang::Spec;
use crate::lang::words::{find_under, is_in_word};
use crate::preprocess::{Lexeme, TokenKind, lexemes};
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

/// `is_replaced` says whether a script has a word in what it defines or replaces.
pub fn by_scripts(text: &str, is_replaced: impl Fn(&str) -> bool) -> Vec<Range<usize>> {
    let lexemes = lexemes(text);
    let search = Search { text, lexemes: &lexemes, is_replaced: &is_replaced };
    search.placeholders().chain(search.lines()).chain(search.comments()).collect()
}

#[derive(Clone, Copy)]
struct Search<'a> {
    text: &'a str,
    lexemes: &'a [Lexeme],
    is_replaced: &'a dyn Fn(&str) -> bool,
}

impl<'a> Search<'a> {
    fn spelling(self, lexeme: &Lexeme) -> &'a str {
        &self.text[lexeme.range.clone()]
    }

    /// All in the code, and those in comments that a script names.
    fn placeholders(self) -> impl Iterator<Item = Range<usize>> {
        placeholders(self.text).filter_map(move |(range, name)| {
            let start = range.end - self.text[range.clone()].trim_start().len();
            let is_in_code =
                self.lexemes.binary_search_by_key(&start, |lexeme| lexeme.range.start).is_ok();
            (is_in_code || (self.is_replaced)(name)).then_some(start..range.end)
        })
    }

    /// Each that has a word which a script replaces, since the pattern may have the rest of it too.
    fn lines(self) -> impl Iterator<Item = Range<usize>> {
        let is_marked = move |lexeme: &Lexeme| {
            let word = self.spelling(lexeme);
            // A word such as `vec4` is in many patterns, and says nothing of the line that they mean.
            let is_telling = find_under(Spec::WebGl2, word).is_none()
                || word == "main"
                || word.starts_with("gl_");
            lexeme.kind == TokenKind::Identifier && is_telling && (self.is_replaced)(word)
        };
        let is_one_line = move |one: &Lexeme, next: &Lexeme| {
            !self.text[one.range.end..next.range.start].contains(['\n', '\r'])
        };
        self.lexemes.chunk_by(is_one_line).filter_map(move |line| {
            let code = match line {
                [_, name, rest @ ..]
                    if name.directive.is_some() && self.spelling(name) == "define" =>
                {
                    rest
                }
                // A test of a macro is no place for other text, and an include stays in any case.
                [hash, ..] if hash.directive.is_some() => &[],
                _ => line,
            };
            code.iter().any(is_marked).then(|| line[0].range.start..line[line.len() - 1].range.end)
        })
    }

    /// Each that has only words which a script replaces.
    fn comments(self) -> impl Iterator<Item = Range<usize>> {
        let gap_starts = [0].into_iter().chain(self.lexemes.iter().map(|lexeme| lexeme.range.end));
        let gap_ends =
            self.lexemes.iter().map(|lexeme| lexeme.range.start).chain([self.text.len()]);
        let all = gap_starts.zip(gap_ends).flat_map(move |(start, end)| {
            comments(&self.text[start..end])
                .map(move |comment| start + comment.start..start + comment.end)
        });
        all.filter(move |comment| {
            let parts = self.text[comment.clone()].split(|letter| !is_in_word(letter));
            let mut words = parts.filter(|word| !word.is_empty()).peekable();
            words.peek().is_some() && words.all(self.is_replaced)
        })
    }
}
