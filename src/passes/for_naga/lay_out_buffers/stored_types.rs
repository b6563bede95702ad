//! The types that WGSL lays out as GL does the source's.

use crate::ir::Builder;
use crate::lang::{Field, Memory, MemoryLayout, Packing, Precision, Scalar, Shape, Struct};
use crate::lang::{Type, Types};
use crate::source::{Map, Span};

/// std140 aligns structs, elements and columns to this.
const VEC4_BYTES: u32 = 16;
/// The size of a whole buffer is not rounded up.
const UNROUNDED: u32 = 1;
/// A gap is filled with `uint`s.
const PAD_BYTES: u32 = 4;
/// The most that the gaps which `offset` and `align` ask for may come to, in all blocks together.
const MOST_SKIPPED_BYTES: usize = 1 << 18;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Rules {
    /// std140, in a buffer that is only read.
    Uniform,
    /// These two are of storage blocks.
    Std140,
    Std430,
}

/// How something lies in its buffer.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Form {
    pub rules: Rules,
    pub row_major: bool,
}

impl Form {
    pub fn of(rules: Rules) -> Self {
        Self { rules, row_major: false }
    }
}

/// A struct of the source, as it lies in a buffer.
struct StoredStruct {
    ty: Type,
    /// By field of the source: the member that holds it.
    members: Vec<u32>,
}

pub(super) struct StoredTypes<'a> {
    std140: MemoryLayout<'a>,
    /// It is made once a block needs it.
    std430: Option<MemoryLayout<'a>>,
    source: &'a Types,
    structs: Map<(Type, Form), StoredStruct>,
    /// By a narrow element: a struct of it and the rest of its sixteen bytes.
    wrappers: Map<Type, Type>,
    /// The member that fills a gap.
    pad: Field,
    skipped_bytes: usize,
}

impl<'a> StoredTypes<'a> {
    pub fn new(ir: &mut Builder<'_>, source: &'a Types) -> Self {
        let name = ir.make_name("pad".into());
        let pad = Field::new(name, Span::default(), Type::UINT, Some(Precision::High));
        Self {
            std140: MemoryLayout::std140(source),
            std430: None,
            source,
            structs: Map::default(),
            wrappers: Map::default(),
            pad: Field { memory: Memory::READ_ONLY, ..pad },
            skipped_bytes: 0,
        }
    }

    pub fn of_block(&mut self, ir: &mut Builder<'_>, block: Type, rules: Rules) -> Type {
        self.of_struct(ir, block, Form::of(rules), UNROUNDED)
    }

    /// The members that put each uniform at its offset, and which of them each uniform is.
    pub fn of_loose_uniforms(
        &mut self,
        ir: &mut Builder<'_>,
        uniforms: &[(u32, Field)],
    ) -> (Vec<Field>, Vec<u32>) {
        self.padded(ir, uniforms, Rules::Uniform, UNROUNDED)
    }

    /// By field of a struct, the member that holds it. `None` for an array.
    pub fn members(&self, ty: Type, form: Form) -> Option<&[u32]> {
        self.structs.get(&(ty, form)).map(|stored| &*stored.members)
    }

    fn layout(&mut self, rules: Rules) -> &MemoryLayout<'a> {
        match rules {
            Rules::Uniform | Rules::Std140 => &self.std140,
            Rules::Std430 => {
                self.std430.get_or_insert_with(|| MemoryLayout::of(self.source, Packing::Std430))
            }
        }
    }

    fn of_type(&mut self, ir: &mut Builder<'_>, ty: Type, form: Form) -> Type {
        if let Some((element, length)) = ir.types.as_declared_array(ty) {
            let element = self.of_type(ir, element, form);
            // std140 puts elements 16 bytes apart, and WGSL only those of three or four components.
            let is_narrow = !element.is_matrix() && matches!(element.rows(), 1 | 2);
            let element = match form.rules {
                Rules::Uniform if is_narrow => element.resized(4),
                // A component of a vector could take no atomic function.
                Rules::Std140 if is_narrow => self.wrapper(ir, element),
                _ => element,
            };
            return ir.types.to_mut().array_of(element, length);
        }
        match ty.shape() {
            None => {
                let alignment = self.layout(form.rules).alignment(ty, form.row_major);
                self.of_struct(ir, ty, form, alignment)
            }
            Some(shape) if shape.columns > 1 => {
                let shape = if form.row_major { shape.transposed() } else { shape };
                // Columns are 16 bytes apart too.
                let is_narrow = shape.rows == 2 && form.rules != Rules::Std430;
                Type::of_shape(if is_narrow { Shape { rows: 4, ..shape } } else { shape })
            }
            // WGSL allows no `bool` in a buffer.
            Some(shape) if shape.scalar.is_bool() => Type::vector(Scalar::UINT, shape.rows),
            Some(_) => ty,
        }
    }

    fn wrapper(&mut self, ir: &mut Builder<'_>, element: Type) -> Type {
        *self.wrappers.entry(element).or_insert_with(|| {
            let mut fields =
                vec![self.pad; 1 + (VEC4_BYTES / PAD_BYTES - u32::from(element.rows())) as usize];
            fields[0] = Field { name: ir.make_name("value".into()), ty: element, ..self.pad };
            let name = ir.make_name("Padded".into());
            ir.types.to_mut().add_struct(Struct { name, span: Span::default(), fields })
        })
    }

    /// Its size is padded to a multiple of `size_unit`.
    fn of_struct(&mut self, ir: &mut Builder<'_>, ty: Type, form: Form, size_unit: u32) -> Type {
        if let Some(known) = self.structs.get(&(ty, form)) {
            return known.ty;
        }
        let Some(Struct { name, span, fields: own }) = ir.types.as_struct(ty).cloned() else {
            return ty;
        };
        let mut placed = Vec::new();
        for (field, bytes) in own.iter().zip(self.layout(form.rules).fields(ty, form.row_major)) {
            let row_major = form.row_major || field.row_major;
            placed.push((bytes.start, Field { row_major, ..*field }));
        }
        let (fields, members) = self.padded(ir, &placed, form.rules, size_unit);
        let is_unchanged =
            fields.iter().map(|member| member.ty).eq(own.iter().map(|field| field.ty));
        let stored = if is_unchanged {
            ty
        } else {
            ir.types.to_mut().add_struct(Struct { name, span, fields })
        };
        self.structs.insert((ty, form), StoredStruct { ty: stored, members });
        stored
    }

    /// The members that put each field at its offset, and which of them each field is.
    fn padded(
        &mut self,
        ir: &mut Builder<'_>,
        fields: &[(u32, Field)],
        rules: Rules,
        size_unit: u32,
    ) -> (Vec<Field>, Vec<u32>) {
        let pad = self.pad;
        let pads = |gap: u32| std::iter::repeat_n(pad, (gap / PAD_BYTES) as usize);
        let mut members = Vec::new();
        let mut positions = Vec::new();
        let mut end = 0_u32;
        for &(offset, field) in fields {
            let Field { ty, row_major, .. } = field;
            let ty_in_buffer = self.of_type(ir, ty, Form { rules, row_major });
            let layout = self.layout(rules);
            let skipped = offset.saturating_sub(layout.place(end, ty, row_major).start);
            let size = layout.size(ty, row_major);
            // WGSL aligns the rest as GL does, but a struct only as its own members need.
            let has_struct = ir.types.contents(ty_in_buffer).struct_depth > 0;
            if (has_struct || skipped > 0) && self.may_skip(ir, skipped) {
                members.extend(pads(offset.saturating_sub(end)));
            }
            positions.push(members.len() as u32);
            members.push(Field { ty: ty_in_buffer, ..field });
            end = offset.saturating_add(size);
        }
        // WGSL rounds a struct's size up to its alignment by itself, which under std430 is GL's.
        if rules != Rules::Std430 {
            members.extend(pads(end.wrapping_neg() % size_unit));
        }
        (members, positions)
    }

    /// If not, the module will be refused.
    fn may_skip(&mut self, ir: &mut Builder<'_>, bytes: u32) -> bool {
        self.skipped_bytes = self.skipped_bytes.saturating_add(bytes as usize);
        ir.require("bytes of gaps in blocks", self.skipped_bytes, MOST_SKIPPED_BYTES).is_some()
    }
}
