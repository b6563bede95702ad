//! `chamfer check`: the verdict on any number of shaders, or on one program.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::arguments::Check;
use super::report::Report;
use super::status::Status;
use super::terminal::Printer;
use super::unit::Unit;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Text, Walk, identify, is_dash};
use crate::project::review::{Includers, Review, review, unknown_stage};
use crate::project::{Finding, Project};

/// What a file or a program comes to, unless it cannot be checked.
type Verdict = Result<Checked, Fault>;

struct Checked {
    shader_count: usize,
    findings: Vec<Finding>,
}

pub fn run(host: &Arc<dyn Host>, arguments: &Check) -> Result<Status, Fault> {
    check_once(arguments, &mut arguments.project(host)?, walk(&**host, &arguments.paths))
}

fn is_folder(host: &dyn Host, path: &Path) -> bool {
    !is_dash(path) && host.is_folder(path)
}

/// A file that is named is checked whatever it is called.
pub fn walk(host: &dyn Host, paths: &[PathBuf]) -> Walk {
    let mut walk = Walk::default();
    for path in paths {
        if is_folder(host, path) {
            walk.add(host, path, usize::MAX);
        } else {
            walk.files.push(Ok(path.clone()));
        }
    }
    walk
}

/// Checks the files of the walk, or with `--link` the program, and prints the report.
pub fn check_once(arguments: &Check, project: &mut Project, walk: Walk) -> Result<Status, Fault> {
    let Check { paths, link, common, .. } = arguments;
    let folders = paths.iter().filter(|path| is_folder(project.host(), path));
    project.folders = folders.map(|folder| identify(project.host(), folder)).collect();
    let verdicts = if *link {
        vec![check_program(project, paths)]
    } else {
        check_files(project, &walk.files)?
    };

    let host = project.host();
    let has_several_files = paths.len() > 1 || !project.folders.is_empty();
    let mut report = Report::new(host, common.format, Printer::stdout(host), has_several_files);
    for verdict in verdicts {
        match verdict {
            Ok(Checked { shader_count, findings }) => report.add(shader_count, &findings)?,
            Err(fault) => report.add_fault(fault),
        }
    }
    if has_several_files || arguments.watch {
        report.show_count();
    }
    report.finish(arguments.deny_warnings)
}

fn check_program(project: &Project, paths: &[PathBuf]) -> Verdict {
    let misuse = || Fault("--link takes two files: a vertex and a fragment shader".into());
    if !project.folders.is_empty() {
        return Err(misuse());
    }
    let unit = Unit::read(project, paths.iter().map(PathBuf::as_path), None)?;
    if unit.lone_shader().is_some() {
        return Err(misuse());
    }
    let (_, findings) = unit.build(|build| build.check());
    Ok(Checked { shader_count: unit.shader_count(), findings })
}

/// In the order of the files, however the work is shared out.
fn check_files(project: &Project, files: &[Result<PathBuf, Fault>]) -> Result<Vec<Verdict>, Fault> {
    let includers = Includers::default();
    let check = |path: &Result<PathBuf, Fault>| check_file(project, &includers, &path.clone()?);
    // One file is checked sooner than threads are started.
    if files.len() <= 1 {
        return Ok(files.iter().map(check).collect());
    }
    // The host's `work` returns nothing, so each file has a cell for its verdict.
    let verdicts: Vec<_> = files.iter().map(|_| OnceLock::new()).collect();
    let work = |at: usize| {
        verdicts[at].get_or_init(|| check(&files[at]));
    };
    let started = project.host().for_each(files.len(), &work);
    started.map_err(|error| Fault::cannot("start", "threads", error))?;
    let taken = verdicts.into_iter().map(OnceLock::into_inner);
    Ok(taken.map(|verdict| verdict.expect("the host calls `work` with each number")).collect())
}

fn check_file(project: &Project, includers: &Includers, path: &Path) -> Verdict {
    let text = Text::read(project.host(), path)?;
    let reviews = review(project, includers, &text)?;
    if reviews.iter().any(|review| review.lacks_stage) {
        return Err(unknown_stage(&text));
    }
    let findings = reviews.iter().flat_map(Review::all).cloned().collect();
    Ok(Checked { shader_count: reviews.len(), findings })
}
