//! Several numbers in one, the first in the lowest bits (GLSL 4.60, section 8.4).

use super::{Folded, Operand};
use crate::lang::Bits;

/// The integers that stand for 1.0.
const SNORM_ONE: f32 = i16::MAX as f32;
const UNORM_ONE: f32 = u16::MAX as f32;

pub(super) fn pack(pair: Operand<'_>, encode: fn(f32) -> u16) -> Folded {
    let [low, high] = [0, 1].map(|at| u32::from(encode(pair.float(at))));
    Folded::exact(1, |_| Bits::from_u32(low | high << u16::BITS))
}

pub(super) fn unpack(packed: Operand<'_>, decode: fn(u16) -> f32) -> Folded {
    let word = packed.component(0).as_u32();
    let halves = [word as u16, (word >> u16::BITS) as u16];
    Folded::floats(halves.len(), |at| decode(halves[at]))
}

pub(super) fn to_snorm(value: f32) -> u16 {
    (value.clamp(-1.0, 1.0) * SNORM_ONE).round() as i16 as u16
}

pub(super) fn from_snorm(bits: u16) -> f32 {
    // There is one more negative integer than there are positive ones.
    (f32::from(bits as i16) / SNORM_ONE).max(-1.0)
}

pub(super) fn to_unorm(value: f32) -> u16 {
    (value.clamp(0.0, 1.0) * UNORM_ONE).round() as u16
}

pub(super) fn from_unorm(bits: u16) -> f32 {
    f32::from(bits) / UNORM_ONE
}

pub(super) fn to_half(value: f32) -> u16 {
    half::f16::from_f32(value).to_bits()
}

pub(super) fn from_half(bits: u16) -> f32 {
    half::f16::from_bits(bits).to_f32()
}

/// Each component is held between `least` and 1, and `one` is the byte that stands for 1.
pub(super) fn pack_bytes(vector: Operand<'_>, least: f32, one: f32) -> Folded {
    let bytes =
        [0, 1, 2, 3].map(|at| (vector.float(at).clamp(least, 1.0) * one).round() as i32 as u8);
    Folded::exact(1, |_| Bits::from_u32(u32::from_le_bytes(bytes)))
}

pub(super) fn unpack_bytes(packed: Operand<'_>, decode: fn(u8) -> f32) -> Folded {
    let bytes = packed.component(0).as_u32().to_le_bytes();
    Folded::floats(bytes.len(), |at| decode(bytes[at]))
}

pub(super) fn from_signed_byte(byte: u8) -> f32 {
    (f32::from(byte as i8) / f32::from(i8::MAX)).max(-1.0)
}

pub(super) fn pack_double(halves: Operand<'_>) -> Folded {
    let [low, high] = [0, 1].map(|at| u64::from(halves.component(at).as_u32()));
    Folded::floats(1, |_| f64::from_bits(low | high << u32::BITS))
}

pub(super) fn unpack_double(double: Operand<'_>) -> Folded {
    let bits = double.component(0).as_f64().to_bits();
    let halves = [bits as u32, (bits >> u32::BITS) as u32];
    Folded::exact(halves.len(), |at| Bits::from_u32(halves[at]))
}
