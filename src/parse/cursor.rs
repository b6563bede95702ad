//! The parser's place among the tokens.
//!
//! A word's meaning depends on the extensions that are enabled where it stands, so keywords are
//! told from names here, as each word comes up, and not by the preprocessor.

use super::{Parsed, Parser};
use crate::check::Named;
use crate::lang::keywords::{Keyword, Meaning, Row};
use crate::lang::{Type, words};
use crate::preprocess::{Token, TokenKind};
use crate::source::Span;

impl<'a> Parser<'a, '_> {
    #[inline(always)]
    pub(super) fn is(&self, kind: TokenKind) -> bool {
        self.token.is(kind)
    }

    /// Moves on, and gives the span of the token that is left behind.
    #[inline(always)]
    pub(super) fn advance(&mut self) -> Span {
        let span = self.token.span;
        let next = self.at + 1;
        match self.before_change.get(next) {
            Some(token) => self.arrive(next, token),
            None => self.move_to(next),
        }
        span
    }

    /// Goes to any token, or to the last if `at` is beyond it. Going back undoes no `#extension`.
    #[cold]
    #[inline(never)]
    pub(super) fn move_to(&mut self, at: usize) {
        let at = at.min(self.tokens.len() - 1);
        while let [change, later @ ..] = self.extension_changes
            && change.from_token <= at
        {
            self.check.set_extensions(change.enabled, change.warned);
            self.extension_changes = later;
        }
        self.before_change = match self.extension_changes.first() {
            Some(change) => &self.tokens[..change.from_token],
            None => self.tokens,
        };
        self.arrive(at, &self.tokens[at]);
    }

    #[inline(always)]
    fn arrive(&mut self, at: usize, token: &'a Token) {
        self.at = at;
        self.token = token;
        self.keyword = None;
        if token.is(TokenKind::Identifier)
            && let Some(row) = words::keyword(token.name())
        {
            self.read_keyword(row);
        }
    }

    /// For a word that is a keyword, or reserved, in some version.
    #[inline(never)]
    fn read_keyword(&mut self, row: &Row) {
        match row.meaning(&self.check.tree.features) {
            Meaning::Identifier => {}
            Meaning::Keyword(keyword) => self.keyword = Some(keyword),
            Meaning::Reserved => self.read_reserved_word(),
        }
    }

    #[cold]
    #[inline(never)]
    fn read_reserved_word(&mut self) {
        self.keyword = self.check.reserved_word(self.named());
    }

    /// What any token would mean here. Nothing is reported.
    pub(super) fn meaning(&self, token: Token) -> Meaning {
        match words::keyword(token.name()) {
            Some(row) if token.is(TokenKind::Identifier) => row.meaning(&self.check.tree.features),
            _ => Meaning::Identifier,
        }
    }

    /// Past the end, this is the last token, [`TokenKind::End`].
    #[inline]
    pub(super) fn peek(&self, ahead: usize) -> Token {
        self.tokens[(self.at + ahead).min(self.tokens.len() - 1)]
    }

    #[inline]
    pub(super) fn previous(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    /// How far ahead the token is that follows the bracketed run which starts `ahead`. A run that
    /// is not closed ends where a statement would.
    pub(super) fn past_brackets(&self, mut ahead: usize) -> usize {
        use TokenKind::*;
        let mut open = 0_usize;
        for token in self.tokens.get(self.at + ahead..).unwrap_or_default() {
            match token.kind {
                LeftParen | LeftBracket => open += 1,
                RightParen | RightBracket if open <= 1 => return ahead + 1,
                RightParen | RightBracket => open -= 1,
                Semicolon | LeftBrace | RightBrace | End => break,
                _ => {}
            }
            ahead += 1;
        }
        ahead
    }

    /// Moves on if the token is of this kind, and says whether it was.
    #[inline(always)]
    pub(super) fn eat(&mut self, kind: TokenKind) -> bool {
        let found = self.is(kind);
        if found {
            self.advance();
        }
        found
    }

    /// `expected` is what the error is to say was expected.
    #[inline(always)]
    pub(super) fn expect(&mut self, kind: TokenKind, expected: &str) -> Parsed<Span> {
        if self.is(kind) { Ok(self.advance()) } else { Err(self.unexpected(expected)) }
    }

    /// The token, which is a word.
    #[inline(always)]
    pub(super) fn named(&self) -> Named {
        Named { name: self.token.name(), span: self.token.span }
    }

    /// Whether the token is a word and no keyword.
    #[inline(always)]
    pub(super) fn at_name(&self) -> bool {
        self.is(TokenKind::Identifier) && self.keyword.is_none()
    }

    #[inline(always)]
    pub(super) fn name(&mut self) -> Parsed<Named> {
        if !self.at_name() {
            return self.unseen_name();
        }
        let named = self.named();
        self.advance();
        Ok(named)
    }

    #[cold]
    #[inline(never)]
    fn unseen_name(&mut self) -> Parsed<Named> {
        let span = self.expect(TokenKind::Hole, "a name")?;
        Ok(Named { name: words::UNSEEN, span })
    }

    /// Whether the token may be the name that a declaration declares.
    #[inline(always)]
    pub(super) fn at_name_or_hole(&self) -> bool {
        self.at_name() || self.is(TokenKind::Hole)
    }

    /// The type that the token names.
    #[inline(always)]
    pub(super) fn at_type(&self) -> Option<Type> {
        match self.keyword {
            Some(Keyword::Type(ty)) => Some(ty),
            None if self.is(TokenKind::Identifier) => self.check.struct_named(self.token.name()),
            _ => None,
        }
    }
}
