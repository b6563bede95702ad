//! `chamfer check`: the verdict on any number of shaders, or on one program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::arguments::Check;
use super::census::Census;
use super::report::Report;
use super::status::Status;
use super::terminal::{self, Printer};
use super::unit::{Unit, read_program};
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Text, Walk, identify, is_dash, is_foreign};
use crate::project::review::{Catalogs, Coverage, Review, Reviewer};
use crate::project::{Finding, Project};

/// What a file or a program comes to, unless it cannot be checked.
type Outcome = Result<Review, Fault>;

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
    let outcomes = if *link {
        vec![check_program(project, paths)]
    } else {
        check_files(project, &walk.files, paths)?
    };

    let host = project.host();
    let has_several_files = paths.len() > 1 || !project.folders.is_empty();
    let mut report = Report::new(host, common.format, Printer::stdout(host), has_several_files);
    let mut census = Census::new(arguments.strict);
    for outcome in outcomes {
        match outcome {
            Ok(review) => {
                report.add(review.all())?;
                report.add(&census.add(&review))?;
            }
            Err(fault) => report.add_fault(fault),
        }
    }
    if arguments.list {
        census.list(host);
    }
    let mut has_empty_folder = false;
    for folder in paths.iter().filter(|path| is_folder(host, path)) {
        if !report.has_faults() && !census.has_any_in(&identify(host, folder)) {
            terminal::show_fault(host, &Fault(format!("found no shader in {}", folder.display())));
            has_empty_folder = true;
        }
    }
    if has_several_files || arguments.watch || !census.is_all_whole() {
        report.show_count(&census);
    }
    let status = report.finish(arguments.deny_warnings)?;
    Ok(if has_empty_folder { Status::Invalid } else { status })
}

fn check_program(project: &Project, paths: &[PathBuf]) -> Outcome {
    let misuse = || Fault("--link takes two files: a vertex and a fragment shader".into());
    if !project.folders.is_empty() {
        return Err(misuse());
    }
    let files = paths.iter().map(|path| Text::read(project.host(), path));
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(project, &catalogs);
    let readings = read_program(&reviewer, &files.collect::<Result<Vec<_>, _>>()?, None)?;
    if readings.len() == 1 {
        return Err(misuse());
    }
    let mut review = Review::default();
    let gap = readings.iter().find_map(|reading| reading.gap.clone());
    let coverage = gap
        .as_ref()
        .map_or(Coverage::Whole, |gap| Coverage::Part(format!("it is not linked: {gap}")));
    for reading in &readings {
        review.shaders.push((reading.assembly.root.core(), coverage.clone()));
    }
    review.findings = readings.iter().flat_map(|reading| reading.findings.clone()).collect();
    if gap.is_none() && !review.findings.iter().any(Finding::is_error) {
        (_, review.findings) = Unit::from_readings(readings)?.build(|build| build.check());
    }
    Ok(review)
}

/// In the order of the files.
fn check_files(
    project: &mut Project,
    paths: &[Result<PathBuf, Fault>],
    named: &[PathBuf],
) -> Result<Vec<Outcome>, Fault> {
    let mut files =
        for_each(project.host(), paths, |path| Text::read(project.host(), &path.clone()?))?;
    let named: HashSet<_> = named.iter().collect();
    files.retain(|file| {
        !file.as_ref().is_ok_and(|file| is_foreign(file) && !named.contains(&file.path))
    });
    let named_files = files.iter().flatten().filter(|file| named.contains(&file.path));
    project.named_files = named_files.map(|file| file.identity.clone()).collect();
    // Wherever else these turn up, they are not read again, and have the names that the user gave.
    for file in files.iter().flatten() {
        project.unsaved.entry(file.identity.clone()).or_insert_with(|| file.clone());
    }
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(project, &catalogs);
    if files.len() > 1 {
        for_each(project.host(), &files, |file| {
            file.iter().for_each(|file| reviewer.prepare(file))
        })?;
    }
    for_each(project.host(), &files, |file| reviewer.review(&file.clone()?))
}

/// What `work` gives for each item, in their order, however the work is shared out.
fn for_each<T: Sync, R: Send + Sync>(
    host: &dyn Host,
    items: &[T],
    work: impl Fn(&T) -> R + Sync,
) -> Result<Vec<R>, Fault> {
    // One item is done sooner than threads are started.
    if items.len() <= 1 {
        return Ok(items.iter().map(work).collect());
    }
    // The host's `work` returns nothing, so each item has a cell for its result.
    let results: Vec<_> = items.iter().map(|_| OnceLock::new()).collect();
    let fill = |at: usize| {
        results[at].get_or_init(|| work(&items[at]));
    };
    host.for_each(items.len(), &fill).map_err(|error| Fault::cannot("start", "threads", error))?;
    let taken = results.into_iter().map(OnceLock::into_inner);
    Ok(taken.map(|result| result.expect("the host calls `work` with each number")).collect())
}
