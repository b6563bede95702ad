//! Where the plug-in looks for an included file.

use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use crate::project::Project;
use crate::project::files::Text;
use crate::project::includes::search::DEFAULT_EXTENSION;
use crate::project::packages::with_extension;
use crate::project::settings::{Plugin, Settings};

pub struct Search<'a> {
    pub project: &'a Project,
    pub settings: &'a Settings,
    pub plugin: &'a Plugin,
}

impl Search<'_> {
    /// The path that leads to the file, and the file. The first place is vite-plugin-glsl's only one.
    pub fn find(&self, name: &str, folder: &Path) -> Result<(PathBuf, Arc<Text>), String> {
        let Self { project, settings, plugin } = *self;
        let rooted = plugin.root.as_ref().zip(name.strip_prefix('/'));
        let first = rooted.map_or_else(|| folder.join(name), |(root, within)| root.join(within));
        let aliased = plugin.aliases.iter().filter_map(|(alias, target)| {
            let rest = name.strip_prefix(alias)?;
            (rest.is_empty() || rest.starts_with('/'))
                .then(|| PathBuf::from(format!("{target}{rest}")))
        });
        let in_folders = settings.include.iter().map(|include| include.join(name));
        let as_import = std::iter::once_with(|| project.paths_named(folder, name)).flatten();

        let extension = plugin.default_extension.as_deref().unwrap_or(DEFAULT_EXTENSION);
        for path in [first].into_iter().chain(aliased).chain(in_folders).chain(as_import) {
            let path = without_dots(&path);
            let has_extension = path.extension().is_some();
            let path = if has_extension { path } else { with_extension(&path, extension) };
            if let Some(found) = project.find(&path) {
                return found.map(|file| (path, file)).map_err(|fault| fault.0);
            }
        }
        Err(format!("cannot find the file \"{name}\""))
    }
}

/// As in Node's `path.resolve`, `..` undoes the name before it, even that of a link.
fn without_dots(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for step in path.components() {
        if step != Component::ParentDir || !plain.pop() {
            plain.push(step);
        }
    }
    plain
}
