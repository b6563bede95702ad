//! From a checked shader to ESSL or desktop GLSL.

use std::sync::Arc;

use super::translate::Job;
use super::{Shader, Target, TranslateOptions};
use crate::diagnostic::Severity;
use crate::emit::Refusal;
use crate::emit::glsl::{self, Dialect, GlslVersion};
use crate::interface::Checked;
use crate::lang::{Extension, Precision};
use crate::lower::{Destination, lower};
use crate::options::Options;
use crate::passes::Plan;
use crate::source::Map;
use crate::tree::Tree;

/// `None` for a target that is neither.
pub(crate) fn dialect(
    shader: &Checked,
    target: Target,
    options: &TranslateOptions,
) -> Option<Dialect> {
    let desktop = match target {
        Target::Essl => None,
        Target::Glsl(version) => Some(version),
        _ => return None,
    };
    let (stage, source) = (shader.tree.stage, shader.tree.version);
    let is_for_driver = options.for_driver || desktop.is_some();
    let emulates_draw_id = options.emulate_draw_id || is_for_driver;
    Some(Dialect {
        desktop,
        source,
        spec: shader.tree.spec,
        is_for_driver,
        least_sampler_precision: Precision::Low,
        has_highp: shader.limits.has_highp(stage, source),
        emulates_draw_id,
    })
}

impl Job<'_> {
    pub(super) fn print_glsl(&self, dialect: Dialect) -> Result<String, Refusal> {
        match self.print_once(dialect) {
            // A value that is reused needs a statement, which nests deeper than an expression.
            Err(Refusal::InvalidEssl(_)) if self.options.optimize => {
                let options = &TranslateOptions { optimize: false, ..self.options.clone() };
                Job { options, ..*self }.print_once(dialect)
            }
            outcome => outcome,
        }
    }

    fn print_once(&self, mut dialect: Dialect) -> Result<String, Refusal> {
        if self.options.for_driver {
            dialect.least_sampler_precision = agreed_sampler_precision(self.program);
        }
        let plan = match (dialect.desktop, dialect.is_old()) {
            (None, true) => &Plan::ESSL_100,
            (None, false) => &Plan::ESSL_300,
            (_, true) => &Plan::OLD_GLSL,
            (Some(version), false) if version >= GlslVersion::V430 => &Plan::GLSL_430,
            (_, false) => &Plan::CORE_GLSL,
        };
        let mut ir = lower(self.shader, Destination::Gl);
        self.run_passes(&mut ir, plan)?;
        let printed = glsl::emit(&ir, dialect, &self.options.naming)?;
        if dialect.desktop.is_none() && printed.may_pass_a_limit {
            // Only the names of extensions would keep a browser from reading a driver's text.
            let for_browser = Dialect { is_for_driver: false, ..dialect };
            self.read_back(&glsl::emit(&ir, for_browser, &self.options.naming)?.text)?;
        }
        Ok(printed.text)
    }

    /// Guards, temporaries and unrolling can take a shader that is near one of the language's
    /// limits past it. The front end knows them all, so it is the judge.
    fn read_back(&self, essl: &str) -> Result<(), Refusal> {
        let Checked { tree, limits, .. } = self.shader;
        let options = Options {
            spec: Some(tree.spec),
            extensions: Extension::ALL.to_vec(),
            limits: limits.clone(),
            allow_float_sampler_index: true,
            ..Options::default()
        };
        let Err(diagnostics) = Shader::compile(essl, tree.stage, &options) else { return Ok(()) };
        let error = diagnostics.into_iter().find(|it| it.severity == Severity::Error);
        Err(Refusal::InvalidEssl(error.map(|it| it.message.clone()).unwrap_or_default()))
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
    let variables = tree.global_variables().map(|(_, it)| (it.name, it.ty, it.precision));
    let fields = tree.types.compounds().flat_map(|ty| tree.types.fields(ty));
    let fields = fields.map(|field| (field.name, field.ty, field.precision));
    variables.chain(fields).filter_map(|(name, ty, precision)| {
        tree.types.without_array(ty).as_image()?;
        Some((&tree.names[name], precision?))
    })
}
