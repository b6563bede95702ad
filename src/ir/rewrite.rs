//! Changing code in place: the walk that every pass is built on.

use super::{Block, Builder, Control, Op, Value};
use crate::lang::{Precision, Swizzle, Type};
use crate::source::Id;

/// What becomes of an instruction. Whatever was added while it was looked at comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Keep,
    Remove,
    /// It is removed, and its users get this value instead.
    Replace(Value),
}

#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub block: Id<Block>,
    at: usize,
}

/// A pass that also needs to know when the walk goes into a block.
pub(crate) trait Rewriter<'a> {
    /// The walk is about to start on this block of the control instruction `owner`.
    fn enter(&mut self, _ir: &mut Builder<'a>, _owner: Value, _block: usize) {}

    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit;
}

struct Editor<F>(F);

impl<'a, F: FnMut(&mut Builder<'a>, Value) -> Edit> Rewriter<'a> for Editor<F> {
    #[inline]
    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit {
        self.0(ir, id)
    }
}

impl<'a> Builder<'a> {
    /// Offers each instruction of each function to `edit`, after the instructions in its own
    /// blocks, and with its arguments already replaced. Says whether any code changed.
    pub fn rewrite(&mut self, edit: impl FnMut(&mut Self, Value) -> Edit) -> bool {
        self.rewrite_with(&mut Editor(edit))
    }

    pub fn rewrite_with(&mut self, rewriter: &mut impl Rewriter<'a>) -> bool {
        let mut changed = false;
        for at in 0..self.call_order.len() {
            changed |= self.offer_block(self.functions[self.call_order[at]].body, rewriter);
        }
        changed
    }

    pub fn rewrite_block(
        &mut self,
        block: Id<Block>,
        edit: &mut impl FnMut(&mut Self, Value) -> Edit,
    ) -> bool {
        self.offer_block(block, &mut Editor(edit))
    }

    fn offer_block(&mut self, block: Id<Block>, rewriter: &mut impl Rewriter<'a>) -> bool {
        let (old, open, mut changed) = (self.blocks[block].code, self.open(), false);
        for at in 0..old.len() {
            let id = self.item(old, at);
            self.resolve_arguments(id);
            for (position, inner) in
                self.as_control(id).into_iter().flat_map(Control::blocks).enumerate()
            {
                rewriter.enter(self, id, position);
                changed |= self.offer_block(inner, rewriter);
            }
            (self.block, self.precision) = (block, self[id].precision.or(Some(Precision::High)));
            match rewriter.edit(self, id) {
                Edit::Keep => self.code.push(id),
                Edit::Remove => {}
                Edit::Replace(new) => self.replace(id, new),
            }
            if self.code.len() > open.0 && self.has_ended() {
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

    /// Where the instruction that is being offered will stand, if it is kept.
    pub fn position(&self) -> Position {
        Position { block: self.block, at: self.code.len() }
    }

    /// Whether an instruction that was kept at `position` can be used from here.
    pub fn is_visible(&self, id: Value, position: Position) -> bool {
        self.code.get(position.at) == Some(&id)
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
                let (old, new) = (self.item(arguments, at), self.resolve(self.item(arguments, at)));
                self.values[arguments][at] = new;
                if old != new && at == 1 && matches!(self[id].op, Op::Access | Op::Extract) {
                    self.normalize_index(id);
                }
            }
        }
    }

    /// Gives a subscript whose index has become constant the form that the builder would.
    fn normalize_index(&mut self, id: Value) {
        let ([whole, index], arguments) = (self.operands(id), self[id].arguments);
        let Some(at) = self.known_index(whole, index) else { return };
        if self[id].op == Op::Extract && self[whole].ty.is_vector() {
            (self[id].op, self[id].arguments) =
                (Op::Swizzle(Swizzle::new([at as u8])), arguments.slice(0, 1));
        } else if self.integer(index) != Some(at) || self[index].ty != Type::INT {
            self.values[arguments][1] = self.int(at);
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
