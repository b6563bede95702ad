//! Function definitions.

use rspirv::spirv::{
    Capability, Decoration, FunctionControl, LinkageType, Op as Opcode, StorageClass,
};

use super::{Emitter, Limit, Word};
use crate::ir::{Function, Value};
use crate::source::{Id, Name};

/// The length of an `OpVariable` with no initialiser.
const VARIABLE_WORDS: usize = 4;

impl Emitter<'_> {
    pub(super) fn function(&mut self, id: Id<Function>) {
        let Function { name, result, precision, body, export, .. } = self.ir.functions[id];
        let parameters = self.ir.parameters(body);
        let result_type = self.type_id(result);
        let mut signature = vec![result_type];
        signature.extend(parameters.iter().map(|&parameter| self.parameter_type(parameter)));

        let ty = self.function_type(&signature);
        let function = self.fresh_id();
        self.function_ids[id.index()] = function;
        self.name(function, name);
        if self.is_relaxed(result, precision) {
            self.decorate(function, Decoration::RelaxedPrecision, &[]);
        }
        if let Some(export) = export {
            self.export(function, export);
        }
        let control = FunctionControl::NONE.bits();
        self.functions.write(Opcode::Function, &[result_type, function, control, ty]);
        for (&parameter, &ty) in parameters.iter().zip(&signature[1..]) {
            let id = self.fresh_id();
            self.functions.write(Opcode::FunctionParameter, &[ty, id]);
            self.define(parameter, id);
            self.name(id, self.ir.name_of(parameter));
        }

        let label = self.fresh_id();
        self.functions.write(Opcode::Label, &[label]);
        self.function_body(label, body);
        if self.ir.modes.is_precise {
            self.forbid_contraction();
        }
        self.check_limit(Limit::LOCALS, self.locals.words.len() / VARIABLE_WORDS);
        // A function's variables must come first in its first block.
        self.functions.append(&mut self.locals);
        self.functions.append(&mut self.code);
        self.functions.write(Opcode::FunctionEnd, &[]);
    }

    /// Has the driver compute the float arithmetic of the function's code just as it is written.
    fn forbid_contraction(&mut self) {
        use Opcode::*;
        #[rustfmt::skip]
        const ARITHMETIC: [Opcode; 14] = [
            FAdd, FSub, FMul, FDiv, FMod, FNegate, Dot, OuterProduct, ExtInst, VectorTimesScalar,
            VectorTimesMatrix, MatrixTimesScalar, MatrixTimesVector, MatrixTimesMatrix,
        ];
        for (opcode, words) in self.code.instructions() {
            if let &[_, _, result, ..] = words
                && ARITHMETIC.contains(&opcode)
            {
                self.decorations.write(Decorate, &[result, Decoration::NoContraction as u32]);
            }
        }
    }

    /// Lets other modules call a function by this name.
    fn export(&mut self, function: Word, name: Name) {
        self.require(Capability::Linkage);
        let target = [function, Decoration::LinkageAttributes as u32];
        let linkage = [LinkageType::Export as u32];
        self.decorations.write_text(Opcode::Decorate, &target, self.ir.name(name), &linkage);
    }

    fn parameter_type(&mut self, parameter: Value) -> Word {
        let ty = self.ir[parameter].ty;
        let id = self.type_id(ty);
        if ty.is_opaque() {
            self.pointer_type(StorageClass::UniformConstant, id)
        } else if self.ir[parameter].op.is_place() {
            self.pointer_type(StorageClass::Function, id)
        } else {
            id
        }
    }
}
