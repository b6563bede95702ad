//! Hiding a constant from WGSL, which evaluates what it can while compiling. It refuses constant
//! operands for which a result is undefined, where GLSL gives some value.

use super::{Emitter, Expr};
use crate::ir::{Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Scalar, Type};
use crate::source::Name;

impl Emitter<'_> {
    /// The same value, but no constant expression.
    pub(super) fn through_variable(&mut self, ty: Type, value: Expr) -> Expr {
        let variable = self.variable(Name::EMPTY, ty);
        self.store(variable, value);
        self.load(variable)
    }

    /// The position of the operand that must not be a constant expression.
    pub(super) fn operand_to_hide(&mut self, id: Value, are_all_constant: bool) -> Option<usize> {
        const RIGHT: usize = 1;
        let ir = self.ir;
        let arguments = ir.arguments(id);
        let is_integer = ir[id].ty.scalar().is_some_and(Scalar::is_integer);
        let (at, is_safe) = match ir[id].op {
            // The builder has not folded it, so it may have no defined or finite result.
            Op::Binary(_) | Op::Builtin(_) | Op::Convert | Op::Unary(_) if are_all_constant => {
                return Some(arguments.len() - 1);
            }
            Op::Binary(BinaryOp::Divide | BinaryOp::Remainder) if is_integer => {
                (RIGHT, always_passes(ir, arguments[RIGHT], |divisor| divisor != 0))
            }
            Op::Binary(BinaryOp::ShiftLeft | BinaryOp::ShiftRight) => {
                (RIGHT, always_passes(ir, arguments[RIGHT], |shift| shift < u32::BITS))
            }
            // The count of bits and the exponent must be in range.
            Op::Builtin(Builtin::BitfieldExtract | Builtin::BitfieldInsert) => {
                let &[.., offset, count] = arguments else { return None };
                let end = ir.integer(offset).zip(ir.integer(count));
                let fits =
                    end.is_some_and(|(offset, count)| offset.saturating_add(count) <= u32::BITS);
                (arguments.len() - 1, fits || !self.translated(offset).is_constant)
            }
            Op::Builtin(Builtin::Ldexp) => {
                (RIGHT, always_passes(ir, arguments[RIGHT], |power| power as i32 <= f32::MAX_EXP))
            }
            // `clamp(x, low, high)`
            Op::Builtin(Builtin::Clamp) => {
                (1, self.are_safe_bounds(id, arguments[1], arguments[2]))
            }
            // `smoothstep(low, high, x)`
            Op::Builtin(Builtin::Smoothstep) => {
                (0, self.are_safe_bounds(id, arguments[0], arguments[1]))
            }
            _ => return None,
        };
        (!is_safe && self.translated(arguments[at]).is_constant).then_some(at)
    }

    /// Whether WGSL cannot compare the bounds of the instruction `id`, or finds them in order.
    fn are_safe_bounds(&mut self, id: Value, low: Value, high: Value) -> bool {
        if !self.translated(high).is_constant {
            return true;
        }
        let (Some(lows), Some(highs)) = (self.ir.scalars(low), self.ir.scalars(high)) else {
            return false;
        };
        let scalar = self.ir[id].ty.scalar().unwrap_or(Scalar::UINT);
        let number = |bits: Bits| bits.as_number(scalar);
        lows.iter().zip(highs).all(|(&low, &high)| number(low) < number(high))
    }
}

/// Whether the value is a constant, each of whose integers passes the test.
fn always_passes(ir: &Module<'_>, value: Value, test: fn(u32) -> bool) -> bool {
    ir.scalars(value).is_some_and(|scalars| scalars.iter().all(|&bits| test(bits.as_u32())))
}
