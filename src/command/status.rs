//! How a run ends.

/// The exit status. A run that meets both a fault and an invalid shader ends with the fault's.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Status {
    Valid = 0,
    /// A shader has errors.
    Invalid = 1,
    /// Bad usage, or a file that cannot be read or written.
    Fault = 2,
}
