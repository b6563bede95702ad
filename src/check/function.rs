//! Declaring and defining functions, once their prototypes have been read (ESSL 3.00, section 6.1).

use super::scope::{Scope, Symbol};
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Feature, Type, words};
use crate::source::{Id, List, Name, Set, Span};
use crate::tree::{Function, Stmt, Variable};

/// The built-in functions that Chromium lets an ESSL 3.00 shader declare again.
const REDECLARABLE_BUILTINS: [&str; 6] =
    ["mix", "texture", "textureLod", "textureGrad", "textureSize", "texelFetch"];

#[derive(Default)]
pub(super) struct Functions {
    with_prototype: Set<Id<Function>>,
    /// The names that have an overload whose parameters could not be read.
    pub unread: Set<Name>,
    /// Those of the prototype that is being read.
    pub parameters: Vec<Id<Variable>>,
}

/// A function whose body is being read.
pub(crate) struct Definition {
    id: Id<Function>,
    parameter_scope: Scope,
    /// Usually the parameters and the body share one scope (ESSL 3.00, section 4.2.2).
    body_scope: Option<Scope>,
}

impl Checker<'_> {
    /// A call that fits no other overload may be meant for this one, and passes in silence.
    pub fn declare_unread_function(&mut self, named: Named) {
        self.functions.unread.insert(named.name);
        if !self.is_function(named.name) {
            self.declare_broken(named);
        }
    }

    pub(super) fn is_function(&self, name: Name) -> bool {
        matches!(self.scopes.find(name), Some(Symbol::Function(_)))
    }

    /// A prototype with no body.
    pub fn declare_function(&mut self, prototype: &Function) {
        // Prototypes are global (ESSL 3.00, section 4.2.4).
        if !self.is_global() && !self.has(Feature::LocalPrototypes) {
            let message = "a function cannot be declared inside another";
            self.error(Code::FUNCTION, prototype.span, message);
        }
        let id = self.find_or_add_function(prototype);
        let is_first_prototype = self.functions.with_prototype.insert(id);
        if !is_first_prototype && !self.has(Feature::RepeatedPrototypes) {
            let message = format!("{} allows one prototype for each function", self.tree.version);
            let report = Report::error(Code::REDECLARED, prototype.span, message);
            self.report(report.related(self.tree.functions[id].span, "first declared"));
        }
    }

    /// The function that `prototype` declares, made if it is new.
    fn find_or_add_function(&mut self, prototype: &Function) -> Id<Function> {
        if self.unseen.is_partial && self.has_unseen_signature(prototype) {
            return self.add_unseen_function(prototype);
        }
        let named = Named { name: prototype.name, span: prototype.span };
        if let Some(id) = self.find_own(named.name, self.tree.parameter_types(prototype)) {
            self.check_agreement(id, prototype);
            self.note_use(named.span, Symbol::Function(id));
            // The first declaration may have been in a scope that has closed.
            if self.has(Feature::LocalPrototypes) && self.scopes.find(named.name).is_none() {
                self.introduce(named, Symbol::Function(id));
            }
            return id;
        }
        self.check_signature(prototype);
        let id = self.tree.functions.push(*prototype);
        self.note_use(named.span, Symbol::Function(id));
        self.add_own(id);
        // The name is bound to its first overload, and stands for them all.
        let keeps_variable = self.has(Feature::LocalPrototypes) && self.is_variable(named.name);
        if !self.is_function(named.name) && !keeps_variable {
            self.introduce(named, Symbol::Function(id));
        }
        id
    }

    /// What is asked of a signature that is new.
    fn check_signature(&mut self, prototype: &Function) {
        let Function { name, span, result, parameters, .. } = *prototype;
        if name == words::MAIN && (!parameters.is_empty() || returns_a_value(result)) {
            let report = Report::error(Code::MAIN, span, "`main` must be `void main()`");
            self.report(report.help("its inputs and outputs are global variables"));
        }
        if let Some(builtin) = self.function_row(name)
            && !self.has(Feature::RedefinedBuiltins)
        {
            self.check_against_builtin(prototype, builtin);
        }
    }

    /// No function may redefine a built-in one, and since ESSL 3.00 (section 4.2.3) none may
    /// overload one.
    fn check_against_builtin(&mut self, prototype: &Function, builtin: &BuiltinFunction) {
        let span = prototype.span;
        let refusal = |rule: &str| {
            Report::error(Code::REDECLARED, span, rule).help("rename it, or use the built-in one")
        };
        if self.has(Feature::OverloadedBuiltins) {
            // Chromium counts an extension's functions whether or not the shader enables it.
            let offered = self.features_with(self.offered);
            let types: Vec<Type> = self.tree.parameter_types(prototype).collect();
            let mut signatures = builtin.signatures_with(&offered);
            if signatures.any(|signature| signature.result_for(&types).is_some()) {
                self.report(refusal("a built-in function has this very signature"));
            }
        } else if builtin.exists_with(&self.tree.features) {
            let rule = format!("{} lets no function take a built-in one's name", self.tree.version);
            if REDECLARABLE_BUILTINS.contains(&builtin.name) {
                self.tolerate(span, &rule);
            } else {
                self.report(refusal(&rule));
            }
        }
    }

    /// With the same name and parameter types it is the same function, so the rest must match too.
    fn check_agreement(&mut self, id: Id<Function>, prototype: &Function) {
        let tree = &self.tree;
        let earlier = &tree.functions[id];
        let directions = |function: &Function| {
            tree.variable_lists[function.parameters].iter().map(|&id| tree.variables[id].storage)
        };
        let message = if earlier.result != prototype.result {
            "overloads cannot differ in their result alone"
        } else if directions(earlier).ne(directions(prototype)) {
            "the parameters' qualifiers differ from those declared before"
        } else {
            return;
        };
        let report = Report::error(Code::FUNCTION, prototype.span, message);
        self.report(report.related(earlier.span, "declared before"));
    }

    #[inline(always)]
    pub fn begin_function(&mut self, prototype: &Function) -> Definition {
        let id = self.find_or_add_function(prototype);
        let earlier = self.tree.functions[id];
        if earlier.body.is_some() && !self.is_blamed(prototype.span) {
            let message =
                format!("`{}` is already defined with these parameters", self.text(earlier.name));
            let report = Report::error(Code::REDECLARED, prototype.span, message);
            self.report(report.related(earlier.span, "first defined"));
        }
        let most = self.limits.house_rules.parameters;
        if prototype.parameters.len() > most {
            let message = format!("a function can have at most {most} parameters");
            self.error(Code::TOO_LARGE, prototype.span, message);
        }
        // From here on the parameters have the names that the definition gives them.
        self.tree.functions[id] = *prototype;
        let parameter_scope = self.scopes.open();
        self.introduce_parameters(prototype.parameters);
        let body_scope = self.has(Feature::HiddenParameters).then(|| self.scopes.open());
        self.enclosing.enter_function(id);
        Definition { id, parameter_scope, body_scope }
    }

    fn introduce_parameters(&mut self, parameters: List<Id<Variable>>) {
        for at in 0..parameters.len() {
            let parameter = self.tree.variable_lists[parameters][at];
            let Variable { name, span, .. } = self.tree.variables[parameter];
            if name != Name::EMPTY {
                self.introduce(Named { name, span }, Symbol::Variable(parameter));
            } else if !self.has(Feature::UnnamedParameters) {
                self.error(Code::FUNCTION, span, "in a definition, each parameter has a name");
            }
        }
    }

    /// `close` is the last token of the body.
    #[inline(always)]
    pub fn end_function(&mut self, definition: Definition, body: Id<Stmt>, close: Span) {
        let Definition { id, parameter_scope, body_scope } = definition;
        if let Some(scope) = body_scope {
            self.close_scope(scope, close);
        }
        self.close_scope(parameter_scope, close);
        if let Some(index) = &mut self.index {
            index.bodies.push((id, close));
        }
        self.tree.functions[id].body = Some(body);

        // One `return` anywhere is enough. A `main` with a result has been reported already.
        let may_return = self.enclosing.leave_function();
        let Function { name, span, result, .. } = self.tree.functions[id];
        if !may_return && returns_a_value(result) && name != words::MAIN {
            let message =
                format!("`{}` never returns its `{}`", self.text(name), self.spell(result));
            let report = Report::error(Code::RETURN, span, message);
            self.report(report.related(close, "a `return` belongs before this"));
        }
    }
}

/// A result that has been reported might have been meant as `void`.
fn returns_a_value(result: Type) -> bool {
    result != Type::VOID && result != Type::ERROR
}
