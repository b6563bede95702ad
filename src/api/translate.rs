//! From a checked shader to a target's code.

use std::fmt::Write;
use std::sync::Arc;

use super::glsl::dialect;
use super::option_names::{check_keep_list, check_prefix, chosen_passes};
use super::{BackEnds, Output, Target, TranslateOptions};
use crate::diagnostic::{Code, Diagnostics, Report};
use crate::emit::budget::Text;
use crate::emit::{Refusal, spirv};
use crate::interface::{Checked, Layout};
use crate::ir::{Builder, Module, TooLarge};
use crate::lower::{Destination, lower};
use crate::passes::{self, Observer, Optimization, Pass, Plan, Runner};
use crate::source::Span;

/// What [`TranslateOptions::passes`] may name.
pub fn pass_names() -> impl Iterator<Item = &'static str> + Clone {
    passes::optional(passes::ROUND).map(|pass| pass.name)
}

/// One shader's translation.
pub(super) struct Job<'a> {
    pub shader: &'a Checked,
    /// Every shader of its program, itself among them. It is empty for a shader alone.
    pub program: &'a [Arc<Checked>],
    pub layout: &'a Layout,
    pub options: &'a TranslateOptions,
    pub back_ends: BackEnds,
}

impl<'a> Job<'a> {
    pub fn translate(&self, target: Target) -> Result<Output, Diagnostics> {
        #[cfg(feature = "naga")]
        if let Some(language) = super::naga_31::language(target) {
            return self.write_with_naga(language).map(Output::Text);
        }
        let Checked { tree, analysis, .. } = self.shader;
        self.attempt(|| match (target, dialect(self.shader, target, self.options)) {
            (Target::Tree, _) => {
                let is_flagged = |id| analysis.unrolled.contains(&id);
                Ok(Output::Text(Text::of(|text| tree.dump(text, &is_flagged))?))
            }
            (_, Some(dialect)) => self.print_glsl(target, dialect).map(Output::Text),
            _ => self.for_vulkan(target),
        })
    }

    /// Checks the options, does the work, and says where in the source a refusal belongs.
    pub fn attempt<T>(&self, work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Diagnostics> {
        let shader = self.shader;
        self.check_options().map_err(|report| shader.locate(report))?;
        // What belongs to the shader as a whole is reported at `main`.
        let main = || shader.tree.functions[shader.analysis.main].span;
        work().map_err(|refusal| shader.locate(report_of(refusal, main())))
    }

    fn check_options(&self) -> Result<(), Report> {
        check_keep_list(self.shader, self.program)?;
        check_prefix(&self.options.naming)?;
        chosen_passes(self.options, self.back_ends.round).map(drop)
    }

    pub fn run_passes(&self, ir: &mut Builder<'_>, plan: &Plan) -> Result<(), TooLarge> {
        self.observe_passes(ir, plan, &[], &mut |_, _| {})
    }

    /// The same for ESSL or GLSL, which have the workarounds too.
    pub fn run_gl_passes(&self, ir: &mut Builder<'_>, plan: &Plan) -> Result<(), TooLarge> {
        self.observe_passes(ir, plan, self.back_ends.workarounds, &mut |_, _| {})
    }

    fn observe_passes(
        &self,
        ir: &mut Builder<'_>,
        plan: &Plan,
        for_drivers: &[Pass],
        observer: Observer<'_>,
    ) -> Result<(), TooLarge> {
        let TranslateOptions { remap_depth, flip_y, safety, workarounds, .. } = *self.options;
        // `attempt` has reported any name that is no pass.
        let chosen = chosen_passes(self.options, self.back_ends.round).unwrap_or_default();
        let optimization = if is_fully_optimized(self.options) {
            Optimization::Full(self.back_ends.round)
        } else {
            Optimization::Only(&chosen)
        };
        let limits = &self.shader.limits;
        let layout = self.layout;
        let context =
            passes::Context { plan, layout, limits, remap_depth, flip_y, safety, workarounds };
        Runner { context, optimization, workarounds: for_drivers, observer }.run(ir)
    }

    /// SPIR-V, or the IR that it is written from.
    fn for_vulkan(&self, target: Target) -> Result<Output, Refusal> {
        if target == Target::IrAfterEachPass {
            let mut ir = lower(self.shader, Destination::Pipeline(self.layout));
            let mut trace = Text::default();
            let mut print = |step: &str, module: &Module<'_>| {
                // It fails only by passing the limit, which `finish` reports.
                let _ = writeln!(trace, "// after {step}\n{module}");
            };
            self.observe_passes(&mut ir, &Plan::SPIRV, &[], &mut print)?;
            return Ok(Output::Text(trace.finish()?));
        }
        write_for_vulkan(&self.ir_for_spirv()?.module, target)
    }

    pub fn ir_for_spirv(&self) -> Result<Builder<'a>, TooLarge> {
        // GL counts components, and `patch` varyings apart, so what links may not fit on Vulkan.
        if self.shader.tree.spec.is_native() && !self.program.is_empty() {
            let used = self.layout.end_of_whole_varyings(self.shader);
            let room = self.shader.limits.max_varying_vectors;
            TooLarge::check("locations for varyings", used as usize, room as usize)?;
        }
        let mut ir = lower(self.shader, Destination::Pipeline(self.layout));
        self.run_passes(&mut ir, &Plan::SPIRV)?;
        Ok(ir)
    }
}

/// SPIR-V as words or as assembly, or else the IR as text.
pub(super) fn write_for_vulkan(ir: &Module<'_>, target: Target) -> Result<Output, Refusal> {
    Ok(match target {
        Target::Spirv => Output::Words(spirv::emit(ir)?),
        Target::SpirvAssembly => Output::Text(spirv::disassemble(&spirv::emit(ir)?)?),
        _ => Output::Text(Text::of(|text| write!(text, "{ir}"))?),
    })
}

/// Whether all the optimising passes run. A list of passes takes the place of `optimize`.
pub(super) fn is_fully_optimized(options: &TranslateOptions) -> bool {
    options.optimize && options.passes.is_none()
}

fn report_of(refusal: Refusal, default_span: Span) -> Report {
    match refusal {
        Refusal::TooLarge(TooLarge { what, most }) => {
            let message = format!("translating this shader takes more than {most} {what}");
            Report::error(Code::TARGET_LIMIT, default_span, message)
        }
        Refusal::Unlinkable(report) => report,
        Refusal::InvalidEssl(broken_rule) => {
            let message = format!("as ESSL, this shader passes a limit: {broken_rule}");
            Report::error(Code::TARGET_LIMIT, default_span, message)
        }
        Refusal::Unsupported { message, span } => {
            Report::error(Code::TARGET_LACKS, span.unwrap_or(default_span), message)
        }
    }
}
