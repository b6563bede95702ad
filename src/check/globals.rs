//! The qualifiers of global variables (ESSL 3.00, section 4.3).

use super::layout_words::Part;
use super::qualifiers::Kind;
use super::reporting::suggest_replacement;
use super::{Checker, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Decorations, Feature, Interpolation, Rate, Sampling, Type};
use crate::source::{Span, Stage};
use crate::tree::{Role, Storage, Variable};

impl Checker<'_> {
    pub(super) fn qualify_global(&mut self, qualifiers: &Qualifiers, variable: &mut Variable) {
        variable.storage = match qualifiers.storage() {
            Some((qualifier, span)) => self.global_storage(qualifier, span),
            None if qualifiers.has(Kind::Const) => Storage::Const,
            None => Storage::Global,
        };
        // Which qualifiers it may have depends on the storage, and that may be out of sight.
        let has_unseen_type = self.unseen.is_partial && variable.ty == Type::ERROR;
        if variable.storage == Storage::Global && (qualifiers.is_partly_unseen || has_unseen_type) {
            return;
        }
        let role = self.tree.role(variable);
        let place = role.map_or("this kind of variable", Role::described);
        self.allow_only(qualifiers, allowed_qualifiers(role, variable.storage), place);
        if qualifiers.has(Kind::Layout) {
            let parts = match role {
                Some(role) => self.port_parts(role, variable.storage),
                None if variable.storage == Storage::Uniform => self.uniform_parts(variable.ty),
                None => Part::empty(),
            };
            self.allow_layout(qualifiers.layout, parts, place);
        }
        variable.interpolation = qualifiers.interpolation.unwrap_or(Interpolation::Smooth);
        variable.sampling = qualifiers.sampling.unwrap_or(Sampling::Center);
        variable.invariant_by_pragma = self.invariant_all && variable.storage == Storage::Output;
        if let Some(span) = qualifiers.span(Kind::Invariant) {
            variable.invariant = self.require_may_be_invariant(variable, span);
        }
        if self.is_native() {
            self.qualify_native_global(qualifiers, variable);
        }
    }

    fn qualify_native_global(&mut self, qualifiers: &Qualifiers, variable: &mut Variable) {
        let rate = self.rate(qualifiers, variable.storage);
        let states_smooth = qualifiers.interpolation == Some(Interpolation::Smooth);
        self.decorate(variable, |decorations| {
            *decorations = Decorations { rate, states_smooth, ..*decorations };
        });
        self.apply_memory(qualifiers, variable);
        let Some((qualifier, span)) = qualifiers.storage() else { return };
        let stage = self.tree.stage;
        let is_port = matches!(variable.storage, Storage::Input | Storage::Output);
        if is_port && stage == Stage::Compute {
            self.error(Code::OTHER_STAGE, span, "a compute shader has no inputs or outputs");
        } else if qualifier == Qualifier::Varying
            && !matches!(stage, Stage::Vertex | Stage::Fragment)
        {
            let message = format!("a {stage} shader has `in` and `out`, and no `varying`");
            self.error(Code::OTHER_STAGE, span, message);
        } else if qualifier == Qualifier::Varying
            && let Some(interpolation) = qualifiers.span(Kind::Interpolation)
        {
            let report = self.does_not_apply(Code::MISPLACED_QUALIFIER, interpolation, "`varying`");
            self.report(report.help("write `in` or `out`"));
        } else if matches!(qualifier, Qualifier::Attribute | Qualifier::Varying)
            && let Some(location) = self.setting(qualifiers.layout, Part::LOCATION)
        {
            let place = format!("`{}`", self.spelling(span));
            let report = self.does_not_apply(Code::LAYOUT, location.span, &place);
            self.report(report.help("write `in` or `out`"));
        }
    }

    pub(super) fn rate(&mut self, qualifiers: &Qualifiers, storage: Storage) -> Rate {
        match qualifiers.span(Kind::Sampling).filter(|_| qualifiers.is_patch) {
            Some(keyword) if self.require_may_be_patch(storage, keyword) => Rate::PerPatch,
            Some(_) => Rate::Own,
            None => self.usual_rate(storage),
        }
    }

    fn global_storage(&mut self, qualifier: Qualifier, span: Span) -> Storage {
        match qualifier {
            Qualifier::Uniform => Storage::Uniform,
            Qualifier::Varying => self.tree.varying_storage(),
            Qualifier::Shared => {
                if !self.has(Feature::ComputeStage) {
                    self.error(
                        Code::OTHER_STAGE,
                        span,
                        "only a compute shader has `shared` variables",
                    );
                }
                Storage::Shared
            }
            Qualifier::Buffer => {
                let report = Report::error(Code::BLOCK, span, "`buffer` is for blocks only");
                self.report(report.help("write `buffer Name { ... };`"));
                Storage::Global
            }
            Qualifier::Attribute => {
                if Role::of_inputs(self.tree.stage) != Role::Attribute {
                    let message = format!("a {} shader has no attributes", self.tree.stage);
                    let report = Report::error(Code::OTHER_STAGE, span, message);
                    self.report(report.help("pass the value on in a `varying`"));
                }
                Storage::Input
            }
            Qualifier::In => {
                self.require_global_in_and_out(Role::of_inputs(self.tree.stage), span);
                Storage::Input
            }
            Qualifier::Out => {
                self.require_global_in_and_out(Role::of_outputs(self.tree.stage), span);
                Storage::Output
            }
            _ => {
                self.misplaced(span, "a global variable");
                Storage::Global
            }
        }
    }

    /// If the shader cannot have the `in` or `out` at `span`, says what it has for that `role`.
    fn require_global_in_and_out(&mut self, role: Role, span: Span) {
        if self.has(Feature::GlobalInAndOut) {
            return;
        }
        let word = self.spelling(span);
        let message = format!("in {}, `{word}` is for parameters only", self.tree.version);
        let report = Report::error(Code::OTHER_VERSION, span, message);
        // It is as likely that the `#version` is missing.
        let report = match role {
            Role::Attribute => suggest_replacement(report, span, "attribute").guessed(),
            Role::Varying => suggest_replacement(report, span, "varying").guessed(),
            Role::FragmentOutput => report.help("write to `gl_FragColor`"),
        };
        self.report(self.suggest_version(report, Feature::GlobalInAndOut));
    }

    /// The one of `in` and `out` that means what `varying` does in this stage.
    pub(super) fn varying_qualifier(&self) -> Qualifier {
        if self.tree.varying_storage() == Storage::Output { Qualifier::Out } else { Qualifier::In }
    }
}

pub(super) const OF_VARYINGS: &[Kind] = {
    use Kind::*;
    &[Precise, Invariant, Interpolation, Layout, Sampling, Storage, Precision]
};

/// `invariant` and `layout` pass everywhere, since each has a rule of its own that says more.
fn allowed_qualifiers(role: Option<Role>, storage: Storage) -> &'static [Kind] {
    use Kind::{Const, Invariant, Layout, Memory, Precise, Precision};
    match (role, storage) {
        (Some(Role::Varying), _) => OF_VARYINGS,
        (_, Storage::Const) => &[Precise, Invariant, Layout, Const, Precision],
        _ => &[Precise, Invariant, Layout, Memory, Kind::Storage, Precision],
    }
}
