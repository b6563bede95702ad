//! The built-in functions: one row for each name (GLSL 4.60 and ESSL 3.20, section 8).

mod bits;
mod legacy_texture;
mod math;
mod memory;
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

    /// If not, only the native specs have any overload of it.
    pub fn is_in_browsers(&self) -> bool {
        self.signatures.iter().any(|signature| signature.needs.is_in_browsers())
    }
}

/// The rows of all the files, end to end. Where several have the same operation, the first that a
/// version has gives its usual name.
pub(crate) static TABLE: [BuiltinFunction; super::total_length(PARTS)] = super::joined(PARTS);
const PARTS: &[&[BuiltinFunction]] =
    &[math::TABLE, texture::TABLE, legacy_texture::TABLE, bits::TABLE, memory::TABLE];

const fn signature(
    needs: Feature,
    result: &'static Pattern,
    parameters: &'static [&'static Pattern],
) -> Signature {
    if needs.is_built() {
        Signature { result, parameters, needs }
    } else {
        Signature { result: patterns::VOID, parameters: &[], needs }
    }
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
            summary: if $(crate::lang::Feature::$feature.is_built())||+ { $summary } else { "" },
            signatures: &[$(super::signature(crate::lang::Feature::$feature, $result, &[$($parameter),*])),+],
        }),+]
    };
}
use table;
