//! The shaders to time.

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

/// The `.vert` and `.frag` files under a folder.
pub fn read(folder: &Path) -> Outcome<Vec<Input>> {
    let entries = fs::read_dir(folder).map_err(|it| format!("{}: {it}", folder.display()))?;
    let mut paths = entries.map(|it| Ok(it?.path())).collect::<Outcome<Vec<_>>>()?;
    paths.sort();
    let mut inputs = Vec::new();
    for path in paths {
        let stage = match path.extension().and_then(|it| it.to_str()) {
            _ if path.is_dir() => {
                inputs.extend(read(&path)?);
                continue;
            }
            Some("vert") => Stage::Vertex,
            Some("frag") => Stage::Fragment,
            _ => continue,
        };
        inputs.push(Input::new(path.display().to_string(), fs::read_to_string(path)?, stage));
    }
    Ok(inputs)
}
