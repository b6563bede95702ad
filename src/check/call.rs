//! Calls. What to say of one that fits no overload is in `no_overload`.

use super::scope::Symbol;
use super::{Checker, Named, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Function};

/// What stands before the parentheses of a call.
#[derive(Clone, Copy)]
pub(crate) enum Callee {
    Function(Named),
    Constructor(Specifier),
    Method(Id<Expr>, Named),
    /// A hole.
    Unseen(Span),
}

impl Checker<'_> {
    /// `close` is the `)`.
    pub fn call(&mut self, callee: Callee, arguments: &[Id<Expr>], close: Span) -> Id<Expr> {
        match callee {
            Callee::Function(named) => self.call_by_name(named, arguments, named.span.to(close)),
            Callee::Constructor(specifier) => {
                self.construct(specifier, arguments, specifier.span.to(close))
            }
            Callee::Method(base, name) => self.method(base, name, !arguments.is_empty(), close),
            Callee::Unseen(span) => self.wrong(span.to(close)),
        }
    }

    fn call_by_name(&mut self, named: Named, arguments: &[Id<Expr>], span: Span) -> Id<Expr> {
        let mut symbol = self.scopes.find(named.name);
        let mut builtin = self.function_row(named.name);
        if self.has(Feature::LocalPrototypes) && symbol.is_some_and(Symbol::is_variable) {
            // In GLSL 1.10 a variable hides no function.
            let own = self.overloads_of(named.name).first().map(|&first| Symbol::Function(first));
            symbol = own.or(symbol.filter(|_| builtin.is_none()));
        }
        if self.has(Feature::HiddenBuiltins) && matches!(symbol, Some(Symbol::Function(_))) {
            builtin = None;
        }
        match symbol {
            Some(Symbol::Function(_)) => {
                let types = arguments.iter().map(|&id| self.type_of(id));
                if let Some(function) = self.find_own(named.name, types) {
                    return self.call_function(named, function, arguments, span);
                }
            }
            Some(Symbol::Broken) if builtin.is_none() => return self.wrong(span),
            Some(Symbol::Broken) | None => {}
            // Any other declaration hides every function of that name (ESSL 3.00, section 4.2.3).
            Some(other) => {
                let message = format!("`{}` is not a function here", self.text(named.name));
                let report = Report::error(Code::WRONG_KIND_OF_NAME, named.span, message);
                let origin = self.origin(other).unwrap_or(named.span);
                let advice = match builtin {
                    Some(_) => "rename it, so that it does not hide the built-in function",
                    None => "to call a function, rename one of the two; to multiply, write `*`",
                };
                return self.fail(
                    report.related(origin, "this declaration gives it its meaning").help(advice),
                );
            }
        }
        if let Some(row) = builtin
            && let Some(call) = self.call_builtin(row, named, arguments, span)
        {
            return call;
        }
        if self.has(Feature::ImplicitConversions)
            && let Some(call) = self.call_with_conversions(named, builtin, arguments, span)
        {
            return call;
        }
        let follows_from_an_error = self.any_wrong(arguments)
            || symbol == Some(Symbol::Broken)
            || self.functions.unread.contains(&named.name);
        if symbol.is_none() && builtin.is_none() {
            self.unknown_function(named, &self.types_of(arguments));
        } else if !follows_from_an_error {
            self.no_overload_fits(named, arguments);
        }
        let wrong = self.wrong(span);
        if let Some(row) = builtin {
            self.note_wrong_call(row, named.span, arguments, wrong);
        }
        wrong
    }

    pub(super) fn call_function(
        &mut self,
        named: Named,
        id: Id<Function>,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Id<Expr> {
        self.note_use(named.span, Symbol::Function(id));
        let Function { result, precision, parameters, body, .. } = self.tree.functions[id];
        // Ids are in the order of first declaration. A global's initialiser is before them all.
        let is_after_caller = self.enclosing.function.is_none_or(|caller| id > caller);
        self.tree.calls_ahead |= body.is_none() || is_after_caller;
        for (at, &argument) in arguments.iter().enumerate() {
            let parameter = &self.tree.variables[self.tree.variable_lists[parameters][at]];
            // An `out` or `inout` argument is an l-value (ESSL 3.00, section 6.1.1).
            if parameter.storage.writes_back() {
                self.require_assignable(argument);
            } else if self.has(Feature::Images) && self.tree.types.contents(parameter.ty).images > 0
            {
                let parameter = *parameter;
                self.check_image_argument(argument, &parameter);
            }
        }
        let list = self.tree.expr_lists.push(arguments.iter().copied());
        let node = self.node(ExprKind::Call(id, list), result, span, arguments);
        // The callee's body may not have been read yet, so any call is taken to write something.
        self.add(Expr { precision, has_side_effects: true, has_call: true, ..node })
    }
}
