//! The files under a folder that may hold shaders.

use std::path::{Path, PathBuf};

use super::Language;
use crate::host::{Entry, FileKind, Host};
use crate::project::fault::Fault;

/// The name of the folders that hold other people's code.
pub const PACKAGES: &str = "node_modules";

/// In the order of their names. What is hidden, ignored by Git or among [`PACKAGES`] is left out.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<Result<PathBuf, Fault>>,
    pub folders: Vec<PathBuf>,
}

impl Walk {
    /// Looks at no more than `most` entries.
    pub fn add(&mut self, host: &dyn Host, folder: &Path, most: usize) {
        for entry in host.walk(folder, PACKAGES).take(most) {
            match entry {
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

/// A broken link is kept, to be reported. A named pipe would block for ever.
fn is_worth_reading(host: &dyn Host, path: &Path) -> bool {
    Language::of(path).is_some() && matches!(host.kind(path), Some(FileKind::File) | None)
}
