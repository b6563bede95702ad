//! One file's text.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::outcome::Fault;
use crate::source::{HostWords, stage};

/// Past the library's limit in any encoding, so that an endless file is refused as too long.
const MOST_BYTES: u64 = 64 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Shader,
    /// JavaScript or TypeScript.
    Script,
    Html,
}

/// The languages that hold shaders, by their extensions and by editors' names for them.
#[rustfmt::skip]
const HOSTS: [(Language, &[&str]); 2] = [
    (Language::Script, &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx",
                         "javascript", "javascriptreact", "typescript", "typescriptreact"]),
    (Language::Html, &["html", "htm", "vue", "svelte"]),
];

impl Language {
    pub fn of_host(name: &str) -> Option<Self> {
        let is_called = |names: &[&str]| names.iter().any(|it| it.eq_ignore_ascii_case(name));
        HOSTS.iter().find(|it| is_called(it.1)).map(|it| it.0)
    }

    /// `None` if nothing in the name speaks of shaders or their hosts.
    pub fn of(path: &Path) -> Option<Self> {
        let host = Self::of_host(path.extension()?.to_str()?);
        host.or_else(|| stage::is_shader_name(path).then_some(Self::Shader))
    }
}

pub struct Text {
    /// As it is shown to the user.
    pub path: PathBuf,
    /// The same for every way to name the file.
    pub identity: PathBuf,
    pub language: Language,
    pub content: String,
    pub host_words: OnceLock<HostWords>,
    line_starts: OnceLock<Vec<usize>>,
}

impl Text {
    pub fn new(path: PathBuf, language: Language, content: String) -> Arc<Self> {
        Arc::new(Self {
            identity: identify(&path),
            path,
            language,
            content,
            host_words: OnceLock::new(),
            line_starts: OnceLock::new(),
        })
    }

    /// `-` is standard input.
    pub fn read(path: &Path) -> Result<Arc<Self>, Fault> {
        let mut bytes = Vec::with_capacity(1 << 16);
        let mut read = |from: &mut dyn Read| from.take(MOST_BYTES).read_to_end(&mut bytes);
        let (path, result) = match is_dash(path) {
            true => (Path::new("<stdin>"), read(&mut io::stdin())),
            false => (path, File::open(path).and_then(|mut file| read(&mut file))),
        };
        result.map_err(|error| Fault::cannot("read", path.display(), error))?;
        // A byte order mark selects UTF-16. Stray bytes become U+FFFD, which a comment may hold.
        let (content, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(Self::new(
            path.to_owned(),
            Language::of(path).unwrap_or(Language::Shader),
            content.into_owned(),
        ))
    }

    pub fn folder(&self) -> &Path {
        self.identity.parent().unwrap_or(&self.identity)
    }

    pub fn line_starts(&self) -> &[usize] {
        let later = || chamfer::analysis::line_starts(self.content.as_bytes());
        self.line_starts.get_or_init(|| std::iter::once(0).chain(later()).collect())
    }

    /// Both count from 1, columns in characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        let (line, before) = self.locate(offset);
        (line + 1, before.chars().count() + 1)
    }

    /// The line of a place, from 0, and what stands before the place in that line.
    pub fn locate(&self, offset: usize) -> (usize, &str) {
        let starts = self.line_starts();
        let line = starts.partition_point(|&start| start <= offset) - 1;
        (line, self.content.get(starts[line]..offset).unwrap_or_default())
    }
}

/// Whether the path stands for standard input or output.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The absolute path with no links. An editor's file need not exist yet.
pub fn identify(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| match (path.parent(), path.components().next_back()) {
        (Some(folder), Some(Component::Normal(name))) => {
            identify(&Path::new(".").join(folder)).join(name)
        }
        (Some(folder), Some(Component::ParentDir)) => {
            let folder = identify(&Path::new(".").join(folder));
            folder.parent().unwrap_or(&folder).to_owned()
        }
        _ => path.to_owned(),
    })
}

/// From the current folder, if it is in there.
pub fn shortened(identity: &Path) -> PathBuf {
    identity.strip_prefix(identify(Path::new("."))).unwrap_or(identity).to_owned()
}
