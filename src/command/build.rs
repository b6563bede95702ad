//! Takes one shader, or those of a program, through the compiler. Every command does so here.
//!
//! A step that fails gives `None`, and leaves the reason among the build's diagnostics.

use super::form::Form;
use super::stage_view;
use crate::api::{BackEnds, Bound, Translated};
use crate::{
    Diagnostics, LinkOptions, Options, Output, Program, Reflection, ResourceKind, Shader, Stage,
    Target, TranslateOptions,
};

/// A valid shader or program.
pub enum Compiled {
    Shader(Shader),
    Program(Program),
    /// One shader, laid out as it is in this program.
    Partnered(Shader, Program),
}

/// One shader to compile.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub stage: Stage,
    pub text: &'a str,
    pub options: &'a Options,
}

/// The texts to work on, and what has been found in them so far.
pub struct Build<'a> {
    /// In the order of the pipeline.
    sources: Vec<Source<'a>>,
    /// The one stage that gets code and warnings, if the others are there only to lay it out.
    subject: Option<Stage>,
    /// Whether they are linked. Several always are.
    pub is_program: bool,
    pub link_options: LinkOptions,
    pub back_ends: BackEnds,
    found: Vec<Diagnostics>,
}

/// Code, with what it takes to reflect it.
pub struct Product {
    /// `None` if the shaders were only preprocessed.
    pub compiled: Option<Compiled>,
    pub code: Vec<(Stage, Output)>,
    /// What the code binds. It is noted on the way, to spare reflection a second translation.
    pub bound: Vec<Bound>,
}

impl<'a> Build<'a> {
    pub fn new(sources: Vec<Source<'a>>, subject: Option<Stage>, back_ends: BackEnds) -> Self {
        Self {
            is_program: sources.len() > 1,
            sources,
            subject,
            link_options: LinkOptions::default(),
            back_ends,
            found: Vec::new(),
        }
    }

    /// The diagnostics of each step so far.
    pub fn found(&self) -> &[Diagnostics] {
        &self.found
    }

    /// Compiles each shader, and links those of a program. It goes on after a failure, so that
    /// one run shows the errors of all.
    pub fn check(&mut self) -> Option<Compiled> {
        self.check_for(None)
    }

    /// With the warnings about a translation to `target` too.
    fn check_for(&mut self, target: Option<Target>) -> Option<Compiled> {
        let mut shaders = Vec::new();
        for &Source { stage, text, options } in &self.sources {
            match Shader::compile(text, stage, options) {
                Ok(shader) if self.is_partner(stage) => shaders.push(shader),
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
        if !self.is_program {
            return shaders.pop().map(Compiled::Shader);
        }
        let stages: Vec<_> = shaders.iter().collect();
        let program = self.or_report(Program::link_stages(&stages, &self.link_options))?;
        let Some(subject) = self.subject else { return Some(Compiled::Program(program)) };
        let own = shaders.into_iter().find(|shader| shader.stage() == subject)?;
        Some(Compiled::Partnered(own, program))
    }

    /// With a form it translates too, so that it fails wherever `compile` would with these options.
    pub fn reflect(&mut self, form: Option<Form>, how: &TranslateOptions) -> Option<Reflection> {
        let Product { compiled, bound, .. } = self.produce_to_reflect(form, how)?;
        let target = form.and_then(|form| form.target);
        self.or_report(compiled?.reflect(target, how, &bound, self.back_ends))
    }

    /// Each stage's code.
    pub fn produce(&mut self, form: Form, how: &TranslateOptions) -> Option<Vec<(Stage, Output)>> {
        Some(self.produce_to_reflect(Some(form), how)?.code)
    }

    /// [`Self::produce`], and all that reflection needs. Without a form there is no code.
    pub fn produce_to_reflect(
        &mut self,
        form: Option<Form>,
        how: &TranslateOptions,
    ) -> Option<Product> {
        let mut product = Product { compiled: None, code: Vec::new(), bound: Vec::new() };
        match form {
            None => product.compiled = Some(self.check()?),
            Some(Form { target: None, .. }) => {
                product.code = self.for_each_stage(|Source { stage, text, options }| {
                    crate::preprocess(text, stage, options).map(Output::Text)
                })?;
            }
            Some(Form { target: Some(target), .. }) => {
                let compiled = self.check_for(Some(target))?;
                for (stage, (code, bound)) in self.translate(&compiled, target, how)? {
                    product.code.push((stage, code));
                    product.bound.extend(bound);
                }
                product.compiled = Some(compiled);
            }
        }
        Some(product)
    }

    /// Each stage's IR after each pass.
    pub fn trace(
        &mut self,
        compiled: &Compiled,
        how: &TranslateOptions,
    ) -> Option<Vec<(Stage, Output)>> {
        let traces = self.translate(compiled, Target::IrAfterEachPass, how)?;
        Some(traces.into_iter().map(|(stage, (trace, _))| (stage, trace)).collect())
    }

    fn translate(
        &mut self,
        compiled: &Compiled,
        target: Target,
        how: &TranslateOptions,
    ) -> Option<Vec<(Stage, Translated)>> {
        let back_ends = self.back_ends;
        self.for_each_stage(|source| match compiled {
            Compiled::Shader(shader) => shader.translate_noting(target, how, back_ends),
            Compiled::Program(program) | Compiled::Partnered(_, program) => {
                program.translate_noting(source.stage, target, how, back_ends)
            }
        })
    }

    /// What `make` gives for each shader but the partners. `None` if it fails for any.
    fn for_each_stage<T>(
        &mut self,
        make: impl Fn(Source<'_>) -> Result<T, Diagnostics>,
    ) -> Option<Vec<(Stage, T)>> {
        let mut made = Vec::new();
        let mut has_failed = false;
        for &source in &self.sources {
            if self.is_partner(source.stage) {
                continue;
            }
            match make(source) {
                Ok(result) => made.push((source.stage, result)),
                Err(errors) => {
                    self.found.push(errors);
                    has_failed = true;
                }
            }
        }
        (!has_failed).then_some(made)
    }

    fn is_partner(&self, stage: Stage) -> bool {
        self.subject.is_some_and(|subject| subject != stage)
    }

    fn or_report<T>(&mut self, result: Result<T, Diagnostics>) -> Option<T> {
        result.map_err(|errors| self.found.push(errors)).ok()
    }
}

impl Compiled {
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
        bound: &[Bound],
        back_ends: BackEnds,
    ) -> Result<Reflection, Diagnostics> {
        let mut reflection = self.reflect_with(target, how, bound, back_ends)?;
        // With no target, what an engine must supply is that of the default one.
        if target.is_none() && !reflection.push_constants.is_empty() {
            let by_default = self.reflect_with(Some(Target::Spirv), how, &[], back_ends)?;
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
        bound: &[Bound],
        back_ends: BackEnds,
    ) -> Result<Reflection, Diagnostics> {
        let of_shader = |shader: &Shader, bound| match target {
            Some(target) => shader.reflect_knowing(target, how, bound, back_ends),
            None => shader.reflect(),
        };
        let of_program = |program: &Program| match target {
            Some(target) => program.reflect_knowing(target, how, bound, back_ends),
            None => Ok(program.reflect()),
        };
        match self {
            Self::Shader(shader) => of_shader(shader, bound),
            Self::Program(program) => of_program(program),
            Self::Partnered(shader, program) => {
                // What was translated has the layout of the program, and not of the shader alone.
                let alone = of_shader(shader, &[])?;
                Ok(stage_view::narrow_to(shader.stage(), &alone, of_program(program)?))
            }
        }
    }
}
