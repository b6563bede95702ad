//! Shorter ways to write an expression.
//!
//! ```text
//! (a * b) + c    a = a + b    vec3(1.0, 1.0, 1.0)
//! a * b + c      a += b       vec3(1)
//! ```

use super::off;
use crate::analysis::minify::numbers;
use crate::analysis::minify::symbols::Symbols;
use crate::analysis::minify::syntax::{Expression, Form, type_named};
use crate::lang::BinaryOp::{Add, Divide, Multiply, Subtract};
use crate::lang::ScalarKind;

pub fn shorten(whole: &mut Expression, symbols: &Symbols) {
    whole.each_part(&mut |part| match part.form {
        Form::Group => *part = part.operands.remove(0),
        Form::Assign(None) if !off("compound") => use_compound_assignment(part, symbols),
        Form::Call if part.word.symbol.is_none() => shorten_constructor(part),
        _ => {}
    });
}

fn use_compound_assignment(assignment: &mut Expression, symbols: &Symbols) {
    let [target, value] = &mut assignment.operands[..] else { return };
    if let Form::Binary(op @ (Add | Subtract | Multiply | Divide)) = value.form
        && is_same(target, &value.operands[0])
        && !symbols.has_effects(value)
    {
        *value = value.operands.remove(1);
        assignment.form = Form::Assign(Some(op));
    }
}

pub fn is_same(one: &Expression, other: &Expression) -> bool {
    one.form == other.form
        && (one.word.text, one.word.symbol) == (other.word.text, other.word.symbol)
        && one.operands.len() == other.operands.len()
        && one.operands.iter().zip(&other.operands).all(|(one, other)| is_same(one, other))
}

fn shorten_constructor(call: &mut Expression) {
    let Some(ty) = type_named(call.word.text).filter(|ty| ty.is_made_of(ScalarKind::Float)) else {
        return;
    };
    let arguments = &mut call.operands;
    let is_literal = |argument: &Expression| {
        matches!(argument.form, Form::Float | Form::WholeFloat | Form::Integer)
    };
    if !off("splat")
        && ty.is_vector()
        && arguments.len() == usize::from(ty.rows())
        && arguments.iter().all(|argument| is_literal(argument) && is_same(argument, &arguments[0]))
    {
        arguments.truncate(1);
    }
    for argument in arguments {
        if !off("whole") && argument.form == Form::Float && numbers::is_whole(argument.word.text) {
            argument.form = Form::WholeFloat;
        }
    }
}
