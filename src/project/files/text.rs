//! One file's text.

use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::encoding::Storage;
use super::native_stage::{self, is_native};
use super::{identify, is_dash, stage};
use crate::host::Host;
use crate::project::fault::Fault;
use crate::source::LineMap;

/// What stands for the path of standard input.
pub const STDIN_NAME: &str = "<stdin>";
/// Past the compiler's limit in any encoding, so that an endless file is refused as too long.
const MOST_BYTES: u64 = 64 << 20;
/// Most files fit in this, and so are read in one step.
const USUAL_BYTES: usize = 64 << 10;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Language {
    Shader,
    /// JavaScript or TypeScript.
    Script,
    Html,
}

/// A language that holds shaders.
struct Embedding {
    language: Language,
    extensions: &'static [&'static str],
    /// Editors' names for it, other than those.
    names: &'static [&'static str],
}

const EMBEDDING: [Embedding; 2] = [
    Embedding {
        language: Language::Script,
        extensions: &["js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx"],
        names: &["javascript", "javascriptreact", "typescript", "typescriptreact"],
    },
    Embedding {
        language: Language::Html,
        extensions: &["html", "htm", "vue", "svelte"],
        names: &[],
    },
];

impl Language {
    /// The extensions of all the files that may hold shaders, in small letters.
    pub fn extensions() -> impl Iterator<Item = &'static str> {
        let native = native_stage::EXTENSIONS.into_iter();
        let native = native.filter_map(|(extension, stage)| is_native(stage).then_some(extension));
        stage::extensions()
            .chain(native)
            .chain(EMBEDDING.iter().flat_map(|row| row.extensions).copied())
    }

    /// The language of that name, if it is one that holds shaders.
    pub fn embedding(name: &str) -> Option<Self> {
        let has_name = |names: &[&str]| names.iter().any(|known| known.eq_ignore_ascii_case(name));
        let row = EMBEDDING.iter().find(|row| has_name(row.extensions) || has_name(row.names));
        row.map(|row| row.language)
    }

    /// Whether the name speaks of shaders of any spec, or of a language that holds them.
    pub fn may_hold_shaders(path: &Path) -> bool {
        Self::of(path).is_some() || native_stage::from_extension(path).is_some()
    }

    /// `None` if nothing in the name speaks of a browser's shaders, or of a language that holds them.
    pub fn of(path: &Path) -> Option<Self> {
        let embedding = Self::embedding(path.extension()?.to_str()?);
        embedding.or_else(|| stage::is_shader_name(path).then_some(Self::Shader))
    }
}

pub struct Text {
    /// As it is shown to the user.
    pub path: PathBuf,
    /// The same for every way to name the file.
    pub identity: PathBuf,
    pub language: Language,
    pub content: String,
    storage: Arc<Storage>,
    lines: OnceLock<LineMap>,
}

impl Text {
    /// Whether the two are of one file. An identity has one spelling, so its bytes tell.
    pub fn is(&self, other: &Self) -> bool {
        self.identity.as_os_str() == other.identity.as_os_str()
    }

    pub fn new(host: &dyn Host, path: PathBuf, language: Language, content: String) -> Arc<Self> {
        Arc::new(Self::with_content(host, path, language, content))
    }

    fn with_content(host: &dyn Host, path: PathBuf, language: Language, content: String) -> Self {
        let is_disguised = language == Language::Shader && exports_template(&content);
        let language = if is_disguised { Language::Script } else { language };
        Self {
            identity: identify(host, &path),
            path,
            language,
            content,
            storage: Arc::default(),
            lines: OnceLock::new(),
        }
    }

    /// The same file with other content.
    pub fn edited(&self, content: String) -> Arc<Self> {
        Arc::new(Self {
            path: self.path.clone(),
            identity: self.identity.clone(),
            language: self.language,
            content,
            storage: self.storage.clone(),
            lines: OnceLock::new(),
        })
    }

    /// `-` is standard input.
    pub fn read(host: &dyn Host, path: &Path) -> Result<Arc<Self>, Fault> {
        Self::read_as(host, path, if is_dash(path) { Path::new(STDIN_NAME) } else { path })
    }

    /// Reads `copy`, which may be `-`, as the file at `path`.
    pub fn read_as(host: &dyn Host, copy: &Path, path: &Path) -> Result<Arc<Self>, Fault> {
        let (name, bytes) = if is_dash(copy) {
            (Path::new(STDIN_NAME), read_bytes(host.stdin()))
        } else {
            (copy, host.open(copy).and_then(read_bytes))
        };
        let bytes = bytes.map_err(|error| Fault::cannot("read", name.display(), error))?;
        let (content, storage) = Storage::decode(&bytes);
        let language = Language::of(path).unwrap_or(Language::Shader);
        let text = Self::with_content(host, path.to_owned(), language, content);
        Ok(Arc::new(Self { storage: Arc::new(storage), ..text }))
    }

    /// The bytes for an edited content, in the encoding that the file was read in.
    pub fn encode(&self, content: &str) -> Result<Vec<u8>, Fault> {
        let cause = "that would touch bytes which are not UTF-8";
        let bytes = self.storage.encode(content);
        bytes.ok_or_else(|| Fault::cannot("rewrite", self.path.display(), cause))
    }

    /// What ends the line of a byte, or the line before if that is the last.
    pub fn line_end(&self, offset: usize) -> &'static str {
        let starts = self.line_starts();
        let next_start = starts[self.line(offset).min(starts.len() - 1)];
        let before = &self.content[..next_start as usize];
        ["\r\n", "\r"].into_iter().find(|end| before.ends_with(end)).unwrap_or("\n")
    }

    pub fn folder(&self) -> &Path {
        self.identity.parent().unwrap_or(&self.identity)
    }

    /// The line of a byte, from 1.
    pub fn line(&self, offset: usize) -> usize {
        self.lines().line(offset as u32) as usize
    }

    /// Both count from 1, columns in characters.
    pub fn line_and_column(&self, offset: usize) -> (usize, usize) {
        (self.line(offset), self.lines().column(&self.content, offset as u32) as usize)
    }

    /// The column of a byte in the units of UTF-16, from 0.
    pub fn utf16_column(&self, offset: usize) -> usize {
        self.lines().utf16_column(&self.content, offset as u32) as usize
    }

    /// The offset at which each line starts.
    pub fn line_starts(&self) -> &[u32] {
        self.lines().starts()
    }

    fn lines(&self) -> &LineMap {
        self.lines.get_or_init(|| LineMap::new(&self.content))
    }
}

/// A module that only holds a shader may be named as that shader would be.
fn exports_template(content: &str) -> bool {
    let starts = ["export default ", "export const ", "module.exports"];
    let is_export = |line: &str| starts.iter().any(|start| line.starts_with(start));
    content.contains('`') && content.lines().any(is_export)
}

pub fn read_bytes(from: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(USUAL_BYTES);
    from.take(MOST_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}
