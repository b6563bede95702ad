//! Tokens to text, with no more white space than keeps them apart.

use super::tokens::{Kind, LINE_ENDS, Token};
use crate::lang::words::is_in_word;
use crate::source::count_line_ends;

/// Two characters that would be read as one token, or as the start of a comment.
#[rustfmt::skip]
const DIGRAPHS: [[char; 2]; 9] = [
    ['+', '+'], ['-', '-'], ['<', '<'], ['>', '>'], ['&', '&'], ['|', '|'], ['^', '^'], ['/', '/'], ['/', '*'],
];
/// With a `=` after it, each of these is another operator.
const BEFORE_EQUALS: &str = "+-*/%<>=!&|^";

#[derive(Default)]
pub struct Writer {
    text: String,
    after_number: bool,
    after_fixed: bool,
    /// The last line is a directive or ends with a comment.
    needs_line_end: bool,
}

impl Writer {
    pub fn write(&mut self, token: &str) {
        let mut letters = token.chars();
        let Some(first) = letters.next() else { return };
        let is_digit = |letter: char| letter.is_ascii_digit();
        if self.needs_line_end {
            self.start_line();
        } else if self.would_join(first) {
            self.text.push(' ');
        }
        self.text += token;
        self.after_number = is_digit(first) || first == '.' && letters.next().is_some_and(is_digit);
        self.after_fixed = false;
    }

    fn would_join(&self, next: char) -> bool {
        let Some(last) = self.text.chars().next_back().filter(|last| !last.is_whitespace()) else {
            return false;
        };
        (self.after_number || is_in_word(last)) && is_in_word(next)
            || self.after_number && next == '.'
            || last == '.' && next.is_ascii_digit()
            || next == '=' && BEFORE_EQUALS.contains(last)
            || DIGRAPHS.contains(&[last, next])
    }

    /// `return.5` would look like a field to the patterns of an engine.
    pub fn write_number(&mut self, number: &str) {
        if !self.needs_line_end && self.text.ends_with(is_in_word) {
            self.text.push(' ');
        }
        self.write(number);
    }

    pub fn start_line(&mut self) {
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push('\n');
        }
        self.needs_line_end = false;
    }

    pub fn write_token(&mut self, token: &Token) {
        if token.kind == Kind::Directive {
            self.write_directive(token);
        } else if token.is_fixed || self.after_fixed {
            self.write_with_gap(token);
        } else if token.kind == Kind::Float {
            self.write_number(token.text);
        } else {
            self.write(token.text);
        }
        self.after_fixed = token.is_fixed;
    }

    /// The gap stays as it is between two fixed tokens, and beside one it stays a gap.
    fn write_with_gap(&mut self, token: &Token) {
        let is_comment = token.kind == Kind::Foreign && token.text.starts_with('/');
        let has_line_end = token.gap.contains(LINE_ENDS);
        if has_line_end || self.needs_line_end && !is_comment {
            self.start_line();
        } else if self.after_fixed && token.is_fixed && token.gap.trim_ascii().is_empty() {
            self.text += token.gap;
        } else if !token.gap.is_empty()
            || !token.is_fixed && token.text.starts_with(|first| self.would_join(first))
        {
            self.text.push(' ');
        }
        self.text += token.text;
        self.after_number = matches!(token.kind, Kind::Integer | Kind::Float);
        self.needs_line_end |= token.text.starts_with("//");
    }

    /// A gap in it becomes one space. None is dropped: a macro may be defined again only with the
    /// same gaps, and engines read these lines with patterns of their own.
    fn write_directive(&mut self, directive: &Token) {
        let parts = directive.parts();
        self.start_line();
        self.text.push('#');
        if directive.is_fixed || parts.iter().any(|part| part.kind == Kind::Foreign) {
            self.text += directive.text;
        } else {
            for (number, part) in parts.iter().enumerate() {
                if number > 0 && !part.gap.is_empty() {
                    self.text.push(' ');
                }
                self.text += part.text;
            }
        }
        self.needs_line_end = true;
    }

    pub fn finish(mut self) -> String {
        if self.needs_line_end {
            self.start_line();
        }
        self.text
    }
}

pub fn written(tokens: &[Token]) -> String {
    let mut writer = Writer::default();
    tokens.iter().for_each(|token| writer.write_token(token));
    writer.finish()
}

/// With each token on the line that it has. `None` if a comment within a directive prevents that.
pub fn written_on_their_lines(tokens: &[Token]) -> Option<String> {
    let mut writer = Writer::default();
    let mut after_directive = false;
    for token in tokens {
        let line_ends = count_line_ends(token.gap.as_bytes()) as usize;
        let is_directive = token.kind == Kind::Directive;
        let has_comment_lines =
            line_ends > 0 && token.gap.trim_start_matches([' ', '\t']).starts_with("/*");
        if is_directive && token.text.contains(LINE_ENDS) || after_directive && has_comment_lines {
            return None;
        }
        writer.text += &"\n".repeat(line_ends);
        writer.write_token(token);
        after_directive = is_directive;
    }
    Some(writer.finish())
}
