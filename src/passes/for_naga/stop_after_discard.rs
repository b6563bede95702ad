//! Ends every loop once a callee has discarded. In these targets `discard` only marks the pixel
//! and the code goes on, so a loop that relied on it to end never would.
//!
//! ```text
//! void test() { if (far) discard; }        void test() { if (far) { discarded = true; discard; } }
//! while (true) test();                =>   while (true) { if (discarded) break; test(); }
//! ```
//!
//! The back end has a `discard` leave its own function, which is all that the entry point needs.

use crate::ir::{Builder, Class, Edit, Jump, Landmark, Op};
use crate::lang::{Effects, Type};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "stop-after-discard", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.may_have(Landmark::LOOP) {
        return false;
    }
    let mut has_loop = false;
    let mut callee_discards = false;
    for &function in &ir.call_order {
        ir.walk(ir.functions[function].body, &mut |id| {
            has_loop |= ir.is(id, Landmark::LOOP);
            callee_discards |= discards(ir[id].op) && function != ir.entry;
        });
    }
    if !(has_loop && callee_discards) {
        return false;
    }
    let discarded = ir.make_global("discarded", Type::BOOL, Class::Private);
    ir.rewrite(|ir, id| {
        if discards(ir[id].op) {
            let yes = ir.bool(true);
            ir.store(discarded, yes);
        }
        if let Some(control) = ir.as_control(id).filter(|control| control.kind.is_loop()) {
            let results = super::zeros_like(ir, control.results);
            ir.prepend(control.block(0), |ir| {
                let is_over = ir.load(discarded);
                ir.jump_if(is_over, true, Jump::Break, &results);
            });
        }
        Edit::Keep
    })
}

/// Whether it does so itself, and not in a callee.
fn discards(op: Op) -> bool {
    !matches!(op, Op::Call(_)) && op.effects().contains(Effects::DISCARDS)
}
