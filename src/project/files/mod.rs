//! Files: how they are named, found and read.

mod directives;
mod paths;
mod script_words;
pub mod stage;
mod text;
pub mod uri;
mod walk;

pub use self::directives::{directives, mentions};
pub use self::paths::{identify, is_dash, shortened};
pub use self::script_words::ScriptWords;
pub use self::text::{Language, STDIN_NAME, Text};
pub use self::walk::{PACKAGES, Walk};
