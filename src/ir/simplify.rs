//! The instructions whose result is a constant, or a value that exists already.

use super::{Class, Module, Op, Value};
use crate::lang::fold::{self, Folded, Operand};
use crate::lang::{Bits, ScalarKind, Type};

/// A part of a constant with more scalars than this is left where it is.
const MOST_COPIED: usize = 256;

/// An operation with more operands than this is not evaluated. A `vec4` or a `mat4` has so many.
const MOST_OPERANDS: usize = 4;

impl Module<'_> {
    /// What an instruction would give, if it need not be run to find out.
    #[inline(always)]
    pub fn simplify(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Option<Value> {
        let &first = arguments.first().filter(|_| op.is_pure())?;
        match op {
            Op::Convert | Op::Construct if self[first].ty == ty => Some(first),
            Op::Swizzle(swizzle) if self[first].ty == ty && swizzle.is_in_order() => Some(first),
            Op::Select => Some(if self.truth(first)? { arguments[1] } else { arguments[2] }),
            Op::Extract => self.known_part(first, self.integer(arguments[1])?, ty),
            _ if arguments.iter().all(|&argument| self[argument].op.is_constant()) => {
                self.fold(op, ty, arguments)
            }
            _ => None,
        }
    }

    /// The same for an instruction that exists.
    pub fn simplified(&mut self, id: Value) -> Option<Value> {
        // The arguments are copied, since a new constant changes the module.
        let mut room = [id; MOST_OPERANDS];
        let arguments = room.get_mut(..self[id].arguments.len())?;
        arguments.copy_from_slice(self.arguments(id));
        self.simplify(self[id].op, self[id].ty, arguments)
    }

    /// Stops the folding of float arithmetic if any output is invariant, or anything is `precise`. What the optimiser can
    /// fold depends on the rest of the shader, and the device may round differently.
    pub fn protect_invariance(&mut self) {
        let is_invariant_output = |class| matches!(class, Class::Output(port) if port.invariant);
        let has_any = self.declared_globals().any(|(_, global)| is_invariant_output(global.class));
        self.folds_floats = !has_any && !self.modes.is_precise;
    }

    /// Whether arithmetic with a result of this type may be folded.
    #[inline]
    pub fn may_fold(&self, ty: Type) -> bool {
        self.folds_floats || !ty.is_made_of(ScalarKind::Float)
    }

    /// The part with the number `at` and the type `ty`, if the whole is a constructor or a constant.
    fn known_part(&mut self, whole: Value, at: u32, ty: Type) -> Option<Value> {
        match self[whole].op {
            // A matrix that is made from scalars has no column among its arguments.
            Op::Construct => {
                Some(self.arguments(whole)[at as usize]).filter(|&part| self[part].ty == ty)
            }
            Op::Zero => Some(self.zero(ty)),
            Op::Constant(_) => {
                let (_, part) = self.types.constant_part(self[whole].ty, self.scalars(whole)?, at);
                let mut room = [Bits::ZERO; MOST_COPIED];
                let copy = room.get_mut(..part.len())?;
                copy.copy_from_slice(part);
                Some(self.constant(ty, copy))
            }
            _ => None,
        }
    }

    /// The result of an operation on constants.
    fn fold(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Option<Value> {
        let is_arithmetic = matches!(op, Op::Binary(_) | Op::Builtin(_));
        if is_arithmetic && !self.may_fold(ty) {
            return None;
        }
        let mut room = [self.operand(arguments[0])?; MOST_OPERANDS];
        let operands = room.get_mut(..arguments.len())?;
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            *operand = self.operand(argument)?;
        }
        // The target decides what the language leaves open, as it would without folding.
        let folded = evaluate(op, ty, operands).filter(|folded| !folded.is_undefined())?;
        Some(self.constant(ty, folded.bits()))
    }
}

/// `None` for an operation that the evaluator does not know.
pub(crate) fn evaluate(op: Op, ty: Type, operands: &[Operand<'_>]) -> Option<Folded> {
    match (op, operands) {
        (Op::Unary(op), &[operand]) => Some(fold::unary(op, operand)),
        (Op::Binary(op), &[left, right]) => Some(fold::binary(op, left, right)),
        (Op::Builtin(function), _) => fold::builtin(function, operands),
        (Op::Convert | Op::Construct, _) => {
            Some(fold::construct(ty.shape()?, operands.iter().copied()))
        }
        (Op::Swizzle(swizzle), &[vector]) => {
            let picked = swizzle.components();
            Some(Folded::exact(picked.len(), |at| vector.bits[usize::from(picked[at])]))
        }
        (Op::Insert(swizzle), &[vector, new]) => {
            Some(Folded::exact(vector.bits.len(), |at| match swizzle.position(at as u8) {
                Some(position) => new.bits[position],
                None => vector.bits[at],
            }))
        }
        _ => None,
    }
}
