//! How build tools bring one shader file into another.

mod glslify;
mod name;
mod search;
mod spellings;
mod version;

use std::path::{Path, PathBuf};

use self::glslify::Pragma;
use self::name::Name;
pub use self::search::Found;
use self::search::Search;
use self::spellings::respelt;
use self::version::with_version_first;
use super::Project;
use super::files::{Text, directives, mentions};
use super::passage::{Passage, Rewritten};
use super::settings::Settings;

/// The file that a directive names. `directive` is from its `#` on, and is written in `includer`.
pub fn find(project: &Project, settings: &Settings, includer: &Text, directive: &str) -> Found {
    Search { project, settings, from: includer }.included(directive)
}

/// A text as the preprocessor is to get it: with glslify's pragmas carried out, and any other
/// spelling of an include as `#include`.
pub fn bundle(project: &Project, settings: &Settings, passage: Passage) -> Rewritten {
    glslify::bundle(project, settings, with_version_first(project, settings, passage))
}

/// The identities of the files that a text includes or requires itself, in any `#if` group.
pub fn targets(project: &Project, settings: &Settings, passage: &Passage) -> Vec<PathBuf> {
    let mut targets = Vec::new();
    let rewritten = respelt(project, settings, passage, &mut Vec::new());
    let passage = rewritten.as_ref().unwrap_or(passage);
    if !mentions(passage.text(), "include") && !mentions(passage.text(), "glslify:") {
        return targets;
    }
    for range in directives(passage.text()) {
        let directive = &passage.text()[range.clone()];
        let Some(site) = passage.origin(range) else { continue };
        let search = Search { project, settings, from: &site.file };
        let found = match Pragma::parse(directive).and_then(|pragma| pragma.path()) {
            Some(path) => search.required(path),
            None if Name::argument_of(directive).is_some() => search.included(directive),
            None => continue,
        };
        if let Found::File { file, .. } = found {
            targets.push(file.identity.clone());
        }
    }
    targets
}

/// Whether the project that a text is written in has a package.
fn uses_package(project: &Project, settings: &Settings, passage: &Passage, name: &str) -> bool {
    home(settings, passage).is_some_and(|folder| project.package(folder, name).is_some())
}

/// The folder that a text is written in. A `batch` request is of no project.
fn home<'a>(settings: &Settings, passage: &'a Passage) -> Option<&'a Path> {
    let first = passage.origins().next().filter(|_| !settings.is_detached)?;
    Some(first.file.folder())
}
