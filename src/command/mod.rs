//! The commands of `chamfer`, for any [`Host`].

// A project gives the shaders, `build` or the project's review finds what is wrong, that goes to a
// `report`, and only then is any `output` written.

// A `Unit` is the shader or program that files give, and a `Build` takes it through the compiler. A
// `Job` is a run of `compile` or `reflect`, with a unit for each partner of the shader.

// What the commands share.
mod arguments;
mod build;
mod census;
mod depfile;
mod extensions;
mod fix;
mod form;
mod job;
mod original;
mod output;
mod partner;
mod report;
mod rewrite;
mod stage_view;
mod status;
mod terminal;
mod translation;
mod unit;

// One for each command.
mod batch;
mod check;
mod compile;
mod explain;
mod fmt;
mod glslang;
mod lsp;
mod minify;
mod reflect;
mod types;
mod watch;

mod bundler;

use std::ffi::OsString;
use std::sync::Arc;

use clap::Parser;

use self::arguments::Command;
pub use self::batch::{answer_line, answer_line_for_gl};
pub use self::bundler::Bundler;
use self::status::Status;
use crate::host::Host;
use crate::project::fault::Fault;

/// Runs a command line, and gives its exit status.
///
/// The first argument is the name of the program. Under the name `glslangValidator` or `glslang`,
/// the rest are those of `chamfer glslang`.
///
/// ```no_run
/// # fn check(host: std::sync::Arc<dyn chamfer::host::Host>) {
/// let status = chamfer::command::run(host, ["chamfer", "check", "shaders"]);
/// # }
/// ```
pub fn run(host: Arc<dyn Host>, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let words: Vec<OsString> = arguments.into_iter().map(Into::into).collect();
    if let Some(rest) = glslang::arguments_if_called(&words) {
        return glslang::run(&host, rest) as u8;
    }
    let outcome = match Command::try_parse_from(words) {
        Ok(command) => dispatch(&host, command),
        Err(stop) => arguments::help_or_fault(&*host, &stop),
    };
    let status = outcome.unwrap_or_else(|fault| {
        terminal::show_fault(&*host, &fault);
        Status::Fault
    });
    status as u8
}

fn dispatch(host: &Arc<dyn Host>, command: Command) -> Result<Status, Fault> {
    match command {
        Command::Check(arguments) if arguments.watch => watch::run(host, &arguments),
        Command::Check(arguments) => check::run(host, &arguments),
        Command::Fmt(arguments) => fmt::run(host, &arguments),
        Command::Compile(arguments) => compile::run(host, &arguments),
        Command::Reflect(arguments) => reflect::run(host, &arguments),
        Command::Types(arguments) => types::run(host, &arguments),
        Command::Batch => batch::run(host),
        Command::Lsp { .. } => lsp::run(host),
        Command::Glslang => unreachable!("`run` hands it its arguments before clap sees them"),
        Command::Explain { code } => explain::run(&**host, code.as_deref()),
        Command::Completions { shell } => arguments::print_completions(&**host, shell),
    }
}
