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
    let (born, mut same_as) = (birth_times(ir), Table::<Option<Value>>::new(ir));
    let mut replaced = Vec::new();
    // A loop's phis depend on those inside it, so the innermost come first.
    for &join in joins.all.iter().rev() {
        for (at, &phi) in ir.values[ir.phis(join.site)].iter().enumerate() {
            let incoming = joins.senders(join).map(|it| settle(&mut same_as, ir.arguments(it)[at]));
            let mut others = incoming.filter(|&it| it != phi);
            let Some(only) = others.next().filter(|&first| others.all(|it| it == first)) else {
                continue;
            };
            // The continuing block also sees the body's phis, which are born with their loop.
            let sees_own = matches!(join.site, Site::Continuing(_));
            if born[only] < born[join.owner] + u32::from(sees_own) {
                same_as[phi] = Some(only);
                replaced.push(phi);
            }
        }
    }
    replaced.iter().for_each(|&phi| ir.replace(phi, settle(&mut same_as, phi)));
    if !replaced.is_empty() {
        ir.rewrite(|_, _| Edit::Keep);
    }
    !replaced.is_empty()
}

fn settle(same_as: &mut Table<Option<Value>>, start: Value) -> Value {
    let last = std::iter::successors(Some(start), |&it| same_as[it]).last().unwrap_or(start);
    let mut passed = start;
    while passed != last {
        passed = same_as[passed].replace(last).unwrap_or(last);
    }
    last
}

/// A value that reaches a jump is visible around a control instruction if it was born before it.
fn birth_times(ir: &Module<'_>) -> Table<u32> {
    let (mut born, mut clock) = (Table::new(ir), 0);
    ir.walk_all(|id| {
        clock += 2;
        born[id] = clock;
        if let Some(control) = ir.as_control(id) {
            ir.parameters(control.block(0)).iter().for_each(|&it| born[it] = clock);
            let later = control.blocks().skip(1).flat_map(|block| ir.parameters(block));
            later.chain(&ir.values[control.results]).for_each(|&it| born[it] = clock + 1);
        }
    });
    born
}
