//! Following a place of the source into its buffer, and converting what is loaded and stored there.

use super::stored_types::{Form, Rules, StoredTypes};
use crate::ir::{Builder, Op, Value};
use crate::lang::{Builtin, Swizzle, Type};

/// What stands in a buffer for a place of the source.
#[derive(Clone, Copy)]
pub(super) enum Stored {
    Place {
        place: Value,
        form: Form,
    },
    /// A member of the struct that holds the stage's own uniforms.
    Member {
        buffer: Value,
        member: u32,
    },
    /// A column of a matrix that a storage block has by rows.
    Column {
        matrix: Value,
        form: Form,
        index: Value,
    },
}

impl Stored {
    pub fn is_uniform(self) -> bool {
        match self {
            Self::Place { form, .. } | Self::Column { form, .. } => form.rules == Rules::Uniform,
            Self::Member { .. } => true,
        }
    }

    pub fn place(self, ir: &mut Builder<'_>) -> (Value, Form) {
        match self {
            Self::Place { place, form } => (place, form),
            Self::Member { buffer, member } => (ir.part(buffer, member), Form::of(Rules::Uniform)),
            Self::Column { .. } => unreachable!("it is used component by component"),
        }
    }

    /// A field, element, column or component of what the source has as type `ty`.
    pub fn part(
        self,
        ir: &mut Builder<'_>,
        types: &StoredTypes<'_>,
        ty: Type,
        index: Value,
    ) -> Self {
        if !ty.is_compound() {
            return self.part_of_numbers(ir, ty, index);
        }
        let (whole, form) = self.place(ir);
        if let Some(members) = types.members(ty, form) {
            let at = ir.integer(index).unwrap_or(0) as usize;
            let row_major = form.row_major || ir.types.fields(ty)[at].row_major;
            return Self::Place {
                place: ir.part(whole, members[at]),
                form: Form { row_major, ..form },
            };
        }
        let element = ir.index(whole, index);
        let is_wrapped = ir[element].ty.is_compound() && !ir.types.part(ty, 0).is_compound();
        Self::Place { place: if is_wrapped { ir.part(element, 0) } else { element }, form }
    }

    fn part_of_numbers(self, ir: &mut Builder<'_>, ty: Type, index: Value) -> Self {
        if let Self::Column { matrix, form, index: column } = self {
            let row = ir.index(matrix, index);
            return Self::Place { place: ir.index(row, column), form };
        }
        match self.place(ir) {
            (matrix, form) if form.row_major && ty.is_matrix() => {
                Self::Column { matrix, form, index }
            }
            (whole, form) => Self::Place { place: ir.index(whole, index), form },
        }
    }

    /// A scalar, vector or matrix, as the type `ty` that the source gives it.
    pub fn load(self, ir: &mut Builder<'_>, ty: Type) -> Value {
        if let Self::Column { .. } = self {
            let mut components = Vec::new();
            for row in 0..ty.rows() {
                let index = ir.int(row.into());
                components.push(self.part_of_numbers(ir, ty, index).load(ir, ty.resized(1)));
            }
            return ir.emit(Op::Construct, ty, &components);
        }
        let (place, Form { row_major, .. }) = self.place(ir);
        let mut value = ir.load(place);
        let Some(shape) = ty.shape() else { unreachable!("larger loads have been split") };
        if shape.columns == 1 {
            if ir[value].ty.rows() > shape.rows {
                value = ir.swizzle(value, Swizzle::new(0..shape.rows));
            }
            return ir.convert(value, shape.scalar);
        }
        let narrow = if row_major { Type::of_shape(shape.transposed()) } else { ty };
        // Only columns of two are stored wider.
        if ir[value].ty != narrow {
            let mut columns = Vec::new();
            for at in 0..ir.types.part_count(narrow) {
                let wide = ir.part(value, at);
                columns.push(ir.swizzle(wide, Swizzle::new(0..2)));
            }
            value = ir.emit(Op::Construct, narrow, &columns);
        }
        if row_major { ir.emit(Op::Builtin(Builtin::Transpose), ty, &[value]) } else { value }
    }

    /// It writes no byte but those of the value.
    pub fn store(self, ir: &mut Builder<'_>, value: Value) {
        let ty = ir[value].ty;
        if let Self::Place { place, form } = self
            && let Some(held) = ir[place].ty.shape()
            && held.rows == ty.rows()
            && !(form.row_major && ty.is_matrix())
        {
            let value = ir.convert(value, held.scalar);
            return ir.store(place, value);
        }
        for at in 0..ir.types.part_count(ty) {
            let index = ir.int(at);
            let part = ir.part(value, at);
            self.part_of_numbers(ir, ty, index).store(ir, part);
        }
    }
}
