//! Building blocks and control flow, and recognising a counted loop again.

use super::{Block, Builder, Control, ControlKind, Function, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Precision, Type, fold};
use crate::source::{Id, List, Name};

/// A block that has been opened and not yet closed.
#[must_use]
pub(crate) struct Open(pub(super) usize);

impl Builder<'_> {
    #[inline]
    pub fn open(&self) -> Open {
        Open(self.code.len())
    }

    /// Whether the open block has its jump, so that nothing more may be added.
    #[inline]
    pub fn has_ended(&self) -> bool {
        self.code.last().is_some_and(|&id| matches!(self[id].op, Op::Jump(_)))
    }

    /// Ends the open block, unless it has ended.
    pub fn jump(&mut self, jump: Jump, arguments: &[Value]) {
        if !self.has_ended() {
            self.emit(Op::Jump(jump), Type::VOID, arguments);
        }
    }

    /// Closes a block, with this jump unless it has one.
    pub fn close(&mut self, open: Open, jump: Jump, arguments: &[Value]) -> Block {
        self.jump(jump, arguments);
        Block::of(self.module.values.push(self.code.drain(open.0..)))
    }

    /// A block that only jumps.
    pub fn bare(&mut self, jump: Jump, arguments: &[Value]) -> Block {
        self.close(self.open(), jump, arguments)
    }

    pub fn phi(&mut self, name: Name, ty: Type) -> Value {
        self.module.add(Op::Phi(name), ty, self.precision, &[])
    }

    pub fn list(&mut self, values: &[Value]) -> List<Value> {
        self.values.push(values.iter().copied())
    }

    pub fn control(
        &mut self,
        kind: ControlKind,
        arguments: &[Value],
        blocks: &[Block],
        results: &[Value],
    ) -> Value {
        let (first_block, block_count) = (Id::new(self.blocks.len()), blocks.len() as u32);
        for &block in blocks {
            self.blocks.push(block);
        }
        let results = self.list(results);
        let control = self.controls.push(Control { kind, first_block, block_count, results });
        self.emit(Op::Control(control), Type::VOID, arguments)
    }

    /// `if (condition == when) jump;`
    pub fn jump_if(&mut self, condition: Value, when: bool, jump: Jump, arguments: &[Value]) {
        let (leave, stay) = (self.bare(jump, arguments), self.bare(Jump::Yield, &[]));
        let blocks = if when { [leave, stay] } else { [stay, leave] };
        self.control(ControlKind::If, &[condition], &blocks, &[]);
    }

    /// A block that runs once and that `Break` leaves: a `switch` with only a default.
    pub fn once(&mut self, block: Block, results: &[Value]) {
        let selector = self.int(0);
        self.control(ControlKind::Switch, &[selector], &[block], results);
    }

    /// Opens the body of a counted loop. If it runs out, it gives the results `exhausted`.
    pub fn open_counted(&mut self, counted: &Counted, exhausted: &[Value]) -> Open {
        let open = self.open();
        let goes_on = self.binary(counted.comparison, counted.index, counted.bound);
        self.jump_if(goes_on, false, Jump::Break, exhausted);
        open
    }

    pub fn close_counted(
        &mut self,
        open: Open,
        counted: &Counted,
        unroll: bool,
        results: &[Value],
    ) {
        let body = self.close(open, Jump::Continue, &[]);
        let body = Block { parameters: self.list(&[counted.index]), ..body };
        let (open, precision) = (self.open(), self[counted.index].precision.max(self.precision));
        let next = self.at(precision).binary(counted.step_op, counted.index, counted.step);
        let continuing = self.close(open, Jump::Yield, &[next]);
        self.control(ControlKind::Loop { unroll }, &[counted.start], &[body, continuing], results);
    }

    /// The header `int i = 0; i < count; i++`.
    pub fn count_to(&mut self, count: u32) -> Counted {
        Counted {
            index: self.at(Some(Precision::High)).phi(Name::EMPTY, Type::INT),
            start: self.int(0),
            comparison: BinaryOp::Less,
            bound: self.int(count),
            step_op: BinaryOp::Add,
            step: self.int(1),
        }
    }

    /// Adds a function, which the caller must still put in the call order.
    pub fn add_function(
        &mut self,
        name: Name,
        result: Type,
        parameters: &[Value],
        body: Block,
    ) -> Id<Function> {
        let parameters = self.list(parameters);
        let body = self.blocks.push(Block { parameters, ..body });
        self.module.functions.push(Function {
            name,
            result,
            precision: self.precision,
            body,
            export: None,
        })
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
        if self.code.len() > open.0 + at {
            self.code.extend_from_slice(&self.module.code(block)[at..]);
            self.blocks[block].code = self.module.values.push(self.code.drain(open.0..));
        }
        self.code.truncate(open.0);
    }
}

/// `for (index = start; index comparison bound; index step_op= step)`, with constants throughout.
///
/// In the IR the index is the body's first parameter. The body starts with the comparison and an
/// `if` that breaks when it fails, and the continuing block holds only the step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counted {
    pub index: Value,
    pub start: Value,
    pub comparison: BinaryOp,
    pub bound: Value,
    pub step_op: BinaryOp,
    pub step: Value,
}

impl Counted {
    /// How many of the body's instructions belong to the header.
    pub const HEADER: usize = 2;
}

impl Module<'_> {
    pub fn as_counted(&self, id: Value) -> Option<Counted> {
        let control =
            self.as_control(id).filter(|it| matches!(it.kind, ControlKind::Loop { .. }))?;
        let (body, continuing) = (control.block(0), control.block(1));
        let (&index, &start) = (self.parameters(body).first()?, self.arguments(id).first()?);
        let (&[test, exit, ..], &[next, back]) = (self.code(body), self.code(continuing)) else {
            return None;
        };
        let on_index = |id: Value| match (self[id].op, self.arguments(id)) {
            (Op::Binary(op), &[left, right]) if left == index => {
                self.scalar(right).map(|_| (op, right))
            }
            _ => None,
        };
        let ((comparison, bound), (step_op, step)) = (on_index(test)?, on_index(next)?);
        let branch = self.as_control(exit).filter(|it| it.kind == ControlKind::If)?;
        let jumps = [0, 1].map(|at| self.only_jump(branch.block(at)).map(|(jump, _)| jump));
        // What the header declares cannot be named after the loop.
        let is_of_header = |it: &Value| [index, test].contains(it);
        let fits = jumps == [Some(Jump::Yield), Some(Jump::Break)]
            && branch.results.is_empty()
            && self.arguments(exit) == [test]
            && !self.arguments(self.code(branch.block(1))[0]).iter().any(is_of_header)
            && self.arguments(back)[0] == next
            && self.scalar(start).is_some();
        fits.then_some(Counted { index, start, comparison, bound, step_op, step })
    }

    /// The bits of the index on each trip. There may be no last one.
    pub fn trips(&self, counted: &Counted) -> impl Iterator<Item = Bits> + use<> {
        let Counted { index, start, comparison, bound, step_op, step } = *counted;
        let [start, bound, step] = [start, bound, step].map(|id| self.scalar(id));
        let scalar = self[index].ty.scalar();
        let apply = move |op, index, with: Option<Bits>| fold::scalar(op, scalar?, index, with?);
        std::iter::successors(start, move |&index| apply(step_op, index, step))
            .take_while(move |&index| apply(comparison, index, bound) == Some(Bits::TRUE))
    }
}
