//! What an editor wants to know of the text as it is written, and a compiler does not.

use std::ops::Range;

use super::scanner::Scanner;
use super::{Group, Part, Preprocessor, Token, TokenKind};
use crate::source::{Name, Span, Splices};

#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub definitions: Vec<Definition>,
    /// Each parameter of a macro, in its list or in its body.
    pub parameters: Vec<Span>,
    /// From somewhere in the directive that switches text off, to the `#` that switches it on.
    pub skipped: Vec<Span>,
    pub tests: Vec<Test>,
    /// A directive has a hole or a name that text out of sight may define, or there were too many
    /// groups to find the needs of all.
    pub is_partial: bool,
    /// Empty without surroundings, as `groups` is.
    pub parts: Vec<Part>,
    pub groups: Vec<Group>,
}

/// Live text asks whether a macro is defined, or takes the value of a predefined one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub name: Name,
    pub span: Span,
    pub is_defined: bool,
}

impl Preprocessor<'_, '_> {
    pub(super) fn note_test(&mut self, token: Token) {
        if let Some(notes) = &mut self.out.notes {
            let is_defined = self.macros.is_defined(token.name());
            notes.tests.push(Test { name: token.name(), span: token.span, is_defined });
        }
    }
}

/// A `#define` that takes effect.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Definition {
    pub name: Span,
    /// Where its line ends.
    pub end: u32,
    /// How many it has, if it has a list of them.
    pub parameters: Option<u32>,
}

/// A token of the text itself, which may be in a directive or in a skipped group.
#[derive(Clone, Debug)]
pub(crate) struct Lexeme {
    pub kind: TokenKind,
    pub range: Range<usize>,
    /// The number of the lexeme that is its directive's `#`.
    pub directive: Option<usize>,
}

/// Every token as it is written, with no macro expanded.
pub(crate) fn lexemes(text: &str) -> Vec<Lexeme> {
    let mut splices = Splices::default();
    let spliced = splices.cut(text, 0);
    let mut scanner = Scanner::new(&spliced);
    let mut lexemes = Vec::new();
    let mut directive = None;
    let mut at_line_start = true;
    loop {
        let (kind, span) = scanner.next();
        match kind {
            TokenKind::End | TokenKind::UnclosedComment => return lexemes,
            TokenKind::Newline => {
                directive = None;
                at_line_start = true;
                continue;
            }
            TokenKind::Hash if at_line_start => directive = Some(lexemes.len()),
            _ => {}
        }
        at_line_start = false;
        lexemes.push(Lexeme { kind, range: splices.restore(span).range(), directive });
    }
}
