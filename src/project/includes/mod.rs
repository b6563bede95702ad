//! How build tools bring one shader file into another.

mod glslify;
mod name;
pub mod plugin;
mod search;
mod spellings;
mod version;

use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use self::glslify::Pragma;
pub use self::glslify::{linked_words, pragma_naming, unserved_pragma};
use self::name::Name;
pub use self::search::Found;
use self::search::Search;
use self::spellings::respelt;
use self::version::with_version_first;
use super::Project;
use super::files::{Text, directives, mentions};
use super::passage::{Origin, Passage, Rewritten};
use super::settings::Settings;

/// The file that a directive names. `directive` is from its `#` on, and is written in `includer`.
pub fn find(project: &Project, settings: &Settings, includer: &Text, directive: &str) -> Found {
    Search { project, settings, from: includer }.included(directive)
}

/// A text as the preprocessor is to get it: with glslify's pragmas carried out, and any other
/// spelling of an include as `#include`.
pub fn bundle(project: &Project, settings: &Settings, passage: Passage) -> Rewritten {
    let Some(options) = &project.plugin else {
        return glslify::bundle(project, settings, with_version_first(project, settings, passage));
    };
    let expansion = plugin::expand(project, settings, options, &passage);
    let mut bundled = glslify::bundle(project, settings, expansion.passage);
    bundled.failures.extend(expansion.failures);
    bundled
}

/// The macro that stands in for a file's `#pragma once`, which a browser does not know.
pub fn guard_name(number: usize, text: &str) -> String {
    // The shader may be joined with another, whose guards have the same numbers.
    let mut hasher = DefaultHasher::new();
    hasher.write(text.as_bytes());
    format!("ONCE_{number}_{:X}", hasher.finish() as u32)
}

/// A directive that brings in a file.
pub struct Named {
    pub directive: Origin,
    /// The path in it, unless that is missing.
    pub name: Option<Origin>,
    /// `None` if it is not found, or if a library has it.
    pub file: Option<Arc<Text>>,
}

/// What a text includes or requires itself, in any `#if` group.
pub fn named(project: &Project, settings: &Settings, passage: &Passage) -> Vec<Named> {
    let mut named = Vec::new();
    let rewritten = respelt(project, settings, passage, &mut Vec::new());
    let passage = rewritten.as_ref().unwrap_or(passage);
    if !mentions(passage.text(), "include") && !mentions(passage.text(), "glslify:") {
        return named;
    }
    for range in directives(passage.text()) {
        let directive = &passage.text()[range.clone()];
        let Some(site) = passage.origin(range) else { continue };
        let search = Search { project, settings, from: &site.file };
        let required = Pragma::parse(directive).and_then(|pragma| pragma.path());
        let (found, path) = match (required, Name::argument_of(directive)) {
            (Some(path), _) => (search.required(path), Some(path)),
            (_, Some(argument)) => {
                (search.included(directive), Name::starting(argument).map(|name| name.path))
            }
            _ => continue,
        };
        let name = path.and_then(|path| {
            let start = path.as_ptr().addr() - passage.text().as_ptr().addr();
            passage.origin(start..start + path.len())
        });
        let file = if let Found::File { file, .. } = found { Some(file) } else { None };
        named.push(Named { directive: site, name, file });
    }
    named
}

/// The identities of the files that are [`named`].
pub fn targets(project: &Project, settings: &Settings, passage: &Passage) -> Vec<PathBuf> {
    let files = named(project, settings, passage).into_iter().filter_map(|named| named.file);
    files.map(|file| file.identity.clone()).collect()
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
