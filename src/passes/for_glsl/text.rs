//! The last passes before ESSL or GLSL is printed. They leave only what the text can state.
//!
//! They follow the [`Schedule`], because what needs a variable or a copy depends on which values
//! nest, and they keep it true. The IR means the same without it.

use super::schedule::Schedule;
use super::{
    forward_hidden_builtins, move_long_steps, phis_to_variables, spell_out_copies,
    switches_to_loops,
};
use crate::ir::{Builder, TooLarge};
use crate::lang::{Builtin, Precision, Type};
use crate::passes::runner::check_after;

/// What these passes need to know of the language that will be printed.
pub(crate) struct TextRules<'a> {
    pub assigns_arrays: bool,
    pub has_switch: bool,
    /// Whether the shader has any memory that other invocations may write.
    pub has_common_memory: bool,
    /// Whether a loop may fill an array with zeros.
    pub zeroes_in_loops: bool,
    /// `None` if the language has no precisions.
    pub highest_precision: Option<Precision>,
    /// Says whether a global hides a built-in function, given the type of its first argument.
    /// `None` if no function is hidden.
    pub is_hidden: Option<&'a dyn Fn(Builtin, Type) -> bool>,
}

/// It says whether it changed anything.
type TextPass = fn(&mut Builder<'_>, &mut Schedule, &TextRules<'_>) -> bool;

/// Copies come first, so that the stores which fill phis stay whole. The two passes that
/// restructure control flow need the phis gone.
const TEXT_PASSES: [(&str, TextPass); 5] = [
    ("spell-out-copies", spell_out_copies::run),
    ("phis-to-variables", phis_to_variables::run),
    ("move-long-steps", move_long_steps::run),
    ("switches-to-loops", switches_to_loops::run),
    ("forward-hidden-builtins", forward_hidden_builtins::run),
];

pub(crate) fn shape_for_text(
    ir: &mut Builder<'_>,
    rules: &TextRules<'_>,
) -> Result<Schedule, TooLarge> {
    let mut schedule = Schedule::of(ir, rules);
    for (name, run) in TEXT_PASSES {
        if run(ir, &mut schedule, rules) {
            ir.end_pass();
            check_after(ir, name)?;
        }
    }
    Ok(schedule)
}
