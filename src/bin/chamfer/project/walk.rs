//! The files under a folder that may hold shaders.

use std::path::{Path, PathBuf};

use super::Language;
use crate::outcome::Fault;

/// In the order of their names. What is hidden, ignored by Git or in `node_modules` is left out.
#[derive(Default)]
pub struct Walk {
    pub files: Vec<Result<PathBuf, Fault>>,
    pub folders: Vec<PathBuf>,
}

impl Walk {
    /// Looks at no more than `most` entries.
    pub fn add(&mut self, folder: &Path, most: usize) {
        let mut walk = ignore::WalkBuilder::new(folder);
        walk.require_git(false)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(|it| it.file_name() != "node_modules");
        for entry in walk.build().take(most) {
            match entry.map(|it| (it.file_type(), it.into_path())) {
                Ok((Some(kind), path)) if kind.is_dir() => self.folders.push(path),
                // A broken link is kept, to be reported. A named pipe would block for ever.
                Ok((_, path))
                    if Language::of(&path).is_some() && (path.is_file() || !path.exists()) =>
                {
                    self.files.push(Ok(path.strip_prefix(".").unwrap_or(&path).to_owned()));
                }
                Ok(_) => {}
                Err(error) => self.files.push(Err(Fault(format!("cannot read {error}")))),
            }
        }
    }
}
