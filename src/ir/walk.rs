//! Going over the code without changing it.

use super::{Block, ControlKind, Instruction, Jump, Module, Op, Value};
use crate::source::Id;

impl Module<'_> {
    /// Visits a block's instructions in order, each before those of its own blocks.
    pub fn walk(&self, block: Id<Block>, visit: &mut impl FnMut(Value)) {
        for &id in self.code(block) {
            visit(id);
            let Some(control) = self.as_control(id) else { continue };
            for inner in control.blocks() {
                self.walk(inner, visit);
            }
        }
    }

    /// The same for every function, callees first.
    pub fn walk_all(&self, mut visit: impl FnMut(Value)) {
        for body in self.bodies() {
            self.walk(body, &mut visit);
        }
    }

    pub fn bodies(&self) -> impl Iterator<Item = Id<Block>> {
        self.call_order.iter().map(|&id| self.functions[id].body)
    }

    /// Every `if`, loop and `switch` that has been made, whether or not it still stands in a block.
    pub fn control_instructions(&self) -> impl Iterator<Item = Value> {
        let is_control = |instruction: &Instruction| matches!(instruction.op, Op::Control(_));
        self.instructions.iter().filter_map(move |(id, found)| is_control(found).then_some(id))
    }

    /// Visits each `break` that leaves the instruction `id` from within, with its block. Only an `if`
    /// has any: a loop or a `switch` is where the breaks within it go.
    pub fn for_each_break_out_of(&self, id: Value, visit: &mut impl FnMut(Id<Block>, Value)) {
        let Some(branch) = self.as_control(id).filter(|control| control.kind == ControlKind::If)
        else {
            return;
        };
        for side in branch.blocks() {
            for &inner in self.code(side) {
                match self[inner].op {
                    Op::Jump(Jump::Break) => visit(side, inner),
                    _ => self.for_each_break_out_of(inner, visit),
                }
            }
        }
    }

    /// How many instructions a block holds, at any depth. One with many operands counts as several.
    pub fn size(&self, block: Id<Block>) -> usize {
        const OPERANDS_EACH: usize = 4;
        let mut size = 0;
        self.walk(block, &mut |id| size += 1 + self.arguments(id).len() / OPERANDS_EACH);
        size
    }
}
