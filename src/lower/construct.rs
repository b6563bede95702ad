//! Constructors, from the many forms that the language has to the one of the IR.

use super::Lowerer;
use crate::ir::{Op, Value};
use crate::lang::{Shape, Swizzle, Type};
use crate::source::{Id, List};
use crate::tree::Expr;

/// How far the arguments of a constructor have been used up.
#[derive(Default)]
struct Cursor {
    argument: usize,
    component: u8,
}

impl Lowerer<'_> {
    pub(super) fn construct(&mut self, expr: &Expr, arguments: List<Id<Expr>>) -> Value {
        let base = self.operands.len();
        for &argument in &self.tree.expr_lists[arguments] {
            let value = self.value(argument);
            self.operands.push(value);
        }
        self.ir.at(expr.precision);
        let result = match expr.ty.shape() {
            Some(shape) => self.construct_numbers(expr.ty, shape, base),
            None => self.ir.emit(Op::Construct, expr.ty, &self.operands[base..]),
        };
        self.operands.truncate(base);
        result
    }

    /// The arguments are the operands from `base` up.
    fn construct_numbers(&mut self, ty: Type, shape: Shape, base: usize) -> Value {
        let (first, is_alone) = (self.operands[base], self.operands.len() == base + 1);
        let (from, column_type) = (self.ir[first].ty, ty.resized(shape.rows));
        if is_alone && from == ty {
            return first;
        }
        let scalar = (is_alone && from.is_scalar()).then(|| self.ir.convert(first, shape.scalar));
        let mut cursor = Cursor { argument: base, ..Cursor::default() };
        let mut columns = [first; 4];
        for column in 0..shape.columns {
            columns[usize::from(column)] = match scalar {
                Some(scalar) if !ty.is_matrix() => self.ir.spread(scalar, ty),
                Some(scalar) => self.pad_column(None, column_type, column, scalar),
                None if ty.is_matrix() && from.is_matrix() => {
                    self.resize_column(first, column_type, column)
                }
                None => self.take(&mut cursor, column_type),
            };
        }
        self.ir.emit(Op::Construct, ty, &columns[..shape.columns.into()])
    }

    /// A scalar or vector from the next components of the arguments.
    fn take(&mut self, cursor: &mut Cursor, ty: Type) -> Value {
        let (mut parts, mut count, mut missing) =
            ([self.operands[cursor.argument]; 4], 0, ty.rows());
        while missing > 0 {
            let mut part = self.operands[cursor.argument];
            let from = self.ir[part].ty;
            let (column, row) = (cursor.component / from.rows(), cursor.component % from.rows());
            let taken = missing.min(from.rows() - row);
            if from.is_matrix() {
                part = self.ir.part(part, column.into());
            }
            part = self.ir.swizzle(part, Swizzle::new(row..row + taken));
            parts[count] = self.ir.emit(Op::Convert, ty.resized(taken), &[part]);
            (count, missing, cursor.component) =
                (count + 1, missing - taken, cursor.component + taken);
            if u32::from(cursor.component) == self.ir.types.contents(from).scalars {
                *cursor = Cursor { argument: cursor.argument + 1, component: 0 };
            }
        }
        self.ir.emit(Op::Construct, ty, &parts[..count])
    }

    /// What a matrix of another size has of a column, and the identity's beyond that.
    fn resize_column(&mut self, matrix: Value, ty: Type, column: u8) -> Value {
        let from = self.ir[matrix].ty;
        let kept = (u32::from(column) < self.ir.types.part_count(from)).then(|| {
            let whole = self.ir.part(matrix, column.into());
            self.ir.swizzle(whole, Swizzle::new(0..ty.rows().min(from.rows())))
        });
        let one = self.ir.float(1.0);
        self.pad_column(kept, ty, column, one)
    }

    /// Fills a column up from its `start`, with zeros apart from the diagonal.
    fn pad_column(&mut self, start: Option<Value>, ty: Type, column: u8, diagonal: Value) -> Value {
        let zero = self.ir.float(0.0);
        let (mut parts, mut count) = ([start.unwrap_or(zero); 4], usize::from(start.is_some()));
        for row in start.map_or(0, |it| self.ir[it].ty.rows())..ty.rows() {
            parts[count] = if row == column { diagonal } else { zero };
            count += 1;
        }
        self.ir.emit(Op::Construct, ty, &parts[..count])
    }
}
