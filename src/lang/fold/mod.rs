//! The constant evaluator, for the checker and the IR alike.
//!
//! A value is its scalars' bits in a flat slice: matrices by column, `bool` as 0 or 1. Arguments
//! are taken to be well typed. Nothing here allocates or panics, whatever the numbers are.

mod builtins;
pub(crate) mod chromium;
mod linear;
mod operators;
mod packing;

pub(crate) use builtins::builtin;
pub(crate) use operators::{binary, construct, equal, scalar, unary};

use super::{Scalar, Shape};

/// A constant scalar, vector or matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<'a> {
    pub shape: Shape,
    pub bits: &'a [u32],
}

impl Operand<'_> {
    /// Component `at`; a scalar stands for every component.
    fn bits(self, at: usize) -> u32 {
        self.bits[at.min(self.bits.len() - 1)]
    }

    fn float(self, at: usize) -> f32 {
        f32::from_bits(self.bits(at))
    }

    fn len(self) -> usize {
        self.bits.len()
    }

    fn scalar(self) -> Scalar {
        self.shape.scalar
    }
}

/// The result of an operation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Folded {
    bits: [u32; 16],
    len: usize,
    /// The language leaves this result open, and `bits` is what Chromium makes of it.
    pub undefined: bool,
}

impl Folded {
    pub fn bits(&self) -> &[u32] {
        &self.bits[..self.len]
    }

    fn from_fn(len: usize, mut component: impl FnMut(usize) -> Component) -> Self {
        let mut folded = Self { len, ..Self::default() };
        for (at, slot) in folded.bits[..len].iter_mut().enumerate() {
            let (Ok(bits) | Err(bits)) = component(at).inspect_err(|_| folded.undefined = true);
            *slot = bits;
        }
        folded
    }

    pub fn exact(len: usize, mut component: impl FnMut(usize) -> u32) -> Self {
        Self::from_fn(len, |at| Ok(component(at)))
    }

    fn floats(len: usize, mut component: impl FnMut(usize) -> f32) -> Self {
        Self::from_fn(len, |at| Ok(component(at).to_bits()))
    }
}

/// One scalar's bits; an `Err` holds those that stand in for an undefined result.
type Component = Result<u32, u32>;
