//! Prototypes and definitions of functions.

use super::qualifiers::Kind;
use super::scope::{Scope, Symbol};
use super::{Checker, Declarator, Named, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::limits::PARAMETERS;
use crate::lang::{Direction, Feature, Type, words};
use crate::source::{Id, List, Name, Set, Span};
use crate::tree::{Function, Stmt, Storage, Variable};

const NO_VOID_ARRAYS: &str = "there are no arrays of `void`";

/// The built-in functions that Chromium lets an ESSL 3.00 shader declare again.
const OPEN_BUILTINS: [&str; 6] =
    ["mix", "texture", "textureLod", "textureGrad", "textureSize", "texelFetch"];

#[derive(Default)]
pub(super) struct Functions {
    with_prototype: Set<Id<Function>>,
    /// The names that have an overload whose parameters could not be read.
    pub unread: Set<Name>,
    /// Those of the prototype that is being read.
    parameters: Vec<Id<Variable>>,
}

/// A function whose body is being read.
pub(crate) struct Definition {
    id: Id<Function>,
    scopes: [Option<Scope>; 2],
}

impl Checker<'_> {
    pub fn begin_prototype(
        &mut self,
        qualifiers: &Qualifiers,
        result: Specifier,
        name: Named,
        has_body: bool,
    ) -> Function {
        self.allow_only(qualifiers, &[Kind::Precision], "a function's result");
        self.check_spelling(name);
        let precision = self.precision(qualifiers, result);
        let mut ty = self.result_type(result, has_body);
        let contents = self.tree.types.contents(ty);
        if contents.has_array
            && !self.require(Feature::ArrayValues, result.span, "functions that return arrays")
        {
            ty = Type::ERROR;
        } else if contents.samplers > 0 {
            self.error(Code::SAMPLER, result.span, "a function cannot return a sampler");
        }
        Function {
            name: name.name,
            span: name.span,
            result: ty,
            precision,
            parameters: List::EMPTY,
            body: None,
        }
    }

    fn result_type(&mut self, result: Specifier, has_body: bool) -> Type {
        let Some(size) = result.size.filter(|it| !it.is_wrong() && self.has(Feature::ArrayValues))
        else {
            return self.declared_type(result, None, None);
        };
        if result.element == Type::VOID {
            self.tolerate(size.span, NO_VOID_ARRAYS);
            Type::VOID
        } else if size.length.is_none() && !has_body {
            // No definition can have this result, so no call can be made.
            self.tolerate(size.span, "this array needs a size");
            self.array_type(result.element, u32::MAX)
        } else {
            self.declared_type(result, None, None)
        }
    }

    /// The `void` of `f(void)`.
    pub fn no_parameters(&mut self, qualifiers: &Qualifiers, void: Specifier) {
        self.direction(qualifiers, void);
        self.declared_type(void, None, None);
        void.size.into_iter().for_each(|size| self.tolerate(size.span, NO_VOID_ARRAYS));
    }

    fn direction(&mut self, qualifiers: &Qualifiers, of: Specifier) -> Direction {
        const PLACE: &str = "a parameter";
        self.allow_only(qualifiers, &[Kind::Const, Kind::Storage, Kind::Precision], PLACE);
        let direction = match qualifiers.storage() {
            None | Some((Qualifier::In, _)) if qualifiers.has(Kind::Const) => Direction::ConstIn,
            None | Some((Qualifier::In, _)) => Direction::In,
            Some((Qualifier::Out, _)) => Direction::Out,
            Some((Qualifier::InOut, _)) => Direction::InOut,
            Some((_, span)) => {
                self.misplaced(span, PLACE);
                Direction::In
            }
        };
        if direction.writes_back() {
            if let Some(span) = qualifiers.span(Kind::Const) {
                self.misplaced(span, "a parameter that is written");
            } else if of.element.is_sampler() {
                self.error(Code::SAMPLER, of.span, "a sampler cannot be `out` or `inout`");
            }
        }
        direction
    }

    pub fn add_parameter(
        &mut self,
        qualifiers: &Qualifiers,
        mut of: Specifier,
        declarator: Declarator,
    ) {
        let direction = self.direction(qualifiers, of);
        if of.defines_struct {
            self.error(Code::STRUCT, of.span, "a struct cannot be defined in a parameter list");
        }
        if let Some(size) = of.size.filter(|_| !self.has(Feature::ArrayValues)) {
            let rule = format!("in {} an array's size goes after the name", self.tree.version);
            self.tolerate(size.span, &rule);
        }
        self.refuse_void(&mut of);
        self.check_spelling(declarator.name);
        let (Named { name, span }, ty) =
            (declarator.name, self.declared_type(of, declarator.size, None));
        let precision = self.precision(qualifiers, of);
        let variable =
            Variable { precision, ..Variable::new(name, span, ty, Storage::Parameter(direction)) };
        self.functions.parameters.push(self.tree.variables.push(variable));
    }

    /// A call that fits no other overload may be meant for this one, and passes in silence.
    pub fn declare_unread_function(&mut self, named: Named) {
        self.functions.unread.insert(named.name);
        if !matches!(self.scopes.find(named.name), Some(Symbol::Function(_))) {
            self.declare_broken(named);
        }
    }

    pub fn end_prototype(&mut self, prototype: &mut Function) {
        prototype.parameters = self.tree.variable_lists.push(self.functions.parameters.drain(..));
    }

    pub fn declare_function(&mut self, prototype: &Function) {
        if !self.is_global() {
            let message = "a function cannot be declared inside another";
            self.error(Code::FUNCTION, prototype.span, message);
        }
        let id = self.enter(prototype);
        if !self.functions.with_prototype.insert(id) && !self.has(Feature::RepeatedPrototypes) {
            let report = Report::error(
                Code::REDECLARED,
                prototype.span,
                format!("{} allows one prototype for each function", self.tree.version),
            );
            self.report(report.related(self.tree.functions[id].span, "first declared"));
        }
    }

    /// The function that `prototype` declares, made if it is new.
    fn enter(&mut self, prototype: &Function) -> Id<Function> {
        let named = Named { name: prototype.name, span: prototype.span };
        if let Some(id) = self.find_own(named.name, self.tree.parameter_types(prototype)) {
            self.check_agreement(id, prototype);
            self.note_use(named.span, Symbol::Function(id));
            return id;
        }
        self.check_signature(prototype);
        let id = self.tree.functions.push(*prototype);
        self.note_use(named.span, Symbol::Function(id));
        self.add_own(id);
        if !matches!(self.scopes.find(named.name), Some(Symbol::Function(_))) {
            self.introduce(named, Symbol::Function(id));
        }
        id
    }

    fn check_signature(&mut self, prototype: &Function) {
        let Function { name, span, result, parameters, .. } = *prototype;
        if name == words::MAIN
            && (!parameters.is_empty() || ![Type::VOID, Type::ERROR].contains(&result))
        {
            self.error(Code::MAIN, span, "`main` must be `void main()`");
        }
        let Some(row) = words::function(name) else { return };
        let rule = if self.has(Feature::OverloadedBuiltins) {
            // Chromium counts an extension's functions whether or not the shader enables it.
            let offered = self.features_with(self.offered);
            let types: Vec<Type> = self.tree.parameter_types(prototype).collect();
            let mut known = row.signatures.iter().filter(|signature| offered.has(signature.needs));
            if known.all(|signature| signature.apply(&types).is_none()) {
                return;
            }
            "a built-in function has this very signature".to_owned()
        } else {
            if !row.signatures.iter().any(|signature| self.has(signature.needs)) {
                return;
            }
            let rule = format!("{} lets no function take a built-in one's name", self.tree.version);
            if OPEN_BUILTINS.contains(&row.name) {
                return self.tolerate(span, &rule);
            }
            rule
        };
        let report = Report::error(Code::REDECLARED, span, rule);
        self.report(report.help("rename it, or use the built-in one"));
    }

    fn check_agreement(&mut self, id: Id<Function>, prototype: &Function) {
        let (earlier, tree) = (&self.tree.functions[id], &self.tree);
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

    pub fn begin_function(&mut self, prototype: &Function) -> Definition {
        let id = self.enter(prototype);
        let earlier = self.tree.functions[id];
        if earlier.body.is_some() && !self.is_blamed(prototype.span) {
            let message =
                format!("`{}` is already defined with these parameters", self.text(earlier.name));
            let report = Report::error(Code::REDECLARED, prototype.span, message);
            self.report(report.related(earlier.span, "first defined"));
        }
        if prototype.parameters.len() > PARAMETERS {
            let message = format!("a function can have at most {PARAMETERS} parameters");
            self.error(Code::TOO_LARGE, prototype.span, message);
        }
        self.tree.functions[id] = *prototype;
        let outer = self.scopes.open();
        for at in 0..prototype.parameters.len() {
            let parameter = self.tree.variable_lists[prototype.parameters][at];
            let Variable { name, span, .. } = self.tree.variables[parameter];
            if name != Name::EMPTY {
                self.introduce(Named { name, span }, Symbol::Variable(parameter));
            }
        }
        let inner = self.has(Feature::HiddenParameters).then(|| self.scopes.open());
        self.enclosing.enter_function(id);
        Definition { id, scopes: [inner, Some(outer)] }
    }

    pub fn end_function(&mut self, definition: Definition, body: Id<Stmt>, close: Span) {
        definition.scopes.into_iter().flatten().for_each(|scope| self.close_scope(scope, close));
        if let Some(index) = &mut self.index {
            index.bodies.push((definition.id, close));
        }
        let function = &mut self.tree.functions[definition.id];
        function.body = Some(body);
        let Function { name, span, result, .. } = *function;
        if !self.enclosing.leave_function()
            && ![Type::VOID, Type::ERROR].contains(&result)
            && name != words::MAIN
        {
            let message =
                format!("`{}` never returns its `{}`", self.text(name), self.spell(result));
            let report = Report::error(Code::RETURN, span, message);
            self.report(report.related(close, "a `return` belongs before this"));
        }
    }
}
