//! Unseen code that holds only a part of a statement or a function: the head of an `if`, or a brace
//! whose partner is in sight.

use super::Parser;
use crate::lang::keywords::{Keyword, Meaning, Qualifier};
use crate::preprocess::TokenKind::*;
use crate::source::Span;

impl Parser<'_, '_> {
    /// Reads what still belongs to the unseen code at `span`, which has just been passed.
    pub(super) fn rest_of_unseen_code(&mut self, span: Span) {
        if self.check.is_global() {
            self.eat(Semicolon);
            self.rest_of_unseen_function(span);
        } else if !self.eat(Semicolon) {
            // The end of a label.
            self.eat(Colon);
        }
    }

    /// Reads the statements at the top level that belong to a function whose start is unseen, or
    /// whose end was taken too early because of unseen code.
    #[cold]
    pub(super) fn rest_of_unseen_function(&mut self, span: Span) {
        if self.recovery.is_closing_blocks || !self.has_statements_ahead() {
            return;
        }
        self.check.note_unseen_braces();
        let prototype = self.check.unseen_prototype(span);
        let function = self.check.begin_function(&prototype);
        let block = self.check.begin_block(span);
        self.hole_holds_code(span);
        loop {
            self.statements();
            if !self.eat(RightBrace) || !self.has_statements_ahead() {
                break;
            }
        }
        let body = self.check.end_block(block, span);
        self.check.end_function(function, body, self.previous());
    }

    /// Takes a token that only unseen code, earlier in the function, gives a place to.
    pub(super) fn resumes_after_unseen_braces(&mut self) -> bool {
        if !self.check.enclosing.has_unseen_code {
            return false;
        }
        if self.keyword == Some(Keyword::Else) {
            self.advance();
            return true;
        }
        self.is_only_global(0) && self.brace_balance().is_ge() && self.close_unseen_blocks()
    }

    /// Ends every open block, if unseen code in the function may have done so.
    pub(super) fn close_unseen_blocks(&mut self) -> bool {
        if self.check.enclosing.has_unseen_code {
            self.check.note_unseen_braces();
            self.recovery.is_closing_blocks = true;
        }
        self.check.enclosing.has_unseen_code
    }

    /// Whether the hole that has been passed holds the `}` of a struct or block: the next brace is
    /// not that one, and no other hole comes first.
    #[cold]
    pub(super) fn has_left_members(&self) -> bool {
        let mut kinds = self.tokens[self.at..].iter().map(|token| token.kind);
        kinds.find(|kind| matches!(kind, LeftBrace | RightBrace | Hole)) == Some(LeftBrace)
    }

    /// Whether what only a function can hold comes before what only the top level can, and before
    /// the next hole that stands for code.
    fn has_statements_ahead(&mut self) -> bool {
        if self.at < self.recovery.top_level_until {
            return false;
        }
        let mut starts_statement = true;
        let mut ahead = 0;
        loop {
            let kind = self.peek(ahead).kind;
            match kind {
                RightBrace => return true,
                LeftBrace if starts_statement => return true,
                LeftBrace | End => break,
                _ if !starts_statement => {}
                Hole => break,
                _ if self.is_only_global(ahead) => break,
                _ if self.is_only_local(ahead) => return true,
                _ => {}
            }
            starts_statement = kind == Semicolon;
            ahead += 1;
        }
        self.recovery.top_level_until = self.at + ahead;
        false
    }

    /// Whether a statement that starts `ahead` must be outside every function.
    fn is_only_global(&self, ahead: usize) -> bool {
        match self.meaning(self.peek(ahead)) {
            Meaning::Keyword(Keyword::Qualifier(qualifier)) => qualifier != Qualifier::Const,
            meaning => meaning == Meaning::Keyword(Keyword::Layout),
        }
    }

    /// Whether a statement that starts `ahead` must be inside a function.
    fn is_only_local(&self, ahead: usize) -> bool {
        use Keyword::*;
        match self.meaning(self.peek(ahead)) {
            Meaning::Keyword(If | Else | For | While | Do | Switch | Case | Default) => true,
            Meaning::Keyword(Break | Continue | Return | Discard) => true,
            Meaning::Identifier => self.is_assignment(ahead),
            _ => false,
        }
    }

    /// Whether a variable, or a part of one, starts `ahead` and is assigned.
    pub(super) fn is_assignment(&self, mut ahead: usize) -> bool {
        if !matches!(self.peek(ahead).kind, Identifier | Hole) {
            return false;
        }
        ahead += 1;
        loop {
            match self.peek(ahead).kind {
                Dot => ahead += 2,
                LeftBracket => ahead = self.past_brackets(ahead),
                kind => return matches!(kind, Assign(_)),
            }
        }
    }
}
