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

use crate::ir::{Builder, Class, Edit, Module, Op, Position, Value};

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let hasher = foldhash::fast::RandomState::default();
    let mut known = HashTable::<(u64, Value, Position)>::new();
    ir.rewrite(|ir, id| {
        if !is_repeatable(ir, id) {
            return Edit::Keep;
        }
        let key = |id: Value| (ir[id].op, ir[id].ty, ir[id].precision, ir.arguments(id));
        let hash = hasher.hash_one(key(id));
        match known.entry(hash, |it| key(it.1) == key(id), |it| it.0) {
            Entry::Occupied(entry) => {
                let &(_, earlier, position) = entry.get();
                let is_near =
                    position.block == ir.position().block || !ir[id].op.takes_derivatives();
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

/// Whether the same arguments always give the same result, and nothing else happens.
fn is_repeatable(ir: &Module<'_>, id: Value) -> bool {
    match ir[id].op {
        Op::Load if !ir.can_be_value(ir[id].ty) => false,
        Op::Load => (ir.root_global(ir.arguments(id)[0]))
            .is_some_and(|it| !matches!(it.class, Class::Private | Class::Output(_))),
        op => op == Op::Access || op.is_pure(),
    }
}
