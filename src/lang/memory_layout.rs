//! Where values lie in a buffer. What is opaque takes no room there, and sizes saturate.

use std::ops::Range;

use super::{Packing, Shape, Type, Types};

/// What tells one standard layout from another.
#[derive(Clone, Copy, Debug)]
struct Rules {
    /// The least alignment of a struct, an array's element and a matrix's column.
    aggregate_alignment: u32,
    /// By the count of its components, less one: a vector's alignment, in scalars.
    vector_alignments: [u32; 4],
}

/// OpenGL ES 3.0, section 2.12.6.4, "Standard Uniform Block Layout": aggregates are aligned as a
/// `vec4` is, and so is a `vec3`.
const STD140: Rules = Rules { aggregate_alignment: 16, vector_alignments: [1, 2, 4, 4] };

/// OpenGL 4.6, section 7.6.2.2: the same, with no least alignment.
const STD430: Rules = Rules { aggregate_alignment: 1, ..STD140 };

/// GLSL 4.60, section 4.4.2.1: in a buffer of transform feedback, each scalar is aligned by itself.
const FEEDBACK: Rules = Rules { aggregate_alignment: 1, vector_alignments: [1; 4] };

#[derive(Clone, Copy, Debug)]
struct Extent {
    size: u32,
    alignment: u32,
}

impl Extent {
    const EMPTY: Self = Self { size: 0, alignment: 1 };
}

/// A compound type's extent depends on how the matrices in it are stored.
#[derive(Clone, Copy, Debug)]
struct Extents {
    column_major: Extent,
    row_major: Extent,
}

/// Sizes for all the types of one shader, each worked out once.
#[derive(Clone, Debug)]
pub(crate) struct MemoryLayout<'a> {
    types: &'a Types,
    rules: Rules,
    /// Of each array and struct, in the order of their ids.
    compounds: Vec<Extents>,
}

impl<'a> MemoryLayout<'a> {
    pub fn std140(types: &'a Types) -> Self {
        Self::new(types, STD140)
    }

    pub fn of(types: &'a Types, packing: Packing) -> Self {
        Self::new(types, if packing == Packing::Std430 { STD430 } else { STD140 })
    }

    pub fn for_feedback(types: &'a Types) -> Self {
        Self::new(types, FEEDBACK)
    }

    fn new(types: &'a Types, rules: Rules) -> Self {
        let mut layout = Self { types, rules, compounds: Vec::new() };
        // A type comes after its parts, so theirs are known by then.
        for ty in types.compounds() {
            let extents = Extents {
                column_major: layout.measure_compound(ty, false),
                row_major: layout.measure_compound(ty, true),
            };
            layout.compounds.push(extents);
        }
        layout
    }

    pub fn size(&self, ty: Type, row_major: bool) -> u32 {
        self.extent(ty, row_major).size
    }

    pub fn alignment(&self, ty: Type, row_major: bool) -> u32 {
        self.extent(ty, row_major).alignment
    }

    /// From one element of an array of `element` to the next.
    pub fn stride(&self, element: Type, row_major: bool) -> u32 {
        self.padded(self.extent(element, row_major)).size
    }

    /// From one column of a matrix to the next, or one row if it is row-major. It is 0 for any
    /// other type, as GL reports it.
    pub fn matrix_stride(&self, ty: Type, row_major: bool) -> u32 {
        match ty.shape() {
            Some(shape) if shape.is_matrix() => self.padded_line(shape, row_major).size,
            _ => 0,
        }
    }

    /// The bytes that a value of type `ty` takes if it comes next after `offset`.
    pub fn place(&self, offset: u32, ty: Type, row_major: bool) -> Range<u32> {
        let Extent { size, alignment } = self.extent(ty, row_major);
        let start = round_up(offset, alignment);
        start..start.saturating_add(size)
    }

    /// The bytes of each field of a struct or block. A field is row-major if `row_major` is set
    /// or the field says so itself.
    pub fn fields(&self, ty: Type, row_major: bool) -> impl Iterator<Item = Range<u32>> {
        let mut offset = 0;
        self.types.fields(ty).iter().map(move |field| {
            let bytes =
                self.place(field.offset.unwrap_or(offset), field.ty, row_major || field.row_major);
            offset = bytes.end;
            bytes
        })
    }

    fn extent(&self, ty: Type, row_major: bool) -> Extent {
        match ty.shape() {
            Some(shape) if shape.is_matrix() => {
                let line = self.padded_line(shape, row_major);
                let count = if row_major { shape.rows } else { shape.columns };
                Extent { size: line.size * u32::from(count), ..line }
            }
            Some(shape) => self.vector(shape.scalar.width, shape.rows),
            None if self.types.contents(ty).scalars == 0 => Extent::EMPTY,
            None => {
                let extents = &self.compounds[ty.index() - Type::NAMED];
                if row_major { extents.row_major } else { extents.column_major }
            }
        }
    }

    fn measure_compound(&self, ty: Type, row_major: bool) -> Extent {
        if let Some((element, count)) = self.types.as_array(ty) {
            let element = self.padded(self.extent(element, row_major));
            return Extent { size: element.size.saturating_mul(count), ..element };
        }
        let mut whole = Extent::EMPTY;
        for (field, bytes) in self.types.fields(ty).iter().zip(self.fields(ty, row_major)) {
            let alignment = self.extent(field.ty, row_major || field.row_major).alignment;
            whole = Extent { size: bytes.end, alignment: whole.alignment.max(alignment) };
        }
        self.padded(whole)
    }

    fn vector(&self, width: u8, components: u8) -> Extent {
        let alignment = self.rules.vector_alignments[usize::from(components) - 1];
        Extent { size: u32::from(width * components), alignment: u32::from(width) * alignment }
    }

    /// A matrix lies as an array of its columns would, or of its rows.
    fn padded_line(&self, matrix: Shape, row_major: bool) -> Extent {
        let components = if row_major { matrix.columns } else { matrix.rows };
        self.padded(self.vector(matrix.scalar.width, components))
    }

    /// The room that something takes as a whole struct, or as an element of an array.
    fn padded(&self, extent: Extent) -> Extent {
        let alignment = extent.alignment.max(self.rules.aggregate_alignment);
        Extent { size: round_up(extent.size, alignment), alignment }
    }
}

fn round_up(offset: u32, alignment: u32) -> u32 {
    offset.checked_next_multiple_of(alignment).unwrap_or(u32::MAX)
}
