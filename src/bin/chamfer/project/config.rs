//! `chamfer.toml`. Every release must read whatever an earlier one has.

use std::ops::Range;
use std::path::{Path, PathBuf};

use chamfer::Extension;
use globset::{GlobBuilder, GlobMatcher};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::settings::SetLimit;
use super::{Define, Layer, Text};
use crate::names::Named;
use crate::outcome::Fault;

pub const FILE_NAME: &str = "chamfer.toml";

#[rustfmt::skip]
const KEYS: [&str; 11] = [
    "spec", "stage", "preset", "prelude", "extensions", "allow_float_sampler_index", "skip",
    "defines", "include", "limits", "warnings",
];

macro_rules! limits {
    ($($name:ident)*) => {
        &[$((stringify!($name), |limits, value| limits.$name = value as _)),*]
    };
}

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
const HIGH_PRECISION: &str = "fragment_precision_high";

pub struct Config {
    pub path: PathBuf,
    top: Layer,
    by_glob: Vec<(Vec<GlobMatcher>, Layer)>,
}

type Value<'a> = Spanned<DeValue<'a>>;
/// The error is a place in the file, and what is wrong there.
type Read<T> = Result<T, (Range<usize>, String)>;

impl Config {
    pub fn parse(path: PathBuf, text: &Text) -> Result<Self, Fault> {
        let table = DeTable::parse(&text.content)
            .map_err(|it| (it.span().unwrap_or_default(), it.message().to_owned()));
        table.and_then(|table| Self::read(path, table.get_ref())).map_err(|(span, message)| {
            let (line, column) = text.line_and_column(span.start);
            Fault(format!("{}:{line}:{column}: {message}", text.path.display()))
        })
    }

    fn read(path: PathBuf, top: &DeTable<'_>) -> Read<Self> {
        let folder = path.parent().unwrap_or(&path);
        let section = |value| {
            let table = table(value)?;
            let layer = layer(table, "glob", folder)?;
            let globs =
                table.get("glob").ok_or((value.span(), "`[[files]]` needs a `glob`".into()))?;
            Ok((each(globs, glob)?, layer))
        };
        let by_glob = top.get("files").map(|it| each(it, section)).transpose()?.unwrap_or_default();
        Ok(Self { top: layer(top, "files", folder)?, by_glob, path })
    }

    pub fn layers_for(&self, file: &Path) -> impl Iterator<Item = &Layer> {
        let relative = self.path.parent().and_then(|it| file.strip_prefix(it).ok()).unwrap_or(file);
        let fits = move |glob: &GlobMatcher| relative.ancestors().any(|it| glob.is_match(it));
        let fitting = self.by_glob.iter().filter(move |it| it.0.iter().any(fits));
        [&self.top].into_iter().chain(fitting.map(|it| &it.1))
    }
}

/// `own_key` is one more that the table may have, which the caller reads.
fn layer(keys: &DeTable<'_>, own_key: &str, folder: &Path) -> Read<Layer> {
    let mut layer = Layer::default();
    for (key, value) in keys {
        match key.get_ref().as_ref() {
            "spec" => layer.spec = Some(named(value)?),
            "stage" => layer.stage = Some(named(value)?),
            "preset" => layer.preset = Some(named(value)?),
            "prelude" => layer.prelude = Some(string(value)?.to_owned()),
            "extensions" => layer.extensions = Some(each(value, extension)?),
            "allow_float_sampler_index" => layer.allow_float_sampler_index = Some(boolean(value)?),
            "skip" => layer.skip = Some(boolean(value)?),
            "include" => layer.include = each(value, |it| Ok(folder.join(string(it)?)))?,
            "defines" => layer.defines = entries(value, define)?,
            "limits" => layer.limits = entries(value, limit)?,
            "warnings" => {
                layer.levels = entries(value, |code, span, level| {
                    let codes: Vec<_> = chamfer::explanations().map(|it| it.code).collect();
                    let known = chamfer::explain(code)
                        .ok_or_else(|| unknown("warning", code, span, &codes))?;
                    Ok((known.code, named(level)?))
                })?
            }
            name if name == own_key => {}
            name => {
                return Err(unknown("key", name, key.span(), &[&KEYS[..], &[own_key]].concat()));
            }
        }
    }
    Ok(layer)
}

fn unknown(what: &str, name: &str, span: Range<usize>, known: &[&str]) -> (Range<usize>, String) {
    let likeness = |it: &&&str| (strsim::jaro_winkler(name, it) * 1000.0) as u32;
    let nearest = known.iter().max_by_key(likeness).unwrap_or(&"");
    (span, format!("there is no {what} `{name}`; the nearest is `{nearest}`"))
}

fn expected<T>(what: &str, value: &Value<'_>, found: Option<T>) -> Read<T> {
    found.ok_or_else(|| (value.span(), format!("expected {what}")))
}

fn string<'a>(value: &'a Value<'_>) -> Read<&'a str> {
    expected("a string", value, value.get_ref().as_str())
}

fn boolean(value: &Value<'_>) -> Read<bool> {
    expected("`true` or `false`", value, value.get_ref().as_bool())
}

fn integer(value: &Value<'_>) -> Option<i32> {
    value.get_ref().as_integer().and_then(|it| i32::from_str_radix(it.as_str(), it.radix()).ok())
}

fn table<'a, 'i>(value: &'a Value<'i>) -> Read<&'a DeTable<'i>> {
    expected("a table", value, value.get_ref().as_table())
}

fn named<T: Named>(value: &Value<'_>) -> Read<T> {
    T::named(string(value)?).map_err(|message| (value.span(), message))
}

/// One item may stand without its array.
fn each<'a, 'i, T>(value: &'a Value<'i>, read: impl Fn(&'a Value<'i>) -> Read<T>) -> Read<Vec<T>> {
    match value.get_ref().as_array() {
        Some(items) => items.iter().map(read).collect(),
        None => Ok(vec![read(value)?]),
    }
}

fn entries<T>(
    value: &Value<'_>,
    read: impl Fn(&str, Range<usize>, &Value<'_>) -> Read<T>,
) -> Read<Vec<T>> {
    table(value)?.iter().map(|(key, value)| read(key.get_ref(), key.span(), value)).collect()
}

/// As in `.gitignore`, a pattern with no `/` fits a name in any folder, and one that fits a folder
/// fits all that is in it.
fn glob(value: &Value<'_>) -> Read<GlobMatcher> {
    let pattern = match string(value)?.trim_end_matches('/') {
        rooted if rooted.contains('/') => {
            rooted.trim_start_matches("./").trim_start_matches('/').to_owned()
        }
        name => format!("**/{name}"),
    };
    let glob = GlobBuilder::new(&pattern).literal_separator(true).build();
    glob.map(|it| it.compile_matcher()).map_err(|error| (value.span(), error.kind().to_string()))
}

fn extension(value: &Value<'_>) -> Read<Extension> {
    let (name, known): (_, Vec<_>) =
        (string(value)?, Extension::ALL.iter().map(|it| it.name()).collect());
    Extension::from_name(name).ok_or_else(|| unknown("extension", name, value.span(), &known))
}

fn define(head: &str, span: Range<usize>, value: &Value<'_>) -> Read<Define> {
    let text = match value.get_ref() {
        DeValue::Boolean(is_defined) => is_defined.then(|| "1".to_owned()),
        DeValue::Float(number) => Some(number.as_str().to_owned()),
        DeValue::String(text) => Some(text.to_string()),
        _ => Some(expected("a string, a number or a boolean", value, integer(value))?.to_string()),
    };
    Define::new(head, text.as_deref()).map_err(|message| (span, message))
}

fn limit(name: &str, span: Range<usize>, value: &Value<'_>) -> Read<(SetLimit, i32)> {
    if name == HIGH_PRECISION {
        return Ok((
            |limits, value| limits.fragment_precision_high = value != 0,
            boolean(value)?.into(),
        ));
    }
    let names: Vec<_> = LIMITS.iter().map(|it| it.0).chain([HIGH_PRECISION]).collect();
    let &(_, set) = LIMITS
        .iter()
        .find(|it| it.0 == name)
        .ok_or_else(|| unknown("limit", name, span, &names))?;
    let least = if name.starts_with("min_") { -1 << 20 } else { 0 };
    let number = integer(value).filter(|it| (least..=1 << 30).contains(it));
    Ok((set, expected(&format!("an integer from {least} to {}", 1 << 30), value, number)?))
}
