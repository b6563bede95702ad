//! Replaces a variable that starts as a constant, and is never written, with that constant.
//!
//! ```text
//! float weights[3] = float[](1., 2., 1.);
//! sum += weights[i] / weights[1];          =>     sum += float[](1., 2., 1.)[i] / 2.;
//! ```

use super::Pass;
use crate::ir::{Builder, Edit, Module, Op, Table, Value};

pub(super) const PASS: Pass = Pass { name: "constant-variables", run: |ir, _| run(ir) };

/// Each variable that can be replaced, with its constant.
fn find_constants(ir: &Module<'_>) -> Vec<(Value, Value)> {
    let mut is_written = Table::<bool>::new(ir);
    let mut constants = Vec::new();
    ir.walk_all(|id| match (ir[id].op, ir.arguments(id)) {
        (Op::Store, &[place, _]) => is_written[ir.root(place)] = true,
        (Op::Local(_), &[initial]) if ir[initial].op.is_constant() => constants.push((id, initial)),
        _ => ir.lent_variables(id).for_each(|variable| is_written[variable] = true),
    });
    for (_, global) in ir.declared_globals() {
        if let Some(initial) = global.initial
            && global.class.access().is_unobserved()
        {
            constants.push((global.place, initial));
        }
    }
    constants.retain(|&(place, _)| !is_written[place] && ir.can_be_value(ir[place].ty));
    constants
}

fn run(ir: &mut Builder<'_>) -> bool {
    let constants = find_constants(ir);
    if constants.is_empty() {
        return false;
    }
    for (place, constant) in constants {
        ir.replace(place, constant);
    }
    // That leaves loads and accesses whose argument is a value where they need a place.
    ir.rewrite(|ir, id| match (ir[id].op, ir.arguments(id)) {
        (Op::Local(_), _) if ir.resolve(id) != id => Edit::Remove,
        (Op::Load, &[whole]) if !ir[whole].op.is_place() => Edit::Replace(whole),
        (Op::Access, &[whole, index]) if !ir[whole].op.is_place() => {
            Edit::Replace(ir.index(whole, index))
        }
        _ => Edit::Keep,
    })
}
