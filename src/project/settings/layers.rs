//! How to check one file: the defaults, then each layer that applies to it.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use super::Define;
use super::library::Library;
use crate::analysis::format::Indent;
use crate::diagnostic::Code;
use crate::project::named::Named;
use crate::{Extension, Limits, Options, Spec, Stage};

/// These warnings are true of much working code, so they are given only on request.
const OFF_BY_DEFAULT: [Code; 4] =
    [Code::UNUSED_LOCAL, Code::UNUSED_GLOBAL, Code::UNUSED_FUNCTION, Code::BEYOND_GUARANTEE];

/// What becomes of a warning: nothing, a warning or an error.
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

/// Stores a value in one field of the limits.
pub type SetLimit = fn(&mut Limits, i32);

/// What one table of `chamfer.toml`, or the command line, says.
#[derive(Clone, Default)]
pub struct Layer {
    pub spec: Option<Spec>,
    pub stage: Option<Stage>,
    pub preset: Option<String>,
    pub libraries: BTreeMap<String, Arc<Library>>,
    pub prelude: Option<String>,
    pub extensions: Option<Vec<Extension>>,
    pub allow_float_sampler_index: Option<bool>,
    pub skip: Option<bool>,
    pub indent: Option<Indent>,
    pub defines: Vec<Define>,
    pub include: Vec<PathBuf>,
    pub limits: Vec<(SetLimit, i32)>,
    pub levels: Vec<(&'static str, Level)>,
    /// The shader is to be translated, so nothing may be assumed of it.
    pub is_exact: bool,
    /// With no `#version` and no spec, the shader is desktop GLSL.
    pub is_desktop_by_default: bool,
    /// The shader is in no folder: it has no `chamfer.toml`, and no files beside it to include.
    pub is_detached: bool,
}

/// All the [`Layer`]s of one file, taken together.
#[derive(Clone, Default)]
pub struct Settings {
    pub options: Options,
    pub stage: Option<Stage>,
    /// The name of the library that the shader goes through. With none, the evidence decides.
    pub preset: Option<String>,
    /// Those of `chamfer.toml`, by name.
    pub libraries: BTreeMap<String, Arc<Library>>,
    pub prelude: String,
    pub skip: bool,
    pub indent: Option<Indent>,
    pub is_exact: bool,
    pub is_detached: bool,
    pub is_desktop_by_default: bool,
    /// Whether a layer says which extensions are enabled. If none does, all are.
    pub lists_extensions: bool,
    /// By [`Define::head`]. `None` says that the macro is not defined.
    pub defines: BTreeMap<String, Option<String>>,
    /// In the order to search them.
    pub include: Vec<PathBuf>,
    levels: BTreeMap<&'static str, Level>,
    /// Those that the layers give, which hold under any spec.
    limits: Vec<(SetLimit, i32)>,
}

impl Settings {
    /// A later layer wins.
    pub fn new<'a>(mut options: Options, layers: impl Iterator<Item = &'a Layer>) -> Self {
        options.extensions = Extension::ALL.to_vec();
        let levels = OFF_BY_DEFAULT.map(|code| (code.name(), Level::Allow)).into();
        let mut settings = Self { options, levels, ..Self::default() };
        for layer in layers {
            settings.apply(layer.clone());
        }
        settings.take_spec(settings.options.spec);
        settings
    }

    /// A native spec brings limits of its own.
    pub fn take_spec(&mut self, spec: Option<Spec>) {
        self.options.spec = spec;
        if let Some(spec) = spec.filter(|spec| spec.is_native()) {
            self.options.limits = Options::for_spec(spec).limits;
        }
        for &(set, value) in &self.limits {
            set(&mut self.options.limits, value);
        }
    }

    pub fn is_native(&self) -> bool {
        self.options.spec.is_some_and(Spec::is_native)
    }

    fn apply(&mut self, layer: Layer) {
        self.is_exact |= layer.is_exact;
        self.is_detached |= layer.is_detached;
        self.is_desktop_by_default |= layer.is_desktop_by_default;
        self.options.spec = layer.spec.or(self.options.spec);
        self.stage = layer.stage.or(self.stage);
        self.preset = layer.preset.or(self.preset.take());
        self.libraries.extend(layer.libraries);
        self.skip = layer.skip.unwrap_or(self.skip);
        self.indent = layer.indent.or(self.indent);
        if let Some(prelude) = layer.prelude {
            self.prelude = prelude;
        }
        if let Some(extensions) = layer.extensions {
            self.options.extensions = extensions;
            self.lists_extensions = true;
        }
        if let Some(is_allowed) = layer.allow_float_sampler_index {
            self.options.allow_float_sampler_index = is_allowed;
        }
        self.limits.extend(layer.limits);
        self.defines.extend(layer.defines.into_iter().map(|define| (define.head, define.value)));
        // The later layer's folders are searched first.
        self.include.splice(..0, layer.include);
        self.levels.extend(layer.levels);
    }

    /// The codes of the warnings that are off.
    pub fn allowed(&self) -> impl Iterator<Item = &'static str> {
        self.levels.iter().filter(|&(_, &level)| level == Level::Allow).map(|(&code, _)| code)
    }

    pub fn level(&self, code: &str) -> Level {
        self.levels.get(code).copied().unwrap_or(Level::Warn)
    }
}
