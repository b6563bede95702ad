//! Function definitions.

use rspirv::spirv::{
    Capability, Decoration, FunctionControl, LinkageType, Op as Opcode, StorageClass,
};

use super::{Emitter, Limit, Word};
use crate::ir::{Function, Value};
use crate::source::Id;

/// The length of an `OpVariable` with no initialiser.
const VARIABLE_WORDS: usize = 4;

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: Id<Function>) {
        let Function { name, result, precision, body, export, .. } = self.ir.functions[id];
        let parameters = self.ir.parameters(body);
        let mut signature = vec![self.type_id(result)];
        signature.extend(parameters.iter().map(|&parameter| self.parameter_type(parameter)));

        let (ty, function) = (self.function_type(&signature), self.fresh_id());
        self.function_ids[id.index()] = function;
        self.name(function, name);
        if self.is_relaxed(result, precision) {
            self.decorate(function, Decoration::RelaxedPrecision, &[]);
        }
        if let Some(export) = export {
            self.require(Capability::Linkage);
            let (target, kind) =
                ([function, Decoration::LinkageAttributes as u32], LinkageType::Export);
            self.decorations.write_text(
                Opcode::Decorate,
                &target,
                self.ir.name(export),
                &[kind as u32],
            );
        }
        let control = FunctionControl::NONE.bits();
        self.functions.write(Opcode::Function, &[signature[0], function, control, ty]);
        for (&parameter, &ty) in parameters.iter().zip(&signature[1..]) {
            let id = self.fresh_id();
            self.functions.write(Opcode::FunctionParameter, &[ty, id]);
            self.define(parameter, id);
            self.name(id, self.ir.name_of(parameter));
        }

        let label = self.fresh_id();
        self.functions.write(Opcode::Label, &[label]);
        self.function_body(label, body);
        self.allows(Limit::LOCALS, self.locals.words.len() / VARIABLE_WORDS);
        self.functions.append(&mut self.locals);
        self.functions.append(&mut self.code);
        self.functions.write(Opcode::FunctionEnd, &[]);
    }

    fn parameter_type(&mut self, parameter: Value) -> Word {
        let ty = self.ir[parameter].ty;
        let id = self.type_id(ty);
        if ty.is_sampler() {
            self.pointer_type(StorageClass::UniformConstant, id)
        } else if self.ir[parameter].op.is_place() {
            self.pointer_type(StorageClass::Function, id)
        } else {
            id
        }
    }
}
