//! The least that a device must hold at each precision (ESSL 1.00, 4.5.2 and ESSL 3.00, 4.5.1).
//! Safety can count on no more.

use crate::lang::{Feature, Features, Precision};

/// Whether a device may use fewer than 32 bits.
pub(super) fn is_narrow(precision: Option<Precision>) -> bool {
    matches!(precision, Some(Precision::Low | Precision::Medium))
}

/// The largest integer, whose negative fits too.
pub(super) fn largest_int(precision: Precision, features: &Features) -> u32 {
    let has_full_width = features.has(Feature::FullWidthIntegers);
    let bits = match precision {
        Precision::Low => 8,
        Precision::Medium if has_full_width => 15,
        Precision::Medium => 10,
        Precision::High if has_full_width => 31,
        Precision::High => 16,
    };
    (1 << bits) - 1
}

pub(super) struct Floats {
    /// Every magnitude below this fits.
    pub limit: f64,
    /// Anything smaller may become zero.
    pub least: f64,
    /// Adding this fraction of a number always changes it, however the sum is rounded.
    pub least_relative_step: f64,
}

pub(super) fn floats(precision: Precision) -> Floats {
    // Powers of two, in the order of the fields.
    let exponents = match precision {
        Precision::Low => [1, -7, -8],
        Precision::Medium => [14, -14, -9],
        Precision::High => [62, -62, -20],
    };
    let [limit, least, least_relative_step] = exponents.map(|exponent| 2f64.powi(exponent));
    Floats { limit, least, least_relative_step }
}
