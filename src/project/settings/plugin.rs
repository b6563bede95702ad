//! The options of vite-plugin-glsl that bear on a shader's text. Chamfer's own plug-in has the same.

use std::path::PathBuf;

use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
pub struct Plugin {
    /// `root`, which a name that starts with `/` is in.
    pub root: Option<PathBuf>,
    /// `defaultExtension`
    pub default_extension: Option<String>,
    /// `removeDuplicatedImports`
    pub includes_once: bool,
    /// `importKeywords`
    pub include_words: Vec<String>,
}
