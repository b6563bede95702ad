//! Nested blocks as SPIR-V's structured graph, and the arguments of jumps as phis.

use rspirv::spirv::{LoopControl, Op as Opcode, SelectionControl};

use super::{Emitter, Limit, NO_ID, Word};
use crate::ir::{Block, Control, ControlKind, Jump, Op, Value};
use crate::source::Id;

#[derive(Default)]
pub(super) struct State {
    /// The label of the block being written.
    label: Word,
    /// The blocks that are jumped to and not yet written, innermost last.
    joins: Vec<Join>,
    /// Every jump to a join in the current function.
    edges: Vec<Edge>,
}

/// A block that jumps lead to.
struct Join {
    label: Word,
    /// An index into [`State::edges`].
    last_edge: Option<usize>,
}

/// A jump to a join, linked to the one before it.
#[derive(Clone, Copy)]
struct Edge {
    from: Word,
    /// The phis take its arguments.
    jump: Value,
    previous: Option<usize>,
}

/// Which join each kind of jump goes to, as an index into [`State::joins`].
#[derive(Clone, Copy, Default)]
struct Exits {
    on_yield: usize,
    on_break: usize,
    on_continue: usize,
}

impl Exits {
    fn join_of(self, jump: Jump) -> Option<usize> {
        match jump {
            Jump::Yield => Some(self.on_yield),
            Jump::Break => Some(self.on_break),
            Jump::Continue => Some(self.on_continue),
            Jump::Return | Jump::Discard => None,
        }
    }
}

/// An `if` that only breaks or continues. It needs no construct of its own.
struct Guard {
    condition: Value,
    /// The value of the condition for which it jumps.
    leaves_if: bool,
    join: usize,
    jump: Value,
}

impl Emitter<'_> {
    pub(super) fn function_body(&mut self, label: Word, body: Id<Block>) {
        self.flow.label = label;
        self.flow.edges.clear();
        self.write_code(self.ir.code(body), Exits::default());
    }

    /// Writes code up to its jump, or up to a point that nothing reaches.
    fn write_code(&mut self, code: &[Value], exits: Exits) {
        for &value in code {
            match self.ir[value].op {
                Op::Jump(jump) => return self.jump(jump, value, exits),
                Op::Control(control) => {
                    let goes_on = self.control(value, self.ir.controls[control], exits);
                    if !goes_on {
                        return self.code.write(Opcode::Unreachable, &[]);
                    }
                }
                _ => self.instruction(value),
            }
        }
    }

    fn jump(&mut self, jump: Jump, value: Value, exits: Exits) {
        if let Some(join) = exits.join_of(jump) {
            let label = self.add_edge(join, value);
            return self.code.write(Opcode::Branch, &[label]);
        }
        match (jump, self.ir.arguments(value)) {
            (Jump::Discard, _) => self.code.write(Opcode::Kill, &[]),
            (_, &[result]) => {
                let result = self.id(result);
                self.code.write(Opcode::ReturnValue, &[result]);
            }
            _ => self.code.write(Opcode::Return, &[]),
        }
    }

    /// Says whether what follows can be reached.
    fn control(&mut self, value: Value, control: Control, exits: Exits) -> bool {
        if let Some(guard) = self.as_guard(value, exits) {
            self.guard(&guard);
            return true;
        }
        let merge = self.open_join();
        match control.kind {
            ControlKind::If => self.branch(value, control, Exits { on_yield: merge, ..exits }),
            ControlKind::Switch => self.switch(value, control, Exits { on_break: merge, ..exits }),
            ControlKind::Loop { .. } => self.repeat(value, control, merge),
        }
        self.close_join(&self.ir.values[control.results])
    }

    fn as_guard(&self, value: Value, exits: Exits) -> Option<Guard> {
        let control = self.ir.as_control(value)?;
        if control.kind != ControlKind::If || !control.results.is_empty() {
            return None;
        }
        let if_true = self.ir.only_jump(control.block(0))?;
        let if_false = self.ir.only_jump(control.block(1))?;
        let (leaves_if, (kind, jump)) = match (if_true, if_false) {
            ((Jump::Yield, _), (Jump::Yield, _)) => return None,
            (leaving, (Jump::Yield, _)) => (true, leaving),
            ((Jump::Yield, _), leaving) => (false, leaving),
            _ => return None,
        };
        let join = exits.join_of(kind)?;
        Some(Guard { condition: self.ir.arguments(value)[0], leaves_if, join, jump })
    }

    fn guard(&mut self, guard: &Guard) {
        let stay = self.fresh_id();
        let leave = self.add_edge(guard.join, guard.jump);
        let targets = if guard.leaves_if { [leave, stay] } else { [stay, leave] };
        let condition = self.id(guard.condition);
        self.code.write_all(Opcode::BranchConditional, &[condition], &targets);
        self.begin(stay);
    }

    fn branch(&mut self, value: Value, control: Control, exits: Exits) {
        let merge = self.flow.joins[exits.on_yield].label;
        let targets = self.branch_targets(control, exits.on_yield);
        let condition = self.id(self.ir.arguments(value)[0]);
        self.code.write(Opcode::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.code.write_all(Opcode::BranchConditional, &[condition], &targets);
        for (block, label) in control.blocks().zip(targets) {
            if label != merge {
                self.begin(label);
                self.write_code(self.ir.code(block), exits);
            }
        }
    }

    /// The labels of the two sides of an `if`.
    fn branch_targets(&mut self, control: Control, merge: usize) -> [Word; 2] {
        // One empty side may go straight to the merge. Of two, a phi could not tell which ran.
        if let Some(jump) = self.only_yield(control.block(1)) {
            [self.fresh_id(), self.add_edge(merge, jump)]
        } else if let Some(jump) = self.only_yield(control.block(0)) {
            [self.add_edge(merge, jump), self.fresh_id()]
        } else {
            [self.fresh_id(), self.fresh_id()]
        }
    }

    /// The `Yield` of a block that does nothing else.
    fn only_yield(&self, block: Id<Block>) -> Option<Value> {
        let (kind, jump) = self.ir.only_jump(block)?;
        (kind == Jump::Yield).then_some(jump)
    }

    fn switch(&mut self, value: Value, control: Control, exits: Exits) {
        let merge = self.flow.joins[exits.on_break].label;
        let mut label = self.switch_header(value, control, merge);
        for case in control.blocks() {
            if self.only_yield(case).is_some() {
                continue;
            }
            self.begin(label);
            // A `Yield` falls through to the next block.
            label += 1;
            self.flow.joins.push(Join { label, last_edge: None });
            let on_yield = self.flow.joins.len() - 1;
            self.write_code(self.ir.code(case), Exits { on_yield, ..exits });
            self.flow.joins.pop();
        }
    }

    /// Writes the `OpSwitch`. Its blocks have consecutive labels, and this gives the first.
    fn switch_header(&mut self, value: Value, control: Control, merge: Word) -> Word {
        let selector = self.id(self.ir.arguments(value)[0]);
        let start = self.operands.len();
        let default_operand = start + 1;
        self.operands.extend([selector, NO_ID]);
        let first_label = self.next_id;
        for case in control.blocks() {
            match self.ir.blocks[case].label {
                Some(constant) => self.operands.extend([constant.as_u32(), self.next_id]),
                None => self.operands[default_operand] = self.next_id,
            }
            // A case with no code of its own shares the block of the next.
            if self.only_yield(case).is_none() {
                self.next_id += 1;
            }
        }
        let without_default = control.blocks().len() - 1;
        self.check_limit(Limit::CASES, without_default);
        self.code.write(Opcode::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.code.write(Opcode::Switch, &self.operands[start..]);
        self.operands.truncate(start);
        first_label
    }

    fn repeat(&mut self, value: Value, control: Control, merge: usize) {
        let body = control.block(0);
        let continuing = control.block(1);
        let header = self.open_join();
        let continue_target = self.open_join();
        let exits = Exits { on_yield: header, on_break: merge, on_continue: continue_target };

        let first_phi = self.begin_loop_header(value, body, exits);
        let rest_of_body = self.finish_loop_header(self.ir.code(body), exits);
        self.write_code(rest_of_body, exits);

        let is_continued = self.close_join(self.ir.parameters(continuing));
        if is_continued {
            self.write_code(self.ir.code(continuing), exits);
        } else {
            // A loop must have its back edge, even where nothing reaches it.
            self.code.write(Opcode::Branch, &[self.flow.joins[header].label]);
        }
        if let Some(edge) = self.flow.joins.pop().and_then(|header| header.last_edge) {
            self.patch_back_edge(first_phi, self.flow.edges[edge]);
        }
    }

    /// Begins a loop's header with its phis, and gives the position of those in the code.
    fn begin_loop_header(&mut self, value: Value, body: Id<Block>, exits: Exits) -> usize {
        let ir = self.ir;
        let before = self.flow.label;
        let header = self.flow.joins[exits.on_yield].label;
        let continue_target = self.flow.joins[exits.on_continue].label;
        self.code.write(Opcode::Branch, &[header]);
        self.begin(header);
        let first_phi = self.code.words.len();
        for (&phi, &initial) in ir.parameters(body).iter().zip(ir.arguments(value)) {
            let ty = self.type_id(ir[phi].ty);
            let initial = self.id(initial);
            // Until the back edge is written, each phi keeps its own value along it.
            let itself = self.next_id;
            let id = self.op_typed(Opcode::Phi, ty, &[initial, before, itself, continue_target]);
            self.define(phi, id);
        }
        first_phi
    }

    /// The header takes the body's code up to the first branch, and that too if it is the loop's
    /// test. This gives the code from that branch on.
    fn finish_loop_header<'c>(&mut self, body: &'c [Value], exits: Exits) -> &'c [Value] {
        let is_straight = |&&id: &&Value| !matches!(self.ir[id].op, Op::Control(_) | Op::Jump(_));
        let (straight, rest) = body.split_at(body.iter().take_while(is_straight).count());
        self.write_code(straight, exits);

        let merge = self.flow.joins[exits.on_break].label;
        let continue_target = self.flow.joins[exits.on_continue].label;
        self.code.write(Opcode::LoopMerge, &[merge, continue_target, LoopControl::NONE.bits()]);
        // A branch must come right after `OpLoopMerge`.
        let guard = self.as_guard(rest[0], exits);
        let test_follows = guard.is_some_and(|guard| guard.join == exits.on_break);
        if !test_follows {
            let label = self.fresh_id();
            self.code.write(Opcode::Branch, &[label]);
            self.begin(label);
        }
        rest
    }

    /// Overwrites the second value and block in each of a loop header's phis.
    fn patch_back_edge(&mut self, first_phi: usize, edge: Edge) {
        /// The opcode, the type, the result, and two pairs of a value and a block.
        const PHI_WORDS: usize = 7;
        let mut end = first_phi;
        for &argument in self.ir.arguments(edge.jump) {
            end += PHI_WORDS;
            let incoming = [self.id(argument), edge.from];
            self.code.words[end - incoming.len()..end].copy_from_slice(&incoming);
        }
    }

    fn begin(&mut self, label: Word) {
        self.code.write(Opcode::Label, &[label]);
        self.flow.label = label;
    }

    fn open_join(&mut self) -> usize {
        let label = self.fresh_id();
        self.flow.joins.push(Join { label, last_edge: None });
        self.flow.joins.len() - 1
    }

    /// Notes that the current block jumps to a join, and gives the join's label.
    fn add_edge(&mut self, join: usize, jump: Value) -> Word {
        let State { label, joins, edges } = &mut self.flow;
        let previous = joins[join].last_edge.replace(edges.len());
        edges.push(Edge { from: *label, jump, previous });
        joins[join].label
    }

    /// Begins the innermost join with its phis. Says whether anything jumps to it.
    fn close_join(&mut self, phis: &[Value]) -> bool {
        let Some(Join { label, last_edge }) = self.flow.joins.pop() else { return false };
        self.begin(label);
        if last_edge.is_none() {
            return false;
        }
        for (position, &phi) in phis.iter().enumerate() {
            self.join_phi(phi, position, last_edge);
        }
        true
    }

    /// Defines a phi from the argument at `position` of each jump to its join.
    fn join_phi(&mut self, phi: Value, position: usize, last_edge: Option<usize>) {
        let start = self.operands.len();
        let mut next_edge = last_edge;
        while let Some(index) = next_edge {
            let edge = self.flow.edges[index];
            let incoming = self.id(self.ir.arguments(edge.jump)[position]);
            self.operands.extend([incoming, edge.from]);
            next_edge = edge.previous;
        }

        // If every jump brings the same value, that stands for the phi.
        let first = self.operands[start];
        let mut values = self.operands[start..].iter().step_by(2);
        if values.all(|&incoming| incoming == first) {
            self.ids[phi.index()] = first;
            self.operands.truncate(start);
        } else {
            let ty = self.type_id(self.ir[phi].ty);
            let id = self.op_stacked(Opcode::Phi, ty, start);
            self.define(phi, id);
        }
    }
}
