//! Gives the integer operations that a target leaves undefined a harmless right operand.
//!
//! ```text
//! a / b      =>     a / (b + int(b == 0) - b * 2 * int(a == MIN) * int(b == -1))
//! a << b     =>     a << (b & 31)
//! bitfieldExtract(a, first, n)     =>     bitfieldExtract(a, min(first, 32), min(n, 32 - first))
//! ```
//!
//! So a division by zero, or of the lowest `int` by -1, divides by 1. It is arithmetic and not a
//! selection, since ESSL cannot select among the components of integer vectors.

use super::Pass;
use crate::ir::{Builder, Edit, Landmark, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, HAS_NATIVE_SPECS, Scalar, ScalarKind};

pub(super) const PASS: Pass =
    Pass { name: "guard-integers", run: |ir, context| context.safety.guard_integers && run(ir) };

const MINUS_ONE: u32 = u32::MAX;
const LOWEST: u32 = 1 << 31;
/// It is also the mask that brings a shift into range.
const LONGEST_SHIFT: u32 = u32::BITS - 1;

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::PARTIAL_INTEGER_OPERATION)
        && ir.instructions.ids().any(|id| needs_guard(ir, id))
        && ir.rewrite(|ir, id| {
            if needs_guard(ir, id) {
                guard(ir, id);
            }
            Edit::Keep
        })
}

fn guard(ir: &mut Builder<'_>, id: Value) {
    if HAS_NATIVE_SPECS && matches!(ir[id].op, Op::Builtin(_)) {
        return guard_field(ir, id);
    }
    let [left, right] = ir.operands(id);
    let harmless = if matches!(ir[id].op, Op::Binary(BinaryOp::Divide | BinaryOp::Remainder)) {
        safe_divisor(ir, left, right)
    } else {
        let mask = splat(ir, right, LONGEST_SHIFT);
        ir.binary(BinaryOp::BitAnd, right, mask)
    };
    ir.set_arguments(id, &[left, harmless]);
}

/// Cuts a field of bits off at the end of its word. Without its sign, a negative number is too large.
fn guard_field(ir: &mut Builder<'_>, id: Value) {
    let mut arguments = ir.arguments(id).to_vec();
    let [.., first, count] = &mut arguments[..] else { return };
    let [wanted_first, wanted_count] = [*first, *count].map(|int| ir.convert(int, Scalar::UINT));
    let width = splat(ir, wanted_first, u32::BITS);
    let safe_first = ir.builtin(Builtin::Min, &[wanted_first, width]);
    let room = ir.binary(BinaryOp::Subtract, width, safe_first);
    let safe_count = ir.builtin(Builtin::Min, &[wanted_count, room]);
    [*first, *count] = [safe_first, safe_count].map(|uint| ir.convert(uint, Scalar::INT));
    ir.set_arguments(id, &arguments);
}

fn is_field_inside(ir: &Module<'_>, id: Value) -> bool {
    let &[.., first, count] = ir.arguments(id) else { return true };
    let field = ir.integer(first).zip(ir.integer(count));
    field.is_some_and(|(first, count)| first.saturating_add(count) <= u32::BITS)
}

/// Whether a component of the value may pass `test`.
fn may_have_component(ir: &Module<'_>, value: Value, test: impl Fn(u32) -> bool) -> bool {
    ir.scalars(value).is_none_or(|scalars| scalars.iter().any(|&bits| test(bits.as_u32())))
}

fn may_overflow(ir: &Module<'_>, left: Value, right: Value) -> bool {
    ir[right].ty.is_made_of(ScalarKind::Int)
        && may_have_component(ir, left, |bits| bits == LOWEST)
        && may_have_component(ir, right, |bits| bits == MINUS_ONE)
}

#[inline]
fn needs_guard(ir: &Module<'_>, id: Value) -> bool {
    match ir[id].op {
        Op::Binary(BinaryOp::Divide | BinaryOp::Remainder)
            if ir[id].ty.scalar().is_some_and(Scalar::is_integer) =>
        {
            let [left, right] = ir.operands(id);
            may_have_component(ir, right, |bits| bits == 0) || may_overflow(ir, left, right)
        }
        Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => {
            may_have_component(ir, ir.arguments(id)[1], |bits| bits > LONGEST_SHIFT)
        }
        Op::Builtin(Builtin::BitfieldExtract | Builtin::BitfieldInsert) => {
            HAS_NATIVE_SPECS && !is_field_inside(ir, id)
        }
        _ => false,
    }
}

fn splat(ir: &mut Builder<'_>, like: Value, bits: u32) -> Value {
    let ty = ir[like].ty;
    ir.splat(ty, Bits::from_u32(bits))
}

/// 1 in each component that has these bits, and else 0.
fn one_where_equal(ir: &mut Builder<'_>, value: Value, bits: u32) -> Value {
    let ty = ir[value].ty;
    let other = splat(ir, value, bits);
    let holds = ir.compare_each(BinaryOp::Equal, Builtin::Equal, [value, other]);
    ir.convert(holds, ty.scalar().unwrap_or(Scalar::INT))
}

fn safe_divisor(ir: &mut Builder<'_>, left: Value, right: Value) -> Value {
    let precision = ir[right].precision;
    let is_zero = one_where_equal(ir.at(precision), right, 0);
    let nonzero = ir.binary(BinaryOp::Add, right, is_zero);
    if !may_overflow(ir, left, right) {
        return nonzero;
    }
    let two = ir.int(2);
    let is_lowest = one_where_equal(ir, left, LOWEST);
    let is_minus_one = one_where_equal(ir, right, MINUS_ONE);
    // Each product has `right` in it, and so its precision.
    let mut correction = right;
    for factor in [two, is_lowest, is_minus_one] {
        correction = ir.binary(BinaryOp::Multiply, correction, factor);
    }
    ir.binary(BinaryOp::Subtract, nonzero, correction)
}
