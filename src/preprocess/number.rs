//! The values of numeric literals.

use crate::lang::Bits;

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
    let value =
        if as_chromium { float_in_chromium(digits) } else { parse(digits).unwrap_or_default() };
    Number { bits: Bits::from_f32(value), overflows: value.is_infinite(), has_suffix }
}

/// What a `double` ends in, in either case.
pub(super) const DOUBLE_SUFFIX: &str = "lf";

/// The nearest `double`.
#[cold]
pub(super) fn double(text: &[u8]) -> Number {
    let value: f64 = parse(&text[..text.len() - DOUBLE_SUFFIX.len()]).unwrap_or_default();
    Number { bits: Bits::from_f64(value), overflows: value.is_infinite(), has_suffix: true }
}

/// The nearest `float`, and then Chromium's.
pub(crate) fn float_values(text: &str) -> [f32; 2] {
    [false, true].map(|as_chromium| float(text.as_bytes(), as_chromium).bits.as_f32())
}

/// The `float` that Chromium reads, which is not always the nearest. It keeps only the digits that
/// 32 bits hold, scales them as a `double`, and takes anything above the largest `float` for
/// infinity, however near it is.
#[inline]
fn float_in_chromium(text: &[u8]) -> f32 {
    /// After this, one more digit might not fit.
    const FULL: u32 = (u32::MAX - 9) / 10;

    // The value is `kept` times ten to the `power`.
    let mut kept = 0_u32;
    let mut power = 0_i64;
    let mut is_fraction = false;
    for (at, &byte) in text.iter().enumerate() {
        match byte {
            b'0'..=b'9' if kept <= FULL => {
                kept = kept * 10 + u32::from(byte - b'0');
                power -= i64::from(is_fraction);
            }
            b'0'..=b'9' => power += i64::from(!is_fraction),
            b'.' => is_fraction = true,
            _ => {
                power += i64::from(exponent(&text[at + 1..]));
                break;
            }
        }
    }
    let value = f64::from(kept) * power_of_ten(power);
    if value > f32::MAX.into() { f32::INFINITY } else { value as f32 }
}

/// What follows the `e` of a `float`, or the nearest `i32` to it.
#[cold]
fn exponent(text: &[u8]) -> i32 {
    parse(text).unwrap_or(if text.starts_with(b"-") { i32::MIN } else { i32::MAX })
}

#[inline(never)]
fn parse<T: std::str::FromStr>(text: &[u8]) -> Option<T> {
    str::from_utf8(text).ok()?.parse().ok()
}

fn power_of_ten(power: i64) -> f64 {
    /// What `powf` gives for a literal with so many decimal places, which is nearly every one.
    const BY_PLACES: [f64; 11] = [1.0, 1e-1, 1e-2, 1e-3, 1e-4, 1e-5, 1e-6, 1e-7, 1e-8, 1e-9, 1e-10];
    /// Past this power, any digits give zero or infinity.
    const FARTHEST: i64 = 100;

    match usize::try_from(-power).ok().and_then(|places| BY_PLACES.get(places)) {
        Some(&scale) => scale,
        None => 10_f64.powf(power.clamp(-FARTHEST, FARTHEST) as f64),
    }
}
