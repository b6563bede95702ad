//! Changing code in place: the walk that every pass is built on.

use super::{Block, Builder, Value};
use crate::lang::Precision;
use crate::source::Id;

/// What becomes of an instruction. Whatever was added while it was looked at comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Keep,
    Remove,
    /// It is removed, and its users get this value instead.
    Replace(Value),
}

impl Builder<'_> {
    /// Offers each instruction of each function to `edit`, after the instructions in its own
    /// blocks, and with its arguments already replaced. Says whether any code changed.
    pub fn rewrite(&mut self, mut edit: impl FnMut(&mut Self, Value) -> Edit) -> bool {
        let mut changed = false;
        for at in 0..self.call_order.len() {
            changed |= self.rewrite_block(self.functions[self.call_order[at]].body, &mut edit);
        }
        changed
    }

    pub fn rewrite_block(
        &mut self,
        block: Id<Block>,
        edit: &mut impl FnMut(&mut Self, Value) -> Edit,
    ) -> bool {
        let (old, open, mut changed) = (self.blocks[block].code, self.open(), false);
        for at in 0..old.len() {
            let id = self.item(old, at);
            self.resolve_arguments(id);
            if let Some(control) = self.as_control(id) {
                control.blocks().for_each(|block| changed |= self.rewrite_block(block, edit));
            }
            self.precision = self[id].precision.or(Some(Precision::High));
            match edit(self, id) {
                Edit::Keep => self.code.push(id),
                Edit::Remove => {}
                Edit::Replace(new) => self.replace(id, new),
            }
            if self.has_ended() {
                break;
            }
        }
        if self.code[open.0..] != self.values[old] {
            self.blocks[block].code = self.module.values.push(self.code.drain(open.0..));
            return true;
        }
        self.code.truncate(open.0);
        changed
    }

    /// Has the users of `old` that the walk has not come to yet use `new`.
    pub fn replace(&mut self, old: Value, new: Value) {
        if self.replacements.len() <= old.index() {
            self.replacements.resize(self.instructions.len(), None);
        }
        self.replacements[old.index()] = Some(new);
    }

    #[inline]
    pub fn resolve(&self, id: Value) -> Value {
        self.replacements.get(id.index()).copied().flatten().unwrap_or(id)
    }

    #[inline]
    fn resolve_arguments(&mut self, id: Value) {
        if !self.replacements.is_empty() {
            let arguments = self[id].arguments;
            for at in 0..arguments.len() {
                self.values[arguments][at] = self.resolve(self.item(arguments, at));
            }
        }
    }

    pub fn set_arguments(&mut self, id: Value, arguments: &[Value]) {
        self[id].arguments = self.list(arguments);
    }

    /// Forgets the replacements of the pass that has just run.
    pub fn end_pass(&mut self) {
        self.replacements.clear();
        self.precision = Some(Precision::High);
    }
}
