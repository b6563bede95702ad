//! Where each scalar of a varying lies. The back ends all go by this.

use super::{Crossing, Slot};
use crate::interface::COMPONENTS;
use crate::lang::{Scalar, Shape, Type, Types};

/// Some neighbouring scalars of a scalar, vector or matrix column that lie in one location.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// Which element or field of the varying it is in; 0 if there are none.
    pub part: u32,
    /// Which column of that it is in; 0 but in a matrix.
    pub column: u8,
    /// Where in the column it starts.
    pub row: u8,
    /// How many scalars it has.
    pub width: u8,
    pub scalar: Scalar,
    pub location: u32,
    /// Where in the location it starts.
    pub component: u8,
}

impl Slot {
    /// The runs of a varying of type `whole` that this slot holds, in order.
    pub fn runs(self, types: &Types, whole: Type) -> Vec<Run> {
        let parts = match self.field {
            _ if !whole.is_compound() => 0..1,
            // Each field of a packed struct has a slot of its own.
            Some(field) if types.as_struct(whole).is_some() => field..field + 1,
            _ => 0..types.part_count(whole),
        };
        let mut cursor = Cursor {
            slot: self,
            location: self.location,
            component: self.component,
            runs: Vec::new(),
        };
        for part in parts {
            if cursor.is_past_the_end() {
                break;
            }
            cursor.add(
                types,
                if whole.is_compound() { types.part(whole, part) } else { whole },
                part,
            );
        }
        cursor.runs
    }
}

/// Where a varying's next scalar goes.
struct Cursor {
    slot: Slot,
    location: u32,
    component: u8,
    runs: Vec<Run>,
}

impl Cursor {
    /// A shader translated alone may have a varying far longer than any device takes.
    fn is_past_the_end(&self) -> bool {
        self.location >= Crossing::MOST_LOCATIONS
    }

    /// `ty` is that of the varying's element or field number `part`, or of something within that.
    fn add(&mut self, types: &Types, ty: Type, part: u32) {
        let Some(Shape { scalar, columns, rows }) = ty.shape() else {
            for inner in 0..types.part_count(ty) {
                if self.is_past_the_end() {
                    break;
                }
                self.add(types, types.part(ty, inner), part);
            }
            return;
        };
        for column in 0..columns {
            let mut row = 0;
            while row < rows {
                let Self { location, component, .. } = *self;
                let width = (rows - row).min(COMPONENTS - component);
                self.runs.push(Run { part, column, row, width, scalar, location, component });
                row += width;
                self.advance(width);
            }
        }
    }

    fn advance(&mut self, width: u8) {
        if !self.slot.is_packed() {
            self.location += 1;
        } else if self.component + width == COMPONENTS {
            self.location += 1;
            self.component = 0;
        } else {
            self.component += width;
        }
    }
}
