//! Expressions, by precedence climbing.
//!
//! Every operand passes through [`Parser::assignment`] and [`Parser::unary`], and so does every
//! level of nesting. What is rare is kept out of line, so that those two stay quick and their
//! frames small.

use super::{Parsed, Parser};
use crate::check::Callee;
use crate::lang::keywords::Keyword;
use crate::lang::{BinaryOp, Bits, Feature, Type, UnaryOp};
use crate::preprocess::TokenKind::*;
use crate::source::Id;
use crate::tree::{Expr, Step};

/// Below the precedence of every binary operator.
const ANY_OPERATOR: u8 = 0;

impl Parser<'_, '_> {
    #[inline]
    pub(super) fn expression(&mut self) -> Parsed<Id<Expr>> {
        let first = self.assignment()?;
        if self.is(Comma) { self.sequence(first) } else { Ok(first) }
    }

    #[inline(never)]
    fn sequence(&mut self, mut first: Id<Expr>) -> Parsed<Id<Expr>> {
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
            // Any expression is taken as the target, so that the checker can say why it is none.
            let target = parser.conditional()?;
            match parser.token.kind {
                Assign(op) => parser.assigned_value(op, target),
                _ => Ok(target),
            }
        })
    }

    /// From the `=`, or the compound assignment of `op`, on.
    #[inline(never)]
    fn assigned_value(&mut self, op: Option<BinaryOp>, target: Id<Expr>) -> Parsed<Id<Expr>> {
        let operator = self.advance();
        if self.at_list() {
            return Err(self.list(self.wanted(self.check.tree.exprs[target].ty)));
        }
        let value = self.assignment()?;
        Ok(self.check.assign(op, operator, target, value))
    }

    /// An expression with neither a comma nor an assignment at its top.
    #[inline(always)]
    pub(super) fn conditional(&mut self) -> Parsed<Id<Expr>> {
        let mut operand = self.unary()?;
        if matches!(self.token.kind, Binary(_)) {
            operand = self.operators(operand, ANY_OPERATOR)?;
        }
        if self.is(Question) { self.branches(operand) } else { Ok(operand) }
    }

    /// From the `?` on.
    #[inline(never)]
    fn branches(&mut self, condition: Id<Expr>) -> Parsed<Id<Expr>> {
        let question = self.advance();
        let then = self.expression()?;
        self.expect(Colon, "`:`")?;
        let otherwise = self.assignment()?;
        Ok(self.check.conditional(question, condition, then, otherwise))
    }

    /// Takes in the binary operators that bind more tightly than `floor`.
    #[inline(never)]
    fn operators(&mut self, mut left: Id<Expr>, floor: u8) -> Parsed<Id<Expr>> {
        while let Some(op) = self.operator_above(floor) {
            let operator = self.advance();
            let mut right = self.unary()?;
            if self.operator_above(op.precedence()).is_some() {
                right = self.nested(|parser| parser.operators(right, op.precedence()))?;
            }
            left = self.check.binary(op, operator, left, right);
        }
        Ok(left)
    }

    #[inline(always)]
    fn operator_above(&self, floor: u8) -> Option<BinaryOp> {
        match self.token.kind {
            Binary(op) if op.precedence() > floor => Some(op),
            _ => None,
        }
    }

    /// An operand of a binary operator.
    pub(super) fn unary(&mut self) -> Parsed<Id<Expr>> {
        let primary = match self.token.kind {
            Identifier => self.word()?,
            Float => self.number(Type::FLOAT),
            Double => self.double(),
            Int => self.number(Type::INT),
            Uint => self.number(Type::UINT),
            LeftParen => self.parenthesised()?,
            Binary(BinaryOp::Add) => return self.prefixed(UnaryOp::Plus),
            Binary(BinaryOp::Subtract) => return self.prefixed(UnaryOp::Negate),
            Bang => return self.prefixed(UnaryOp::Not),
            Tilde => return self.prefixed(UnaryOp::Complement),
            Increment | Decrement => return self.prefix_step(),
            Hole => self.unseen_operands(self.token.span)?,
            _ => return Err(self.unexpected("an expression")),
        };
        match self.token.kind {
            LeftBracket | Dot | Increment | Decrement | Hole => self.suffixes(primary),
            _ => Ok(primary),
        }
    }

    #[inline(never)]
    fn prefixed(&mut self, op: UnaryOp) -> Parsed<Id<Expr>> {
        let operator = self.advance();
        let operand = self.nested(Self::unary)?;
        Ok(self.check.unary(op, operator, operand))
    }

    #[inline(never)]
    fn prefix_step(&mut self) -> Parsed<Id<Expr>> {
        let step = Step { op: self.step_operator(), postfix: false };
        let operator = self.advance();
        let target = self.nested(Self::unary)?;
        Ok(self.check.step(step, operator, target))
    }

    /// What the token, `++` or `--`, does.
    fn step_operator(&self) -> BinaryOp {
        if self.is(Increment) { BinaryOp::Add } else { BinaryOp::Subtract }
    }

    #[inline(never)]
    fn suffixes(&mut self, mut base: Id<Expr>) -> Parsed<Id<Expr>> {
        loop {
            base = match self.token.kind {
                Dot => self.selection(base)?,
                LeftBracket => {
                    self.advance();
                    let index = self.expression()?;
                    let close = self.expect(RightBracket, "`]`")?;
                    self.check.subscript(base, index, close)
                }
                Increment | Decrement => {
                    let step = Step { op: self.step_operator(), postfix: true };
                    let operator = self.advance();
                    self.check.step(step, operator, base)
                }
                Hole => self.unseen_operands(self.check.tree.exprs[base].span)?,
                _ => return Ok(base),
            }
        }
    }

    /// A field, a swizzle or a call of a method, from the `.` on.
    #[inline]
    fn selection(&mut self, base: Id<Expr>) -> Parsed<Id<Expr>> {
        let dot = self.advance();
        self.check.note_selection(dot, base);
        if self.is(Hole) {
            return self.unseen_operands(self.check.tree.exprs[base].span);
        }
        let field = self.name()?;
        if self.is(LeftParen) {
            return self.call(Callee::Method(base, field));
        }
        Ok(self.check.select(base, field))
    }

    /// A variable, a call, a constructor, `true` or `false`.
    #[inline(always)]
    fn word(&mut self) -> Parsed<Id<Expr>> {
        if self.at_type().is_some() {
            return self.constructor();
        }
        match self.keyword {
            None => {
                let name = self.named();
                self.advance();
                if self.is(LeftParen) {
                    return self.call(Callee::Function(name));
                }
                Ok(self.check.reference(name))
            }
            Some(Keyword::True) => Ok(self.literal(Type::BOOL, Bits::TRUE)),
            Some(Keyword::False) => Ok(self.literal(Type::BOOL, Bits::FALSE)),
            Some(_) => Err(self.unexpected("an expression")),
        }
    }

    #[inline]
    fn number(&mut self, ty: Type) -> Id<Expr> {
        self.literal(ty, self.literals.value(*self.token))
    }

    #[cold]
    fn double(&mut self) -> Id<Expr> {
        self.check.require(Feature::Doubles, self.token.span, "`double`");
        self.number(Type::DOUBLE)
    }

    #[inline(never)]
    fn literal(&mut self, ty: Type, bits: Bits) -> Id<Expr> {
        let span = self.advance();
        self.check.literal(ty, bits, span)
    }

    #[inline(never)]
    fn parenthesised(&mut self) -> Parsed<Id<Expr>> {
        let open = self.advance();
        let inner = self.expression()?;
        let close = self.expect(RightParen, "`)`")?;
        // Parentheses make no node, but an error about the whole should take them in.
        self.check.tree.exprs[inner].span = open.to(close);
        Ok(inner)
    }

    #[inline(never)]
    fn constructor(&mut self) -> Parsed<Id<Expr>> {
        let specifier = self.specifier()?;
        self.call(Callee::Constructor(specifier))
    }

    /// From the `(` on.
    pub(super) fn call(&mut self, callee: Callee) -> Parsed<Id<Expr>> {
        self.expect(LeftParen, "`(`")?;
        // `f(void)` is `f()`.
        if self.keyword == Some(Keyword::Type(Type::VOID)) && self.peek(1).is(RightParen) {
            self.advance();
        }
        let first = self.arguments.len();
        let mut has_more = !self.is(RightParen);
        while has_more {
            let argument = self.assignment()?;
            self.arguments.push(argument);
            has_more = self.eat(Comma);
        }
        let close = self.expect(RightParen, "`,` or `)`")?;
        let call = self.check.call(callee, &self.arguments[first..], close);
        self.arguments.truncate(first);
        Ok(call)
    }
}
