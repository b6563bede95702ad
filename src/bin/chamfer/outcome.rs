//! How a run ends.

use std::fmt::Display;

use crate::terminal;

/// The exit status. Where several apply, the greatest does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Valid = 0,
    Invalid = 1,
    Fault = 2,
}

/// Bad usage, or a file that cannot be read or written: anything but a shader's own errors.
#[derive(Clone)]
pub struct Fault(pub String);

impl Fault {
    pub fn cannot(verb: &str, what: impl Display, cause: impl Display) -> Self {
        Self(format!("cannot {verb} {what}: {cause}"))
    }

    /// Prints it as one line.
    pub fn show(self) -> Status {
        terminal::remark(&format!("error: {}", self.0));
        Status::Fault
    }
}
