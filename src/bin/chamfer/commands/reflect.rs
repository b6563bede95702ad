//! `chamfer reflect`: the interface of a shader or a program, as JSON.

use chamfer::Output;

use super::job::Job;
use crate::arguments;
use crate::names::Family;
use crate::outcome::{Fault, Status};
use crate::terminal;

pub fn run(arguments: &arguments::Job) -> Result<Status, Fault> {
    let translation = &arguments.translation;
    if translation.form().family == Family::Preprocessed {
        return Err(Fault("preprocessed text has no interface to reflect".into()));
    }
    let job = Job::read(arguments)?;
    let how = translation.translate_options();
    let (status, reflection) =
        job.make(|build| build.reflect(translation.reflected_form(), &how))?;
    if let Some(reflection) = reflection {
        job.deliver(Output::Text(terminal::json_document(&reflection)))?;
    }
    Ok(status)
}
