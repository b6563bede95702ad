//! `chamfer check`: the verdict on any number of shaders, or on one program.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;

use super::unit::Unit;
use super::watch;
use crate::arguments::Check;
use crate::finding::Finding;
use crate::outcome::{Fault, Status};
use crate::project::{Project, Text, Walk, identify, is_dash};
use crate::report::Report;
use crate::review::{Includers, Review, review, unknown_stage};
use crate::terminal::Stream;

/// Shorter work shows no progress.
const PATIENCE: Duration = Duration::from_millis(500);
/// As much as the main thread has, which a build without optimisation needs.
const STACK_BYTES: usize = 8 << 20;

/// How many shaders a file has, and what is found in them.
type Verdict = Result<(usize, Vec<Finding>), Fault>;

pub fn run(arguments: &Check) -> Result<Status, Fault> {
    match arguments.watch {
        true => watch::run(arguments),
        false => once(arguments, &mut arguments.project()?, walk(&arguments.paths)),
    }
}

fn is_folder(path: &Path) -> bool {
    !is_dash(path) && path.is_dir()
}

pub fn walk(paths: &[PathBuf]) -> Walk {
    let mut walk = Walk::default();
    for path in paths {
        match is_folder(path) {
            true => walk.add(path, usize::MAX),
            false => walk.files.push(Ok(path.clone())),
        }
    }
    walk
}

pub fn once(arguments: &Check, project: &mut Project, walk: Walk) -> Result<Status, Fault> {
    let Check { paths, link, common, .. } = arguments;
    project.folders = paths.iter().filter(|it| is_folder(it)).map(|it| identify(it)).collect();
    let several = paths.len() > 1 || !project.folders.is_empty();
    let mut report = Report::new(common.format, Stream::Out, several);
    for verdict in if *link { vec![program(project, paths)] } else { each(project, walk.files)? } {
        match verdict {
            Ok((shaders, findings)) => report.add(shaders, &findings)?,
            Err(fault) => report.add_fault(fault),
        }
    }
    if several || arguments.watch {
        report.show_count();
    }
    report.finish(arguments.deny_warnings)
}

fn program(project: &Project, paths: &[PathBuf]) -> Verdict {
    let read = || Unit::read(project, paths.iter().map(PathBuf::as_path), None);
    match project.folders.is_empty().then(read).transpose()? {
        Some(unit) if unit.lone_shader().is_none() => Ok((2, unit.build(|build| build.check()).1)),
        _ => Err(Fault("--link takes two files: a vertex and a fragment shader".into())),
    }
}

/// In the order of the files, however the work is shared out.
fn each(project: &Project, files: Vec<Result<PathBuf, Fault>>) -> Result<Vec<Verdict>, Fault> {
    let includers = Includers::default();
    let check = |path: Result<PathBuf, Fault>| file(project, &includers, &path?);
    if files.len() < 2 {
        return Ok(files.into_iter().map(check).collect());
    }
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Fault::cannot("start", "threads", error))?;
    let (start, progress) = (Instant::now(), ProgressBar::hidden());
    progress.set_length(files.len() as u64);
    let advance = |_: &Verdict| {
        if progress.is_hidden() && start.elapsed() > PATIENCE {
            progress.set_draw_target(ProgressDrawTarget::stderr());
        }
        progress.inc(1);
    };
    let verdicts = pool.install(|| files.into_par_iter().map(check).inspect(advance).collect());
    progress.finish_and_clear();
    Ok(verdicts)
}

fn file(project: &Project, includers: &Includers, path: &Path) -> Verdict {
    let text = Text::read(path)?;
    let reviews = review(project, includers, &text)?;
    if reviews.iter().any(|it| it.lacks_stage) {
        return Err(unknown_stage(&text));
    }
    Ok((reviews.len(), reviews.iter().flat_map(Review::all).cloned().collect()))
}
