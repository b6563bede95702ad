//! Macro expansion.
//!
//! Tokens that are still to be read wait on one stack, the next on top. A macro's expansion goes
//! there above a [`TokenKind::EndOfMacro`], and an argument above a [`TokenKind::End`].

use super::macros::{DEFINED, Form, Macro, Predefined};
use super::token::Mark;
use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::limits::{MACRO_CALL_TOKENS, MACRO_FUEL, MACRO_NESTING};
use crate::source::{Id, Span};

#[derive(Debug, Default)]
pub(super) struct Expander {
    pub pending: Vec<Token>,
    /// The arguments of the calls in progress, as written and then as expanded.
    arguments: Vec<Token>,
    /// Where each of those starts and ends.
    bounds: Vec<usize>,
    /// Macros whose expansions ended inside a call's arguments. They stay off until it is made.
    held: Vec<Id<Macro>>,
    nesting: usize,
    fuel_used: usize,
    /// The size of all expansions that are being read.
    open_tokens: usize,
    /// How many of those began since the argument that is being expanded did.
    open_macros: usize,
    /// The first `defined` of a condition that has no name after it.
    pub stray_defined: Option<Span>,
}

impl Preprocessor<'_> {
    /// The next token with no macro in it.
    #[inline]
    pub(super) fn expand(&mut self) -> Token {
        loop {
            let token = self.unexpanded(false);
            if token.kind != TokenKind::Identifier {
                return token;
            }
            let Some(id) = self.macros.get(token.name()) else {
                let is_operator = token.name() == DEFINED && self.in_condition;
                return if is_operator { self.defined(token) } else { token };
            };
            if let Some(token) = self.try_macro(id, token) {
                return token;
            }
        }
    }

    #[inline]
    fn unexpanded(&mut self, hold: bool) -> Token {
        while let Some(token) = self.expander.pending.pop() {
            if token.kind != TokenKind::EndOfMacro {
                return token;
            }
            let id = Id::new(token.value as usize);
            self.expander.open_tokens -= token.span.end as usize;
            self.expander.open_macros -= 1;
            match hold {
                true => self.expander.held.push(id),
                false => self.macros.all[id].expanding = false,
            }
        }
        self.read_text()
    }

    /// Passes over what is left of a directive's expansion.
    pub(super) fn drop_pending(&mut self) {
        while !self.expander.pending.is_empty() {
            self.unexpanded(false);
        }
    }

    /// Gives the token to use, or `None` if an expansion is now waiting to be read.
    #[inline(never)]
    fn try_macro(&mut self, id: Id<Macro>, name: Token) -> Option<Token> {
        let called = self.macros.all[id];
        if called.expanding || name.mark == Mark::Painted {
            return Some(Token { mark: Mark::Painted, ..name });
        }
        match called.form {
            Form::Predefined(which) => {
                self.note_test(name);
                let value = match which {
                    Predefined::Number(value) => value,
                    Predefined::Line => self.renumbered(name.span).1 as u32,
                    Predefined::SourceString => self.renumbered(name.span).0 as u32,
                };
                Some(Token::new(TokenKind::Int, value, name.span))
            }
            Form::Object => self.substitute(id, name, name.span, 0).err(),
            Form::Function => {
                self.macros.all[id].open_calls += 1;
                let outcome = match self.unexpanded(false) {
                    next if next.kind == TokenKind::LeftParen => self.call(id, name).err(),
                    next => {
                        self.expander.pending.push(next);
                        Some(name)
                    }
                };
                self.macros.all[id].open_calls -= 1;
                outcome
            }
        }
    }

    /// The error is the token that stands in for the call.
    fn call(&mut self, id: Id<Macro>, name: Token) -> Result<(), Token> {
        let Expander { arguments, bounds, held, .. } = &self.expander;
        let (arguments, bounds, held) = (arguments.len(), bounds.len(), held.len());
        let call = self.collect_arguments(id, name).and_then(|call| {
            self.expand_arguments(bounds, call)?;
            Ok(call)
        });
        for id in self.expander.held.drain(held..) {
            self.macros.all[id].expanding = false;
        }
        let expanded =
            self.expander.bounds.len().saturating_sub(self.macros.all[id].parameters as usize + 1);
        let outcome = call.and_then(|call| self.substitute(id, name, call, expanded));
        self.expander.arguments.truncate(arguments);
        self.expander.bounds.truncate(bounds);
        outcome
    }

    /// Reads up to the closing parenthesis, and gives the span of the whole call.
    fn collect_arguments(&mut self, id: Id<Macro>, name: Token) -> Result<Span, Token> {
        let (start, first_bound) = (self.expander.arguments.len(), self.expander.bounds.len());
        self.expander.bounds.push(start);
        let mut depth = 0;
        let call = loop {
            let token = self.unexpanded(true);
            match token.kind {
                TokenKind::End => {
                    self.expander.pending.push(token);
                    return Err(self.bad_call(name, name.span, "has no closing `)`".into()));
                }
                TokenKind::RightParen if depth == 0 => break name.span.to(token.span),
                TokenKind::Comma if depth == 0 => {
                    self.expander.bounds.push(self.expander.arguments.len());
                    continue;
                }
                TokenKind::LeftParen => depth += 1,
                TokenKind::RightParen => depth -= 1,
                _ => {}
            }
            self.expander.arguments.push(token);
        };
        let end = self.expander.arguments.len();
        self.burn(end - start + self.expander.bounds.len() - first_bound, call)?;
        let wanted = self.macros.all[id].parameters as usize;
        if wanted > 0 || end > start || self.expander.bounds.len() > first_bound + 1 {
            self.expander.bounds.push(end);
        }
        match self.expander.bounds.len() - first_bound - 1 {
            given if given == wanted => Ok(call),
            given => {
                let plural = if given == 1 { "" } else { "s" };
                let problem = format!("has {given} argument{plural}, but the macro takes {wanted}");
                Err(self.bad_call(name, call, problem))
            }
        }
    }

    /// Appends the expansion of each argument, and bounds for them.
    fn expand_arguments(&mut self, first_bound: usize, call: Span) -> Result<(), Token> {
        if self.expander.nesting >= MACRO_NESTING {
            let message = format!("macro calls may nest at most {MACRO_NESTING} deep");
            return Err(self.past_limit(call, message));
        }
        let last_bound = self.expander.bounds.len() - 1;
        let macros_outside = std::mem::take(&mut self.expander.open_macros);
        self.expander.nesting += 1;
        for bound in first_bound..last_bound {
            let Expander { pending, arguments, bounds, .. } = &mut self.expander;
            pending.push(Token::new(TokenKind::End, 0, call));
            pending.extend(arguments[bounds[bound]..bounds[bound + 1]].iter().rev());
            loop {
                match self.expand() {
                    token if token.kind == TokenKind::End => break,
                    token => self.expander.arguments.push(token),
                }
            }
            self.expander.bounds.push(self.expander.arguments.len());
        }
        self.expander.nesting -= 1;
        self.expander.open_macros = macros_outside;
        Ok(())
    }

    /// Puts the macro's body on the stack. Its arguments' bounds start at `first_bound`.
    fn substitute(
        &mut self,
        id: Id<Macro>,
        name: Token,
        call: Span,
        first_bound: usize,
    ) -> Result<(), Token> {
        let called = self.macros.all[id];
        let (first, len) = (called.first_body_token(), called.body_len);
        let body = first as usize..(first + len) as usize;
        let bounds = &self.expander.bounds[first_bound.min(self.expander.bounds.len())..];
        let size_of = |token: &Token| match token.kind {
            TokenKind::Parameter => bounds[token.value as usize + 1] - bounds[token.value as usize],
            _ => 1,
        };
        let size: usize = self.macros.tokens[body.clone()].iter().map(size_of).sum();
        if called.form == Form::Function && size + self.expander.open_tokens > MACRO_CALL_TOKENS {
            let message = format!("a macro call may expand to at most {MACRO_CALL_TOKENS} tokens");
            return Err(self.past_limit(call, message));
        }
        self.burn(1 + size.max(body.len()), call)?;

        let offset = self.out.file.expansions.push(name.name(), call, first, len);
        let Expander { pending, arguments, bounds, open_tokens, .. } = &mut self.expander;
        *open_tokens += size;
        pending.push(Token::new(
            TokenKind::EndOfMacro,
            id.index() as u32,
            Span::new(0, size as u32),
        ));
        for (at, token) in (offset..offset + len).zip(&self.macros.tokens[body]).rev() {
            if token.kind == TokenKind::Parameter {
                let bound = first_bound + token.value as usize;
                pending.extend(arguments[bounds[bound]..bounds[bound + 1]].iter().rev());
            } else {
                pending.push(Token { span: Span::new(at, at + 1), ..*token });
            }
        }
        self.expander.open_macros += 1;
        self.macros.all[id].expanding = true;
        Ok(())
    }

    fn burn(&mut self, tokens: usize, call: Span) -> Result<(), Token> {
        self.expander.fuel_used = self.expander.fuel_used.saturating_add(tokens);
        if self.expander.fuel_used <= MACRO_FUEL {
            return Ok(());
        }
        Err(self.past_limit(call, format!("macros may produce at most {MACRO_FUEL} tokens in all")))
    }

    /// `defined X` or `defined(X)`, as a number.
    fn defined(&mut self, operator: Token) -> Token {
        // WebGL does not let a macro produce the operator. An argument is expanded by itself, so
        // there it counts wherever it was written.
        if self.expander.open_macros > 0 && self.out.spec.is_webgl() {
            return operator;
        }
        let mut name = self.unexpanded(false);
        let parenthesised = name.kind == TokenKind::LeftParen;
        if parenthesised {
            name = self.unexpanded(false);
        }
        let is_name = name.kind == TokenKind::Identifier;
        let last = if is_name && parenthesised { self.unexpanded(false) } else { name };
        if !is_name || parenthesised && last.kind != TokenKind::RightParen {
            self.expander.pending.push(last);
            self.expander.stray_defined.get_or_insert(operator.span);
            return operator;
        }
        self.note_test(name);
        let value = self.macros.get(name.name()).is_some();
        Token::new(TokenKind::Int, value.into(), operator.span.to(last.span))
    }

    #[cold]
    fn bad_call(&mut self, name: Token, call: Span, problem: String) -> Token {
        if !self.out.abandoned {
            let message = format!("this call of `{}` {problem}", &self.out.names[name.name()]);
            self.sink.push(Report::error(Code::MACRO_CALL, call, message));
        }
        Token { mark: Mark::Reported, ..Token::new(TokenKind::Invalid, 0, call) }
    }

    #[cold]
    fn past_limit(&mut self, call: Span, message: String) -> Token {
        self.abandon(Report::error(Code::MACRO_LIMIT, call, message));
        // With no fuel left, whatever is still pending drains without growing.
        self.expander.fuel_used = MACRO_FUEL;
        Token { mark: Mark::Reported, ..Token::new(TokenKind::Invalid, 0, call) }
    }
}
