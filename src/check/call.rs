//! Calls: finding the function that fits the arguments exactly.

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

/// An overload that a failed call might have meant.
pub(super) struct Candidate {
    pub signature: Signature,
    pub parameter_count: usize,
    /// How many leading arguments fit, and the type that the next would need.
    pub fit: (usize, Option<Type>),
}

pub(super) enum Signature {
    Builtin(String),
    /// It is spelled only if it is shown.
    Own(Id<Function>),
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
                if let Some(function) = self.find_overload(named.name, types) {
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
        let own = self.tree.functions.iter().filter(|(_, function)| function.name == named.name);
        let mut candidates: Vec<_> = own.map(|(id, _)| self.candidate(id, &types)).collect();
        if candidates.iter().any(|it| it.fit.1 == Some(Type::ERROR)) {
            return self.declare_unread_function(named);
        }
        if let Some(row) = words::function(named.name) {
            candidates.extend(self.builtin_candidates(row, &types));
            let fitting = row.signatures.iter().filter(|it| it.apply(&types).is_some());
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

        let of_same_length = candidates.iter().rev().filter(|it| it.parameter_count == types.len());
        if let Some((at, Some(needed))) = of_same_length.map(|it| it.fit).max_by_key(|fit| fit.0) {
            let label =
                format!("expected `{}`, found `{}`", self.spell(needed), self.spell(types[at]));
            report = report.related(self.span_of(arguments[at]), label);
            report = self.suggest_conversion(report, arguments[at], needed);
        }
        candidates.sort_by_key(|it| it.parameter_count != types.len());
        for candidate in candidates.iter().take(MOST_CANDIDATES_SHOWN) {
            report = report.help(format!("there is `{}`", self.signature(candidate)));
        }
        if let Some(row) = words::function(named.name) {
            report = report.help(format!("`{}`: {}", row.name, row.summary));
        }
        self.report(report);
    }

    fn candidate(&self, id: Id<Function>, arguments: &[Type]) -> Candidate {
        let function = &self.tree.functions[id];
        let parameters = || self.tree.parameter_types(function);
        let fitting = parameters().zip(arguments).take_while(|(a, b)| a == *b).count();
        Candidate {
            signature: Signature::Own(id),
            parameter_count: function.parameters.len(),
            fit: (fitting, parameters().nth(fitting)),
        }
    }

    fn signature(&self, candidate: &Candidate) -> String {
        let function = match &candidate.signature {
            Signature::Builtin(text) => return text.clone(),
            Signature::Own(id) => &self.tree.functions[*id],
        };
        let parameters = self.spell_all(self.tree.parameter_types(function));
        format!("{} {}({parameters})", self.spell(function.result), self.text(function.name))
    }

    fn spell_all(&self, mut types: impl Iterator<Item = Type>) -> String {
        let mut shown: Vec<_> =
            types.by_ref().take(MOST_TYPES_SHOWN).map(|ty| self.spell(ty)).collect();
        shown.extend(types.next().map(|_| "...".into()));
        shown.join(", ")
    }
}
