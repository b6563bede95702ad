//! Shaders that have been linked.

use std::sync::Arc;

use super::translate::Job;
use super::{BackEnds, Output, Shader, Target, TranslateOptions};
use crate::diagnostic::{Code, Diagnostics, Report, Sink};
use crate::interface::{self, Checked, Layout, LinkOptions, Reflection};
use crate::lang::words::VOCABULARY;
use crate::options::Options;
use crate::source::{File, Names, Span, Stage};

/// Shaders that fit together: the stages of a pipeline, or one compute shader.
#[derive(Clone)]
pub struct Program {
    /// In pipeline order. There is at least one.
    shaders: Vec<Arc<Checked>>,
    /// One for each shader.
    layouts: Vec<Layout>,
}

impl Program {
    /// Links two shaders, as `linkProgram` does, under the limits that `vertex` was compiled with.
    ///
    /// # Errors
    ///
    /// Where the shaders disagree, and which limits they pass.
    pub fn link(
        vertex: &Shader,
        fragment: &Shader,
        options: &LinkOptions,
    ) -> Result<Self, Diagnostics> {
        if [vertex.stage(), fragment.stage()] != [Stage::Vertex, Stage::Fragment] {
            let message = "a program takes a vertex shader and then a fragment shader";
            return Err(wrong_stage(&vertex.checked, message));
        }
        Self::link_stages(&[vertex, fragment], options)
    }

    /// Links one shader for each stage, given in any order, or a compute shader by itself. The limits
    /// are those that the first stage of the pipeline was compiled with.
    ///
    /// # Errors
    ///
    /// Those of [`Program::link`], and stages that make no program.
    pub fn link_stages(shaders: &[&Shader], options: &LinkOptions) -> Result<Self, Diagnostics> {
        if shaders.is_empty() {
            return Err(no_shaders());
        }
        let in_stage = |&stage| shaders.iter().filter(move |shader| shader.stage() == stage);
        let shaders: Vec<_> = Stage::ALL.iter().flat_map(in_stage).collect();
        let checked: Vec<_> = shaders.iter().map(|shader| &*shader.checked).collect();
        let mut sink = Sink::new(Options::DEFAULT_MAX_DIAGNOSTICS);
        let Some(layouts) = interface::link(&checked, options, &mut sink) else {
            let texts: Vec<_> =
                checked.iter().map(|shader| (&shader.file, &shader.tree.names)).collect();
            return Err(sink.finish(&texts));
        };
        let shaders = shaders.iter().map(|shader| Arc::clone(&shader.checked)).collect();
        Ok(Self { shaders, layouts })
    }

    /// The stages that it has, in pipeline order.
    pub fn stages(&self) -> impl Iterator<Item = Stage> + Clone {
        self.shaders.iter().map(|shader| shader.tree.stage)
    }

    /// Everything that an engine needs to bind the program.
    pub fn reflect(&self) -> Reflection {
        interface::reflect(&self.laid_out().collect::<Vec<_>>())
    }

    /// Translates one stage, with the locations and bindings of [`Program::reflect`].
    ///
    /// # Errors
    ///
    /// What the shader uses and the target cannot express.
    pub fn translate(
        &self,
        stage: Stage,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Output, Diagnostics> {
        self.job(stage, options, BackEnds::ALL)?.translate(target)
    }

    /// [`Shader::renamed`], for all its shaders. It also has the outputs that transform feedback can
    /// capture, if they lose the block or the location that linked them.
    pub fn renamed(&self, target: Target, options: &TranslateOptions) -> Vec<(String, String)> {
        super::glsl::renamed(&self.shaders, target, options)
    }

    fn laid_out(&self) -> impl Iterator<Item = (&Checked, &Layout)> {
        self.shaders.iter().map(Arc::as_ref).zip(&self.layouts)
    }

    /// The translation of each stage, in pipeline order.
    pub(super) fn jobs<'a>(
        &'a self,
        options: &'a TranslateOptions,
        back_ends: BackEnds,
    ) -> impl Iterator<Item = Job<'a>> {
        let program = &self.shaders;
        self.laid_out().map(move |(shader, layout)| Job {
            shader,
            program,
            layout,
            options,
            back_ends,
        })
    }

    pub(super) fn job<'a>(
        &'a self,
        stage: Stage,
        options: &'a TranslateOptions,
        back_ends: BackEnds,
    ) -> Result<Job<'a>, Diagnostics> {
        let job = self.jobs(options, back_ends).find(|job| job.shader.tree.stage == stage);
        job.ok_or_else(|| {
            wrong_stage(&self.shaders[0], format!("the program has no {stage} shader"))
        })
    }
}

/// The fault is the caller's and has no place in the text, so it stands at the start of `shader`.
fn wrong_stage(shader: &Checked, message: impl Into<String>) -> Diagnostics {
    shader.locate(Report::error(Code::WRONG_STAGE, Span::default(), message))
}

#[cold]
fn no_shaders() -> Diagnostics {
    let mut sink = Sink::new(1);
    sink.push(Report::error(Code::WRONG_STAGE, Span::default(), "a program needs a shader"));
    sink.finish(&[(&File::new(Stage::Vertex), &Names::new(&VOCABULARY, 0))])
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program")
            .field("version", &self.shaders[0].tree.version)
            .finish_non_exhaustive()
    }
}
