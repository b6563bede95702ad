//! Types as values have them, and the types of pointers and functions.

use rspirv::spirv::{Capability, Decoration, Op as Opcode, StorageClass};

use super::images::ImageKey;
use super::{Emitter, NO_ID, Word};
use crate::lang::{Field, Length, Packing, ScalarKind, Shape, Type, Types};
use crate::source::{Map, Name};

/// The signedness of an `OpTypeInt`.
pub(super) const SIGNED: u32 = 1;
const UNSIGNED: u32 = 0;

/// The types that have been declared so far.
pub(super) struct TypeIds {
    /// By type: its id as a value has it, with no layout.
    plain: Vec<Word>,
    /// Arrays and structs in buffers, by their layout and whether their matrices are row-major.
    pub laid_out: Map<(Type, Packing, bool), Word>,
    pub images: Map<ImageKey, Word>,
    pairs: Map<[Type; 2], Word>,
    pointers: Map<(StorageClass, Word), Word>,
    /// By the result's type and then the parameters'.
    functions: Map<Vec<Word>, Word>,
}

impl TypeIds {
    pub fn new(types: &Types) -> Self {
        Self {
            plain: vec![NO_ID; types.len()],
            laid_out: Map::default(),
            images: Map::default(),
            pairs: Map::default(),
            pointers: Map::default(),
            functions: Map::default(),
        }
    }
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
        } else if let Some(image) = ty.as_image() {
            self.handle_type(image, None)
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

    pub(super) fn declare_type(&mut self, opcode: Opcode, operands: &[Word]) -> Word {
        let id = self.fresh_id();
        self.declarations.write_all(opcode, &[id], operands);
        id
    }

    fn declare_shape(&mut self, Shape { scalar, columns, rows }: Shape) -> Word {
        let width = scalar.bit_count();
        if scalar.is_double() {
            self.require(Capability::Float64);
        }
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

    /// The struct in which an instruction gives two results.
    pub(super) fn pair_type(&mut self, members: [Type; 2]) -> Word {
        if let Some(&known) = self.types.pairs.get(&members) {
            return known;
        }
        let ids = members.map(|member| self.type_id(member));
        let id = self.declare_type(Opcode::TypeStruct, &ids);
        self.types.pairs.insert(members, id);
        id
    }

    pub(super) fn declare_struct(
        &mut self,
        name: Name,
        fields: &[Field],
        members: &[Word],
    ) -> Word {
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

    pub(super) fn decorate_member(
        &mut self,
        id: Word,
        at: u32,
        decoration: Decoration,
        literals: &[u32],
    ) {
        self.decorations.write_all(Opcode::MemberDecorate, &[id, at, decoration as u32], literals);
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
