//! A shader or a program, and what Chamfer says about it.

use chamfer::{Diagnostics, Extension, LinkOptions, Options, Program, Shader, Spec, Stage, Target};
use fastrand::Rng;
use serde::{Deserialize, Serialize};

use crate::mutate::mutate;

#[derive(Clone, Deserialize, Serialize)]
pub struct Case {
    pub id: String,
    pub spec: String,
    #[serde(default)]
    pub extensions: Vec<String>,
    #[serde(flatten)]
    text: Text,
    /// The lines that have been changed.
    #[serde(default)]
    changed: Vec<String>,
}

#[derive(Clone, Deserialize, Serialize)]
#[serde(untagged)]
enum Text {
    Shader { stage: String, source: String },
    Program { vertex: String, fragment: String },
}

impl Case {
    fn options(&self) -> Options {
        let mut options = Options::default();
        options.spec = Spec::from_name(&self.spec);
        options.extensions.extend(self.extensions.iter().filter_map(|it| Extension::from_name(it)));
        options
    }

    fn sources(&mut self) -> Vec<(Stage, &mut String)> {
        match &mut self.text {
            Text::Shader { stage, source } => {
                vec![(if stage == "vertex" { Stage::Vertex } else { Stage::Fragment }, source)]
            }
            Text::Program { vertex, fragment } => {
                vec![(Stage::Vertex, vertex), (Stage::Fragment, fragment)]
            }
        }
    }

    pub fn mutant(&self, rng: &mut Rng) -> Self {
        let (mut mutant, mut changed) = (self.clone(), Vec::new());
        let (stage, source) = rng.choice(mutant.sources()).expect("a case has a shader");
        // Most of a real shader is in dead groups, where a change would test nothing.
        if rng.bool()
            && let Ok(live) = chamfer::preprocess(source, stage, &self.options())
        {
            *source = live;
        }
        for _ in 0..rng.choice([1, 1, 1, 2]).unwrap_or(1) {
            let line;
            (*source, line) = mutate(source, rng);
            changed.extend(source.lines().nth(line - 1).map(|it| it.trim().to_owned()));
        }
        Self { changed, ..mutant }
    }

    pub fn check(&self) -> Result<Vec<Shader>, Diagnostics> {
        let compile =
            |(stage, source): (_, &mut String)| Shader::compile(source, stage, &self.options());
        let shaders: Vec<_> =
            self.clone().sources().into_iter().map(compile).collect::<Result<_, _>>()?;
        if let [vertex, fragment] = &shaders[..] {
            Program::link(vertex, fragment, &LinkOptions::default())?;
        }
        Ok(shaders)
    }

    /// What is accepted is also translated, which in a `checked` build validates the IR.
    pub fn verdict(&self) -> (bool, Diagnostics) {
        let translate = |shader: &Shader| shader.translate(Target::Spirv, &Default::default());
        let verdict = std::panic::catch_unwind(|| match self.check() {
            Ok(shaders) => {
                shaders.iter().for_each(|shader| drop(translate(shader)));
                let warned = shaders.iter().map(Shader::warnings).max_by_key(|it| it.len());
                (true, warned.cloned().unwrap_or_default())
            }
            Err(errors) => (false, errors),
        });
        verdict.unwrap_or_else(|_| panic!("Chamfer panics on {}", serde_json::json!(self)))
    }
}
