//! A function's result and parameters, as they are read (ESSL 3.00, sections 6.1 and 6.1.1).

use super::qualifiers::Kind;
use super::{Checker, Declarator, Named, Qualifiers, Specifier};
use crate::diagnostic::Code;
use crate::lang::keywords::Qualifier;
use crate::lang::{Direction, Feature, Type};
use crate::source::List;
use crate::tree::{Function, Storage, Variable};

const NO_VOID_ARRAYS: &str = "there are no arrays of `void`";

/// Stands in for the size of a result that leaves it out. No definition can have such a result,
/// so no call can be made.
const UNSTATED_LENGTH: u32 = u32::MAX;

impl Checker<'_> {
    /// The function as far as its name. [`Self::end_prototype`] gives it its parameters.
    pub fn begin_prototype(
        &mut self,
        qualifiers: &Qualifiers,
        result: Specifier,
        name: Named,
        has_body: bool,
    ) -> Function {
        self.allow_only(qualifiers, &[Kind::Precise, Kind::Precision], "a function's result");
        self.check_spelling(name);
        let precision = self.precision(qualifiers, result);
        let mut ty = self.result_type(result, has_body);
        let contents = self.tree.types.contents(ty);
        if contents.has_array
            && !self.require(Feature::ArrayValues, result.span, "functions that return arrays")
        {
            ty = Type::ERROR;
        } else if contents.opaques > 0 {
            let message = format!("a function cannot return {}", self.opaque_noun(ty));
            self.error(Code::SAMPLER, result.span, message);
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

    /// Chromium overlooks two faults in a result that is an array.
    fn result_type(&mut self, result: Specifier, has_body: bool) -> Type {
        if let Some(size) = result.size
            && !size.is_wrong()
            && self.has(Feature::ArrayValues)
        {
            if result.element == Type::VOID {
                self.tolerate(size.span, NO_VOID_ARRAYS);
                return Type::VOID;
            }
            if size.length.is_none() && !has_body {
                self.tolerate(size.span, "this array needs a size");
                return self.array_type(result.element, UNSTATED_LENGTH);
            }
        }
        self.declared_type(result, None, None)
    }

    /// The `void` of `f(void)`.
    pub fn no_parameters(&mut self, qualifiers: &Qualifiers, void: Specifier) {
        // These two are called for what they report.
        self.direction(qualifiers, void);
        self.declared_type(void, None, None);
        if let Some(size) = void.size {
            self.tolerate(size.span, NO_VOID_ARRAYS);
        }
    }

    pub fn add_parameter(
        &mut self,
        qualifiers: &Qualifiers,
        mut specifier: Specifier,
        declarator: Declarator,
    ) {
        let direction = self.direction(qualifiers, specifier);
        if specifier.defines_struct {
            self.error(
                Code::STRUCT,
                specifier.span,
                "a struct cannot be defined in a parameter list",
            );
        }
        if let Some(size) = specifier.size
            && !self.has(Feature::ArrayValues)
        {
            let rule = format!("in {} an array's size goes after the name", self.tree.version);
            self.tolerate(size.span, &rule);
        }
        self.refuse_void(&mut specifier);
        self.check_spelling(declarator.name);
        let Named { name, span } = declarator.name;
        let ty = self.declared_type(specifier, declarator.size, None);
        let precision = self.precision(qualifiers, specifier);
        let mut variable = Variable {
            precision,
            is_partly_unseen: qualifiers.is_partly_unseen,
            ..Variable::new(name, span, ty, Storage::Parameter(direction))
        };
        if self.is_native() {
            self.apply_memory(qualifiers, &mut variable);
            if direction.writes_back()
                && self.tree.types.is_array(ty)
                && self.has(Feature::ImplicitSizes)
            {
                self.require(Feature::ArrayValues, span, "arrays as `out` parameters");
            }
        }
        self.functions.parameters.push(self.tree.variables.push(variable));
    }

    /// Checks a parameter's qualifiers, and says which way it passes its value.
    fn direction(&mut self, qualifiers: &Qualifiers, specifier: Specifier) -> Direction {
        const PLACE: &str = "a parameter";
        self.allow_only(
            qualifiers,
            &[Kind::Precise, Kind::Memory, Kind::Const, Kind::Storage, Kind::Precision],
            PLACE,
        );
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
            } else if specifier.element.is_opaque()
                || self.is_native() && self.tree.types.holds_opaque(specifier.element)
            {
                // A sampler is no l-value (ESSL 3.00, section 4.1.7).
                let message =
                    format!("{} cannot be `out` or `inout`", self.opaque_noun(specifier.element));
                self.error(Code::SAMPLER, specifier.span, message);
            }
        }
        direction
    }

    pub fn end_prototype(&mut self, prototype: &mut Function) {
        prototype.parameters = self.tree.variable_lists.push(self.functions.parameters.drain(..));
    }
}
