//! From a checked shader to ESSL or desktop GLSL.

mod dialect;
mod porting;
mod renamed;

use std::sync::Arc;

use self::dialect::Stages;
pub(crate) use self::dialect::dialect;
pub(super) use self::renamed::renamed;
use super::translate::Job;
use super::{Shader, Target, TranslateOptions};
use crate::diagnostic::Severity;
use crate::emit::Refusal;
use crate::emit::glsl::{self, Dialect, HiddenFunctions, TextFeature};
use crate::interface::Checked;
use crate::ir::{Access, Builder, Global, TooLarge};
use crate::lang::{Builtin, BuiltinVariable, Extension, Feature, Limits, Precision, Spec, Type};
use crate::lower::{Destination, lower};
use crate::options::Options;
use crate::passes::for_glsl::{Schedule, TextRules, shape_for_text};
use crate::source::Map;
use crate::tree::Tree;

impl Job<'_> {
    /// `dialect` is what the shader by itself would have for `target`.
    pub(super) fn print_glsl(
        &self,
        target: Target,
        mut dialect: Dialect,
    ) -> Result<String, Refusal> {
        if dialect.offer().is_some() {
            dialect = Stages { shader: self.shader, program: self.program, options: self.options }
                .agreed_dialect(target, dialect);
        }
        if self.options.for_driver {
            dialect.least_sampler_precision = agreed_sampler_precision(self.program);
        }
        match self.print_once(dialect) {
            // A value that the optimiser reuses needs a statement, which nests deeper than an
            // expression. So the plain text may be within a limit that the optimised one passes.
            Err(Refusal::InvalidEssl(_)) if self.options.optimize => {
                let options = &TranslateOptions { optimize: false, ..self.options.clone() };
                Job { options, ..*self }.print_once(dialect)
            }
            outcome => outcome,
        }
    }

    /// Whether a desktop shader's `gl_FragColor` is left uncopied. In the compatibility profile GL
    /// copies it, and a device that reads ESSL may have fewer draw buffers.
    fn keeps_one_color(&self, dialect: Dialect) -> bool {
        dialect.offer().is_some_and(|offer| offer.is_compatibility || offer.version.is_essl())
            && !self.shader.tree.version.is_essl()
            && self.shader.uses(BuiltinVariable::FragColor)
    }

    fn print_once(&self, dialect: Dialect) -> Result<String, Refusal> {
        let naming = &self.options.naming;
        let mut ir = lower(self.shader, Destination::Gl);
        if let Some(offer) = dialect.offer() {
            porting::port(&mut ir, self.shader, offer, &porting::as_neighbours(self.program))?;
        }
        if self.keeps_one_color(dialect) {
            let mut layout = self.layout.clone();
            layout.color_outputs = 1;
            Job { layout: &layout, ..*self }.run_gl_passes(&mut ir, dialect.language.plan)?;
        } else {
            self.run_gl_passes(&mut ir, dialect.language.plan)?;
        }
        if dialect.offer().is_some_and(|offer| offer.can_have(Feature::PortBlocks)) {
            porting::complete_vertex_blocks(&mut ir, &self.shader.tree);
        }
        let schedule = self.run_text_passes(&mut ir, dialect)?;
        let printed = glsl::emit(&ir, &schedule, dialect, naming)?;
        let has_limits =
            dialect.has(TextFeature::EsslLimits) && self.shader.limits.house_rules.read_back_essl;
        let is_ported_to_browser = dialect.offer().is_some_and(|offer| !offer.spec.is_native());
        if printed.may_pass_a_limit && has_limits || is_ported_to_browser {
            // Only the names of extensions and padded loop conditions would keep a browser from
            // reading a driver's text.
            let mut for_browser = Dialect { is_for_driver: false, ..dialect };
            for_browser.workarounds.pad_loop_conditions = false;
            self.read_back(&glsl::emit(&ir, &schedule, for_browser, naming)?.text, dialect)?;
        }
        Ok(printed.text)
    }

    fn run_text_passes(
        &self,
        ir: &mut Builder<'_>,
        dialect: Dialect,
    ) -> Result<Schedule, TooLarge> {
        let hidden = HiddenFunctions::of(ir, dialect, &self.options.naming);
        let is_hidden =
            hidden.map(|hidden| move |function, first| hidden.contains(function, first));
        let is_common = |global: Global| global.class.access().contains(Access::CHANGED_BY_OTHERS);
        let rules = TextRules {
            has_common_memory: dialect.offer().is_some()
                && ir.declared_globals().any(|(_, global)| is_common(global)),
            assigns_arrays: dialect.has(TextFeature::ArrayAssignment),
            has_switch: dialect.has(TextFeature::Switch),
            zeroes_in_loops: !dialect.workarounds.zero_without_loops,
            highest_precision: dialect.default_precision,
            is_hidden: is_hidden.as_ref().map(|test| test as &dyn Fn(Builtin, Type) -> bool),
        };
        shape_for_text(ir, &rules)
    }

    /// Guards, temporaries and unrolling can take a shader that is near one of the language's
    /// limits past it. The front end knows them all, so it is the judge.
    fn read_back(&self, essl: &str, dialect: Dialect) -> Result<(), Refusal> {
        let Checked { tree, limits, .. } = self.shader;
        let version = dialect.language.version;
        let (spec, limits) = match dialect.offer() {
            Some(offer) if !offer.spec.is_native() => (offer.spec, Limits::default()),
            _ if tree.spec.takes(version) => (tree.spec, limits.clone()),
            _ => (Spec::default_for(version), limits.clone()),
        };
        if spec.is_left_out() {
            return Ok(());
        }
        let options = Options {
            spec: Some(spec),
            extensions: Extension::ALL.to_vec(),
            limits,
            allow_float_sampler_index: true,
            ..Options::default()
        };
        let Err(diagnostics) = Shader::compile(essl, tree.stage, &options) else { return Ok(()) };
        let error = diagnostics.into_iter().find(|found| found.severity == Severity::Error);
        Err(Refusal::InvalidEssl(error.map(|error| error.message.clone()).unwrap_or_default()))
    }
}

/// WebGL links a sampler whose precision differs between the stages, and OpenGL ES does not. If
/// all stages declare every sampler with at least this precision, they agree.
fn agreed_sampler_precision(program: &[Arc<Checked>]) -> Precision {
    let mut known = Map::default();
    let mut agreed = Precision::Low;
    for (name, precision) in program.iter().flat_map(|shader| samplers(&shader.tree)) {
        let first = *known.entry(name).or_insert(precision);
        if first != precision {
            agreed = agreed.max(first).max(precision);
        }
    }
    agreed
}

/// The name and precision of each uniform and field that is a sampler, or an array of them.
fn samplers(tree: &Tree) -> impl Iterator<Item = (&str, Precision)> {
    let variables =
        tree.global_variables().map(|(_, global)| (global.name, global.ty, global.precision));
    let fields = tree.types.compounds().flat_map(|ty| tree.types.fields(ty));
    let fields = fields.map(|field| (field.name, field.ty, field.precision));
    variables.chain(fields).filter_map(|(name, ty, precision)| {
        tree.types.without_array(ty).as_image()?;
        Some((&tree.names[name], precision?))
    })
}
