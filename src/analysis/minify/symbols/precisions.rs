//! Precisions, as far as they can be told without types.

use super::{Role, Symbols, builtin};
use crate::Stage;
use crate::analysis::minify::directives::is_unseen_text;
use crate::analysis::minify::syntax::{Expression, Form, Statement, SymbolId, type_named};
use crate::lang::{BinaryOp, Precision, ResultPrecision, ScalarKind, Type};
use crate::source::Map;

/// The default precisions that hold in every build at some point outside functions.
#[derive(Default)]
pub struct Defaults {
    /// By the type that a `precision` statement names.
    known: Map<Type, Precision>,
    open_groups: isize,
}

impl Defaults {
    /// Those that the language gives a text that nothing comes before.
    pub fn of(stage: Stage) -> Self {
        let samplers =
            [(Type::SAMPLER_2D, Precision::Low), (Type::named("samplerCube"), Precision::Low)];
        let numbers: &[_] = match stage {
            Stage::Vertex => &[(Type::FLOAT, Precision::High), (Type::INT, Precision::High)],
            _ => &[(Type::INT, Precision::Medium)],
        };
        Self { known: numbers.iter().copied().chain(samplers).collect(), open_groups: 0 }
    }

    /// The type whose `precision` statement applies to another.
    pub fn governing(ty: Type) -> Type {
        match ty.scalar() {
            Some(scalar) if scalar.is_integer() => Type::INT,
            _ if ty.is_made_of(ScalarKind::Float) => Type::FLOAT,
            _ => ty,
        }
    }

    pub fn get(&self, ty: Type) -> Option<Precision> {
        self.known.get(&Self::governing(ty)).copied()
    }

    /// Takes in an item. They must come in order.
    pub fn pass(&mut self, statement: &mut Statement) {
        if let Statement::Precision { precision, ty } = statement
            && let Some(ty) = type_named(ty)
        {
            match self.open_groups {
                0 => self.known.insert(ty, *precision),
                _ => self.known.remove(&ty),
            };
            return;
        }
        if let Statement::Directive(line) = statement {
            self.open_groups += line.group_nesting();
        }
        statement.each_part(&mut |part| {
            let may_set_one = match part {
                Statement::Precision { .. } | Statement::Unparsed(_) => true,
                Statement::Directive(line) => {
                    is_unseen_text(line) || line.text.contains("precision")
                }
                _ => false,
            };
            if may_set_one {
                self.known.clear();
            }
        });
    }
}

impl Symbols<'_> {
    /// Whether a value may be put in the place of the variable or the result that takes it.
    pub fn can_stand_for(&self, value: &Expression, id: SymbolId) -> bool {
        let symbol = &self[id];
        let keeps_precision = match symbol.precision {
            Some(own) => self.least_precision(value) >= Some(own),
            None => symbol.ty == Some(Type::BOOL),
        };
        // As a constant, it might be an index that is out of range, which is an error.
        let is_variable =
            |part: &Expression| part.variable().is_some_and(|id| !self[id].is_constant);
        symbol.ty.is_some()
            && keeps_precision
            && value.has(&is_variable)
            && !self.has_effects(value)
    }

    /// It is computed at this precision or a higher one. `None` if it may have none of its own.
    pub fn least_precision(&self, expression: &Expression) -> Option<Precision> {
        let Expression { form, word, operands } = expression;
        let highest = |operands: &[Expression]| {
            operands.iter().filter_map(|operand| self.least_precision(operand)).max()
        };
        let symbol = word.symbol.map(|id| &self[id]);
        match (*form, symbol) {
            (Form::Name | Form::Call, Some(symbol)) => symbol.precision,
            (Form::Call, None) if gives_truth_values(word.text) => None,
            (Form::Call, None) => match builtin(word.text).map(|function| function.precision) {
                Some(ResultPrecision::HighestArgument) => highest(operands),
                Some(ResultPrecision::FirstArgument) => highest(operands.get(..1)?),
                Some(ResultPrecision::Fixed(precision)) => Some(precision),
                None => highest(operands).filter(|_| type_named(word.text).is_some()),
            },
            (Form::Field, Some(field)) if field.role == Role::Selector => highest(operands),
            (Form::Group | Form::Prefix | Form::Index, _) => highest(&operands[..1]),
            (Form::Binary(op), _) if is_arithmetic(op) => highest(operands),
            (Form::Conditional, _) => highest(&operands[1..]),
            _ => None,
        }
    }
}

/// Those have no precision, whatever they are worked out from.
fn gives_truth_values(callee: &str) -> bool {
    match builtin(callee) {
        Some(function) => (function.signatures.iter())
            .filter(|signature| signature.needs.is_in_browsers())
            .any(|signature| matches!(signature.result.name, "bool" | "bvec" | "genBType")),
        None => type_named(callee).is_some_and(|ty| ty.is_made_of(ScalarKind::Bool)),
    }
}

fn is_arithmetic(op: BinaryOp) -> bool {
    matches!(op, BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide)
}

/// Whether it is computed at the highest precision that any of its operands has.
pub fn is_highest_of_operands(expression: &Expression) -> bool {
    let Expression { form, word, .. } = expression;
    match *form {
        Form::Binary(op) | Form::Assign(Some(op)) => {
            is_arithmetic(op)
                || op.is_relational()
                || matches!(op, BinaryOp::Equal | BinaryOp::NotEqual)
        }
        Form::Call if word.symbol.is_none() => match builtin(word.text) {
            Some(function) => matches!(function.precision, ResultPrecision::HighestArgument),
            None => type_named(word.text).is_some(),
        },
        _ => false,
    }
}
