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

/// The nearest `float`. As the language asks, one too small to be normal is zero.
pub(super) fn float(text: &str) -> f32 {
    let value: f32 = text.trim_end_matches(['f', 'F']).parse().unwrap_or_default();
    if value.is_subnormal() { 0.0 } else { value }
}
