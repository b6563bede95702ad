//! Holds every index that is not a constant inside its array, matrix or vector.
//!
//! ```text
//! weights[i] = colors[u];     =>     weights[clamp(i, 0, 7)] = colors[min(u, 3u)];
//! ```
//!
//! The index of a counted loop is left alone where every trip is in range.

use super::{Pass, least_range};
use crate::ir::{Builder, Counted, Edit, Landmark, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Type};
use crate::source::Map;

pub(super) const PASS: Pass =
    Pass { name: "clamp-indices", run: |ir, context| context.safety.clamp_indices && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.may_have(Landmark::COMPUTED_INDEX) {
        return false;
    }
    let mut highest_of_index: Map<Value, u32> = Map::default();
    for id in ir.control_instructions() {
        if let Some(counted) = ir.as_counted(id)
            && let Some(highest) = highest_index(ir, &counted)
        {
            highest_of_index.insert(counted.index, highest);
        }
    }

    ir.rewrite(|ir, id| {
        if !ir.is(id, Landmark::COMPUTED_INDEX) {
            return Edit::Keep;
        }
        let [whole, index] = ir.operands(id);
        let last = ir.types.part_count(ir[whole].ty) - 1;
        if highest_of_index.get(&index).is_none_or(|&highest| highest > last) {
            let clamped = clamp(ir, index, last);
            ir.set_arguments(id, &[whole, clamped]);
        }
        Edit::Keep
    })
}

fn clamp(ir: &mut Builder<'_>, index: Value, last: u32) -> Value {
    let ty = ir[index].ty;
    let first = ir.zero(ty);
    let last = ir.constant(ty, &[Bits::from_u32(last)]);
    // At the index's own precision, the limit might not fit.
    ir.at(Some(Precision::High));
    if ty == Type::INT {
        ir.builtin(Builtin::Clamp, &[index, first, last])
    } else {
        ir.builtin(Builtin::Min, &[index, last])
    }
}

/// The highest index of a loop that counts up from zero or more, and cannot overflow.
fn highest_index(ir: &Builder<'_>, counted: &Counted) -> Option<u32> {
    let largest = u64::from(least_range::largest_int(ir[counted.index].precision?, &ir.features));
    // These are unsigned, so a negative one counts as too large.
    let [start, bound, step] =
        [counted.start, counted.bound, counted.step].map(|id| ir.integer(id).map(u64::from));
    let highest = match (counted.comparison, counted.step_op) {
        (BinaryOp::Less, BinaryOp::Add) => bound?.checked_sub(1)?,
        (BinaryOp::LessEqual, BinaryOp::Add) => bound?,
        _ => return None,
    };
    (start? <= largest && highest + step? <= largest).then_some(highest as u32)
}
