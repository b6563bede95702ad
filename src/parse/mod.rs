//! The grammar. It knows no rule of typing: each construct goes straight to the [`Checker`].
//!
//! A syntax error is reported where it is found, and [`Unwind`]s to the nearest statement, header
//! or declaration, which skips to its own end. So the parser always gives a tree.

mod declaration;
mod expression;
mod function;
mod recovery;
mod statement;
mod types;

use crate::check::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::{Keyword, Meaning};
use crate::lang::limits::PARSER_DEPTH;
use crate::lang::{Type, words};
use crate::preprocess::{ExtensionChange, Token, TokenKind};
use crate::source::{Id, Span};
use crate::tree::Expr;

/// A syntax error that has been reported.
struct Unwind;

type Parsed<T> = Result<T, Unwind>;

struct Parser<'a, 'c> {
    check: &'a mut Checker<'c>,
    tokens: &'a [Token],
    /// The changes that have not yet taken effect.
    extension_changes: &'a [ExtensionChange],
    at: usize,
    token: Token,
    /// What `token` is, if it is a keyword.
    keyword: Option<Keyword>,
    depth: u32,
    /// The arguments of the calls that are being read.
    arguments: Vec<Id<Expr>>,
    recovery: recovery::State,
}

/// Feeds `check` the whole shader, and says whether it was free of syntax errors. `tokens` ends
/// with [`TokenKind::End`]; those from `invariant_all` on follow that pragma.
pub(crate) fn parse(
    tokens: &[Token],
    extension_changes: &[ExtensionChange],
    invariant_all: Option<usize>,
    check: &mut Checker<'_>,
) -> bool {
    let mut parser = Parser {
        check,
        tokens,
        extension_changes,
        at: 0,
        token: tokens[0],
        keyword: None,
        depth: 0,
        arguments: Vec::with_capacity(32),
        recovery: recovery::State::default(),
    };
    parser.move_to(0);
    while !parser.is(TokenKind::End) {
        parser.check.invariant_all = invariant_all.is_some_and(|from| parser.at >= from);
        parser.recovering_globally(Parser::declaration);
    }
    parser.check.invariant_all = invariant_all.is_some();
    !parser.recovery.has_failed
}

impl Parser<'_, '_> {
    #[inline]
    fn is(&self, kind: TokenKind) -> bool {
        self.token.kind == kind
    }

    /// Moves on, and gives the span of the token that is left behind.
    #[inline]
    fn advance(&mut self) -> Span {
        let span = self.token.span;
        self.move_to(self.at + 1);
        span
    }

    #[inline]
    fn move_to(&mut self, at: usize) {
        self.at = at.min(self.tokens.len() - 1);
        self.token = self.tokens[self.at];
        if self.extension_changes.first().is_some_and(|change| change.from_token <= self.at) {
            self.change_extensions();
        }
        self.keyword = match self.meaning(self.token) {
            Meaning::Identifier => None,
            Meaning::Keyword(keyword) => Some(keyword),
            Meaning::Reserved => self.check.reserved_word(self.named()),
        };
    }

    #[cold]
    fn change_extensions(&mut self) {
        while let Some(change) = self.extension_changes.first()
            && change.from_token <= self.at
        {
            self.check.set_extensions(change.enabled, change.warned);
            self.extension_changes = &self.extension_changes[1..];
        }
    }

    #[inline]
    fn meaning(&self, token: Token) -> Meaning {
        let tree = &self.check.tree;
        match words::keyword(token.name()) {
            Some(row) if token.kind == TokenKind::Identifier => row.meaning(&tree.features),
            _ => Meaning::Identifier,
        }
    }

    #[inline]
    fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    #[inline]
    fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    #[inline]
    fn expect(&mut self, kind: TokenKind, expected: &str) -> Parsed<Span> {
        if self.is(kind) { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    fn named(&self) -> Named {
        Named { name: self.token.name(), span: self.token.span }
    }

    /// Whether the token is a word and no keyword.
    #[inline]
    fn at_name(&self) -> bool {
        self.is(TokenKind::Identifier) && self.keyword.is_none()
    }

    fn name(&mut self) -> Parsed<Named> {
        if !self.at_name() {
            return Err(self.unexpected("a name"));
        }
        let named = self.named();
        self.advance();
        Ok(named)
    }

    /// The type that the token names.
    #[inline]
    fn at_type(&self) -> Option<Type> {
        match self.keyword {
            Some(Keyword::Type(ty)) => Some(ty),
            None if self.is(TokenKind::Identifier) => self.check.struct_named(self.token.name()),
            _ => None,
        }
    }

    /// Every cycle of the grammar goes through here, which bounds the stack.
    #[inline]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= PARSER_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    #[cold]
    fn too_deep(&mut self) -> Unwind {
        let message = format!("this is nested more than {PARSER_DEPTH} deep");
        let report = Report::error(Code::PARSER_DEPTH, self.token.span, message);
        self.check.report(report.help("move some of it to a variable or a function"));
        self.abandon()
    }
}
