//! Expressions, with no more parentheses than they need.

use super::Printer;
use crate::ir::{Class, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, HAS_NATIVE_SPECS, Swizzle, Type, UnaryOp};
use crate::source::Name;

/// How tightly an expression binds. The binary operators lie between `CONDITIONAL` and `UNARY`.
pub(super) type Precedence = u8;
/// What is asked for where any expression may stand.
pub(super) const ANY: Precedence = CONDITIONAL;
const CONDITIONAL: Precedence = 0;
pub(super) const UNARY: Precedence = 100;
pub(super) const POSTFIX: Precedence = 101;

impl Printer<'_> {
    /// Prints a value or a place so that it binds at least as tightly as `floor`.
    pub(super) fn operand(&mut self, mut value: Value, floor: Precedence) {
        let mut symbol = self.names.of(value);
        // Most operands are loads of variables, so they get a short way.
        if symbol.is_none() && matches!(self.ir[value].op, Op::Load) {
            value = self.ir.arguments(value)[0];
            symbol = self.names.of(value);
        }
        match symbol {
            Some(symbol) => self.symbol(symbol),
            None => self.expression(value, floor),
        }
    }

    /// Prints what computes a value, whether or not that has a name.
    pub(super) fn expression(&mut self, value: Value, floor: Precedence) {
        if self.is_full() {
            return;
        }
        let ir = self.ir;
        let arguments = ir.arguments(value);
        match (ir[value].op, arguments) {
            (Op::Constant(_) | Op::Zero, _) => self.signed_constant(value, floor),
            (Op::Global(global), _) => self.builtin_variable(&ir.globals[global]),
            (Op::Load, &[place]) => self.operand(place, floor),
            (Op::Access | Op::Extract, &[whole, index]) => self.part(whole, index),
            (Op::Swizzle(swizzle), &[vector]) => self.swizzled(vector, swizzle),
            (Op::Unary(op), &[operand]) => self.unary(op, operand, floor),
            (Op::Binary(op @ (BinaryOp::And | BinaryOp::Or)), &[left, right]) => {
                self.short_circuit(op, left, right, floor);
            }
            (Op::Binary(op), &[left, right]) => self.binary(op, left, right, floor),
            (Op::Select, &[condition, then, otherwise]) => {
                self.select([condition, then, otherwise], floor);
            }
            (Op::Convert | Op::Construct, _) => self.constructor(ir[value].ty, arguments),
            (Op::Builtin(function), _) => self.builtin(function, arguments),
            (Op::Call(callee), _) => {
                self.function_name(callee);
                self.arguments(arguments);
            }
            _ => self.if_expression(value, floor),
        }
    }

    #[inline]
    fn bracketed(&mut self, own: Precedence, floor: Precedence, print: impl FnOnce(&mut Self)) {
        if own < floor {
            self.put("(");
        }
        print(self);
        if own < floor {
            self.put(")");
        }
    }

    pub(super) fn arguments(&mut self, values: &[Value]) {
        self.put("(");
        self.comma_separated(values, |printer, &value| printer.operand(value, ANY));
        self.put(")");
    }

    /// A minus sign is an operator, and no part of a literal.
    fn signed_constant(&mut self, value: Value, floor: Precedence) {
        // A `float` has its sign in the same bit as an `int`.
        let is_double = HAS_NATIVE_SPECS && self.ir[value].ty == Type::DOUBLE;
        let is_negative = |bits: Bits| {
            if is_double { bits.as_f64().is_sign_negative() } else { bits.as_i32() < 0 }
        };
        if UNARY < floor && self.ir.scalar(value).is_some_and(is_negative) {
            self.bracketed(UNARY, floor, |printer| printer.constant(value));
        } else {
            self.constant(value);
        }
    }

    fn constructor(&mut self, ty: Type, arguments: &[Value]) {
        self.type_name(ty);
        self.array_size(ty);
        self.arguments(arguments);
    }

    fn unary(&mut self, op: UnaryOp, operand: Value, floor: Precedence) {
        self.bracketed(UNARY, floor, |printer| {
            printer.put(op.symbol());
            // Two minus signs in a row would be read as `--`.
            printer.operand(operand, POSTFIX);
        });
    }

    fn binary(&mut self, op: BinaryOp, left: Value, right: Value, floor: Precedence) {
        let precedence = op.precedence();
        self.bracketed(precedence, floor, |printer| {
            printer.operand(left, precedence);
            printer.out.extend([" ", op.symbol(), " "]);
            // Every binary operator groups to the left.
            printer.operand(right, precedence + 1);
        });
    }

    /// `&&` or `||`. Some drivers for macOS evaluate the right side of those whatever the left is.
    fn short_circuit(&mut self, op: BinaryOp, left: Value, right: Value, floor: Precedence) {
        if !self.dialect.workarounds.unfold_short_circuits {
            return self.binary(op, left, right, floor);
        }
        let (before, after) =
            if op == BinaryOp::And { (" ? ", " : false") } else { (" ? true : ", "") };
        self.bracketed(CONDITIONAL, floor, |printer| {
            printer.operand(left, CONDITIONAL + 1);
            printer.put(before);
            printer.operand(right, CONDITIONAL);
            printer.put(after);
        });
    }

    fn select(&mut self, [condition, then, otherwise]: [Value; 3], floor: Precedence) {
        if self.ir[condition].ty.is_vector() {
            return self.builtin(Builtin::Mix, &[otherwise, then, condition]);
        }
        self.bracketed(CONDITIONAL, floor, |printer| {
            printer.operand(condition, CONDITIONAL + 1);
            printer.put(" ? ");
            printer.operand(then, CONDITIONAL + 1);
            printer.put(" : ");
            printer.operand(otherwise, CONDITIONAL);
        });
    }

    /// The result of an `if` whose sides only yield, as `&&`, `||` or `?:`.
    fn if_expression(&mut self, phi: Value, floor: Precedence) {
        let ir = self.ir;
        let branch = self.schedule.conditional_of(phi).expect("any other value has a name");
        let control = ir.as_control(branch).expect("a conditional is an `if`");
        let yielded = |side| {
            let jump = ir.code(control.block(side)).last().expect("a block ends in a jump");
            ir.arguments(*jump)[0]
        };
        let [condition] = ir.operands(branch);
        let (then, otherwise) = (yielded(0), yielded(1));
        match (ir[phi].ty, ir.truth(then), ir.truth(otherwise)) {
            (Type::BOOL, _, Some(false)) => {
                self.short_circuit(BinaryOp::And, condition, then, floor)
            }
            (Type::BOOL, Some(true), _) => {
                self.short_circuit(BinaryOp::Or, condition, otherwise, floor)
            }
            _ => self.select([condition, then, otherwise], floor),
        }
    }

    pub(super) fn swizzled(&mut self, vector: Value, swizzle: Swizzle) {
        self.operand(vector, POSTFIX);
        self.put(".");
        for &component in swizzle.components() {
            self.out.push(['x', 'y', 'z', 'w'][usize::from(component)]);
        }
    }

    /// A component, field, column or element.
    fn part(&mut self, whole: Value, index: Value) {
        let ir = self.ir;
        let ty = ir[whole].ty;
        match ir.integer(index) {
            Some(component) if ty.is_vector() => {
                self.swizzled(whole, Swizzle::new([component as u8]));
            }
            Some(field) if ir.types.as_struct(ty).is_some() => {
                if !self.is_block_without_name(whole) {
                    self.operand(whole, POSTFIX);
                    self.put(".");
                }
                self.field_name(ty, field);
            }
            _ => {
                self.operand(whole, POSTFIX);
                self.put("[");
                self.operand(index, ANY);
                self.put("]");
                if HAS_NATIVE_SPECS && !self.members.is_empty() {
                    self.member_after_subscript(whole);
                }
            }
        }
    }

    /// The members of such a block are named as globals are.
    fn is_block_without_name(&self, place: Value) -> bool {
        let Op::Global(global) = self.ir[place].op else { return false };
        let global = &self.ir.globals[global];
        matches!(global.class, Class::Block { .. } | Class::Buffer { .. })
            && global.name == Name::EMPTY
    }
}
