//! Turns a `switch` in which code falls through into a run of `if`s, as WGSL has no such thing.
//!
//! ```text
//! switch (n) {                      once {
//!     case 1: a();           =>         if (n == 1) a();
//!     default: b(); break;              if (n == 1 || !(n == 1)) { b(); break; }
//! }                                 }
//! ```

use crate::ir::{Block, Builder, ControlKind, Edit, Jump, Landmark, Op};
use crate::lang::{BinaryOp, UnaryOp};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "remove-fall-through", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::SWITCH)
        && ir.rewrite(|ir, id| {
            let Some(control) = ir.as_control(id).filter(|it| ir.falls_through(*it)) else {
                return Edit::Keep;
            };
            let ([selector], open) = (ir.operands(id), ir.open());
            let test = |block| {
                let (label, ty) = (ir.blocks[block].label?, ir[selector].ty);
                let label = ir.constant(ty, &[label]);
                Some(ir.binary(BinaryOp::Equal, selector, label))
            };
            let tests: Vec<_> = control.blocks().map(test).collect();
            let any = tests.iter().flatten().copied().reduce(|a, b| ir.binary(BinaryOp::Or, a, b));
            let any = any.unwrap_or_else(|| ir.bool(false));
            let (none, mut is_running) = (ir.unary(UnaryOp::Not, any), None);
            for (block, test) in control.blocks().zip(tests) {
                let test = test.unwrap_or(none);
                let runs =
                    is_running.map_or(test, |earlier| ir.binary(BinaryOp::Or, earlier, test));
                let (code, skip) = (ir.blocks[block].code, ir.bare(Jump::Yield, &[]));
                is_running =
                    (ir[ir.item(code, code.len() - 1)].op == Op::Jump(Jump::Yield)).then_some(runs);
                if code.len() > 1 || is_running.is_none() {
                    ir.control(ControlKind::If, &[runs], &[Block::of(code), skip], &[]);
                }
            }
            let block = ir.close(open, Jump::Break, &[]);
            ir.once(block, &[]);
            Edit::Remove
        })
}
