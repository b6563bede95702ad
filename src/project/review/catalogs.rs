//! Each project's catalog: made when it is first asked for, and kept while it holds.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::catalog::Catalog;
use super::inventory::Inventory;
use super::sources::Sources;
use crate::project::Project;
use crate::project::files::{Language, Text, Walk, mentions};
use crate::project::memo::Memo;

/// A file outside any project may lie in a home folder, which is not to be read whole.
pub const MOST_ENTRIES: usize = 20_000;

#[derive(Default)]
pub struct Catalogs {
    by_root: Memo<PathBuf, Arc<Catalog>>,
    /// By the file's identity.
    inventories: Memo<PathBuf, Arc<Inventory>>,
}

impl Catalogs {
    /// That of the project that the file is in.
    pub(super) fn around(&self, sources: &Sources<'_>, file: &Text) -> Arc<Catalog> {
        let project = sources.project;
        let root = project.root(file);
        self.by_root.get(root.clone(), || {
            let inventory = |identity: PathBuf| {
                let read = || Some(self.inventory(sources, &project.find(&identity)?.ok()?));
                self.inventories.known(&identity).or_else(read)
            };
            let inventories: Vec<_> =
                files_under(project, &root).into_iter().filter_map(inventory).collect();
            Arc::new(Catalog::new(sources, &inventories))
        })
    }

    /// A catalog is made on one thread. It is made sooner if several have asked for these before.
    pub(super) fn inventory(&self, sources: &Sources<'_>, file: &Arc<Text>) -> Arc<Inventory> {
        self.inventories.get(file.identity.clone(), || Arc::new(Inventory::of(sources, file)))
    }

    /// Takes in a file's new text, and says whether the verdict on a file that lacks it may change.
    pub fn update(&mut self, project: &Project, file: &Arc<Text>) -> bool {
        let old = self.inventories.remove(&file.identity);
        // Each verdict so far is on a file that stands alone, unless this one takes it in.
        if self.by_root.entries().is_empty() {
            return mentions(&file.content, "include") || file.language != Language::Shader;
        }
        let new = self.inventory(&Sources::new(project), file);
        let is_changed = old.is_none_or(|old| !old.bears_alike(&new));
        if is_changed {
            self.by_root = Memo::default();
        }
        is_changed
    }

    /// For a file that has been changed, made or removed on the disk.
    pub fn forget(&mut self, identity: &Path) {
        self.by_root = Memo::default();
        // Any other file may be a folder or a configuration, which bears on all.
        match Language::of(identity) {
            Some(_) => drop(self.inventories.remove(&identity.to_owned())),
            None => self.inventories = Memo::default(),
        }
    }
}

/// Their identities. Those that are open or named count even if a walk leaves them out.
fn files_under(project: &Project, root: &Path) -> BTreeSet<PathBuf> {
    let mut files: BTreeSet<_> =
        project.unsaved.keys().filter(|file| file.starts_with(root)).cloned().collect();
    let mut walk = Walk::default();
    walk.add(project.host(), root, MOST_ENTRIES);
    for path in walk.files.into_iter().flatten() {
        if !files.contains(&path) {
            files.extend(project.locate_file(&path));
        }
    }
    files
}

/// Whether a folder has a script or a page in it.
struct HasScripts(bool);

/// Whether the file is in a package, or a script lies in its folder or in one above in its project.
pub fn is_near_scripts(project: &Project, file: &Text) -> bool {
    let has_scripts = |folder: &Path| {
        let is_script =
            |name: &Path| Language::of(name).is_some_and(|language| language != Language::Shader);
        let names = || project.host().list(folder).unwrap_or_default();
        project
            .remember(folder, || HasScripts(names().iter().any(|name| is_script(Path::new(name)))))
            .0
    };
    let root = project.root(file);
    project.is_in_package(file.folder())
        || file.folder().ancestors().take_while(|folder| folder.starts_with(&root)).any(has_scripts)
}
