//! The fields of a request, and the options that they stand for.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::command::form::Form;
use crate::command::translation::Translation;
use crate::project::named::Named;
use crate::project::settings::{Define, Layer, Preset};
use crate::{Extension, Options, Spec, Stage};

#[derive(Deserialize)]
#[serde(expecting = "an object")]
pub struct Request {
    pub id: Option<Box<RawValue>>,

    stage: Option<String>,
    source: Option<String>,
    with: Option<String>,
    alone: Option<bool>,
    vertex: Option<String>,
    tess_control: Option<String>,
    tess_evaluation: Option<String>,
    geometry: Option<String>,
    fragment: Option<String>,
    compute: Option<String>,

    spec: Option<String>,
    extensions: Option<Vec<String>>,
    allow_float_sampler_index: Option<bool>,
    preset: Option<String>,
    /// It is read only if it is used, so that a page does not load the code for that.
    defines: Option<Box<RawValue>>,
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
    minify: Option<bool>,
    #[serde(rename = "final")]
    is_final: Option<bool>,
}

pub struct Shaders<'a> {
    /// In the order of the pipeline.
    pub texts: Vec<(Stage, &'a str)>,
    /// The one stage that is asked about, if the other is there only to lay it out.
    pub subject: Option<Stage>,
    /// They are linked, even if there is only one.
    pub is_program: bool,
}

impl<'a> Shaders<'a> {
    fn alone(stage: Stage, text: &'a str) -> Self {
        Self { texts: vec![(stage, text)], subject: None, is_program: false }
    }

    fn partnered(vertex: &'a str, fragment: &'a str, subject: Stage) -> Self {
        let texts = vec![(Stage::Vertex, vertex), (Stage::Fragment, fragment)];
        Self { texts, subject: Some(subject), is_program: true }
    }
}

impl Request {
    pub fn parse(json: &[u8]) -> Result<Self, String> {
        serde_json::from_slice(json).map_err(|error| error.to_string())
    }

    pub fn shaders(&self) -> Result<Shaders<'_>, String> {
        const NEITHER_FORM: &str = "give either `stage` and `source`, or `vertex` and `fragment`";
        let stage: Option<Stage> = choice("stage", &self.stage)?;
        let program = self.program();
        let shaders = match (stage, &self.source, &self.with) {
            (Some(stage), Some(own), with) if program.is_empty() => match (stage, with) {
                (_, None) => Shaders::alone(stage, own),
                (Stage::Vertex, Some(other)) => Shaders::partnered(own, other, Stage::Vertex),
                (Stage::Fragment, Some(other)) => Shaders::partnered(other, own, Stage::Fragment),
                (_, Some(_)) => return Err("`with` is for a vertex or a fragment shader".into()),
            },
            (None, None, Some(_)) => return Err("`with` needs `stage` and `source`".into()),
            (None, None, None) if self.is_whole_program(&program)? => {
                Shaders { texts: program, subject: None, is_program: true }
            }
            _ => return Err(NEITHER_FORM.into()),
        };
        if self.alone == Some(true) && shaders.is_program {
            return Err("`alone` is for one shader".into());
        }
        Ok(shaders)
    }

    /// The texts under the stages' names, in the order of the pipeline.
    fn program(&self) -> Vec<(Stage, &str)> {
        let fields = [
            (Stage::Vertex, &self.vertex),
            (Stage::TessControl, &self.tess_control),
            (Stage::TessEvaluation, &self.tess_evaluation),
            (Stage::Geometry, &self.geometry),
            (Stage::Fragment, &self.fragment),
            (Stage::Compute, &self.compute),
        ];
        fields.into_iter().filter_map(|(stage, text)| Some((stage, text.as_deref()?))).collect()
    }

    /// Under a native spec, which stages make a program is for linking to say.
    fn is_whole_program(&self, program: &[(Stage, &str)]) -> Result<bool, String> {
        if self.spec()?.is_some_and(Spec::is_native) {
            return Ok(!program.is_empty());
        }
        Ok(self.vertex.is_some() && self.fragment.is_some())
    }

    pub fn spec(&self) -> Result<Option<Spec>, String> {
        choice("spec", &self.spec)
    }

    pub fn translation(&self) -> Result<Translation, String> {
        let to = choice::<Form>("to", &self.to)?;
        // The fields that only shape the code are passed over if none is asked for. Reflection has
        // the source's names, and the sizes that optimising would leave, whatever they say.
        let minify = self.minify == Some(true);
        let wants_code = to.is_some() || minify;
        let translation = Translation {
            to,
            optimize: self.optimize == Some(true) && wants_code,
            passes: self.passes.clone(),
            print_after_passes: self.print_after_passes == Some(true),
            keep: self.keep.clone().unwrap_or_default(),
            unroll: choice("unroll", &self.unroll)?,
            prefix: self.prefix.clone().filter(|_| wants_code).unwrap_or_default(),
            longest_name: self.longest_name.filter(|_| wants_code),
            for_driver: self.for_driver == Some(true) && wants_code,
            flip_y: self.flip_y == Some(true),
            no_flip_y: self.flip_y == Some(false) || self.no_flip_y == Some(true),
            no_remap_depth: self.remap_depth == Some(false) || self.no_remap_depth == Some(true),
            minify,
            is_final: self.is_final != Some(false),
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

    pub fn has_preset(&self) -> bool {
        self.preset.as_ref().is_some_and(|name| name != "none")
    }

    pub fn lists_extensions(&self) -> bool {
        self.extensions.is_some()
    }

    /// Whether it asks for more than the text as it is.
    pub fn needs_assembly(&self) -> bool {
        let has_defines = self.defines.as_ref().is_some_and(|all| !is_empty_object(all));
        self.has_preset() || has_defines || self.include.as_ref().is_some_and(|all| !all.is_empty())
    }

    /// For the text as it is.
    pub fn options(&self, translation: &Translation) -> Result<Options, String> {
        let Options { unroll, keep, .. } = translation.compile_options();
        let defaults = self.spec()?.map(Options::for_spec).unwrap_or_default();
        Ok(Options {
            extensions: self.extensions()?,
            allow_float_sampler_index: self.allow_float_sampler_index == Some(true),
            unroll,
            keep,
            ..defaults
        })
    }

    /// An unknown name is passed over: a page enables many extensions that are not for shaders.
    fn extensions(&self) -> Result<Vec<Extension>, String> {
        Ok(match &self.extensions {
            Some(names) => names.iter().filter_map(|name| Extension::from_name(name)).collect(),
            None => self.spec()?.map(Options::for_spec).unwrap_or_default().extensions,
        })
    }

    /// For a text that is put together.
    pub fn layer(&self) -> Result<Layer, String> {
        let defines = self.defines.as_deref().map_or("{}", RawValue::get);
        let defines: BTreeMap<String, Value> =
            serde_json::from_str(defines).map_err(|_| "`defines` must be an object")?;
        let defines = defines.iter().map(|(head, value)| define(head, value));
        Ok(Layer {
            spec: self.spec()?,
            extensions: Some(self.extensions()?),
            allow_float_sampler_index: self.allow_float_sampler_index,
            preset: choice::<Preset>("preset", &self.preset)?.map(String::from),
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

fn is_empty_object(json: &RawValue) -> bool {
    json.get().bytes().filter(|byte| !byte.is_ascii_whitespace()).eq(*b"{}")
}

fn define(head: &str, value: &Value) -> Result<Define, String> {
    let define = match value {
        Value::Bool(is_on) => Define::switch(head, *is_on),
        Value::Number(number) => Define::new(head, Some(&number.to_string())),
        Value::String(text) => Define::new(head, Some(text)),
        _ => return Err(format!("`defines`: `{head}` must be a string, a number or a boolean")),
    };
    define.map_err(|error| format!("`defines`: {error}"))
}
