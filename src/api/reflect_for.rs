//! Reflection of what one translation binds.

use super::translate::Job;
use super::{Program, Shader, Target, TranslateOptions};
use crate::diagnostic::Diagnostics;
use crate::interface::{self, Binding, Parameter, Reflection};
use crate::ir::Class;
use crate::lower::{Destination, lower};
use crate::passes::Plan;
use crate::source::Set;

impl Shader {
    /// [`Shader::reflect`], with only what the translation to `target` under `options` binds: see
    /// [`Program::reflect_for`].
    ///
    /// # Errors
    ///
    /// Those of [`Shader::reflect`], and for some targets those of [`Shader::translate`].
    pub fn reflect_for(
        &self,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let (shader, layout) = (&*self.checked, &self.layout());
        let reflection =
            interface::reflect_alone(shader, layout).map_err(|it| shader.locate(it))?;
        narrow(reflection, &[self.job(layout, options)], target)
    }
}

impl Program {
    /// [`Program::reflect`], with only what the translations to `target` under `options` bind.
    ///
    /// It is exact, as WebGPU's `layout: "auto"` needs. For WGSL, MSL, HLSL and optimised SPIR-V
    /// that takes about as long as translating.
    ///
    /// # Errors
    ///
    /// For those targets, the errors of [`Program::translate`].
    pub fn reflect_for(
        &self,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        let jobs: Vec<_> = self.jobs(options).collect();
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
            let is_bound = |binding| bound.bindings.contains(&binding);
            reflection.retain_bindings(self.shader, self.layout, is_bound);
            return Ok(bound.parameters);
        }
        let is_optimized = self.options.optimize || self.options.passes.is_some();
        if is_optimized && matches!(target, Target::Spirv | Target::SpirvAssembly) {
            return self.retain_optimized(reflection);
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

    /// The same for SPIR-V, from what its passes leave.
    fn retain_optimized(&self, reflection: &mut Reflection) -> Result<Vec<Parameter>, Diagnostics> {
        let mut ir = lower(self.shader, Destination::Pipeline(self.layout));
        self.attempt(|| Ok(self.run_passes(&mut ir, &Plan::SPIRV)?))?;
        let mut bindings = Set::default();
        let mut read = Vec::new();
        for (_, global) in ir.declared_globals() {
            let ty = ir[global.place].ty;
            match global.class {
                Class::Uniform { binding, .. } if ty.is_sampler() => {
                    bindings.extend([binding, binding.sampler()]);
                }
                Class::Uniform { .. } => drop(bindings.insert(self.layout.default_block)),
                Class::Block { binding } => {
                    let count = ir.types.as_array(ty).map_or(1, |(_, length)| length);
                    bindings.extend(binding.run(count));
                }
                Class::PushConstant(parameter) => {
                    bindings.insert(Binding::PARAMETERS);
                    read.push(parameter);
                }
                Class::Private | Class::Input(_) | Class::Output(_) => {}
                #[cfg(test)]
                Class::Shared => {}
            }
        }
        reflection.retain_bindings(self.shader, self.layout, |binding| bindings.contains(&binding));
        Ok(read)
    }
}
