//! Blocks, and types as they lie in a buffer.

use rspirv::spirv::{Decoration, Op as Opcode, StorageClass};

use super::{Emitter, Limit, Word};
use crate::interface::Binding;
use crate::ir::{Class, Global};
use crate::lang::{Field, Length, Memory, MemoryLayout, Packing, Scalar, ScalarKind, Type, Types};
use crate::source::{Id, Name, Span};

/// One of the standard layouts, worked out for all of a module's types.
pub(super) struct Layout<'a> {
    packing: Packing,
    sizes: MemoryLayout<'a>,
}

impl<'a> Layout<'a> {
    pub fn of(types: &'a Types, packing: Packing) -> Self {
        Self { packing, sizes: MemoryLayout::of(types, packing) }
    }
}

/// A global that is a member of a block made for it.
pub(super) struct Member {
    pub global: Id<Global>,
    pub offset: u32,
}

/// What stands for a scalar, vector or matrix in a buffer, where a `bool` has no size.
pub(super) fn stored_as(ty: Type) -> Type {
    if ty.is_made_of(ScalarKind::Bool) { Type::vector(Scalar::UINT, ty.rows()) } else { ty }
}

/// Those of an image, or of a member of a storage block.
pub(super) fn memory_decorations(memory: Memory) -> impl Iterator<Item = Decoration> {
    const MEANINGS: [(Memory, Decoration); 5] = [
        // What is volatile is coherent too (GLSL 4.60, section 4.10).
        (Memory::COHERENT.union(Memory::VOLATILE), Decoration::Coherent),
        (Memory::VOLATILE, Decoration::Volatile),
        (Memory::RESTRICT, Decoration::Restrict),
        (Memory::READ_ONLY, Decoration::NonWritable),
        (Memory::WRITE_ONLY, Decoration::NonReadable),
    ];
    let applying = MEANINGS.into_iter().filter(move |&(flags, _)| memory.intersects(flags));
    applying.map(|(_, decoration)| decoration)
}

impl Emitter<'_> {
    /// Each element of an array of blocks is a variable of its own, with consecutive ids.
    pub(super) fn declare_blocks(&mut self, layout: &Layout<'_>, global: &Global, first: Binding) {
        let types = &self.ir.types;
        let ty = self.ir[global.place].ty;
        let count = types.element_count(ty);
        let block = self.laid_out_struct(layout, types.without_array(ty), false);
        // SPIR-V 1.0 has both kinds in one storage class.
        let is_storage = matches!(global.class, Class::Buffer { .. });
        let kind = if is_storage { Decoration::BufferBlock } else { Decoration::Block };
        self.decorate(block, kind, &[]);
        // With the pointer type declared first, the next id is that of the first element.
        self.pointer_type(StorageClass::Uniform, block);
        self.ids[global.place.index()] = self.next_id;
        let variables = self.globals.variable_count.saturating_add(count as usize);
        if self.check_limit(Limit::GLOBALS, variables) {
            for element in 0..count {
                let id = self.global_variable(StorageClass::Uniform, block, None);
                self.name(id, global.name);
                self.bind(id, first.plus(element));
            }
        }
    }

    /// Declares one block that has these globals as its members.
    pub(super) fn declare_block_of(
        &mut self,
        layout: &Layout<'_>,
        name: &str,
        storage: StorageClass,
        members: &[Member],
    ) -> Word {
        let ir = self.ir;
        let field = |member: &Member| {
            let Global { name, place, .. } = ir.globals[member.global];
            Field::new(name, Span::default(), ir[place].ty, ir[place].precision)
        };
        let fields: Vec<_> = members.iter().map(field).collect();
        let offsets = members.iter().map(|member| member.offset);
        let block = self.laid_out_fields(layout, Name::EMPTY, &fields, offsets, false);
        self.decorate(block, Decoration::Block, &[]);
        self.names.write_text(Opcode::Name, &[block], name, &[]);
        let variable = self.global_variable(storage, block, None);
        for (at, member) in (0..).zip(members) {
            self.globals.members[member.global.index()] = Some(at);
            self.ids[ir.globals[member.global].place.index()] = variable;
        }
        variable
    }

    fn laid_out_type(&mut self, layout: &Layout<'_>, ty: Type, row_major: bool) -> Word {
        if !ty.is_compound() {
            return self.type_id(stored_as(ty));
        }
        // A type with no matrix is the same in either order, and is declared once.
        let row_major = row_major && self.ir.types.contents(ty).has_matrix;
        let key = (ty, layout.packing, row_major);
        if let Some(&known) = self.types.laid_out.get(&key) {
            return known;
        }
        let id = match self.ir.types.as_declared_array(ty) {
            Some((element, length)) => self.laid_out_array(layout, element, length, row_major),
            None => self.laid_out_struct(layout, ty, row_major),
        };
        self.types.laid_out.insert(key, id);
        id
    }

    fn laid_out_array(
        &mut self,
        layout: &Layout<'_>,
        element: Type,
        length: Length,
        row_major: bool,
    ) -> Word {
        let element_id = self.laid_out_type(layout, element, row_major);
        let id = match length {
            Length::Fixed(count) => {
                let count = self.int(count);
                self.declare_type(Opcode::TypeArray, &[element_id, count])
            }
            Length::Runtime | Length::Unsized => {
                self.declare_type(Opcode::TypeRuntimeArray, &[element_id])
            }
        };
        self.decorate(id, Decoration::ArrayStride, &[layout.sizes.stride(element, row_major)]);
        id
    }

    fn laid_out_struct(&mut self, layout: &Layout<'_>, ty: Type, row_major: bool) -> Word {
        let name = self.ir.types.as_struct(ty).map_or(Name::EMPTY, |definition| definition.name);
        let offsets = layout.sizes.fields(ty, row_major).map(|bytes| bytes.start);
        self.laid_out_fields(layout, name, self.ir.types.fields(ty), offsets, row_major)
    }

    fn laid_out_fields(
        &mut self,
        layout: &Layout<'_>,
        name: Name,
        fields: &[Field],
        offsets: impl Iterator<Item = u32>,
        row_major: bool,
    ) -> Word {
        let member =
            |field: &Field| self.laid_out_type(layout, field.ty, row_major || field.row_major);
        let members: Vec<_> = fields.iter().map(member).collect();
        let id = self.declare_struct(name, fields, &members);
        for ((at, field), offset) in (0..).zip(fields).zip(offsets) {
            self.decorate_member(id, at, Decoration::Offset, &[offset]);
            let element = self.ir.types.without_array(field.ty);
            if element.is_matrix() {
                let by_rows = row_major || field.row_major;
                let order = if by_rows { Decoration::RowMajor } else { Decoration::ColMajor };
                self.decorate_member(id, at, order, &[]);
                let stride = layout.sizes.matrix_stride(element, by_rows);
                self.decorate_member(id, at, Decoration::MatrixStride, &[stride]);
            }
            for decoration in memory_decorations(field.memory) {
                self.decorate_member(id, at, decoration, &[]);
            }
        }
        id
    }
}
