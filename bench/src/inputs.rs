//! The shaders to measure.

use std::ffi::OsStr;
use std::fs;
use std::path::Path;

use chamfer::{Extension, Options, Stage};

use crate::Outcome;

#[derive(Clone)]
pub struct Input {
    /// The path of its file.
    pub name: String,
    pub text: String,
    pub stage: Stage,
    pub is_webgl2: bool,
}

impl Input {
    pub fn new(name: String, text: String, stage: Stage) -> Self {
        Self { is_webgl2: text.trim_start().starts_with("#version 300"), name, text, stage }
    }

    pub fn is_vertex(&self) -> bool {
        self.stage == Stage::Vertex
    }

    /// The same shader with no comments, macros or dead `#if` groups.
    pub fn preprocessed(&self) -> Option<Self> {
        let text = chamfer::preprocess(&self.text, self.stage, &options()).ok()?;
        Some(Self::new(self.name.clone(), text, self.stage))
    }
}

pub fn options() -> Options {
    let mut options = Options::default();
    options.extensions = Extension::ALL.to_vec();
    options
}

pub fn bytes(inputs: &[Input]) -> usize {
    inputs.iter().map(|input| input.text.len()).sum()
}

/// The `.vert` and `.frag` files under a folder.
pub fn read(folder: &Path) -> Outcome<Vec<Input>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).map_err(|error| format!("{}: {error}", folder.display()))? {
        paths.push(entry?.path());
    }
    paths.sort();
    let mut inputs = Vec::new();
    for path in paths {
        if path.is_dir() {
            inputs.extend(read(&path)?);
            continue;
        }
        let stage = match path.extension().and_then(OsStr::to_str) {
            Some("vert") => Stage::Vertex,
            Some("frag") => Stage::Fragment,
            _ => continue,
        };
        inputs.push(Input::new(path.display().to_string(), fs::read_to_string(path)?, stage));
    }
    Ok(inputs)
}

/// Fills a folder from which [`read`] gives these shaders, in this order.
pub fn write(folder: &Path, inputs: &[Input]) -> Outcome {
    for (number, input) in inputs.iter().enumerate() {
        let extension = if input.is_vertex() { "vert" } else { "frag" };
        fs::write(folder.join(format!("{number:07}.{extension}")), &input.text)?;
    }
    Ok(())
}
