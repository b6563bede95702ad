//! Makes a loop of one trip from a block that `break` leaves, for the languages with no `switch`.
//! Inlining and unrolling make such blocks, and put no `continue` in them.
//!
//! ```text
//! switch (0) { default:                for (int i = 0; i < 1; ++i) {
//!     if (c) break;           =>           if (c) break;
//!     f(); break;                          f();
//! }                                    }
//! ```

use super::TextRules;
use super::schedule::Schedule;
use crate::ir::{Builder, ControlKind, Edit, Jump, Landmark, Op};

pub(super) fn run(ir: &mut Builder<'_>, schedule: &mut Schedule, rules: &TextRules<'_>) -> bool {
    if rules.has_switch || !ir.may_have(Landmark::SWITCH) {
        return false;
    }
    ir.rewrite(|ir, id| {
        // A `switch` with cases is the source's own, and such a language will refuse that source.
        let Some(control) = ir.as_control(id) else { return Edit::Keep };
        if control.kind != ControlKind::Switch || control.blocks().len() > 1 {
            return Edit::Keep;
        }
        let code = ir.blocks[control.block(0)].code;
        schedule.add_counting_loop(ir, 1, |_, ir, _| {
            let jump = ir.splice(code);
            if ir[jump].op != Op::Jump(Jump::Break) {
                ir.append(jump);
            }
        });
        Edit::Remove
    })
}
