//! Reflection of what one translation binds.

use super::translate::Job;
use super::{Program, Shader, Target, TranslateOptions};
use crate::diagnostic::Diagnostics;
use crate::interface::{self, Parameter, Reflection};
use crate::source::Stage;

impl Shader {
    /// [`Shader::reflect`], with only what the translation to `target` under `options` binds: see
    /// [`Program::reflect_for`].
    ///
    /// # Errors
    ///
    /// Those of [`Shader::reflect`], and for WGSL, MSL and HLSL those of [`Shader::translate`].
    pub fn reflect_for(
        &self,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let (shader, layout) = (&*self.checked, &self.layout());
        let reflection =
            interface::reflect_alone(shader, layout).map_err(|it| shader.locate(it))?;
        narrow(reflection, &[Job { shader, peer: None, layout, options }], target)
    }
}

impl Program {
    /// [`Program::reflect`], with only what the translations to `target` under `options` bind.
    ///
    /// For WGSL, MSL and HLSL that is exact, as WebGPU's `layout: "auto"` needs it, and takes about
    /// as long as translating. The other targets are not translated for it, so what only
    /// [`TranslateOptions::optimize`] removes stays listed, which Vulkan and GL allow.
    ///
    /// # Errors
    ///
    /// For WGSL, MSL and HLSL, those of [`Program::translate`].
    pub fn reflect_for(
        &self,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let jobs = [Stage::Vertex, Stage::Fragment].map(|stage| self.job(stage, options));
        narrow(self.reflect(), &jobs, target)
    }
}

fn narrow(
    mut reflection: Reflection,
    jobs: &[Job<'_>],
    target: Target,
) -> Result<Reflection, Diagnostics> {
    let mut read = Vec::new();
    for job in jobs {
        read.extend(job.retain_bound(&mut reflection, target)?);
    }
    reflection.retain_shared(&read);
    if !expands_points(target) {
        reflection.points = None;
    }
    let stages: Vec<_> = jobs.iter().map(|job| (job.shader, job.layout)).collect();
    let is_optimized = jobs.iter().all(|job| job.options.optimize && job.options.passes.is_none());
    reflection.ask_of_webgpu(&stages, is_optimized);
    Ok(reflection)
}

#[cfg_attr(not(feature = "naga"), allow(unused_variables))]
fn expands_points(target: Target) -> bool {
    #[cfg(feature = "naga")]
    if let Some(language) = super::naga_31::language(target) {
        return language.expands_points();
    }
    false
}

impl Job<'_> {
    /// Narrows this stage's part of `reflection`, and gives the parameters that the stage reads.
    fn retain_bound(
        &self,
        reflection: &mut Reflection,
        target: Target,
    ) -> Result<Vec<Parameter>, Diagnostics> {
        #[cfg(feature = "naga")]
        if let Some(language) = super::naga_31::language(target) {
            let bound = self.bound_with_naga(language)?;
            let is_bound = |group, binding| bound.bindings.contains(&(group, binding));
            reflection.retain_bindings(self.shader.tree.stage, is_bound);
            return Ok(bound.parameters);
        }
        let is_read = |parameter: &Parameter| match (target, parameter) {
            // GL has the built-in variables themselves.
            (Target::Essl | Target::Glsl(_), _) | (_, Parameter::BaseVertex) => false,
            (_, Parameter::RenderHeight) => self.options.flip_y,
            _ => true,
        };
        let read: Vec<_> = Parameter::of(self.shader).filter(is_read).collect();
        reflection.retain_active(self.shader, self.layout, !read.is_empty());
        Ok(read)
    }
}
