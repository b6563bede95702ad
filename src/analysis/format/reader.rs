//! From text to [`Token`]s. The compiler's scanner finds them, so the two agree on where each ends.

use std::ops::Range;

use super::tokens::{Bracket, Kind, Token, advance};
use crate::preprocess::{Lexeme, TokenKind};
use crate::source::count_line_ends;

/// How many of the scanner's tokens a placeholder such as `${a.b}` may have.
const LONGEST_PLACEHOLDER: usize = 64;

pub struct Tokens<'t> {
    pub list: Vec<Token<'t>>,
    /// The white space after the last.
    pub tail: &'t str,
}

fn is_white(letter: char) -> bool {
    matches!(letter, ' ' | '\t'..='\r')
}

pub fn read<'t>(text: &'t str, lexemes: &[Lexeme]) -> Tokens<'t> {
    let mut reader = Reader { text, list: Vec::with_capacity(lexemes.len()), end: 0, column: 0 };
    let mut rest = lexemes;
    while let Some(first) = rest.first() {
        let (mut kind, mut count) = first_token(text, rest);
        // A suffix that the scanner does not know, or a hole, is part of the word that it touches.
        while is_wordlike(kind)
            && rest.get(count).is_some_and(|_| are_glued(&rest[count - 1..=count]))
        {
            let (next_kind, next_count) = first_token(text, &rest[count..]);
            if !is_wordlike(next_kind) || (kind, next_kind) == (Kind::Word, Kind::Number) {
                break;
            }
            if next_kind == Kind::Hole {
                kind = Kind::Hole;
            }
            count += next_count;
        }
        reader.read_comments(first.range.start);
        reader.push(kind, first.range.start..rest[count - 1].range.end);
        rest = &rest[count..];
    }
    reader.read_comments(text.len());
    Tokens { list: reader.list, tail: &text[reader.end..] }
}

fn is_wordlike(kind: Kind) -> bool {
    matches!(kind, Kind::Word | Kind::Number | Kind::Hole)
}

fn are_glued(lexemes: &[Lexeme]) -> bool {
    lexemes.windows(2).all(|pair| pair[0].range.end == pair[1].range.start)
}

/// Its kind as far as its spelling tells, and how many lexemes it takes.
fn first_token(text: &str, lexemes: &[Lexeme]) -> (Kind, usize) {
    let first = &lexemes[0];
    if first.directive.is_some() {
        let count = lexemes.iter().take_while(|lexeme| lexeme.directive == first.directive).count();
        return (Kind::Directive, count);
    }
    if let Some(count) = placeholder(text, lexemes) {
        return (Kind::Hole, count);
    }
    let kind = match first.kind {
        TokenKind::Identifier => Kind::Word,
        TokenKind::Int | TokenKind::Uint | TokenKind::Float | TokenKind::Double => Kind::Number,
        TokenKind::Hole => Kind::Hole,
        TokenKind::LeftParen => Kind::Open(Bracket::Round),
        TokenKind::RightParen => Kind::Close(Bracket::Round),
        TokenKind::LeftBracket => Kind::Open(Bracket::Square),
        TokenKind::RightBracket => Kind::Close(Bracket::Square),
        TokenKind::LeftBrace => Kind::Open(Bracket::Block),
        TokenKind::RightBrace => Kind::Close(Bracket::Block),
        TokenKind::Comma => Kind::Comma,
        TokenKind::Semicolon => Kind::Semicolon,
        TokenKind::Dot => Kind::Dot,
        TokenKind::Assign(_) => Kind::Assign,
        TokenKind::Binary(_) | TokenKind::Question | TokenKind::Colon => Kind::Binary,
        TokenKind::Bang | TokenKind::Tilde | TokenKind::Increment | TokenKind::Decrement => {
            Kind::Prefix
        }
        _ => match text.as_bytes()[first.range.start] {
            b'$' => Kind::Hole,
            b'0'..=b'9' | b'.' => Kind::Number,
            _ => Kind::Stray,
        },
    };
    (kind, 1)
}

/// How many lexemes the placeholder has that these start with.
fn placeholder(text: &str, lexemes: &[Lexeme]) -> Option<usize> {
    let spelling = |at: usize| lexemes.get(at).map_or("", |lexeme| &text[lexeme.range.clone()]);
    let is_glued = |range: Range<usize>| lexemes.get(range).is_some_and(are_glued);
    let first_of =
        |ends: &[&str]| (2..LONGEST_PLACEHOLDER).find(|&at| ends.contains(&spelling(at)));
    let count = match (spelling(0), spelling(1)) {
        ("$", "{") => first_of(&["}"])? + 1,
        ("$", "(") => first_of(&[")"])? + 1,
        // In the second argument of JavaScript's `replace`.
        ("$", "<") => first_of(&[">"])? + 1,
        ("$", after) if after.starts_with('&') => 2,
        ("{", "{") => {
            let end = first_of(&["{", "}", ";"])?;
            let is_closed = spelling(end) == "}" && spelling(end + 1) == "}";
            let is_list = has_comma_outside_calls(&lexemes[2..end]);
            (end > 2 && is_closed && !is_list && is_glued(end..end + 2)).then_some(end + 2)?
        }
        (opening @ ("{" | "%"), _) => {
            let closing = if opening == "{" { "}" } else { "%" };
            let is_name = matches!(lexemes.get(1)?.kind, TokenKind::Identifier | TokenKind::Int);
            (is_name && spelling(2) == closing && is_glued(0..3)).then_some(3)?
        }
        _ => return None,
    };
    let written = &text[lexemes[0].range.start..lexemes[count - 1].range.end];
    (is_glued(0..2) && !written.contains(['\n', '\r'])).then_some(count)
}

/// `{{1, 2}}` is an array of arrays, but `{{mix(1, 2)}}` may be a template's.
fn has_comma_outside_calls(lexemes: &[Lexeme]) -> bool {
    let mut depth = 0;
    lexemes.iter().any(|lexeme| {
        match lexeme.kind {
            TokenKind::LeftParen => depth += 1,
            TokenKind::RightParen => depth -= 1,
            _ => {}
        }
        lexeme.kind == TokenKind::Comma && depth == 0
    })
}

struct Reader<'t> {
    text: &'t str,
    list: Vec<Token<'t>>,
    /// Where the last token ends, and in which column.
    end: usize,
    column: usize,
}

impl Reader<'_> {
    fn push(&mut self, kind: Kind, range: Range<usize>) {
        let gap = &self.text[self.end..range.start];
        let text = &self.text[range.clone()];
        let breaks = count_line_ends(gap.as_bytes()) as usize;
        let line = self.list.last().map_or(0, |last| last.line) + breaks;
        let column = advance(self.column, gap);
        self.list.push(Token { kind, text, start: range.start, gap, breaks, line, column });
        self.end = range.end;
        self.column = advance(column, text);
    }

    /// Reads what the scanner has passed over before `end`.
    fn read_comments(&mut self, end: usize) {
        loop {
            let rest = self.text[self.end..end].trim_start_matches(is_white);
            let start = end - rest.len();
            if rest.starts_with('\\') {
                self.push(Kind::Splice, start..start + 1);
            } else if rest.is_empty() {
                return;
            } else {
                let comment = rest[..comment_length(rest)].trim_end_matches(is_white);
                self.push(Kind::Comment, start..start + comment.len());
            }
        }
    }
}

/// The length of the comment that a text starts with. A line continuation may stand anywhere in it.
fn comment_length(text: &str) -> usize {
    let bytes = text.as_bytes();
    let after = |mut at: usize| {
        at += 1;
        loop {
            match bytes[at.min(bytes.len())..] {
                [b'\\', b'\r', b'\n', ..] => at += 3,
                [b'\\', b'\r' | b'\n', ..] => at += 2,
                _ => return at,
            }
        }
    };
    let second = after(0);
    let is_block = bytes.get(second) == Some(&b'*');
    let mut at = after(second);
    while let Some(&byte) = bytes.get(at) {
        let next = after(at);
        match byte {
            b'*' if is_block && bytes.get(next) == Some(&b'/') => return next + 1,
            b'\n' | b'\r' if !is_block => return at,
            _ => at = next,
        }
    }
    text.len()
}
