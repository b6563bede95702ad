//! The parser's place in the tokens of one item.

use crate::analysis::minify::tokens::{Kind, Token};

/// How deep statements and expressions may nest, so that all that walks them may recurse.
pub const DEEPEST: usize = 128;

pub struct Parser<'a, 't> {
    pub rest: &'a [Token<'t>],
    depth: usize,
}

impl<'a, 't> Parser<'a, 't> {
    pub fn new(tokens: &'a [Token<'t>]) -> Self {
        Self { rest: tokens, depth: 0 }
    }

    /// The text of the token so far ahead, unless that is a directive or there is none.
    pub fn peek(&self, ahead: usize) -> &'t str {
        let token = self.rest.get(ahead).filter(|token| token.kind != Kind::Directive);
        token.map_or("", |token| token.text)
    }

    pub fn is_word(&self, ahead: usize) -> bool {
        self.rest.get(ahead).is_some_and(Token::is_word)
    }

    pub fn next(&mut self) -> Option<Token<'t>> {
        self.rest.split_off_first().copied()
    }

    pub fn word(&mut self) -> Option<&'t str> {
        self.next().filter(Token::is_word).map(|token| token.text)
    }

    pub fn eat(&mut self, text: &str) -> bool {
        self.peek(0) == text && self.next().is_some()
    }

    pub fn expect(&mut self, text: &str) -> Option<()> {
        self.eat(text).then_some(())
    }

    /// Every recursion goes through here.
    pub fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        if self.depth >= DEEPEST {
            return None;
        }
        self.depth += 1;
        let result = read(self);
        self.depth -= 1;
        result
    }

    /// Reads items between commas, and the `closing` bracket.
    pub fn list<T>(
        &mut self,
        closing: &str,
        read: impl Fn(&mut Self) -> Option<T>,
    ) -> Option<Vec<T>> {
        let mut list = Vec::new();
        while !self.eat(closing) {
            if !list.is_empty() {
                self.expect(",")?;
            }
            list.push(read(self)?);
        }
        Some(list)
    }
}
