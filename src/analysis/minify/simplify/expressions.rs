//! Shorter ways to write an expression.
//!
//! ```text
//! (a * b) + c    vec3(1.0, 1.0, 1.0)
//! a * b + c      a += b       vec3(1)
//! ```

use super::fold::fold;
use crate::analysis::minify::numbers;
use crate::analysis::minify::syntax::{Expression, Form, type_named};
use crate::lang::ScalarKind;

pub fn shorten(whole: &mut Expression) {
    whole.each_part(&mut |part| match part.form {
        Form::Group => *part = part.operands.remove(0),
        Form::Call if part.word.symbol.is_none() => shorten_constructor(part),
        _ => fold(part),
    });
}

fn shorten_constructor(call: &mut Expression) {
    let Some(ty) = type_named(call.word.text).filter(|ty| ty.is_made_of(ScalarKind::Float)) else {
        return;
    };
    let arguments = &mut call.operands;
    let is_literal = |argument: &Expression| {
        matches!(argument.form, Form::Float | Form::WholeFloat | Form::Integer)
    };
    if ty.is_vector()
        && arguments.len() == usize::from(ty.rows())
        && arguments
            .iter()
            .all(|argument| is_literal(argument) && argument.word.text == arguments[0].word.text)
    {
        arguments.truncate(1);
    }
    for argument in arguments {
        if argument.form == Form::Float && numbers::is_whole(argument.word.text) {
            argument.form = Form::WholeFloat;
        }
    }
}
