//! npm packages, and the files that a bundler finds for an import.

use std::path::{Path, PathBuf};

use super::Project;

/// A package that files of a folder may use.
pub struct Package {
    /// Where it is installed. For a file of the package itself, that is its own folder.
    pub folder: Option<PathBuf>,
    /// That of the installed copy, or else the least that `package.json` asks for.
    pub version: Option<[u32; 3]>,
}

impl Project {
    /// Whether there is a `package.json` at or above the folder.
    pub fn is_in_package(&self, _folder: &Path) -> bool {
        false
    }

    /// `None` unless a `package.json` at or above the folder lists it or is its own, or it is installed.
    pub fn package(&self, _folder: &Path, _name: &str) -> Option<Package> {
        None
    }

    /// The identity of the file that an import in `folder` names: by a relative path, an alias or a
    /// package, with the extensions and `index` files that bundlers try, and without its `?raw`.
    pub fn resolve_import(&self, _folder: &Path, _specifier: &str) -> Option<PathBuf> {
        None
    }
}
