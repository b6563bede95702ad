//! Shaders as modules of naga 31, which wgpu 31 takes with no text in between.
//!
//! The module is named for that version so that one for a later version can stand beside it.
//!
//! ```
//! use chamfer::{Options, Shader, Stage, TranslateOptions};
//!
//! let shader = Shader::compile("void main() {}", Stage::Vertex, &Options::default())?;
//! let module = chamfer::naga_31::shader_module(&shader, &TranslateOptions::default())?;
//! assert_eq!(module.entry_points[0].name, "vertex_main");
//! # Ok::<(), chamfer::Diagnostics>(())
//! ```

pub use naga;

use super::translate::Job;
use super::{BackEnds, Program, Shader, Target, TranslateOptions};
use crate::diagnostic::{Diagnostics, Report};
use crate::emit::Refusal;
use crate::emit::naga::{self as back_end, Language, Setup};
use crate::interface::{self, Checked};
use crate::ir::Builder;
use crate::lower::{Destination, lower};
use crate::passes::Plan;
use crate::source::Stage;

/// The module that [`Target::Wgsl`] is written from.
pub fn shader_module(
    shader: &Shader,
    options: &TranslateOptions,
) -> Result<naga::Module, Diagnostics> {
    let layout = shader.layout();
    let job = shader.job(&layout, options, BackEnds::ALL);
    job.attempt(|| job.naga_module(Language::Wgsl))
}

/// The same for one stage of a program.
pub fn program_module(
    program: &Program,
    stage: Stage,
    options: &TranslateOptions,
) -> Result<naga::Module, Diagnostics> {
    let job = program.job(stage, options, BackEnds::ALL)?;
    job.attempt(|| job.naga_module(Language::Wgsl))
}

/// What `target` can only come close to in this shader.
pub(super) fn warning(shader: &Checked, target: Target) -> Option<Report> {
    let language = language(target)?;
    // Few shaders have a shadow sampler, and the others are spared the lowering.
    let mut samplers = shader.tree.exprs.iter().filter_map(|(_, expr)| expr.ty.as_image());
    if !samplers.any(|sampler| sampler.is_shadow()) {
        return None;
    }
    back_end::inexact_read(&lower(shader, Destination::Gl), language)
}

/// `None` for a target that naga does not write.
pub(super) fn language(target: Target) -> Option<Language> {
    match target {
        Target::Wgsl => Some(Language::Wgsl),
        Target::Msl => Some(Language::Msl),
        Target::Hlsl => Some(Language::Hlsl),
        _ => None,
    }
}

impl<'a> Job<'a> {
    fn setup(&self, language: Language) -> Setup {
        Setup {
            language,
            has_immediates: self.options.immediates,
            flip_y: self.options.flip_y,
            bounds_loops: self.options.safety.bound_loops,
            has_points: self.layout.crossing.has_points && self.layout.feeds_rasterizer,
        }
    }

    pub(super) fn ir_for_naga(&self, language: Language) -> Result<Builder<'a>, Refusal> {
        let mut ir = lower(self.shader, Destination::Pipeline(self.layout));
        back_end::unsupported(&ir, self.layout, language)?;
        let plan = match language {
            Language::Wgsl => &Plan::WGSL,
            Language::Msl => &Plan::MSL,
            Language::Hlsl => &Plan::HLSL,
        };
        self.run_passes(&mut ir, plan)?;
        back_end::check_size(&ir, language)?;
        Ok(ir)
    }

    pub(super) fn module_of(
        &self,
        ir: &Builder<'_>,
        language: Language,
    ) -> Result<naga::Module, Refusal> {
        let module = back_end::module(ir, self.setup(language));
        if language == Language::Wgsl {
            back_end::check_wgsl_limits(&module)?;
        }
        Ok(module)
    }

    fn naga_module(&self, language: Language) -> Result<naga::Module, Refusal> {
        self.module_of(&self.ir_for_naga(language)?, language)
    }

    pub(super) fn write_with_naga(&self, language: Language) -> Result<String, Diagnostics> {
        self.attempt(|| self.text_of(&self.naga_module(language)?, language))
    }

    pub(super) fn text_of(
        &self,
        module: &naga::Module,
        language: Language,
    ) -> Result<String, Refusal> {
        let resources = interface::resources(self.shader, self.layout);
        back_end::write(module, self.setup(language), &resources)
    }
}
