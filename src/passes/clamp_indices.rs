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
    let loops = ir.control_instructions().filter_map(|id| ir.as_counted(id));
    let highest: Map<Value, u32> =
        loops.filter_map(|it| Some((it.index, highest(ir, &it)?))).collect();

    ir.rewrite(|ir, id| {
        if !ir.is(id, Landmark::COMPUTED_INDEX) {
            return Edit::Keep;
        }
        let [whole, index] = ir.operands(id);
        let (ty, last) = (ir[index].ty, ir.types.part_count(ir[whole].ty) - 1);
        if highest.get(&index).is_none_or(|&highest| highest > last) {
            let (first, last) = (ir.zero(ty), ir.constant(ty, &[Bits::from_u32(last)]));
            let clamped = match ty {
                Type::INT => {
                    ir.at(Some(Precision::High)).builtin(Builtin::Clamp, &[index, first, last])
                }
                _ => ir.at(Some(Precision::High)).builtin(Builtin::Min, &[index, last]),
            };
            ir.set_arguments(id, &[whole, clamped]);
        }
        Edit::Keep
    })
}

/// The highest index of a loop that counts up from zero or more, and cannot overflow.
fn highest(ir: &Builder<'_>, counted: &Counted) -> Option<u32> {
    let largest = u64::from(least_range::largest_int(ir[counted.index].precision?, &ir.features));
    let [start, bound, step] =
        [counted.start, counted.bound, counted.step].map(|id| ir.integer(id).map(u64::from));
    let highest = match (counted.comparison, counted.step_op) {
        (BinaryOp::Less, BinaryOp::Add) => bound?.checked_sub(1)?,
        (BinaryOp::LessEqual, BinaryOp::Add) => bound?,
        _ => return None,
    };
    (start? <= largest && highest + step? <= largest).then_some(highest as u32)
}
