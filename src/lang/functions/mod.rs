//! The built-in functions: one row for each name.

mod math;
mod patterns;
mod texture;

use super::{Builtin, Feature, Pattern, ResultPrecision, Signature};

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

const fn signature(
    needs: Feature,
    result: &'static Pattern,
    parameters: &'static [&'static Pattern],
) -> Signature {
    Signature { result, parameters, needs }
}

/// `"name" operation, precision rule, "summary" { feature => result(parameters); ... }`
macro_rules! table {
    ($($name:literal $op:expr, $precision:expr, $summary:literal {
        $($feature:ident => $result:ident($($parameter:ident),*);)+
    })+) => {
        &[$(super::BuiltinFunction {
            name: $name,
            op: $op,
            precision: $precision,
            summary: $summary,
            signatures: &[$(super::signature(crate::lang::Feature::$feature, $result, &[$($parameter),*])),+],
        }),+]
    };
}
use table;
