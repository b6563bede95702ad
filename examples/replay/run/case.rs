//! A program of any stages, and the steps that an OpenGL application takes with it.

use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{LinkOptions, Options, Program, Shader, Spec, Stage};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

#[derive(Clone, Default, Deserialize)]
pub struct Run {
    pub spec: String,
    pub vertex: Option<String>,
    pub tess_control: Option<String>,
    pub tess_evaluation: Option<String>,
    pub geometry: Option<String>,
    pub fragment: Option<String>,
    pub compute: Option<String>,
    /// The width and the height of the one RGBA8 target, which is also the image at binding 0.
    pub size: [u32; 2],
    pub steps: Vec<Step>,
}

#[derive(Clone, Deserialize)]
#[serde(try_from = "Keys")]
pub enum Step {
    Clear([f32; 4]),
    /// One scalar, vector or matrix, by columns, under a name such as `lights[2].color`.
    Uniform {
        name: String,
        values: Vec<f64>,
    },
    /// Four numbers for each vertex.
    Attribute {
        name: String,
        values: Vec<f64>,
    },
    Buffer(Slot, Vec<u8>),
    Draw {
        mode: String,
        first: u32,
        count: u32,
        patch_vertices: u32,
    },
    Dispatch([u32; 3]),
    ReadPixels(Vec<[u32; 2]>),
    ReadWord {
        slot: Slot,
        offset: usize,
    },
}

/// Where GL binds a buffer. It has a row of bindings for each kind.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Slot {
    pub kind: BufferKind,
    pub binding: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum BufferKind {
    Storage,
    Atomic,
}

impl Run {
    /// In the order of the pipeline.
    pub fn sources(&self) -> impl Iterator<Item = (Stage, &str)> {
        let all = [
            (Stage::Vertex, &self.vertex),
            (Stage::TessControl, &self.tess_control),
            (Stage::TessEvaluation, &self.tess_evaluation),
            (Stage::Geometry, &self.geometry),
            (Stage::Fragment, &self.fragment),
            (Stage::Compute, &self.compute),
        ];
        all.into_iter().filter_map(|(stage, source)| Some((stage, source.as_deref()?)))
    }

    pub fn link(&self) -> Result<Program, Box<dyn Error>> {
        let spec =
            Spec::from_name(&self.spec).ok_or(format!("no spec is called {:?}", self.spec))?;
        let options = Options::for_spec(spec);
        let mut shaders = Vec::new();
        for (stage, source) in self.sources() {
            shaders.push(Shader::compile(source, stage, &options)?);
        }
        let shaders: Vec<_> = shaders.iter().collect();
        Ok(Program::link_stages(&shaders, &LinkOptions::default())?)
    }

    /// How many vertices the attributes must have.
    pub fn vertex_count(&self) -> usize {
        let end = |step: &Step| match *step {
            Step::Draw { first, count, .. } => first as usize + count as usize,
            _ => 0,
        };
        self.steps.iter().map(end).max().unwrap_or(0)
    }
}

/// A step as JSON has it.
#[derive(Default, Deserialize)]
#[serde(default)]
struct Keys {
    clear: Option<[f32; 4]>,
    uniform: Option<String>,
    attribute: Option<String>,
    buffer: Option<BufferKind>,
    draw: Option<String>,
    dispatch: Option<[u32; 3]>,
    read_pixels: Option<Vec<[u32; 2]>>,
    read_word: Option<BufferKind>,

    #[serde(deserialize_with = "exact_numbers")]
    values: Vec<f64>,
    binding: u32,
    bytes: String,
    offset: usize,
    first: u32,
    count: u32,
    patch_vertices: Option<u32>,
}

/// serde_json's own reading may be off in the last bit, which a `double` would show.
fn exact_numbers<'a, D: Deserializer<'a>>(deserializer: D) -> Result<Vec<f64>, D::Error> {
    let texts = Vec::<&RawValue>::deserialize(deserializer)?;
    texts.iter().map(|text| text.get().parse().map_err(serde::de::Error::custom)).collect()
}

impl TryFrom<Keys> for Step {
    type Error = Box<dyn Error>;

    fn try_from(keys: Keys) -> Result<Self, Self::Error> {
        /// `GL_PATCH_VERTICES` until it is set.
        const USUAL_PATCH: u32 = 3;
        Ok(match keys {
            Keys { clear: Some(color), .. } => Self::Clear(color),
            Keys { uniform: Some(name), values, .. } => Self::Uniform { name, values },
            Keys { attribute: Some(name), values, .. } => Self::Attribute { name, values },
            Keys { buffer: Some(kind), binding, bytes, .. } => {
                Self::Buffer(Slot { kind, binding }, BASE64_STANDARD.decode(bytes)?)
            }
            Keys { draw: Some(mode), first, count, patch_vertices, .. } => {
                let patch_vertices = patch_vertices.unwrap_or(USUAL_PATCH);
                Self::Draw { mode, first, count, patch_vertices }
            }
            Keys { dispatch: Some(groups), .. } => Self::Dispatch(groups),
            Keys { read_pixels: Some(places), .. } => Self::ReadPixels(places),
            Keys { read_word: Some(kind), binding, offset, .. } => {
                Self::ReadWord { slot: Slot { kind, binding }, offset }
            }
            _ => return Err("a step has no known key".into()),
        })
    }
}
