//! The file that a `require` names.

use std::iter;
use std::path::{Path, PathBuf};

use crate::preprocess::HOLE;
use crate::project::includes::search::{Found, Search};
use crate::project::packages::{Specifier, with_extension};

#[rustfmt::skip]
const EXTENSIONS: [&str; 13] = [
    "glsl", "vert", "frag", "geom", "vs", "fs", "gs", "vsh", "fsh", "gsh", "vshader", "fshader",
    "gshader",
];

impl Search<'_> {
    pub fn required(&self, path: &str) -> Found {
        if path.contains(HOLE) {
            return Found::Unseen("the name of a module that it requires is not known".to_owned());
        }
        let places = self.module_places(path);
        let files = places.iter().flat_map(|place| {
            let entries = iter::once_with(|| self.entries_of(place)).flatten();
            iter::once(place.clone()).chain(entries).flat_map(with_extensions)
        });
        self.read_first(files, false).unwrap_or_else(|| self.missing_module(path))
    }

    fn module_places(&self, path: &str) -> Vec<PathBuf> {
        let Specifier::Package { name, path: within } = Specifier::of(path) else {
            return self.plain_paths(path, true);
        };
        let is_detached = self.settings.is_detached;
        let package = (!is_detached).then(|| self.project.package(self.from.folder(), name));
        let installed = package.flatten().and_then(|package| package.folder);
        let in_package = installed.map(|folder| folder.join(within));
        in_package.into_iter().chain(self.plain_paths(path, false)).collect()
    }

    /// What may stand for a folder. The `main` of a package that is a script too is not its shader.
    fn entries_of(&self, folder: &Path) -> Vec<PathBuf> {
        let Some(folder) = self.project.locate_folder(folder) else { return Vec::new() };
        let manifest = self.project.manifest(&folder);
        let field = |name| manifest.as_ref()?.fields[name].as_str();
        let main = field("glslify").or_else(|| field("main").filter(|main| !main.ends_with(".js")));
        let main = main.map(|main| folder.join(main));
        let in_main = main.as_ref().map(|main| main.join("index"));
        main.into_iter().chain(in_main).chain([folder.join("index")]).collect()
    }

    fn missing_module(&self, path: &str) -> Found {
        let failure =
            |advice: &str| Found::Failure(format!("cannot find module `{path}`: {advice}"));
        let name = match Specifier::of(path) {
            _ if self.settings.is_detached => return failure("it is in no include folder"),
            Specifier::Package { name, .. } => name,
            _ => {
                let reason = self.uninstalled(path);
                return reason.map_or_else(|| failure("there is no such file"), Found::Unseen);
            }
        };
        let folder = self.from.folder();
        match self.project.package(folder, name).map(|package| package.folder) {
            Some(Some(_)) => failure(&format!("the package `{name}` has no such file")),
            None if self.project.has_installed_packages(folder) => failure(&format!(
                "there is no package `{name}`; a path to a file of your own starts with `./`"
            )),
            // Installing what is listed may well bring it along.
            _ => Found::Unseen(format!("the package `{name}` is not installed")),
        }
    }
}

/// The path as it is, and then with each extension.
fn with_extensions(path: PathBuf) -> impl Iterator<Item = PathBuf> {
    let own = iter::once(path.clone());
    own.chain(EXTENSIONS.iter().map(move |extension| with_extension(&path, extension)))
}
