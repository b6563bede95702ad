//! Moves a loop's step to the top of its body, where the step is more than a `for` header can hold.
//! There it runs on each trip but the first, so a `continue` still leads to it.
//!
//! ```text
//! loop {                              for (bool again = false; true; again = true) {
//!     body;                =>             if (again) { float t = f(); x = t * t; }
//! } continuing {                          body;
//!     t = f(); x = t * t;             }
//! }
//! ```
//!
//! The loop's phis have become variables, so the step needs nothing that the body has brought.

use super::TextRules;
use super::schedule::Schedule;
use crate::ir::{Builder, ControlKind, Jump};
use crate::lang::Type;
use crate::source::Name;

pub(super) fn run(ir: &mut Builder<'_>, schedule: &mut Schedule, _: &TextRules<'_>) -> bool {
    if schedule.loops_with_long_steps.is_empty() {
        return false;
    }
    for id in std::mem::take(&mut schedule.loops_with_long_steps) {
        let Some(control) = ir.as_control(id) else { continue };
        let (body, continuing) = (control.block(0), control.block(1));
        let again = ir.at(None).phi(Name::EMPTY, Type::BOOL);
        let [no, yes] = [false, true].map(|truth| ir.bool(truth));

        // The continuing block ends in a `Yield`, so it can be a side of an `if` as it is.
        let step = ir.blocks[continuing];
        ir.prepend(body, |ir| {
            let sides = [step, ir.bare(Jump::Yield, &[])];
            ir.control(ControlKind::If, &[again], &sides, &[]);
        });
        ir.set_arguments(id, &[no]);
        ir.blocks[body].parameters = ir.list(&[again]);
        ir.blocks[continuing] = ir.bare(Jump::Yield, &[yes]);
    }
    true
}
