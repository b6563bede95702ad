//! A project's files, and the settings that hold for each. What is read is kept until it changes.

use std::any::Any;
use std::collections::HashSet;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::disk::{Disk, are_alike};
use super::fault::Fault;
use super::files::{Text, identify, shortened};
use super::memo::{Facts, Memo};
use super::settings::{CONFIG_NAME, Config, Layer, Plugin, Settings};
use super::trace::{Parts, Traced};
use crate::Options;
use crate::host::{FileKind, Host};

/// No system opens a longer path.
const LONGEST_PATH: usize = 4096;

/// What a path leads to.
#[derive(Clone, PartialEq)]
struct Place {
    identity: PathBuf,
    kind: Option<FileKind>,
}

/// By a path's bytes, which are quicker to hash than its parts.
type ByPath<T> = Memo<OsString, T>;

/// A file's identity is its absolute path with no links, as [`identify`] gives it.
pub struct Project {
    /// Work that is kept asks the host nothing but through this.
    pub disk: Disk,
    /// What only the command line can set.
    options: Options,
    /// What the command line sets over any `chamfer.toml`.
    flags: Layer,
    /// What stands in place of the disk's text, as an editor's does, by identity.
    held: HashMap<OsString, Arc<Text>>,
    /// Who has asked about which of those, or would have found one.
    holdings: Parts,
    /// The folders that the user has named.
    pub folders: Vec<PathBuf>,
    /// Whether the user has not chosen the current folder, as when an editor starts the server.
    pub is_started_anywhere: bool,
    /// The identities of the files that the user has named.
    pub named_files: HashSet<PathBuf>,
    /// The identities of the texts that bear on no other file, such as an old version in a diff.
    pub outsiders: HashSet<PathBuf>,
    /// The options of the bundler's plug-in, if it is the one that asks.
    pub plugin: Option<Plugin>,
    /// By identity.
    texts: ByPath<Result<Arc<Text>, Fault>>,
    /// Everywhere that a file or a folder has been looked for.
    places: ByPath<Place>,
    /// By folder: the nearest `chamfer.toml` at or above it.
    configs: ByPath<Result<Option<Arc<Config>>, Fault>>,
    facts: Facts,
}

/// What may be asked about a file that is held, by its identity.
#[derive(Hash)]
enum Holding<'a> {
    /// It is asked only of a file that the disk lacks.
    Presence(&'a OsStr),
    Text(&'a OsStr),
}

/// Of a folder.
struct Identity(PathBuf);

/// Whether a folder is the top of a Git repository.
struct IsRepository(bool);

impl Project {
    pub fn new(host: &Arc<dyn Host>, options: Options, flags: Layer) -> Self {
        Self {
            disk: Disk::new(host),
            options,
            flags,
            held: HashMap::default(),
            holdings: Parts::default(),
            folders: Vec::new(),
            is_started_anywhere: false,
            named_files: HashSet::new(),
            outsiders: HashSet::new(),
            plugin: None,
            texts: Memo::default(),
            places: Memo::default(),
            configs: Memo::default(),
            facts: Facts::default(),
        }
    }

    /// A project that has read nothing yet, and has these texts in place of their files'.
    pub fn with_texts(
        &self,
        texts: impl Iterator<Item = Arc<Text>>,
        max_diagnostics: usize,
    ) -> Self {
        let options = Options { max_diagnostics, ..self.options.clone() };
        let mut other = Self::new(&self.disk.host, options, self.flags.clone());
        other.folders = self.folders.clone();
        other.is_started_anywhere = self.is_started_anywhere;
        other.named_files = self.named_files.clone();
        other.outsiders = self.outsiders.clone();
        other.plugin = self.plugin.clone();
        other.held = self.held.clone();
        other.held.extend(texts.map(|text| (text.identity.clone().into(), text)));
        other
    }

    pub fn host(&self) -> &dyn Host {
        &*self.disk.host
    }

    /// Has a text stand in place of its file, which need not exist. If it is the same as what has
    /// been read there, nothing expires, and that is given back in its place.
    pub fn hold(&mut self, text: Arc<Text>) -> Arc<Text> {
        let identity = text.identity.as_os_str().to_owned();
        let old = self.held.get(&identity).cloned();
        if old.is_none() {
            self.holdings.expire(Holding::Presence(&identity));
        }
        let old = old.or_else(|| self.texts.known(&identity)?.ok());
        let same = old.filter(|old| are_alike(old, &text));
        if same.is_none() {
            self.holdings.expire(Holding::Text(&identity));
        }
        let text = same.unwrap_or(text);
        self.held.insert(identity, text.clone());
        text
    }

    /// Has the disk's text count again. If that is the same, nothing expires.
    pub fn release(&mut self, identity: &Path) {
        let key = identity.as_os_str();
        let Some(held) = self.held.remove(key) else { return };
        self.holdings.expire(Holding::Presence(key));
        let read = || {
            let text = self.disk.read(identity)?;
            Ok(if are_alike(&text, &held) { held.clone() } else { text })
        };
        // The file has likely been saved since any earlier reading.
        let find = || Traced::of(|| self.texts.get(key.to_owned(), read));
        let is_there = self.host().is_file(identity);
        let saved = is_there.then(|| {
            find().trace.recheck_inputs(|_| true);
            find()
        });
        match saved {
            Some(Traced { value: Ok(text), trace }) if Arc::ptr_eq(&text, &held) => {
                self.holdings.rest_on(Holding::Text(key), trace);
            }
            _ => self.holdings.expire(Holding::Text(key)),
        }
    }

    /// It does not count as reading anything.
    pub fn is_held(&self, identity: &Path) -> bool {
        self.held.contains_key(identity.as_os_str())
    }

    /// Whether a text is held that is a file of the project.
    pub fn holds_member(&self, identity: &Path) -> bool {
        self.is_held(identity) && !self.outsiders.contains(identity)
    }

    /// The identities of those, in any order.
    pub fn held(&self) -> impl Iterator<Item = &PathBuf> {
        let all = self.held.values().map(|text| &text.identity);
        all.filter(|&identity| !self.outsiders.contains(identity))
    }

    /// Whether a text is still its file's. Unless it is held, the file is read again.
    pub fn is_current(&self, text: &Text) -> bool {
        self.is_held(&text.identity)
            || Text::read(self.host(), &text.identity).is_ok_and(|now| now.content == text.content)
    }

    /// For when any file may have changed: all that rests on one that has changed expires.
    pub fn recheck(&mut self) {
        // Each start of a file's name is looked for while the name is typed.
        self.places.drop_unused();
        self.facts.drop_unused();
        self.configs.drop_unused();
        self.disk.recheck();
    }

    /// The value of this type for a path. It is worked out once, so `work` must not ask for it.
    pub fn remember<T: Any + Send + Sync>(&self, path: &Path, work: impl FnOnce() -> T) -> Arc<T> {
        self.facts.get(path, work)
    }

    /// Reads a file that another may include. `None` if there is none, or it is a device or a pipe.
    pub fn find(&self, path: &Path) -> Option<Result<Arc<Text>, Fault>> {
        let identity = self.locate_file(path)?;
        self.holdings.note(Holding::Text(identity.as_os_str()));
        if let Some(text) = self.held.get(identity.as_os_str()) {
            return Some(Ok(text.clone()));
        }
        Some(self.texts.get(identity.clone().into(), || self.disk.read(&identity)))
    }

    /// For work that is kept, and that was handed a text which it did not [`Self::find`] itself.
    pub fn note_use(&self, text: &Text) {
        self.holdings.note(Holding::Text(text.identity.as_os_str()));
        if !self.is_held(&text.identity) {
            self.texts.known(&text.identity.clone().into());
        }
    }

    /// Whether it is [`Self::find`] that has read this text from the disk.
    pub fn has_read(&self, text: &Text) -> bool {
        let known = self.texts.known(&text.identity.clone().into());
        matches!(known, Some(Ok(read)) if std::ptr::eq(&*read, text))
    }

    /// The identity of the file that [`Self::find`] would read.
    pub fn locate_file(&self, path: &Path) -> Option<PathBuf> {
        let Place { identity, kind } = self.place(path)?;
        if kind == Some(FileKind::File) {
            return Some(identity);
        }
        self.holdings.note(Holding::Presence(identity.as_os_str()));
        self.is_held(&identity).then_some(identity)
    }

    /// The identity of a folder, if there is one.
    pub fn locate_folder(&self, path: &Path) -> Option<PathBuf> {
        let Place { identity, kind } = self.place(path)?;
        (kind == Some(FileKind::Folder)).then_some(identity)
    }

    pub fn settings(&self, file: &Text) -> Result<Settings, Fault> {
        let config = if self.flags.is_detached { None } else { self.config(file.folder())? };
        let layers = config.iter().flat_map(|config| config.layers_for(&file.identity));
        Ok(Settings::new(self.options.clone(), layers.chain([&self.flags])))
    }

    /// The folder whose files may include this one: that of its `chamfer.toml`, or else its
    /// repository, or else the widest that holds it of the named folders and the current one.
    pub fn root(&self, file: &Text) -> PathBuf {
        self.root_above(file.folder())
    }

    /// The [`Self::root`] of the files in a folder.
    pub fn root_above(&self, folder: &Path) -> PathBuf {
        if let Ok(Some(config)) = self.config(folder) {
            return config.folder.clone();
        }
        if let Some(repository) = folder.ancestors().find(|above| self.is_repository(above)) {
            return repository.to_owned();
        }
        let holds_it = |above: &&PathBuf| folder.starts_with(above);
        let named = self.folders.iter().filter(holds_it);
        let Identity(current) = &*self.identify_folder(Path::new("."));
        let is_ruled_out = self.is_started_anywhere
            && (named.clone().next().is_some() || current.parent().is_none());
        let candidates = named.chain(Some(current).filter(|_| !is_ruled_out).filter(holds_it));
        let widest = candidates.min_by_key(|above| above.as_os_str().len());
        widest.map_or(folder, PathBuf::as_path).to_owned()
    }

    /// The included files and the configurations that have been read so far.
    pub fn files_read(&self) -> Vec<PathBuf> {
        let mut files = self.config_paths();
        files.retain(|path| self.host().is_file(path));
        files.extend(self.texts.entries().into_iter().map(|(identity, _)| identity.into()));
        files.sort();
        files.iter().map(|identity| shortened(self.host(), identity)).collect()
    }

    /// Where else a file would have been read, had there been one.
    pub fn files_sought(&self) -> Vec<PathBuf> {
        let mut files = self.config_paths();
        let places = self.places.entries().into_iter().map(|(_, place)| place);
        files.extend(places.filter(|place| place.kind.is_none()).map(|place| place.identity));
        files
    }

    /// Everywhere that a configuration has been looked for.
    fn config_paths(&self) -> Vec<PathBuf> {
        self.configs
            .entries()
            .into_iter()
            .map(|(folder, _)| Path::new(&folder).join(CONFIG_NAME))
            .collect()
    }

    fn place(&self, path: &Path) -> Option<Place> {
        (path.as_os_str().len() <= LONGEST_PATH)
            .then(|| self.places.get(path.into(), || self.look(path)))
    }

    /// Most paths that are tried lead nowhere, and for those it asks the host one question.
    fn look(&self, path: &Path) -> Place {
        let path = match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) => {
                self.identify_folder(&Path::new(".").join(parent)).0.join(name)
            }
            _ => self.disk.ask(path, identify),
        };
        self.disk.ask(&path, |host, path| {
            let kind = host.kind(path);
            let identity = if kind.is_some() { identify(host, path) } else { path.to_owned() };
            Place { identity, kind }
        })
    }

    fn identify_folder(&self, folder: &Path) -> Arc<Identity> {
        self.remember(folder, || Identity(self.disk.ask(folder, identify)))
    }

    fn is_repository(&self, folder: &Path) -> bool {
        let has_git = || self.disk.ask(&folder.join(".git"), |host, path| host.exists(path));
        self.remember(folder, || IsRepository(has_git())).0
    }

    fn config(&self, folder: &Path) -> Result<Option<Arc<Config>>, Fault> {
        self.configs.get(folder.into(), || self.read_config(folder))
    }

    fn read_config(&self, folder: &Path) -> Result<Option<Arc<Config>>, Fault> {
        let path = folder.join(CONFIG_NAME);
        if !self.disk.ask(&path, |host, path| host.is_file(path)) {
            return folder.parent().map_or(Ok(None), |parent| self.config(parent));
        }
        let text = self.disk.read(&path)?;
        Ok(Some(Arc::new(Config::parse(folder, &text)?)))
    }
}
