//! A project's files, and the settings that hold for each. What is read is kept until it is forgotten.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::fault::Fault;
use super::files::{Text, identify, shortened};
use super::settings::{CONFIG_NAME, Config, Layer, Settings};
use crate::Options;
use crate::host::Host;

/// It has a lock, since several threads check the files of one project.
type Cache<T> = Mutex<HashMap<PathBuf, Result<T, Fault>>>;

/// A file's identity is its absolute path with no links, as [`identify`] gives it.
pub struct Project {
    host: Arc<dyn Host>,
    /// What only the command line can set.
    options: Options,
    /// What the command line sets over any `chamfer.toml`.
    flags: Layer,
    /// What an editor holds in place of the disk's text, by identity.
    pub unsaved: HashMap<PathBuf, Arc<Text>>,
    /// The folders that the user has named.
    pub folders: Vec<PathBuf>,
    /// By identity.
    included: Cache<Arc<Text>>,
    /// Where an included file was looked for in vain.
    missing: Mutex<HashSet<PathBuf>>,
    /// By folder: the nearest `chamfer.toml` at or above it.
    configs: Cache<Option<Arc<Config>>>,
}

impl Project {
    pub fn new(host: &Arc<dyn Host>, options: Options, flags: Layer) -> Self {
        Self {
            host: host.clone(),
            options,
            flags,
            unsaved: HashMap::new(),
            folders: Vec::new(),
            included: Mutex::default(),
            missing: Mutex::default(),
            configs: Mutex::default(),
        }
    }

    pub fn host(&self) -> &dyn Host {
        &*self.host
    }

    /// Has every file be read again.
    pub fn forget(&mut self) {
        lock(&self.included).clear();
        lock(&self.missing).clear();
        lock(&self.configs).clear();
    }

    /// Reads a file that another may include. `None` if there is none, or it is a device or a pipe.
    pub fn find(&self, path: &Path) -> Option<Result<Arc<Text>, Fault>> {
        let identity = identify(self.host(), path);
        if let Some(text) = self.unsaved.get(&identity) {
            return Some(Ok(text.clone()));
        }
        if !self.host.is_file(&identity) {
            lock(&self.missing).insert(identity);
            return None;
        }
        let mut included = lock(&self.included);
        Some(included.entry(identity).or_insert_with_key(|identity| self.read(identity)).clone())
    }

    pub fn settings(&self, file: &Text) -> Result<Settings, Fault> {
        let config = if self.flags.is_detached { None } else { self.config(file.folder())? };
        let layers = config.iter().flat_map(|config| config.layers_for(&file.identity));
        Ok(Settings::new(self.options.clone(), layers.chain([&self.flags])))
    }

    /// The folder whose files may include this one: that of its `chamfer.toml`, or else its
    /// repository, or else the widest that holds it of the named folders and the current one.
    pub fn root(&self, file: &Text) -> PathBuf {
        if let Ok(Some(config)) = self.config(file.folder()) {
            return config.folder.clone();
        }
        let is_repository = |folder: &&Path| self.host.exists(&folder.join(".git"));
        if let Some(repository) = file.folder().ancestors().find(is_repository) {
            return repository.to_owned();
        }
        let holds_file = |folder: &&PathBuf| file.identity.starts_with(folder);
        let named = self.folders.iter().find(holds_file);
        let current = identify(self.host(), Path::new("."));
        let candidates = named.into_iter().chain([&current]).filter(holds_file);
        let widest = candidates.min_by_key(|folder| folder.as_os_str().len());
        widest.map_or(file.folder(), PathBuf::as_path).to_owned()
    }

    /// The included files and the configurations that have been read so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let mut files = self.config_paths();
        files.retain(|path| self.host.is_file(path));
        files.extend(lock(&self.included).keys().cloned());
        files.sort();
        files.iter().map(|identity| shortened(self.host(), identity)).collect()
    }

    /// Where else a file would have been read, had there been one.
    pub fn files_sought(&self) -> Vec<PathBuf> {
        let mut files = self.config_paths();
        files.extend(lock(&self.missing).iter().cloned());
        files
    }

    /// Everywhere that a configuration has been looked for.
    fn config_paths(&self) -> Vec<PathBuf> {
        lock(&self.configs).keys().map(|folder| folder.join(CONFIG_NAME)).collect()
    }

    fn config(&self, folder: &Path) -> Result<Option<Arc<Config>>, Fault> {
        if let Some(known) = lock(&self.configs).get(folder) {
            return known.clone();
        }
        let found = self.read_config(folder);
        lock(&self.configs).insert(folder.to_owned(), found.clone());
        found
    }

    fn read_config(&self, folder: &Path) -> Result<Option<Arc<Config>>, Fault> {
        let path = folder.join(CONFIG_NAME);
        if !self.host.is_file(&path) {
            return folder.parent().map_or(Ok(None), |parent| self.config(parent));
        }
        let text = self.read(&path)?;
        Ok(Some(Arc::new(Config::parse(folder, &text)?)))
    }

    /// The user has not named this file, so it is shown by its shortest name.
    fn read(&self, absolute: &Path) -> Result<Arc<Text>, Fault> {
        Text::read(self.host(), &shortened(self.host(), absolute))
    }
}

/// A cache is whole even after a panic in another thread.
pub fn lock<T>(cache: &Mutex<T>) -> MutexGuard<'_, T> {
    cache.lock().unwrap_or_else(PoisonError::into_inner)
}
