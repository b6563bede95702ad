//! How a run ends.

/// The exit status. Where several apply, the greatest does.
#[derive(Clone, Copy)]
pub enum Status {
    Valid = 0,
    /// A shader has errors.
    Invalid = 1,
    /// Bad usage, or a file that cannot be read or written.
    Fault = 2,
}
