//! The passes that keep ESSL and GLSL clear of what some driver gets wrong. Each has a switch in
//! [`Workarounds`](crate::Workarounds), and none is on by default.
//!
//! They run after the optimiser, which would undo most of them. Where the IR has one form for two
//! spellings, as for `a && b` and `a ? b : false`, the printer reads the switch instead.

mod drop_qualifiers;
mod emulate_abs;
mod emulate_atan;
mod emulate_isnan;
mod fetch_without_offset;
mod index_without_swizzle;
mod negate_by_subtracting;
mod point_size;
mod scalarize_constructors;
mod transpose_row_major;
mod use_blocks;

use super::Pass;
use super::for_glsl::Subscripts;
use crate::ir::{Builder, Edit, Instruction, Value};

pub(crate) const WORKAROUNDS: &[Pass] = &[
    drop_qualifiers::PASS,
    emulate_abs::PASS,
    emulate_atan::PASS,
    emulate_isnan::PASS,
    fetch_without_offset::PASS,
    negate_by_subtracting::PASS,
    point_size::INITIALIZE,
    point_size::CLAMP,
    use_blocks::PASS,
    transpose_row_major::PASS,
    // These two go last, since the others may add what they remove.
    index_without_swizzle::PASS,
    scalarize_constructors::PASS,
];

/// Like [`Builder::replace_where`], for a replacement that uses an operand more than once. It leaves
/// ESSL 1.00's subscripts alone: one can have no variables, so its text would multiply at each level.
fn replace_outside_subscripts(
    ir: &mut Builder<'_>,
    test: fn(&Instruction) -> bool,
    build: fn(&mut Builder<'_>, Value) -> Value,
) -> bool {
    if !ir.instructions.iter().any(|(_, instruction)| test(instruction)) {
        return false;
    }
    let subscripts = Subscripts::of(ir);
    ir.rewrite(|ir, id| {
        let is_replaced = test(&ir[id]) && !subscripts.values.contains(&id);
        if is_replaced { Edit::Replace(build(ir, id)) } else { Edit::Keep }
    })
}
