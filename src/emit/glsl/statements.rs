//! Statements, other than loops.

use super::Printer;
use super::expressions::{ANY, UNARY};
use crate::ir::{Block, Control, ControlKind, Jump, Op, Value};
use crate::lang::{BinaryOp, Type};
use crate::passes::for_glsl::{Form, is_precise};
use crate::source::Id;

impl Printer<'_> {
    pub(super) fn is_silent(&self, id: Value) -> bool {
        self.schedule.is_silent(self.ir, id)
    }

    /// `implied` is the jump that the text makes by itself at the end of this code.
    pub(super) fn statements(&mut self, code: &[Value], implied: Jump) {
        let Self { ir, schedule, .. } = *self;
        let mut rest = code.iter();
        while let Some(&id) = rest.find(|&&id| schedule.form(id) == Form::Statement) {
            if self.is_full() {
                return;
            }
            match ir[id].op {
                Op::Jump(jump) => self.jump(id, jump, implied),
                Op::Control(control) => self.control(id, ir.controls[control]),
                Op::Insert(_) => {
                    // There is a next instruction, since a block ends in a jump.
                    if self.insertion(id, rest.as_slice()[0]) == NextInstruction::Printed {
                        rest.next();
                    }
                }
                _ => self.simple_statement(id),
            }
        }
    }

    /// `{ ... }`, with no line end after it.
    pub(super) fn braced(&mut self, code: &[Value], implied: Jump) {
        self.put("{\n");
        self.indented(|printer| printer.statements(code, implied));
        self.start_line();
        self.put("}");
    }

    fn simple_statement(&mut self, id: Value) {
        let ir = self.ir;
        self.start_line();
        if let Op::Local(_) = ir[id].op {
            self.declare_local(id);
            if let &[initial] = ir.arguments(id) {
                self.assign(initial);
            }
        } else if ir[id].ty != Type::VOID && self.schedule.is_used(id) {
            if is_precise(ir, id) {
                self.put("precise ");
            }
            self.declare_local(id);
            self.put(" = ");
            self.expression(id, ANY);
        } else {
            self.effect(id);
        }
        self.put(";\n");
    }

    /// ` = value`
    #[inline]
    pub(super) fn assign(&mut self, value: Value) {
        self.put(" = ");
        self.operand(value, ANY);
    }

    /// A store or a call, as an expression.
    pub(super) fn effect(&mut self, id: Value) {
        let (Op::Store, &[place, value]) = (self.ir[id].op, self.ir.arguments(id)) else {
            return self.expression(id, ANY);
        };
        self.operand(place, ANY);
        match self.as_update(place, value) {
            Some((op, change)) => self.update(op, change),
            None => self.assign(value),
        }
    }

    /// ` += change`, or the like.
    pub(super) fn update(&mut self, op: BinaryOp, change: Value) {
        self.put(" ");
        self.put(op.symbol());
        self.put("= ");
        self.operand(change, ANY);
    }

    /// The operator and right side, if a store can be printed as `place += change` or the like.
    fn as_update(&self, place: Value, value: Value) -> Option<(BinaryOp, Value)> {
        use BinaryOp::{Add, Divide, Multiply, Subtract};
        let Op::Binary(op @ (Add | Subtract | Multiply | Divide)) = self.ir[value].op else {
            return None;
        };
        let [old, change] = self.ir.operands(value);
        (self.schedule.form(value) == Form::Nested && self.is_nested_load(old, place))
            .then_some((op, change))
    }

    fn is_nested_load(&self, value: Value, place: Value) -> bool {
        self.schedule.form(value) == Form::Nested
            && self.ir[value].op == Op::Load
            && self.ir.arguments(value) == [place]
    }

    /// Assigns to some components of a variable. That is a new one, unless the vector comes from
    /// the very place where `next` stores the result.
    fn insertion(&mut self, id: Value, next: Value) -> NextInstruction {
        let ir = self.ir;
        let (Op::Insert(swizzle), &[old, new]) = (ir[id].op, ir.arguments(id)) else {
            return NextInstruction::Left;
        };
        let (variable, outcome) = match (ir[next].op, ir.arguments(next)) {
            (Op::Store, &[place, stored])
                if stored == id
                    && self.schedule.is_used_once(id)
                    && self.is_nested_load(old, place) =>
            {
                (place, NextInstruction::Printed)
            }
            _ => {
                self.start_line();
                self.declare_local(id);
                self.assign(old);
                self.put(";\n");
                (id, NextInstruction::Left)
            }
        };
        self.start_line();
        self.swizzled(variable, swizzle);
        self.assign(new);
        self.put(";\n");
        outcome
    }

    fn jump(&mut self, id: Value, jump: Jump, implied: Jump) {
        let keyword = match (jump, self.ir.arguments(id)) {
            (Jump::Return, &[result]) => {
                self.start_line();
                self.put("return ");
                self.operand(result, ANY);
                return self.put(";\n");
            }
            _ if jump == implied => return,
            (Jump::Yield, _) => return,
            (Jump::Break, _) => "break;\n",
            (Jump::Continue, _) => "continue;\n",
            (Jump::Return, _) => "return;\n",
            (Jump::Discard, _) => "discard;\n",
        };
        self.start_line();
        self.put(keyword);
    }

    fn control(&mut self, id: Value, control: Control) {
        // Only a `?:` still has a result.
        if let &[result] = &self.ir.values[control.results] {
            if self.schedule.form(result) == Form::Statement {
                self.simple_statement(result);
            }
            return;
        }
        self.start_line();
        match control.kind {
            ControlKind::If => self.if_statement(id, control),
            ControlKind::Loop { .. } => self.loop_statement(id, control),
            ControlKind::Switch => self.switch_statement(id, control),
        }
        self.put("\n");
    }

    fn if_statement(&mut self, id: Value, control: Control) {
        let [condition] = self.ir.operands(id);
        let (then, otherwise) = (control.block(0), control.block(1));
        let has_else = !self.is_empty(otherwise);
        if has_else && self.is_empty(then) {
            self.put("if (!");
            self.operand(condition, UNARY);
            self.put(") ");
            return self.braced(self.ir.code(otherwise), Jump::Yield);
        }
        self.put("if (");
        self.operand(condition, ANY);
        self.put(") ");
        self.braced(self.ir.code(then), Jump::Yield);
        if !has_else {
            return;
        }
        self.put(" else ");
        match self.lone_if(otherwise) {
            Some((inner, control)) => {
                self.unindented_levels += 1;
                self.if_statement(inner, control);
                self.unindented_levels -= 1;
            }
            None => self.braced(self.ir.code(otherwise), Jump::Yield),
        }
    }

    fn is_empty(&self, block: Id<Block>) -> bool {
        matches!(self.ir.only_jump(block), Some((Jump::Yield, _)))
    }

    /// The one statement of a block, if that is an `if`.
    fn lone_if(&self, block: Id<Block>) -> Option<(Value, Control)> {
        let ir = self.ir;
        let mut printed = ir.code(block).iter().filter(|&&id| !self.is_silent(id));
        let (&first, &second) = (printed.next()?, printed.next()?);
        let control = ir.as_control(first)?;
        let is_statement = control.kind == ControlKind::If && control.results.is_empty();
        (is_statement && ir[second].op == Op::Jump(Jump::Yield)).then_some((first, control))
    }

    fn switch_statement(&mut self, id: Value, control: Control) {
        let ir = self.ir;
        let [selector] = ir.operands(id);
        self.put("switch (");
        self.operand(selector, ANY);
        self.put(") {\n");
        self.unindented_levels += 1;
        for case in control.blocks() {
            self.start_line();
            match ir.blocks[case].label {
                Some(label) => {
                    self.put("case ");
                    self.spell_constant(ir[selector].ty, &[label]);
                }
                None => self.put("default"),
            }
            self.put(":");
            if !self.is_empty(case) {
                self.put(" ");
                self.braced(ir.code(case), Jump::Yield);
            }
            self.put("\n");
        }
        self.unindented_levels -= 1;
        self.start_line();
        self.put("}");
    }
}

/// Whether a statement has printed the instruction after its own too.
#[derive(PartialEq)]
enum NextInstruction {
    Printed,
    Left,
}
