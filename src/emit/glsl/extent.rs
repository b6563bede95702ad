//! Whether the text may have passed one of ESSL's own limits.
//!
//! Only the front end knows for sure, and reading the text back is slow. These counts are cheap,
//! and err on the side of saying yes.

use crate::ir::{Module, Op};
use crate::lang::limits::{
    ALL_PRIVATE_BYTES, CALL_DEPTH, PRIVATE_VARIABLE_BYTES, SOURCE_BYTES, TREE_DEPTH,
};
use crate::lang::{Type, Types};
use crate::passes::for_glsl::Schedule;

/// A statement and its braces are a level of the tree each.
const LEVELS_PER_BLOCK: usize = 2;
/// What a function, a statement and the operators that are printed around a value add to its depth.
const DEPTH_MARGIN: usize = 32;

#[derive(Default)]
pub(super) struct Extent {
    /// How deep blocks nest.
    deepest: usize,
    /// The size of all the variables that have been declared.
    variable_bytes: u64,
    /// That of the arrays and structs among them.
    compound_bytes: u64,
}

impl Extent {
    pub fn note_depth(&mut self, depth: usize) {
        self.deepest = self.deepest.max(depth);
    }

    #[inline]
    pub fn note_variable(&mut self, types: &Types, ty: Type) {
        let contents = types.contents(ty);
        let words = u64::from(contents.scalars) + u64::from(contents.opaques);
        let bytes = words * size_of::<u32>() as u64;
        self.variable_bytes += bytes;
        if ty.is_compound() {
            self.compound_bytes += bytes;
        }
    }

    pub fn may_pass_a_limit(&self, ir: &Module<'_>, schedule: &Schedule, bytes: usize) -> bool {
        let depth = LEVELS_PER_BLOCK * self.deepest + schedule.tallest + DEPTH_MARGIN;
        // A helper's parameters and calls count too, and helpers are rare.
        let has_helpers = ir.call_order.iter().any(|&function| schedule.is_helper(function));
        bytes > SOURCE_BYTES
            || depth > usize::from(TREE_DEPTH)
            || self.variable_bytes > ALL_PRIVATE_BYTES
            || self.compound_bytes > PRIVATE_VARIABLE_BYTES
            || has_helpers
            || has_calls_deeper_than(ir, CALL_DEPTH)
    }
}

/// Whether any chain of calls has more than so many functions in it.
fn has_calls_deeper_than(ir: &Module<'_>, most: u32) -> bool {
    if ir.call_order.len() <= most as usize {
        return false;
    }
    let mut depths = vec![1; ir.functions.len()];
    for &caller in &ir.call_order {
        ir.walk(ir.functions[caller].body, &mut |id| {
            if let Op::Call(callee) = ir[id].op {
                depths[caller.index()] = depths[caller.index()].max(depths[callee.index()] + 1);
            }
        });
    }
    depths.into_iter().any(|depth| depth > most)
}
