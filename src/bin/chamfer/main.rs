//! The `chamfer` command. It knows the library only by its public API.
//!
//! A command reads [`input`], takes it through [`build`], shows what was found with [`report`],
//! and only then writes any [`output`].

#![forbid(unsafe_code)]

mod arguments;
mod build;
mod commands;
mod input;
mod names;
mod outcome;
mod output;
mod report;
mod stage;
mod terminal;

use std::process::ExitCode;

use arguments::Command;
use commands::{batch, check, compile, explain, reflect};
use outcome::{Fault, Status};

fn main() -> ExitCode {
    ExitCode::from(run().unwrap_or_else(Fault::show) as u8)
}

fn run() -> Result<Status, Fault> {
    match Command::from_arguments()? {
        Command::Check(arguments) => check::run(&arguments),
        Command::Compile(arguments) => compile::run(&arguments),
        Command::Reflect(arguments) => reflect::run(&arguments),
        Command::Batch => batch::run(),
        Command::Explain { code } => explain::run(code.as_deref()),
    }
}
