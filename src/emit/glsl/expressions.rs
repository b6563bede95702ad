//! Expressions, with no more parentheses than they need.

use super::Printer;
use crate::ir::{Class, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, Swizzle, Type};
use crate::source::Name;

/// How tightly an expression binds. The binary operators lie between these.
pub(super) const ANY: u8 = 0;
const CONDITIONAL: u8 = 0;
pub(super) const UNARY: u8 = 100;
const POSTFIX: u8 = 101;

impl Printer<'_> {
    /// Prints a value or a place so that it binds at least as tightly as `floor`.
    #[inline]
    pub(super) fn operand(&mut self, value: Value, floor: u8) {
        match self.names.of(value) {
            Some(symbol) => self.names.write(&mut self.out, symbol),
            None => self.expression(value, floor),
        }
    }

    /// Prints what computes a value, whether or not that has a name.
    pub(super) fn expression(&mut self, value: Value, floor: u8) {
        if self.is_full() {
            return;
        }
        let (ty, arguments) = (self.ir[value].ty, self.ir.arguments(value));
        match self.ir[value].op {
            Op::Constant(_) | Op::Zero => {
                let is_negative = self.ir.scalar(value).is_some_and(|bits| bits.as_i32() < 0);
                let binding = if is_negative { UNARY } else { POSTFIX };
                self.bracketed(binding < floor, |printer| printer.constant(value));
            }
            Op::Global(global) => self.builtin_variable(&self.ir.globals[global]),
            Op::Load => self.operand(arguments[0], floor),
            Op::Access | Op::Extract => self.part(arguments[0], arguments[1]),
            Op::Swizzle(swizzle) => self.swizzled(arguments[0], swizzle),
            Op::Unary(op) => self.bracketed(UNARY < floor, |printer| {
                printer.put(op.symbol());
                printer.operand(arguments[0], POSTFIX);
            }),
            Op::Binary(op) => self.binary(op, arguments[0], arguments[1], floor),
            Op::Select if self.ir[arguments[0]].ty.is_vector() => {
                self.builtin(Builtin::Mix, ty, &[arguments[2], arguments[1], arguments[0]]);
            }
            Op::Select => self.conditional(self.ir.operands(value), floor),
            Op::Convert | Op::Construct => {
                self.type_name(ty);
                self.array_size(ty);
                self.arguments(arguments);
            }
            Op::Builtin(function) => self.builtin(function, ty, arguments),
            Op::Call(callee) => {
                self.names.write_function(&mut self.out, callee);
                self.arguments(arguments);
            }
            _ => self.branch_as_expression(value, floor),
        }
    }

    fn bracketed(&mut self, is_needed: bool, print: impl FnOnce(&mut Self)) {
        if is_needed {
            self.put("(");
        }
        print(self);
        if is_needed {
            self.put(")");
        }
    }

    pub(super) fn arguments(&mut self, values: &[Value]) {
        self.put("(");
        self.separated(values, |printer, &value| printer.operand(value, ANY));
        self.put(")");
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, floor: u8) {
        self.bracketed(op.precedence() < floor, |printer| {
            printer.operand(left, op.precedence());
            printer.put(" ");
            printer.put(op.symbol());
            printer.put(" ");
            printer.operand(right, op.precedence() + 1);
        });
    }

    fn conditional(&mut self, [condition, yes, no]: [Value; 3], floor: u8) {
        self.bracketed(CONDITIONAL < floor, |printer| {
            printer.operand(condition, CONDITIONAL + 1);
            printer.put(" ? ");
            printer.operand(yes, CONDITIONAL + 1);
            printer.put(" : ");
            printer.operand(no, CONDITIONAL);
        });
    }

    fn branch_as_expression(&mut self, phi: Value, floor: u8) {
        let ir = self.ir;
        let branch = self.schedule.branch_of(phi).and_then(|it| Some((it, ir.as_control(it)?)));
        let Some((branch, control)) = branch else { unreachable!("{phi:?} has no name") };
        let yielded = |at| ir.code(control.block(at)).last().map_or(phi, |&it| ir.arguments(it)[0]);
        let ([condition], [yes, no]) = (ir.operands(branch), [0, 1].map(yielded));
        match (ir[phi].ty, ir.scalar(yes), ir.scalar(no)) {
            (Type::BOOL, _, Some(Bits::FALSE)) => self.binary(BinaryOp::And, condition, yes, floor),
            (Type::BOOL, Some(Bits::TRUE), _) => self.binary(BinaryOp::Or, condition, no, floor),
            _ => self.conditional([condition, yes, no], floor),
        }
    }

    pub(super) fn swizzled(&mut self, vector: Value, swizzle: Swizzle) {
        self.operand(vector, POSTFIX);
        self.out.push('.');
        self.out.extend(swizzle.components().iter().map(|&at| char::from(b"xyzw"[at as usize])));
    }

    fn part(&mut self, whole: Value, index: Value) {
        let (ir, ty) = (self.ir, self.ir[whole].ty);
        match ir.integer(index) {
            Some(at) if ty.is_vector() => self.swizzled(whole, Swizzle::new([at as u8])),
            Some(at) if ir.types.as_struct(ty).is_some() => {
                let is_open_block = matches!(ir[whole].op, Op::Global(global)
                    if matches!(ir.globals[global].class, Class::Block { .. }) && ir.globals[global].name == Name::EMPTY);
                if !is_open_block {
                    self.operand(whole, POSTFIX);
                    self.put(".");
                }
                self.field_name(ty, at);
            }
            _ => {
                self.operand(whole, POSTFIX);
                self.put("[");
                self.operand(index, ANY);
                self.put("]");
            }
        }
    }
}
