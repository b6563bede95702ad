//! The constant evaluator, for the checker and the IR alike.
//!
//! A value is its scalars in a flat slice, a matrix's by column. Arguments are taken to be well
//! typed. Nothing here allocates or panics, whatever the numbers are.

mod bit_fields;
mod builtins;
pub(crate) mod chromium;
mod conversions;
mod linear;
mod operators;
mod packing;
mod real;
mod reals;

pub(crate) use builtins::builtin;
pub(crate) use conversions::construct;
pub(crate) use operators::{binary, equal, scalar, unary};

use self::real::Real;
use super::{Bits, Scalar, Shape};

/// How many a `mat4` has.
pub(crate) const MOST_COMPONENTS: usize = 16;

/// A constant scalar, vector or matrix.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Operand<'a> {
    pub shape: Shape,
    pub bits: &'a [Bits],
}

impl Operand<'_> {
    /// Component `at`; a scalar stands for every component.
    fn component(self, at: usize) -> Bits {
        self.bits[at.min(self.bits.len() - 1)]
    }

    fn float(self, at: usize) -> f32 {
        self.component(at).as_f32()
    }

    fn real<R: Real>(self, at: usize) -> R {
        R::of(self.component(at))
    }

    fn len(self) -> usize {
        self.bits.len()
    }

    fn scalar(self) -> Scalar {
        self.shape.scalar
    }
}

/// One scalar of a result.
#[derive(Clone, Copy, Debug)]
enum Component {
    Defined(Bits),
    /// The language leaves it open. This is what its formula gives, or else what Chromium does.
    Undefined(Bits),
}

impl Component {
    const UNDEFINED_ZERO: Self = Self::Undefined(Bits::ZERO);

    fn float(value: impl Real) -> Self {
        Self::Defined(value.bits())
    }

    /// Where it is undefined, zero stands in for a value that is not finite.
    fn float_if(is_defined: bool, value: impl Real) -> Self {
        match value.bits() {
            bits if is_defined => Self::Defined(bits),
            bits if value.into().is_finite() => Self::Undefined(bits),
            _ => Self::UNDEFINED_ZERO,
        }
    }

    fn bool(value: bool) -> Self {
        Self::Defined(Bits::from_bool(value))
    }
}

/// The result of an operation.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Folded {
    bits: [Bits; MOST_COMPONENTS],
    len: usize,
    /// A bit for each component that the language leaves open.
    undefined: u16,
}

impl Folded {
    pub fn bits(&self) -> &[Bits] {
        &self.bits[..self.len]
    }

    pub fn is_undefined(&self) -> bool {
        self.undefined != 0
    }

    fn from_fn(len: usize, mut component: impl FnMut(usize) -> Component) -> Self {
        let mut folded = Self { len, ..Self::default() };
        for at in 0..len {
            let component = component(at);
            let (Component::Defined(bits) | Component::Undefined(bits)) = component;
            folded.bits[at] = bits;
            folded.undefined |= u16::from(matches!(component, Component::Undefined(_))) << at;
        }
        folded
    }

    /// A result of which every component is defined.
    pub fn exact(len: usize, mut component: impl FnMut(usize) -> Bits) -> Self {
        Self::from_fn(len, |at| Component::Defined(component(at)))
    }

    fn floats<R: Real>(len: usize, mut component: impl FnMut(usize) -> R) -> Self {
        Self::from_fn(len, |at| Component::float(component(at)))
    }

    fn bool(value: bool) -> Self {
        Self::from_fn(1, |_| Component::bool(value))
    }
}
