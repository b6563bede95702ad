//! A linked pair of shaders.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::translate::Job;
use super::{Output, Shader, Target, TranslateOptions};
use crate::diagnostic::{Diagnostics, Sink};
use crate::interface::{self, Checked, Layout, LinkOptions, Linked, Reflection};
use crate::options::Options;
use crate::source::Stage;

/// A vertex and a fragment shader that fit together.
#[derive(Clone)]
pub struct Program {
    /// By stage.
    shaders: [Arc<Checked>; 2],
    linked: Linked,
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
        let shaders = [vertex, fragment].map(|shader| Arc::clone(&shader.checked));
        let mut sink = Sink::new(Options::default().max_diagnostics);
        let mut linked = interface::link(&shaders[0], &shaders[1], options, &mut sink);
        if sink.has_errors() {
            return Err(sink.finish(&shaders.each_ref().map(|it| (&it.file, &it.tree.names))));
        }
        Layout::connect([&shaders[0], &shaders[1]], &mut linked.layouts);
        Ok(Self { shaders, linked })
    }

    /// Everything that an engine needs to bind the program.
    pub fn reflect(&self) -> Reflection {
        interface::reflect_program([&self.shaders[0], &self.shaders[1]], &self.linked)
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
        self.job(stage, options).translate(target)
    }

    pub(super) fn job<'a>(&'a self, stage: Stage, options: &'a TranslateOptions) -> Job<'a> {
        let at = stage as usize;
        Job {
            shader: &self.shaders[at],
            peer: Some(&self.shaders[1 - at]),
            layout: &self.linked.layouts[at],
            options,
        }
    }

    /// [`Shader::renamed`], for both shaders.
    pub fn renamed(&self, target: Target, options: &TranslateOptions) -> Vec<(String, String)> {
        let each =
            self.shaders.iter().flat_map(|it| super::translate::renamed(it, target, options));
        each.collect::<BTreeSet<_>>().into_iter().collect()
    }
}

impl std::fmt::Debug for Program {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Program")
            .field("version", &self.shaders[0].tree.version)
            .finish_non_exhaustive()
    }
}
