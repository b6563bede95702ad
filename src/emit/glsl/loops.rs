//! Loops, as `for` or `while`. The passes have left each with no more than a header can hold: one
//! phi at most, and a step of stores and calls.

use super::Printer;
use super::expressions::{ANY, Precedence};
use crate::ir::{Control, ControlKind, Counted, Jump, Value};
use crate::lang::BinaryOp;
use crate::options::Workarounds;

impl<'a> Printer<'a> {
    pub(super) fn loop_statement(&mut self, id: Value, control: Control) {
        let body = match self.ir.as_counted(id) {
            Some(counted) => self.counted_header(&counted, control),
            None => self.general_header(id, control),
        };
        self.put(") ");
        self.braced(body, Jump::Continue);
    }

    /// The form that Appendix A of ESSL 1.00 asks for. Gives the code that is left for the body.
    fn counted_header(&mut self, counted: &Counted, control: Control) -> &'a [Value] {
        let (header, body) = self.ir.code(control.block(0)).split_at(Counted::HEADER);
        let test = header[0];
        self.put("for (");
        self.declare_local(counted.index);
        self.assign(counted.start);
        self.put("; ");
        self.condition(|printer, floor| printer.expression(test, floor));
        self.put("; ");
        if self.schedule.is_counter(counted.index) {
            self.put("++");
            self.operand(counted.index, ANY);
        } else {
            self.operand(counted.index, ANY);
            self.update(counted.step_op, counted.step);
        }
        body
    }

    /// Gives the code that is left for the body.
    fn general_header(&mut self, id: Value, control: Control) -> &'a [Value] {
        let Self { ir, schedule, .. } = *self;
        let body = ir.code(control.block(0));
        let Some((&back_edge, step)) = ir.code(control.block(1)).split_last() else { return body };

        if let &[phi] = ir.parameters(control.block(0)) {
            self.put("for (");
            self.declare_local(phi);
            self.assign(ir.arguments(id)[0]);
            self.put("; true; ");
            self.operand(phi, ANY);
            self.assign(ir.arguments(back_edge)[0]);
            return body;
        }

        let mut effects = step.iter().filter(|&&id| !schedule.is_silent(ir, id)).peekable();
        let has_step = effects.peek().is_some();
        self.put(if has_step { "for (; " } else { "while (" });
        let test = self.leading_test(body);
        match test {
            Some((condition, _)) => {
                self.condition(|printer, floor| printer.operand(condition, floor))
            }
            None => self.put("true"),
        }
        if has_step {
            self.put("; ");
            self.comma_separated(effects, |printer, &id| printer.effect(id));
        }
        test.map_or(body, |(_, rest)| rest)
    }

    /// Intel's macOS driver miscounts some loops, unless their condition ends in `&& true`.
    fn condition(&mut self, print: impl FnOnce(&mut Self, Precedence)) {
        let Workarounds { pad_loop_conditions, unfold_short_circuits, .. } =
            self.dialect.workarounds;
        if !pad_loop_conditions {
            return print(self, ANY);
        }
        print(self, BinaryOp::And.precedence());
        self.put(if unfold_short_circuits { " ? true : false" } else { " && true" });
    }

    /// The condition of a first statement `if (condition) {} else break;`, and the code after it.
    fn leading_test(&self, body: &'a [Value]) -> Option<(Value, &'a [Value])> {
        let ir = self.ir;
        let position = body.iter().position(|&id| !self.is_silent(id))?;
        let test = ir.as_control(body[position]).filter(|first| first.kind == ControlKind::If)?;
        let (if_true, _) = ir.only_jump(test.block(0))?;
        let (if_false, _) = ir.only_jump(test.block(1))?;
        let [condition] = ir.operands(body[position]);
        (if_true == Jump::Yield && if_false == Jump::Break)
            .then_some((condition, &body[position + 1..]))
    }
}
