//! `chamfer.toml`. Every release must read whatever an earlier one has.
//!
//! serde reads the file into [`Table`]s, whose values keep their places for errors. Each table
//! then becomes a [`Layer`].

mod globs;

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use ignore::gitignore::Gitignore;
use serde::Deserialize;
use toml::de::{DeTable, DeValue, Deserializer};
use toml::{Spanned, Value};

use self::globs::matcher;
use super::layers::SetLimit;
use super::library::{Library, Pattern};
use super::{Define, Layer, Level, Preset};
use crate::Extension;
use crate::analysis::format::Indent;
use crate::diagnostic::most_alike;
use crate::lang::NativeLimits;
use crate::project::fault::Fault;
use crate::project::files::Text;
use crate::project::named::Named;

pub const CONFIG_NAME: &str = "chamfer.toml";

/// A string or a key, and where it is written.
type Word = Spanned<String>;

/// The top of the file, or one of its `[[files]]`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Table {
    spec: Option<Word>,
    stage: Option<Word>,
    preset: Option<Word>,
    prelude: Option<String>,
    extensions: Option<Vec<Word>>,
    allow_float_sampler_index: Option<bool>,
    skip: Option<bool>,
    indent: Option<Spanned<Value>>,
    defines: BTreeMap<Word, Spanned<Value>>,
    include: Vec<String>,
    limits: BTreeMap<Word, Spanned<Value>>,
    warnings: BTreeMap<Word, Word>,
    /// Only at the top.
    files: Vec<Spanned<Table>>,
    /// Only at the top.
    libraries: BTreeMap<String, Library>,
    /// Only in `[[files]]`.
    glob: Option<Vec<Word>>,
}

/// The keys that any table may have.
#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "spec", "stage", "preset", "prelude", "extensions", "allow_float_sampler_index", "skip",
    "defines", "include", "limits", "warnings", "indent",
];
/// Their values are arrays, but one item may stand without the brackets.
const LIST_KEYS: [&str; 4] = ["extensions", "include", "files", "glob"];

/// In a library's tables, their values are regular expressions.
const PATTERN_KEYS: [&str; 7] = ["pattern", "within", "listed", "has", "lacks", "each", "index"];

macro_rules! limits {
    ($($name:ident)*) => {
        &[$((stringify!($name), |limits, value| limits.$name = value as _)),*]
    };
}

/// The limits that are integers.
const LIMITS: &[(&str, SetLimit)] = limits! {
    max_vertex_attribs max_vertex_uniform_vectors max_fragment_uniform_vectors
    max_varying_vectors max_vertex_output_components max_fragment_input_components
    max_vertex_texture_image_units max_texture_image_units max_combined_texture_image_units
    max_draw_buffers max_dual_source_draw_buffers min_program_texel_offset
    max_program_texel_offset max_vertex_uniform_blocks max_fragment_uniform_blocks
    max_combined_uniform_blocks max_uniform_block_size
    max_transform_feedback_interleaved_components max_transform_feedback_separate_attribs
    max_transform_feedback_separate_components max_clip_distances max_cull_distances
    max_combined_clip_and_cull_distances max_views max_samples
};
/// The one limit that is a boolean.
const HIGH_PRECISION: &str = "fragment_precision_high";
/// Far beyond any device. Only a limit called `min_...` may be negative.
const LEAST_LIMIT: i32 = -(1 << 20);
const GREATEST_LIMIT: i32 = 1 << 30;
/// In spaces.
const WIDEST_INDENT: i32 = 16;

pub struct Config {
    /// Where the file is, as an absolute path.
    pub folder: PathBuf,
    top: Layer,
    by_glob: Vec<(Gitignore, Layer)>,
}

/// What is wrong at a place in the file.
struct Mistake {
    span: Range<usize>,
    message: String,
}

impl Config {
    pub fn parse(folder: &Path, text: &Text) -> Result<Self, Fault> {
        Self::read(folder, &text.content).map_err(|Mistake { span, message }| {
            let (line, column) = text.line_and_column(span.start);
            Fault(format!("{}:{line}:{column}: {message}", text.path.display()))
        })
    }

    fn read(folder: &Path, source: &str) -> Result<Self, Mistake> {
        let mut document = DeTable::parse(source)?;
        prepare_for_serde(document.get_mut(), &["files", "libraries"])?;
        let mut top = Table::deserialize(Deserializer::from(document))?;
        let mut libraries = BTreeMap::new();
        for (name, library) in std::mem::take(&mut top.libraries) {
            libraries.insert(name, Arc::new(library));
        }
        let mut by_glob = Vec::new();
        for section in &top.files {
            let layer = section.get_ref().layer(folder, &libraries)?;
            let Some(patterns) = &section.get_ref().glob else {
                return Err(Mistake::at(section, "`[[files]]` needs a `glob`"));
            };
            by_glob.push((matcher(patterns)?, layer));
        }
        let top = top.layer(folder, &libraries)?;
        Ok(Self { folder: folder.to_owned(), top: Layer { libraries, ..top }, by_glob })
    }

    /// The top of the file, and then each `[[files]]` that fits. `file` is under the folder.
    pub fn layers_for(&self, file: &Path) -> impl Iterator<Item = &Layer> {
        let relative = file.strip_prefix(&self.folder).ok();
        let fits = move |globs: &Gitignore| {
            relative.is_some_and(|path| globs.matched_path_or_any_parents(path, false).is_ignore())
        };
        let fitting = self.by_glob.iter().filter(move |(globs, _)| fits(globs));
        [&self.top].into_iter().chain(fitting.map(|(_, layer)| layer))
    }
}

/// Does what serde cannot. It names the nearest key for a wrong one, puts a lone item in an array
/// without loss of its place, and keeps the digits of a define. `own_keys` are those that this
/// table may have beside [`KEYS`].
fn prepare_for_serde(table: &mut DeTable<'_>, own_keys: &[&str]) -> Result<(), Mistake> {
    for (key, value) in table.iter_mut() {
        let name: &str = key.get_ref();
        if !KEYS.contains(&name) && !own_keys.contains(&name) {
            return Err(Mistake::unknown("key", key, KEYS.iter().chain(own_keys).copied()));
        }
        if LIST_KEYS.contains(&name) && !value.get_ref().is_array() {
            *value.get_mut() = DeValue::Array([value.clone()].into_iter().collect());
        }
        if let ("defines", DeValue::Table(defines)) = (name, value.get_mut()) {
            floats_to_strings(defines);
        }
        if name == "libraries" {
            check_patterns(name, value)?;
        }
        if let ("files", DeValue::Array(sections)) = (name, value.get_mut()) {
            for section in sections.iter_mut() {
                match section.get_mut() {
                    DeValue::Table(section) => prepare_for_serde(section, &["glob"])?,
                    _ => return Err(Mistake::at(section, "expected a table")),
                }
            }
        }
    }
    Ok(())
}

/// A library compiles a pattern only when it comes to it, which is too late to say what is wrong.
fn check_patterns(key: &str, value: &Spanned<DeValue<'_>>) -> Result<(), Mistake> {
    match value.get_ref() {
        DeValue::String(source) if PATTERN_KEYS.contains(&key) => {
            let mistake = Pattern::from(source.to_string()).mistake();
            mistake.map_or(Ok(()), |message| Err(Mistake::at(value, message)))
        }
        DeValue::Array(items) => items.iter().try_for_each(|item| check_patterns(key, item)),
        DeValue::Table(table) => {
            table.iter().try_for_each(|(key, field)| check_patterns(key.get_ref(), field))
        }
        _ => Ok(()),
    }
}

/// A shader gets the digits that were written, which an `f64` would round, or be too small for.
fn floats_to_strings(defines: &mut DeTable<'_>) {
    for (_, value) in defines.iter_mut() {
        if let DeValue::Float(number) = value.get_ref() {
            *value.get_mut() = DeValue::String(number.as_str().to_owned().into());
        }
    }
}

impl Table {
    fn layer(
        &self,
        folder: &Path,
        libraries: &BTreeMap<String, Arc<Library>>,
    ) -> Result<Layer, Mistake> {
        let preset = |name: &Word| {
            if libraries.contains_key(name.get_ref()) {
                return Ok(name.get_ref().clone());
            }
            choice::<Preset>(name).map(String::from)
        };
        let mut layer = Layer {
            spec: self.spec.as_ref().map(choice).transpose()?,
            stage: self.stage.as_ref().map(choice).transpose()?,
            preset: self.preset.as_ref().map(preset).transpose()?,
            prelude: self.prelude.clone(),
            allow_float_sampler_index: self.allow_float_sampler_index,
            skip: self.skip,
            indent: self.indent.as_ref().map(indent).transpose()?,
            include: self.include.iter().map(|path| folder.join(path)).collect(),
            ..Layer::default()
        };
        if let Some(names) = &self.extensions {
            layer.extensions = Some(names.iter().map(extension).collect::<Result<_, _>>()?);
        }
        for (head, value) in &self.defines {
            layer.defines.push(define(head, value)?);
        }
        for (name, value) in &self.limits {
            layer.limits.push(limit(name, value)?);
        }
        for (code, level) in &self.warnings {
            layer.levels.push((warning(code)?, choice::<Level>(level)?));
        }
        Ok(layer)
    }
}

fn choice<T: Named>(name: &Word) -> Result<T, Mistake> {
    T::named(name.get_ref()).map_err(|message| Mistake::at(name, message))
}

fn extension(name: &Word) -> Result<Extension, Mistake> {
    let known = Extension::ALL.iter().map(|extension| extension.name());
    Extension::from_name(name.get_ref()).ok_or_else(|| Mistake::unknown("extension", name, known))
}

fn warning(code: &Word) -> Result<&'static str, Mistake> {
    let known = || crate::explanations().map(|explanation| explanation.code);
    let found = known().find(|known| known == code.get_ref());
    found.ok_or_else(|| Mistake::unknown("warning", code, known()))
}

fn define(head: &Word, value: &Spanned<Value>) -> Result<Define, Mistake> {
    let with_text = |text: &str| Define::new(head.get_ref(), Some(text));
    let define = match value.get_ref() {
        Value::Boolean(is_on) => Define::switch(head.get_ref(), *is_on),
        Value::String(text) => with_text(text),
        _ => match integer(value) {
            Some(number) => with_text(&number.to_string()),
            None => return Err(Mistake::at(value, "expected a string, a number or a boolean")),
        },
    };
    define.map_err(|message| Mistake::at(head, message))
}

fn limit(name: &Word, value: &Spanned<Value>) -> Result<(SetLimit, i32), Mistake> {
    if name.get_ref() == HIGH_PRECISION {
        let Some(is_high) = value.get_ref().as_bool() else {
            return Err(Mistake::at(value, "expected `true` or `false`"));
        };
        return Ok((|limits, value| limits.fragment_precision_high = value != 0, is_high.into()));
    }
    let limits = LIMITS.iter().chain(NativeLimits::SETTERS);
    let Some(&(_, set)) = limits.clone().find(|(known, _)| known == name.get_ref()) else {
        let known = limits.map(|&(known, _)| known).chain([HIGH_PRECISION]);
        return Err(Mistake::unknown("limit", name, known));
    };
    let least = if name.get_ref().starts_with("min_") { LEAST_LIMIT } else { 0 };
    match integer(value) {
        Some(number) if (least..=GREATEST_LIMIT).contains(&number) => Ok((set, number)),
        _ => {
            Err(Mistake::at(value, format!("expected an integer from {least} to {GREATEST_LIMIT}")))
        }
    }
}

fn indent(value: &Spanned<Value>) -> Result<Indent, Mistake> {
    match (value.get_ref().as_str(), integer(value)) {
        (Some("tab"), _) => Ok(Indent::Tab),
        (_, Some(count @ 1..=WIDEST_INDENT)) => Ok(Indent::Spaces(count as u8)),
        _ => Err(Mistake::at(
            value,
            format!("expected \"tab\", or from 1 to {WIDEST_INDENT} spaces"),
        )),
    }
}

fn integer(value: &Spanned<Value>) -> Option<i32> {
    value.get_ref().as_integer()?.try_into().ok()
}

impl Mistake {
    fn at<T>(place: &Spanned<T>, message: impl Into<String>) -> Self {
        Self { span: place.span(), message: message.into() }
    }

    fn unknown<'a>(
        what: &str,
        word: &Spanned<impl AsRef<str>>,
        known: impl Iterator<Item = &'a str>,
    ) -> Self {
        let name = word.get_ref().as_ref();
        let mut message = format!("there is no {what} `{name}`");
        if let Some(nearest) = most_alike(name, known) {
            message += &format!("; the nearest is `{nearest}`");
        }
        Self::at(word, message)
    }
}

impl From<toml::de::Error> for Mistake {
    fn from(error: toml::de::Error) -> Self {
        Self { span: error.span().unwrap_or_default(), message: error.message().to_owned() }
    }
}
