//! The instructions whose result is a constant, or a value that exists already.

use super::{Class, Global, Module, Op, Value};
use crate::lang::fold::{self, Folded};
use crate::lang::{Bits, ScalarKind, Swizzle, Type};

/// A larger part of a constant is left where it is.
const MOST_COPIED: usize = 256;

impl Module<'_> {
    /// What an instruction would give, if it need not be run to find out.
    #[inline]
    pub fn simplify(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Option<Value> {
        let &first = arguments.first()?;
        match op {
            Op::Convert | Op::Construct if self[first].ty == ty => Some(first),
            Op::Swizzle(swizzle) if self[first].ty == ty && swizzle.is_in_order() => Some(first),
            Op::Select => {
                let condition = self.truth(first)?;
                Some(arguments[if condition { 1 } else { 2 }])
            }
            Op::Extract => self.known_part(first, self.integer(arguments[1])?, ty),
            Op::Binary(_) | Op::Builtin(_) if !self.may_fold(ty) => None,
            _ if arguments.iter().all(|&id| matches!(self[id].op, Op::Constant(_))) => {
                // The target decides what the language leaves open, as it would without folding.
                let folded = self.evaluate(op, ty, arguments).filter(|it| !it.undefined)?;
                Some(self.constant(ty, folded.bits()))
            }
            _ => None,
        }
    }

    /// The same for a pure instruction that exists.
    pub fn simplified(&mut self, id: Value) -> Option<Value> {
        let (instruction, mut few) = (self[id], [id; 4]);
        let arguments = few.get_mut(..instruction.arguments.len())?;
        arguments.copy_from_slice(self.arguments(id));
        self.simplify(instruction.op, instruction.ty, arguments)
    }

    /// Stops the folding of float arithmetic if any output is invariant. What the optimiser can
    /// fold depends on the rest of the shader, and the device may round differently.
    pub fn protect_invariance(&mut self) {
        let is_invariant =
            |(_, it): (_, Global)| matches!(it.class, Class::Output(port) if port.invariant);
        let has_invariant_output = self.declared_globals().any(is_invariant);
        self.folds_floats = !has_invariant_output;
    }

    /// Whether arithmetic with a result of this type may be folded.
    #[inline]
    pub fn may_fold(&self, ty: Type) -> bool {
        self.folds_floats || !ty.is_made_of(ScalarKind::Float)
    }

    fn known_part(&mut self, whole: Value, at: u32, ty: Type) -> Option<Value> {
        match self[whole].op {
            Op::Construct => Some(self.arguments(whole)[at as usize]),
            Op::Zero => Some(self.zero(ty)),
            Op::Constant(_) => {
                let start = self.types.first_scalar(self[whole].ty, at) as usize;
                let mut room = [Bits::ZERO; MOST_COPIED];
                let part = room.get_mut(..self.types.contents(ty).scalars as usize)?;
                part.copy_from_slice(&self.scalars(whole)?[start..][..part.len()]);
                Some(self.constant(ty, part))
            }
            _ => None,
        }
    }

    fn evaluate(&self, op: Op, ty: Type, arguments: &[Value]) -> Option<Folded> {
        let mut operands = [self.operand(arguments[0])?; 4];
        let operands = operands.get_mut(..arguments.len())?;
        for (operand, &argument) in operands.iter_mut().zip(arguments) {
            *operand = self.operand(argument)?;
        }
        match (op, &*operands) {
            (Op::Unary(op), &[operand]) => Some(fold::unary(op, operand)),
            (Op::Binary(op), &[left, right]) => Some(fold::binary(op, left, right)),
            (Op::Builtin(function), _) => fold::builtin(function, operands),
            (Op::Convert | Op::Construct, _) => {
                Some(fold::construct(ty.shape()?, operands.iter().copied()))
            }
            (Op::Swizzle(swizzle), &[vector]) => Some(picked(vector.bits, swizzle)),
            (Op::Insert(swizzle), &[vector, new]) => {
                Some(Folded::exact(vector.bits.len(), |at| match swizzle.position(at as u8) {
                    Some(position) => new.bits[position],
                    None => vector.bits[at],
                }))
            }
            _ => None,
        }
    }
}

fn picked(bits: &[Bits], swizzle: Swizzle) -> Folded {
    let components = swizzle.components();
    Folded::exact(components.len(), |at| bits[usize::from(components[at])])
}
