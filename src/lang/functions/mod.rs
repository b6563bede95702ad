//! The built-in functions: one row for each name.

mod math;
mod texture;

use super::{Availability, Builtin, Pattern, ResultPrecision, Signature};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltinFunction {
    pub name: &'static str,
    pub op: Builtin,
    pub precision: ResultPrecision,
    /// What it does, in one line.
    pub summary: &'static str,
    pub signatures: &'static [Signature],
}

const COUNT: usize = math::TABLE.len() + texture::TABLE.len();

pub(crate) static TABLE: [BuiltinFunction; COUNT] = {
    let mut table = [math::TABLE[0]; COUNT];
    let (first, second) = table.split_at_mut(math::TABLE.len());
    first.copy_from_slice(math::TABLE);
    second.copy_from_slice(texture::TABLE);
    table
};

const ANY: Availability = Availability::ALWAYS;
const V100: Availability = Availability::ONLY_100;
const V300: Availability = Availability::SINCE_300;

const fn signature(
    availability: Availability,
    result: Pattern,
    parameters: &'static [Pattern],
) -> Signature {
    Signature { result, parameters, availability }
}

/// `"name" operation, precision rule, "summary" { availability => result(parameters); ... }`
macro_rules! table {
    ($($name:literal $op:expr, $precision:expr, $summary:literal {
        $($availability:expr => $result:ident($($parameter:expr),*);)+
    })+) => {
        &[$(super::BuiltinFunction {
            name: $name,
            op: $op,
            precision: $precision,
            summary: $summary,
            signatures: &[$(super::signature($availability, $result, &[$($parameter),*])),+],
        }),+]
    };
}
use table;

/// Short names for the tables' patterns.
mod patterns {
    use super::super::Pattern::{self, Exactly, Generic, Vector};
    use super::super::{Scalar, Type};

    pub const GEN: Pattern = Generic(Scalar::Float);
    pub const GEN_I: Pattern = Generic(Scalar::Int);
    pub const GEN_U: Pattern = Generic(Scalar::Uint);
    pub const GEN_B: Pattern = Generic(Scalar::Bool);
    pub const VEC: Pattern = Vector(Scalar::Float);
    pub const IVEC: Pattern = Vector(Scalar::Int);
    pub const UVEC: Pattern = Vector(Scalar::Uint);
    pub const BVEC: Pattern = Vector(Scalar::Bool);
    pub const FLOAT: Pattern = Exactly(Type::FLOAT);
    pub const INT: Pattern = Exactly(Type::INT);
    pub const UINT: Pattern = Exactly(Type::UINT);
    pub const BOOL: Pattern = Exactly(Type::BOOL);
    pub const VEC2: Pattern = Exactly(Type::VEC2);
    pub const VEC3: Pattern = Exactly(Type::VEC3);
    pub const VEC4: Pattern = Exactly(Type::VEC4);
    pub const IVEC2: Pattern = Exactly(Type::vector(Scalar::Int, 2));
    pub const IVEC3: Pattern = Exactly(Type::vector(Scalar::Int, 3));
}
