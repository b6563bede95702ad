//! Replaces a phi that can only ever be one value with that value.
//!
//! ```text
//! x = if (c) { f(); yield a } else { yield a };      =>     if (c) f();
//! use(x);                                                   use(a);
//! ```
//!
//! The phi itself is left for dead code to remove.

use super::Pass;
use crate::ir::{Builder, Edit, Joins, Module, Site, Table, Value};

pub(super) const PASS: Pass = Pass { name: "trivial-phis", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let joins = Joins::of(ir);
    if joins.all.iter().all(|join| ir.phis(join.site).is_empty()) {
        return false;
    }
    let born = birth_times(ir);
    let mut same_as = Table::<Option<Value>>::new(ir);
    let mut replaced = Vec::new();
    // A loop's phis depend on those inside it, so the innermost come first.
    for &join in joins.all.iter().rev() {
        for (at, &phi) in ir.values[ir.phis(join.site)].iter().enumerate() {
            let incoming = joins
                .senders(join)
                .map(|sender| final_value(&mut same_as, ir.arguments(sender)[at]));
            // A loop that hands a phi back to itself brings nothing new.
            let mut others = incoming.filter(|&value| value != phi);
            let Some(only) = others.next() else { continue };
            if others.any(|other| other != only) {
                continue;
            }
            // The continuing block also sees the body's phis, which are born with their loop.
            let sees_own = matches!(join.site, Site::Continuing(_));
            if born[only] < born[join.owner] + u32::from(sees_own) {
                same_as[phi] = Some(only);
                replaced.push(phi);
            }
        }
    }
    if replaced.is_empty() {
        return false;
    }
    for phi in replaced {
        ir.replace(phi, final_value(&mut same_as, phi));
    }
    // The walk itself carries out the replacements.
    ir.rewrite(|_, _| Edit::Keep);
    true
}

/// Follows `same_as` from `start` to its end.
fn final_value(same_as: &mut Table<Option<Value>>, start: Value) -> Value {
    let mut last = start;
    while let Some(next) = same_as[last] {
        last = next;
    }
    // Each value on the way is pointed at the end, so that no long chain is followed twice.
    let mut passed = start;
    while passed != last {
        passed = same_as[passed].replace(last).unwrap_or(last);
    }
    last
}

/// A value that reaches a jump is visible around a control instruction if it was born before it.
fn birth_times(ir: &Module<'_>) -> Table<u32> {
    let mut born = Table::new(ir);
    let mut clock = 0;
    ir.walk_all(|id| {
        // The time in between is for the phis that come after a control instruction's first block.
        clock += 2;
        born[id] = clock;
        if let Some(control) = ir.as_control(id) {
            ir.parameters(control.block(0)).iter().for_each(|&phi| born[phi] = clock);
            let later = control.blocks().skip(1).flat_map(|block| ir.parameters(block));
            later.chain(&ir.values[control.results]).for_each(|&phi| born[phi] = clock + 1);
        }
    });
    born
}
