//! Building blocks, control flow and functions.

use super::{Block, Builder, Control, ControlKind, Function, Jump, Op, Value};
use crate::lang::Type;
use crate::source::{Id, List, Name};

/// A block that has been opened and not yet closed.
#[must_use]
pub(crate) struct Open {
    /// Where its code starts in the builder's stack.
    pub(super) start: usize,
}

impl Builder<'_> {
    /// Starts a block. What is added from here on goes into it, until it is closed.
    #[inline]
    pub fn open(&self) -> Open {
        Open { start: self.code.len() }
    }

    /// Whether the open block has its jump, so that nothing more may be added.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.code.last().is_some_and(|&id| matches!(self[id].op, Op::Jump(_)))
    }

    /// Ends the open block, unless it has ended.
    pub fn jump(&mut self, jump: Jump, arguments: &[Value]) {
        if !self.has_ended() {
            self.emit_inlined(Op::Jump(jump), Type::VOID, None, arguments);
        }
    }

    /// Closes a block, with this jump unless it has one.
    pub fn close(&mut self, open: Open, jump: Jump, arguments: &[Value]) -> Block {
        self.jump(jump, arguments);
        Block::of(self.take_code(open))
    }

    /// Closes a block as it is.
    pub(super) fn take_code(&mut self, open: Open) -> List<Value> {
        let code = self.module.values.push(self.code[open.start..].iter().copied());
        self.code.truncate(open.start);
        code
    }

    /// A block that only jumps.
    pub fn bare(&mut self, jump: Jump, arguments: &[Value]) -> Block {
        self.close(self.open(), jump, arguments)
    }

    /// A phi, to become a block's parameter or a control instruction's result.
    pub fn phi(&mut self, name: Name, ty: Type) -> Value {
        self.add(Op::Phi(name), ty, self.precision, &[])
    }

    pub fn list(&mut self, values: &[Value]) -> List<Value> {
        self.values.push(values.iter().copied())
    }

    /// Adds an `if`, a loop or a `switch`. [`ControlKind`] says which arguments and blocks each has.
    pub fn control(
        &mut self,
        kind: ControlKind,
        arguments: &[Value],
        blocks: &[Block],
        results: &[Value],
    ) -> Value {
        let control = Control {
            kind,
            first_block: Id::new(self.blocks.len()),
            block_count: blocks.len() as u32,
            results: self.list(results),
        };
        for &block in blocks {
            self.blocks.push(block);
        }
        let control = self.controls.push(control);
        self.emit(Op::Control(control), Type::VOID, arguments)
    }

    /// `if (condition == when) jump;`
    pub fn jump_if(&mut self, condition: Value, when: bool, jump: Jump, arguments: &[Value]) {
        let leave = self.bare(jump, arguments);
        let stay = self.bare(Jump::Yield, &[]);
        let blocks = if when { [leave, stay] } else { [stay, leave] };
        self.control(ControlKind::If, &[condition], &blocks, &[]);
    }

    /// A block that runs once and that `Break` leaves: a `switch` with only a default.
    pub fn once(&mut self, block: Block, results: &[Value]) {
        let selector = self.int(0);
        self.control(ControlKind::Switch, &[selector], &[block], results);
    }

    /// Adds a function, which the caller must still put in the call order. Its result has the
    /// current precision.
    pub fn add_function(
        &mut self,
        name: Name,
        result: Type,
        parameters: &[Value],
        body: Block,
    ) -> Id<Function> {
        let parameters = self.list(parameters);
        let body = self.blocks.push(Block { parameters, ..body });
        let Self { precision, span, .. } = *self;
        self.functions.push(Function { name, span, result, precision, body, export: None })
    }

    /// Moves all but the jump of a block's code to the open block, and gives that jump.
    pub fn splice(&mut self, code: List<Value>) -> Value {
        let last = code.len() - 1;
        self.code.extend_from_slice(&self.module.values[code.slice(0, last)]);
        self.item(code, last)
    }

    /// Puts the code that `build` adds before that of a block.
    pub fn prepend(&mut self, block: Id<Block>, build: impl FnOnce(&mut Self)) {
        self.insert_into(block, 0, build);
    }

    /// Puts it before the instruction at position `at`.
    pub fn insert_into(&mut self, block: Id<Block>, at: usize, build: impl FnOnce(&mut Self)) {
        let open = self.open();
        self.code.extend_from_slice(&self.module.code(block)[..at]);
        build(self);
        if self.code.len() == open.start + at {
            // Nothing was added, so the block keeps its list.
            self.code.truncate(open.start);
            return;
        }
        self.code.extend_from_slice(&self.module.code(block)[at..]);
        self.blocks[block].code = self.take_code(open);
    }
}
