//! C's casts, as in `(float)i`. A shader without errors never comes here.

use super::Parser;
use crate::check::Proposal;
use crate::diagnostic::{Code, Report};
use crate::lang::BinaryOp;
use crate::preprocess::Token;
use crate::preprocess::TokenKind::*;

/// `(`, the type and `)`.
const TOKENS_IN_A_CAST: usize = 3;

impl Parser<'_, '_> {
    /// At the `)`. The rest of the statement is not read, so the fix takes in its other casts.
    pub(super) fn cast(&self) -> Option<Report> {
        let (proposal, mut ahead) = self.constructor_for(self.behind(2), self.behind(1), 0)?;
        let name = self.check.spelling(self.previous());
        let message = format!("GLSL has no casts: a constructor converts, as in `{name}(x)`");
        let report = Report::error(Code::SYNTAX, self.behind(2).span.to(self.token.span), message);
        let mut later = Vec::new();
        while !matches!(self.peek(ahead).kind, Semicolon | LeftBrace | RightBrace | End) {
            // After a name it is a list of parameters.
            if !self.is_cast(ahead) || self.peek(ahead - 1).is(Identifier) {
                ahead += 1;
                continue;
            }
            let (open, name) = (self.peek(ahead), self.peek(ahead + 1));
            let Some((other, end)) = self.constructor_for(open, name, ahead + 2) else { break };
            later.extend(self.check.certain_edits(other));
            ahead = end;
        }
        let mut report = self.check.propose(report, proposal);
        report.extend_fix(later);
        Some(report)
    }

    /// The edits for a cast whose `)` is `close` ahead, and how far ahead its operand ends.
    fn constructor_for(&self, open: Token, name: Token, close: usize) -> Option<(Proposal, usize)> {
        let ty = self.check.type_named(name)?;
        if !open.is(LeftParen) {
            return None;
        }
        let first = self.peek(close + 1);
        let end = self.past_operand(close + 1)?;
        let operand = first.span.to(self.peek(end - 1).span);
        let has_parentheses = first.is(LeftParen) && self.past_brackets(close + 1) == end;
        let advice = format!("write `{}(...)`", self.check.spelling(name.span));
        let mut proposal = Proposal::new(open.span.to(operand), advice)
            .instead(self.check.with_spaces_after(open.span), "");
        let close = self.check.with_spaces_after(self.peek(close).span);
        proposal = if has_parentheses && self.check.written(first.span) == "(" {
            proposal.instead(close, "")
        } else {
            proposal.instead(close, "(").after(operand, ")")
        };
        // HLSL's cast fills every part of a matrix or struct, and a constructor does not.
        let is_alike = ty.is_scalar() || ty.is_vector();
        let has_clear_end =
            !matches!(self.peek(end).kind, Identifier | Int | Uint | Float | Double | Hole);
        Some((proposal.certain_if(is_alike && has_clear_end), end))
    }

    fn is_cast(&self, ahead: usize) -> bool {
        self.peek(ahead).is(LeftParen)
            && self.check.type_named(self.peek(ahead + 1)).is_some()
            && self.peek(ahead + 2).is(RightParen)
    }

    /// How far ahead the token is that follows the operand which starts `ahead`.
    fn past_operand(&self, mut ahead: usize) -> Option<usize> {
        loop {
            match self.peek(ahead).kind {
                Binary(BinaryOp::Add | BinaryOp::Subtract) | Bang | Tilde => ahead += 1,
                Increment | Decrement => ahead += 1,
                LeftParen if self.is_cast(ahead) => ahead += TOKENS_IN_A_CAST,
                LeftParen => break,
                Identifier | Int | Uint | Float | Double => {
                    ahead += 1;
                    break;
                }
                _ => return None,
            }
        }
        loop {
            match self.peek(ahead).kind {
                LeftParen | LeftBracket => ahead = self.past_brackets(ahead),
                Dot => ahead += 2,
                Increment | Decrement => ahead += 1,
                _ => return Some(ahead),
            }
        }
    }
}
