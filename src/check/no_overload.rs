//! What to say of a call that fits none of its name's overloads.

use super::overloads::{Candidate, Overload, closest_fit};
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Feature, Type, words};
use crate::source::{Id, Name};
use crate::tree::Expr;

/// More overloads than these are not listed, nor more types in one list.
const MOST_CANDIDATES_SHOWN: usize = 8;
const MOST_TYPES_SHOWN: usize = 32;

impl Checker<'_> {
    #[cold]
    pub(super) fn no_overload_fits(&mut self, named: Named, arguments: &[Id<Expr>]) {
        let types: Vec<Type> = arguments.iter().map(|&id| self.type_of(id)).collect();
        if self.has_surroundings() && self.may_fit_unseen_overload(named.name, &types) {
            return;
        }
        let mut candidates = self.rank_overloads(named.name, &types);
        // A parameter that has been reported might have been meant to fit.
        if candidates.iter().any(|candidate| candidate.needed == Some(Type::ERROR)) {
            return self.declare_unread_function(named);
        }
        let builtin = words::function(named.name);
        if let Some(row) = builtin {
            let lacking = lacking_features(row, &types, !candidates.is_empty());
            if !lacking.is_empty() {
                return self.report(self.unavailable(named, &lacking));
            }
        }

        let spelled = self.spell_all(types.iter().copied());
        let message = format!("no `{}` takes `({spelled})`", self.text(named.name));
        let mut report = Report::error(Code::NO_MATCHING_FUNCTION, named.span, message);
        if let Some(&Candidate { fitting, needed: Some(needed), .. }) = closest_fit(&candidates) {
            let misfit = arguments[fitting];
            let label = format!(
                "expected `{}`, found `{}`",
                self.spell(needed),
                self.spell(types[fitting])
            );
            report = report.related(self.span_of(misfit), label);
            report = self.suggest_conversion(report, misfit, needed);
        }
        // Those that take as many arguments are listed first.
        candidates.sort_by_key(|candidate| !candidate.has_same_count);
        for candidate in candidates.iter().take(MOST_CANDIDATES_SHOWN) {
            report = report.help(format!("there is `{}`", self.spell_overload(candidate.overload)));
        }
        if let Some(row) = builtin {
            report = report.help(format!("`{}`: {}", row.name, row.summary));
        }
        self.report(report);
    }

    /// Unseen text may add to the shader's own overloads, or make up for a built-in one that this
    /// shader lacks. Any other call of a built-in function is more likely a mistake.
    fn may_fit_unseen_overload(&mut self, name: Name, types: &[Type]) -> bool {
        let is_lacking = words::function(name).is_some_and(|row| {
            !lacking_features(row, types, row.exists_with(&self.tree.features)).is_empty()
        });
        if is_lacking || self.is_function(name) {
            return self.excuses(name);
        }
        self.may_have_unseen_overloads()
    }

    fn spell_overload(&self, overload: Overload) -> String {
        match overload {
            Overload::Own(id) => {
                let function = &self.tree.functions[id];
                let parameters = self.spell_all(self.tree.parameter_types(function));
                let result = self.spell(function.result);
                format!("{result} {}({parameters})", self.text(function.name))
            }
            Overload::Builtin(row, signature) => {
                let names: Vec<_> =
                    signature.parameters.iter().map(|pattern| pattern.name).collect();
                format!("{} {}({})", signature.result.name, row.name, names.join(", "))
            }
        }
    }

    fn spell_all(&self, mut types: impl Iterator<Item = Type>) -> String {
        let mut shown: Vec<_> =
            types.by_ref().take(MOST_TYPES_SHOWN).map(|ty| self.spell(ty)).collect();
        if types.next().is_some() {
            shown.push("...".to_owned());
        }
        shown.join(", ")
    }
}

/// The features with any one of which the call would be right, as it may be in another version or
/// stage, or with an extension. Failing those, the ones that would give the name any overload.
fn lacking_features(
    row: &BuiltinFunction,
    arguments: &[Type],
    has_overloads: bool,
) -> Vec<Feature> {
    let fitting =
        row.signatures.iter().filter(|signature| signature.result_for(arguments).is_some());
    let mut features: Vec<_> = fitting.map(|signature| signature.needs).collect();
    if features.is_empty() && !has_overloads {
        features.extend(row.signatures.iter().map(|signature| signature.needs));
    }
    features
}
