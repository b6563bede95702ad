//! Loads and stores a shared variable part by part if an atomic function works on any of it. There
//! its integers have another type than in a value.
//!
//! ```text
//! shared uint bins[2];                           shared uint bins[2];
//! atomicAdd(bins[i], 1u);  sum(bins);     =>     atomicAdd(bins[i], 1u);  sum(uint[](bins[0], bins[1]));
//! ```

use crate::ir::{AddressSpace, Builder, Op};
use crate::lang::Builtin;
use crate::passes::{Pass, split_buffer_loads, split_buffer_stores};
use crate::source::{Set, Stage};

pub(super) const PASS: Pass =
    Pass { name: "split-atomic-copies", run: |ir, _| ir.stage == Stage::Compute && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let mut variables = Set::default();
    ir.walk_all(|id| {
        if let (Op::Builtin(Builtin::Atomic(_)), &[place, ..]) = (ir[id].op, ir.arguments(id))
            && ir.address_space(place) == Some(AddressSpace::Shared)
        {
            variables.insert(ir.root(place));
        }
    });
    let has_atomics = |ir: &Builder<'_>, place| variables.contains(&ir.root(place));
    !variables.is_empty()
        && split_buffer_loads::split(ir, Some("load"), has_atomics)
            | split_buffer_stores::split(ir, has_atomics)
}
