//! The values of numeric literals.

/// The bits of a decimal, octal or hexadecimal literal, or `None` if 32 do not hold it.
pub(super) fn integer(text: &str) -> Option<u32> {
    let text = text.trim_end_matches(['u', 'U']);
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => u32::from_str_radix(&text[2..], 16),
        [b'0', ..] => u32::from_str_radix(text, 8),
        _ => text.parse(),
    }
    .ok()
}

/// The nearest `float`, subnormal ones included.
pub(super) fn float(text: &str) -> f32 {
    text.trim_end_matches(['f', 'F']).parse().unwrap_or_default()
}

/// The `float` that Chromium reads. It keeps only the digits that 32 bits hold, scales them as a
/// `double`, and takes anything above the largest `float` for infinity, however near it is.
pub(super) fn float_in_chromium(text: &str) -> f32 {
    /// After this, one more digit might not fit.
    const FULL: u32 = (u32::MAX - 9) / 10;
    /// Past this power of ten, any digits give zero or infinity.
    const FARTHEST: i64 = 100;

    let text = text.trim_end_matches(['f', 'F']);
    let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let overflowed = if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
    let mut power = i64::from(exponent.parse().unwrap_or(overflowed));
    let mut kept = 0_u32;
    let mut is_fraction = false;
    for digit in digits.bytes() {
        if digit == b'.' {
            is_fraction = true;
        } else if kept <= FULL {
            kept = kept * 10 + u32::from(digit - b'0');
            power -= i64::from(is_fraction);
        } else {
            power += i64::from(!is_fraction);
        }
    }
    let value = f64::from(kept) * 10_f64.powf(power.clamp(-FARTHEST, FARTHEST) as f64);
    if value > f32::MAX.into() { f32::INFINITY } else { value as f32 }
}
