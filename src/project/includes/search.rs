//! Where an included file is looked for.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::name::Name;
use crate::preprocess::HOLE;
use crate::project::Project;
use crate::project::files::{LYGIA, Language, PACKAGES, Text};
use crate::project::packages::{Build, Specifier};
use crate::project::settings::Settings;

/// What a name may leave out.
const DEFAULT_EXTENSION: &str = "glsl";
/// The packages that carry out `#include` with files, beside the plug-ins for Vite.
#[rustfmt::skip]
const INCLUDING_TOOLS: [&str; 6] = [
    "esbuild-plugin-glsl", "esbuild-plugin-glsl-include", "ts-shader-loader",
    "webpack-glsl-loader", "webpack-glsl-minify", "shader-loader",
];

pub enum Found {
    /// `is_once` if the project's tool takes each file once, whether or not that says so.
    File { file: Arc<Text>, is_once: bool },
    /// Why it is out of sight, though the project may well build.
    Unseen(String),
    /// Why the project cannot build.
    Failure(String),
}

/// A search on behalf of one file.
pub struct Search<'a> {
    pub project: &'a Project,
    pub settings: &'a Settings,
    pub from: &'a Text,
}

impl Search<'_> {
    /// The file that a directive names.
    pub fn included(&self, directive: &str) -> Found {
        if directive.contains(HOLE) {
            return Found::Unseen("the name of a file that it includes is not known".to_owned());
        }
        let Some(name) = Name::argument_of(directive).and_then(Name::starting) else {
            return Found::Failure("expected `\"name\"` or `<name>` after `#include`".to_owned());
        };
        let is_bundled = !name.is_bracketed() && !self.settings.is_detached;
        let build = is_bundled.then(|| self.project.build(self.from.folder())).flatten();
        let extension = build.as_ref().and_then(|build| build.plugin.default_extension.as_deref());
        let portable = name.path.replace('\\', "/");
        let extended = format!("{portable}.{}", extension.unwrap_or(DEFAULT_EXTENSION));
        let spellings = [name.path, &portable, &extended];

        let plain = spellings.iter().flat_map(|path| self.plain_paths(path, !name.is_bracketed()));
        let for_tools = spellings.iter().filter(|_| is_bundled);
        let by_tools = for_tools.flat_map(|path| self.tool_paths(path, build.as_deref()));
        let is_once = build.as_ref().is_some_and(|build| build.plugin.includes_once);
        self.read_first(plain.chain(by_tools), is_once).unwrap_or_else(|| self.missing(name))
    }

    /// Beside the file if that is wanted, and then in the include folders.
    pub fn plain_paths(&self, path: &str, looks_beside: bool) -> Vec<PathBuf> {
        let is_inward = |step| matches!(step, Component::Normal(_) | Component::CurDir);
        // A request may come from anywhere, and is to read nothing outside the folders it is given.
        if self.is_request() && !Path::new(path).components().all(is_inward) {
            return Vec::new();
        }
        let beside = (looks_beside && !self.is_request()).then(|| self.from.folder());
        let folders = beside.into_iter().chain(self.settings.include.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(path)).collect()
    }

    pub fn read_first(
        &self,
        mut paths: impl Iterator<Item = PathBuf>,
        is_once: bool,
    ) -> Option<Found> {
        Some(match paths.find_map(|path| self.project.find(&path))? {
            Ok(file) => Found::File { file, is_once },
            Err(fault) => Found::Failure(fault.0),
        })
    }

    /// Why a path is out of sight, if it leads into a package that is listed but not installed.
    pub fn uninstalled(&self, path: &str) -> Option<String> {
        let in_store = path.rsplit_once(PACKAGES).and_then(|(_, rest)| rest.strip_prefix('/'));
        let Specifier::Package { name, .. } = Specifier::of(in_store.unwrap_or(path)) else {
            return None;
        };
        let package = self.project.package(self.from.folder(), name)?;
        package.folder.is_none().then(|| format!("the package `{name}` is not installed"))
    }

    /// Whether the text came in a `batch` request, and not from a file that the request includes.
    fn is_request(&self) -> bool {
        self.settings.is_detached && !self.project.has_read(self.from)
    }

    /// From the project's root, by an alias, in a package, or in a clone of LYGIA.
    fn tool_paths(&self, path: &str, build: Option<&Build>) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        if let Some(Build { plugin, chunk_folder, .. }) = build {
            let rooted = plugin.root.as_ref().zip(path.strip_prefix('/'));
            paths.extend(rooted.map(|(root, path)| root.join(path)));
            paths.extend(chunk_folder.as_ref().map(|chunks| chunks.join(path)));
        }
        paths.extend(self.project.paths_named(self.from.folder(), without_tilde(path)));
        if let Specifier::Package { name: LYGIA, path } = Specifier::of(path) {
            paths.extend(self.lygia().map(|library| library.join(path)));
        }
        paths
    }

    /// The nearest copy in the project. A Git submodule that has not been fetched is an empty folder.
    fn lygia(&self) -> Option<PathBuf> {
        let root = self.project.root(self.from);
        let folders = self.from.folder().ancestors().take_while(|above| above.starts_with(&root));
        let mut clones = folders.map(|above| above.join(LYGIA));
        let installed = || self.project.package(self.from.folder(), LYGIA)?.folder;
        clones.find(|clone| self.has_files(clone)).or_else(installed)
    }

    fn has_files(&self, folder: &Path) -> bool {
        struct HasFiles(bool);
        let is_filled = || !self.project.disk.list(folder).is_empty();
        self.project.locate_folder(folder).is_some()
            && self.project.remember(folder, || HasFiles(is_filled())).0
    }

    fn missing(&self, name: Name<'_>) -> Found {
        if let Some(reason) = self.out_of_sight(name) {
            return Found::Unseen(reason);
        }
        let advice = if name.is_bracketed() || self.is_request() {
            "it is in no include folder; add one with -I or in chamfer.toml"
        } else {
            "it is neither beside this file nor in an include folder"
        };
        Found::Failure(format!("cannot find {}: {advice}", name.written))
    }

    /// Why a file that is not here may yet be there when the project runs.
    fn out_of_sight(&self, name: Name<'_>) -> Option<String> {
        if self.settings.is_detached {
            return None;
        }
        if matches!(Specifier::of(name.path), Specifier::Url) {
            return Some("it includes a file by its URL".to_owned());
        }
        if self.is_of_absent_lygia(name.path) {
            return Some("it includes from LYGIA, of which the project has no copy".to_owned());
        }
        if self.is_own_chunk(name) {
            return Some(format!("{} is a chunk that some script puts in", name.written));
        }
        self.uninstalled(without_tilde(name.path))
    }

    fn is_of_absent_lygia(&self, path: &str) -> bool {
        let Some(at) = path.rfind("lygia/") else { return false };
        let (library, within) = path.split_at(at + "lygia/".len());
        // Only the server has `lygia/v1.2/...`.
        let after_v = within.strip_prefix('v');
        if after_v.is_some_and(|version| version.starts_with(|c: char| c.is_ascii_digit())) {
            return true;
        }
        let named =
            self.plain_paths(library, true).into_iter().chain(self.tool_paths(library, None));
        self.lygia().is_none() && !named.into_iter().any(|folder| self.has_files(&folder))
    }

    /// Engines keep chunks in tables, under plain words. Such a word is no file's name where no tool
    /// would look for a file.
    fn is_own_chunk(&self, name: Name<'_>) -> bool {
        if name.path.is_empty()
            || name.path.contains(['.', '/'])
            || !self.settings.include.is_empty()
        {
            return false;
        }
        let folder = self.from.folder();
        let is_in_use = |tool: &&str| self.project.package(folder, tool).is_some();
        let has_tool =
            || self.project.has_vite_plugin(folder) || INCLUDING_TOOLS.iter().any(is_in_use);
        self.from.language != Language::Shader
            || self.project.is_in_package(folder) && (name.is_bracketed() || !has_tool())
    }
}

/// Some of webpack's loaders mark a package as in `~lygia/math.glsl`.
fn without_tilde(path: &str) -> &str {
    path.strip_prefix('~').filter(|rest| !rest.starts_with(['/', '~'])).unwrap_or(path)
}
