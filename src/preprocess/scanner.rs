//! Where each token ends, and what kind it is.
//!
//! Nineteen tokens in twenty are [`Simple`]: a short word, a symbol of one character, or a plain
//! decimal number. A table of first bytes and a test of sixteen bytes at once find those, which a
//! generated lexer cannot do. logos finds the other numbers and operators, and comments.

use logos::Logos;
use wide::u8x16;

use super::TokenKind;
use crate::lang::BinaryOp;
use crate::source::{Prefix, Span};

/// How many bytes are tested at once.
const WINDOW: usize = Prefix::BYTES;

/// Stands for each byte of a [hole's token](super::holes). A shader's text ends before any NUL.
pub(super) const MASK: u8 = 0;

/// What the scanner knows of a byte.
#[derive(Clone, Copy)]
// So that an offset into `BYTES` takes no multiplication.
#[repr(align(8))]
struct Byte {
    starts: Start,
    /// The token that a symbol is, unless the next byte is in the group `longer_before`.
    symbol: TokenKind,
    longer_before: Group,
    /// The group that this byte itself is in.
    group: Group,
}

/// What a token that starts with some byte is.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Word,
    Symbol,
    Number,
    Blank,
    LineEnd,
    Hash,
    Hole,
    /// A character that the language does not have.
    Stray,
}

/// A set of bytes, as one bit.
type Group = u8;
const NOTHING: Group = 0;
const DIGITS: Group = 1;
/// The second characters of the longer operators, and of `//` and `/*`.
const OPERATORS: Group = 2;

/// The tokens of one character.
#[rustfmt::skip]
const SYMBOLS: [(u8, TokenKind, Group); 24] = {
    use BinaryOp::*;
    use TokenKind::*;
    [
        (b'(', LeftParen, NOTHING), (b')', RightParen, NOTHING),
        (b'[', LeftBracket, NOTHING), (b']', RightBracket, NOTHING),
        (b'{', LeftBrace, NOTHING), (b'}', RightBrace, NOTHING),
        (b',', Comma, NOTHING), (b':', Colon, NOTHING), (b';', Semicolon, NOTHING),
        (b'?', Question, NOTHING), (b'~', Tilde, NOTHING),
        (b'.', Dot, DIGITS),
        (b'!', Bang, OPERATORS), (b'=', Assign(None), OPERATORS),
        (b'+', Binary(Add), OPERATORS), (b'-', Binary(Subtract), OPERATORS),
        (b'*', Binary(Multiply), OPERATORS), (b'/', Binary(Divide), OPERATORS),
        (b'%', Binary(Remainder), OPERATORS),
        (b'<', Binary(Less), OPERATORS), (b'>', Binary(Greater), OPERATORS),
        (b'&', Binary(BitAnd), OPERATORS), (b'|', Binary(BitOr), OPERATORS),
        (b'^', Binary(BitXor), OPERATORS),
    ]
};

static BYTES: [Byte; 256] = {
    let stray = Byte {
        starts: Start::Stray,
        symbol: TokenKind::Invalid,
        longer_before: NOTHING,
        group: NOTHING,
    };
    let mut bytes = [stray; 256];
    let mut at = 0;
    while at < bytes.len() {
        bytes[at].starts = match at as u8 {
            b'_' | b'a'..=b'z' | b'A'..=b'Z' => Start::Word,
            b'0'..=b'9' => Start::Number,
            b'\n' | b'\r' => Start::LineEnd,
            b'#' => Start::Hash,
            MASK => Start::Hole,
            byte if is_blank(byte) => Start::Blank,
            _ => Start::Stray,
        };
        bytes[at].group = match at as u8 {
            b'0'..=b'9' => DIGITS,
            b'=' | b'+' | b'-' | b'<' | b'>' | b'&' | b'|' | b'^' | b'/' | b'*' => OPERATORS,
            _ => NOTHING,
        };
        at += 1;
    }
    let mut row = 0;
    while row < SYMBOLS.len() {
        let (first, symbol, longer_before) = SYMBOLS[row];
        let byte = &mut bytes[first as usize];
        *byte = Byte { starts: Start::Symbol, symbol, longer_before, ..*byte };
        row += 1;
    }
    bytes
};

impl Byte {
    #[inline(always)]
    fn of(byte: u8) -> &'static Self {
        &BYTES[usize::from(byte)]
    }

    /// Whether this symbol and the byte after it may begin a longer token.
    #[inline(always)]
    fn may_join(&self, next: u8) -> bool {
        self.longer_before & Self::of(next).group != 0
    }
}

/// White space that does not end a line.
pub(super) const fn is_blank(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\x0B' | b'\x0C')
}

/// A place in a text. Copy it to look ahead.
#[derive(Clone, Copy)]
pub(super) struct Scanner<'a> {
    pub text: &'a str,
    /// Where the next token is looked for.
    pub at: u32,
}

/// What one window of the text is enough to tell.
pub(super) enum Simple {
    /// Shorter than a [`Prefix`].
    Word(Prefix),
    Symbol(TokenKind),
    /// `1`, `1.` or `1.5`.
    Number(TokenKind),
    Blank,
    /// With what there is of the white space after it.
    LineEnd,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { text, at: 0 }
    }

    /// What comes next, if it is simple and not near the end of the text. The scanner stays put.
    #[inline(always)]
    pub fn peek_simple(&self) -> Option<(Simple, Span)> {
        let at = self.at as usize;
        // There is room for a window, even after a space.
        let ahead = self.text.as_bytes().get(at..at + 1 + WINDOW)?;
        // Whether one space comes first is too random to branch on.
        let spaces = u32::from(ahead[0] == b' ');
        let window: &[u8; WINDOW] = ahead[spaces as usize..].first_chunk()?;
        let first = Byte::of(window[0]);
        // The commonest come first, since one jump through a table is harder to predict.
        let (simple, length) = if first.starts == Start::Symbol {
            if first.may_join(window[1]) {
                return None;
            }
            (Simple::Symbol(first.symbol), 1)
        } else if first.starts == Start::Word {
            let length = short_run(window, in_word)?;
            (Simple::Word(Prefix::in_window(window, length)), length)
        } else if window[0] == b'\n' || window[0] == b'\r' {
            (Simple::LineEnd, leading(window, is_white))
        } else if window[0].is_ascii_digit() {
            plain_number(window)?
        } else if is_blank(window[0]) {
            (Simple::Blank, 1)
        } else {
            return None;
        };
        let start = self.at + spaces;
        Some((simple, Span::new(start, start + length as u32)))
    }

    /// The next token, whatever it is. Line ends are tokens, and blanks and comments are not.
    #[inline(always)]
    pub fn next(&mut self) -> (TokenKind, Span) {
        loop {
            let start = self.at;
            let Some(rest @ [first, ..]) = self.text.as_bytes().get(start as usize..) else {
                return (TokenKind::End, Span::empty(start));
            };
            let first = Byte::of(*first);
            let (kind, length) = match first.starts {
                Start::Blank => {
                    self.at += 1;
                    continue;
                }
                Start::Word => (TokenKind::Identifier, word_length(rest)),
                Start::LineEnd => (TokenKind::Newline, 1 + usize::from(rest.starts_with(b"\r\n"))),
                Start::Hash => (TokenKind::Hash, 1),
                Start::Hole => (TokenKind::Hole, masked_length(rest)),
                Start::Symbol if rest.get(1).is_some_and(|&next| first.may_join(next)) => {
                    self.by_pattern().unwrap_or((first.symbol, 1))
                }
                Start::Symbol => (first.symbol, 1),
                Start::Number | Start::Stray => {
                    self.by_pattern().unwrap_or_else(|length| (TokenKind::Invalid, length))
                }
            };
            self.at += length as u32;
            if !matches!(kind, TokenKind::Comment) {
                return (kind, Span::new(start, self.at));
            }
        }
    }

    /// The spelling of the next token.
    pub fn next_text(&mut self) -> &'a str {
        self.text.get(self.next().1.range()).unwrap_or_default()
    }

    /// The token that logos finds here and its length, or else the length of what fits no pattern.
    #[inline(never)]
    fn by_pattern(self) -> Result<(TokenKind, usize), usize> {
        let mut lexer = TokenKind::lexer(&self.text[self.at as usize..]);
        match lexer.next() {
            Some(Ok(kind)) => Ok((kind, lexer.span().end)),
            _ => Err(lexer.span().end),
        }
    }

    pub fn skip_to_end(&mut self) {
        self.at = self.text.len() as u32;
    }
}

/// The number that a window starts with, and its length, if it is only digits and perhaps a point.
#[inline(always)]
fn plain_number(window: &[u8; WINDOW]) -> Option<(Simple, usize)> {
    let whole = short_run(window, is_digit)?;
    // Letters and further points would be part of the token, as a suffix, an exponent or a slip.
    let length = short_run(window, |bytes| in_word(bytes) | within(bytes, b'.', b'.'))?;
    if whole == length {
        let is_octal = window[0] == b'0' && length > 1;
        return (!is_octal).then_some((Simple::Number(TokenKind::Int), length));
    }
    // One bit for each byte that is a digit, or the point after the whole part.
    let digits = is_digit(u8x16::from_array(*window)).to_bitmask();
    let point = u32::from(window[whole] == b'.') << whole;
    let is_plain = (digits | point).trailing_ones() as usize == length;
    is_plain.then_some((Simple::Number(TokenKind::Float), length))
}

/// How many letters, digits and underscores `text` starts with.
#[inline(always)]
pub(super) fn word_length(text: &[u8]) -> usize {
    let mut rest = text;
    while let Some((window, after)) = rest.split_first_chunk() {
        if let Some(length) = short_run(window, in_word) {
            return text.len() - rest.len() + length;
        }
        rest = after;
    }
    text.len() - rest.len() + leading(&padded(rest), in_word)
}

#[cold]
fn masked_length(text: &[u8]) -> usize {
    text.iter().take_while(|&&byte| byte == MASK).count()
}

/// The last bytes of a text, and then zeros, which end a word.
#[cold]
fn padded(end: &[u8]) -> [u8; WINDOW] {
    let mut window = [0; WINDOW];
    window[..end.len()].copy_from_slice(end);
    window
}

/// How many of the window's first bytes pass a test, unless all of them do.
#[inline(always)]
fn short_run(window: &[u8; WINDOW], test: impl Fn(u8x16) -> u8x16) -> Option<usize> {
    Some(leading(window, test)).filter(|&length| length < WINDOW)
}

/// How many of the window's first bytes pass a test.
#[inline(always)]
fn leading(window: &[u8; WINDOW], test: impl Fn(u8x16) -> u8x16) -> usize {
    test(u8x16::from_array(*window)).to_bitmask().trailing_ones() as usize
}

/// Blanks and line ends. Tab, line feed, vertical tab, form feed and return are five in a row.
#[inline(always)]
fn is_white(bytes: u8x16) -> u8x16 {
    within(bytes, b'\t', b'\r') | within(bytes, b' ', b' ')
}

#[inline(always)]
fn is_digit(bytes: u8x16) -> u8x16 {
    within(bytes, b'0', b'9')
}

#[inline(always)]
fn in_word(bytes: u8x16) -> u8x16 {
    let lower_case = bytes | u8x16::splat(b'a' - b'A');
    within(lower_case, b'a', b'z') | is_digit(bytes) | within(bytes, b'_', b'_')
}

/// All ones for each byte from `first` to `last`, and zero for the others.
#[inline(always)]
fn within(bytes: u8x16, first: u8, last: u8) -> u8x16 {
    // A byte below `first` wraps round to a large offset, so one comparison tests both ends.
    let offsets = bytes - u8x16::splat(first);
    offsets.min(u8x16::splat(last - first)).simd_eq(offsets)
}
