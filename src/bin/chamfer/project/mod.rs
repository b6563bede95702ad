//! Files, and the settings that hold for each. Whatever is read is kept until it is forgotten.

mod config;
mod presets;
mod settings;
mod text;
mod walk;

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use chamfer::Options;

use self::config::{Config, FILE_NAME as CONFIG_NAME};
pub use self::presets::{ASSUMED_VALUE, Preset};
pub use self::settings::{Define, Layer, Level, Settings};
pub use self::text::{Language, Text, identify, is_dash};
pub use self::walk::Walk;
use crate::outcome::Fault;

type Cache<T> = Mutex<HashMap<PathBuf, Result<T, Fault>>>;

#[derive(Default)]
pub struct Project {
    /// What only the command line can set, and what it sets over any `chamfer.toml`.
    options: Options,
    flags: Layer,
    /// What an editor holds in place of the disk's text, by identity.
    pub unsaved: HashMap<PathBuf, Arc<Text>>,
    /// The folders that the user has named.
    pub folders: Vec<PathBuf>,
    included: Cache<Arc<Text>>,
    /// Where an included file was looked for in vain.
    missing: Mutex<HashSet<PathBuf>>,
    /// By folder: the nearest one at or above it.
    configs: Cache<Option<Arc<Config>>>,
}

impl Project {
    pub fn new(options: Options, flags: Layer) -> Self {
        Self { options, flags, ..Self::default() }
    }

    pub fn forget(&mut self) {
        (self.included, self.missing, self.configs) = Default::default();
    }

    /// A file that another leads to. `None` if there is none, or it is a device or a pipe.
    pub fn find(&self, path: &Path) -> Option<Result<Arc<Text>, Fault>> {
        let identity = identify(path);
        if let Some(text) = self.unsaved.get(&identity) {
            return Some(Ok(text.clone()));
        }
        if !identity.is_file() {
            lock(&self.missing).insert(identity);
            return None;
        }
        let read = |identity: &PathBuf| Text::read(&text::shortened(identity));
        Some(lock(&self.included).entry(identity).or_insert_with_key(read).clone())
    }

    pub fn settings(&self, of: &Text) -> Result<Settings, Fault> {
        let config = if self.flags.is_detached { None } else { self.config(of.folder())? };
        let layers = config.iter().flat_map(|it| it.layers_for(&of.identity));
        Ok(Settings::new(self.options.clone(), layers.chain([&self.flags])))
    }

    /// The folder whose files may include this one.
    pub fn root(&self, of: &Text) -> PathBuf {
        let config = self.config(of.folder()).ok().flatten();
        let named =
            self.folders.iter().find(|it| of.identity.starts_with(it)).map(PathBuf::as_path);
        let repository = || of.folder().ancestors().find(|it| it.join(".git").exists());
        let current = identify(Path::new("."));
        let current = Some(current.as_path()).filter(|it| of.identity.starts_with(it));
        let configured = config.as_ref().and_then(|it| it.path.parent());
        let near = named.into_iter().chain(current).min_by_key(|it| it.as_os_str().len());
        configured.or_else(repository).or(near).unwrap_or(of.folder()).to_owned()
    }

    /// The included files and the configurations that have been read so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = lock(&self.included).keys().cloned().collect();
        files.extend(
            lock(&self.configs).keys().map(|it| it.join(CONFIG_NAME)).filter(|it| it.is_file()),
        );
        files.sort();
        files.iter().map(|it| text::shortened(it)).collect()
    }

    /// Where else a file would have been read, had there been one.
    pub fn files_sought(&self) -> Vec<PathBuf> {
        let mut files: Vec<_> = lock(&self.missing).iter().cloned().collect();
        files.extend(lock(&self.configs).keys().map(|it| it.join(CONFIG_NAME)));
        files
    }

    fn config(&self, folder: &Path) -> Result<Option<Arc<Config>>, Fault> {
        if let Some(known) = lock(&self.configs).get(folder) {
            return known.clone();
        }
        let path = folder.join(CONFIG_NAME);
        let found = match (path.is_file(), folder.parent()) {
            (true, _) => Text::read(&text::shortened(&path))
                .and_then(|text| Config::parse(path, &text))
                .map(|it| Some(Arc::new(it))),
            (false, Some(parent)) => self.config(parent),
            (false, None) => Ok(None),
        };
        lock(&self.configs).insert(folder.to_owned(), found.clone());
        found
    }
}

/// A cache is whole even after a panic in another thread.
pub fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
