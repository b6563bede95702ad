//! Adding instructions to the end of the block that is being built.
//!
//! The builder gives every instruction the form that [`Op`] describes, and adds none whose result
//! it knows already.

use std::ops::{Deref, DerefMut};

use super::growth::Growth;
use super::{Block, Class, Declaration, Global, Instruction, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Scalar, ScalarKind, Swizzle, Type, UnaryOp};
use crate::source::{Id, Name, Span};

/// Few shaders have more instructions than this in all their open blocks.
const USUAL_OPEN_CODE: usize = 240;

pub(crate) struct Builder<'a> {
    pub module: Module<'a>,
    /// The span of the instructions that follow.
    pub span: Span,
    /// The precision of the operations and locals that follow.
    pub(super) precision: Option<Precision>,
    /// The code so far of each block that is open, the innermost last.
    pub(super) code: Vec<Value>,
    /// By value: what stands for it from here on. It is empty between passes.
    pub(super) replacements: Vec<Option<Value>>,
    /// The block that is being rewritten.
    pub(super) block: Id<Block>,
    pub(super) growth: Growth,
}

impl<'a> Builder<'a> {
    pub fn new(module: Module<'a>) -> Self {
        Self {
            module,
            span: Span::default(),
            precision: None,
            code: Vec::with_capacity(USUAL_OPEN_CODE),
            replacements: Vec::new(),
            block: Id::new(0),
            growth: Growth::default(),
        }
    }

    /// Sets the precision of the operations and locals that follow. A load or a part of something
    /// has the precision of that thing instead.
    #[inline]
    pub fn at(&mut self, precision: Option<Precision>) -> &mut Self {
        self.precision = precision;
        self
    }

    /// Makes an instruction just as it is given. It stands in no block yet.
    #[inline(always)]
    pub fn add(
        &mut self,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        let module = &mut self.module;
        module.landmarks |= module.landmarks_of(op, ty, arguments);
        let arguments = module.values.push(arguments.iter().copied());
        module.instructions.push(Instruction { op, ty, precision, arguments, span: self.span })
    }

    /// Puts an instruction that stands in no block at the end of the open one.
    #[inline]
    pub fn append(&mut self, id: Value) {
        self.code.push(id);
    }

    /// Declares a global, and gives its place.
    pub fn add_global(
        &mut self,
        name: Name,
        ty: Type,
        precision: Option<Precision>,
        class: Class,
    ) -> Value {
        let id = Id::new(self.globals.len());
        let place = self.add(Op::Global(id), ty, precision, &[]);
        let declaration = Declaration::default();
        self.globals.push(Global { name, place, class, initial: None, declaration });
        self.declared.push(id);
        place
    }

    /// The same for one that the source does not have. It is `highp`.
    pub fn make_global(&mut self, name: impl Into<String>, ty: Type, class: Class) -> Value {
        let name = self.make_name(name.into());
        self.add_global(name, ty, Some(Precision::High), class)
    }

    /// Adds an instruction to the open block, unless its result is known.
    #[inline]
    pub fn emit(&mut self, op: Op, ty: Type, arguments: &[Value]) -> Value {
        self.emit_at(op, ty, self.precision, arguments)
    }

    /// The same at a precision of its own.
    pub(super) fn emit_at(
        &mut self,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        self.emit_inlined(op, ty, precision, arguments)
    }

    /// The same for the commonest operations. Each gets a copy, in which only its own cases are left.
    #[inline(always)]
    pub(super) fn emit_inlined(
        &mut self,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        if let Some(known) = self.simplify(op, ty, arguments) {
            return known;
        }
        let has_precision = if ty.is_made_of(ScalarKind::Bool) {
            // A comparison has that of the numbers that it compares.
            let is_number = |&operand: &Value| !self[operand].ty.is_made_of(ScalarKind::Bool);
            matches!(op, Op::Binary(_) | Op::Builtin(_)) && arguments.first().is_some_and(is_number)
        } else {
            ty != Type::VOID
        };
        let id = self.add(op, ty, if has_precision { precision } else { None }, arguments);
        self.append(id);
        id
    }

    pub fn local(&mut self, name: Name, ty: Type, initial: Option<Value>) -> Value {
        self.emit_inlined(Op::Local(name), ty, self.precision, initial.as_slice())
    }

    /// What a place holds. A value, or a sampler, is given back as it is.
    #[inline(always)]
    pub fn load(&mut self, place: Value) -> Value {
        if self[place].op.is_place() { self.load_place(place) } else { place }
    }

    #[inline(never)]
    fn load_place(&mut self, place: Value) -> Value {
        let Instruction { ty, precision, .. } = self[place];
        if ty.is_opaque() { place } else { self.emit_inlined(Op::Load, ty, precision, &[place]) }
    }

    pub fn store(&mut self, place: Value, value: Value) {
        self.emit_inlined(Op::Store, Type::VOID, None, &[place, value]);
    }

    /// A part of a place, as a place, or of a value, as a value.
    pub fn index(&mut self, whole: Value, index: Value) -> Value {
        match self.known_index(whole, index) {
            Some(at) => self.part(whole, at),
            // Only the fields of a struct differ from each other, and those take a constant.
            None => self.subscript(whole, index, 0),
        }
    }

    /// The same by the part's number. A number past the last part stands for the last.
    pub fn part(&mut self, whole: Value, at: u32) -> Value {
        let Instruction { op, ty, .. } = self[whole];
        let at = at.min(self.types.part_count(ty) - 1);
        if ty.is_vector() && !op.is_place() {
            return self.swizzle(whole, Swizzle::new([at as u8]));
        }
        let index = self.int(at);
        self.subscript(whole, index, at)
    }

    /// The result has the type and precision of the part with the number `at`.
    fn subscript(&mut self, whole: Value, index: Value, at: u32) -> Value {
        let Instruction { op, ty, precision, .. } = self[whole];
        let (ty, precision) = match self.types.fields(ty).get(at as usize) {
            Some(field) => (field.ty, field.precision),
            None => (self.types.part(ty, at), precision),
        };
        if op.is_place() {
            self.emit_inlined(Op::Access, ty, precision, &[whole, index])
        } else {
            self.emit_at(Op::Extract, ty, precision, &[whole, index])
        }
    }

    /// A constant index, brought into range.
    pub(super) fn known_index(&self, whole: Value, index: Value) -> Option<u32> {
        let bits = self.scalar(index)?;
        if self[index].ty == Type::INT && bits.as_i32() < 0 {
            return Some(0);
        }
        Some(bits.as_u32().min(self.types.part_count(self[whole].ty) - 1))
    }

    pub fn swizzle(&mut self, vector: Value, swizzle: Swizzle) -> Value {
        let Instruction { ty, precision, .. } = self[vector];
        let ty = ty.resized(swizzle.components().len() as u8);
        self.emit_inlined(Op::Swizzle(swizzle), ty, precision, &[vector])
    }

    /// `v.zx[i]` is `v[ivec2(2, 0)[i]]`, and this gives that subscript.
    pub fn index_through(&mut self, swizzle: Swizzle, index: Value) -> Value {
        let picked = swizzle.components();
        let mut numbers = [Bits::ZERO; 4];
        for (number, &component) in numbers.iter_mut().zip(picked) {
            *number = Bits::from_u32(component.into());
        }
        let ty = Type::INT.resized(picked.len() as u8);
        let components = self.constant(ty, &numbers[..picked.len()]);
        self.index(components, index)
    }

    pub fn insert(&mut self, vector: Value, swizzle: Swizzle, components: Value) -> Value {
        let Instruction { ty, precision, .. } = self[vector];
        self.emit_at(Op::Insert(swizzle), ty, precision, &[vector, components])
    }

    /// A scalar as a vector as long as `like`. Anything else is given back as it is.
    #[inline]
    pub fn spread(&mut self, value: Value, like: Type) -> Value {
        let Instruction { ty, precision, .. } = self[value];
        if ty == like || !like.is_vector() || !ty.is_scalar() {
            return value;
        }
        self.emit_at(Op::Construct, ty.resized(like.rows()), precision, &[value])
    }

    /// The same components as another scalar type.
    #[inline]
    pub fn convert(&mut self, value: Value, to: Scalar) -> Value {
        let from = self[value].ty;
        if from.scalar() == Some(to) {
            return value;
        }
        self.emit(Op::Convert, Type::vector(to, from.rows()), &[value])
    }

    /// The same bits, as the scalar type that `like` has.
    pub fn reinterpret(&mut self, value: Value, like: Type) -> Value {
        let from = self[value].ty;
        let op = match (from.scalar(), like.scalar()) {
            (Some(Scalar::FLOAT), Some(Scalar::INT)) => Op::Builtin(Builtin::FloatBitsToInt),
            (Some(Scalar::FLOAT), Some(Scalar::UINT)) => Op::Builtin(Builtin::FloatBitsToUint),
            (Some(Scalar::INT), Some(Scalar::FLOAT)) => Op::Builtin(Builtin::IntBitsToFloat),
            (Some(Scalar::UINT), Some(Scalar::FLOAT)) => Op::Builtin(Builtin::UintBitsToFloat),
            // A conversion between integers keeps the bits.
            _ => Op::Convert,
        };
        self.emit(op, like.resized(from.rows()), &[value])
    }

    /// A texel's coordinates plus an offset, which has no component for an array's layer.
    pub fn offset_texel(&mut self, texel: Value, mut offset: Value) -> Value {
        let ty = self[texel].ty;
        if self[offset].ty != ty {
            let same_layer = self.int(0);
            offset = self.emit(Op::Construct, ty, &[offset, same_layer]);
        }
        self.binary(BinaryOp::Add, texel, offset)
    }

    pub fn unary(&mut self, op: UnaryOp, operand: Value) -> Value {
        self.emit(Op::Unary(op), self[operand].ty, &[operand])
    }

    pub fn binary(&mut self, op: BinaryOp, left: Value, right: Value) -> Value {
        // Arrays and structs have no operators but the comparisons.
        let ty = op.result(self[left].ty, self[right].ty).unwrap_or(Type::BOOL);
        self.typed_binary(op, ty, left, right)
    }

    /// The same, for a caller that knows the type of the result.
    pub fn typed_binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Value {
        // The IR has a scalar beside a vector only in a `float` product.
        let keeps_scalar = op == BinaryOp::Multiply && ty.is_made_of(ScalarKind::Float);
        let mut operands = [left, right];
        if !keeps_scalar && ty.is_vector() {
            operands = [self.spread(left, ty), self.spread(right, ty)];
        }
        self.emit_inlined(Op::Binary(op), ty, self.precision, &operands)
    }

    /// Compares component by component: scalars with `operator`, and vectors with `function`.
    pub fn compare_each(
        &mut self,
        operator: BinaryOp,
        function: Builtin,
        operands: [Value; 2],
    ) -> Value {
        let ty = self[operands[0]].ty;
        let op = if ty.is_scalar() { Op::Binary(operator) } else { Op::Builtin(function) };
        self.emit(op, Type::vector(Scalar::BOOL, ty.rows()), &operands)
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
