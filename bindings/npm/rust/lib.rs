//! Chamfer in WebAssembly: a small module for pages, and with the feature `full` one that has all.

#![forbid(unsafe_code)]

#[cfg(feature = "full")]
mod full;

#[cfg(not(feature = "full"))]
mod small;
