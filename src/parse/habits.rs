//! Syntax of other languages. Each function knows one form by the tokens around the one that the
//! grammar has refused, so a shader without errors never comes here.

use super::Parser;
use crate::check::Proposal;
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::{Keyword, Meaning, Qualifier};
use crate::lang::{BinaryOp, Type};
use crate::preprocess::Token;
use crate::preprocess::TokenKind::*;

/// An operator that GLSL lacks, and so reads as two tokens or as a name.
struct ForeignOperator {
    spelling: &'static str,
    meant: Meant,
}

enum Meant {
    Surely(&'static str),
    Likely(&'static str),
    Advice(&'static str),
}

#[rustfmt::skip]
const FOREIGN_OPERATORS: [ForeignOperator; 10] = [
    ForeignOperator { spelling: "===", meant: Meant::Surely("==") },
    ForeignOperator { spelling: "!==", meant: Meant::Surely("!=") },
    ForeignOperator { spelling: "and", meant: Meant::Likely("&&") },
    ForeignOperator { spelling: "or", meant: Meant::Likely("||") },
    ForeignOperator { spelling: "<>", meant: Meant::Likely("!=") },
    ForeignOperator { spelling: "=<", meant: Meant::Likely("<=") },
    ForeignOperator { spelling: "=>", meant: Meant::Likely(">=") },
    ForeignOperator { spelling: "->", meant: Meant::Likely(".") },
    ForeignOperator { spelling: "**", meant: Meant::Advice("for a power, write `pow(x, y)`") },
    ForeignOperator { spelling: ">>>", meant: Meant::Advice("`>>` on a `uint` shifts in zeros") },
];

impl Parser<'_, '_> {
    /// The error for the token, if it is a part of some other language's syntax.
    #[cold]
    pub(super) fn foreign_syntax(&self) -> Option<Report> {
        let report = match self.token.kind {
            RightParen => self.cast(),
            Colon => self.semantic(),
            LeftBracket => self.attribute(),
            Binary(BinaryOp::BitAnd | BinaryOp::Multiply) => self.reference(),
            Binary(BinaryOp::Less) => self.template(),
            _ => self.direct_initializer(),
        };
        Some(report.or_else(|| self.foreign_operator())?.noticed_at(self.token.span))
    }

    /// Before the first token, this is [`End`].
    pub(super) fn behind(&self, count: usize) -> Token {
        self.tokens[self.at.checked_sub(count).unwrap_or(self.tokens.len() - 1)]
    }

    pub(super) fn is_name(&self, token: Token) -> bool {
        token.is(Identifier) && self.meaning(token) == Meaning::Identifier
    }

    /// `vec4 color : SV_Target`, at the `:`.
    fn semantic(&self) -> Option<Report> {
        let follows_declarator =
            self.behind(1).is(RightParen) || self.at > 0 && self.check.seems_declared(self.at - 1);
        let word = self.peek(1);
        if !self.check.is_global() || !follows_declarator || !self.is_name(word) {
            return None;
        }
        let message =
            format!("GLSL has no semantics such as `: {}`", self.check.spelling(word.span));
        let report = Report::error(Code::SYNTAX, self.token.span.to(word.span), message);
        Some(report.help("remove it: a stage's inputs and outputs are globals, matched by name"))
    }

    /// `[unroll] for`, at the `[`.
    fn attribute(&self) -> Option<Report> {
        use Keyword::{Do, For, If, Switch, While};
        let end = self.past_brackets(0);
        let statement = self.peek(end);
        let precedes_statement =
            matches!(self.meaning(statement), Meaning::Keyword(For | While | Do | If | Switch));
        if !precedes_statement || !self.peek(end - 1).is(RightBracket) {
            return None;
        }
        let span = self.token.span.to(self.peek(end - 1).span);
        let report =
            Report::error(Code::SYNTAX, span, "GLSL has no hints in brackets before a statement");
        let proposal =
            Proposal::unquoted("remove the hint").instead(self.check.with_spaces_after(span), "");
        let starts_statement = matches!(self.behind(1).kind, Semicolon | LeftBrace | RightBrace);
        Some(self.check.propose(report, proposal.certain_if(starts_statement)))
    }

    /// `float &x` or `float *x`, at the sign.
    fn reference(&self) -> Option<Report> {
        self.check.type_named(self.behind(1))?;
        let report =
            Report::error(Code::SYNTAX, self.token.span, "GLSL has no pointers or references");
        let advice = "a function changes its caller's variable through an `inout` parameter";
        let is_const =
            self.meaning(self.behind(2)) == Meaning::Keyword(Keyword::Qualifier(Qualifier::Const));
        let starts_parameter =
            matches!(self.behind(2 + usize::from(is_const)).kind, LeftParen | Comma);
        let is_reference = self.is(Binary(BinaryOp::BitAnd)) && self.is_name(self.peek(1));
        if !is_reference || !starts_parameter || !self.check.is_global() {
            return Some(report.help(advice));
        }
        let parameter = self.behind(1 + usize::from(is_const)).span.to(self.peek(1).span);
        let mut proposal = Proposal::new(parameter, advice);
        if !is_const {
            proposal = proposal.before(self.previous(), "inout ");
        }
        let is_apart = self.previous().end < self.token.span.start;
        let sign =
            if is_apart { self.check.with_spaces_after(self.token.span) } else { self.token.span };
        // An `inout` parameter is a copy until the function returns, and a reference is not.
        Some(self.check.propose(report, proposal.instead(sign, "").certain_if(is_const)))
    }

    /// `vec3<f32>`, at the `<`.
    fn template(&self) -> Option<Report> {
        self.check.type_named(self.behind(1))?;
        let is_closed = self.peek(2).is(Binary(BinaryOp::Greater));
        let report =
            Report::error(Code::SYNTAX, self.token.span, "a type takes nothing in `<...>`");
        is_closed.then(|| report.help("`vec3` holds floats, `ivec3` integers and `bvec3` booleans"))
    }

    /// `vec3 v(1.0, 2.0, 3.0);`, at the first argument.
    fn direct_initializer(&self) -> Option<Report> {
        let ty = self.check.type_named(self.behind(3))?;
        let name = self.behind(2);
        let is_value =
            matches!(self.token.kind, Int | Uint | Float | Double | Binary(BinaryOp::Subtract))
                || !self.check.is_global()
                    && self.at_name()
                    && self.check.is_variable(self.token.name());
        if ty == Type::VOID || !self.is_name(name) || !self.behind(1).is(LeftParen) || !is_value {
            return None;
        }
        let constructor = self.check.spelling(self.behind(3).span);
        let report =
            Report::error(Code::SYNTAX, self.token.span, "a variable gets its value after `=`");
        let advice = format!("write `{} = {constructor}(...)`", self.check.spelling(name.span));
        let proposal = Proposal::unquoted(advice).after(name.span, format!(" = {constructor}"));
        let is_spelled_out = self.check.written(self.behind(3).span) == constructor;
        Some(
            self.check
                .propose(report, proposal.certain_if(is_spelled_out && !self.check.is_global())),
        )
    }

    fn foreign_operator(&self) -> Option<Report> {
        let touches = self.previous().end == self.token.span.start;
        let span = match self.token.kind {
            Identifier => self.token.span,
            _ if touches => self.previous().to(self.token.span),
            _ => return None,
        };
        let text = self.check.spelling(span);
        let operator = FOREIGN_OPERATORS.iter().find(|operator| operator.spelling == text)?;
        let replace = |meant| Proposal::unquoted(format!("write `{meant}`")).instead(span, meant);
        let proposal = match operator.meant {
            Meant::Surely(meant) => replace(meant),
            Meant::Likely(meant) => replace(meant).guessed(),
            Meant::Advice(advice) => Proposal::unquoted(advice),
        };
        let report = Report::error(Code::SYNTAX, span, format!("GLSL has no `{text}` operator"));
        Some(self.check.propose(report, proposal))
    }
}
