//! A draw, in the terms of a WebGL page.

use std::collections::HashMap;

use chamfer::{
    Diagnostics, Extension, LinkOptions, Options, Program, Reflection, Shader, Spec, Stage,
};
use serde::Deserialize;

const MOST_TARGETS: u32 = 8;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Case {
    pub spec: Option<String>,
    pub extensions: Vec<String>,
    pub vertex: String,
    pub fragment: String,
    /// Every three are a triangle, unless `points` is set.
    pub vertex_count: u32,
    pub points: bool,
    /// How many colour targets there are; one by default.
    pub targets: Option<u32>,
    /// With this there is a depth buffer, which the draw tests and writes.
    pub depth: Option<Depth>,
    /// For each column of an attribute, four numbers for each vertex.
    pub attributes: HashMap<String, Vec<Vec<f64>>>,
    /// All the numbers of a uniform, by columns. A sampler's number is the seed of its texture.
    pub uniforms: HashMap<String, Vec<f64>>,
    /// The bytes of each uniform block, in base64.
    pub blocks: HashMap<String, String>,
}

#[derive(Clone, Copy, Deserialize)]
pub struct Depth {
    pub test: Comparison,
    pub clear: f32,
}

/// The argument of `depthFunc`. The order is that of GL's constants and of Vulkan's.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Comparison {
    Never,
    Less,
    Equal,
    LEqual,
    Greater,
    NotEqual,
    GEqual,
    Always,
}

impl Case {
    /// For each colour target, whether the draw may change it. WebGL leaves alone a target that
    /// has no active output.
    pub fn written_targets(&self, reflection: &Reflection) -> Result<Vec<bool>, String> {
        let count = self.targets.unwrap_or(1);
        if !(1..=MOST_TARGETS).contains(&count) {
            return Err(format!("`targets` must be from 1 to {MOST_TARGETS}"));
        }
        let mut written = vec![false; count as usize];
        for output in reflection.outputs.iter().filter(|it| it.active && it.blend_index == 0) {
            let Some(first) = output.location else { continue };
            for target in written.iter_mut().skip(first as usize).take(output.size as usize) {
                *target = true;
            }
        }
        Ok(written)
    }

    pub fn link(&self, options: &Options) -> Result<Program, Diagnostics> {
        let vertex = Shader::compile(&self.vertex, Stage::Vertex, options)?;
        let fragment = Shader::compile(&self.fragment, Stage::Fragment, options)?;
        Program::link(&vertex, &fragment, &LinkOptions::default())
    }

    pub fn options(&self) -> Result<Options, String> {
        let spec = |name: &str| Spec::from_name(name).ok_or(format!("no spec is called {name:?}"));
        let mut options = Options::default();
        options.spec = self.spec.as_deref().map(spec).transpose()?;
        options.extensions.extend(self.extensions.iter().filter_map(|it| Extension::from_name(it)));
        Ok(options)
    }
}
