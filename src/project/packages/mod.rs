//! npm packages, and the files that a bundler finds for an import.

mod aliases;
mod build;
mod imports;
mod manifest;
mod platform;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use self::build::Build;
pub use self::imports::{Specifier, with_extension};
use self::manifest::MANIFEST_NAME;
pub use self::manifest::Manifest;
use super::Project;
use super::files::{Language, PACKAGES};
use super::settings::CONFIG_NAME;

/// Files that are included, though nothing in their names speaks of shaders.
const HEADER_EXTENSIONS: [&str; 2] = ["h", "inc"];

/// Patterns for the files whose change on disk may change a verdict.
pub fn watched_patterns() -> [String; 2] {
    let names = [CONFIG_NAME, MANIFEST_NAME].into_iter().chain(aliases::CONFIG_NAMES);
    let names: Vec<_> = names.map(str::to_owned).chain(platform::build_patterns()).collect();
    let extensions: Vec<_> = Language::extensions().chain(HEADER_EXTENSIONS).collect();
    [format!("**/{{{}}}", names.join(",")), format!("**/*.{{{}}}", extensions.join(","))]
}

/// A package that files of a folder may use.
#[derive(Clone)]
pub struct Package {
    /// Where it is installed. For a file of the package itself, that is its own folder.
    pub folder: Option<PathBuf>,
    /// That of the installed copy, or else the least that `package.json` asks for.
    pub version: Option<[u32; 3]>,
}

/// What is at or above a folder, the nearest first.
struct Above {
    manifests: Vec<Arc<Manifest>>,
    /// The `node_modules` folders.
    stores: Vec<PathBuf>,
}

impl Project {
    /// Whether there is a `package.json` at or above the folder.
    pub fn is_in_package(&self, folder: &Path) -> bool {
        !self.above(folder).manifests.is_empty()
    }

    /// Whether there is a `node_modules` at or above the folder.
    pub fn has_installed_packages(&self, folder: &Path) -> bool {
        !self.above(folder).stores.is_empty()
    }

    /// Each `package.json` at or above the folder, the nearest first.
    fn manifests(&self, folder: &Path) -> Vec<Arc<Manifest>> {
        self.above(folder).manifests.clone()
    }

    /// `None` unless a `package.json` at or above the folder lists it or is its own, or it is installed.
    pub fn package(&self, folder: &Path, name: &str) -> Option<Package> {
        let Above { manifests, stores } = &*self.above(folder);
        let range = manifests.iter().find_map(|manifest| manifest.range_of(name));
        // A folder of examples may have the name of the library that they use.
        let is_own =
            |own: &&Arc<Manifest>| own.name() == Some(name) && own.range_of(name).is_none();
        let own = || Some(manifests.iter().find(is_own)?.folder.clone());
        let installed = || stores.iter().find_map(|store| self.locate_folder(&store.join(name)));
        let member = || range.and(manifests.iter().find_map(|root| root.member(self, name)));

        let folder = own().or_else(installed).or_else(member);
        let installed_version = folder.as_ref().and_then(|folder| self.manifest(folder)?.version());
        let version = installed_version.or_else(|| manifest::least_version(range?));
        (folder.is_some() || range.is_some()).then_some(Package { folder, version })
    }

    /// The `package.json` in this very folder.
    pub fn manifest(&self, folder: &Path) -> Option<Arc<Manifest>> {
        Option::clone(&self.remember(folder, || Manifest::read(self, folder).map(Arc::new)))
    }

    fn above(&self, folder: &Path) -> Arc<Above> {
        let store_in = |folder: &Path| self.locate_folder(&folder.join(PACKAGES));
        self.remember(folder, || Above {
            manifests: folder.ancestors().filter_map(|above| self.manifest(above)).collect(),
            stores: folder.ancestors().filter_map(store_in).collect(),
        })
    }
}
