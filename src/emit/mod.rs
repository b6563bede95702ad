//! The back ends. Each reads the IR and nothing earlier.

pub(crate) mod spirv;
