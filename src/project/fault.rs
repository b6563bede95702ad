//! Why work could not be done at all.

use std::fmt::Display;

/// Bad usage, or a file that cannot be read or written: anything but a shader's own errors.
#[derive(Clone)]
pub struct Fault(pub String);

impl Fault {
    pub fn cannot(verb: &str, what: impl Display, cause: impl Display) -> Self {
        Self(format!("cannot {verb} {what}: {cause}"))
    }
}
