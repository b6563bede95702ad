//! How build tools bring one shader file into another.

use std::path::PathBuf;
use std::sync::Arc;

use super::Project;
use super::files::Text;
use super::passage::{Passage, Rewritten};
use super::settings::Settings;

pub enum Found {
    /// `is_once` if the project's tool takes each file once, whether or not that says so.
    File { file: Arc<Text>, is_once: bool },
    /// Why it is out of sight, though the project may well build.
    Unseen(String),
    /// Why the project cannot build.
    Failure(String),
}

/// The file that a directive names. `directive` is from its `#` on, and is written in `includer`.
pub fn find(_project: &Project, _settings: &Settings, _includer: &Text, _directive: &str) -> Found {
    Found::Failure(String::new())
}

/// A text as the preprocessor is to get it: with glslify's pragmas carried out, and any other
/// spelling of an include as `#include`.
pub fn bundle(_project: &Project, _settings: &Settings, passage: Passage) -> Rewritten {
    passage.into()
}

/// The identities of the files that a text includes or requires itself, in any `#if` group.
pub fn targets(_project: &Project, _settings: &Settings, _passage: &Passage) -> Vec<PathBuf> {
    Vec::new()
}
