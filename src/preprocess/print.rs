//! Tokens back to text.

use std::fmt::Write;

use super::{Literals, MIB, Preprocessed, Token, TokenKind, lexemes, line_offset, version_line};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::lang::limits::OUTPUT_BYTES;
use crate::source::{File, LineMap, Span};

/// Keeps the text's size in proportion however deep its braces nest.
const DEEPEST_INDENT: usize = 16;
/// A gap of more lines than this is passed with a `#line`.
const MOST_BLANK_LINES: i64 = 3;
/// The line after it must have a number too, and the largest `int` is none.
const LAST_LINE_NUMBER: i32 = i32::MAX - 2;

impl Preprocessed {
    /// The tokens as a shader that means the same, with no comments, macros or dead groups.
    pub fn print(&self) -> Result<String, Report> {
        let mut page = Page::new(&self.file, &self.literals, line_offset(self.version));
        if version_line(&self.file.text).is_some() {
            page.text += self.version.directive();
            if self.has(Feature::Profiles) && self.is_compatible() {
                page.text += " compatibility";
            }
            page.text.push('\n');
        }
        let mut directives = self.passed_on.iter().peekable();
        for (at, &token) in self.tokens.iter().enumerate() {
            while let Some(&(span, _)) = directives.next_if(|(_, next_token)| *next_token <= at) {
                page.directive(span);
            }
            page.token(token);
            if page.text.len() > OUTPUT_BYTES {
                let most = OUTPUT_BYTES / MIB;
                let message = format!("preprocessed text may have at most {most} MiB");
                return Err(Report::error(Code::TARGET_LIMIT, token.span, message));
            }
        }
        Ok(page.text)
    }
}

/// The text so far. Tokens that shared a line in the source share one here.
struct Page<'a> {
    file: &'a File,
    literals: &'a Literals,
    lines: LineMap,
    text: String,
    /// The line of the source that is being written.
    source_line: u32,
    /// The source string and line that a compiler gives the line being written. `None` up to the
    /// source's first `#line`: until then, nothing has asked for any numbers.
    numbers: Option<(i32, i32)>,
    line_offset: i32,
    open_braces: usize,
    previous: TokenKind,
}

impl<'a> Page<'a> {
    fn new(file: &'a File, literals: &'a Literals, line_offset: i32) -> Self {
        Self {
            file,
            literals,
            lines: LineMap::new(&file.text),
            text: String::new(),
            source_line: 0,
            numbers: None,
            line_offset,
            open_braces: 0,
            previous: TokenKind::End,
        }
    }

    fn token(&mut self, token: Token) {
        if token.kind == TokenKind::End {
            return self.end_line();
        }
        let line = self.line_of(token.span);
        if line > self.source_line || self.is_at_line_start() {
            self.start_line(line);
        }
        if token.kind == TokenKind::RightBrace {
            self.open_braces = self.open_braces.saturating_sub(1);
        }
        if self.is_at_line_start() {
            self.text.extend(std::iter::repeat_n("    ", self.open_braces.min(DEEPEST_INDENT)));
        } else if wants_blank(self.previous, token.kind) {
            self.text.push(' ');
        }
        write_token(self.file, self.literals, &mut self.text, token);
        self.open_braces += usize::from(token.kind == TokenKind::LeftBrace);
        self.previous = token.kind;
    }

    /// As it is written, but for comments, line continuations and control characters.
    fn directive(&mut self, span: Span) {
        self.start_line(self.line_of(span));
        self.text.push('#');
        let written = self.file.spelling(span);
        let mut copied = 0;
        for lexeme in lexemes(written) {
            if lexeme.range.start > copied {
                self.text.push(' ');
            }
            copied = lexeme.range.end;
            let spelling = written.get(lexeme.range).unwrap_or_default();
            // A stray character gives way to a blank, so that its neighbours stay apart.
            let stand_in = if lexeme.kind == TokenKind::Invalid { " " } else { "" };
            let is_unwanted = |character: char| character == '\\' || character.is_control();
            self.text += &spelling.replace(is_unwanted, stand_in);
        }
        self.text.truncate(self.text.trim_end().len());
        self.end_line();
    }

    fn line_of(&self, span: Span) -> u32 {
        self.lines.line(self.file.resolve(span).start)
    }

    fn is_at_line_start(&self) -> bool {
        self.text.is_empty() || self.text.ends_with('\n')
    }

    /// Starts a line that a compiler numbers as `#line` has numbered this one of the source.
    fn start_line(&mut self, source_line: u32) {
        self.end_line();
        self.source_line = source_line;
        if self.file.line_directives.first().is_none_or(|first| source_line < first.from_line) {
            return;
        }
        let (string, line) = self.file.renumber(source_line);
        let line = line.min(LAST_LINE_NUMBER);
        let gap = match self.numbers {
            Some((current_string, current_line)) if current_string == string => {
                Some(i64::from(line) - i64::from(current_line))
            }
            _ => None,
        };
        match gap {
            Some(gap @ 0..=MOST_BLANK_LINES) => self.text.extend((0..gap).map(|_| '\n')),
            _ => {
                self.text += &format!("#line {} {string}\n", line.saturating_sub(self.line_offset))
            }
        }
        self.numbers = Some((string, line));
    }

    fn end_line(&mut self) {
        if !self.is_at_line_start() {
            self.text.push('\n');
            self.numbers = self.numbers.map(|(string, line)| (string, line + 1));
        }
    }
}

/// The tokens as text, to show what a macro expands to.
pub(crate) fn in_one_line(file: &File, literals: &Literals, tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, &token) in tokens.iter().enumerate() {
        if at > 0 && wants_blank(tokens[at - 1].kind, token.kind) {
            text.push(' ');
        }
        write_token(file, literals, &mut text, token);
    }
    text
}

pub(super) fn write_token(file: &File, literals: &Literals, text: &mut String, token: Token) {
    // A token may have line continuations in it.
    let spelling = file.spelling(token.span).replace(['\\', '\r', '\n'], "");
    match token.kind {
        TokenKind::End => {}
        // From a predefined macro.
        TokenKind::Int if !spelling.starts_with(|first: char| first.is_ascii_digit()) => {
            let _ = write!(text, "{}", literals.value(token).as_u32());
        }
        _ => *text += &spelling,
    }
}

/// A blank is left out only where the two tokens cannot run together into another.
fn wants_blank(previous: TokenKind, next: TokenKind) -> bool {
    use TokenKind::*;
    !matches!(
        (previous, next),
        (LeftParen | LeftBracket, _)
            | (_, RightParen | RightBracket | Comma | Semicolon)
            | (Identifier | RightParen | RightBracket, LeftParen | LeftBracket | Dot)
            | (Dot, Identifier)
    )
}
