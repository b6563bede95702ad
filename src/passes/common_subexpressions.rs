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

/// The latest instruction to compute something.
#[derive(Clone, Copy)]
struct Computed {
    hash: u64,
    id: Value,
    position: Position,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let hasher = foldhash::fast::RandomState::default();
    let mut known = HashTable::<Computed>::new();
    ir.rewrite(|ir, id| {
        if !can_be_reused(ir, id) {
            return Edit::Keep;
        }
        let key = |id: Value| (ir[id].op, ir[id].ty, ir[id].precision, ir.arguments(id));
        let hash = hasher.hash_one(key(id));
        let here = Computed { hash, id, position: ir.position() };
        match known.entry(hash, |earlier| key(earlier.id) == key(id), |earlier| earlier.hash) {
            Entry::Occupied(entry) => {
                let earlier = *entry.get();
                let is_near_enough = earlier.position.block == here.position.block
                    || !ir[id].op.effects().contains(Effects::NEEDS_NEIGHBOURS);
                if ir.is_visible(earlier.id, earlier.position) && is_near_enough {
                    return Edit::Replace(earlier.id);
                }
                *entry.into_mut() = here;
            }
            Entry::Vacant(entry) => {
                entry.insert(here);
            }
        }
        Edit::Keep
    })
}

fn can_be_reused(ir: &Module<'_>, id: Value) -> bool {
    // Even within a block, some invocations may have left between two votes.
    if matches!(ir[id].op, Op::Builtin(function) if function.is_vote()) {
        return false;
    }
    // A load that is used twice needs a variable, which the target may not be able to assign.
    ir.is_repeatable(id) && (ir[id].op != Op::Load || ir.can_be_value(ir[id].ty))
}
