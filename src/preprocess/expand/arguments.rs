//! The arguments of a macro's call.

use super::{FailedCall, Release};
use crate::lang::limits::MACRO_NESTING;
use crate::preprocess::macros::Macro;
use crate::preprocess::{Preprocessor, Token, TokenKind};
use crate::source::{Id, Span};

impl Preprocessor<'_, '_> {
    /// Reads up to the closing parenthesis, and gives the span of the whole call.
    pub(super) fn collect_arguments(
        &mut self,
        id: Id<Macro>,
        name: Token,
    ) -> Result<Span, FailedCall> {
        let first_token = self.expander.argument_tokens.len();
        let mut start = first_token;
        let mut given = 0;
        let mut open_parentheses = 0;
        let call = loop {
            let token = self.unexpanded(Release::AfterCall);
            match token.kind {
                TokenKind::End if self.is_pause(token) => {
                    self.expander.arguments.push(start..self.expander.argument_tokens.len());
                    self.postpone_call(name, given + 1)?;
                    return Err(FailedCall(token));
                }
                TokenKind::End => {
                    self.expander.put_back(token);
                    return Err(self.bad_call(name, name.span, "has no closing `)`"));
                }
                TokenKind::Comma | TokenKind::RightParen if open_parentheses == 0 => {
                    let end = self.expander.argument_tokens.len();
                    self.expander.arguments.push(start..end);
                    start = end;
                    given += 1;
                    if token.is(TokenKind::RightParen) {
                        break name.span.to(token.span);
                    }
                    continue;
                }
                TokenKind::LeftParen => open_parentheses += 1,
                TokenKind::RightParen => open_parentheses -= 1,
                _ => {}
            }
            self.expander.argument_tokens.push(token);
        };
        let tokens = self.expander.argument_tokens.len() - first_token;
        self.burn_fuel(tokens + given, call)?;

        let wanted = self.macros[id].parameter_count as usize;
        // `()` is one empty argument, unless the macro takes none.
        if wanted == 0 && given == 1 && tokens == 0 {
            self.expander.arguments.pop();
        } else if given != wanted {
            // A hole may have commas in it, or be nothing.
            let arguments = &self.expander.argument_tokens[first_token..];
            if arguments.iter().any(|token| token.is(TokenKind::Hole)) {
                return Err(FailedCall(Token::new(TokenKind::Hole, call)));
            }
            let plural = if given == 1 { "" } else { "s" };
            let problem = format!("has {given} argument{plural}, but the macro takes {wanted}");
            return Err(self.bad_call(name, call, &problem));
        }
        Ok(call)
    }

    /// Whether `token` ends only as much of the text as the scanner has been given.
    pub(super) fn is_pause(&self, token: Token) -> bool {
        self.has_more_text
            && token.is(TokenKind::End)
            && !self.in_directive
            && self.expander.nesting == 0
    }

    /// Puts back a call and the latest `given` arguments, to be read again when there is more text.
    #[cold]
    fn postpone_call(&mut self, name: Token, given: usize) -> Result<(), FailedCall> {
        let arguments = self.expander.arguments.len() - given..self.expander.arguments.len();
        let tokens =
            self.expander.argument_tokens.len() - self.expander.arguments[arguments.start].start;
        self.burn_fuel(tokens + given, name.span)?;
        for argument in arguments.clone().rev() {
            self.expander.put_back_argument(argument);
            let before =
                if argument == arguments.start { TokenKind::LeftParen } else { TokenKind::Comma };
            self.expander.put_back(Token::new(before, name.span));
        }
        self.expander.put_back(name);
        Ok(())
    }

    /// Replaces each argument from number `first` on with its expansion.
    pub(super) fn expand_arguments(&mut self, first: usize, call: Span) -> Result<(), FailedCall> {
        if self.expander.nesting >= MACRO_NESTING {
            let message = format!("macro calls may nest at most {MACRO_NESTING} deep");
            return Err(self.past_limit(call, message));
        }
        let open_outside = std::mem::take(&mut self.expander.open_in_argument);
        self.expander.nesting += 1;
        for argument in first..self.expander.arguments.len() {
            self.expander.put_back(Token::new(TokenKind::End, call));
            self.expander.put_back_argument(argument);
            let start = self.expander.argument_tokens.len();
            loop {
                let token = self.expand();
                if token.is(TokenKind::End) {
                    break;
                }
                self.expander.argument_tokens.push(token);
            }
            self.expander.arguments[argument] = start..self.expander.argument_tokens.len();
        }
        self.expander.nesting -= 1;
        self.expander.open_in_argument = open_outside;
        Ok(())
    }
}
