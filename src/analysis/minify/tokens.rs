//! The text as tokens. The compiler's scanner finds them, so the two agree on where each ends.

use std::ops::Range;

use crate::lang::BinaryOp;
use crate::lang::words::is_in_word;
use crate::preprocess::{Lexeme, TokenKind, lexemes};

pub const LINE_ENDS: [char; 2] = ['\n', '\r'];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Integer,
    Float,
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    Punctuation,
    /// A whole line. Its text starts after the `#`.
    Directive,
    /// What GLSL does not have, or a comment that a tool reads.
    Foreign,
}

#[derive(Clone, Copy)]
pub struct Token<'t> {
    pub kind: Kind,
    pub text: &'t str,
    /// The white space and the comments before it.
    pub gap: &'t str,
    /// A tool looks for it as it is written, and may put anything in its place.
    pub is_fixed: bool,
}

impl<'t> Token<'t> {
    pub fn directive(text: &'t str) -> Self {
        Self { kind: Kind::Directive, text, gap: "", is_fixed: false }
    }

    pub fn is_word(&self) -> bool {
        self.kind == Kind::Word
    }

    /// Empty for any other token.
    pub fn directive_name(&self) -> &'t str {
        if self.kind != Kind::Directive {
            return "";
        }
        let line = self.text.trim_start();
        let name = &line[..line.find(|letter| !is_in_word(letter)).unwrap_or(line.len())];
        if line.starts_with("/*") {
            self.parts().first().map_or("", |name| name.text)
        } else {
            name
        }
    }

    /// The tokens of a directive, from its name on.
    pub fn parts(&self) -> Vec<Self> {
        let mut end = 0;
        let part = |lexeme: Lexeme| {
            let gap = &self.text[end..lexeme.range.start];
            end = lexeme.range.end;
            Self {
                kind: kind_of(lexeme.kind),
                text: &self.text[lexeme.range],
                gap,
                is_fixed: false,
            }
        };
        lexemes(self.text).into_iter().map(part).collect()
    }

    /// The names that it mentions.
    pub fn words(&self) -> Vec<&'t str> {
        match self.kind {
            Kind::Word => vec![self.text],
            Kind::Directive => self
                .parts()
                .iter()
                .skip(1)
                .filter(|part| part.is_word())
                .map(|part| part.text)
                .collect(),
            _ => Vec::new(),
        }
    }

    /// By how much it changes the depth of brackets.
    pub fn nesting(&self) -> isize {
        match (self.kind, self.text) {
            (Kind::Punctuation, "(" | "[" | "{") => 1,
            (Kind::Punctuation, ")" | "]" | "}") => -1,
            _ => 0,
        }
    }

    /// By how much it changes the depth of `#if`.
    pub fn group_nesting(&self) -> isize {
        match self.directive_name() {
            "if" | "ifdef" | "ifndef" => 1,
            "endif" => -1,
            _ => 0,
        }
    }

    pub fn is_conditional(&self) -> bool {
        self.group_nesting() != 0 || matches!(self.directive_name(), "elif" | "else")
    }
}

/// Whether each closing bracket has an opening one before it, and none is left open.
pub fn is_balanced(tokens: &[Token]) -> bool {
    let deeper =
        |depth: isize, token: &Token| Some(depth + token.nesting()).filter(|&sum| sum >= 0);
    tokens.iter().try_fold(0, deeper) == Some(0)
}

fn kind_of(kind: TokenKind) -> Kind {
    match kind {
        TokenKind::Identifier => Kind::Word,
        TokenKind::Int | TokenKind::Uint => Kind::Integer,
        TokenKind::Float => Kind::Float,
        TokenKind::Binary(op) => Kind::Binary(op),
        TokenKind::Assign(op) => Kind::Assign(op),
        TokenKind::Invalid | TokenKind::Double | TokenKind::Hole | TokenKind::Hash => Kind::Foreign,
        _ => Kind::Punctuation,
    }
}

/// `text` has no line continuations. What lies in `fixed` is marked, and so is each line that has
/// something foreign. `None` if a comment never ends.
pub fn read<'t>(text: &'t str, mut fixed: Vec<Range<usize>>) -> Option<Vec<Token<'t>>> {
    let lexemes = lexemes(text);
    fixed.extend(foreign_lines(text, &lexemes));
    fixed.sort_by_key(|range| std::cmp::Reverse(range.start));
    let mut reader = Reader { text, fixed, tokens: Vec::new(), end: 0 };
    let is_one_token =
        |one: &Lexeme, next: &Lexeme| one.directive.is_some() && one.directive == next.directive;
    for run in lexemes.chunk_by(is_one_token) {
        let Lexeme { kind, range, directive } = &run[0];
        reader.read_comments(range.start)?;
        match directive {
            Some(_) => reader.push(Kind::Directive, range.start..directive_end(text, run)),
            None => reader.push(kind_of(*kind), range.clone()),
        }
    }
    reader.read_comments(text.len())?;
    Some(reader.tokens)
}

/// The `//` of a quoted address starts no comment.
fn directive_end(text: &str, line: &[Lexeme]) -> usize {
    let end = line[line.len() - 1].range.end;
    let quotes = line.iter().map(|lexeme| text[lexeme.range.clone()].matches('"').count());
    if quotes.sum::<usize>() % 2 == 1 && text[end..].starts_with("//") {
        line_end(text, end)
    } else {
        end
    }
}

fn line_end(text: &str, offset: usize) -> usize {
    text[offset..].find(LINE_ENDS).map_or(text.len(), |length| offset + length)
}

fn foreign_lines(text: &str, lexemes: &[Lexeme]) -> Vec<Range<usize>> {
    let is_one_line =
        |one: &Lexeme, next: &Lexeme| !text[one.range.end..next.range.start].contains(LINE_ENDS);
    let is_foreign =
        |lexeme: &Lexeme| lexeme.directive.is_none() && kind_of(lexeme.kind) == Kind::Foreign;
    let lines = lexemes.chunk_by(is_one_line).filter(|line| line.iter().any(is_foreign));
    lines.map(|line| line[0].range.start..line[line.len() - 1].range.end).collect()
}

/// The comments in a text that has nothing else but white space.
pub fn comments(gap: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + gap[end..].find('/')?;
        end = match gap[start..].strip_prefix("/*") {
            Some(rest) => rest.find("*/").map_or(gap.len(), |length| start + length + "/**/".len()),
            None => line_end(gap, start),
        };
        Some(start..end)
    })
}

struct Reader<'t> {
    text: &'t str,
    /// The last has the first start.
    fixed: Vec<Range<usize>>,
    tokens: Vec<Token<'t>>,
    /// Where the last token ends.
    end: usize,
}

impl Reader<'_> {
    fn push(&mut self, kind: Kind, range: Range<usize>) {
        let gap = &self.text[self.end..range.start];
        let is_fixed = self.is_fixed(&range);
        let start = range.start + usize::from(kind == Kind::Directive);
        self.tokens.push(Token { kind, text: &self.text[start..range.end], gap, is_fixed });
        self.end = range.end;
    }

    /// Makes a token of each fixed comment before `end`.
    fn read_comments(&mut self, end: usize) -> Option<()> {
        let start = self.end;
        for comment in comments(&self.text[start..end]) {
            let range = start + comment.start..start + comment.end;
            let inside = self.text[range.clone()].strip_prefix("/*");
            if inside.is_some_and(|inside| !inside.ends_with("*/")) {
                return None;
            }
            if self.is_fixed(&range) {
                self.push(Kind::Foreign, range);
            }
        }
        Some(())
    }

    /// It must be asked in the order of the text.
    fn is_fixed(&mut self, range: &Range<usize>) -> bool {
        while self.fixed.pop_if(|next| next.end <= range.start).is_some() {}
        self.fixed.last().is_some_and(|next| next.start < range.end)
    }
}
