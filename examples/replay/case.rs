//! A draw, in the terms of a WebGL page.

use std::collections::HashMap;

use chamfer::{Diagnostics, Extension, LinkOptions, Options, Program, Shader, Spec, Stage};
use serde::Deserialize;

#[derive(Clone, Default, Deserialize)]
#[serde(default)]
pub struct Case {
    pub spec: Option<String>,
    pub extensions: Vec<String>,
    pub vertex: String,
    pub fragment: String,
    /// Every three are a triangle.
    pub vertex_count: u32,
    /// For each column of an attribute, four numbers for each vertex.
    pub attributes: HashMap<String, Vec<Vec<f64>>>,
    /// All the numbers of a uniform, by columns. A sampler's number is the seed of its texture.
    pub uniforms: HashMap<String, Vec<f64>>,
    /// The bytes of each uniform block, in base64.
    pub blocks: HashMap<String, String>,
}

impl Case {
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
