//! The std140 layout of uniform blocks. Samplers take no room in it, and sizes saturate.

use super::{Type, Types};

#[derive(Clone, Copy, Debug, Default)]
struct Extent {
    size: u32,
    alignment: u32,
}

/// Sizes for all the types of one shader, each worked out once.
#[derive(Clone, Debug)]
pub(crate) struct Std140<'a> {
    types: &'a Types,
    /// The size of each array and struct, with column-major and with row-major matrices.
    compound_sizes: Vec<[u32; 2]>,
}

impl<'a> Std140<'a> {
    /// From one column of a matrix to the next, or one row if it is row-major.
    pub const MATRIX_STRIDE: u32 = 16;

    pub fn new(types: &'a Types) -> Self {
        let mut layout = Self { types, compound_sizes: Vec::new() };
        for ty in types.compounds() {
            let sizes = [false, true].map(|row_major| match types.as_array(ty) {
                Some((element, length)) => layout.stride(element, row_major).saturating_mul(length),
                None => round_up(layout.fields(ty, row_major).last().map_or(0, |it| it.end), 16),
            });
            layout.compound_sizes.push(sizes);
        }
        layout
    }

    pub fn size(&self, ty: Type, row_major: bool) -> u32 {
        self.extent(ty, row_major).size
    }

    /// From one element of an array of `element` to the next.
    pub fn stride(&self, element: Type, row_major: bool) -> u32 {
        round_up(self.size(element, row_major), 16)
    }

    /// The bytes that a value of type `ty` takes if it comes next after `offset`.
    pub fn place(&self, offset: u32, ty: Type, row_major: bool) -> std::ops::Range<u32> {
        let Extent { size, alignment } = self.extent(ty, row_major);
        let start = round_up(offset, alignment);
        start..start.saturating_add(size)
    }

    /// The bytes of each field of a struct or block. A field is row-major if `row_major` is set
    /// or the field says so itself.
    pub fn fields(&self, ty: Type, row_major: bool) -> impl Iterator<Item = std::ops::Range<u32>> {
        self.types.fields(ty).iter().scan(0, move |offset, field| {
            let bytes = self.place(*offset, field.ty, row_major || field.row_major);
            *offset = bytes.end;
            Some(bytes)
        })
    }

    fn extent(&self, ty: Type, row_major: bool) -> Extent {
        match ty.shape() {
            Some(shape) if shape.columns > 1 => {
                let vectors = if row_major { shape.rows } else { shape.columns };
                Extent { size: u32::from(vectors) * Self::MATRIX_STRIDE, alignment: 16 }
            }
            Some(shape) => {
                let size = u32::from(shape.rows) * 4;
                Extent { size, alignment: size.next_power_of_two() }
            }
            None if self.types.contents(ty).scalars == 0 => Extent { size: 0, alignment: 1 },
            None => {
                let size = self.compound_sizes[ty.index() - Type::FIXED][usize::from(row_major)];
                Extent { size, alignment: 16 }
            }
        }
    }
}

fn round_up(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}
