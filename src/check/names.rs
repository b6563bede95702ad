//! Declaring names and using them.

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Type, words};
use crate::source::{Id, Name, Span, has_double_underscore};
use crate::tree::{Expr, ExprKind, Variable};

/// The prefixes that no declared name may have, and the feature that reserves each.
const RESERVED_PREFIXES: [(&str, Feature); 3] = [
    ("gl_", Feature::Core),
    ("webgl_", Feature::WebGlPrefixes),
    ("_webgl_", Feature::WebGlPrefixes),
];

impl Checker<'_> {
    #[inline]
    pub fn struct_named(&self, name: Name) -> Option<Type> {
        match self.scopes.find(name)? {
            Symbol::Struct(ty) => Some(ty),
            _ => None,
        }
    }

    pub fn is_variable(&self, name: Name) -> bool {
        matches!(self.scopes.find(name), Some(Symbol::Variable(_) | Symbol::Member(..)))
    }

    /// Checks the spelling of a name that the shader declares.
    pub(super) fn check_spelling(&mut self, Named { name, span }: Named) {
        let text = self.text(name);
        if !self.may_have_double_underscore && !text.starts_with(['g', 'w', '_']) {
            return;
        }
        let mut prefixes = RESERVED_PREFIXES.iter().filter(|&&(_, feature)| self.has(feature));
        if let Some((prefix, _)) = prefixes.find(|(prefix, _)| text.starts_with(prefix)) {
            let message = format!("names that start with `{prefix}` are reserved");
            self.report(Report::error(Code::RESERVED_NAME, span, message).help("rename it"));
        } else if has_double_underscore(text) {
            let message = "names with `__` in them are reserved";
            let report = Report::warning(Code::DOUBLE_UNDERSCORE, span, message);
            self.report(report.help("Chromium refuses this name; use single underscores"));
        }
    }

    /// Puts a name in the innermost scope.
    #[inline]
    pub(super) fn introduce(&mut self, named: Named, symbol: Symbol) {
        if let Some(earlier) = self.scopes.find_here(named.name) {
            self.redeclared(named, self.origin(earlier));
        }
        self.scopes.bind(named.name, symbol);
        self.note_binding(named, symbol);
    }

    #[cold]
    pub(super) fn redeclared(&mut self, named: Named, first: Option<Span>) {
        let message = format!("`{}` is already declared here", self.text(named.name));
        let report = Report::error(Code::REDECLARED, named.span, message);
        let report =
            first.into_iter().fold(report, |it, first| it.related(first, "first declared"));
        self.report(report.help("rename one of them"));
    }

    /// Notes a name whose declaration could not be read, so that its uses pass in silence.
    pub fn declare_broken(&mut self, named: Named) {
        self.scopes.bind(named.name, Symbol::Broken);
    }

    /// A name as an expression.
    #[inline]
    pub fn reference(&mut self, named: Named) -> Id<Expr> {
        let symbol = match words::variable(named.name) {
            Some(row) => self.use_builtin(row, named).map(Symbol::Variable),
            None => self.scopes.find(named.name),
        };
        self.note_use(named.span, symbol.unwrap_or(Symbol::Broken));
        match symbol {
            Some(Symbol::Variable(id)) => self.variable(id, named.span),
            Some(Symbol::Member(block, at)) => {
                let block = self.variable(block, named.span);
                self.field(block, at, named.span)
            }
            _ => self.not_a_variable(named, symbol),
        }
    }

    #[inline]
    pub(super) fn variable(&mut self, id: Id<Variable>, span: Span) -> Id<Expr> {
        let variable = &mut self.tree.variables[id];
        variable.used = true;
        let Variable { ty, value, precision, .. } = *variable;
        let leaf = Expr::leaf(ExprKind::Variable(id), ty, span);
        self.tree.exprs.push(Expr { value, precision, ..leaf })
    }

    #[cold]
    fn not_a_variable(&mut self, named: Named, symbol: Option<Symbol>) -> Id<Expr> {
        let text = self.text(named.name);
        let (kind, help) = match symbol {
            Some(Symbol::Broken) => return self.wrong(named.span),
            Some(Symbol::Block(_)) => {
                ("uniform block", "use its members, or its instance name".into())
            }
            Some(_) => ("function", format!("call it: `{text}(...)`")),
            None => {
                self.unknown_variable(named);
                return self.wrong(named.span);
            }
        };
        let message = format!("`{text}` is a {kind}, not a variable");
        self.fail(Report::error(Code::WRONG_KIND_OF_NAME, named.span, message).help(help))
    }
}
