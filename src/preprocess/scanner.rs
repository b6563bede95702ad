//! Where each token ends, and what kind it is.
//!
//! Words, blanks and punctuation are five sixths of a shader, and a table and a test of sixteen
//! bytes at once find them. logos finds what needs a pattern: numbers, operators and comments.

use logos::Logos;
use wide::u8x16;

use super::TokenKind::{self, *};
use crate::source::Span;

#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub text: &'a str,
    /// Where the next token is looked for.
    pub at: usize,
}

#[rustfmt::skip]
const SINGLES: [(u8, TokenKind); 13] = [
    (b'(', LeftParen), (b')', RightParen), (b'[', LeftBracket), (b']', RightBracket),
    (b'{', LeftBrace), (b'}', RightBrace), (b',', Comma), (b':', Colon), (b';', Semicolon),
    (b'?', Question), (b'~', Tilde), (b'#', Hash), (b'\n', Newline),
];

/// What each byte starts. [`Invalid`] stands for whatever a pattern has to tell.
static STARTS: [TokenKind; 256] = {
    let (mut starts, mut at) = ([Invalid; 256], 0);
    while at < starts.len() {
        match at as u8 {
            b'_' | b'a'..=b'z' | b'A'..=b'Z' => starts[at] = Identifier,
            byte if is_blank(byte) => starts[at] = Ignored,
            _ => {}
        }
        if at < SINGLES.len() {
            starts[SINGLES[at].0 as usize] = SINGLES[at].1;
        }
        at += 1;
    }
    starts
};

pub(super) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0B' | b'\x0C')
}

impl Scanner<'_> {
    /// The next token, line ends included.
    #[inline(always)]
    pub fn next(&mut self) -> (TokenKind, Span) {
        let bytes = self.text.as_bytes();
        loop {
            // Whether one space comes first is too random to branch on.
            let start = self.at + usize::from(bytes.get(self.at) == Some(&b' '));
            let Some(&first) = bytes.get(start) else {
                self.at = start;
                return (End, Span::new(start as u32, start as u32));
            };
            let (kind, length) = match STARTS[usize::from(first)] {
                Identifier => (Identifier, run_length(&bytes[start..], in_word)),
                Invalid => by_pattern(&self.text[start..]),
                single => (single, 1),
            };
            self.at = start + length;
            if !matches!(kind, Ignored) {
                return (kind, Span::new(start as u32, self.at as u32));
            }
        }
    }

    /// Passes over empty lines and indentation.
    #[inline]
    pub fn skip_white_space(&mut self) {
        let is_white = |bytes| within(bytes, b'\t', b'\r') | within(bytes, b' ', b' ');
        self.at += run_length(&self.text.as_bytes()[self.at..], is_white);
    }
}

#[inline]
fn by_pattern(text: &str) -> (TokenKind, usize) {
    let mut lexer = TokenKind::lexer(text);
    (lexer.next().and_then(Result::ok).unwrap_or(Invalid), lexer.span().end)
}

#[inline(always)]
fn in_word(bytes: u8x16) -> u8x16 {
    let lower_case = bytes | u8x16::splat(0x20);
    within(lower_case, b'a', b'z') | within(bytes, b'0', b'9') | within(bytes, b'_', b'_')
}

#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    let offsets = bytes - u8x16::splat(first);
    offsets.min(u8x16::splat(last - first)).simd_eq(offsets)
}

/// How many of the first bytes pass a test that NUL fails.
#[inline(always)]
fn run_length(text: &[u8], test: impl Fn(u8x16) -> u8x16) -> usize {
    let mut length = 0;
    loop {
        let window =
            text[length..].first_chunk().copied().unwrap_or_else(|| padded(&text[length..]));
        match test(u8x16::from_array(window)).to_bitmask().trailing_ones() {
            16 => length += 16,
            passed => return length + passed as usize,
        }
    }
}

#[cold]
fn padded(end: &[u8]) -> [u8; 16] {
    std::array::from_fn(|at| end.get(at).copied().unwrap_or(0))
}
