//! `chamfer compile`: a shader or a program in another language.

use std::sync::Arc;

use super::arguments;
use super::form::Form;
use super::job::Job;
use super::status::Status;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::{Output, Stage};

pub fn run(host: &Arc<dyn Host>, arguments: &arguments::Job) -> Result<Status, Fault> {
    if arguments.translation.minify {
        return super::minify::run(host, arguments);
    }
    let job = Job::read(host, arguments)?;
    let form = arguments.translation.form();
    let how = arguments.translation.translate_options();
    let (status, code) = job.build_and_report(|build| build.produce(form, &how))?;
    if let Some(stages) = code {
        write_stages(&job, stages, form)?;
    }
    Ok(status)
}

/// Writes the code of one shader or of a program where `-o` says.
pub fn write_stages(
    job: &Job<'_>,
    mut stages: Vec<(Stage, Output)>,
    form: Form,
) -> Result<(), Fault> {
    if stages.len() == 1 {
        let (_, only) = stages.remove(0);
        job.write_result(only)
    } else if let Some(folder) = job.output() {
        let path_for = |stage: Stage| folder.join(stage.name()).with_extension(form.extension);
        let files = stages.into_iter().map(|(stage, code)| (path_for(stage), code));
        job.write_files(files.collect(), Some(folder))
    } else {
        job.write_result(joined(&stages, form)?)
    }
}

/// The texts of a program, each under a comment that names its stage.
fn joined(stages: &[(Stage, Output)], form: Form) -> Result<Output, Fault> {
    let Some(comment) = form.comment else {
        return Err(Fault("a program makes a module for each stage: pass -o FOLDER".into()));
    };
    let mut text = String::new();
    for (stage, code) in stages {
        let code = code.text().unwrap_or_default().trim_end();
        text += &format!("{comment} {stage} shader\n{code}\n");
    }
    Ok(Output::Text(text))
}
