//! Local variables, and reaching into variables and values.

use rspirv::spirv::{Op as Opcode, StorageClass};

use super::buffers::stored_as;
use super::{Emitter, Word};
use crate::ir::{Op, Value};
use crate::lang::Type;
use crate::source::Name;

pub(super) struct Pointer {
    pub id: Word,
    /// That of the place, except for a `bool` in a buffer.
    pointee: Type,
}

impl Emitter<'_> {
    pub(super) fn local(&mut self, place: Value, name: Name) {
        let id = self.function_variable(self.ir[place].ty);
        self.define(place, id);
        self.name(id, name);
        // The variable is declared once, at the function's start, but gets its value each time.
        if let &[initial] = self.ir.arguments(place) {
            self.store(place, initial);
        }
    }

    fn function_variable(&mut self, ty: Type) -> Word {
        let ty = self.type_id(ty);
        let pointer = self.pointer_type(StorageClass::Function, ty);
        let id = self.fresh_id();
        self.locals.write(Opcode::Variable, &[pointer, id, StorageClass::Function as u32]);
        id
    }

    pub(super) fn load(&mut self, place: Value) -> Word {
        let ty = self.ir[place].ty;
        let Pointer { id, pointee } = self.pointer(place);
        let loaded = self.op(Opcode::Load, pointee, &[id]);
        if pointee == ty { loaded } else { self.convert(loaded, pointee, ty) }
    }

    pub(super) fn store(&mut self, place: Value, value: Value) {
        let ty = self.ir[place].ty;
        let Pointer { id, pointee } = self.pointer(place);
        let value = self.id(value);
        let stored = if pointee == ty { value } else { self.convert(value, ty, pointee) };
        self.code.write(Opcode::Store, &[id, stored]);
    }

    /// The same for what has just been computed, to a local variable.
    pub(super) fn store_id(&mut self, place: Value, id: Word) {
        let pointer = self.pointer(place).id;
        self.code.write(Opcode::Store, &[pointer, id]);
    }

    /// The length of the array that ends a storage block.
    pub(super) fn array_length(&mut self, array: Value) -> Word {
        let [block, member] = self.ir.operands(array);
        let operands = [self.pointer(block).id, self.ir.integer(member).unwrap_or_default()];
        let length = self.op(Opcode::ArrayLength, Type::UINT, &operands);
        self.convert(length, Type::UINT, Type::INT)
    }

    pub(super) fn pointer(&mut self, place: Value) -> Pointer {
        let start = self.operands.len();
        let storage = self.stack_chain(place);
        let ty = self.ir[place].ty;
        let pointee = if storage == StorageClass::Uniform { stored_as(ty) } else { ty };
        if let &[variable] = &self.operands[start..] {
            self.operands.truncate(start);
            return Pointer { id: variable, pointee };
        }
        let pointee_id = self.type_id(pointee);
        let pointer_type = self.pointer_type(storage, pointee_id);
        Pointer { id: self.op_stacked(Opcode::AccessChain, pointer_type, start), pointee }
    }

    /// Stacks a place's variable, and then its indices.
    fn stack_chain(&mut self, place: Value) -> StorageClass {
        if self.ir[place].op != Op::Access {
            self.operands.push(self.ids[place.index()]);
            let Op::Global(global) = self.ir[place].op else { return StorageClass::Function };
            if let Some(member) = self.globals.members[global.index()] {
                let member = self.int(member);
                self.operands.push(member);
            }
            return self.storage(&self.ir.globals[global]);
        }
        let [whole, index] = self.ir.operands(place);
        let storage = self.stack_chain(whole);
        if storage == StorageClass::Uniform && self.ir.is_array_of_blocks(whole) {
            // Each element is a variable of its own, with the next id.
            let element = self.ir.integer(index).expect("a pass has picked the block");
            let skipped = element.saturating_mul(self.ir.types.element_count(self.ir[place].ty));
            let variable = self.operands.pop().unwrap_or_default();
            self.operands.push(variable.saturating_add(skipped));
        } else {
            let index = self.id(index);
            self.operands.push(index);
        }
        storage
    }

    pub(super) fn extract(&mut self, ty: Type, whole: Value, index: Value) -> Word {
        if let Some(at) = self.ir.integer(index) {
            let whole = self.id(whole);
            return self.op(Opcode::CompositeExtract, ty, &[whole, at]);
        }
        if self.ir[whole].ty.is_vector() {
            return self.op_on_values(Opcode::VectorExtractDynamic, ty, &[], &[whole, index]);
        }
        // An array or matrix takes a computed index only through a pointer.
        let (variable, storage) = self.spill(whole);
        let part_type = self.type_id(ty);
        let index = self.id(index);
        let pointer_type = self.pointer_type(storage, part_type);
        let pointer = self.op_typed(Opcode::AccessChain, pointer_type, &[variable, index]);
        self.op(Opcode::Load, ty, &[pointer])
    }

    /// A variable that holds a value. A constant has one for the whole module.
    fn spill(&mut self, value: Value) -> (Word, StorageClass) {
        let ty = self.ir[value].ty;
        let id = self.id(value);
        if !self.ir[value].op.is_constant() {
            let variable = self.function_variable(ty);
            self.code.write(Opcode::Store, &[variable, id]);
            return (variable, StorageClass::Function);
        }
        if let Some(&table) = self.globals.tables.get(&value) {
            return (table, StorageClass::Private);
        }
        let ty = self.type_id(ty);
        let table = self.global_variable(StorageClass::Private, ty, Some(id));
        self.globals.tables.insert(value, table);
        (table, StorageClass::Private)
    }
}
