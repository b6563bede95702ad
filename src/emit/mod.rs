//! The back ends. Each reads the IR, and of the source only names and declarations.

pub(crate) mod budget;
mod decimal;
pub(crate) mod glsl;
#[cfg(feature = "naga")]
pub(crate) mod naga;
pub(crate) mod spirv;

use crate::ir::TooLarge;
use crate::source::Span;

/// Why a valid shader cannot be translated.
pub(crate) enum Refusal {
    TooLarge(TooLarge),
    /// The ESSL would break a rule of its own language, which this message states.
    InvalidEssl(String),
    Unsupported {
        message: String,
        span: Option<Span>,
    },
}

impl From<TooLarge> for Refusal {
    fn from(limit: TooLarge) -> Self {
        Self::TooLarge(limit)
    }
}
