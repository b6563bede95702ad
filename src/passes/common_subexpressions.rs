//! Reuses a result that is still visible instead of computing it again.
//!
//! ```text
//! a = light.color * k;                  t = light.color;
//! if (c) b = light.color * k;    =>     a = t * k;
//!                                       if (c) b = a;
//! ```
//!
//! Nothing is moved. What takes derivatives is reused only within its own block, since its result
//! depends on which neighbours run it.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;

use super::Pass;
use crate::ir::{Builder, Edit, Module, Op, Position, Value};
use crate::lang::Effects;

pub(super) const PASS: Pass = Pass { name: "common-subexpressions", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let hasher = foldhash::fast::RandomState::default();
    let mut known = HashTable::<(u64, Value, Position)>::new();
    ir.rewrite(|ir, id| {
        if !can_be_reused(ir, id) {
            return Edit::Keep;
        }
        let key = |id: Value| (ir[id].op, ir[id].ty, ir[id].precision, ir.arguments(id));
        let hash = hasher.hash_one(key(id));
        match known.entry(hash, |it| key(it.1) == key(id), |it| it.0) {
            Entry::Occupied(entry) => {
                let &(_, earlier, position) = entry.get();
                let is_near = position.block == ir.position().block
                    || !ir[id].op.effects().contains(Effects::NEEDS_NEIGHBOURS);
                if ir.is_visible(earlier, position) && is_near {
                    return Edit::Replace(earlier);
                }
                *entry.into_mut() = (hash, id, ir.position());
            }
            Entry::Vacant(entry) => drop(entry.insert((hash, id, ir.position()))),
        }
        Edit::Keep
    })
}

fn can_be_reused(ir: &Module<'_>, id: Value) -> bool {
    // A load that is used twice needs a variable, which the target may not be able to assign.
    ir.is_repeatable(id) && (ir[id].op != Op::Load || ir.can_be_value(ir[id].ty))
}
