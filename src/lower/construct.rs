//! Constructors, from the many forms that the language has to the one of the IR.

use super::Lowerer;
use crate::ir::{Op, Value};
use crate::lang::{Bits, Scalar, Shape, Swizzle, Type};
use crate::source::Id;
use crate::tree::Expr;

/// No vector has more components, and no matrix more columns.
const MOST_PARTS: usize = 4;

/// How far the arguments of a constructor have been used up.
struct Cursor {
    /// The current argument's position among the operands.
    operand: usize,
    component: u8,
}

impl Lowerer<'_> {
    pub(super) fn construct(&mut self, expr: &Expr, arguments: &[Id<Expr>]) -> Value {
        let first_operand = self.operands.len();
        for &argument in arguments {
            let value = self.value(argument);
            self.operands.push(value);
        }
        self.ir.at(expr.precision);
        let result = match expr.ty.shape() {
            Some(shape) => self.construct_numbers(expr.ty, shape, first_operand),
            // An array or struct has one argument for each part already.
            None => self.ir.emit(Op::Construct, expr.ty, &self.operands[first_operand..]),
        };
        self.operands.truncate(first_operand);
        result
    }

    /// A scalar, vector or matrix as one of the same shape, with the scalar of `ty`.
    pub(super) fn converted(&mut self, value: Value, ty: Type) -> Value {
        let Some(shape) = ty.shape() else { return value };
        let first_operand = self.operands.len();
        self.operands.push(value);
        let result = self.construct_numbers(ty, shape, first_operand);
        self.operands.truncate(first_operand);
        result
    }

    /// A scalar, vector or matrix from the operands from `first_operand` up.
    fn construct_numbers(&mut self, ty: Type, shape: Shape, first_operand: usize) -> Value {
        let first = self.operands[first_operand];
        let is_alone = self.operands.len() == first_operand + 1;
        let from = self.ir[first].ty;
        if is_alone && from == ty {
            return first;
        }
        // A lone scalar fills a vector, and the diagonal of a matrix.
        let filler = (is_alone && from.is_scalar()).then(|| self.ir.convert(first, shape.scalar));
        let mut cursor = Cursor { operand: first_operand, component: 0 };
        if !ty.is_matrix() {
            return match filler {
                Some(filler) => self.ir.spread(filler, ty),
                None => self.take_components(&mut cursor, shape.scalar, shape.rows),
            };
        }

        let column_type = ty.resized(shape.rows);
        let mut columns = [first; MOST_PARTS];
        for column in 0..shape.columns {
            columns[usize::from(column)] = match filler {
                Some(diagonal) => self.pad_column(None, column_type, column, diagonal),
                None if from.is_matrix() => self.resize_column(first, column_type, column),
                None => self.take_components(&mut cursor, shape.scalar, shape.rows),
            };
        }
        self.ir.emit(Op::Construct, ty, &columns[..shape.columns.into()])
    }

    /// A scalar or vector from the next components of the arguments.
    fn take_components(&mut self, cursor: &mut Cursor, scalar: Scalar, count: u8) -> Value {
        let mut parts = [self.operands[cursor.operand]; MOST_PARTS];
        let mut part_count = 0;
        let mut missing = count;
        while missing > 0 {
            let part = self.take_part(cursor, missing);
            parts[part_count] = self.ir.convert(part, scalar);
            part_count += 1;
            missing -= self.ir[part].ty.rows();
        }
        self.ir.emit(Op::Construct, Type::vector(scalar, count), &parts[..part_count])
    }

    /// Up to `most` of the next components, as far as they lie in one scalar, vector or column.
    fn take_part(&mut self, cursor: &mut Cursor, most: u8) -> Value {
        let argument = self.operands[cursor.operand];
        let Some(shape) = self.ir[argument].ty.shape() else { unreachable!("it is no number") };
        let column = cursor.component / shape.rows;
        let row = cursor.component % shape.rows;
        let width = most.min(shape.rows - row);

        cursor.component += width;
        if u32::from(cursor.component) == shape.components() {
            *cursor = Cursor { operand: cursor.operand + 1, component: 0 };
        }
        let vector =
            if shape.columns > 1 { self.ir.part(argument, column.into()) } else { argument };
        if width == shape.rows {
            return vector;
        }
        self.ir.swizzle(vector, Swizzle::new(row..row + width))
    }

    /// What a matrix of another size has of a column, and the identity's beyond that.
    fn resize_column(&mut self, matrix: Value, ty: Type, column: u8) -> Value {
        let from = self.ir[matrix].ty;
        let has_column = u32::from(column) < self.ir.types.part_count(from);
        let kept = has_column.then(|| {
            let whole = self.ir.part(matrix, column.into());
            self.ir.swizzle(whole, Swizzle::new(0..ty.rows().min(from.rows())))
        });
        let scalar = ty.scalar().unwrap_or(Scalar::FLOAT);
        let kept = kept.map(|kept| self.ir.convert(kept, scalar));
        let one = self.ir.constant(ty.resized(1), &[Bits::one(scalar)]);
        self.pad_column(kept, ty, column, one)
    }

    /// Fills a column up from its `start`, with zeros apart from the diagonal.
    fn pad_column(&mut self, start: Option<Value>, ty: Type, column: u8, diagonal: Value) -> Value {
        let zero = self.ir.zero(ty.resized(1));
        let mut parts = [start.unwrap_or(zero); MOST_PARTS];
        let mut part_count = usize::from(start.is_some());
        let rows_given = start.map_or(0, |start| self.ir[start].ty.rows());
        for row in rows_given..ty.rows() {
            parts[part_count] = if row == column { diagonal } else { zero };
            part_count += 1;
        }
        self.ir.emit(Op::Construct, ty, &parts[..part_count])
    }
}
