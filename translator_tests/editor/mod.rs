//! The language server.

mod diagnostics;
mod neovim;
mod questions;
mod stdio;
