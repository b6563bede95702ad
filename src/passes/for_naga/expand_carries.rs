//! Spells out the integer functions that give a second result, which WGSL lacks.
//!
//! ```text
//! sum = uaddCarry(x, y, carry);        =>   sum = x + y;  carry = uint(sum < x);
//! umulExtended(x, y, high, low);       =>   high = (the products of their halves);  low = x * y;
//! ```

use crate::ir::{Builder, Edit, Op, Value};
use crate::lang::BinaryOp::{Add, BitAnd, Less, Multiply, ShiftRight, Subtract};
use crate::lang::{Bits, Builtin, Feature, Precision, Scalar, ScalarKind};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "expand-carries", run: |ir, _| run(ir) };

const HALF_BITS: u32 = u32::BITS / 2;

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.features.has(Feature::BitFunctions) {
        return false;
    }
    ir.rewrite(|ir, id| match (ir[id].op, ir.arguments(id)) {
        (Op::Builtin(Builtin::AddCarry), &[x, y, carry]) => {
            let sum = ir.binary(Add, x, y);
            store_whether_less(ir, carry, [sum, x]);
            Edit::Replace(sum)
        }
        (Op::Builtin(Builtin::SubtractBorrow), &[x, y, borrow]) => {
            store_whether_less(ir, borrow, [x, y]);
            Edit::Replace(ir.binary(Subtract, x, y))
        }
        (Op::Builtin(Builtin::MultiplyExtended), &[x, y, high_place, low_place]) => {
            ir.at(Some(Precision::High));
            let high = match ir[x].ty.is_made_of(ScalarKind::Int) {
                true => signed_high_half(ir, x, y),
                false => high_half(ir, x, y),
            };
            let low = ir.binary(Multiply, x, y);
            ir.store(high_place, high);
            ir.store(low_place, low);
            Edit::Remove
        }
        _ => Edit::Keep,
    })
}

fn store_whether_less(ir: &mut Builder<'_>, place: Value, operands: [Value; 2]) {
    let is_less = ir.compare_each(Less, Builtin::LessThan, operands);
    let bit = ir.convert(is_less, Scalar::UINT);
    ir.store(place, bit);
}

/// The upper and the lower sixteen bits.
fn halves(ir: &mut Builder<'_>, number: Value) -> [Value; 2] {
    let ty = ir[number].ty;
    let shift = ir.splat(ty, Bits::from_u32(HALF_BITS));
    let mask = ir.splat(ty, Bits::from_u32(u16::MAX.into()));
    [ir.binary(ShiftRight, number, shift), ir.binary(BitAnd, number, mask)]
}

/// Long multiplication with digits of sixteen bits. A product of two, plus a third, never overflows.
fn high_half(ir: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let [x_upper, x_lower] = halves(ir, x);
    let [y_upper, y_lower] = halves(ir, y);
    let lowest = ir.binary(Multiply, x_lower, y_lower);
    let [carried, _] = halves(ir, lowest);
    let middle = multiply_add(ir, x_upper, y_lower, carried);
    let [first_carry, digit] = halves(ir, middle);
    let middle = multiply_add(ir, x_lower, y_upper, digit);
    let [second_carry, _] = halves(ir, middle);
    let carries = ir.binary(Add, first_carry, second_carry);
    multiply_add(ir, x_upper, y_upper, carries)
}

fn multiply_add(ir: &mut Builder<'_>, x: Value, y: Value, addend: Value) -> Value {
    let product = ir.binary(Multiply, x, y);
    ir.binary(Add, product, addend)
}

/// Read as unsigned, a negative factor is 2³² too large, which adds the other to the high half.
fn signed_high_half(ir: &mut Builder<'_>, x: Value, y: Value) -> Value {
    let [x_bits, y_bits] = [x, y].map(|factor| ir.convert(factor, Scalar::UINT));
    let unsigned = high_half(ir, x_bits, y_bits);
    let mut high = ir.convert(unsigned, Scalar::INT);
    let ty = ir[x].ty;
    let to_sign = ir.splat(ty, Bits::from_u32(u32::BITS - 1));
    for (factor, other) in [(x, y), (y, x)] {
        let ones_if_negative = ir.binary(ShiftRight, factor, to_sign);
        let excess = ir.binary(BitAnd, ones_if_negative, other);
        high = ir.binary(Subtract, high, excess);
    }
    high
}
