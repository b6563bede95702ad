//! A finite float as digits that every reader takes for the same bits.
//!
//! The fewest digits suit only a reader that rounds once. Most read a `double` first, and some
//! take whatever is above the largest float for infinity before they round.

use std::fmt::Write;

use crate::lang::nearly_as_double;

/// Just below the largest float. Its shortest form, `3.4028235e38`, is just above.
const LARGEST: &str = "3.4028234e38";
/// A reader's `double` may be this far off, relative to the number.
const READING_ERROR: f64 = 1e-13;
/// A number this short, with no exponent, is far from the middle between any two floats. A middle
/// is an odd number of 25 bits times a power of two. With seven digits, six at most after the
/// point, a number differs from that by a part in 5⁶ · 2²⁵ or more.
const SURELY_SAFE_LENGTH: usize = 8;

pub(super) fn write(out: &mut String, value: f32) {
    // Most floats in a shader are small whole numbers, which are quicker to print as such.
    let whole = value as u16;
    if f32::from(whole).to_bits() == value.to_bits() {
        out.extend([itoa::Buffer::new().format(whole), ".0"]);
    } else if value.abs() == f32::MAX {
        out.extend([if value < 0.0 { "-" } else { "" }, LARGEST]);
    } else {
        let mut buffer = ryu::Buffer::new();
        let shortest = buffer.format_finite(value);
        if survives_rounding_twice(shortest, value) {
            out.push_str(shortest);
        } else {
            write_nine_digits(out, value);
        }
    }
}

/// So many are never near the middle between two floats. `{:.8e}` would do, but for the 4 KB that
/// it adds to what a page loads.
#[cold]
fn write_nine_digits(out: &mut String, value: f32) {
    const AFTER_POINT: u32 = 100_000_000;
    let sign = if value < 0.0 { "-" } else { "" };
    let size = f64::from(value.abs());
    let power = (size.log2() * std::f64::consts::LOG10_2).floor();
    let digits = (size / 10_f64.powf(power) * f64::from(AFTER_POINT)).round() as u32;
    let (whole, fraction) = (digits / AFTER_POINT, digits % AFTER_POINT);
    write!(out, "{sign}{whole}.{fraction:08}e{}", power as i32).expect("a string takes any text");
}

fn survives_rounding_twice(digits: &str, value: f32) -> bool {
    if digits.len() <= SURELY_SAFE_LENGTH && !digits.bytes().any(|byte| byte == b'e') {
        return true;
    }
    let read = nearly_as_double(digits.trim_start_matches('-').as_bytes());
    let rounds_back = |error: f64| (read * (1.0 + error)) as f32 == value.abs();
    rounds_back(READING_ERROR) && rounds_back(-READING_ERROR)
}
