//! Nested blocks as SPIR-V's structured graph, and the arguments of jumps as phis.

use rspirv::spirv::{LoopControl, Op as Opcode, SelectionControl};

use super::{Emitter, Limit, Word};
use crate::ir::{Block, Control, ControlKind, Jump, Op, Value};
use crate::source::Id;

#[derive(Default)]
pub(super) struct State {
    /// The label of the block being written.
    label: Word,
    /// The blocks that are jumped to and not yet written, innermost last.
    joins: Vec<Join>,
    edges: Vec<Edge>,
}

struct Join {
    label: Word,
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

/// Which join each kind of jump goes to.
#[derive(Clone, Copy, Default)]
struct Exits {
    on_yield: usize,
    on_break: usize,
    on_continue: usize,
}

impl Exits {
    fn of(self, jump: Jump) -> Option<usize> {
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
    /// Which branch leaves: 0 for true.
    leaving: usize,
    join: usize,
    jump: Value,
}

impl Emitter<'_> {
    pub(super) fn function_body(&mut self, label: Word, body: Id<Block>) {
        self.flow.label = label;
        self.flow.edges.clear();
        self.run(self.ir.code(body), Exits::default());
    }

    /// Writes code up to its jump, or up to a point that nothing reaches.
    fn run(&mut self, code: &[Value], exits: Exits) {
        for &value in code {
            match self.ir[value].op {
                Op::Jump(jump) => return self.jump(jump, value, exits),
                Op::Control(control) => {
                    if !self.control(value, self.ir.controls[control], exits) {
                        return self.code.write(Opcode::Unreachable, &[]);
                    }
                }
                _ => self.instruction(value),
            }
        }
    }

    fn jump(&mut self, jump: Jump, value: Value, exits: Exits) {
        match (exits.of(jump), jump, self.ir.arguments(value)) {
            (Some(join), ..) => {
                let label = self.add_edge(join, value);
                self.code.write(Opcode::Branch, &[label]);
            }
            (None, Jump::Discard, _) => self.code.write(Opcode::Kill, &[]),
            (None, _, &[result]) => {
                let result = self.id(result);
                self.code.write(Opcode::ReturnValue, &[result]);
            }
            (None, ..) => self.code.write(Opcode::Return, &[]),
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
        let control = self.ir.as_control(value).filter(|it| it.kind == ControlKind::If)?;
        let jumps = [self.ir.only_jump(control.block(0))?, self.ir.only_jump(control.block(1))?];
        let leaving = jumps.iter().position(|&(jump, _)| jump != Jump::Yield)?;
        let (join, jump) = (exits.of(jumps[leaving].0)?, jumps[leaving].1);
        (jumps[1 - leaving].0 == Jump::Yield && control.results.is_empty()).then(|| Guard {
            condition: self.ir.arguments(value)[0],
            leaving,
            join,
            jump,
        })
    }

    fn guard(&mut self, guard: &Guard) {
        let next = self.fresh_id();
        let mut targets = [next; 2];
        targets[guard.leaving] = self.add_edge(guard.join, guard.jump);
        let condition = self.id(guard.condition);
        self.code.write_all(Opcode::BranchConditional, &[condition], &targets);
        self.begin(next);
    }

    fn branch(&mut self, value: Value, control: Control, exits: Exits) {
        let merge = self.flow.joins[exits.on_yield].label;
        // One empty branch may go straight to the merge. Of two, a phi could not tell which ran.
        let empty = [1, 0].into_iter().find_map(|at| match self.ir.only_jump(control.block(at)) {
            Some((Jump::Yield, jump)) => Some((at, jump)),
            _ => None,
        });
        let targets = [0, 1].map(|at| match empty {
            Some((empty, jump)) if empty == at => self.add_edge(exits.on_yield, jump),
            _ => self.fresh_id(),
        });
        let condition = self.id(self.ir.arguments(value)[0]);
        self.code.write(Opcode::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.code.write_all(Opcode::BranchConditional, &[condition], &targets);
        for (block, label) in control.blocks().zip(targets).filter(|&(_, label)| label != merge) {
            self.begin(label);
            self.run(self.ir.code(block), exits);
        }
    }

    fn switch(&mut self, value: Value, control: Control, exits: Exits) {
        let ir = self.ir;
        // A label with no code of its own shares the block of the next.
        let has_code = |&block: &Id<Block>| !matches!(ir.only_jump(block), Some((Jump::Yield, _)));
        let (selector, start) = (self.id(ir.arguments(value)[0]), self.operands.len());
        self.operands.extend([selector, 0]);
        let first_label = self.bound;
        for block in control.blocks() {
            match ir.blocks[block].label {
                Some(constant) => self.operands.extend([constant.as_u32(), self.bound]),
                None => self.operands[start + 1] = self.bound,
            }
            self.bound += Word::from(has_code(&block));
        }
        self.allows(Limit::CASES, control.blocks().len() - 1);
        let merge = self.flow.joins[exits.on_break].label;
        self.code.write(Opcode::SelectionMerge, &[merge, SelectionControl::NONE.bits()]);
        self.code.write(Opcode::Switch, &self.operands[start..]);
        self.operands.truncate(start);

        for (label, block) in (first_label..).zip(control.blocks().filter(has_code)) {
            self.begin(label);
            self.flow.joins.push(Join { label: label + 1, last_edge: None });
            self.run(ir.code(block), Exits { on_yield: self.flow.joins.len() - 1, ..exits });
            self.flow.joins.pop();
        }
    }

    fn repeat(&mut self, value: Value, control: Control, merge: usize) {
        let (ir, body, continuing) = (self.ir, control.block(0), control.block(1));
        let (back, next_trip) = (self.open_join(), self.open_join());
        let [header, merge_label, continue_label] =
            [back, merge, next_trip].map(|join| self.flow.joins[join].label);
        let before = self.flow.label;
        self.code.write(Opcode::Branch, &[header]);
        self.begin(header);
        let first_phi = self.code.words.len();
        for (&phi, &initial) in ir.parameters(body).iter().zip(ir.arguments(value)) {
            // Until the back edge is written, each phi keeps its own value along it.
            let (ty, initial) = (self.type_id(ir[phi].ty), self.id(initial));
            let id = self.op_typed(Opcode::Phi, ty, &[initial, before, self.bound, continue_label]);
            self.define(phi, id);
        }

        // The header takes the code up to the first branch, and that too if it is the loop's test.
        let exits = Exits { on_yield: back, on_break: merge, on_continue: next_trip };
        let is_straight = |&&id: &&Value| !matches!(ir[id].op, Op::Control(_) | Op::Jump(_));
        let straight = ir.code(body).iter().take_while(is_straight).count();
        let (first, rest) = ir.code(body).split_at(straight);
        self.run(first, exits);
        self.code
            .write(Opcode::LoopMerge, &[merge_label, continue_label, LoopControl::NONE.bits()]);
        if self.as_guard(rest[0], exits).is_none_or(|guard| guard.join != merge) {
            let label = self.fresh_id();
            self.code.write(Opcode::Branch, &[label]);
            self.begin(label);
        }
        self.run(rest, exits);

        if self.close_join(ir.parameters(continuing)) {
            self.run(ir.code(continuing), exits);
        } else {
            self.code.write(Opcode::Branch, &[header]);
        }
        if let Some(edge) = self.flow.joins.pop().and_then(|join| join.last_edge) {
            self.patch_back_edge(first_phi, self.flow.edges[edge]);
        }
    }

    fn patch_back_edge(&mut self, first_phi: usize, edge: Edge) {
        const PHI_WORDS: usize = 7;
        for (at, &argument) in (1..).zip(self.ir.arguments(edge.jump)) {
            let (end, incoming) = (first_phi + at * PHI_WORDS, [self.id(argument), edge.from]);
            self.code.words[end - 2..end].copy_from_slice(&incoming);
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
        for (at, &phi) in phis.iter().enumerate() {
            let (start, mut next) = (self.operands.len(), last_edge);
            while let Some(edge) = next.map(|edge| self.flow.edges[edge]) {
                let incoming = self.id(self.ir.arguments(edge.jump)[at]);
                self.operands.extend([incoming, edge.from]);
                next = edge.previous;
            }
            let only = self.operands[start];
            if self.operands[start..].iter().step_by(2).all(|&incoming| incoming == only) {
                self.ids[phi.index()] = only;
                self.operands.truncate(start);
            } else {
                let ty = self.type_id(self.ir[phi].ty);
                let id = self.op_stacked(Opcode::Phi, ty, start);
                self.define(phi, id);
            }
        }
        true
    }
}
