//! The `chamfer` command. It knows the library by its public API and by `chamfer::analysis`.
//!
//! A [`project`] gives a file and its settings, [`source`] puts each shader in it together, and
//! [`review`] or [`build`] finds what is wrong. That goes to a [`report`] or to the editor, and
//! only then is any [`output`] written.

#![forbid(unsafe_code)]

mod arguments;
mod build;
mod commands;
mod depfile;
mod extensions;
mod finding;
mod lsp;
mod names;
mod outcome;
mod output;
mod project;
mod report;
mod review;
mod source;
mod stage_view;
mod terminal;
mod translation;

use std::process::ExitCode;

use arguments::Command;
use commands::{batch, check, compile, explain, glslang, reflect};
use outcome::{Fault, Status};

fn main() -> ExitCode {
    ExitCode::from(match glslang::arguments() {
        Some(arguments) => glslang::run(arguments) as u8,
        None => run().unwrap_or_else(Fault::show) as u8,
    })
}

fn run() -> Result<Status, Fault> {
    match Command::from_arguments()? {
        Command::Check(arguments) => check::run(&arguments),
        Command::Compile(arguments) => compile::run(&arguments),
        Command::Reflect(arguments) => reflect::run(&arguments),
        Command::Batch => batch::run(),
        Command::Lsp { .. } => lsp::run(),
        Command::Glslang => unreachable!("it reads its own arguments"),
        Command::Explain { code } => explain::run(code.as_deref()),
        Command::Completions { shell } => Command::print_completions(shell),
    }
}
