//! The integer expressions of `#if` and `#line`, evaluated as they are read.
//!
//! They are not the language's constant expressions: every value is an `int`, truth is 1, and a
//! division by zero is an error.

use super::macros::DEFINED;
use super::token::Mark;
use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::limits::PARSER_DEPTH;
use crate::lang::{BinaryOp, Feature};

/// Below the precedence of every operator.
const ANY_OPERATOR: u8 = 0;

impl Preprocessor<'_, '_> {
    /// The test of `#if` and `#elif`.
    pub(super) fn condition(&mut self) -> Result<bool, Report> {
        self.in_condition = true;
        let value = Reader::new(self, u32::MAX).whole_condition();
        self.in_condition = false;
        // The fault stands even in an argument that its macro has dropped.
        if let Some(span) = self.expander.stray_defined.take() {
            let message = "`defined` takes a name, as in `defined(NAME)`";
            return Err(Report::error(Code::BAD_CONDITION, span, message));
        }
        value
    }

    /// The line number of `#line`, and the source string if it gives one.
    pub(super) fn line_numbers(&mut self) -> Result<(i32, Option<i32>), Report> {
        let mut reader = Reader::new(self, i32::MAX as u32);
        let line = reader.expression()?;
        let source_string = match reader.token.kind {
            TokenKind::End => None,
            _ => Some(reader.expression()?),
        };
        reader.end()?;
        Ok((line, source_string))
    }
}

struct Reader<'p, 'a, 't> {
    from: &'p mut Preprocessor<'a, 't>,
    /// The next token, with macros expanded.
    token: Token,
    largest_literal: u32,
    depth: u32,
}

impl<'p, 'a, 't> Reader<'p, 'a, 't> {
    fn new(from: &'p mut Preprocessor<'a, 't>, largest_literal: u32) -> Self {
        Self { token: from.expand(), from, largest_literal, depth: 0 }
    }

    /// Moves on, and gives the token that is left behind.
    fn advance(&mut self) -> Token {
        std::mem::replace(&mut self.token, self.from.expand())
    }

    fn end(&mut self) -> Result<(), Report> {
        match self.token.kind {
            TokenKind::End => Ok(()),
            // It may be empty, or end the line.
            TokenKind::Hole => {
                self.from.note_unknown();
                Ok(())
            }
            _ => Err(self.from.expected("an operator or the end of the line", self.token)),
        }
    }

    fn whole_condition(&mut self) -> Result<bool, Report> {
        let value = self.expression()?;
        self.end()?;
        Ok(value != 0)
    }

    fn expression(&mut self) -> Result<i32, Report> {
        self.binary(ANY_OPERATOR, true)
    }

    /// Reads on while the operators bind more tightly than `floor`.
    ///
    /// `evaluated` is false where `&&` or `||` has already decided, so that only the form matters.
    fn binary(&mut self, floor: u8, evaluated: bool) -> Result<i32, Report> {
        let mut left = self.unary(evaluated)?;
        // `^^` is an operator of the language, and not of its preprocessor.
        while let TokenKind::Binary(op) = self.token.kind
            && op != BinaryOp::Xor
            && op.precedence() > floor
        {
            let span = self.advance().span;
            let decided = matches!((op, left != 0), (BinaryOp::And, false) | (BinaryOp::Or, true));
            let right =
                self.nested(|reader| reader.binary(op.precedence(), evaluated && !decided))?;
            left = match apply(op, left, right) {
                Ok(_)
                    if op == BinaryOp::ShiftRight
                        && self.from.has(Feature::SignedShiftInConditions) =>
                {
                    left >> right
                }
                Err(problem) if evaluated => {
                    return Err(Report::error(Code::BAD_CONDITION, span, problem));
                }
                value => value.unwrap_or_default(),
            };
        }
        Ok(left)
    }

    fn unary(&mut self, evaluated: bool) -> Result<i32, Report> {
        let token = self.advance();
        let operator: fn(i32) -> i32 = match token.kind {
            TokenKind::Binary(BinaryOp::Add) => |value| value,
            TokenKind::Binary(BinaryOp::Subtract) => i32::wrapping_neg,
            TokenKind::Tilde => |value| !value,
            TokenKind::Bang => |value| (value == 0).into(),
            TokenKind::LeftParen => {
                let value = self.nested(|reader| reader.binary(ANY_OPERATOR, evaluated))?;
                let close = self.advance();
                if !close.is(TokenKind::RightParen) {
                    return Err(self.from.expected("`)`", close));
                }
                return Ok(value);
            }
            _ => return self.operand(token, evaluated),
        };
        self.nested(|reader| reader.unary(evaluated)).map(operator)
    }

    fn operand(&mut self, token: Token, evaluated: bool) -> Result<i32, Report> {
        let error = |message: &str| Report::error(Code::BAD_CONDITION, token.span, message);
        match token.kind {
            TokenKind::Int | TokenKind::Uint => {
                let value = self.from.out.literals.value(token);
                if token.mark == Mark::Overflows || value.as_u32() > self.largest_literal {
                    return Err(error("this number is too large"));
                }
                Ok(value.as_i32())
            }
            TokenKind::Identifier | TokenKind::Hole if !evaluated => Ok(0),
            TokenKind::Hole => Ok(self.from.hole_value()),
            // A `defined` that could be evaluated has become a number.
            TokenKind::Identifier if token.name() == DEFINED && self.from.in_condition => {
                Err(error("WebGL does not let a macro produce `defined`"))
            }
            TokenKind::Identifier if self.from.may_be_defined(token.name()) => {
                self.from.note_unknown();
                Ok(0)
            }
            TokenKind::Identifier
                if self.from.in_condition && self.from.has(Feature::UndefinedIsZero) =>
            {
                self.from.note_test(token);
                Ok(0)
            }
            TokenKind::Identifier => {
                let name = &self.from.out.names[token.name()];
                Err(error(&format!("`{name}` is not defined"))
                    .label("unlike in C, this does not count as 0")
                    .help(format!("test for it first: `defined({name}) && ...`")))
            }
            _ => Err(self.from.expected("an integer", token)),
        }
    }

    /// Every recursion goes through here, which bounds the stack.
    fn nested(
        &mut self,
        read: impl FnOnce(&mut Self) -> Result<i32, Report>,
    ) -> Result<i32, Report> {
        if self.depth >= PARSER_DEPTH {
            let message = format!("an expression may nest at most {PARSER_DEPTH} deep");
            return Err(Report::error(Code::PARSER_DEPTH, self.token.span, message));
        }
        self.depth += 1;
        let value = read(self);
        self.depth -= 1;
        value
    }
}

pub(crate) fn apply(op: BinaryOp, a: i32, b: i32) -> Result<i32, &'static str> {
    use BinaryOp::*;
    Ok(match op {
        Divide | Remainder if b == 0 => return Err("division by zero"),
        ShiftLeft | ShiftRight if !(0..i32::BITS as i32).contains(&b) => {
            return Err("a shift must be by 0 to 31");
        }
        Add => a.wrapping_add(b),
        Subtract => a.wrapping_sub(b),
        Multiply => a.wrapping_mul(b),
        Divide => a.saturating_div(b),
        Remainder => a.wrapping_rem(b),
        ShiftLeft => a << b,
        // Zeros come in from the left, even for a negative value.
        ShiftRight => (a as u32 >> b) as i32,
        BitAnd => a & b,
        BitOr => a | b,
        BitXor | Xor => a ^ b,
        Less => (a < b).into(),
        LessEqual => (a <= b).into(),
        Greater => (a > b).into(),
        GreaterEqual => (a >= b).into(),
        Equal => (a == b).into(),
        NotEqual => (a != b).into(),
        And => (a != 0 && b != 0).into(),
        Or => (a != 0 || b != 0).into(),
    })
}
