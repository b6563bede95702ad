//! Replaces a variable that starts as a constant, and is never written, with that constant.
//!
//! ```text
//! float weights[3] = float[](1., 2., 1.);
//! sum += weights[i] / weights[1];          =>     sum += float[](1., 2., 1.)[i] / 2.;
//! ```

use super::Pass;
use crate::ir::{Builder, Edit, Op, Table};

pub(super) const PASS: Pass = Pass { name: "constant-variables", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let (mut is_written, mut constants) = (Table::<bool>::new(ir), Vec::new());
    ir.walk_all(|id| match (ir[id].op, ir.arguments(id)) {
        (Op::Store, &[place, _]) => is_written[ir.root(place)] = true,
        (Op::Local(_), &[initial]) if ir[initial].op.is_constant() => constants.push((id, initial)),
        _ => ir.lent_variables(id).for_each(|variable| is_written[variable] = true),
    });
    let globals = ir.declared_globals().filter(|(_, global)| global.class.access().is_unobserved());
    constants.extend(globals.filter_map(|(_, global)| Some((global.place, global.initial?))));
    constants.retain(|&(place, _)| !is_written[place] && ir.can_be_value(ir[place].ty));
    if constants.is_empty() {
        return false;
    }
    constants.into_iter().for_each(|(place, value)| ir.replace(place, value));
    ir.rewrite(|ir, id| match (ir[id].op, ir.arguments(id)) {
        (Op::Local(_), _) if ir.resolve(id) != id => Edit::Remove,
        (Op::Load, &[whole]) if !ir[whole].op.is_place() => Edit::Replace(whole),
        (Op::Access, &[whole, index]) if !ir[whole].op.is_place() => {
            Edit::Replace(ir.index(whole, index))
        }
        _ => Edit::Keep,
    })
}
