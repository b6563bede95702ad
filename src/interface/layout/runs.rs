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
        let mut runs = Vec::new();
        let Self { mut location, mut component, .. } = self;
        for part in parts {
            // A shader translated alone may have a varying far longer than any device takes.
            if location >= Crossing::MOST_LOCATIONS {
                break;
            }
            let ty = if whole.is_compound() { types.part(whole, part) } else { whole };
            let Some(Shape { scalar, columns, rows }) = ty.shape() else { break };
            for column in 0..columns {
                let mut row = 0;
                while row < rows {
                    let width = (rows - row).min(COMPONENTS - component);
                    runs.push(Run { part, column, row, width, scalar, location, component });
                    row += width;
                    component += width;
                    if component == COMPONENTS || !self.is_packed() {
                        location += 1;
                        component = if self.is_packed() { 0 } else { self.component };
                    }
                }
            }
        }
        runs
    }
}
