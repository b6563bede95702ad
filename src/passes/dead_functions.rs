//! Removes the functions that neither the entry point nor a kept function can reach.
//!
//! ```text
//! float helper() { ... }
//! float kept() { ... }         =>     float kept() { ... }
//! void main() {}                      void main() {}
//! ```
//!
//! Lowering never makes such a function. Inlining and dead code leave them behind.

use super::Pass;
use crate::ir::{Builder, Op};

pub(super) const PASS: Pass = Pass { name: "dead-functions", run: |ir, _| run(ir) };

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let mut reached: Vec<_> = ir.functions.ids().map(|id| ir.is_root(id)).collect();
    // Callers come first, so one sweep is enough.
    for &id in ir.call_order.iter().rev() {
        if reached[id.index()] {
            ir.walk(ir.functions[id].body, &mut |id| {
                if let Op::Call(callee) = ir[id].op {
                    reached[callee.index()] = true;
                }
            });
        }
    }
    let before = ir.call_order.len();
    ir.call_order.retain(|id| reached[id.index()]);
    ir.call_order.len() < before
}
