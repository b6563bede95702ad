//! `chamfer compile`: a shader or a program in another language.

use chamfer::{Output, Stage};

use super::job::Job;
use crate::arguments;
use crate::names::Form;
use crate::outcome::{Fault, Status};

pub fn run(arguments: &arguments::Job) -> Result<Status, Fault> {
    let job = Job::read(arguments)?;
    let form = arguments.translation.form();
    let how = arguments.translation.translate_options();
    let (status, code) = job.make(|build| Some(build.produce(form, &how)?.code))?;
    let Some(code) = code else { return Ok(status) };
    match (<[_; 1]>::try_from(code), job.output()) {
        (Ok([(_, only)]), _) => job.deliver(only)?,
        (Err(stages), Some(folder)) => {
            let path_for = |stage: Stage| folder.join(stage.name()).with_extension(form.extension);
            let files = stages.into_iter().map(|(stage, code)| (path_for(stage), code));
            job.save(files.collect(), Some(folder))?;
        }
        (Err(stages), None) => job.deliver(joined(&stages, form)?)?,
    }
    Ok(status)
}

/// The two texts of a program, each under a comment that names its stage.
fn joined(stages: &[(Stage, Output)], form: Form) -> Result<Output, Fault> {
    let Some(comment) = form.comment else {
        return Err(Fault("a program makes two modules: pass -o FOLDER".into()));
    };
    let mut text = String::new();
    for (stage, code) in stages {
        let code = code.text().unwrap_or_default().trim_end();
        text += &format!("{comment} {stage} shader\n{code}\n");
    }
    Ok(Output::Text(text))
}
