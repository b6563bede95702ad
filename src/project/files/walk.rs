//! The files under a folder that may hold shaders.

use std::path::{Path, PathBuf};

use super::Language;
use crate::host::{Entry, FileKind, Host};
use crate::project::fault::Fault;

/// The name of the folders that hold other people's code.
pub const PACKAGES: &str = "node_modules";
/// A library that is cloned among a project's shaders, or that a page fetches from its server.
pub const LYGIA: &str = "lygia";

/// In the order of their names. What is hidden, ignored by Git, among [`PACKAGES`] or in a clone
/// of [`LYGIA`] is left out.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<Result<PathBuf, Fault>>,
    pub folders: Vec<PathBuf>,
}

impl Walk {
    /// Looks at no more than `most` entries.
    pub fn add(&mut self, host: &dyn Host, folder: &Path, most: usize) {
        let mut clone: Option<PathBuf> = None;
        for entry in host.walk(folder, PACKAGES).take(most) {
            let is_in_clone = |path: &Path| clone.as_ref().is_some_and(|top| path.starts_with(top));
            match entry {
                Ok(Entry::Folder(path) | Entry::Leaf(path)) if is_in_clone(&path) => {}
                Ok(Entry::Folder(path)) if path != folder && is_lygia(host, &path) => {
                    clone = Some(path)
                }
                Ok(Entry::Folder(path)) => self.folders.push(path),
                Ok(Entry::Leaf(path)) if is_worth_reading(host, &path) => {
                    self.files.push(Ok(path.strip_prefix(".").unwrap_or(&path).to_owned()));
                }
                Ok(Entry::Leaf(_)) => {}
                Err(error) => self.files.push(Err(Fault(format!("cannot read {error}")))),
            }
        }
    }
}

/// A project may well have a folder of its own under that name.
fn is_lygia(host: &dyn Host, folder: &Path) -> bool {
    folder.ends_with(LYGIA) && host.is_file(&folder.join("math/const.glsl"))
}

/// A broken link is kept, to be reported. A named pipe would block for ever.
fn is_worth_reading(host: &dyn Host, path: &Path) -> bool {
    Language::may_hold_shaders(path) && matches!(host.kind(path), Some(FileKind::File) | None)
}
