//! One module for each subcommand.

pub mod batch;
pub mod check;
pub mod compile;
pub mod explain;
pub mod glslang;
mod job;
mod partner;
pub mod reflect;
mod unit;
mod watch;
