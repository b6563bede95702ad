//! `chamfer types`: writes a `.d.ts` beside each shader file.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;

use super::arguments::{Common, project_of};
use super::check::walk;
use super::output::{destination, replace_all};
use super::report::Report;
use super::status::Status;
use super::terminal::Printer;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Language, Text, is_dash, is_foreign};
use crate::project::review::{Catalogs, Reviewer};
use crate::project::{Finding, typings};

// The doc comments are the text of `--help`.
#[derive(Args)]
pub struct Types {
    /// Shader files or folders
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

pub fn run(shared_host: &Arc<dyn Host>, arguments: &Types) -> Result<Status, Fault> {
    let host = &**shared_host;
    let Types { paths, common } = arguments;
    if paths.iter().any(|path| is_dash(path)) {
        return Err(Fault("types needs files or folders, not standard input".into()));
    }
    let project = project_of(shared_host, paths, common.layer()?);
    let files = shader_files(host, paths)?;

    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(&project, &catalogs);
    let has_several_files = files.len() > 1;
    let mut report = Report::new(host, common.format, Printer::stdout(host), has_several_files);
    let mut outputs = Vec::new();
    for (file, review) in files.iter().zip(reviewer.review_all(&files)?) {
        let review = review?;
        let errors: Vec<&Finding> = review.all().filter(|found| found.is_error()).collect();
        if errors.is_empty() {
            outputs.extend(output_for(&reviewer, file)?);
        }
        report.add(errors)?;
    }
    let denies_warnings = false;
    let status = report.finish(denies_warnings)?;
    if status == Status::Valid {
        replace_all(host, outputs)?;
    }
    Ok(status)
}

fn shader_files(host: &dyn Host, paths: &[PathBuf]) -> Result<Vec<Arc<Text>>, Fault> {
    let mut files = Vec::new();
    for path in walk(host, paths).files {
        let path = path?;
        let is_named = paths.contains(&path);
        if !is_named && Language::of(&path) != Some(Language::Shader) {
            continue;
        }
        let file = Text::read(host, &path)?;
        if file.language == Language::Shader && !is_foreign(&file) {
            files.push(file);
        } else if is_named {
            return Err(Fault::cannot(
                "write the types of",
                path.display(),
                "it is no shader file",
            ));
        }
    }
    if files.is_empty() {
        return Err(Fault("found no shader file".into()));
    }
    Ok(files)
}

/// A shader's `.d.ts` as [`replace_all`] takes it, unless the shader is skipped or the one that is
/// there is up to date.
pub fn output_for(
    reviewer: &Reviewer<'_>,
    file: &Arc<Text>,
) -> Result<Option<(PathBuf, PathBuf, Vec<u8>)>, Fault> {
    let host = reviewer.project().host();
    if reviewer.project().settings(file)?.skip {
        return Ok(None);
    }
    let path = typings::path_for(file);
    let text = typings::of(reviewer, file)?;
    if host.exists(&path) {
        let old = host.is_file(&path).then(|| Text::read(host, &path)).transpose()?;
        let Some(old) = old.filter(|old| old.content.starts_with(typings::MARK)) else {
            return Err(Fault::cannot(
                "write",
                path.display(),
                "Chamfer did not write what is there",
            ));
        };
        // Git may have changed the line ends.
        if old.content.lines().eq(text.lines()) {
            return Ok(None);
        }
    }
    let place = destination(host, &path);
    Ok(Some((path, place, text.into_bytes())))
}
