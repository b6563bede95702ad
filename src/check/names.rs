//! Declaring names and using them.

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Type, words};
use crate::source::{Id, Name, Span, has_double_underscore};
use crate::tree::{Expr, ExprKind, Variable};

/// The prefixes that no declared name may have, and the feature that reserves each (ESSL 3.00,
/// section 3.8; WebGL 1, "Supported GLSL Constructs").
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
        self.scopes.find(name).is_some_and(Symbol::is_variable)
    }

    /// Checks the spelling of a name that the shader declares.
    #[inline]
    pub(super) fn check_spelling(&mut self, named: Named) {
        // Most names are cleared by their first letter.
        let initial = self.tree.names.first_byte(named.name);
        let may_have_prefix =
            RESERVED_PREFIXES.iter().any(|(prefix, _)| prefix.bytes().next() == initial);
        if may_have_prefix || self.may_have_double_underscore {
            self.check_whole_spelling(named);
        }
    }

    #[inline(never)]
    fn check_whole_spelling(&mut self, Named { name, span }: Named) {
        let text = self.text(name);
        let mut prefixes = RESERVED_PREFIXES.iter().filter(|&&(_, feature)| self.has(feature));
        if let Some((prefix, _)) = prefixes.find(|(prefix, _)| text.starts_with(prefix)) {
            let message = format!("names that start with `{prefix}` are reserved");
            self.report(Report::error(Code::RESERVED_NAME, span, message).help("rename it"));
        } else if has_double_underscore(text) && !self.is_native() {
            let message = "names with `__` in them are reserved";
            // The language allows it, but a project has to run in Chromium.
            let is_strict =
                self.has_surroundings() || self.limits.house_rules.refuse_double_underscores;
            let report = if is_strict && self.has(Feature::WebGlPrefixes) {
                Report::error(Code::DOUBLE_UNDERSCORE, span, message)
            } else {
                Report::warning(Code::DOUBLE_UNDERSCORE, span, message)
            };
            self.report(report.help("Chromium refuses this name; use single underscores"));
        }
    }

    /// Puts a name in the innermost scope, where it must be new (ESSL 3.00, section 4.2.3).
    #[inline]
    pub(super) fn introduce(&mut self, named: Named, symbol: Symbol) {
        if let Some(earlier) = self.scopes.find_here(named.name)
            && !self.may_share_name(earlier, symbol)
        {
            self.redeclared(named, self.origin(earlier));
        }
        self.scopes.bind(named.name, symbol);
        self.note_binding(named, symbol);
    }

    /// GLSL 1.10 keeps the names of functions apart from those of variables.
    fn may_share_name(&self, first: Symbol, second: Symbol) -> bool {
        self.has(Feature::LocalPrototypes)
            && matches!(
                (first, second),
                (Symbol::Function(_), Symbol::Variable(_))
                    | (Symbol::Variable(_), Symbol::Function(_))
            )
    }

    #[cold]
    pub(super) fn redeclared(&mut self, named: Named, first: Option<Span>) {
        if named.name == words::UNSEEN {
            return;
        }
        let message = format!("`{}` is already declared here", self.text(named.name));
        let mut report = Report::error(Code::REDECLARED, named.span, message);
        if let Some(first) = first {
            report = report.related(first, "first declared");
        }
        // `for (int i = 0, i < 4, i++)`
        let is_compared = self.text_after(named.span).trim_start().starts_with(['<', '>']);
        self.report(report.help(if is_compared {
            "the three parts of a `for` header have `;` between them"
        } else {
            "rename one of them"
        }));
    }

    /// Notes a name whose declaration could not be read, so that its uses pass in silence.
    pub fn declare_broken(&mut self, named: Named) {
        self.scopes.bind(named.name, Symbol::Broken);
    }

    /// A name as an expression.
    #[inline]
    pub fn reference(&mut self, named: Named) -> Id<Expr> {
        let symbol = match self.variable_row(named.name) {
            Some(row) => self.builtin_variable(row, named).map(Symbol::Variable),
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
        // Unseen text may hide a function with a variable, or hold its arguments.
        let is_function =
            matches!(symbol, Some(Symbol::Function(_))) || self.function_row(named.name).is_some();
        if is_function && (self.enclosing.has_unseen_code || self.precedes_hole(named.span)) {
            return self.wrong(named.span);
        }
        let text = self.text(named.name);
        let (kind, help) = match symbol {
            Some(Symbol::Broken) => return self.wrong(named.span),
            Some(Symbol::Block(_)) => (
                if self.is_native() { "block" } else { "uniform block" },
                "use its members, or its instance name".into(),
            ),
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
