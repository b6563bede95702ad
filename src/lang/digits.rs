//! Reading a decimal number as Chromium does.

/// The value of a literal with no sign or suffix. It keeps only the digits that 32 bits hold, and
/// scales them as a `double`, so nine digits or fewer are read to within a few parts in 10¹⁶.
#[inline]
pub(crate) fn nearly_as_double(text: &[u8]) -> f64 {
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
    f64::from(kept) * power_of_ten(power)
}

/// What follows the `e` of a `float`, or the nearest `i32` to it.
#[cold]
fn exponent(text: &[u8]) -> i32 {
    let value = str::from_utf8(text).ok().and_then(|digits| digits.parse().ok());
    value.unwrap_or(if text.starts_with(b"-") { i32::MIN } else { i32::MAX })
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
