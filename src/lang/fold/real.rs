//! `float` and `double` behind one name, so that each formula is written once and rounds as its
//! own type does.

use std::ops::{Add, Div, Mul, Neg, Sub};

use crate::lang::Bits;

pub(super) trait Real:
    Copy
    + PartialOrd
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Into<f64>
    + std::iter::Sum
{
    const ZERO: Self;
    const ONE: Self;
    const LEAST_NORMAL: f64;

    fn nearest(value: f64) -> Self;
    fn of(bits: Bits) -> Self;
    fn bits(self) -> Bits;

    /// For a function that is exact, or rounds correctly, so that the wider type changes nothing.
    fn through(self, function: fn(f64) -> f64) -> Self {
        Self::nearest(function(self.into()))
    }
}

impl Real for f32 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const LEAST_NORMAL: f64 = f32::MIN_POSITIVE as f64;

    fn nearest(value: f64) -> Self {
        value as f32
    }

    fn of(bits: Bits) -> Self {
        bits.as_f32()
    }

    fn bits(self) -> Bits {
        Bits::from_f32(self)
    }
}

impl Real for f64 {
    const ZERO: Self = 0.0;
    const ONE: Self = 1.0;
    const LEAST_NORMAL: f64 = f64::MIN_POSITIVE;

    fn nearest(value: f64) -> Self {
        value
    }

    fn of(bits: Bits) -> Self {
        bits.as_f64()
    }

    fn bits(self) -> Bits {
        Bits::from_f64(self)
    }
}
