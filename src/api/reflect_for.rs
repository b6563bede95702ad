//! Reflection of what one translation binds.
//!
//! For some targets only the passes can tell. A caller in this crate that wants the code too takes
//! what is [`Bound`] from that translation, so that the passes run once.

use super::translate::{Job, is_fully_optimized, write_for_vulkan};
use super::{BackEnds, Output, Program, Shader, Target, TranslateOptions};
use crate::diagnostic::Diagnostics;
#[cfg(feature = "naga")]
use crate::emit::{Refusal, naga as naga_back_end};
use crate::interface::{self, Binding, Parameter, Reflection};
use crate::ir::{Class, Module};
use crate::lang::BuiltinVariable;
use crate::source::{Set, Stage};

/// What is left of one stage's resources after a target's passes.
pub(crate) struct Bound {
    stage: Stage,
    bindings: Set<Binding>,
    parameters: Vec<Parameter>,
}

/// The code of one stage, and what it binds unless that is plain from the source.
pub(crate) type Translated = (Output, Option<Bound>);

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
        self.reflect_knowing(target, options, &[], BackEnds::ALL)
    }

    /// `known` is what [`Self::translate_noting`] gave for the same target and options.
    pub(crate) fn reflect_knowing(
        &self,
        target: Target,
        options: &TranslateOptions,
        known: &[Bound],
        back_ends: BackEnds,
    ) -> Result<Reflection, Diagnostics> {
        let layout = self.layout();
        let reflection = interface::reflect_alone(&self.checked, &layout);
        let reflection = reflection.map_err(|report| self.checked.locate(report))?;
        narrow(reflection, &[self.job(&layout, options, back_ends)], target, known)
    }

    /// [`Self::translate`], and what the code binds.
    pub(crate) fn translate_noting(
        &self,
        target: Target,
        options: &TranslateOptions,
        back_ends: BackEnds,
    ) -> Result<Translated, Diagnostics> {
        (back_ends.translate)(&self.job(&self.layout_for(target), options, back_ends), target)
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
        self.reflect_knowing(target, options, &[], BackEnds::ALL)
    }

    /// `known` is what [`Self::translate_noting`] gave for the same target and options.
    pub(crate) fn reflect_knowing(
        &self,
        target: Target,
        options: &TranslateOptions,
        known: &[Bound],
        back_ends: BackEnds,
    ) -> Result<Reflection, Diagnostics> {
        let jobs: Vec<_> = self.jobs(options, back_ends).collect();
        narrow(self.reflect(), &jobs, target, known)
    }

    /// [`Self::translate`], and what the code binds.
    pub(crate) fn translate_noting(
        &self,
        stage: Stage,
        target: Target,
        options: &TranslateOptions,
        back_ends: BackEnds,
    ) -> Result<Translated, Diagnostics> {
        (back_ends.translate)(&self.job(stage, options, back_ends)?, target)
    }
}

/// Whether the target may bind less than the source uses.
fn passes_decide(target: Target, options: &TranslateOptions) -> bool {
    #[cfg(feature = "naga")]
    if super::naga_31::language(target).is_some() {
        return true;
    }
    let runs_optional_passes = options.optimize || options.passes.is_some();
    runs_optional_passes && matches!(target, Target::Spirv | Target::SpirvAssembly)
}

/// Takes out of `reflection` what no stage binds. A stage that is not among the `known` is
/// translated here, if its passes decide.
fn narrow(
    mut reflection: Reflection,
    jobs: &[Job<'_>],
    target: Target,
    known: &[Bound],
) -> Result<Reflection, Diagnostics> {
    let mut parameters = Vec::new();
    for job in jobs {
        if !passes_decide(target, job.options) {
            parameters.extend(job.retain_active(&mut reflection, target));
            continue;
        }
        let bound = match known.iter().find(|bound| bound.stage == job.shader.tree.stage) {
            Some(bound) => bound,
            None => &(job.back_ends.bound)(job, target)?,
        };
        let is_bound = |binding| bound.bindings.contains(&binding);
        reflection.retain_bindings(job.shader, job.layout, is_bound);
        parameters.extend(&bound.parameters);
    }
    reflection.retain_shared(&parameters);
    if !expands_points(target) {
        reflection.points = None;
    }
    let stages: Vec<_> = jobs.iter().map(|job| (job.shader, job.layout)).collect();
    let is_optimized = jobs.iter().all(|job| is_fully_optimized(job.options));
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
    /// Narrows this stage's part of `reflection` to what the source uses, and gives the parameters
    /// that the stage reads.
    fn retain_active(&self, reflection: &mut Reflection, target: Target) -> Vec<Parameter> {
        let tree = &self.shader.tree;
        let usage = &self.shader.analysis.usage;
        let counts_from_top = tree.modes.frag_coord.is_some_and(|layout| layout.origin_upper_left);
        let is_read = |parameter: &Parameter| match (target, parameter) {
            // GL has the built-in variables themselves.
            _ if target.is_for_gl() => false,
            // Only HLSL reads it for `gl_VertexID`, and there the passes decide.
            (_, Parameter::BaseVertex) => {
                tree.builtin(BuiltinVariable::BaseVertex).is_some_and(|id| usage.is_active(id))
            }
            (_, Parameter::RenderHeight) => self.options.flip_y != counts_from_top,
            _ => true,
        };
        let read: Vec<_> = Parameter::of(self.shader).filter(is_read).collect();
        reflection.retain_active(self.shader, self.layout, !read.is_empty());
        read
    }

    /// For a target whose passes decide. No code is written.
    #[cfg_attr(not(feature = "naga"), allow(unused_variables))]
    pub(super) fn bound(&self, target: Target) -> Result<Bound, Diagnostics> {
        self.attempt(|| {
            #[cfg(feature = "naga")]
            if let Some(language) = super::naga_31::language(target) {
                let ir = self.ir_for_naga(language)?;
                return self.bound_in_naga(&ir, &self.module_of(&ir, language)?, language);
            }
            Ok(self.bound_in_spirv(&self.ir_for_spirv()?.module))
        })
    }

    pub(super) fn translate_noting(&self, target: Target) -> Result<Translated, Diagnostics> {
        if !passes_decide(target, self.options) {
            return Ok((self.translate(target)?, None));
        }
        self.attempt(|| {
            #[cfg(feature = "naga")]
            if let Some(language) = super::naga_31::language(target) {
                let ir = self.ir_for_naga(language)?;
                let module = self.module_of(&ir, language)?;
                let text = self.text_of(&module, language)?;
                let bound = self.bound_in_naga(&ir, &module, language)?;
                return Ok((Output::Text(text), Some(bound)));
            }
            let ir = self.ir_for_spirv()?;
            Ok((write_for_vulkan(&ir, target)?, Some(self.bound_in_spirv(&ir))))
        })
    }

    #[cfg(feature = "naga")]
    fn bound_in_naga(
        &self,
        ir: &Module<'_>,
        module: &naga::Module,
        language: naga_back_end::Language,
    ) -> Result<Bound, Refusal> {
        let naga_back_end::Bound { bindings, parameters } =
            naga_back_end::bound(ir, module, language)?;
        Ok(Bound { stage: self.shader.tree.stage, bindings, parameters })
    }

    fn bound_in_spirv(&self, ir: &Module<'_>) -> Bound {
        let mut bindings = Set::default();
        let mut parameters = Vec::new();
        for (_, global) in ir.declared_globals() {
            let ty = ir[global.place].ty;
            match global.class {
                Class::Uniform { binding, .. } if ty.is_opaque() => {
                    bindings.extend([binding, binding.sampler()]);
                }
                Class::Uniform { .. } => {
                    bindings.insert(self.layout.default_block);
                }
                Class::Block { binding } | Class::Buffer { binding } => {
                    bindings.extend(binding.run(ir.types.element_count(ty)));
                }
                Class::Counter { binding, .. } => {
                    bindings.insert(binding);
                }
                Class::PushConstant(parameter) => {
                    bindings.insert(Binding::PARAMETERS);
                    parameters.push(parameter);
                }
                Class::Private | Class::Input(_) | Class::Output(_) | Class::Shared => {}
            }
        }
        Bound { stage: self.shader.tree.stage, bindings, parameters }
    }
}
