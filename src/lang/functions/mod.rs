//! The built-in functions: one row for each name (ESSL 1.00 and 3.00, section 8).

mod math;
mod patterns;
mod texture;

use super::{Builtin, Feature, Features, Pattern, ResultPrecision, Signature};

#[derive(Clone, Copy, Debug)]
pub(crate) struct BuiltinFunction {
    pub name: &'static str,
    pub op: Builtin,
    pub precision: ResultPrecision,
    /// What it does, in one line.
    pub summary: &'static str,
    pub signatures: &'static [Signature],
}

impl BuiltinFunction {
    /// The overloads that a shader with these features has.
    #[inline]
    pub fn signatures_with(&self, features: &Features) -> impl Iterator<Item = &'static Signature> {
        self.signatures.iter().filter(|signature| features.has(signature.needs))
    }

    pub fn exists_with(&self, features: &Features) -> bool {
        self.signatures_with(features).next().is_some()
    }
}

const COUNT: usize = math::TABLE.len() + texture::TABLE.len();

/// The rows of both files, end to end.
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

/// Rows of the form `"name" operation, precision rule, "summary" { overloads }`. Each overload is
/// `Feature => RESULT(PARAMETERS);`, with the types from [`patterns`].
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
