//! `chamfer compile --minify`: each shader as a shorter text of its own language.
//!
//! The text may still go through an engine, so it is judged as `check` would judge it.

use std::sync::Arc;

use super::arguments;
use super::compile::write_stages;
use super::job::Job;
use super::report::Report;
use super::status::Status;
use super::terminal::Printer;
use super::unit::{Unit, read_program};
use crate::Output;
use crate::host::Host;
use crate::project::Finding;
use crate::project::fault::Fault;
use crate::project::files::Text;
use crate::project::minify::{self, Assurances};
use crate::project::review::{Catalogs, Reading, Reviewer};

pub fn run(host: &Arc<dyn Host>, arguments: &arguments::Job) -> Result<Status, Fault> {
    let mut job = Job::new(&**host, arguments)?;
    let project = arguments.project(host)?;
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(&project, &catalogs);
    let files = arguments.paths().map(|path| Text::read(&**host, path));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    let readings = read_program(&reviewer, &files, arguments.common.stage)?;
    let stages: Vec<_> = readings.iter().map(|reading| reading.assembly.stage).collect();

    let is_program = stages.len() > 1;
    let mut report =
        Report::new(&**host, arguments.common.format, Printer::stderr(&**host), is_program);
    report.add(&findings(&reviewer, &files, readings)?)?;
    let denies_warnings = false;
    let status = report.finish(denies_warnings)?;
    if status != Status::Valid {
        return Ok(status);
    }

    let assurances = Assurances {
        is_final: arguments.translation.is_final.then_some(true),
        ..Assurances::default()
    };
    let entries = files.iter().flat_map(|file| reviewer.shaders_in(file));
    let mut texts = Vec::new();
    for (entry, stage) in entries.zip(stages) {
        texts.push((stage, Output::Text(minify::snippet(&reviewer, &entry, stage, assurances)?)));
    }
    texts.sort_by_key(|&(stage, _)| stage);
    job.note_files_read(&project);
    write_stages(&job, texts, arguments.translation.form())?;
    Ok(status)
}

/// Whole shaders are compiled and linked. Anything else takes the project's review.
fn findings(
    reviewer: &Reviewer<'_>,
    files: &[Arc<Text>],
    readings: Vec<Reading>,
) -> Result<Vec<Finding>, Fault> {
    let is_whole = |reading: &Reading| {
        reading.gap.is_none() && reading.obstacles.is_empty() && reading.is_valid()
    };
    if readings.iter().all(is_whole) {
        let (_, findings) = Unit::from_readings(readings)?.build(|build| build.check());
        return Ok(findings);
    }
    let mut findings = Vec::new();
    for file in files {
        findings.extend(reviewer.review(file)?.findings);
    }
    Ok(findings)
}
