//! Which overload a call means, if none has just its arguments' types, in a language that converts
//! by itself (GLSL 4.60, section 6.1).

use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::functions::BuiltinFunction;
use crate::lang::{Direction, Feature, Scalar, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, Function, Storage};

/// How an argument fits its parameter, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    FloatToDouble,
    IntegerToFloat,
    IntegerToDouble,
    IntToUint,
}

impl Fit {
    /// The language does not say whether an integer had rather become a `uint` or a real.
    fn is_better_than(self, other: Self) -> bool {
        self < other && !(self >= Self::IntegerToFloat && other == Self::IntToUint)
    }
}

/// An overload that takes the arguments.
struct Viable {
    /// `None` for a built-in one.
    function: Option<Id<Function>>,
    parameters: Vec<Type>,
    fits: Vec<Fit>,
}

impl Viable {
    fn is_better_than(&self, other: &Self) -> bool {
        let mut pairs = self.fits.iter().zip(&other.fits);
        pairs.clone().any(|(&own, &others)| own.is_better_than(others))
            && !pairs.any(|(&own, &others)| others.is_better_than(own))
    }
}

impl Checker<'_> {
    /// `None` if no overload takes the arguments. The shader's own come before the built-in ones.
    pub(super) fn call_with_conversions(
        &mut self,
        named: Named,
        builtin: Option<&BuiltinFunction>,
        arguments: &[Id<Expr>],
        span: Span,
    ) -> Option<Id<Expr>> {
        let mut viable = self.viable_functions(named, &self.types_of(arguments));
        if viable.is_empty() {
            let types: Vec<Type> = arguments.iter().map(|&id| self.signature_type(id)).collect();
            viable = self.viable_builtins(builtin?, &types);
        }
        let first = viable.first()?;
        let ranks = first.function.is_none()
            || self.has(Feature::RankedConversions)
            || self.has(Feature::Doubles);
        let best = viable.iter().fold(
            first,
            |best, other| {
                if other.is_better_than(best) { other } else { best }
            },
        );
        let is_beaten = |other: &Viable| {
            other.parameters == best.parameters || ranks && best.is_better_than(other)
        };
        if !viable.iter().all(is_beaten) {
            let message =
                format!("more than one `{}` takes these arguments", self.text(named.name));
            let report = Report::error(Code::NO_MATCHING_FUNCTION, named.span, message);
            return Some(
                self.fail(report.help("convert them to the types of the one that is meant")),
            );
        }

        // What is written stays as it is: its value is converted on the way back.
        let mut converted = arguments.to_vec();
        for (at, &parameter) in best.parameters.iter().enumerate() {
            let is_written = match (best.function, builtin) {
                (Some(id), _) => self.direction_of(id, at).writes_back(),
                (None, row) => row.is_some_and(|row| row.op.place_arguments().contains(&at)),
            };
            if !is_written {
                converted[at] = self.converted(arguments[at], parameter);
            }
        }
        match best.function {
            Some(id) => Some(self.call_function(named, id, &converted, span)),
            None => self.call_builtin_as(builtin?, named, &converted, &best.parameters, span),
        }
    }

    fn direction_of(&self, function: Id<Function>, at: usize) -> Direction {
        let parameter = self.tree.variable_lists[self.tree.functions[function].parameters][at];
        match self.tree.variables[parameter].storage {
            Storage::Parameter(direction) => direction,
            _ => Direction::In,
        }
    }

    fn viable_functions(&mut self, named: Named, arguments: &[Type]) -> Vec<Viable> {
        let overloads = self.overloads_of(named.name).to_vec();
        let mut viable = Vec::new();
        if !self.afford_search(overloads.len() * (1 + arguments.len()), named.span) {
            return viable;
        }
        for id in overloads {
            let function = &self.tree.functions[id];
            if function.parameters.len() != arguments.len() {
                continue;
            }
            let parameters: Vec<Type> = self.tree.parameter_types(function).collect();
            let fit = |at| self.fit(arguments[at], parameters[at], self.direction_of(id, at));
            if let Some(fits) = (0..arguments.len()).map(fit).collect() {
                viable.push(Viable { function: Some(id), parameters, fits });
            }
        }
        viable
    }

    fn viable_builtins(&self, row: &BuiltinFunction, arguments: &[Type]) -> Vec<Viable> {
        let mut viable = Vec::new();
        let signatures = row.signatures_with(&self.tree.features);
        for signature in signatures.filter(|known| known.parameters.len() == arguments.len()) {
            for instance in signature.instances() {
                let parameter = |at: usize| signature.parameters[at].instance(instance);
                let fit = |at| self.fit(arguments[at], parameter(at), row.op.direction(at));
                if let Some(fits) = (0..arguments.len()).map(fit).collect() {
                    let parameters = (0..arguments.len()).map(parameter).collect();
                    viable.push(Viable { function: None, parameters, fits });
                }
            }
        }
        viable
    }

    fn fit(&self, argument: Type, parameter: Type, direction: Direction) -> Option<Fit> {
        let (from, to) = match direction {
            _ if argument == parameter => return Some(Fit::Exact),
            Direction::In | Direction::ConstIn => (argument, parameter),
            Direction::Out => (parameter, argument),
            // No two types become each other.
            Direction::InOut => return None,
        };
        self.converts(from, to).then(|| match (from.scalar(), to.scalar()) {
            (Some(Scalar::FLOAT), _) => Fit::FloatToDouble,
            (_, Some(Scalar::FLOAT)) => Fit::IntegerToFloat,
            (_, Some(Scalar::DOUBLE)) => Fit::IntegerToDouble,
            _ => Fit::IntToUint,
        })
    }
}
