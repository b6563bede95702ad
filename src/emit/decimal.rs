//! A finite float as digits that every reader takes for the same bits.
//!
//! The fewest digits suit only a reader that rounds once. Most read a `double` first, and some
//! take whatever is above the largest float for infinity before they round.

use std::borrow::Cow;

/// Just below the largest float. Its shortest form, `3.4028235e38`, is just above.
const LARGEST: [&str; 2] = ["3.4028234e38", "-3.4028234e38"];
/// A reader's `double` may be this far off, relative to the number.
const READING_ERROR: f64 = 1e-13;

pub(super) fn of(value: f32, buffer: &mut ryu::Buffer) -> Cow<'_, str> {
    if value.abs() == f32::MAX {
        return LARGEST[usize::from(value < 0.0)].into();
    }
    let shortest = buffer.format_finite(value);
    let read: f64 = shortest.parse().unwrap_or(f64::NAN);
    let rounds_back = |error: f64| (read * (1.0 + error)) as f32 == value;
    if rounds_back(READING_ERROR) && rounds_back(-READING_ERROR) {
        return shortest.into();
    }
    // Nine digits are never near the middle between two floats.
    format!("{value:.8e}").into()
}
