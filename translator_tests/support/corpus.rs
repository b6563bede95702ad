//! Shaders from outside the project, for the tests that are run on request.

use std::io::{BufRead, BufReader};
use std::{env, fs};

use chamfer::{Diagnostics, Extension, Options, Shader, Spec, Stage};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct Case {
    pub id: String,
    spec: String,
    extensions: Vec<String>,
    stage: String,
    pub source: String,
}

impl Case {
    pub fn stage(&self) -> Stage {
        if self.stage == "vertex" { Stage::Vertex } else { Stage::Fragment }
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.spec = Spec::from_name(&self.spec);
        options.extensions.extend(self.extensions.iter().filter_map(|it| Extension::from_name(it)));
        options
    }

    pub fn compile(&self) -> Result<Shader, Diagnostics> {
        Shader::compile(&self.source, self.stage(), &self.options())
    }
}

/// The requests for `chamfer batch` in the file that `CHAMFER_CASES` names.
pub fn corpus() -> impl Iterator<Item = Case> {
    let file = fs::File::open(env::var_os("CHAMFER_CASES").expect("CHAMFER_CASES is set")).unwrap();
    BufReader::new(file).lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap())
}
