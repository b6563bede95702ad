//! Two floats in one `uint`, the first in the low half.

use super::{Folded, Operand};

pub(super) fn pack(pair: Operand<'_>, encode: fn(f32) -> u16) -> Folded {
    Folded::from_fn(1, |_| {
        Ok(u32::from(encode(pair.float(0))) | u32::from(encode(pair.float(1))) << 16)
    })
}

pub(super) fn unpack(packed: Operand<'_>, decode: fn(u16) -> f32) -> Folded {
    Folded::floats(2, |at| decode((packed.bits(0) >> (16 * at)) as u16))
}

pub(super) fn to_snorm(value: f32) -> u16 {
    (value.clamp(-1.0, 1.0) * 32767.0).round() as i16 as u16
}

pub(super) fn from_snorm(bits: u16) -> f32 {
    (f32::from(bits as i16) / 32767.0).max(-1.0)
}

pub(super) fn to_unorm(value: f32) -> u16 {
    (value.clamp(0.0, 1.0) * 65535.0).round() as u16
}

pub(super) fn from_unorm(bits: u16) -> f32 {
    f32::from(bits) / 65535.0
}

pub(super) fn to_half(value: f32) -> u16 {
    half::f16::from_f32(value).to_bits()
}

pub(super) fn from_half(bits: u16) -> f32 {
    half::f16::from_bits(bits).to_f32()
}
