//! Two floats in one `uint`, the first in the low half.

use super::{Folded, Operand};
use crate::lang::Bits;

pub(super) fn pack(pair: Operand<'_>, encode: fn(f32) -> u16) -> Folded {
    let [low, high] = [0, 1].map(|at| u32::from(encode(pair.float(at))));
    Folded::exact(1, |_| Bits::from_u32(low | high << u16::BITS))
}

pub(super) fn unpack(packed: Operand<'_>, decode: fn(u16) -> f32) -> Folded {
    Folded::floats(2, |at| decode((packed.component(0).as_u32() >> (u16::BITS * at as u32)) as u16))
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
