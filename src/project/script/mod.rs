//! The shaders in scripts and pages, and what the code around them shows.

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use super::Project;
use super::files::Text;
use super::passage::Passage;
use super::snippet::Snippet;

/// What one script or page shows.
#[derive(Default)]
pub struct Script {
    /// Each text that it hands to something that takes shaders, wherever that is written, and each
    /// other text of its own that is GLSL and no part of a longer one. In the order of the file.
    pub snippets: Vec<Arc<Snippet>>,
    /// The packages that it imports, and those that a page loads with `<script src>`.
    pub packages: Vec<String>,
    /// The identities of the shader files that it imports or names in a string.
    pub shader_files: Vec<PathBuf>,
    pub chunks: Vec<Chunk>,
    /// The words that it may define or replace: keys under `defines`, and patterns of `replace`.
    pub macros: HashSet<String>,
    /// The words of its strings that are no snippets, and the keys of its objects.
    pub words: HashSet<String>,
    /// Each shader that it seems to have and that could not be read, and why not.
    pub unread: Vec<(Range<usize>, String)>,
}

/// A text that a script stores for a library to include, as `ShaderChunk.name = text` does.
#[derive(Clone)]
pub struct Chunk {
    /// The last name of the object's path, such as `ShaderChunk`.
    pub table: String,
    pub name: String,
    pub passage: Passage,
}

/// The scripts that have been read. Several threads may ask at once.
#[derive(Default)]
pub struct Scripts {}

impl Scripts {
    pub fn of(&self, _project: &Project, _file: &Arc<Text>) -> Arc<Script> {
        Arc::default()
    }
}
