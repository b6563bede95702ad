//! Ends every loop once a callee has discarded. In these targets `discard` only marks the pixel
//! and the code goes on, so a loop that relied on it to end never would.
//!
//! ```text
//! void test() { if (far) discard; }        void test() { if (far) { discarded = true; discard; } }
//! while (true) test();                =>   while (true) { if (discarded) break; test(); }
//! ```
//!
//! The back end has a `discard` leave its own function, which is all that the entry point needs.

use super::builtin_varyings::declare;
use crate::ir::{Builder, Class, ControlKind, Edit, Jump, Op};
use crate::lang::Type;

const DISCARD: Op = Op::Jump(Jump::Discard);

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let mut has_loop = false;
    let mut callee_discards = false;
    for &function in &ir.call_order {
        ir.walk(ir.functions[function].body, &mut |id| {
            has_loop |= ir.as_control(id).is_some_and(|it| is_loop(it.kind));
            callee_discards |= ir[id].op == DISCARD && function != ir.entry;
        });
    }
    if !(has_loop && callee_discards) {
        return false;
    }
    let discarded = declare(ir, "discarded", Type::BOOL, Class::Private);
    ir.rewrite(|ir, id| {
        if ir[id].op == DISCARD {
            let yes = ir.bool(true);
            ir.store(discarded, yes);
        }
        if let Some(control) = ir.as_control(id).filter(|it| is_loop(it.kind)) {
            let results = super::zeros_like(ir, control.results);
            ir.prepend(control.block(0), |ir| {
                let is_over = ir.load(discarded);
                ir.jump_if(is_over, true, Jump::Break, &results);
            });
        }
        Edit::Keep
    })
}

fn is_loop(kind: ControlKind) -> bool {
    matches!(kind, ControlKind::Loop { .. })
}
