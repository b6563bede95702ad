//! Where each scalar of a varying lies. The back ends all go by this.

use super::Slot;
use super::layout::Crossing;
use crate::lang::{Scalar, Type, Types};

/// The components of a location.
pub(super) const COMPONENTS: u8 = 4;

/// Some neighbouring scalars of a scalar, vector or matrix column that lie in one location.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Run {
    /// Which element or field of the varying it is in; 0 if there are none.
    pub part: u32,
    /// Which column of that it is in; 0 but in a matrix.
    pub column: u8,
    /// Where in the column it starts.
    pub row: u8,
    pub width: u8,
    pub scalar: Scalar,
    pub location: u32,
    pub component: u8,
}

impl Slot {
    /// Whether its scalars follow each other with no gaps, across the ends of locations.
    pub fn is_packed(self) -> bool {
        self.field.is_some()
    }

    /// The runs of a varying of type `whole` that this slot holds, in order.
    pub fn runs(self, types: &Types, whole: Type) -> Vec<Run> {
        let parts = match self.field {
            _ if !whole.is_compound() => 0..1,
            Some(field) if types.as_struct(whole).is_some() => field..field + 1,
            _ => 0..types.part_count(whole),
        };
        let mut runs = Vec::new();
        let Slot { mut location, mut component, .. } = self;
        for part in parts {
            let ty = if whole.is_compound() { types.part(whole, part) } else { whole };
            let Some(shape) = ty.shape().filter(|_| location < Crossing::MOST_LOCATIONS) else {
                break;
            };
            for column in 0..shape.columns {
                let mut row = 0;
                while row < shape.rows {
                    let width = (shape.rows - row).min(COMPONENTS - component);
                    let scalar = shape.scalar;
                    runs.push(Run { part, column, row, width, scalar, location, component });
                    row += width;
                    component += width;
                    if component == COMPONENTS || !self.is_packed() {
                        location += 1;
                        component = 0;
                    }
                }
            }
        }
        runs
    }
}
