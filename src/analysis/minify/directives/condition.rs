//! The value of an `#if`, where some names in it may be anything.

use crate::analysis::minify::tokens::{Kind, Token};
use crate::lang::BinaryOp;
use crate::preprocess::{apply_in_condition, integer_value};

const DEEPEST: usize = 64;
/// Below the precedence of every operator.
const ANY_OPERATOR: u8 = 0;

/// `None` if it is not known.
type Value = Option<i32>;

/// The tokens have their macros expanded, and no `defined`. `None` if the value depends on a name
/// that is left, or if they are no expression.
pub fn truth(tokens: &[Token]) -> Option<bool> {
    let mut reader = Reader { rest: tokens };
    let value = reader.binary(ANY_OPERATOR, 0)??;
    reader.rest.is_empty().then_some(value != 0)
}

struct Reader<'a, 't> {
    rest: &'a [Token<'t>],
}

impl Reader<'_, '_> {
    /// Reads on while the operators bind more tightly than `floor`.
    fn binary(&mut self, floor: u8, depth: usize) -> Option<Value> {
        let mut left = self.unary(depth)?;
        while let Some(Token { kind: Kind::Binary(op), .. }) = self.rest.first()
            && *op != BinaryOp::Xor
            && op.precedence() > floor
        {
            self.rest = &self.rest[1..];
            let right = self.binary(op.precedence(), depth + 1)?;
            left = apply(*op, left, right);
        }
        Some(left)
    }

    fn unary(&mut self, depth: usize) -> Option<Value> {
        let token = self.rest.split_off_first().filter(|_| depth < DEEPEST)?;
        let operator: fn(i32) -> i32 = match (token.kind, token.text) {
            (Kind::Word, _) => return Some(None),
            (Kind::Integer, digits) => {
                return Some(integer_value(digits.as_bytes()).map(u32::cast_signed));
            }
            (_, "(") => {
                let value = self.binary(ANY_OPERATOR, depth + 1)?;
                return (self.rest.split_off_first()?.text == ")").then_some(value);
            }
            (_, "+") => |value| value,
            (_, "-") => i32::wrapping_neg,
            (_, "~") => |value| !value,
            (_, "!") => |value| (value == 0).into(),
            _ => return None,
        };
        Some(self.unary(depth + 1)?.map(operator))
    }
}

fn apply(op: BinaryOp, left: Value, right: Value) -> Value {
    let has = |truth: bool| [left, right].into_iter().flatten().any(|value| (value != 0) == truth);
    match op {
        BinaryOp::And if has(false) => Some(0),
        BinaryOp::Or if has(true) => Some(1),
        _ => apply_in_condition(op, left?, right?).ok(),
    }
}
