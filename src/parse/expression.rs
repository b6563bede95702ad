//! Expressions, by precedence climbing.

use super::{Parsed, Parser};
use crate::check::{Callee, Named};
use crate::lang::keywords::{Keyword, Meaning};
use crate::lang::{BinaryOp, Bits, Type, UnaryOp};
use crate::preprocess::TokenKind::{self, *};
use crate::source::Id;
use crate::tree::{Expr, Step};

impl Parser<'_, '_> {
    pub(super) fn expression(&mut self) -> Parsed<Id<Expr>> {
        let mut first = self.assignment()?;
        while self.is(Comma) {
            let comma = self.advance();
            let second = self.assignment()?;
            first = self.check.sequence(comma, first, second);
        }
        Ok(first)
    }

    /// An expression without a comma at its top.
    pub(super) fn assignment(&mut self) -> Parsed<Id<Expr>> {
        self.nested(|parser| {
            let target = parser.conditional()?;
            let Assign(op) = parser.token.kind else { return Ok(target) };
            let at = parser.advance();
            let value = parser.assignment()?;
            Ok(parser.check.assign(op, at, target, value))
        })
    }

    #[inline]
    pub(super) fn conditional(&mut self) -> Parsed<Id<Expr>> {
        let first = self.unary()?;
        let condition = self.operators(first, 0)?;
        if self.is(Question) { self.branches(condition) } else { Ok(condition) }
    }

    #[inline(never)]
    fn branches(&mut self, condition: Id<Expr>) -> Parsed<Id<Expr>> {
        let at = self.advance();
        let then = self.expression()?;
        self.expect(Colon, "`:`")?;
        let otherwise = self.assignment()?;
        Ok(self.check.conditional(at, condition, then, otherwise))
    }

    /// Takes in the binary operators that bind more tightly than `floor`.
    #[inline]
    fn operators(&mut self, mut left: Id<Expr>, floor: u8) -> Parsed<Id<Expr>> {
        while let Binary(op) = self.token.kind
            && op.precedence() > floor
        {
            left = self.right_operand(left, op)?;
        }
        Ok(left)
    }

    fn right_operand(&mut self, left: Id<Expr>, op: BinaryOp) -> Parsed<Id<Expr>> {
        let at = self.advance();
        let mut right = self.unary()?;
        if matches!(self.token.kind, Binary(next) if next.precedence() > op.precedence()) {
            right = self.nested(|parser| parser.operators(right, op.precedence()))?;
        }
        Ok(self.check.binary(op, at, left, right))
    }

    fn unary(&mut self) -> Parsed<Id<Expr>> {
        match self.token.kind {
            Binary(BinaryOp::Add) => self.prefixed(UnaryOp::Plus),
            Binary(BinaryOp::Subtract) => self.prefixed(UnaryOp::Negate),
            Bang => self.prefixed(UnaryOp::Not),
            Tilde => self.prefixed(UnaryOp::Complement),
            Increment | Decrement => {
                let (step, at) = (step(self.token.kind, false), self.advance());
                let target = self.nested(Self::unary)?;
                Ok(self.check.step(step, at, target))
            }
            _ => {
                let primary = self.primary()?;
                self.suffixes(primary)
            }
        }
    }

    fn prefixed(&mut self, op: UnaryOp) -> Parsed<Id<Expr>> {
        let at = self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(self.check.unary(op, at, operand))
    }

    #[inline]
    fn suffixes(&mut self, mut base: Id<Expr>) -> Parsed<Id<Expr>> {
        loop {
            base = match self.token.kind {
                LeftBracket => {
                    self.advance();
                    let index = self.expression()?;
                    let close = self.expect(RightBracket, "`]`")?;
                    self.check.subscript(base, index, close)
                }
                Dot => self.selection(base)?,
                Increment | Decrement => {
                    let (step, at) = (step(self.token.kind, true), self.advance());
                    self.check.step(step, at, base)
                }
                _ => return Ok(base),
            }
        }
    }

    fn selection(&mut self, base: Id<Expr>) -> Parsed<Id<Expr>> {
        let dot = self.advance();
        self.check.note_selection(dot, base);
        let field = self.name()?;
        if self.is(LeftParen) {
            return self.call(Callee::Method(base, field));
        }
        Ok(self.check.select(base, field))
    }

    #[inline]
    fn primary(&mut self) -> Parsed<Id<Expr>> {
        let (ty, bits) = match (self.token.kind, self.keyword) {
            (Float, _) => (Type::FLOAT, self.token.value),
            (Int, _) => (Type::INT, self.token.value),
            (Uint, _) => (Type::UINT, self.token.value),
            (_, Some(Keyword::True)) => (Type::BOOL, 1),
            (_, Some(Keyword::False)) => (Type::BOOL, 0),
            (LeftParen, _) => {
                let open = self.advance();
                let inner = self.expression()?;
                let close = self.expect(RightParen, "`)`")?;
                self.check.tree.exprs[inner].span = open.to(close);
                return Ok(inner);
            }
            _ if self.at_type().is_some() => return self.constructor(),
            (Identifier, None) => {
                let name = Named { name: self.token.name(), span: self.advance() };
                return match self.is(LeftParen) {
                    true => self.call(Callee::Function(name)),
                    false => Ok(self.check.reference(name)),
                };
            }
            _ => return Err(self.unexpected("an expression")),
        };
        let span = self.advance();
        Ok(self.check.literal(ty, Bits::from_u32(bits), span))
    }

    fn constructor(&mut self) -> Parsed<Id<Expr>> {
        let specifier = self.specifier()?;
        self.call(Callee::Constructor(specifier))
    }

    fn call(&mut self, callee: Callee) -> Parsed<Id<Expr>> {
        self.expect(LeftParen, "`(`")?;
        let first = self.arguments.len();
        let is_void = self.meaning(self.token) == Meaning::Keyword(Keyword::Type(Type::VOID));
        if is_void && self.peek(1).kind == RightParen {
            self.advance();
        }
        while !self.is(RightParen) || self.arguments.len() > first {
            let argument = self.assignment()?;
            self.arguments.push(argument);
            if !self.eat(Comma) {
                break;
            }
        }
        let close = self.expect(RightParen, "`,` or `)`")?;
        let call = self.check.call(callee, &self.arguments[first..], close);
        self.arguments.truncate(first);
        Ok(call)
    }
}

fn step(token: TokenKind, postfix: bool) -> Step {
    Step { op: if token == Increment { BinaryOp::Add } else { BinaryOp::Subtract }, postfix }
}
