//! Calls, and what to say when no overload fits.

use super::overloads::{Candidate, Overload, nearest};
use super::scope::Symbol;
use super::{Checker, Named, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Type, words};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Function, Storage};

/// More overloads than these are not listed in an error.
const MOST_CANDIDATES_SHOWN: usize = 8;
const MOST_TYPES_SHOWN: usize = 32;

/// What stands before the parentheses of a call.
#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Function(Named),
    Constructor(Specifier),
    Method(Id<Expr>, Named),
}

impl Checker<'_> {
    pub fn call(&mut self, callee: Callee, arguments: &[Id<Expr>], close: Span) -> Id<Expr> {
        match callee {
            Callee::Function(named) => self.call_by_name(named, arguments, named.span.to(close)),
            Callee::Constructor(of) => self.construct(of, arguments, of.span.to(close)),
            Callee::Method(base, name) => self.method(base, name, !arguments.is_empty(), close),
        }
    }

    fn call_by_name(&mut self, named: Named, arguments: &[Id<Expr>], span: Span) -> Id<Expr> {
        let (symbol, builtin) = (self.scopes.find(named.name), words::function(named.name));
        match symbol {
            Some(Symbol::Function(_)) => {
                let types = arguments.iter().map(|&id| self.type_of(id));
                if let Some(function) = self.find_own(named.name, types) {
                    self.note_use(named.span, Symbol::Function(function));
                    return self.call_function(function, arguments, span);
                }
            }
            Some(Symbol::Broken) if builtin.is_none() => return self.wrong(span),
            Some(Symbol::Broken) | None => {}
            Some(other) => {
                let message = format!("`{}` is not a function here", self.text(named.name));
                let report = Report::error(Code::WRONG_KIND_OF_NAME, named.span, message);
                let origin = self.origin(other).unwrap_or(named.span);
                return self.fail(report.related(origin, "this declaration gives it its meaning"));
            }
        }
        if let Some(call) = builtin.and_then(|row| self.call_builtin(row, named, arguments, span)) {
            return call;
        }
        if symbol.is_none() && builtin.is_none() {
            self.unknown_function(named);
        } else if !self.any_wrong(arguments)
            && symbol != Some(Symbol::Broken)
            && !self.functions.unread.contains(&named.name)
        {
            self.no_overload_fits(named, arguments);
        }
        self.wrong(span)
    }

    fn call_function(&mut self, id: Id<Function>, arguments: &[Id<Expr>], span: Span) -> Id<Expr> {
        let Function { result, precision, parameters, body, .. } = self.tree.functions[id];
        self.tree.calls_ahead |= body.is_none() || Some(id) > self.enclosing.function;
        for (at, &argument) in arguments.iter().enumerate() {
            let parameter = &self.tree.variables[self.tree.variable_lists[parameters][at]];
            if matches!(parameter.storage, Storage::Parameter(it) if it.writes_back()) {
                self.require_assignable(argument);
            }
        }
        let list = self.tree.expr_lists.push(arguments.iter().copied());
        let node = self.node(ExprKind::Call(id, list), result, span, arguments);
        self.add(Expr { precision, has_side_effects: true, has_call: true, ..node })
    }

    #[cold]
    fn no_overload_fits(&mut self, named: Named, arguments: &[Id<Expr>]) {
        let types: Vec<Type> = arguments.iter().map(|&id| self.type_of(id)).collect();
        let mut candidates = self.rank_overloads(named.name, &types);
        // A parameter that has been reported might have been meant to fit.
        if candidates.iter().any(|candidate| candidate.needed == Some(Type::ERROR)) {
            return self.declare_unread_function(named);
        }
        let builtin = words::function(named.name);
        if let Some(row) = builtin {
            // The call may be right in another version or stage, or with an extension.
            let fitting =
                row.signatures.iter().filter(|signature| signature.apply(&types).is_some());
            let mut needed: Vec<_> = fitting.map(|signature| signature.needs).collect();
            if needed.is_empty() && candidates.is_empty() {
                needed.extend(row.signatures.iter().map(|signature| signature.needs));
            }
            if !needed.is_empty() {
                return self.report(self.unavailable(named, &needed));
            }
        }
        let spelled = self.spell_all(types.iter().copied());
        let message = format!("no `{}` takes `({spelled})`", self.text(named.name));
        let mut report = Report::error(Code::NO_MATCHING_FUNCTION, named.span, message);

        if let Some(&Candidate { fitting: at, needed: Some(needed), .. }) = nearest(&candidates) {
            let label =
                format!("expected `{}`, found `{}`", self.spell(needed), self.spell(types[at]));
            report = report.related(self.span_of(arguments[at]), label);
            report = self.suggest_conversion(report, arguments[at], needed);
        }
        candidates.sort_by_key(|candidate| !candidate.has_same_count);
        for candidate in candidates.iter().take(MOST_CANDIDATES_SHOWN) {
            report = report.help(format!("there is `{}`", self.spell_overload(candidate.overload)));
        }
        if let Some(row) = builtin {
            report = report.help(format!("`{}`: {}", row.name, row.summary));
        }
        self.report(report);
    }

    fn spell_overload(&self, overload: Overload) -> String {
        match overload {
            Overload::Own(id) => {
                let function = &self.tree.functions[id];
                let parameters = self.spell_all(self.tree.parameter_types(function));
                format!(
                    "{} {}({parameters})",
                    self.spell(function.result),
                    self.text(function.name)
                )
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
        shown.extend(types.next().map(|_| "...".into()));
        shown.join(", ")
    }
}
