//! The back ends. Each writes a module of the IR, and knows nothing else of the shader.

pub(crate) mod budget;
mod decimal;
pub(crate) mod glsl;
#[cfg(feature = "naga")]
pub(crate) mod naga;
pub(crate) mod spirv;

use crate::diagnostic::Report;
use crate::ir::TooLarge;
use crate::source::Span;

/// Why a valid shader cannot be translated.
pub(crate) enum Refusal {
    TooLarge(TooLarge),
    /// The ESSL would break a rule of its own language, which this message states.
    InvalidEssl(String),
    /// The text must state what only linking settles, and linking gives this error.
    Unlinkable(Report),
    /// The target has no way to say something that the shader does.
    Unsupported {
        message: String,
        /// `None` for what belongs to the shader as a whole.
        span: Option<Span>,
    },
}

impl From<TooLarge> for Refusal {
    fn from(limit: TooLarge) -> Self {
        Self::TooLarge(limit)
    }
}
