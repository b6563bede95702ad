//! How build tools bring one shader file into another.

mod name;
mod search;

use std::path::PathBuf;

use self::name::Name;
pub use self::search::Found;
use self::search::Search;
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
pub fn bundle(_project: &Project, _settings: &Settings, passage: Passage) -> Rewritten {
    passage.into()
}

/// The identities of the files that a text includes or requires itself, in any `#if` group.
pub fn targets(project: &Project, settings: &Settings, passage: &Passage) -> Vec<PathBuf> {
    let mut targets = Vec::new();
    if !mentions(passage.text(), "include") {
        return targets;
    }
    for range in directives(passage.text()) {
        let directive = &passage.text()[range.clone()];
        if Name::argument_of(directive).is_some()
            && let Some(site) = passage.origin(range)
            && let Found::File { file, .. } = find(project, settings, &site.file, directive)
        {
            targets.push(file.identity.clone());
        }
    }
    targets
}
