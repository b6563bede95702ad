//! `-O`. Every test that draws, here or elsewhere, draws with and without it.

mod dead_io;
mod keep;
mod passes;
pub mod robustness;
