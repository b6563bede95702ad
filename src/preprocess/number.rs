//! The values of numeric literals.

use lexical_parse_float::FromLexical;
use logos::Logos;

use super::TokenKind;
use crate::lang::{Bits, nearly_as_double};

pub(super) struct Number {
    pub bits: Bits,
    /// It is too large for its type, and `bits` are the largest integer or infinity.
    pub overflows: bool,
    pub has_suffix: bool,
}

#[inline]
pub(super) fn int_or_uint(text: &[u8]) -> Number {
    let value = integer(text);
    Number {
        bits: Bits::from_u32(value.unwrap_or(u32::MAX)),
        overflows: value.is_none(),
        has_suffix: matches!(text, [.., b'u' | b'U']),
    }
}

/// The value of a decimal, octal or hexadecimal literal, or `None` if 32 bits do not hold it.
#[inline]
pub(crate) fn integer(mut text: &[u8]) -> Option<u32> {
    while let [bare @ .., b'u' | b'U'] = text {
        text = bare;
    }
    let (digits, radix) = match text {
        [b'0', b'x' | b'X', digits @ ..] => (digits, 16),
        [b'0', ..] => (text, 8),
        _ => (text, 10),
    };
    let mut value = 0_u32;
    for &digit in digits {
        value = value.checked_mul(radix)?.checked_add(char::from(digit).to_digit(radix)?)?;
    }
    Some(value)
}

/// The nearest `float`, subnormal ones included, or else Chromium's.
#[inline]
pub(super) fn float(text: &[u8], as_chromium: bool) -> Number {
    let (digits, has_suffix) = match text {
        [bare @ .., b'f' | b'F'] => (bare, true),
        _ => (text, false),
    };
    let value = if as_chromium { float_in_chromium(digits) } else { nearest(digits) };
    Number { bits: Bits::from_f32(value), overflows: value.is_infinite(), has_suffix }
}

/// What a `double` ends in, in either case.
pub(super) const DOUBLE_SUFFIX: &str = "lf";

/// The nearest `double`.
#[cold]
pub(super) fn double(text: &[u8]) -> Number {
    let value: f64 = nearest(&text[..text.len() - DOUBLE_SUFFIX.len()]);
    Number { bits: Bits::from_f64(value), overflows: value.is_infinite(), has_suffix: true }
}

/// The nearest `float`, and then Chromium's.
pub(crate) fn float_values(text: &str) -> [f32; 2] {
    [false, true].map(|as_chromium| float(text.as_bytes(), as_chromium).bits.as_f32())
}

#[inline(never)]
fn nearest<T: FromLexical + Default>(digits: &[u8]) -> T {
    T::from_lexical(digits).unwrap_or_default()
}

/// The `float` that Chromium reads, which is not always the nearest. It takes anything above the
/// largest `float` for infinity, however near it is.
#[inline]
fn float_in_chromium(digits: &[u8]) -> f32 {
    let value = nearly_as_double(digits);
    if value > f32::MAX.into() { f32::INFINITY } else { value as f32 }
}

/// The kind and length of the number that `text` starts with, if nothing but swizzles follows it.
pub(super) fn before_swizzle(text: &str) -> Option<(TokenKind, usize)> {
    // Logos finds the longest token, so it is shown only the text before a point. The first point
    // after a whole number in decimal is that number's own.
    let points = text.match_indices('.').take(2).map(|(at, _)| text.split_at(at));
    points.filter(|(number, _)| !number.bytes().all(|byte| byte.is_ascii_digit())).find_map(
        |(number, rest)| {
            let mut lexer = TokenKind::lexer(number);
            let kind = lexer.next()?.ok().filter(|&kind| kind != TokenKind::Invalid)?;
            let is_swizzles = rest[1..]
                .split('.')
                .all(|part| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_lowercase()));
            (is_swizzles && lexer.remainder().is_empty()).then_some((kind, number.len()))
        },
    )
}
