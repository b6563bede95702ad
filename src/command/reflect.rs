//! `chamfer reflect`: the interface of a shader or a program, as JSON.

use std::sync::Arc;

use super::form::Family;
use super::job::Job;
use super::status::Status;
use super::{arguments, terminal};
use crate::Output;
use crate::host::Host;
use crate::project::fault::Fault;

pub fn run(host: &Arc<dyn Host>, arguments: &arguments::Job) -> Result<Status, Fault> {
    let translation = &arguments.translation;
    if translation.form().family == Family::Preprocessed {
        return Err(Fault("preprocessed text has no interface to reflect".into()));
    }
    if translation.minify {
        return Err(Fault("--minify has no effect on the interface; it is for `compile`".into()));
    }
    let job = Job::read(host, arguments)?;
    let how = translation.translate_options();
    let (status, reflection) =
        job.build_and_report(|build| build.reflect(translation.reflected_form(), &how))?;
    if let Some(reflection) = reflection {
        job.write_result(Output::Text(terminal::json_document(&reflection)))?;
    }
    Ok(status)
}
