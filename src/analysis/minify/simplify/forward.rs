//! Puts the value of a local that is read once where it is read.
//!
//! ```text
//! float d = dot(n, l); return max(d, 0.);
//! return max(dot(n, l), 0.);
//! ```
//!
//! A value moves only past declarations that change nothing, and never into a loop or a branch,
//! where a derivative would be undefined.

use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{
    Construct, Declarator, Expression, Form, Statement, SymbolId,
};
use crate::lang::{BinaryOp, Type};
use crate::source::Map;

/// A value that is higher stays in its variable, since browsers limit an expression's complexity.
const HIGHEST: usize = 16;

/// The variables that it leaves unused are still declared, with no value.
pub fn forward_values(list: &mut [Statement], symbols: &mut Symbols) {
    // The number of each one's statement, and its number there.
    let mut movable: Map<SymbolId, (usize, usize)> = Map::default();
    let mut values: Map<SymbolId, Expression> = Map::default();
    let mut moved = Vec::new();
    for (at, statement) in list.iter_mut().enumerate() {
        let mut take = |expression: &mut _, values: &mut _| fill(expression, values, &mut moved);
        match statement {
            Statement::Declaration(declaration) => {
                for (number, declarator) in declaration.declarators.iter_mut().enumerate() {
                    // A name that stays may hide one that a value has.
                    let is_kept = declarator.name.symbol.is_none_or(|id| symbols[id].is_kept);
                    if let Some(value) = &mut declarator.value {
                        if symbols.has_effects(value) {
                            values = Map::default();
                        }
                        take(value, &mut values);
                    }
                    if is_kept || declaration.members.is_some() {
                        values = Map::default();
                    } else if let Some((id, value)) = candidate(declarator, symbols) {
                        movable.insert(id, (at, number));
                        values.insert(id, value.clone());
                    }
                }
                continue;
            }
            Statement::Expression(Expression { form: Form::Assign(_), operands, .. }) => {
                if !operands.iter().any(|operand| symbols.has_effects(operand)) {
                    take(&mut operands[1], &mut values);
                }
            }
            Statement::Jump(_, value) if !symbols.has_effects(value) => take(value, &mut values),
            Statement::Compound(compound)
                if compound.construct == Construct::If
                    && !symbols.has_effects(&compound.header[0]) =>
            {
                take(&mut compound.header[0], &mut values);
            }
            _ => {}
        }
        values = Map::default();
    }
    for id in moved {
        let (at, number) = movable[&id];
        if let Statement::Declaration(declaration) = &mut list[at] {
            declaration.declarators[number].value = None;
        }
    }
}

fn candidate<'a, 't>(
    declarator: &'a Declarator<'t>,
    symbols: &Symbols,
) -> Option<(SymbolId, &'a Expression<'t>)> {
    let id = declarator.name.symbol?;
    let value = declarator.value.as_ref()?;
    let symbol = &symbols[id];
    let keeps_precision = || match symbol.precision {
        Some(own) => symbols.least_precision(value) >= Some(own),
        None => symbol.ty == Some(Type::BOOL),
    };
    // As a constant, it might be an index that is out of range, which is an error.
    let is_variable =
        |part: &Expression| part.variable().is_some_and(|id| !symbols[id].is_constant);
    let fits =
        symbol.uses == 1 && !symbol.is_written && symbol.ty.is_some() && value.height() <= HIGHEST;
    (fits && value.has(&is_variable) && !symbols.has_effects(value) && keeps_precision())
        .then_some((id, value))
}

/// Puts values in the parts of an expression that are always evaluated.
fn fill<'t>(
    expression: &mut Expression<'t>,
    values: &mut Map<SymbolId, Expression<'t>>,
    moved: &mut Vec<SymbolId>,
) {
    if let Some((id, value)) = expression.variable().and_then(|id| values.remove_entry(&id)) {
        *expression = value;
        return moved.push(id);
    }
    let count = match expression.form {
        Form::Conditional | Form::Binary(BinaryOp::And | BinaryOp::Or) => 1,
        _ => usize::MAX,
    };
    expression.operands.iter_mut().take(count).for_each(|operand| fill(operand, values, moved));
}
