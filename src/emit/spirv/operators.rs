//! Operators, conversions, constructors and swizzles.

use rspirv::spirv::Op as Opcode;

use super::{Emitter, NO_ID, Word};
use crate::ir::Value;
use crate::lang::{BinaryOp, Bits, Scalar, ScalarKind, Swizzle, Type, UnaryOp};

/// The instruction for an operator that works on each component. `Nop` marks what the language
/// does not allow.
#[rustfmt::skip]
pub(super) fn binary_opcode(op: BinaryOp, scalar: Scalar) -> Opcode {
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
    match scalar.kind {
        ScalarKind::Float => float,
        ScalarKind::Int => int,
        ScalarKind::Uint => uint,
        ScalarKind::Bool => boolean,
    }
}

/// The shape of an operand of `*`, which picks the instruction.
enum Factor {
    Scalar,
    Vector,
    Matrix,
}

impl Factor {
    fn of(ty: Type) -> Self {
        if ty.is_scalar() {
            Self::Scalar
        } else if ty.is_matrix() {
            Self::Matrix
        } else {
            Self::Vector
        }
    }
}

/// An operand of an instruction that is applied to each column of a matrix.
#[derive(Clone, Copy)]
enum ColumnSource {
    Matrix(Word),
    /// A scalar, spread to a vector that serves for every column.
    Spread(Word),
}

/// The operands of `OpVectorShuffle` that come before the numbers of the components.
const SHUFFLED_VECTORS: usize = 2;
/// No vector has more components, and no matrix more columns.
const MOST_PARTS: usize = 4;

impl Emitter<'_> {
    pub(super) fn scalar_of(&self, value: Value) -> Scalar {
        self.ir[value].ty.scalar().unwrap_or(Scalar::FLOAT)
    }

    pub(super) fn unary(&mut self, op: UnaryOp, ty: Type, operand: Value) -> Word {
        let opcode = match (op, self.scalar_of(operand)) {
            (UnaryOp::Negate, Scalar::FLOAT | Scalar::DOUBLE) => Opcode::FNegate,
            (UnaryOp::Negate, _) => Opcode::SNegate,
            (UnaryOp::Not, _) => Opcode::LogicalNot,
            (UnaryOp::Complement, _) => Opcode::Not,
            (UnaryOp::Plus, _) => Opcode::CopyObject,
        };
        self.componentwise(opcode, ty, [operand])
    }

    pub(super) fn binary(&mut self, op: BinaryOp, ty: Type, left: Value, right: Value) -> Word {
        let left_ty = self.ir[left].ty;
        let opcode = binary_opcode(op, self.scalar_of(left));
        match op {
            BinaryOp::Multiply if opcode == Opcode::FMul => self.product(ty, left, right),
            BinaryOp::Equal | BinaryOp::NotEqual if left_ty.is_vector() => {
                // The instruction gives an answer for each component, and the operator just one.
                let answers_ty = Type::vector(Scalar::BOOL, left_ty.rows());
                let answers = self.componentwise(opcode, answers_ty, [left, right]);
                let reduction = if op == BinaryOp::Equal { Opcode::All } else { Opcode::Any };
                self.op(reduction, ty, &[answers])
            }
            _ => self.componentwise(opcode, ty, [left, right]),
        }
    }

    fn product(&mut self, ty: Type, left: Value, right: Value) -> Word {
        let factor = |value: Value| Factor::of(self.ir[value].ty);
        let (opcode, operands) = match (factor(left), factor(right)) {
            (Factor::Matrix, Factor::Matrix) => (Opcode::MatrixTimesMatrix, [left, right]),
            (Factor::Matrix, Factor::Vector) => (Opcode::MatrixTimesVector, [left, right]),
            (Factor::Vector, Factor::Matrix) => (Opcode::VectorTimesMatrix, [left, right]),
            (Factor::Matrix, Factor::Scalar) => (Opcode::MatrixTimesScalar, [left, right]),
            (Factor::Scalar, Factor::Matrix) => (Opcode::MatrixTimesScalar, [right, left]),
            (Factor::Vector, Factor::Scalar) => (Opcode::VectorTimesScalar, [left, right]),
            (Factor::Scalar, Factor::Vector) => (Opcode::VectorTimesScalar, [right, left]),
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
        let column = self.ir.types.part(ty, 0);
        let count = self.ir.types.part_count(ty);
        let sources = operands.map(|value| {
            if self.ir[value].ty.is_matrix() {
                ColumnSource::Matrix(self.id(value))
            } else {
                ColumnSource::Spread(self.splat(column, value))
            }
        });
        let mut columns = [NO_ID; MOST_PARTS];
        for (at, result) in (0..count).zip(&mut columns) {
            let parts = sources.map(|source| match source {
                ColumnSource::Matrix(id) => self.op(Opcode::CompositeExtract, column, &[id, at]),
                ColumnSource::Spread(id) => id,
            });
            *result = self.op(opcode, column, &parts);
        }
        self.op(Opcode::CompositeConstruct, ty, &columns[..count as usize])
    }

    fn splat(&mut self, vector: Type, scalar: Value) -> Word {
        let components = [self.id(scalar); MOST_PARTS];
        self.op(Opcode::CompositeConstruct, vector, &components[..vector.rows().into()])
    }

    pub(super) fn convert(&mut self, operand: Word, from: Type, to: Type) -> Word {
        let [source, target] = [from, to].map(|ty| ty.scalar().unwrap_or(Scalar::FLOAT));
        let opcode = match (source.kind, target.kind) {
            // No instruction converts from or to `bool`.
            (ScalarKind::Bool, _) => {
                let one = Bits::one(target);
                let operands =
                    [operand, self.splat_constant(to, one), self.splat_constant(to, Bits::ZERO)];
                return self.op(Opcode::Select, to, &operands);
            }
            (_, ScalarKind::Bool) => {
                let operands = [operand, self.splat_constant(from, Bits::ZERO)];
                return self.op(binary_opcode(BinaryOp::NotEqual, source), to, &operands);
            }
            (ScalarKind::Float, ScalarKind::Float) => Opcode::FConvert,
            (ScalarKind::Float, ScalarKind::Int) => Opcode::ConvertFToS,
            (ScalarKind::Float, ScalarKind::Uint) => Opcode::ConvertFToU,
            (ScalarKind::Int, ScalarKind::Float) => Opcode::ConvertSToF,
            (ScalarKind::Uint, ScalarKind::Float) => Opcode::ConvertUToF,
            _ => Opcode::Bitcast,
        };
        self.op(opcode, to, &[operand])
    }

    pub(super) fn construct(&mut self, ty: Type, parts: &[Value]) -> Word {
        match *parts {
            [scalar] if ty.is_vector() => self.splat(ty, scalar),
            _ => self.op_on_values(Opcode::CompositeConstruct, ty, &[], parts),
        }
    }

    pub(super) fn swizzle(&mut self, ty: Type, vector: Value, swizzle: Swizzle) -> Word {
        let vector = self.id(vector);
        let picked = swizzle.components();
        if let &[only] = picked {
            return self.op(Opcode::CompositeExtract, ty, &[vector, only.into()]);
        }
        let mut operands = [vector; SHUFFLED_VECTORS + MOST_PARTS];
        for (operand, &component) in operands[SHUFFLED_VECTORS..].iter_mut().zip(picked) {
            *operand = component.into();
        }
        self.op(Opcode::VectorShuffle, ty, &operands[..SHUFFLED_VECTORS + picked.len()])
    }

    pub(super) fn insert(&mut self, ty: Type, vector: Value, swizzle: Swizzle, new: Value) -> Word {
        let vector = self.id(vector);
        let new = self.id(new);
        let written = swizzle.components();
        if let &[only] = written {
            return self.op(Opcode::CompositeInsert, ty, &[new, vector, only.into()]);
        }
        // A shuffle numbers the components of its second vector after those of its first.
        let size = ty.rows();
        let mut operands = [vector, new, 0, 1, 2, 3];
        for (from_new, &component) in (u32::from(size)..).zip(written) {
            operands[SHUFFLED_VECTORS + usize::from(component)] = from_new;
        }
        self.op(Opcode::VectorShuffle, ty, &operands[..SHUFFLED_VECTORS + usize::from(size)])
    }

    pub(super) fn select(&mut self, ty: Type, [condition, yes, no]: [Value; 3]) -> Word {
        // Before SPIR-V 1.4 the condition has as many components as the result.
        let condition = if self.ir[condition].ty.rows() == ty.rows() {
            self.id(condition)
        } else {
            self.splat(Type::vector(Scalar::BOOL, ty.rows()), condition)
        };
        self.op_on_values(Opcode::Select, ty, &[condition], &[yes, no])
    }
}
