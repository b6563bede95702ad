//! A jump gives all its phis their values at once, and text stores one after another. So a value
//! that may read a variable which an earlier store has changed is copied first.
//!
//! ```text
//! continue (a: b, b: a + 1.0)     =>     float t = a + 1.0; a = b; b = t; continue;
//! ```

use crate::ir::{Builder, Module, Op, Table, Value};
use crate::passes::for_glsl::schedule::{Form, Schedule};
use crate::source::Name;

/// How many nodes of an expression are searched for a variable, to save a copy.
const MOST_SEARCHED: u32 = 256;

pub(super) struct Move {
    pub variable: Value,
    pub value: Value,
}

pub(super) struct ParallelMoves {
    /// The number of the jump at hand, from 1.
    jump: u32,
    /// By variable: the latest jump that stores to it.
    stored_by: Table<u32>,
}

impl ParallelMoves {
    pub fn new(ir: &Module<'_>) -> Self {
        Self { jump: 0, stored_by: Table::new(ir) }
    }

    pub fn store_at_once(
        &mut self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        mut moves: Vec<Move>,
    ) {
        self.jump += 1;
        moves.retain(|each| variable_of(ir, schedule, each.value) != Some(each.variable));
        for (position, Move { variable, value }) in moves.iter_mut().enumerate() {
            let mut fuel = MOST_SEARCHED;
            if position > 0 && self.may_read_stored(ir, schedule, *value, &mut fuel) {
                let declared = ir[*variable];
                let copy = ir.at(declared.precision).local(Name::EMPTY, declared.ty, Some(*value));
                *value = schedule.read_by_name(ir, copy);
                ir.append(*value);
            }
            self.stored_by[*variable] = self.jump;
        }
        for Move { variable, value } in moves {
            ir.store(variable, value);
        }
    }

    /// Whether the text of `value` names a variable that this jump has stored to so far. Once
    /// `fuel` has run out, the answer is yes.
    fn may_read_stored(
        &self,
        ir: &Module<'_>,
        schedule: &Schedule,
        value: Value,
        fuel: &mut u32,
    ) -> bool {
        *fuel = fuel.saturating_sub(1);
        if let Some(variable) = variable_of(ir, schedule, value) {
            return self.stored_by[variable] == self.jump;
        }
        match ir[value].op {
            // It is printed as a name, which no jump stores to.
            op if !op.is_constant() && schedule.form(value) == Form::Statement => false,
            // The sides of a `?:` are not searched.
            Op::Phi(_) => true,
            _ if *fuel == 0 => true,
            _ => {
                let mut parts = ir.arguments(value).iter();
                parts.any(|&part| self.may_read_stored(ir, schedule, part, fuel))
            }
        }
    }
}

/// The local whose name is all that `value` is printed as, as it is for what was a phi.
fn variable_of(ir: &Module<'_>, schedule: &Schedule, value: Value) -> Option<Value> {
    let (Op::Load, &[place]) = (ir[value].op, ir.arguments(value)) else { return None };
    (schedule.form(value) == Form::Path && matches!(ir[place].op, Op::Local(_))).then_some(place)
}
