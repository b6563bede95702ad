//! How a `#version` that is not on a shader's first line gets there.

use super::home;
use super::name::{Name, after_gap};
use super::search::{Found, Search};
use crate::preprocess::version_line;
use crate::project::Project;
use crate::project::files::Language;
use crate::project::passage::Passage;
use crate::project::settings::Settings;

pub fn with_version_first(project: &Project, settings: &Settings, passage: Passage) -> Passage {
    let passage = with_header(project, settings, &passage).unwrap_or(passage);
    let text = passage.text();
    let start = text.len() - after_gap(text).len();
    let is_file =
        || passage.origin(0..start).is_some_and(|at| at.file.language == Language::Shader);
    let is_late = start > 0 && text[start..].starts_with("#version");
    // The plug-in drops a file's comments, and then trims it.
    let is_trimmed = || home(settings, &passage).is_some_and(|home| project.has_vite_plugin(home));
    if is_late && is_file() && is_trimmed() {
        return passage.part(start..text.len());
    }
    passage
}

/// If a shader starts by including a file that has a `#version`, the shader with that file's text
/// in place. The preprocessor has to know the version before it reads any `#include`.
fn with_header(project: &Project, settings: &Settings, passage: &Passage) -> Option<Passage> {
    let text = passage.text();
    let directive = after_gap(text).split(['\n', '\r']).next()?;
    let argument = Name::argument_of(directive)?;
    let start = text.len() - after_gap(text).len();
    let end = start + directive.len() - argument.len() + Name::starting(argument)?.written.len();
    let end = end + usize::from(text[end..].starts_with(';'));
    let site = passage.origin(start..end).filter(|site| site.included_at.is_none())?;
    let search = Search { project, settings, from: &site.file };
    let Found::File { file, .. } = search.included(directive) else { return None };
    let header = Passage::whole(&file);
    version_line(header.text()).filter(|_| file.language == Language::Shader)?;

    let mut whole = passage.part(0..start);
    whole.push(&header.included_at(site));
    whole.push_made_up("\n");
    whole.push_part(passage, end..text.len());
    Some(whole)
}
