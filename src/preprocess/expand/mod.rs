//! Macro expansion.
//!
//! Tokens that are still to be read wait on one stack, the next on top, and the text is read only
//! when that is empty. A macro's expansion goes there above a [`TokenKind::EndOfMacro`]:
//!
//! ```text
//! #define TWICE(x) x + x
//! TWICE(a);            stack, from the top:  a  +  a  EndOfMacro      text:  ;
//! ```
//!
//! An argument is expanded by itself before it is substituted. For that it goes on the stack above
//! a [`TokenKind::End`], so that a call inside it cannot read past it.

mod arguments;
mod paste;

use std::ops::Range;

use super::macros::{DEFINED, Form, Macro, Predefined};
use super::token::Mark;
use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::limits::{MACRO_CALL_TOKENS, MACRO_FUEL};
use crate::lang::{Bits, Feature, HAS_NATIVE_SPECS};
use crate::source::{Id, Span};

#[derive(Debug, Default)]
pub(super) struct Expander {
    pending: Vec<Token>,
    /// One for each `EndOfMacro` in `pending`, in the same order.
    open: Vec<OpenExpansion>,
    /// The sum of their sizes.
    open_tokens: usize,
    /// How many of them began since the argument that is being expanded did.
    open_in_argument: usize,
    /// The tokens of the arguments of the calls in progress, as written and then as expanded.
    argument_tokens: Vec<Token>,
    /// Where each argument lies in `argument_tokens`.
    arguments: Vec<Range<usize>>,
    /// Macros whose expansions ended inside a call's arguments. They stay off until it is made.
    held: Vec<Id<Macro>>,
    /// How many calls are having their arguments expanded, one inside another.
    nesting: usize,
    fuel_used: usize,
    /// The first `defined` of a condition that has no name after it.
    pub stray_defined: Option<Span>,
}

/// An expansion that has not been read to its end.
#[derive(Clone, Copy, Debug)]
struct OpenExpansion {
    of: Id<Macro>,
    /// In tokens, with the arguments substituted.
    size: usize,
}

/// When a macro may be expanded again, once its expansion has been read.
#[derive(Clone, Copy)]
enum Release {
    AtOnce,
    /// When the call whose arguments are being collected is made.
    AfterCall,
}

/// A call that is not made, and the token that is read in its place.
struct FailedCall(Token);

impl FailedCall {
    fn reported(call: Span) -> Self {
        Self(Token::new(TokenKind::Invalid, call).marked(Mark::Reported))
    }
}

impl Expander {
    pub fn has_pending(&self) -> bool {
        !self.pending.is_empty()
    }

    /// Makes `token` the next to be read.
    pub fn put_back(&mut self, token: Token) {
        self.pending.push(token);
    }

    /// The expansion's tokens are to be put back next, from its last.
    #[inline(always)]
    fn open_expansion(&mut self, of: Id<Macro>, size: usize, call: Span) {
        self.open.push(OpenExpansion { of, size });
        self.open_tokens += size;
        self.open_in_argument += 1;
        self.put_back(Token::new(TokenKind::EndOfMacro, call));
    }

    fn put_back_argument(&mut self, argument: usize) {
        let tokens = &self.argument_tokens[self.arguments[argument].clone()];
        self.pending.extend(tokens.iter().rev());
    }
}

impl Preprocessor<'_, '_> {
    /// The next token with no macro in it.
    #[inline]
    pub(super) fn expand(&mut self) -> Token {
        loop {
            let token = self.unexpanded(Release::AtOnce);
            if !token.is(TokenKind::Identifier) {
                return token;
            }
            let Some(id) = self.macros.get(token.name()) else {
                let is_operator = token.name() == DEFINED && self.in_condition;
                return if is_operator { self.defined(token) } else { token };
            };
            match self.try_macro(id, token) {
                Ok(None) => {}
                Ok(Some(token)) | Err(FailedCall(token)) => return token,
            }
        }
    }

    #[inline]
    fn unexpanded(&mut self, release: Release) -> Token {
        while let Some(token) = self.expander.pending.pop() {
            if !token.is(TokenKind::EndOfMacro) {
                return token;
            }
            self.close_expansion(release);
        }
        self.read_text()
    }

    fn close_expansion(&mut self, release: Release) {
        let Some(expansion) = self.expander.open.pop() else { return };
        self.expander.open_tokens -= expansion.size;
        self.expander.open_in_argument -= 1;
        match release {
            Release::AtOnce => self.macros[expansion.of].is_expanding = false,
            Release::AfterCall => self.expander.held.push(expansion.of),
        }
    }

    /// Passes over what is left of a directive's expansion.
    #[inline]
    pub(super) fn drop_pending(&mut self) {
        while self.expander.has_pending() {
            self.unexpanded(Release::AtOnce);
        }
    }

    /// Gives the token to use for `name`, or `None` if an expansion is now waiting to be read.
    #[inline(never)]
    fn try_macro(&mut self, id: Id<Macro>, name: Token) -> Result<Option<Token>, FailedCall> {
        if self.macros[id].is_expanding || name.mark == Mark::Painted {
            return Ok(Some(name.marked(Mark::Painted)));
        }
        match self.macros[id].form {
            Form::Predefined(which) => Ok(Some(self.predefined(which, name))),
            Form::Object if HAS_NATIVE_SPECS && self.macros[id].pastes => {
                let tokens = self.pasted_body(id, name, name.span)?;
                self.open_pasted(id, &tokens, name.span);
                Ok(None)
            }
            Form::Object => {
                self.substitute(id, name, name.span)?;
                Ok(None)
            }
            Form::Function => {
                // Reading on may pass an `#undef`, which must leave this macro alone.
                self.macros[id].open_calls += 1;
                let next = self.unexpanded(Release::AtOnce);
                let outcome = if next.is(TokenKind::LeftParen) {
                    self.call(id, name).map(|()| None)
                } else if self.is_pause(next) {
                    self.expander.put_back(name);
                    Ok(Some(next))
                } else {
                    // With no `(` after it, the name is an ordinary word.
                    self.expander.put_back(next);
                    Ok(Some(name))
                };
                self.macros[id].open_calls -= 1;
                outcome
            }
        }
    }

    fn predefined(&mut self, which: Predefined, name: Token) -> Token {
        self.note_test(name);
        let bits = match which {
            Predefined::Number(value) => Bits::from_u32(value),
            Predefined::Assumed(value) if self.in_directive => Bits::from_u32(value),
            Predefined::Assumed(_) => return Token::new(TokenKind::Hole, name.span),
            Predefined::SourceString | Predefined::Line => {
                let (source_string, line) = self.renumbered(name.span);
                Bits::from_i32(if which == Predefined::Line { line } else { source_string })
            }
        };
        self.out.literals.token(TokenKind::Int, bits, name.span)
    }

    /// Makes a call whose `(` has been read.
    fn call(&mut self, id: Id<Macro>, name: Token) -> Result<(), FailedCall> {
        // What lies below these belongs to the calls around this one.
        let first_token = self.expander.argument_tokens.len();
        let first_argument = self.expander.arguments.len();
        let first_held = self.expander.held.len();

        let mut pasted = None;
        let call = self.collect_arguments(id, name).and_then(|call| {
            if HAS_NATIVE_SPECS && self.macros[id].pastes {
                pasted = Some(self.pasted_body(id, name, call)?);
            } else {
                self.expand_arguments(first_argument, call)?;
            }
            Ok(call)
        });
        for held in self.expander.held.drain(first_held..) {
            self.macros[held].is_expanding = false;
        }
        let outcome = call.and_then(|call| match pasted {
            Some(tokens) => {
                self.open_pasted(id, &tokens, call);
                Ok(())
            }
            None => self.substitute(id, name, call),
        });
        self.expander.argument_tokens.truncate(first_token);
        self.expander.arguments.truncate(first_argument);
        outcome
    }

    /// Puts the macro's body on the stack, with the latest arguments for its parameters.
    fn substitute(&mut self, id: Id<Macro>, name: Token, call: Span) -> Result<(), FailedCall> {
        let called = self.macros[id];
        let first_argument = self.expander.arguments.len() - called.parameter_count as usize;
        let mut size = 0;
        for token in self.macros.body(&called) {
            size += match token.parameter_number() {
                Some(number) => self.expander.arguments[first_argument + number].len(),
                None => 1,
            };
        }
        self.pay_for_expansion(&called, size, call)?;

        let offsets = self.out.file.expansions.push(name.name(), call, called.body_tokens());
        let expander = &mut self.expander;
        expander.open_expansion(id, size, call);
        for (offset, token) in offsets.zip(self.macros.body(&called)).rev() {
            match token.parameter_number() {
                Some(number) => expander.put_back_argument(first_argument + number),
                None => expander.put_back(token.at(Span::new(offset, offset + 1))),
            }
        }
        self.macros[id].is_expanding = true;
        Ok(())
    }

    /// Holds an expansion of `size` tokens to the limits.
    #[inline(always)]
    fn pay_for_expansion(
        &mut self,
        called: &Macro,
        size: usize,
        call: Span,
    ) -> Result<(), FailedCall> {
        if called.form == Form::Function && size + self.expander.open_tokens > MACRO_CALL_TOKENS {
            let message = format!("a macro call may expand to at most {MACRO_CALL_TOKENS} tokens");
            return Err(self.past_limit(call, message));
        }
        // An empty body, and a parameter whose argument is empty, take time too.
        self.burn_fuel(1 + size.max(called.body_length as usize), call)
    }

    /// Counts work against [`MACRO_FUEL`], since a few lines of macros can ask for years of it.
    fn burn_fuel(&mut self, tokens: usize, call: Span) -> Result<(), FailedCall> {
        self.expander.fuel_used = self.expander.fuel_used.saturating_add(tokens);
        if self.expander.fuel_used <= MACRO_FUEL {
            return Ok(());
        }
        Err(self.past_limit(call, format!("macros may produce at most {MACRO_FUEL} tokens in all")))
    }

    /// `defined X` or `defined(X)`, as a number. If it is neither, `operator` stays a word.
    fn defined(&mut self, operator: Token) -> Token {
        // An argument is expanded by itself, so there the operator counts wherever it was written.
        if self.expander.open_in_argument > 0 && !self.has(Feature::DefinedFromMacros) {
            return operator;
        }
        let mut name = self.unexpanded(Release::AtOnce);
        let is_parenthesised = name.is(TokenKind::LeftParen);
        if is_parenthesised {
            name = self.unexpanded(Release::AtOnce);
        }
        let mut last = name;
        let mut is_well_formed = name.may_be_word();
        if is_well_formed && is_parenthesised {
            last = self.unexpanded(Release::AtOnce);
            is_well_formed = last.is(TokenKind::RightParen);
        }
        if !is_well_formed {
            self.expander.put_back(last);
            self.expander.stray_defined.get_or_insert(operator.span);
            return operator;
        }
        let bits = Bits::from_u32(self.is_defined(name).into());
        self.out.literals.token(TokenKind::Int, bits, operator.span.to(last.span))
    }

    #[cold]
    fn bad_call(&mut self, name: Token, call: Span, problem: &str) -> FailedCall {
        if !self.out.abandoned {
            let message = format!("this call of `{}` {problem}", &self.out.names[name.name()]);
            self.sink.push(Report::error(Code::MACRO_CALL, call, message));
        }
        FailedCall::reported(call)
    }

    #[cold]
    fn past_limit(&mut self, call: Span, message: String) -> FailedCall {
        self.abandon(Report::error(Code::MACRO_LIMIT, call, message));
        // With no fuel left, whatever is still pending drains without growing.
        self.expander.fuel_used = MACRO_FUEL;
        FailedCall::reported(call)
    }
}
