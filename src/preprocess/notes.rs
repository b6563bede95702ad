//! What an editor wants to know of the text as it is written, and a compiler does not.

use std::ops::Range;

use super::scanner::Scanner;
use super::{Preprocessor, Token, TokenKind};
use crate::source::{File, Name, Span, Stage};

#[derive(Debug, Default)]
pub(crate) struct Notes {
    pub definitions: Vec<Definition>,
    /// Each parameter of a macro, in its list or in its body.
    pub parameters: Vec<Span>,
    /// From somewhere in the directive that switches text off, to the `#` that switches it on.
    pub skipped: Vec<Span>,
    pub tests: Vec<Test>,
}

/// Live text asks whether a macro is defined, or takes the value of a predefined one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Test {
    pub name: Name,
    pub span: Span,
    pub is_defined: bool,
}

impl Preprocessor<'_> {
    pub(super) fn note_test(&mut self, token: Token) {
        if let Some(notes) = &mut self.out.notes {
            let is_defined = self.macros.get(token.name()).is_some();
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

pub(crate) fn lexemes(text: &str) -> Vec<Lexeme> {
    let mut file = File::new(Stage::Vertex, text);
    let spliced = file.splice_lines();
    let mut scanner = Scanner { text: spliced.as_deref().unwrap_or(text), at: 0 };
    let (mut all, mut directive, mut at_line_start) = (Vec::new(), None, true);
    loop {
        match scanner.next() {
            (TokenKind::End | TokenKind::UnclosedComment, _) => return all,
            (TokenKind::Newline, _) => (directive, at_line_start) = (None, true),
            (kind, span) => {
                if std::mem::take(&mut at_line_start) && kind == TokenKind::Hash {
                    directive = Some(all.len());
                }
                all.push(Lexeme { kind, range: file.resolve(span).range(), directive });
            }
        }
    }
}
