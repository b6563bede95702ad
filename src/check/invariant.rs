//! `invariant` (ESSL 1.00 and 3.00, section 4.6.1).

use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Named, Qualifiers};
use crate::diagnostic::Code;
use crate::lang::{BuiltinVariable, Feature};
use crate::source::Span;
use crate::tree::{Storage, Variable};

const DECLARED: &str = "a variable that is already declared";

impl Checker<'_> {
    /// `span` is the keyword.
    pub(super) fn require_may_be_invariant(&mut self, variable: &Variable, span: Span) -> bool {
        let is_allowed = match variable.storage {
            Storage::Output => {
                !(self.has(Feature::InvariantVaryingsOnly) && self.tree.stage.facts().writes_colors)
            }
            // ESSL 1.00, section 4.6.4, singles this one out.
            Storage::Input if variable.builtin == Some(BuiltinVariable::FrontFacing) => false,
            Storage::Input => self.has(Feature::InvariantInputs),
            _ => false,
        };
        if !is_allowed {
            let has_more =
                self.has(Feature::LegacyQualifiers) || self.has(Feature::InvariantInputs);
            let what = if has_more { "varyings and outputs" } else { "outputs" };
            self.error(Code::INVARIANT, span, format!("only {what} can be `invariant`"));
        }
        is_allowed
    }

    /// `invariant name;`, or any other qualifiers with a name and no type.
    pub fn declare_invariant(&mut self, qualifiers: &Qualifiers, named: Named) {
        if qualifiers.has(Kind::Precise) && !qualifiers.has(Kind::Invariant) {
            return self.declare_precise(qualifiers, named);
        }
        let Some(keyword) = qualifiers.span(Kind::Invariant) else {
            let message = format!("`{}` needs a type before it", self.text(named.name));
            self.error(Code::SYNTAX, named.span, message);
            return self.declare_broken(named);
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Kind::Precise, Kind::Invariant], DECLARED);
        let symbol = match self.variable_row(named.name) {
            Some(row) => self.builtin_variable(row, named).map(Symbol::Variable),
            None => self.scopes.find(named.name),
        };
        match symbol {
            Some(Symbol::Variable(id)) => {
                let variable = self.tree.variables[id];
                if self.require_may_be_invariant(&variable, keyword) && variable.used {
                    let rule = "`invariant` must come before a variable's first use";
                    self.tolerate(named.span, rule);
                }
                self.tree.variables[id].invariant = true;
            }
            Some(Symbol::Broken) => {}
            Some(_) => self.error(Code::INVARIANT, named.span, "this is not an output"),
            None => self.unknown_variable(named),
        }
    }

    /// `precise name;`, in the variable's own scope and before its use (GLSL 4.60, section 4.9).
    fn declare_precise(&mut self, qualifiers: &Qualifiers, named: Named) {
        self.allow_only(qualifiers, &[Kind::Precise], DECLARED);
        let (symbol, is_here) = match self.variable_row(named.name) {
            Some(row) => {
                (self.builtin_variable(row, named).map(Symbol::Variable), self.is_global())
            }
            None => (self.scopes.find(named.name), self.scopes.find_here(named.name).is_some()),
        };
        match symbol {
            None => self.unknown_variable(named),
            Some(Symbol::Broken) => {}
            Some(Symbol::Variable(id)) if is_here && !self.tree.variables[id].used => {}
            Some(_) => {
                let message = "`precise` is for a variable of this scope, before its first use";
                self.error(Code::MISPLACED_QUALIFIER, named.span, message);
            }
        }
    }
}
