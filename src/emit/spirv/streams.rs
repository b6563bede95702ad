//! A geometry shader's vertices, and the streams that they go to.

use rspirv::spirv::Op as Opcode;

use super::{Emitter, NO_ID, Word};
use crate::ir::{Module, Op, Value};
use crate::lang::Builtin;
use crate::source::Stage;

/// Whether the shader names any but stream 0. Only then does it need the capability.
pub(super) fn has_several(ir: &Module<'_>) -> bool {
    if ir.stage != Stage::Geometry {
        return false;
    }
    let mut found = ir.declared_globals().any(|(_, global)| ir.decorations_of(&global).stream != 0);
    ir.walk_all(|id| {
        if let (Op::Builtin(Builtin::EmitVertex | Builtin::EndPrimitive), &[stream]) =
            (ir[id].op, ir.arguments(id))
        {
            found |= ir.integer(stream) != Some(0);
        }
    });
    found
}

impl Emitter<'_> {
    /// Writes `plain` in a module that has one stream, and else `on_stream`.
    pub(super) fn stream_operation(
        &mut self,
        [plain, on_stream]: [Opcode; 2],
        stream: Option<Value>,
    ) -> Word {
        if self.has_streams {
            let stream = self.int(stream.and_then(|stream| self.ir.integer(stream)).unwrap_or(0));
            self.code.write(on_stream, &[stream]);
        } else {
            self.code.write(plain, &[]);
        }
        NO_ID
    }
}
