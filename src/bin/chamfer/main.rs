//! The `chamfer` program: the library's commands, on this machine's files, threads and terminal.

#![forbid(unsafe_code)]

mod machine;
mod streams;
mod watcher;

use std::env;
use std::process::ExitCode;
use std::sync::Arc;

fn main() -> ExitCode {
    ExitCode::from(chamfer::command::run(Arc::new(machine::Machine), env::args_os()))
}
