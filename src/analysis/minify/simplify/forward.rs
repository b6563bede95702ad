//! Puts the value of a local that is read once where it is read.
//!
//! ```text
//! float d = dot(n, l); return max(d, 0.);
//! return max(dot(n, l), 0.);
//! ```
//!
//! A value moves only past declarations that change nothing, and never into a loop or a branch,
//! where a derivative would be undefined.

use super::LARGEST_MOVED;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{
    Construct, Declarator, Expression, Form, Statement, SymbolId,
};
use crate::source::{Map, Set};

/// Values on their way from their declarations.
#[derive(Default)]
struct Forwarder<'t> {
    /// Those that nothing since has had a way to change.
    current: Map<SymbolId, Expression<'t>>,
    moved: Set<SymbolId>,
}

/// The variables that it leaves unused are still declared, with no value.
pub fn forward_values(list: &mut [Statement], symbols: &Symbols) {
    let mut forwarder = Forwarder::default();
    for statement in list.iter_mut() {
        if let Statement::Declaration(declaration) = statement
            && declaration.members.is_none()
        {
            declaration
                .declarators
                .iter_mut()
                .for_each(|declarator| forwarder.pass(declarator, symbols));
            continue;
        }
        if let Some(first) = first_value(statement, symbols) {
            forwarder.fill(first);
        }
        forwarder.current = Map::default();
    }
    for statement in list {
        let Statement::Declaration(declaration) = statement else { continue };
        for Declarator { name, value, .. } in &mut declaration.declarators {
            value.take_if(|_| name.symbol.is_some_and(|id| forwarder.moved.contains(&id)));
        }
    }
}

/// What a statement works out once, before it changes anything.
fn first_value<'a, 't>(
    statement: &'a mut Statement<'t>,
    symbols: &Symbols,
) -> Option<&'a mut Expression<'t>> {
    let value = match statement {
        Statement::Expression(Expression { form: Form::Assign(_), operands, .. }) => {
            let is_plain_target = !symbols.has_effects(&operands[0]);
            operands.get_mut(1).filter(|_| is_plain_target)?
        }
        Statement::Jump(_, value) => value,
        Statement::Compound(compound) if compound.construct == Construct::If => {
            &mut compound.header[0]
        }
        _ => return None,
    };
    (!symbols.has_effects(value)).then_some(value)
}

impl<'t> Forwarder<'t> {
    fn pass(&mut self, Declarator { name, value, .. }: &mut Declarator<'t>, symbols: &Symbols) {
        // A name that stays may hide one that a value has.
        let id = name.symbol.filter(|&id| !symbols[id].is_kept);
        let has_effects = value.as_ref().is_some_and(|value| symbols.has_effects(value));
        let Some(id) = id.filter(|_| !has_effects) else {
            self.current = Map::default();
            return;
        };
        let Some(value) = value else { return };
        self.fill(value);
        let is_read_once = symbols[id].uses == 1 && !symbols[id].is_written;
        if is_read_once && value.size() <= LARGEST_MOVED && symbols.can_stand_for(value, id) {
            self.current.insert(id, value.clone());
        }
    }

    /// Puts values in the parts of an expression that are always evaluated.
    fn fill(&mut self, expression: &mut Expression<'t>) {
        if let Some((id, value)) =
            expression.variable().and_then(|id| self.current.remove_entry(&id))
        {
            *expression = value;
            self.moved.insert(id);
            return;
        }
        let count = if expression.is_branch() { 1 } else { usize::MAX };
        expression.operands.iter_mut().take(count).for_each(|operand| self.fill(operand));
    }
}
