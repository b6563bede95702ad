//! Generic signatures, as the specification writes them: `genType mix(genType, genType, float)`.

use std::fmt;

use super::{Availability, Dimension, Precision, Scalar, Type};

/// A parameter or result type. The generic patterns of one signature vary together: instance `k`
/// of the signature is instance `k` of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pattern {
    Exactly(Type),
    /// A scalar or a vector.
    Generic(Scalar),
    Vector(Scalar),
    SquareMatrix,
    Matrix,
    /// The transpose, a column and a row of the instance's [`Pattern::Matrix`].
    Transposed,
    Column,
    Row,
    /// A float, int or uint sampler.
    Sampler(Dimension),
    /// What the instance's [`Pattern::Sampler`] returns.
    Texel,
}

impl Pattern {
    const MOST_INSTANCES: u8 = 9;

    #[inline]
    fn instance(self, k: u8) -> Option<Type> {
        let texel = || [Scalar::Float, Scalar::Int, Scalar::Uint].get(usize::from(k)).copied();
        let (columns, rows) = (k / 3 + 2, k % 3 + 2);
        match self {
            Self::Exactly(ty) => Some(ty),
            Self::Generic(scalar) => (k < 4).then(|| Type::vector(scalar, k + 1)),
            Self::Vector(scalar) => (k < 3).then(|| Type::vector(scalar, k + 2)),
            Self::SquareMatrix => (k < 3).then(|| Type::matrix(k + 2, k + 2)),
            Self::Matrix => Some(Type::matrix(columns, rows)),
            Self::Transposed => Some(Type::matrix(rows, columns)),
            Self::Column => Some(Type::vector(Scalar::Float, rows)),
            Self::Row => Some(Type::vector(Scalar::Float, columns)),
            Self::Sampler(dimension) => texel().map(|texel| Type::sampler(dimension, texel)),
            Self::Texel => texel().map(|texel| Type::vector(texel, 4)),
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let keyword = |ty: Type| ty.keyword().unwrap_or_default();
        f.write_str(match *self {
            Self::Exactly(ty) => keyword(ty),
            Self::Generic(of) => ["genType", "genIType", "genUType", "genBType"][of as usize],
            Self::Vector(of) => ["vec", "ivec", "uvec", "bvec"][of as usize],
            Self::SquareMatrix => "matN",
            Self::Matrix => "matCxR",
            Self::Transposed => "matRxC",
            Self::Column => "vecR",
            Self::Row => "vecC",
            Self::Sampler(dimension) => {
                return write!(f, "g{}", keyword(Type::sampler(dimension, Scalar::Float)));
            }
            Self::Texel => "gvec4",
        })
    }
}

/// Where a built-in's result gets its precision.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ResultPrecision {
    HighestArgument,
    FirstArgument,
    Fixed(Precision),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Signature {
    pub result: Pattern,
    pub parameters: &'static [Pattern],
    pub availability: Availability,
}

impl Signature {
    /// The result type, if the arguments fit.
    #[inline]
    pub fn apply(&self, arguments: &[Type]) -> Option<Type> {
        if arguments.len() != self.parameters.len() {
            return None;
        }
        let fitting =
            (0..Pattern::MOST_INSTANCES).find(|&k| self.fit(k, arguments) == arguments.len());
        self.result.instance(fitting?)
    }

    /// How many leading arguments fit at best, and the type that the next one would need.
    pub fn best_fit(&self, arguments: &[Type]) -> (usize, Option<Type>) {
        let by_fit = (0..Pattern::MOST_INSTANCES).rev().map(|k| (self.fit(k, arguments), k));
        let (fit, k) = by_fit.max_by_key(|&(fit, _)| fit).unwrap_or_default();
        (fit, self.parameters.get(fit).and_then(|pattern| pattern.instance(k)))
    }

    #[inline]
    fn fit(&self, k: u8, arguments: &[Type]) -> usize {
        let pairs = self.parameters.iter().zip(arguments);
        pairs.take_while(|&(pattern, &ty)| pattern.instance(k) == Some(ty)).count()
    }
}
