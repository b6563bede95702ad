//! `chamfer check`: the verdict on any number of shaders, or on one program.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Check;
use super::census::Census;
use super::fix;
use super::report::Report;
use super::status::Status;
use super::terminal::{self, Printer};
use super::unit::{Unit, read_program};
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Text, Walk, identify, is_dash, is_folder, is_foreign};
use crate::project::parallel::in_parallel;
use crate::project::review::{Catalogs, Coverage, Review, Reviewer};
use crate::project::{Finding, Project};

/// What a file or a program comes to, unless it cannot be checked.
type Outcome = Result<Review, Fault>;

pub fn run(host: &Arc<dyn Host>, arguments: &Check) -> Result<Status, Fault> {
    arguments.original.check_use(&**host, &arguments.paths)?;
    let walk = walk(&**host, &arguments.paths);
    if arguments.fix {
        if arguments.paths.iter().any(|path| is_dash(path)) {
            return Err(Fault("--fix needs files or folders, not standard input".into()));
        }
        let mut project = arguments.project(host)?;
        let files = read_files(&mut project, arguments, &walk.files)?;
        fix::run(&project, &files.into_iter().flatten().collect::<Vec<_>>())?;
    }
    check_once(arguments, &mut arguments.project(host)?, walk)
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
    let outcomes = if *link {
        vec![check_program(project, paths)]
    } else {
        let files = read_files(project, arguments, &walk.files)?;
        check_files(project, files)?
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
        if !report.has_faults() && !has_shader(host, folder, &walk, &census) {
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

/// A symbolic link counts for the folder that it is in, wherever it leads.
fn has_shader(host: &dyn Host, folder: &Path, walk: &Walk, census: &Census) -> bool {
    let mut within =
        walk.files.iter().flatten().filter(|path| {
            path.starts_with(folder) || Path::new(".").join(path).starts_with(folder)
        });
    census.has_any_in(&identify(host, folder))
        || within.any(|path| census.has_any_in(&identify(host, path)))
}

fn check_program(project: &Project, paths: &[PathBuf]) -> Outcome {
    let misuse = || {
        Fault("--link takes the files of a program, such as a vertex and a fragment shader".into())
    };
    if !project.folders.is_empty() {
        return Err(misuse());
    }
    let files = paths.iter().map(|path| Text::read(project.host(), path));
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(project, &catalogs);
    let readings = read_program(&reviewer, &files.collect::<Result<Vec<_>, _>>()?, None)?;
    // A native program may have just one stage.
    if readings.len() == 1 && !readings[0].survey.spec().is_native() {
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
        (_, review.findings) = Unit::from_readings(readings)?.build(|build| {
            build.is_program = true;
            build.check()
        });
    }
    Ok(review)
}

/// The files of a walk that may hold shaders, in order. The project is told of them.
fn read_files(
    project: &mut Project,
    arguments: &Check,
    paths: &[Result<PathBuf, Fault>],
) -> Result<Vec<Result<Arc<Text>, Fault>>, Fault> {
    let host = project.host();
    let mut files = in_parallel(host, paths, |path| arguments.original.read(host, &path.clone()?))?;
    let named: HashSet<_> = arguments.paths.iter().chain(&arguments.original.path).collect();
    files.retain(|file| {
        let is_for_others = |file: &Text| is_foreign(file) || project.is_beyond_the_web(file);
        !file.as_ref().is_ok_and(|file| !named.contains(&file.path) && is_for_others(file))
    });
    let named_files = files.iter().flatten().filter(|file| named.contains(&file.path));
    project.named_files = named_files.map(|file| file.identity.clone()).collect();
    // Of a file's several names, the one that is shown must not depend on which thread comes first.
    let mut seen = HashSet::new();
    files.retain(|file| file.as_ref().map_or(true, |file| seen.insert(file.identity.clone())));
    // Wherever else these turn up, they are not read again, and have the names that the user gave.
    for file in files.iter().flatten() {
        if !project.is_held(&file.identity) {
            project.hold(file.clone());
        }
    }
    Ok(files)
}

/// In the order of the files.
fn check_files(
    project: &Project,
    files: Vec<Result<Arc<Text>, Fault>>,
) -> Result<Vec<Outcome>, Fault> {
    let readable: Vec<_> = files.iter().flatten().cloned().collect();
    let catalogs = Catalogs::default();
    let mut reviews = Reviewer::new(project, &catalogs).review_all(&readable)?.into_iter();
    let outcome = |file: Result<_, Fault>| file.and_then(|_| reviews.next().expect("each has one"));
    Ok(files.into_iter().map(outcome).collect())
}
