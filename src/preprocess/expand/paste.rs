//! `##`, which joins the tokens on its two sides into one. Only desktop GLSL has it.
//!
//! ```text
//! #define VECTOR(size) vec ## size
//! VECTOR(3)                               vec3
//! ```
//!
//! An argument beside a `##` is taken as it is written, and not expanded first.

use std::ops::Range;

use super::FailedCall;
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::preprocess::macros::Macro;
use crate::preprocess::print::write_token;
use crate::preprocess::scanner::Scanner;
use crate::preprocess::{Preprocessor, Token, TokenKind};
use crate::source::{Id, Span};

/// Whether the token at this place of a macro's body has a `##` on either side.
fn is_operand(body: &[Token], at: usize) -> bool {
    let around = at.saturating_sub(1)..body.len().min(at + 2);
    body[around].iter().any(|token| token.is(TokenKind::Paste))
}

impl Preprocessor<'_, '_> {
    /// Reads the `##` that `hash` begins, in a macro's definition.
    #[cold]
    pub(in crate::preprocess) fn paste_operator(&mut self, hash: Token) -> Result<Token, Report> {
        let both = Span::new(hash.span.start, hash.span.end + 1);
        if self.text(both) != "##" {
            let message = "a macro cannot have a lone `#` in it";
            return Err(Report::error(Code::INVALID_CHARACTER, hash.span, message)
                .help("GLSL has no strings, so no `#` operator to make one"));
        }
        if !self.has(Feature::TokenPasting) {
            let message = format!("{} has no `##`", self.out.version);
            return Err(Report::error(Code::INVALID_CHARACTER, both, message)
                .help("desktop GLSL has it, from `#version 130`"));
        }
        self.scanner.at = both.end;
        Ok(Token::new(TokenKind::Paste, both))
    }

    pub(in crate::preprocess) fn check_paste_operands(&self, new: &Macro) -> Result<(), Report> {
        let body = self.macros.body(new);
        match body.first().into_iter().chain(body.last()).find(|end| end.is(TokenKind::Paste)) {
            Some(operator) => {
                let message = "`##` needs a token on each side";
                Err(Report::error(Code::MALFORMED_DIRECTIVE, operator.span, message))
            }
            None => Ok(()),
        }
    }

    /// The expansion of a macro with `##`. Its arguments are the latest, and not yet expanded.
    #[cold]
    pub(super) fn pasted_body(
        &mut self,
        id: Id<Macro>,
        name: Token,
        call: Span,
    ) -> Result<Vec<Token>, FailedCall> {
        let called = self.macros[id];
        self.burn_fuel(called.body_length as usize, call)?;
        let body = self.macros.body(&called).to_vec();
        let arguments = self.arguments_by_token(&called, &body, call)?;
        let size = arguments.iter().map(|argument| argument.as_ref().map_or(1, Range::len)).sum();
        self.pay_for_expansion(&called, size, call)?;

        let offsets = self.out.file.expansions.push(name.name(), call, called.body_tokens());
        let mut tokens: Vec<Token> = Vec::with_capacity(size);
        let mut follows_operator = false;
        // Where the run of operands that are being joined starts. An empty argument adds nothing.
        let mut run_start = 0;
        for ((offset, token), argument) in offsets.zip(&body).zip(arguments) {
            if token.is(TokenKind::Paste) {
                follows_operator = true;
                continue;
            }
            let start = tokens.len();
            match argument {
                Some(range) => tokens.extend_from_slice(&self.expander.argument_tokens[range]),
                None => tokens.push(token.at(Span::new(offset, offset + 1))),
            }
            if !std::mem::take(&mut follows_operator) {
                run_start = start;
            } else if run_start < start && start < tokens.len() {
                let right = tokens.remove(start);
                tokens[start - 1] = self.paste(tokens[start - 1], right, name, call)?;
            }
        }
        Ok(tokens)
    }

    pub(super) fn open_pasted(&mut self, id: Id<Macro>, tokens: &[Token], call: Span) {
        self.expander.open_expansion(id, tokens.len(), call);
        self.expander.pending.extend(tokens.iter().rev());
        self.macros[id].is_expanding = true;
    }

    /// For each parameter in `body`, where the tokens that take its place are.
    fn arguments_by_token(
        &mut self,
        called: &Macro,
        body: &[Token],
        call: Span,
    ) -> Result<Vec<Option<Range<usize>>>, FailedCall> {
        let first = self.expander.arguments.len() - called.parameter_count as usize;
        let written = self.expander.arguments[first..].to_vec();
        // One that is only ever pasted need not make sense by itself, so it is not expanded.
        self.expander.arguments[first..].fill(0..0);
        for (at, token) in body.iter().enumerate() {
            if let Some(number) = token.parameter_number().filter(|_| !is_operand(body, at)) {
                self.expander.arguments[first + number] = written[number].clone();
            }
        }
        self.expand_arguments(first, call)?;

        let expanded = &self.expander.arguments[first..];
        let mut by_token = Vec::with_capacity(body.len());
        for (at, token) in body.iter().enumerate() {
            let arguments = if is_operand(body, at) { &written } else { expanded };
            by_token.push(token.parameter_number().map(|number| arguments[number].clone()));
        }
        Ok(by_token)
    }

    fn paste(
        &mut self,
        left: Token,
        right: Token,
        name: Token,
        call: Span,
    ) -> Result<Token, FailedCall> {
        if left.is(TokenKind::Hole) || right.is(TokenKind::Hole) {
            return Ok(Token::new(TokenKind::Hole, call));
        }
        let mut text = String::new();
        write_token(&self.out.file, &self.out.literals, &mut text, left);
        write_token(&self.out.file, &self.out.literals, &mut text, right);
        self.burn_fuel(text.len(), call)?;
        if text.len() > self.longest_token {
            let problem = format!("makes a token of more than {} characters", self.longest_token);
            return Err(self.bad_call(name, call, &problem));
        }
        let (kind, found) = Scanner::new(&text).next();
        if found.range() != (0..text.len()) || kind == TokenKind::UnclosedComment {
            return Err(self.bad_call(name, call, &format!("makes `{text}`, which is no token")));
        }
        let span = self.out.file.expansions.push_pasted(name.name(), call, &text);
        Ok(match kind {
            TokenKind::Identifier => Token::word(self.out.names.intern(&text), span),
            TokenKind::Int | TokenKind::Uint | TokenKind::Float | TokenKind::Double => {
                self.number_spelt(kind, text.as_bytes(), span)
            }
            _ => Token::new(kind, span),
        })
    }
}
