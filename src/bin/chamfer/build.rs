//! Takes one shader, or the two of a program, through the library. Every command does so here.
//!
//! A step that fails gives `None`, and leaves the reason among the build's diagnostics.

use chamfer::{
    Diagnostics, LinkOptions, Options, Output, Program, Reflection, ResourceKind, Shader, Stage,
    Target, TranslateOptions,
};

use crate::names::Form;
use crate::stage_view;

/// A valid shader or program.
pub enum Unit {
    Shader(Shader),
    Program(Program),
    /// One shader, laid out as it is in this program.
    Partnered(Shader, Program),
}

/// The texts to work on, and what has been found in them so far.
pub struct Build<'a> {
    /// One shader, or a vertex shader and then a fragment shader.
    sources: Vec<(Stage, &'a str, &'a Options)>,
    /// The stage that is there only to lay out the other. It gets no code, and no warnings.
    partner: Option<Stage>,
    found: Vec<Diagnostics>,
}

pub struct Product {
    pub unit: Option<Unit>,
    pub code: Vec<(Stage, Output)>,
}

impl<'a> Build<'a> {
    pub fn new(sources: Vec<(Stage, &'a str, &'a Options)>, partner: Option<Stage>) -> Self {
        Self { sources, partner, found: Vec::new() }
    }

    /// The diagnostics of each step so far.
    pub fn found(&self) -> &[Diagnostics] {
        &self.found
    }

    /// Compiles each shader, and links them if there are two. It goes on after a failure, so that
    /// one run shows the errors of both.
    pub fn check(&mut self) -> Option<Unit> {
        self.check_for(None)
    }

    fn check_for(&mut self, target: Option<Target>) -> Option<Unit> {
        let mut shaders = Vec::new();
        for &(stage, text, options) in &self.sources {
            match Shader::compile(text, stage, options) {
                Ok(shader) if self.partner == Some(stage) => shaders.push(shader),
                Ok(shader) => {
                    self.found.push(shader.warnings().clone());
                    self.found.extend(target.map(|target| shader.warnings_for(target)));
                    shaders.push(shader);
                }
                Err(errors) => self.found.push(errors),
            }
        }
        if shaders.len() < self.sources.len() {
            return None;
        }
        let [vertex, fragment] = &shaders[..] else { return shaders.pop().map(Unit::Shader) };
        let program = self.or_report(Program::link(vertex, fragment, &LinkOptions::default()))?;
        Some(match self.partner {
            None => Unit::Program(program),
            Some(Stage::Vertex) => Unit::Partnered(fragment.clone(), program),
            Some(_) => Unit::Partnered(vertex.clone(), program),
        })
    }

    /// With a form, it fails wherever the translation would: no option is passed over.
    pub fn reflect(&mut self, form: Option<Form>, how: &TranslateOptions) -> Option<Reflection> {
        let unit = match form {
            Some(form) => self.produce(form, how)?.unit?,
            None => self.check()?,
        };
        self.or_report(unit.reflect(form.and_then(|it| it.target), how))
    }

    /// Gives each stage's code, and the checked unit unless the form needs none.
    pub fn produce(&mut self, form: Form, how: &TranslateOptions) -> Option<Product> {
        let Some(target) = form.target else {
            let code = self.code_of_each(|stage, text, options| {
                chamfer::preprocess(text, stage, options).map(Output::Text)
            })?;
            return Some(Product { unit: None, code });
        };
        let unit = self.check_for(Some(target))?;
        let code = self.code_of_each(|stage, _, _| unit.translate(stage, target, how))?;
        Some(Product { unit: Some(unit), code })
    }

    /// Each stage's IR after each pass.
    pub fn trace(&mut self, unit: &Unit, how: &TranslateOptions) -> Option<Vec<(Stage, Output)>> {
        self.code_of_each(|stage, _, _| unit.translate(stage, Target::IrAfterEachPass, how))
    }

    fn code_of_each(
        &mut self,
        make: impl Fn(Stage, &str, &Options) -> Result<Output, Diagnostics>,
    ) -> Option<Vec<(Stage, Output)>> {
        let mut code = Vec::new();
        let mut has_failed = false;
        for &(stage, text, options) in self.sources.iter().filter(|it| self.partner != Some(it.0)) {
            match make(stage, text, options) {
                Ok(output) => code.push((stage, output)),
                Err(errors) => {
                    self.found.push(errors);
                    has_failed = true;
                }
            }
        }
        (!has_failed).then_some(code)
    }

    fn or_report<T>(&mut self, result: Result<T, Diagnostics>) -> Option<T> {
        result.map_err(|errors| self.found.push(errors)).ok()
    }
}

impl Unit {
    fn translate(
        &self,
        stage: Stage,
        target: Target,
        how: &TranslateOptions,
    ) -> Result<Output, Diagnostics> {
        match self {
            Self::Shader(shader) => shader.translate(target, how),
            Self::Program(program) | Self::Partnered(_, program) => {
                program.translate(stage, target, how)
            }
        }
    }

    pub fn renamed(&self, target: Target, how: &TranslateOptions) -> Vec<(String, String)> {
        match self {
            Self::Shader(shader) | Self::Partnered(shader, _) => shader.renamed(target, how),
            Self::Program(program) => program.renamed(target, how),
        }
    }

    /// It lists only what the translation to `target` binds. It fails for a shader that is valid,
    /// but too large to be part of any program.
    pub fn reflect(
        &self,
        target: Option<Target>,
        how: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let mut reflection = self.reflect_with(target, how)?;
        // With no target, what an engine must supply is that of the default one.
        if target.is_none() && !reflection.push_constants.is_empty() {
            let by_default = self.reflect_with(Some(Target::Spirv), how)?;
            reflection.push_constants = by_default.push_constants;
            reflection.resources.retain(|resource| {
                resource.kind != ResourceKind::Parameters || by_default.resources.contains(resource)
            });
        }
        Ok(reflection)
    }

    fn reflect_with(
        &self,
        target: Option<Target>,
        how: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let of_shader = |shader: &Shader| match target {
            Some(target) => shader.reflect_for(target, how),
            None => shader.reflect(),
        };
        let of_program = |program: &Program| match target {
            Some(target) => program.reflect_for(target, how),
            None => Ok(program.reflect()),
        };
        match self {
            Self::Shader(shader) => of_shader(shader),
            Self::Program(program) => of_program(program),
            Self::Partnered(shader, program) => {
                Ok(stage_view::of(shader.stage(), &of_shader(shader)?, of_program(program)?))
            }
        }
    }
}
