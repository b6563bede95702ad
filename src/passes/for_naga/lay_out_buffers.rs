//! Gives each uniform buffer a struct that has std140's offsets under WGSL's own rules. A member
//! keeps its name, and its type where WGSL lays that out alike; gaps become members too.
//!
//! ```text
//! uniform Lights {                    struct Lights {
//!     float power;                        float power;
//!     bool on;                  =>        uint on;  uint pad, pad;
//!     vec2 at[4];                         vec4 at[4];
//!     mat2 turn;                          mat2x4 turn;
//! };                                  };
//! at[i]                         =>    at[i].xy
//! ```
//!
//! It runs when only scalars, vectors and matrices are loaded from buffers.

use crate::interface::Binding;
use crate::ir::{Builder, Class, Edit, Global, Op, Table, Value};
use crate::lang::{Builtin, Field, MemoryLayout, Precision, Scalar, Shape, Struct, Swizzle, Type};
use crate::passes::Pass;
use crate::source::{Map, Name, Span};

pub(super) const PASS: Pass = Pass { name: "lay-out-buffers", run: |ir, _| run(ir) };

/// std140 rounds the size of a struct inside a block up to this.
const STRUCT_ALIGNMENT: u32 = 16;
/// The size of a whole buffer is not rounded up.
const UNROUNDED: u32 = 1;
/// A gap is filled with `uint`s.
const PAD_BYTES: usize = 4;

/// What stands in a buffer for a place of the source.
#[derive(Clone, Copy)]
enum Stored {
    Place {
        place: Value,
        row_major: bool,
    },
    /// A member of the struct that holds the stage's own uniforms.
    Member {
        buffer: Value,
        member: u32,
    },
    /// An array of blocks. Each element is a buffer, declared on its first use.
    Blocks {
        name: Name,
        ty: Type,
        first_binding: Binding,
    },
}

/// A struct of the source, as it lies in a buffer.
struct StoredStruct {
    ty: Type,
    /// By field of the source: the member that holds it.
    members: Vec<u32>,
}

struct Planner<'a> {
    std140: MemoryLayout<'a>,
    /// By place of the source, for those in buffers.
    places: Table<Option<Stored>>,
    /// By binding, the elements of arrays of blocks.
    elements: Map<Binding, Value>,
    /// By a struct and whether it is row-major.
    structs: Map<(Type, bool), StoredStruct>,
    /// The name of the members that fill gaps.
    pad: Name,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let is_numbers = |ir: &Builder<'_>, global: &Global| {
        global.class.is_uniform_buffer() && !ir[global.place].ty.is_opaque()
    };
    let (buffers, others): (Vec<_>, Vec<_>) =
        ir.declared.iter().partition(|&&id| is_numbers(ir, &ir.globals[id]));
    if buffers.is_empty() {
        return false;
    }
    ir.declared = others;
    // The layout reads the source's types while this pass adds to the module's.
    let types = ir.types.clone();
    let mut planner = Planner {
        std140: MemoryLayout::std140(&types),
        places: Table::new(ir),
        elements: Map::default(),
        structs: Map::default(),
        pad: ir.make_name("pad".into()),
    };
    let mut loose = Vec::new();
    for id in buffers {
        match ir.globals[id].class {
            Class::Block { binding } => planner.declare_block(ir, ir.globals[id], binding),
            Class::Uniform { offset, .. } => loose.push((offset, ir.globals[id])),
            _ => {}
        }
    }
    planner.declare_own_block(ir, loose);
    ir.rewrite(|ir, id| planner.edit(ir, id));
    true
}

impl Planner<'_> {
    fn declare_block(&mut self, ir: &mut Builder<'_>, block: Global, binding: Binding) {
        let whole = ir[block.place].ty;
        let declared = ir.types.without_array(whole);
        let name = match ir.types.as_struct(declared) {
            Some(definition) if block.name == Name::EMPTY => {
                let name = format!("{}_block", ir.name(definition.name));
                ir.make_name(name)
            }
            _ => block.name,
        };
        let ty = self.stored_struct(ir, declared, false, UNROUNDED);
        let is_array = whole != declared;
        self.places[block.place] = Some(if is_array {
            Stored::Blocks { name, ty, first_binding: binding }
        } else {
            Stored::Place { place: add_buffer(ir, name, ty, binding), row_major: false }
        });
    }

    /// Declares one buffer for the uniforms outside blocks, which are given with their offsets.
    fn declare_own_block(&mut self, ir: &mut Builder<'_>, mut uniforms: Vec<(u32, Global)>) {
        if uniforms.is_empty() {
            return;
        }
        uniforms.sort_by_key(|&(offset, _)| offset);
        let mut fields = Vec::new();
        for &(offset, Global { name, place, .. }) in &uniforms {
            let field = Field::new(name, Span::default(), ir[place].ty, ir[place].precision);
            fields.push((offset, field));
        }
        let (fields, members) = self.padded(ir, &fields, UNROUNDED);
        let name = ir.make_name("Uniforms".into());
        let ty = ir.types.to_mut().add_struct(Struct { name, span: Span::default(), fields });
        let name = ir.make_name("uniforms".into());
        let buffer = add_buffer(ir, name, ty, ir.default_block);
        for ((_, uniform), member) in uniforms.into_iter().zip(members) {
            self.places[uniform.place] = Some(Stored::Member { buffer, member });
        }
    }

    fn stored_type(&mut self, ir: &mut Builder<'_>, ty: Type, row_major: bool) -> Type {
        if let Some((element, length)) = ir.types.as_array(ty) {
            let mut element = self.stored_type(ir, element, row_major);
            // std140 puts elements 16 bytes apart, and WGSL only those of three or four components.
            if !element.is_matrix() && matches!(element.rows(), 1 | 2) {
                element = element.resized(4);
            }
            return ir.types.to_mut().array(element, length);
        }
        match ty.shape() {
            None => self.stored_struct(ir, ty, row_major, STRUCT_ALIGNMENT),
            Some(shape) if shape.columns > 1 => {
                let Shape { columns, rows, .. } =
                    if row_major { shape.transposed() } else { shape };
                // Columns are 16 bytes apart too.
                Type::of_shape(Shape { columns, rows: if rows == 2 { 4 } else { rows }, ..shape })
            }
            // WGSL allows no `bool` in a buffer.
            Some(shape) if shape.scalar.is_bool() => Type::vector(Scalar::UINT, shape.rows),
            Some(_) => ty,
        }
    }

    /// Its size is padded to a multiple of `size_unit`.
    fn stored_struct(
        &mut self,
        ir: &mut Builder<'_>,
        ty: Type,
        row_major: bool,
        size_unit: u32,
    ) -> Type {
        if let Some(known) = self.structs.get(&(ty, row_major)) {
            return known.ty;
        }
        let Some(Struct { name, span, fields: own }) = ir.types.as_struct(ty).cloned() else {
            return ty;
        };
        let mut placed = Vec::new();
        for (field, bytes) in own.iter().zip(self.std140.fields(ty, row_major)) {
            placed.push((bytes.start, Field { row_major: row_major || field.row_major, ..*field }));
        }
        let (fields, members) = self.padded(ir, &placed, size_unit);
        let is_unchanged =
            fields.iter().map(|member| member.ty).eq(own.iter().map(|field| field.ty));
        let stored = if is_unchanged {
            ty
        } else {
            ir.types.to_mut().add_struct(Struct { name, span, fields })
        };
        self.structs.insert((ty, row_major), StoredStruct { ty: stored, members });
        stored
    }

    /// The members that put each field at its offset, and which of them each field is.
    fn padded(
        &mut self,
        ir: &mut Builder<'_>,
        fields: &[(u32, Field)],
        size_unit: u32,
    ) -> (Vec<Field>, Vec<u32>) {
        let pad = Field::new(self.pad, Span::default(), Type::UINT, Some(Precision::High));
        let pads = |gap: u32| std::iter::repeat_n(pad, gap as usize / PAD_BYTES);
        let mut members = Vec::new();
        let mut positions = Vec::new();
        let mut end = 0_u32;
        for &(offset, field) in fields {
            // WGSL aligns the rest as std140 does, but a struct only as its own members need.
            let aligned = self.std140.place(end, field.ty, field.row_major).start;
            if ir.types.contents(field.ty).struct_depth > 0 || aligned < offset {
                members.extend(pads(offset.saturating_sub(end)));
            }
            positions.push(members.len() as u32);
            members.push(Field { ty: self.stored_type(ir, field.ty, field.row_major), ..field });
            end = offset.saturating_add(self.std140.size(field.ty, field.row_major));
        }
        let to_next_multiple = end.wrapping_neg() % size_unit;
        members.extend(pads(to_next_multiple));
        (members, positions)
    }

    fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let is_load = match ir[id].op {
            Op::Load => true,
            Op::Access => false,
            _ => return Edit::Keep,
        };
        let whole = ir.arguments(id)[0];
        let ty = ir[whole].ty;
        let value = match self.places[whole] {
            None if ir[whole].op.is_place() => return Edit::Keep,
            // An access to a column or component, which a value has replaced.
            None => whole,
            Some(stored) if !is_load && ty.is_compound() => {
                self.places[id] = Some(self.part(ir, stored, ty, ir.arguments(id)[1]));
                return Edit::Remove;
            }
            Some(stored) => load(ir, stored, ty),
        };
        // A column or component is taken from the loaded value, since the buffer has another shape.
        Edit::Replace(if is_load { value } else { ir.index(value, ir.arguments(id)[1]) })
    }

    /// A field or element of what the source has as type `ty`.
    fn part(&mut self, ir: &mut Builder<'_>, whole: Stored, ty: Type, index: Value) -> Stored {
        let at = ir.integer(index).unwrap_or(0);
        if let Stored::Blocks { name, ty, first_binding } = whole {
            let binding = first_binding.plus(at);
            let declare = || add_buffer(ir, name, ty, binding);
            let place = *self.elements.entry(binding).or_insert_with(declare);
            return Stored::Place { place, row_major: false };
        }
        let (place, row_major) = whole.place(ir);
        match self.structs.get(&(ty, row_major)) {
            Some(StoredStruct { members, .. }) => Stored::Place {
                place: ir.part(place, members[at as usize]),
                row_major: row_major || ir.types.fields(ty)[at as usize].row_major,
            },
            None => Stored::Place { place: ir.index(place, index), row_major },
        }
    }
}

impl Stored {
    /// With whether its matrices are row-major.
    fn place(self, ir: &mut Builder<'_>) -> (Value, bool) {
        match self {
            Self::Place { place, row_major } => (place, row_major),
            Self::Member { buffer, member } => (ir.part(buffer, member), false),
            Self::Blocks { .. } => unreachable!("an array of blocks is only subscripted"),
        }
    }
}

fn add_buffer(ir: &mut Builder<'_>, name: Name, ty: Type, binding: Binding) -> Value {
    ir.add_global(name, ty, Some(Precision::High), Class::Block { binding })
}

/// A scalar, vector or matrix, as the type `ty` that the source gives it.
fn load(ir: &mut Builder<'_>, stored: Stored, ty: Type) -> Value {
    let (place, row_major) = stored.place(ir);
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
