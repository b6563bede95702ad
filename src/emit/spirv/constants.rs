//! Constants. Equal scalars and vectors share an id, also where they are parts of something larger.

use rspirv::spirv::Op as Opcode;

use super::{Emitter, Word};
use crate::ir::Value;
use crate::lang::{Bits, Type};
use crate::source::Map;

#[derive(Default)]
pub(super) struct ConstantIds {
    /// Scalars and vectors, by their components with zeros after the last.
    vectors: Map<(Type, [Bits; 4]), Word>,
    /// Matrices, arrays and structs of zeros.
    nulls: Map<Type, Word>,
}

impl Emitter<'_> {
    pub(super) fn declare_constant(&mut self, value: Value) -> Word {
        debug_assert!(self.ir[value].op.is_constant(), "{value:?} is used before it is written");
        let id = self.constant(self.ir[value].ty, self.ir.scalars(value).unwrap_or_default());
        self.ids[value.index()] = id;
        id
    }

    pub(super) fn int(&mut self, value: u32) -> Word {
        self.splat_constant(Type::INT, Bits::from_u32(value))
    }

    /// A scalar, or a vector with the same bits in every component.
    pub(super) fn splat_constant(&mut self, ty: Type, bits: Bits) -> Word {
        self.constant(ty, &[bits; 4][..ty.rows().into()])
    }

    /// With no `scalars`, it is an array or struct of zeros.
    fn constant(&mut self, ty: Type, scalars: &[Bits]) -> Word {
        if !ty.is_aggregate() {
            return self.vector_constant(ty, scalars);
        }
        if scalars.iter().any(|&bits| bits != Bits::ZERO) {
            return self.composite_constant(ty, scalars);
        }
        if let Some(&known) = self.constants.nulls.get(&ty) {
            return known;
        }
        let id = self.write_constant(Opcode::ConstantNull, ty, &[]);
        self.constants.nulls.insert(ty, id);
        id
    }

    fn vector_constant(&mut self, ty: Type, scalars: &[Bits]) -> Word {
        let key = (ty, std::array::from_fn(|at| scalars.get(at).copied().unwrap_or_default()));
        if let Some(&known) = self.constants.vectors.get(&key) {
            return known;
        }
        let id = match (ty, scalars) {
            (Type::BOOL, [Bits::FALSE]) => self.write_constant(Opcode::ConstantFalse, ty, &[]),
            (Type::BOOL, _) => self.write_constant(Opcode::ConstantTrue, ty, &[]),
            (Type::DOUBLE, [only]) => {
                let bits = only.as_f64().to_bits();
                self.write_constant(
                    Opcode::Constant,
                    ty,
                    &[bits as u32, (bits >> u32::BITS) as u32],
                )
            }
            (_, [only]) => self.write_constant(Opcode::Constant, ty, &[only.as_u32()]),
            _ => self.composite_constant(ty, scalars),
        };
        self.constants.vectors.insert(key, id);
        id
    }

    fn composite_constant(&mut self, ty: Type, scalars: &[Bits]) -> Word {
        let types = &self.ir.types;
        let start = self.operands.len();
        for at in 0..types.part_count(ty) {
            let (part_type, part_scalars) = types.constant_part(ty, scalars, at);
            let id = self.constant(part_type, part_scalars);
            self.operands.push(id);
        }
        let ty = self.type_id(ty);
        let id = self.fresh_id();
        self.declarations.write_all(Opcode::ConstantComposite, &[ty, id], &self.operands[start..]);
        self.operands.truncate(start);
        id
    }

    fn write_constant(&mut self, opcode: Opcode, ty: Type, operands: &[u32]) -> Word {
        let ty = self.type_id(ty);
        let id = self.fresh_id();
        self.declarations.write_all(opcode, &[ty, id], operands);
        id
    }
}
