//! Takes one shader, or the two of a program, through the library. Every command does so here.
//!
//! A step that fails gives `None`, and leaves the reason among the build's diagnostics.

use chamfer::{
    Diagnostics, LinkOptions, Options, Output, Program, Reflection, Shader, Stage, Target,
    TranslateOptions,
};

use crate::names::Form;

/// A valid shader or program.
pub enum Unit {
    Shader(Shader),
    Program(Program),
}

/// The texts to work on, and what has been found in them so far.
pub struct Build<'a> {
    /// One shader, or a vertex shader and then a fragment shader.
    sources: Vec<(Stage, &'a str, &'a Options)>,
    found: Vec<Diagnostics>,
}

impl<'a> Build<'a> {
    pub fn new(sources: Vec<(Stage, &'a str, &'a Options)>) -> Self {
        Self { sources, found: Vec::new() }
    }

    /// The diagnostics of each step so far.
    pub fn found(&self) -> &[Diagnostics] {
        &self.found
    }

    /// Compiles each shader, and links them if there are two.
    pub fn check(&mut self) -> Option<Unit> {
        self.check_for(None)
    }

    fn check_for(&mut self, target: Option<Target>) -> Option<Unit> {
        let shaders = self.for_each_source(|stage, text, options, found| {
            let shader = Shader::compile(text, stage, options)?;
            found.push(shader.warnings().clone());
            found.extend(target.map(|it| shader.warnings_for(it)));
            Ok(shader)
        })?;
        match &shaders[..] {
            [(_, vertex), (_, fragment)] => {
                let linked = Program::link(vertex, fragment, &LinkOptions::default());
                linked.map_err(|errors| self.found.push(errors)).ok().map(Unit::Program)
            }
            _ => shaders.into_iter().next().map(|(_, shader)| Unit::Shader(shader)),
        }
    }

    pub fn reflect(&mut self) -> Option<Reflection> {
        self.check()?.reflect().map_err(|errors| self.found.push(errors)).ok()
    }

    /// Gives each stage's code, and the checked unit unless the form needs none.
    pub fn produce(&mut self, form: Form, how: &TranslateOptions) -> Option<Product> {
        let Some(target) = form.target else {
            let code = self.for_each_source(|stage, text, options, _| {
                chamfer::preprocess(text, stage, options).map(Output::Text)
            })?;
            return Some(Product { unit: None, code });
        };
        let unit = self.check_for(Some(target))?;
        let code = self.for_each_source(|stage, _, _, _| match &unit {
            Unit::Shader(shader) => shader.translate(target, how),
            Unit::Program(program) => program.translate(stage, target, how),
        })?;
        Some(Product { unit: Some(unit), code })
    }

    /// Goes on after a failure, so that one run shows the errors of both shaders.
    fn for_each_source<T>(
        &mut self,
        step: impl Fn(Stage, &str, &Options, &mut Vec<Diagnostics>) -> Result<T, Diagnostics>,
    ) -> Option<Vec<(Stage, T)>> {
        let mut results = Vec::new();
        for &(stage, text, options) in &self.sources {
            match step(stage, text, options, &mut self.found) {
                Ok(result) => results.push((stage, result)),
                Err(errors) => self.found.push(errors),
            }
        }
        (results.len() == self.sources.len()).then_some(results)
    }
}

pub struct Product {
    pub unit: Option<Unit>,
    pub code: Vec<(Stage, Output)>,
}

impl Unit {
    pub fn renamed(&self, target: Target, how: &TranslateOptions) -> Vec<(String, String)> {
        match self {
            Self::Shader(shader) => shader.renamed(target, how),
            Self::Program(program) => program.renamed(target, how),
        }
    }

    /// Fails for a shader that is valid, but too large to be part of any program.
    pub fn reflect(&self) -> Result<Reflection, Diagnostics> {
        match self {
            Self::Shader(shader) => shader.reflect(),
            Self::Program(program) => Ok(program.reflect()),
        }
    }
}
