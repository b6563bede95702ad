//! Statements.

use super::Printer;
use super::expressions::{ANY, UNARY};
use super::loops::NextTrip;
use crate::ir::{Block, Control, ControlKind, Jump, Op, Value};
use crate::lang::{BinaryOp, Type};
use crate::source::{Id, List, Name};

/// The phis that each jump fills.
#[derive(Clone, Copy)]
pub(super) struct Exits {
    pub yields: List<Value>,
    pub breaks: List<Value>,
    pub next_trip: NextTrip,
    /// The jump that the end of the block makes by itself.
    pub implied: Jump,
}

impl Exits {
    pub fn of_function() -> Self {
        let next_trip = NextTrip { phis: List::EMPTY, back_edge: None };
        Self { yields: List::EMPTY, breaks: List::EMPTY, next_trip, implied: Jump::Return }
    }
}

impl Printer<'_> {
    pub(super) fn is_silent(&self, id: Value) -> bool {
        self.schedule.is_silent(self.ir, id)
    }

    pub(super) fn statements(&mut self, code: &[Value], exits: Exits) {
        let mut at = 0;
        while let Some(&id) = code.get(at) {
            at += 1;
            match self.ir[id].op {
                _ if self.is_silent(id) => {}
                _ if self.is_full() => return,
                Op::Jump(jump) => self.jump(id, jump, exits),
                Op::Control(control) => self.control(id, self.ir.controls[control], exits),
                Op::Insert(_) if self.stores_components(id, code[at]) => at += 1,
                _ => self.simple_statement(id),
            }
        }
    }

    /// `{ ... }`, with no line end after it.
    pub(super) fn braced(&mut self, code: &[Value], exits: Exits) {
        self.put("{\n");
        self.indented(|printer| printer.statements(code, exits));
        self.line("}");
    }

    fn simple_statement(&mut self, id: Value) {
        match (self.ir[id].op, self.ir.arguments(id)) {
            (Op::Local(_), initial) => self.define(id, initial.first().copied()),
            (Op::Store, &[place, value]) if self.is_copied_in_parts(value) => {
                self.copy(place, value)
            }
            (Op::Insert(swizzle), &[vector, new]) => {
                self.define(id, Some(vector));
                self.line("");
                self.swizzled(id, swizzle);
                self.assigned(" = ", new);
            }
            _ if self.ir[id].ty != Type::VOID && self.schedule.is_used(id) => {
                self.define(id, Some(id))
            }
            _ => {
                self.line("");
                self.effect(id);
                self.put(";\n");
            }
        }
    }

    /// A store or a call, as an expression.
    pub(super) fn effect(&mut self, id: Value) {
        let ir = self.ir;
        let (Op::Store, &[place, mut value]) = (ir[id].op, ir.arguments(id)) else {
            return self.expression(id, ANY);
        };
        self.operand(place, ANY);
        self.put(" ");
        if let (Op::Binary(op), &[old, change]) = (ir[value].op, ir.arguments(value))
            && matches!(
                op,
                BinaryOp::Add | BinaryOp::Subtract | BinaryOp::Multiply | BinaryOp::Divide
            )
            && self.schedule.is_inline(value)
            && self.loads(old, place)
        {
            self.put(op.symbol());
            value = change;
        }
        self.put("= ");
        self.operand(value, ANY);
    }

    fn loads(&self, value: Value, place: Value) -> bool {
        self.schedule.is_inline(value)
            && self.ir[value].op == Op::Load
            && self.ir.arguments(value) == [place]
    }

    /// Prints `v.xy = new`, if that is all that an insertion and the instruction after it do.
    fn stores_components(&mut self, insert: Value, next: Value) -> bool {
        let ir = self.ir;
        if let (Op::Insert(swizzle), &[old, new]) = (ir[insert].op, ir.arguments(insert))
            && let (Op::Store, &[place, value]) = (ir[next].op, ir.arguments(next))
            && value == insert
            && self.schedule.is_used_once(insert)
            && self.loads(old, place)
        {
            self.line("");
            self.swizzled(place, swizzle);
            self.assigned(" = ", new);
            return true;
        }
        false
    }

    pub(super) fn assigned(&mut self, operator: &str, value: Value) {
        self.put(operator);
        self.operand(value, ANY);
        self.put(";\n");
    }

    fn jump(&mut self, id: Value, jump: Jump, exits: Exits) {
        let arguments = self.ir.arguments(id);
        match (jump, arguments) {
            (Jump::Return, &[result]) => {
                self.line("return");
                return self.assigned(" ", result);
            }
            (Jump::Yield, _) => return self.fill(exits.yields, arguments),
            (Jump::Break, _) => self.fill(exits.breaks, arguments),
            (Jump::Continue, _) => self.start_next_trip(exits.next_trip, arguments),
            _ => {}
        }
        if jump != exits.implied {
            self.line(["", "break;\n", "continue;\n", "return;\n", "discard;\n"][jump as usize]);
        }
    }

    fn control(&mut self, id: Value, control: Control, outer: Exits) {
        let (results, exits) =
            (&self.ir.values[control.results], Exits { implied: Jump::Yield, ..outer });
        if let Some(&result) = results.first().filter(|&&it| self.schedule.branch_of(it).is_some())
        {
            return self.define(result, Some(result));
        }
        if matches!(control.kind, ControlKind::Loop { .. }) {
            return self.repeat(id, control);
        }
        results.iter().for_each(|&result| self.define(result, None));
        self.line("");
        match control.kind {
            ControlKind::If => self.branch(id, control, exits),
            _ => self.switch(
                id,
                control,
                Exits { yields: List::EMPTY, breaks: control.results, ..exits },
            ),
        }
        self.put("\n");
    }

    /// The one instruction of a block that prints anything, if it is an `if` with no results.
    fn lone_branch(&self, block: Id<Block>) -> Option<(Value, Control)> {
        let mut printed = self.ir.code(block).iter().filter(|&&id| !self.is_silent(id));
        let (&first, &second) = (printed.next()?, printed.next()?);
        let control = self.ir.as_control(first).filter(|it| it.kind == ControlKind::If)?;
        (control.results.is_empty() && self.is_empty(&[second])).then_some((first, control))
    }

    fn is_empty(&self, code: &[Value]) -> bool {
        matches!(code, &[only] if self.ir[only].op == Op::Jump(Jump::Yield) && self.ir[only].arguments.is_empty())
    }

    fn branch(&mut self, id: Value, control: Control, outer: Exits) {
        let ([condition], exits) =
            (self.ir.operands(id), Exits { yields: control.results, ..outer });
        let [yes, no] = [0, 1].map(|at| self.ir.code(control.block(at)));
        let is_reversed = self.is_empty(yes) && !self.is_empty(no);
        self.put(if is_reversed { "if (!" } else { "if (" });
        self.operand(condition, if is_reversed { UNARY } else { ANY });
        self.put(") ");
        self.braced(if is_reversed { no } else { yes }, exits);
        if is_reversed || self.is_empty(no) {
            return;
        }
        self.put(" else ");
        match self.lone_branch(control.block(1)) {
            Some((id, control)) => {
                self.chained += 1;
                self.branch(id, control, outer);
                self.chained -= 1;
            }
            None => self.braced(no, exits),
        }
    }

    fn switch(&mut self, id: Value, control: Control, exits: Exits) {
        // Here it can only be a block that runs once, with no `continue` in it.
        if self.dialect.is_old() {
            self.count_to(1);
            return self
                .braced(self.ir.code(control.block(0)), Exits { implied: Jump::Break, ..exits });
        }
        let [selector] = self.ir.operands(id);
        self.put("switch (");
        self.operand(selector, ANY);
        self.put(") {\n");
        self.chained += 1;
        for block in control.blocks() {
            self.line("");
            match self.ir.blocks[block].label {
                Some(bits) => {
                    self.put("case ");
                    self.spelled(self.ir[selector].ty, &[bits]);
                }
                None => self.put("default"),
            }
            self.put(":");
            if !self.is_empty(self.ir.code(block)) {
                self.put(" ");
                self.braced(self.ir.code(block), exits);
            }
            self.put("\n");
        }
        self.chained -= 1;
        self.line("}");
    }

    /// Prints the header of a loop from zero, and gives its index.
    pub(super) fn count_to(&mut self, count: u32) -> String {
        let symbol = self.names.local(Name::EMPTY);
        let index = self.aside(|printer| printer.names.write(&mut printer.out, symbol));
        self.put(&format!("for (int {index} = 0; {index} < {count}; ++{index}) "));
        index
    }
}
