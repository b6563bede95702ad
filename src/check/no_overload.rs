//! What to say of a call that fits none of its name's overloads.

use super::conversion_advice::promoted;
use super::overloads::{Candidate, Overload, closest_fit};
use super::{Checker, Named, Proposal};
use crate::diagnostic::{Code, Report};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Feature, Type};
use crate::source::{Id, Name};
use crate::tree::{Expr, Variable};

/// More overloads than these are not listed, nor more types in one list.
const MOST_CANDIDATES_SHOWN: usize = 8;
const MOST_TYPES_SHOWN: usize = 32;

impl Checker<'_> {
    #[cold]
    pub(super) fn no_overload_fits(&mut self, named: Named, arguments: &[Id<Expr>]) {
        let types = self.types_of(arguments);
        if self.has_surroundings() && self.may_fit_unseen_overload(named.name, &types) {
            return;
        }
        let mut candidates = self.rank_overloads(named.name, &types);
        // A parameter that has been reported might have been meant to fit.
        if candidates.iter().any(|candidate| candidate.needed == Some(Type::ERROR)) {
            return self.declare_unread_function(named);
        }
        if self.report_early_call(named, &types, true) {
            return;
        }
        let builtin = self.function_row(named.name);
        let name = self.text(named.name);
        let spelled = self.spell_all(types.iter().copied());
        let conversions = self.convert_arguments(named, arguments, &candidates);
        if let Some(row) = builtin {
            let lacking = self.lacking_features(row, &types, !candidates.is_empty());
            // ESSL 1.00 has `abs`, but not for integers.
            if let Some(&feature) = lacking.first()
                && let Some(conversions) = conversions
            {
                let report =
                    self.not_in_version(named.span, &format!("`{name}` that takes `({spelled})`"));
                let report = self.propose(report, conversions.guessed());
                return self.report(self.suggest_version(report, feature));
            }
            if !lacking.is_empty() {
                return self.report(self.unavailable(named, &lacking));
            }
        }

        let message = format!("no `{name}` takes `({spelled})`");
        let mut report = Report::error(Code::NO_MATCHING_FUNCTION, named.span, message);
        let mut proposal = conversions;
        if let Some(&Candidate { fitting, needed: Some(needed), .. }) = closest_fit(&candidates) {
            let misfit = arguments[fitting];
            if proposal.is_none() {
                proposal = self.conversion(misfit, needed).map(Proposal::guessed);
            }
            let label = format!(
                "expected `{}`, found `{}`",
                self.spell(needed),
                self.spell(types[fitting])
            );
            report = report.related(self.span_of(misfit), label);
        }
        if let Some(proposal) = proposal {
            report = self.propose(report, proposal);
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

    /// How to make every argument fit some overload: with floats for integers, or failing that
    /// with vectors for scalars too. It is certain if just one overload takes the floats.
    fn convert_arguments(
        &self,
        named: Named,
        arguments: &[Id<Expr>],
        candidates: &[Candidate],
    ) -> Option<Proposal> {
        let types = self.types_of(arguments);
        let takers_of = |converted: &[Type]| -> Vec<Vec<Type>> {
            let overloads = candidates.iter().map(|candidate| candidate.overload);
            overloads
                .filter_map(|overload| self.parameters_for(overload, &types, converted))
                .collect()
        };
        let floats: Vec<Type> = types.iter().map(|&ty| promoted(ty)).collect();
        if let [parameters, others @ ..] = &takers_of(&floats)[..] {
            let is_only = others.iter().all(|other| other == parameters)
                && !self.has_other_overload_below(named, parameters);
            return Some(self.convert_each(arguments, parameters)?.certain_if(is_only));
        }
        let widest = floats.iter().filter(|ty| ty.is_vector()).max_by_key(|ty| ty.rows())?;
        let mut vectors: Vec<Type> =
            floats.iter().map(|&ty| if ty == Type::FLOAT { *widest } else { ty }).collect();
        // A built-in function may take some of the scalars as they are, as `mix` does its last.
        if self.function_row(named.name).is_some() && !takers_of(&vectors).is_empty() {
            for at in 0..vectors.len() {
                let widened = std::mem::replace(&mut vectors[at], floats[at]);
                if takers_of(&vectors).is_empty() {
                    vectors[at] = widened;
                }
            }
        }
        Some(self.convert_each(arguments, takers_of(&vectors).first()?)?.guessed())
    }

    fn convert_each(&self, arguments: &[Id<Expr>], parameters: &[Type]) -> Option<Proposal> {
        let pairs = arguments.iter().copied().zip(parameters.iter().copied());
        let mut misfits =
            pairs.filter(|&(argument, parameter)| self.type_of(argument) != parameter);
        let (first, parameter) = misfits.next()?;
        let mut proposal = self.conversion(first, parameter)?;
        for (argument, parameter) in misfits {
            let phrase = self.span_of(first).to(self.span_of(argument));
            proposal = proposal.and(phrase, self.conversion(argument, parameter)?);
        }
        Some(proposal)
    }

    /// An overload's parameters, if each takes its argument as it is or as it is `converted`.
    fn parameters_for(
        &self,
        overload: Overload,
        types: &[Type],
        converted: &[Type],
    ) -> Option<Vec<Type>> {
        match overload {
            Overload::Own(id) => {
                let parameters = &self.tree.variable_lists[self.tree.functions[id].parameters];
                let parameters = parameters.iter().map(|&id| &self.tree.variables[id]);
                let takes = |(at, parameter): (usize, &Variable)| {
                    parameter.ty == types[at]
                        || parameter.ty == converted[at] && !parameter.storage.writes_back()
                };
                let fits =
                    parameters.len() == types.len() && parameters.clone().enumerate().all(takes);
                fits.then(|| parameters.map(|parameter| parameter.ty).collect())
            }
            Overload::Builtin(row, signature) => {
                signature.result_for(converted)?;
                let keeps_written = row.op.written_arguments().all(|at| types[at] == converted[at]);
                keeps_written.then(|| converted.to_vec())
            }
        }
    }

    /// Unseen text may add to the shader's own overloads, or make up for a built-in one that this
    /// shader lacks. Any other call of a built-in function is more likely a mistake.
    fn may_fit_unseen_overload(&mut self, name: Name, types: &[Type]) -> bool {
        let is_lacking = self.function_row(name).is_some_and(|row| {
            !self.lacking_features(row, types, row.exists_with(&self.tree.features)).is_empty()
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

    /// The features with any one of which the call would be right, as it may be in another version
    /// or stage, or with an extension. Failing those, the ones that would give the name any overload.
    fn lacking_features(
        &self,
        row: &BuiltinFunction,
        arguments: &[Type],
        has_overloads: bool,
    ) -> Vec<Feature> {
        let known = row.signatures.iter().filter(|signature| self.may_have(signature.needs));
        let fitting = known.clone().filter(|signature| signature.result_for(arguments).is_some());
        let mut features: Vec<_> = fitting.map(|signature| signature.needs).collect();
        // The shader's own function may hide one that it has.
        features.retain(|&feature| !self.has(feature));
        if features.is_empty() && !has_overloads {
            features.extend(known.map(|signature| signature.needs));
        }
        features
    }
}
