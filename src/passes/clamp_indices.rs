//! Holds every index that is not a constant inside its array, matrix or vector.
//!
//! ```text
//! weights[i] = colors[u];     =>     weights[clamp(i, 0, 7)] = colors[min(u, 3u)];
//! ```
//!
//! The index of a counted loop is left alone where every trip is in range. An array whose length
//! the buffer gives is asked for that, even if the index is constant.

use super::{Pass, least_range};
use crate::ir::{Builder, Counted, Edit, Landmark, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, BuiltinVariable, Feature, Length, Precision, Type};
use crate::source::Map;

pub(super) const PASS: Pass =
    Pass { name: "clamp-indices", run: |ir, context| context.safety.clamp_indices && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let has_buffers = ir.features.has(Feature::StorageBlocks);
    if !has_buffers && !ir.may_have(Landmark::COMPUTED_INDEX) {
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
        if has_buffers && is_into_open_array(ir, id) {
            clamp_to_buffer(ir, id);
            return Edit::Keep;
        }
        if !ir.is(id, Landmark::COMPUTED_INDEX) {
            return Edit::Keep;
        }
        let [whole, index] = ir.operands(id);
        let last = ir.types.part_count(ir[whole].ty) - 1;
        let highest = highest_of_index.get(&index).copied().or_else(|| last_vertex(ir, index));
        if highest.is_none_or(|highest| highest > last) {
            let ty = ir[index].ty;
            let last = ir.constant(ty, &[Bits::from_u32(last)]);
            let clamped = clamp(ir, index, last);
            ir.set_arguments(id, &[whole, clamped]);
        }
        Edit::Keep
    })
}

fn is_into_open_array(ir: &Module<'_>, id: Value) -> bool {
    let (Op::Access, &[whole, _]) = (ir[id].op, ir.arguments(id)) else { return false };
    matches!(ir.types.as_declared_array(ir[whole].ty), Some((_, Length::Runtime)))
}

fn clamp_to_buffer(ir: &mut Builder<'_>, id: Value) {
    let [array, index] = ir.operands(id);
    // A buffer must have room for one element, as in GL.
    if ir.integer(index) == Some(0) {
        return;
    }
    ir.at(Some(Precision::High));
    let one = ir.int(1);
    let length = ir.emit(Op::Builtin(Builtin::ArrayLength), Type::INT, &[array]);
    let length = ir.builtin(Builtin::Max, &[length, one]);
    let mut last = ir.binary(BinaryOp::Subtract, length, one);
    if let Some(scalar) = ir[index].ty.scalar() {
        last = ir.convert(last, scalar);
    }
    let clamped = clamp(ir, index, last);
    ir.set_arguments(id, &[array, clamped]);
}

/// The highest value of `index`, if it is a tessellation control shader's `gl_InvocationID`. GLSL
/// takes nothing else as the subscript of an output that is written.
fn last_vertex(ir: &Module<'_>, index: Value) -> Option<u32> {
    if !ir.features.has(Feature::TessControlStage) || ir[index].op != Op::Load {
        return None;
    }
    let source = ir.root_global(ir.arguments(index)[0])?.class.builtin()?;
    ir.modes.output_vertices?.checked_sub(1).filter(|_| source == BuiltinVariable::InvocationId)
}

fn clamp(ir: &mut Builder<'_>, index: Value, last: Value) -> Value {
    let ty = ir[index].ty;
    let first = ir.zero(ty);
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
