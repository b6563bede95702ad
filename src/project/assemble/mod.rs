//! From what people write to the one text that a browser would get.
//!
//! A file holds [`Snippet`]s: itself, or the shaders in its strings. An [`Assembly`] is one of them
//! under its prelude and with its includes, and knows where each of its bytes came from.

mod assembler;
mod assembly;
mod html;
mod script;
mod snippet;
mod unrolled;

pub use assembler::assemble;
pub use assembly::{Assembly, Place};
pub use snippet::{Snippet, script_words};

/// What stands in for a `${...}` that shares its line with code. Nothing declares it.
pub const HIDDEN: &str = "HIDDEN_TEXT";
