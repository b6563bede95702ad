//! The public types that drive the stages.

mod program;
mod shader;
mod translate;

pub use program::Program;
pub use shader::{Shader, preprocess};
pub use translate::{Output, Target, TranslateOptions, pass_names};
