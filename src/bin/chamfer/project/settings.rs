//! How to check one file: the defaults, then each layer that applies to it.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chamfer::{Extension, Limits, Options, Spec, Stage};

use super::Preset;
use crate::names::Named;

/// These warnings are true of much working code, so they are given only on request.
const OFF_BY_DEFAULT: [&str; 4] =
    ["unused-local", "unused-global", "unused-function", "beyond-guarantee"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Allow,
    Warn,
    Deny,
}

impl Named for Level {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [("allow", Self::Allow), ("warn", Self::Warn), ("deny", Self::Deny)].into_iter()
    }
}

#[derive(Clone)]
pub struct Define {
    /// With its parameters, if it has any.
    pub head: String,
    /// `None` takes an earlier layer's definition back.
    pub value: Option<String>,
}

impl Define {
    pub fn new(head: &str, value: Option<&str>) -> Result<Self, String> {
        let name = head.split('(').next().unwrap_or_default();
        let is_word = name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_');
        if !is_word || !name.starts_with(|it: char| !it.is_ascii_digit()) {
            return Err(format!("`{name}` is not a macro's name"));
        }
        let spills = |text: &str| text.contains(['\n', '\r', '\\']) || text.contains("/*");
        if spills(head) || value.is_some_and(spills) {
            return Err(format!("the macro `{name}` must be one line, with no `\\` or `/*`"));
        }
        Ok(Self { head: head.to_owned(), value: value.map(str::to_owned) })
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let (head, value) = text.split_once('=').unwrap_or((text, "1"));
        Self::new(head, Some(value))
    }
}

pub type SetLimit = fn(&mut Limits, i32);

/// What one table of `chamfer.toml`, or the command line, says.
#[derive(Clone, Default)]
pub struct Layer {
    pub spec: Option<Spec>,
    pub stage: Option<Stage>,
    pub preset: Option<Preset>,
    pub prelude: Option<String>,
    pub extensions: Option<Vec<Extension>>,
    pub allow_float_sampler_index: Option<bool>,
    pub skip: Option<bool>,
    pub defines: Vec<Define>,
    pub include: Vec<PathBuf>,
    pub limits: Vec<(SetLimit, i32)>,
    pub levels: Vec<(&'static str, Level)>,
    /// The shader is to be translated, so nothing may be assumed of it.
    pub is_exact: bool,
    /// The shader is in no folder: it has no `chamfer.toml`, and no files beside it to include.
    pub is_detached: bool,
}

#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    pub stage: Option<Stage>,
    pub preset: Preset,
    pub prelude: String,
    pub skip: bool,
    pub is_exact: bool,
    pub is_detached: bool,
    /// Without a list, every extension is available.
    pub lists_extensions: bool,
    pub defines: BTreeMap<String, Option<String>>,
    /// In the order to search them.
    pub include: Vec<PathBuf>,
    levels: BTreeMap<&'static str, Level>,
}

impl Settings {
    /// A later layer wins.
    pub fn new<'a>(mut options: Options, layers: impl Iterator<Item = &'a Layer>) -> Self {
        options.extensions = Extension::ALL.to_vec();
        let mut it = Self {
            options,
            levels: OFF_BY_DEFAULT.map(|code| (code, Level::Allow)).into(),
            ..Self::default()
        };
        for layer in layers.cloned() {
            it.is_exact |= layer.is_exact;
            it.is_detached |= layer.is_detached;
            it.lists_extensions |= layer.extensions.is_some();
            let options = &mut it.options;
            options.spec = layer.spec.or(options.spec);
            options.extensions =
                layer.extensions.unwrap_or(std::mem::take(&mut options.extensions));
            options.allow_float_sampler_index =
                layer.allow_float_sampler_index.unwrap_or(options.allow_float_sampler_index);
            layer.limits.into_iter().for_each(|(set, value)| set(&mut options.limits, value));
            it.stage = layer.stage.or(it.stage);
            it.preset = layer.preset.unwrap_or(it.preset);
            it.prelude = layer.prelude.unwrap_or(it.prelude);
            it.skip = layer.skip.unwrap_or(it.skip);
            it.defines.extend(layer.defines.into_iter().map(|define| (define.head, define.value)));
            it.include.splice(..0, layer.include);
            it.levels.extend(layer.levels);
        }
        it
    }

    /// The codes of the warnings that are off.
    pub fn allowed(&self) -> impl Iterator<Item = &'static str> {
        self.levels.iter().filter(|it| *it.1 == Level::Allow).map(|it| *it.0)
    }

    pub fn level(&self, code: &str) -> Level {
        self.levels.get(code).copied().unwrap_or(Level::Warn)
    }
}
