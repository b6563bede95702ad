//! Types: as values have them, and as they lie in a buffer.

use rspirv::spirv::{Decoration, Dim, ImageFormat, Op as Opcode, StorageClass};

use super::{Emitter, NO_ID, Word};
use crate::lang::{
    Dimension, Field, Image, Length, MemoryLayout, Scalar, ScalarKind, Shape, Type, Types,
};
use crate::source::{Map, Name};

/// The signedness of an `OpTypeInt`.
pub(super) const SIGNED: u32 = 1;
const UNSIGNED: u32 = 0;

/// The types that have been declared so far.
pub(super) struct TypeIds {
    /// By type: its id as a value has it, with no layout.
    plain: Vec<Word>,
    /// Arrays and structs with std140's layout, by whether their matrices are row-major.
    laid_out: Map<(Type, bool), Word>,
    pointers: Map<(StorageClass, Word), Word>,
    /// By the result's type and then the parameters'.
    functions: Map<Vec<Word>, Word>,
}

impl TypeIds {
    pub fn new(types: &Types) -> Self {
        Self {
            plain: vec![NO_ID; types.len()],
            laid_out: Map::default(),
            pointers: Map::default(),
            functions: Map::default(),
        }
    }
}

/// What stands for a scalar, vector or matrix in a buffer, where a `bool` has no size.
pub(super) fn stored_as(ty: Type) -> Type {
    if ty.is_made_of(ScalarKind::Bool) { Type::vector(Scalar::UINT, ty.rows()) } else { ty }
}

impl Emitter<'_> {
    #[inline]
    pub(super) fn type_id(&mut self, ty: Type) -> Word {
        match self.types.plain[ty.index()] {
            NO_ID => self.declare_plain(ty),
            known => known,
        }
    }

    fn declare_plain(&mut self, ty: Type) -> Word {
        let types = &self.ir.types;
        let id = if let Some(shape) = ty.shape() {
            self.declare_shape(shape)
        } else if ty == Type::EXTERNAL_SAMPLER {
            self.type_id(Type::SAMPLER_2D)
        } else if let Some(sampler) = ty.as_image() {
            self.declare_sampler(sampler)
        } else if let Some((element, Length::Fixed(length))) = types.as_declared_array(ty) {
            let operands = [self.type_id(element), self.int(length)];
            self.declare_type(Opcode::TypeArray, &operands)
        } else if let Some(definition) = types.as_struct(ty) {
            let members: Vec<_> =
                definition.fields.iter().map(|field| self.type_id(field.ty)).collect();
            self.declare_struct(definition.name, &definition.fields, &members)
        } else {
            self.declare_type(Opcode::TypeVoid, &[])
        };
        self.types.plain[ty.index()] = id;
        id
    }

    fn declare_type(&mut self, opcode: Opcode, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.declarations.write_all(opcode, &[id], operands);
        id
    }

    fn declare_shape(&mut self, Shape { scalar, columns, rows }: Shape) -> Word {
        let width = scalar.bit_count();
        let (opcode, part, count) = match (columns, rows, scalar.kind) {
            (1, 1, ScalarKind::Float) => return self.declare_type(Opcode::TypeFloat, &[width]),
            (1, 1, ScalarKind::Int) => return self.declare_type(Opcode::TypeInt, &[width, SIGNED]),
            (1, 1, ScalarKind::Uint) => {
                return self.declare_type(Opcode::TypeInt, &[width, UNSIGNED]);
            }
            (1, 1, ScalarKind::Bool) => return self.declare_type(Opcode::TypeBool, &[]),
            (1, ..) => (Opcode::TypeVector, Type::vector(scalar, 1), rows),
            _ => (Opcode::TypeMatrix, Type::vector(scalar, rows), columns),
        };
        let part = self.type_id(part);
        self.declare_type(opcode, &[part, count.into()])
    }

    fn declare_sampler(&mut self, image: Image) -> Word {
        /// The image is read through a sampler, and is no storage image.
        const SAMPLED: Word = 1;
        let dim = match image.dimension {
            Dimension::D2 => Dim::Dim2D,
            Dimension::D3 => Dim::Dim3D,
            Dimension::Cube => Dim::DimCube,
            _ => todo!(),
        };
        let texel = self.type_id(Type::vector(image.texel(), 1));
        let [depth, arrayed, multisampled] =
            [image.is_shadow(), image.arrayed, image.multisampled].map(Word::from);
        let format = ImageFormat::Unknown as u32;
        let operands = [texel, dim as u32, depth, arrayed, multisampled, SAMPLED, format];
        let image = self.declare_type(Opcode::TypeImage, &operands);
        self.declare_type(Opcode::TypeSampledImage, &[image])
    }

    /// The type of a sampler's image, which is declared just before it.
    pub(super) fn image_type(&mut self, sampler: Type) -> Word {
        self.type_id(sampler) - 1
    }

    fn declare_struct(&mut self, name: Name, fields: &[Field], members: &[Word]) -> Word {
        let id = self.declare_type(Opcode::TypeStruct, members);
        self.name(id, name);
        for (at, field) in (0..).zip(fields) {
            self.debug_name(Opcode::MemberName, &[id, at], field.name);
            if self.is_relaxed(field.ty, field.precision) {
                self.decorate_member(id, at, Decoration::RelaxedPrecision, &[]);
            }
        }
        id
    }

    fn decorate_member(&mut self, id: Word, at: u32, decoration: Decoration, literals: &[u32]) {
        self.decorations.write_all(Opcode::MemberDecorate, &[id, at, decoration as u32], literals);
    }

    fn laid_out_type(&mut self, std140: &MemoryLayout<'_>, ty: Type, row_major: bool) -> Word {
        if !ty.is_compound() {
            return self.type_id(stored_as(ty));
        }
        // A type with no matrix is the same in either order, and is declared once.
        let row_major = row_major && self.ir.types.contents(ty).has_matrix;
        if let Some(&known) = self.types.laid_out.get(&(ty, row_major)) {
            return known;
        }
        let id = match self.ir.types.as_declared_array(ty) {
            Some((element, Length::Fixed(length))) => {
                let operands = [self.laid_out_type(std140, element, row_major), self.int(length)];
                let id = self.declare_type(Opcode::TypeArray, &operands);
                self.decorate(id, Decoration::ArrayStride, &[std140.stride(element, row_major)]);
                id
            }
            None => self.laid_out_struct(std140, ty, row_major),
            _ => todo!(),
        };
        self.types.laid_out.insert((ty, row_major), id);
        id
    }

    pub(super) fn laid_out_struct(
        &mut self,
        std140: &MemoryLayout<'_>,
        ty: Type,
        row_major: bool,
    ) -> Word {
        let name = self.ir.types.as_struct(ty).map_or(Name::EMPTY, |definition| definition.name);
        let offsets = std140.fields(ty, row_major).map(|bytes| bytes.start);
        self.laid_out_fields(std140, name, self.ir.types.fields(ty), offsets, row_major)
    }

    pub(super) fn laid_out_fields(
        &mut self,
        std140: &MemoryLayout<'_>,
        name: Name,
        fields: &[Field],
        offsets: impl Iterator<Item = u32>,
        row_major: bool,
    ) -> Word {
        let member =
            |field: &Field| self.laid_out_type(std140, field.ty, row_major || field.row_major);
        let members: Vec<_> = fields.iter().map(member).collect();
        let id = self.declare_struct(name, fields, &members);
        for ((at, field), offset) in (0..).zip(fields).zip(offsets) {
            self.decorate_member(id, at, Decoration::Offset, &[offset]);
            let element = self.ir.types.without_array(field.ty);
            if element.is_matrix() {
                let by_rows = row_major || field.row_major;
                let order = if by_rows { Decoration::RowMajor } else { Decoration::ColMajor };
                self.decorate_member(id, at, order, &[]);
                let stride = std140.matrix_stride(element, by_rows);
                self.decorate_member(id, at, Decoration::MatrixStride, &[stride]);
            }
        }
        id
    }

    pub(super) fn pointer_type(&mut self, storage: StorageClass, pointee: Word) -> Word {
        if let Some(&known) = self.types.pointers.get(&(storage, pointee)) {
            return known;
        }
        let id = self.declare_type(Opcode::TypePointer, &[storage as u32, pointee]);
        self.types.pointers.insert((storage, pointee), id);
        id
    }

    pub(super) fn function_type(&mut self, signature: &[Word]) -> Word {
        if let Some(&known) = self.types.functions.get(signature) {
            return known;
        }
        let id = self.declare_type(Opcode::TypeFunction, signature);
        self.types.functions.insert(signature.to_vec(), id);
        id
    }
}
