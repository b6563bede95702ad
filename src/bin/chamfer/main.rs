//! The `chamfer` command.

mod batch;
mod build;
mod names;

use std::process::ExitCode;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Answer requests in JSON, one a line, from standard input
    Batch,
}

fn main() -> ExitCode {
    let Command::Batch = Command::parse();
    match batch::run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(_) => ExitCode::from(2),
    }
}
