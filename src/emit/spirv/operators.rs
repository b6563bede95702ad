//! Operators, conversions, constructors and swizzles.

use rspirv::spirv::Op as Opcode;

use super::{Emitter, Word};
use crate::ir::Value;
use crate::lang::{BinaryOp, Bits, Scalar, Swizzle, Type, UnaryOp};

/// The instruction for an operator that works on each component.
#[rustfmt::skip]
pub(super) fn opcode(op: BinaryOp, scalar: Scalar) -> Opcode {
    use Opcode::*;
    let [float, int, uint, boolean] = match op {
        BinaryOp::Add          => [FAdd, IAdd, IAdd, Nop],
        BinaryOp::Subtract     => [FSub, ISub, ISub, Nop],
        BinaryOp::Multiply     => [FMul, IMul, IMul, Nop],
        BinaryOp::Divide       => [FDiv, SDiv, UDiv, Nop],
        BinaryOp::Remainder    => [FMod, SMod, UMod, Nop],
        BinaryOp::ShiftLeft    => [ShiftLeftLogical; 4],
        BinaryOp::ShiftRight   => [Nop, ShiftRightArithmetic, ShiftRightLogical, Nop],
        BinaryOp::BitAnd       => [BitwiseAnd; 4],
        BinaryOp::BitOr        => [BitwiseOr; 4],
        BinaryOp::BitXor       => [BitwiseXor; 4],
        BinaryOp::Less         => [FOrdLessThan, SLessThan, ULessThan, Nop],
        BinaryOp::LessEqual    => [FOrdLessThanEqual, SLessThanEqual, ULessThanEqual, Nop],
        BinaryOp::Greater      => [FOrdGreaterThan, SGreaterThan, UGreaterThan, Nop],
        BinaryOp::GreaterEqual => [FOrdGreaterThanEqual, SGreaterThanEqual, UGreaterThanEqual, Nop],
        BinaryOp::Equal        => [FOrdEqual, IEqual, IEqual, LogicalEqual],
        BinaryOp::NotEqual     => [FUnordNotEqual, INotEqual, INotEqual, LogicalNotEqual],
        BinaryOp::And          => [LogicalAnd; 4],
        BinaryOp::Or           => [LogicalOr; 4],
        BinaryOp::Xor          => [LogicalNotEqual; 4],
    };
    [float, int, uint, boolean][scalar.kind as usize]
}

impl Emitter<'_> {
    pub(super) fn scalar_of(&self, value: Value) -> Scalar {
        self.ir[value].ty.scalar().unwrap_or(Scalar::FLOAT)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, operand: Value) -> Word {
        let opcode = match (op, self.scalar_of(operand)) {
            (UnaryOp::Negate, Scalar::FLOAT) => Opcode::FNegate,
            (UnaryOp::Negate, _) => Opcode::SNegate,
            (UnaryOp::Not, _) => Opcode::LogicalNot,
            (UnaryOp::Complement, _) => Opcode::Not,
            (UnaryOp::Plus, _) => Opcode::CopyObject,
        };
        self.componentwise(opcode, ty, [operand])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Word {
        let (left_ty, opcode) = (self.ir[left].ty, opcode(op, self.scalar_of(left)));
        match op {
            BinaryOp::Multiply if opcode == Opcode::FMul => self.product(ty, left, right),
            BinaryOp::Equal | BinaryOp::NotEqual if left_ty.is_vector() => {
                let each = Type::vector(Scalar::BOOL, left_ty.rows());
                let each = self.componentwise(opcode, each, [left, right]);
                self.op(if op == BinaryOp::Equal { Opcode::All } else { Opcode::Any }, ty, &[each])
            }
            _ => self.componentwise(opcode, ty, [left, right]),
        }
    }

    fn product(&mut self, ty: Type, left: Value, right: Value) -> Word {
        let rank = |value: Value| {
            let ty = self.ir[value].ty;
            u8::from(!ty.is_scalar()) + u8::from(ty.is_matrix())
        };
        let (opcode, operands) = match (rank(left), rank(right)) {
            (2, 2) => (Opcode::MatrixTimesMatrix, [left, right]),
            (2, 1) => (Opcode::MatrixTimesVector, [left, right]),
            (1, 2) => (Opcode::VectorTimesMatrix, [left, right]),
            (2, 0) => (Opcode::MatrixTimesScalar, [left, right]),
            (0, 2) => (Opcode::MatrixTimesScalar, [right, left]),
            (1, 0) => (Opcode::VectorTimesScalar, [left, right]),
            (0, 1) => (Opcode::VectorTimesScalar, [right, left]),
            _ => (Opcode::FMul, [left, right]),
        };
        let operands = operands.map(|value| self.id(value));
        self.op(opcode, ty, &operands)
    }

    /// Applies an instruction that takes no matrix, column by column if need be.
    pub(super) fn componentwise<const N: usize>(
        &mut self,
        opcode: Opcode,
        ty: Type,
        operands: [Value; N],
    ) -> Word {
        if !ty.is_matrix() {
            let operands = operands.map(|value| self.id(value));
            return self.op(opcode, ty, &operands);
        }
        let (column, count) = (self.ir.types.part(ty, 0), self.ir.types.part_count(ty));
        let operands = operands.map(|value| match self.ir[value].ty.is_matrix() {
            true => (self.id(value), true),
            false => (self.splat(column, value), false),
        });
        let mut columns = [0; 4];
        for (at, result) in (0..count).zip(&mut columns) {
            let parts = operands.map(|(id, is_matrix)| match is_matrix {
                true => self.op(Opcode::CompositeExtract, column, &[id, at]),
                false => id,
            });
            *result = self.op(opcode, column, &parts);
        }
        self.op(Opcode::CompositeConstruct, ty, &columns[..count as usize])
    }

    fn splat(&mut self, vector: Type, scalar: Value) -> Word {
        let components = [self.id(scalar); 4];
        self.op(Opcode::CompositeConstruct, vector, &components[..vector.rows().into()])
    }

    pub(super) fn convert(&mut self, operand: Word, from: Type, to: Type) -> Word {
        let [source, target] = [from, to].map(|ty| ty.scalar().unwrap_or(Scalar::FLOAT));
        let opcode = match (source, target) {
            (Scalar::BOOL, _) => {
                let one = Bits::one(target);
                let operands =
                    [operand, self.splat_constant(to, one), self.splat_constant(to, Bits::ZERO)];
                return self.op(Opcode::Select, to, &operands);
            }
            (_, Scalar::BOOL) => {
                let operands = [operand, self.splat_constant(from, Bits::ZERO)];
                return self.op(opcode(BinaryOp::NotEqual, source), to, &operands);
            }
            (Scalar::FLOAT, Scalar::INT) => Opcode::ConvertFToS,
            (Scalar::FLOAT, Scalar::UINT) => Opcode::ConvertFToU,
            (Scalar::INT, Scalar::FLOAT) => Opcode::ConvertSToF,
            (Scalar::UINT, Scalar::FLOAT) => Opcode::ConvertUToF,
            _ => Opcode::Bitcast,
        };
        self.op(opcode, to, &[operand])
    }

    pub(super) fn construct(&mut self, ty: Type, parts: &[Value]) -> Word {
        match *parts {
            [scalar] if ty.is_vector() => self.splat(ty, scalar),
            _ => self.op_on(Opcode::CompositeConstruct, ty, &[], parts),
        }
    }

    pub(super) fn swizzle(&mut self, ty: Type, vector: Value, swizzle: Swizzle) -> Word {
        let (vector, size) = (self.id(vector), usize::from(ty.rows()));
        let mut operands = [vector; 6];
        for (operand, &component) in operands[2..].iter_mut().zip(swizzle.components()) {
            *operand = component.into();
        }
        match size {
            1 => self.op(Opcode::CompositeExtract, ty, &operands[1..3]),
            _ => self.op(Opcode::VectorShuffle, ty, &operands[..2 + size]),
        }
    }

    pub(super) fn insert(&mut self, ty: Type, vector: Value, swizzle: Swizzle, new: Value) -> Word {
        let (is_scalar, size) = (self.ir[new].ty.is_scalar(), ty.rows());
        let (vector, new) = (self.id(vector), self.id(new));
        let mut operands = [vector, new, 0, 1, 2, 3];
        for (from, &component) in (u32::from(size)..).zip(swizzle.components()) {
            if is_scalar {
                return self.op(Opcode::CompositeInsert, ty, &[new, vector, component.into()]);
            }
            operands[2 + usize::from(component)] = from;
        }
        self.op(Opcode::VectorShuffle, ty, &operands[..2 + usize::from(size)])
    }

    pub(super) fn select(&mut self, ty: Type, [condition, yes, no]: [Value; 3]) -> Word {
        // Before SPIR-V 1.4 the condition has as many components as the result.
        let condition = match self.ir[condition].ty.rows() == ty.rows() {
            true => self.id(condition),
            false => self.splat(Type::vector(Scalar::BOOL, ty.rows()), condition),
        };
        self.op_on(Opcode::Select, ty, &[condition], &[yes, no])
    }
}
