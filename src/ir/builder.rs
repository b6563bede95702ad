//! Adding instructions to the end of the block that is being built.
//!
//! The builder gives every instruction the form that [`Op`] describes, and adds none whose result
//! it knows already.

use std::ops::{Deref, DerefMut};

use super::{Block, Module, Op, TooLarge, Value};
use crate::lang::limits::{GROWTH_BUDGET, IR_INSTRUCTIONS, PICKED_OPERANDS};
use crate::lang::{BinaryOp, Builtin, Precision, Scalar, ScalarKind, Swizzle, Type, UnaryOp};
use crate::source::{Id, Name};

/// The cases multiply with each sampler that one call picks. This is two picks among 64.
const MOST_CASES: usize = 1 << 12;

pub(crate) struct Builder<'a> {
    pub module: Module<'a>,
    /// The code so far of each block that is open, the innermost last.
    pub(super) code: Vec<Value>,
    /// By value: what now stands for it. It is empty between passes.
    pub(super) replacements: Vec<Option<Value>>,
    pub(super) precision: Option<Precision>,
    /// The block that is being rewritten.
    pub(super) block: Id<Block>,
    /// How many more instructions the passes that are free to decline may add.
    budget: usize,
    picked_operands: usize,
    verdict: Result<(), TooLarge>,
}

impl<'a> Builder<'a> {
    pub fn new(module: Module<'a>) -> Self {
        Self {
            module,
            code: Vec::with_capacity(256),
            replacements: Vec::new(),
            precision: None,
            block: Id::new(0),
            budget: GROWTH_BUDGET,
            picked_operands: 0,
            verdict: Ok(()),
        }
    }

    /// Takes so many `instructions` from the growth budget, if it has them.
    pub fn afford(&mut self, instructions: usize) -> bool {
        let left = self.budget.checked_sub(instructions);
        self.budget = left.unwrap_or(self.budget);
        left.is_some()
    }

    /// Gives up on the shader if it needs too many of something. The pass may then stop halfway.
    pub fn require(&mut self, what: &'static str, count: usize, most: usize) -> Option<()> {
        self.verdict = self.verdict.and(TooLarge::check(what, count, most));
        self.check_size().ok()
    }

    /// Requires room to repeat so many `operands` in nested `switch`es with these `lengths`. That
    /// bounds their depth too.
    pub fn require_cases(&mut self, operands: usize, lengths: impl Iterator<Item = u32>) {
        let cases = lengths.fold(1, |all: usize, length| all.saturating_mul(length as usize));
        self.require("cases to pick the samplers of one call", cases, MOST_CASES);
        let repeated = operands.saturating_mul(cases);
        self.picked_operands = self.picked_operands.saturating_add(repeated - operands);
        self.require("operands to pick samplers", self.picked_operands, PICKED_OPERANDS);
    }

    /// A pass that cannot decline stops adding code once this fails.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        self.verdict?;
        TooLarge::check("instructions", self.instructions.len(), IR_INSTRUCTIONS)?;
        TooLarge::check("operands", self.values.total_len(), IR_INSTRUCTIONS * 8)
    }

    /// Sets the precision of the operations and locals that follow. A load or a part of something
    /// has the precision of that thing instead.
    #[inline]
    pub fn at(&mut self, precision: Option<Precision>) -> &mut Self {
        self.precision = precision;
        self
    }

    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Value {
        self.emit_at(op, ty, self.precision, arguments)
    }

    pub(super) fn emit_at(
        &mut self,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        if let Some(known) = self.simplify(op, ty, arguments) {
            return known;
        }
        let has_precision = match ty.scalar() {
            Some(Scalar::BOOL) => {
                let compares = matches!(op, Op::Binary(_) | Op::Builtin(_));
                compares && !self[arguments[0]].ty.is_made_of(ScalarKind::Bool)
            }
            _ => ty != Type::VOID,
        };
        let precision = precision.filter(|_| has_precision);
        let id = self.module.add(op, ty, precision, arguments);
        self.code.push(id);
        id
    }

    /// Adds an instruction that exists, and stands in no block.
    pub fn append(&mut self, id: Value) {
        self.code.push(id);
    }

    pub fn local(&mut self, name: Name, ty: Type, initial: Option<Value>) -> Value {
        self.emit(Op::Local(name), ty, initial.as_slice())
    }

    /// What a place holds. A value, or a sampler, is given back as it is.
    #[inline]
    pub fn load(&mut self, place: Value) -> Value {
        let held = self[place];
        match held.op.is_place() && held.ty.as_image().is_none() {
            true => self.emit_at(Op::Load, held.ty, held.precision, &[place]),
            false => place,
        }
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.emit(Op::Store, Type::VOID, &[place, value]);
    }

    /// A part of a place, as a place, or of a value, as a value.
    pub fn index(&mut self, whole: Value, mut index: Value) -> Value {
        let base = self[whole];
        let known = self.known_index(whole, index);
        if let Some(at) = known {
            if base.ty.is_vector() && !base.op.is_place() {
                return self.swizzle(whole, Swizzle::new([at as u8]));
            }
            index = self.int(at);
        }
        let at = known.unwrap_or(0);
        let field = self.types.fields(base.ty).get(at as usize);
        let precision = field.map_or(base.precision, |field| field.precision);
        let op = if base.op.is_place() { Op::Access } else { Op::Extract };
        self.emit_at(op, self.types.part(base.ty, at), precision, &[whole, index])
    }

    /// A constant index, brought into range.
    pub(super) fn known_index(&self, whole: Value, index: Value) -> Option<u32> {
        let bits = self.integer(index)?;
        let is_negative = self[index].ty == Type::INT && (bits as i32) < 0;
        Some(if is_negative { 0 } else { bits.min(self.types.part_count(self[whole].ty) - 1) })
    }

    pub fn part(&mut self, whole: Value, at: u32) -> Value {
        let index = self.int(at);
        self.index(whole, index)
    }

    pub fn swizzle(&mut self, vector: Value, swizzle: Swizzle) -> Value {
        let base = self[vector];
        let ty = base.ty.resized(swizzle.components().len() as u8);
        self.emit_at(Op::Swizzle(swizzle), ty, base.precision, &[vector])
    }

    pub fn insert(&mut self, vector: Value, swizzle: Swizzle, components: Value) -> Value {
        let base = self[vector];
        self.emit_at(Op::Insert(swizzle), base.ty, base.precision, &[vector, components])
    }

    /// A scalar as a vector as long as `like`. Anything else is given back as it is.
    pub fn spread(&mut self, value: Value, like: Type) -> Value {
        let scalar = self[value];
        if !(like.is_vector() && scalar.ty.is_scalar()) {
            return value;
        }
        let ty = scalar.ty.resized(like.rows());
        self.emit_at(Op::Construct, ty, scalar.precision, &[value])
    }

    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        self.emit(Op::Convert, Type::vector(to, self[value].ty.rows()), &[value])
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        self.emit(Op::Unary(op), self[operand].ty, &[operand])
    }

    pub fn binary(&mut self, op: BinaryOp, mut left: Value, mut right: Value) -> Value {
        // Arrays and structs have no operators but the comparisons.
        let ty = op.result(self[left].ty, self[right].ty).unwrap_or(Type::BOOL);
        if op != BinaryOp::Multiply || !ty.is_made_of(ScalarKind::Float) {
            (left, right) = (self.spread(left, ty), self.spread(right, ty));
        }
        self.emit(Op::Binary(op), ty, &[left, right])
    }

    /// A built-in function whose result is like its first argument.
    pub fn builtin(&mut self, function: Builtin, arguments: &[Value]) -> Value {
        self.emit(Op::Builtin(function), self[arguments[0]].ty, arguments)
    }

    pub fn select(&mut self, condition: Value, then: Value, otherwise: Value) -> Value {
        self.emit(Op::Select, self[then].ty, &[condition, then, otherwise])
    }
}

impl<'a> Deref for Builder<'a> {
    type Target = Module<'a>;

    #[inline]
    fn deref(&self) -> &Module<'a> {
        &self.module
    }
}

impl DerefMut for Builder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.module
    }
}
