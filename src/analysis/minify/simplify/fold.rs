//! Works out the operations on integers and truth values whose operands are literals.
//!
//! Floats are left alone: only the device knows how it rounds.

use crate::analysis::minify::syntax::{Expression, Form};
use crate::lang::BinaryOp::{self, *};
use crate::preprocess::{apply_in_condition, integer_value};

/// The value of `true` or `false`.
pub fn truth(expression: &Expression) -> Option<bool> {
    expression.word.text.parse().ok().filter(|_| expression.form == Form::Name)
}

fn integer(expression: &Expression) -> Option<i32> {
    let digits = Some(expression.word.text).filter(|_| expression.form == Form::Integer)?;
    integer_value(digits.as_bytes())?.try_into().ok()
}

fn literal<'t>(truth: bool) -> Expression<'t> {
    Expression::new(Form::Name, if truth { "true" } else { "false" }, Vec::new())
}

/// Its operands have been folded.
pub fn fold(expression: &mut Expression) {
    let operands = &mut expression.operands;
    let folded = match expression.form {
        Form::Prefix => truth(&operands[0]).map(|operand| literal(!operand)),
        Form::Binary(op) => comparison(op, &operands[0], &operands[1])
            .map(literal)
            .or_else(|| Some(operands.remove(deciding_operand(op, &operands[0], &operands[1])?))),
        _ => None,
    };
    if let Some(folded) = folded {
        *expression = folded;
    }
}

fn comparison(op: BinaryOp, left: &Expression, right: &Expression) -> Option<bool> {
    let compares = op.is_relational() || matches!(op, Equal | NotEqual);
    let value = apply_in_condition(op, integer(left)?, integer(right)?).ok()?;
    compares.then_some(value != 0)
}

/// The place of the operand that the operation is equal to.
fn deciding_operand(op: BinaryOp, left: &Expression, right: &Expression) -> Option<usize> {
    match (op, truth(left), truth(right), integer(right)) {
        (And, Some(false), ..) | (Or, Some(true), ..) => Some(0),
        (And | Or, Some(_), ..) => Some(1),
        (And, _, Some(true), _) | (Or, _, Some(false), _) => Some(0),
        (Add | Subtract, .., Some(0)) | (Multiply | Divide, .., Some(1)) => Some(0),
        _ => None,
    }
}
