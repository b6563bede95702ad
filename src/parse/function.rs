//! Prototypes and definitions of functions.

use super::{Parsed, Parser};
use crate::check::{Declarator, Named, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::Type;
use crate::preprocess::TokenKind::*;
use crate::source::Name;

impl Parser<'_, '_> {
    /// From the function's name on. The declaration began at token `start`.
    pub(super) fn function(
        &mut self,
        start: usize,
        qualifiers: &Qualifiers,
        result: Specifier,
    ) -> Parsed<()> {
        let brace = self.peek(self.past_brackets(1));
        if !self.check.is_global() && brace.kind == LeftBrace {
            let message = "a function cannot be defined inside another";
            let report = Report::error(Code::SYNTAX, self.token.span, message);
            let report = report.noticed_at(brace.span);
            if !self.lacks_a_closing_brace() {
                return Err(self.syntax_error(report.help("move it out, before this function")));
            }
            self.syntax_error(report.help("a `}` is missing before this"));
            self.recovery.is_closing_blocks = true;
            self.move_to(start);
            return Ok(());
        }
        let name = self.name()?;
        let has_body = brace.kind == LeftBrace;
        let mut prototype = self.check.begin_prototype(qualifiers, result, name, has_body);
        self.advance();
        let parameters =
            self.parameters().inspect_err(|_| self.check.declare_unread_function(name));
        self.check.end_prototype(&mut prototype);
        parameters?;
        if !self.is(LeftBrace) {
            self.check.declare_function(&prototype);
            return self.semicolon();
        }
        let function = self.check.begin_function(&prototype);
        let body = self.compound();
        self.check.end_function(function, body, self.end_of_scope());
        Ok(())
    }

    fn parameters(&mut self) -> Parsed<()> {
        let mut is_first = true;
        while !(is_first && self.is(RightParen)) {
            let (qualifiers, specifier) = (self.qualifiers()?, self.specifier()?);
            let is_named = self.is(Identifier);
            if is_first && specifier.element == Type::VOID && self.is(RightParen) {
                self.check.no_parameters(&qualifiers, specifier);
                break;
            }
            let unnamed = Named { name: Name::EMPTY, span: specifier.span };
            let declarator = match is_named {
                true => self.declarator()?,
                false => Declarator { name: unnamed, size: None },
            };
            self.check.add_parameter(&qualifiers, specifier, declarator);
            if !self.eat(Comma) {
                break;
            }
            is_first = false;
        }
        self.expect(RightParen, "`,` or `)`").map(drop)
    }
}
