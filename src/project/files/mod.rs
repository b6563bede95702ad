//! Files: how they are named, found and read.

mod encoding;
mod foreign;
mod glance;
pub mod native_stage;
pub mod nesting;
mod paths;
pub mod stack;
pub mod stage;
mod text;
pub mod uri;
mod walk;
mod words;

pub use self::foreign::{is_f_sharp, is_foreign};
pub use self::glance::{code_words, directives, mentions};
pub use self::paths::{identify, is_dash, is_folder, shortened};
pub use self::text::{Language, STDIN_NAME, Text, read_bytes};
pub use self::walk::{LYGIA, PACKAGES, Walk};
