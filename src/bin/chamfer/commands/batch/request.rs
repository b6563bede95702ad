//! The fields of a request, and the options that they stand for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use chamfer::{Extension, Stage};
use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::names::{Form, Named};
use crate::project::{Define, Layer};
use crate::translation::Translation;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Request {
    pub id: Option<Box<RawValue>>,

    stage: Option<String>,
    source: Option<String>,
    with: Option<String>,
    alone: Option<bool>,
    vertex: Option<String>,
    fragment: Option<String>,

    spec: Option<String>,
    extensions: Option<Vec<String>>,
    allow_float_sampler_index: Option<bool>,
    preset: Option<String>,
    defines: Option<BTreeMap<String, Value>>,
    include: Option<Vec<PathBuf>>,

    to: Option<String>,
    optimize: Option<bool>,
    passes: Option<Vec<String>>,
    print_after_passes: Option<bool>,
    keep: Option<Vec<String>>,
    unroll: Option<String>,
    prefix: Option<String>,
    longest_name: Option<usize>,
    for_driver: Option<bool>,
    flip_y: Option<bool>,
    no_flip_y: Option<bool>,
    remap_depth: Option<bool>,
    no_remap_depth: Option<bool>,
}

pub struct Shaders<'a> {
    /// One shader, or a vertex shader and then a fragment shader.
    pub texts: Vec<(Stage, &'a str)>,
    /// The stage that is there only to lay out the other.
    pub partner: Option<Stage>,
}

impl Request {
    pub fn shaders(&self) -> Result<Shaders<'_>, String> {
        let program = |vertex, fragment| vec![(Stage::Vertex, vertex), (Stage::Fragment, fragment)];
        let with = self.with.as_deref();
        let one = (choice("stage", &self.stage)?, self.source.as_deref(), with);
        let (texts, partner) = match (one, self.vertex.as_deref(), self.fragment.as_deref()) {
            ((Some(stage), Some(own), None), None, None) => (vec![(stage, own)], None),
            ((Some(Stage::Vertex), Some(own), Some(other)), None, None) => {
                (program(own, other), Some(Stage::Fragment))
            }
            ((Some(_), Some(own), Some(other)), None, None) => {
                (program(other, own), Some(Stage::Vertex))
            }
            ((None, None, None), Some(vertex), Some(fragment)) => (program(vertex, fragment), None),
            ((None, None, Some(_)), ..) => return Err("`with` needs `stage` and `source`".into()),
            _ => return Err("give either `stage` and `source`, or `vertex` and `fragment`".into()),
        };
        match self.alone == Some(true) && texts.len() > 1 {
            true => Err("`alone` is for one shader".into()),
            false => Ok(Shaders { texts, partner }),
        }
    }

    pub fn translation(&self) -> Result<Translation, String> {
        let to = choice::<Form>("to", &self.to)?;
        let translation = Translation {
            to,
            // Without `to` nothing is optimised, and every reflection has the sizes that would be left.
            optimize: self.optimize == Some(true) && to.is_some(),
            passes: self.passes.clone(),
            print_after_passes: self.print_after_passes == Some(true),
            keep: self.keep.clone().unwrap_or_default(),
            unroll: choice("unroll", &self.unroll)?,
            // Nor is any text written, and reflection has the source's names.
            prefix: self.prefix.clone().filter(|_| to.is_some()).unwrap_or_default(),
            longest_name: self.longest_name.filter(|_| to.is_some()),
            for_driver: self.for_driver == Some(true) && to.is_some(),
            flip_y: self.flip_y == Some(true),
            no_flip_y: self.flip_y == Some(false) || self.no_flip_y == Some(true),
            no_remap_depth: self.remap_depth == Some(false) || self.no_remap_depth == Some(true),
        };
        translation.check().map_err(|misfit| format!("`{}` {}", misfit.field, misfit.complaint))?;
        if translation.flip_y && translation.no_flip_y {
            return Err("give either `flip_y` or `no_flip_y`".into());
        }
        if translation.optimize && translation.passes.is_some() {
            return Err("give either `optimize` or `passes`".into());
        }
        if translation.form().target.is_none() && self.with.is_some() {
            return Err("`with` has no effect on preprocessed text".into());
        }
        Ok(translation)
    }

    /// Whether it asks for more than the text as it is.
    pub fn needs_assembly(&self) -> bool {
        let has_preset = self.preset.as_ref().is_some_and(|name| name != "none");
        let has_defines = self.defines.as_ref().is_some_and(|all| !all.is_empty());
        has_preset || has_defines || self.include.as_ref().is_some_and(|all| !all.is_empty())
    }

    pub fn layer(&self) -> Result<Layer, String> {
        // A page enables many extensions that have no bearing on shaders.
        let extensions = self.extensions.iter().flatten();
        let defines = self.defines.iter().flatten().map(|(head, value)| define(head, value));
        Ok(Layer {
            spec: choice("spec", &self.spec)?,
            extensions: Some(extensions.filter_map(|name| Extension::from_name(name)).collect()),
            allow_float_sampler_index: self.allow_float_sampler_index,
            preset: choice("preset", &self.preset)?,
            defines: defines.collect::<Result<_, _>>()?,
            include: self.include.clone().unwrap_or_default(),
            is_exact: true,
            is_detached: true,
            ..Layer::default()
        })
    }
}

fn choice<T: Named>(field: &str, name: &Option<String>) -> Result<Option<T>, String> {
    name.as_deref().map(T::named).transpose().map_err(|error| format!("`{field}`: {error}"))
}

fn define(head: &str, value: &Value) -> Result<Define, String> {
    let text = match value {
        Value::Bool(is_defined) => is_defined.then(|| "1".to_owned()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(text.clone()),
        _ => return Err(format!("`defines`: `{head}` must be a string, a number or a boolean")),
    };
    Define::new(head, text.as_deref()).map_err(|error| format!("`defines`: {error}"))
}
