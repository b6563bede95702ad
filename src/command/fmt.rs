//! `chamfer fmt`: lays out the shaders of any number of files.

use std::path::{Path, PathBuf};
use std::slice;
use std::sync::Arc;

use clap::Args;

use super::arguments::project_of;
use super::check::walk;
use super::original::Original;
use super::rewrite::rewrite;
use super::status::Status;
use super::terminal::{self, Printer};
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Language, Text, is_dash};
use crate::project::parallel::in_parallel;
use crate::project::printable::printable;
use crate::project::settings::Layer;
use crate::project::{Project, edit, format};
use crate::source::Set;

// The doc comments are the text of `--help`.
#[derive(Args)]
pub struct Fmt {
    /// Files or folders; - is standard input to standard output
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write nothing, list the files that would change, and exit with status 1 if there are any
    #[arg(long)]
    check: bool,
    #[command(flatten)]
    original: Original,
}

/// A file and its new content.
type Formatted = (Arc<Text>, String);

pub fn run(shared_host: &Arc<dyn Host>, arguments: &Fmt) -> Result<Status, Fault> {
    let host = &**shared_host;
    let Fmt { paths, check, original } = arguments;
    original.check_use(host, paths)?;
    if paths.len() > 1 && paths.iter().any(|path| is_dash(path)) {
        return Err(Fault("fmt takes standard input alone, or files and folders".into()));
    }
    let project = project_of(shared_host, paths, Layer::default());
    // A copy's text has no file to go back to.
    if !check && (is_dash(&paths[0]) || original.path.is_some()) {
        let (file, content) = formatted(&project, original, &paths[0])?;
        Printer::stdout(host).print(file.encode(&content)?)?;
        return Ok(Status::Valid);
    }
    let files = walk(host, paths).files;
    let mut faults = Vec::new();
    let mut changes = Vec::new();
    let mut seen = Set::default();
    for outcome in in_parallel(host, &files, |path| formatted(&project, original, &path.clone()?))?
    {
        match outcome {
            Ok((file, content)) if content == file.content => {}
            Ok((file, _)) if !seen.insert(file.identity.clone()) => {}
            Ok(change) => changes.push(change),
            Err(fault) => faults.push(fault),
        }
    }
    if *check {
        let names = changes.iter().map(|(file, _)| printable(&file.path.to_string_lossy()) + "\n");
        Printer::stdout(host).print(names.collect::<String>())?;
    } else {
        // Each by itself, so that one which cannot be written does not hold back the rest.
        let written = in_parallel(host, &changes, |change| rewrite(host, slice::from_ref(change)))?;
        faults.extend(written.into_iter().filter_map(Result::err));
    }
    for fault in &faults {
        terminal::show_fault(host, fault);
    }
    Ok(if !faults.is_empty() {
        Status::Fault
    } else if *check && !changes.is_empty() {
        Status::Invalid
    } else {
        Status::Valid
    })
}

fn formatted(project: &Project, original: &Original, path: &Path) -> Result<Formatted, Fault> {
    let file = original.read(project.host(), path)?;
    // A pattern such as `*` names files of every kind.
    if !is_dash(path) && !Language::may_hold_shaders(&file.path) && !format::reads_as_shader(&file)
    {
        return Err(Fault::cannot(
            "format",
            path.display(),
            "neither its name nor its text is a shader's",
        ));
    }
    let content = edit::apply(&file.content, &format::edits(project, &file, None)?);
    Ok((file, content))
}
