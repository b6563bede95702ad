//! Copying code into the open block, for unrolling and inlining. The copy is simplified as it is
//! made, so replace a parameter with a constant first and what depends on it folds.

use super::{Block, Builder, Control, ControlKind, Instruction, Jump, Op, Value};
use crate::source::{Id, List};

/// So many arguments are copied without an allocation.
const USUAL_ARGUMENTS: usize = 4;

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

    /// Copies one instruction, with its blocks and its span.
    pub fn copy(&mut self, id: Value) {
        let Instruction { op, ty, precision, arguments, span } = self[id];
        let mut on_stack = [id; USUAL_ARGUMENTS];
        let mut on_heap = Vec::new();
        let arguments = on_stack.get_mut(..arguments.len()).unwrap_or_else(|| {
            on_heap.resize(arguments.len(), id);
            &mut on_heap
        });
        for (new, &old) in arguments.iter_mut().zip(self.arguments(id)) {
            *new = self.resolve(old);
        }

        let outer_span = std::mem::replace(&mut self.span, span);
        if let Op::Control(control) = op {
            self.copy_control(self.controls[control], arguments);
        } else {
            let copy = match op {
                // An index may have become constant, and the whole may have become a value.
                Op::Access | Op::Extract => self.index(arguments[0], arguments[1]),
                _ => self.emit_at(op, ty, precision, arguments),
            };
            self.replace(id, copy);
        }
        self.span = outer_span;
    }

    fn copy_control(&mut self, control: Control, arguments: &[Value]) {
        if control.kind == ControlKind::If
            && let Some(holds) = self.truth(arguments[0])
        {
            return self.copy_taken_side(control, holds);
        }
        let blocks: Vec<_> = control.blocks().map(|block| self.copy_block(block)).collect();
        let results = self.copy_phis(control.results);
        self.control(control.kind, arguments, &blocks, &results);
    }

    /// Copies only the side that runs, with no `if` around it.
    fn copy_taken_side(&mut self, branch: Control, holds: bool) {
        let side = branch.block(if holds { 0 } else { 1 });
        let Some(jump) = self.copy_until_jump(self.blocks[side].code) else { return };
        if self[jump].op != Op::Jump(Jump::Yield) {
            return self.copy(jump);
        }
        for at in 0..branch.results.len() {
            let yielded = self.resolve(self.arguments(jump)[at]);
            self.replace(self.item(branch.results, at), yielded);
        }
    }

    fn copy_block(&mut self, id: Id<Block>) -> Block {
        let Block { parameters, code, label } = self.blocks[id];
        let parameters = self.copy_phis(parameters);
        let open = self.open();
        if let Some(jump) = self.copy_until_jump(code) {
            self.copy(jump);
        }
        let code = self.take_code(open);
        Block { parameters: self.list(&parameters), code, label }
    }

    fn copy_phis(&mut self, phis: List<Value>) -> Vec<Value> {
        let mut copies = Vec::with_capacity(phis.len());
        for at in 0..phis.len() {
            let original = self.item(phis, at);
            let phi = self[original];
            let copy = self.instructions.push(phi);
            self.replace(original, copy);
            copies.push(copy);
        }
        copies
    }
}
