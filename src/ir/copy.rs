//! Copying code into the open block, for unrolling and inlining. The copy is simplified as it is
//! made, so replace a parameter with a constant first and what depends on it folds.

use super::{Block, Builder, ControlKind, Jump, Op, Value};
use crate::source::{Id, List};

impl Builder<'_> {
    /// Copies all but the last instruction of `code`, and gives that one, which is its jump. If
    /// the copy has ended before that, because a branch became certain, it gives `None`.
    pub fn copy_until_jump(&mut self, code: List<Value>) -> Option<Value> {
        let last = code.len() - 1;
        for at in 0..last {
            self.copy(self.item(code, at));
            if self.has_ended() {
                return None;
            }
        }
        Some(self.item(code, last))
    }

    /// Copies one instruction, with its blocks.
    pub fn copy(&mut self, id: Value) {
        let original = self[id];
        let (mut few, mut many) = ([id; 4], Vec::new());
        let arguments = few.get_mut(..original.arguments.len()).unwrap_or_else(|| {
            many.resize(original.arguments.len(), id);
            &mut many
        });
        for (new, &old) in arguments.iter_mut().zip(self.arguments(id)) {
            *new = self.resolve(old);
        }
        let copy = match original.op {
            Op::Control(_) => return self.copy_control(id, arguments),
            Op::Access | Op::Extract => self.index(arguments[0], arguments[1]),
            op => self.emit_at(op, original.ty, original.precision, arguments),
        };
        self.replace(id, copy);
    }

    fn copy_control(&mut self, id: Value, arguments: &[Value]) {
        let Some(control) = self.as_control(id) else { return };
        if control.kind == ControlKind::If
            && let Some(condition) = self.truth(arguments[0])
        {
            let taken = self.blocks[control.block(usize::from(!condition))].code;
            match self.copy_until_jump(taken) {
                Some(jump) if self[jump].op == Op::Jump(Jump::Yield) => {
                    for at in 0..control.results.len() {
                        let result = self.resolve(self.arguments(jump)[at]);
                        self.replace(self.item(control.results, at), result);
                    }
                }
                Some(jump) => self.copy(jump),
                None => {}
            }
            return;
        }
        let blocks: Vec<_> = control.blocks().map(|block| self.copy_block(block)).collect();
        let results = self.copy_phis(control.results);
        self.control(control.kind, arguments, &blocks, &results);
    }

    fn copy_block(&mut self, id: Id<Block>) -> Block {
        let (Block { parameters, code, label }, open) = (self.blocks[id], self.open());
        let parameters = self.copy_phis(parameters);
        if let Some(jump) = self.copy_until_jump(code) {
            self.copy(jump);
        }
        let code = self.module.values.push(self.code.drain(open.0..));
        Block { parameters: self.list(&parameters), code, label }
    }

    fn copy_phis(&mut self, phis: List<Value>) -> Vec<Value> {
        let copy = |at| {
            let old = self.item(phis, at);
            let phi = self[old];
            let new = self.instructions.push(phi);
            self.replace(old, new);
            new
        };
        (0..phis.len()).map(copy).collect()
    }
}
