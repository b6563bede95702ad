//! The public types that drive the stages.

mod back_ends;
mod glsl;
#[cfg(feature = "naga")]
pub mod naga_31;
mod option_names;
mod program;
mod reflect_for;
mod shader;
mod target;
mod translate;

pub(crate) use back_ends::BackEnds;
pub(crate) use glsl::dialect;
pub use program::Program;
pub(crate) use reflect_for::{Bound, Translated};
pub use shader::{Shader, preprocess};
pub use target::{Output, Target, TranslateOptions};
pub use translate::pass_names;
