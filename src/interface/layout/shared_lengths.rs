//! The length that a program gives an array of uniforms or blocks which is sized by use.
//!
//! Each stage's subscripts may need another length. The engine sets the array once, so every stage
//! keeps room for the longest.

use crate::interface::{Checked, Declared};
use crate::source::Map;
use crate::tree::Storage;

const STORAGES: [Storage; 3] = [Storage::Uniform, Storage::Block, Storage::Buffer];

#[derive(Default)]
pub(in crate::interface) struct SharedLengths<'a> {
    /// For each of [`STORAGES`], by name.
    longest: [Map<&'a str, u32>; STORAGES.len()],
}

impl<'a> SharedLengths<'a> {
    pub fn of(shaders: impl Iterator<Item = &'a Checked>) -> Self {
        let mut lengths = Self::default();
        for shader in shaders.filter(|shader| shader.is_native()) {
            for (storage, longest) in STORAGES.into_iter().zip(&mut lengths.longest) {
                for array in shader.declared(storage) {
                    let Some(length) = array.array_length() else { continue };
                    let known = longest.entry(array.name()).or_default();
                    *known = length.max(*known);
                }
            }
        }
        lengths
    }

    /// The length that the program has for it, if that is more than its own.
    #[inline]
    pub fn longer(&self, declared: Declared<'_>) -> Option<u32> {
        if !declared.shader.is_native() || !declared.decorations().is_sized_by_use {
            return None;
        }
        let kind = STORAGES.iter().position(|&storage| storage == declared.variable.storage)?;
        let longest = *self.longest[kind].get(declared.name())?;
        (longest > declared.array_length()?).then_some(longest)
    }

    /// Turns how much of something the variable takes in its own stage into the program's amount.
    #[inline]
    pub fn scale(&self, declared: Declared<'_>, amount: u32) -> u32 {
        match self.longer(declared) {
            Some(length) => (amount / declared.array_length().unwrap_or(1)).saturating_mul(length),
            None => amount,
        }
    }
}
