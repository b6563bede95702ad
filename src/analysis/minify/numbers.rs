//! The shortest spelling of a float.

use crate::preprocess::float_values;

/// Up to here, an integer of any precision has the value.
const LARGEST_WHOLE: f32 = 255.0;

/// One that has the same value, both as the nearest `float` and as Chromium reads it.
pub fn shortest(literal: &str) -> String {
    let values = float_values(literal);
    let scientific = format!("{:e}", values[0]);
    let Some((mantissa, exponent)) = scientific.split_once('e') else { return literal.to_owned() };
    let digits = mantissa.replace('.', "");
    // How many of the digits come before the point.
    let whole = exponent.parse::<isize>().unwrap_or_default() + 1;
    let power = whole - digits.len().cast_signed();
    let zeros = |count: isize| "0".repeat(count.unsigned_abs());
    let plain = match whole {
        ..=0 => format!(".{}{digits}", zeros(whole)),
        _ if power >= 0 => format!("{digits}{}.", zeros(power)),
        _ => format!("{}.{}", &digits[..whole.unsigned_abs()], &digits[whole.unsigned_abs()..]),
    };
    let spellings = [plain, format!("{digits}e{power}"), literal.to_owned()];
    let same = spellings.into_iter().filter(|spelling| float_values(spelling) == values);
    same.filter(|_| is_in_range(literal))
        .min_by_key(String::len)
        .unwrap_or_else(|| literal.to_owned())
}

/// What is too small for a `float` is zero here, but may not be so to every driver.
fn is_in_range(literal: &str) -> bool {
    float_values(literal)[0].is_normal() || !literal.contains(|digit| matches!(digit, '1'..='9'))
}

pub fn is_whole(literal: &str) -> bool {
    let [nearest, in_chromium] = float_values(literal);
    is_in_range(literal)
        && nearest == in_chromium
        && nearest.fract() == 0.0
        && nearest <= LARGEST_WHOLE
}

/// For one that [`is_whole`].
pub fn as_integer(literal: &str) -> String {
    float_values(literal)[0].to_string()
}
