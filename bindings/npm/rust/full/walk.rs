//! [`Host::walk`]. The walker of `ignore` reads the disk itself, so this has only its patterns.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use chamfer::host::{Entry, FileKind, Host};
use ignore::Match;
use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::host::ScriptHost;

/// A folder's files of patterns, and whether each is Git's. An earlier kind wins, at any depth.
const PATTERN_FILES: [(&str, bool); 3] =
    [(".ignore", false), (".gitignore", true), (".git/info/exclude", true)];

pub struct Walk {
    host: ScriptHost,
    left_out: String,
    /// The patterns of the user's own settings for Git.
    global: Gitignore,
    /// From the root of the file system down to the folder of the next step.
    levels: Vec<Level>,
    /// The next is the last.
    steps: Vec<Step>,
}

struct Level {
    /// In the order of [`PATTERN_FILES`].
    patterns: [Gitignore; 3],
    is_repository: bool,
}

struct Step {
    /// As it is given out.
    path: PathBuf,
    absolute: PathBuf,
    /// How many of the levels are above it.
    depth: usize,
    is_folder: bool,
}

impl Walk {
    pub fn new(host: ScriptHost, folder: &Path, left_out: &str) -> Self {
        let absolute = host.canonicalize(folder).unwrap_or_else(|| folder.to_owned());
        let mut levels: Vec<_> =
            absolute.ancestors().skip(1).map(|above| Level::of(&host, above)).collect();
        levels.reverse();
        let current = host.canonicalize(Path::new(".")).unwrap_or_default();
        let global_file = host.0.global_ignore_file().unwrap_or_default();
        let global = patterns_in(&host, &current, Path::new(&global_file));
        let first =
            Step { path: folder.to_owned(), absolute, depth: levels.len(), is_folder: true };
        Self { host, left_out: left_out.to_owned(), global, levels, steps: vec![first] }
    }

    fn enter(&mut self, folder: &Step) -> io::Result<()> {
        self.levels.truncate(folder.depth);
        self.levels.push(Level::of(&self.host, &folder.absolute));
        let mut names = self.host.list(&folder.path)?;
        names.sort();
        for name in names.iter().rev().filter(|&name| *name != *self.left_out) {
            let path = folder.path.join(name);
            let is_folder = self.host.kind(&path) == Some(FileKind::Folder)
                && self.host.read_link(&path).is_none();
            let absolute = folder.absolute.join(name);
            let is_left_out = match self.ruling(&absolute, is_folder) {
                Match::None => name.as_encoded_bytes().starts_with(b"."),
                ruling => ruling.is_ignore(),
            };
            if !is_left_out {
                self.steps.push(Step { path, absolute, depth: folder.depth + 1, is_folder });
            }
        }
        Ok(())
    }

    fn ruling(&self, absolute: &Path, is_folder: bool) -> Match<()> {
        // Git reads nothing above a repository.
        let top = self.levels.iter().rposition(|level| level.is_repository).unwrap_or(0);
        let of_folders = PATTERN_FILES.iter().enumerate().flat_map(|(kind, &(_, is_gits))| {
            let levels = if is_gits { &self.levels[top..] } else { &self.levels[..] };
            levels.iter().rev().map(move |level| &level.patterns[kind])
        });
        let mut rulings = (of_folders.chain([&self.global]))
            .map(|patterns| patterns.matched(absolute, is_folder).map(drop));
        rulings.find(|ruling| !ruling.is_none()).unwrap_or(Match::None)
    }
}

impl Iterator for Walk {
    type Item = io::Result<Entry>;

    fn next(&mut self) -> Option<Self::Item> {
        let step = self.steps.pop()?;
        if !step.is_folder {
            return Some(Ok(Entry::Leaf(step.path)));
        }
        Some(match self.enter(&step) {
            Ok(()) => Ok(Entry::Folder(step.path)),
            Err(error) => Err(io::Error::other(format!("{}: {error}", step.path.display()))),
        })
    }
}

impl Level {
    fn of(host: &ScriptHost, folder: &Path) -> Self {
        Self {
            patterns: PATTERN_FILES.map(|(name, _)| patterns_in(host, folder, &folder.join(name))),
            is_repository: host.kind(&folder.join(".git")).is_some(),
        }
    }
}

/// As in Git, a file that cannot be read has none, and a line that is no pattern is passed over.
fn patterns_in(host: &ScriptHost, folder: &Path, file: &Path) -> Gitignore {
    let mut bytes = Vec::new();
    let is_file = host.kind(file) == Some(FileKind::File);
    if !is_file || host.open(file).and_then(|mut file| file.read_to_end(&mut bytes)).is_err() {
        return Gitignore::empty();
    }
    let mut builder = GitignoreBuilder::new(folder);
    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
        let _ = builder.add_line(None, line);
    }
    builder.build().unwrap_or_else(|_| Gitignore::empty())
}
