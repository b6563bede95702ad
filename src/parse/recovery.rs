//! Syntax errors: what to say, and where to go on so that one mistake gives one error.

use std::cmp::Ordering;

use super::{Parsed, Parser, Unwind};
use crate::check::Named;
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::lang::keywords::{Keyword, Meaning};
use crate::preprocess::Token;
use crate::preprocess::TokenKind::{self, *};
use crate::source::Span;

const SEMICOLONS_IN_FOR: u32 = 2;

#[derive(Default)]
pub(super) struct State {
    pub has_failed: bool,
    /// A function has begun inside another, so every open block ends here.
    pub is_closing_blocks: bool,
    /// The last global declaration failed. What follows may be its remains, and is not blamed.
    pub may_be_in_remains: bool,
    /// A limit has been passed, and the parser has been moved to the end.
    is_abandoned: bool,
    /// The latest error was put down to a hole.
    is_in_hole: bool,
    /// No statement of a function starts before the token with this number.
    pub top_level_until: usize,
    /// The number of the token before which a `;` was last found to be missing.
    pub resumed_at: usize,
    /// Counted when first asked for, since that takes a pass over all the tokens.
    brace_balance: Option<Ordering>,
}

impl Parser<'_, '_> {
    #[cold]
    #[inline(never)]
    pub(super) fn unexpected(&mut self, expected: &str) -> Unwind {
        let mut report = self.expectation(expected);
        // An error at a hole is not reported, and its shader may well be valid.
        if !self.is(Hole) && !self.follows_hole() {
            report = self.foreign_syntax().unwrap_or_else(|| self.advise(report));
        }
        self.syntax_error(report)
    }

    pub(super) fn expectation(&self, expected: &str) -> Report {
        let text = self.check.spelling(self.token.span);
        let (span, found) = match (self.token.kind, self.keyword) {
            (End, _) => (self.previous(), "the end of the shader".to_owned()),
            (_, Some(_)) => (self.token.span, format!("the keyword `{text}`")),
            _ => (self.token.span, format!("`{text}`")),
        };
        Report::error(Code::SYNTAX, span, format!("expected {expected}, found {found}"))
            .noticed_at(self.token.span)
    }

    /// Reports a syntax error, unless a hole may mend it or it is likely to echo another error.
    #[cold]
    pub(super) fn syntax_error(&mut self, report: Report) -> Unwind {
        self.recovery.is_in_hole = self.is(Hole) || self.follows_hole();
        if self.recovery.is_in_hole {
            self.hole_holds_code(self.token.span);
            return Unwind;
        }
        let is_echo = self.check.is_blamed(self.token.span)
            || self.check.is_blamed(self.previous())
            || self.check.is_in_foreign_text(self.token.span)
            // The preprocessor has reported an invalid token.
            || self.is(Invalid)
            || self.recovery.may_be_in_remains
            || self.recovery.is_abandoned;
        if !is_echo {
            self.check.report(report);
        }
        self.give_up()
    }

    /// Unwinds from an error that has been reported in other words.
    pub(super) fn give_up(&mut self) -> Unwind {
        self.recovery.has_failed = true;
        self.check.forget_unreliable_facts();
        Unwind
    }

    /// Reads no further.
    pub(super) fn abandon(&mut self) -> Unwind {
        self.recovery.is_abandoned = true;
        self.move_to(self.tokens.len());
        self.give_up()
    }

    /// The `}` for the `{` at `open`.
    pub(super) fn closing_brace(&mut self, open: Span) {
        if !self.recovery.is_closing_blocks && !self.eat(RightBrace) {
            self.missing_brace(open);
        }
    }

    #[cold]
    fn missing_brace(&mut self, open: Span) {
        if self.close_unseen_blocks() {
            return;
        }
        let report = self.expectation("`}`").related(open, "this `{` is still open");
        self.syntax_error(
            report.help("a `}` is missing: it may be that of a block inside this one"),
        );
        self.recovery.is_closing_blocks = true;
    }

    /// The last token of the scope that has just been read. One that lacks its `}` goes up to here.
    #[inline]
    pub(super) fn end_of_scope(&self) -> Span {
        if self.recovery.is_closing_blocks { self.token.span } else { self.previous() }
    }

    /// How the number of `{` in the whole shader compares with that of `}`.
    pub(super) fn brace_balance(&mut self) -> Ordering {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        let known = &mut self.recovery.brace_balance;
        *known.get_or_insert_with(|| count(LeftBrace).cmp(&count(RightBrace)))
    }

    /// Reads a declaration at the top level, or skips at least one token.
    pub(super) fn global_declaration(&mut self) {
        let start = self.at;
        self.check.start_of_global = start;
        if self.check.has(Feature::EmptyDeclarations) && self.eat(Semicolon) {
            return;
        }
        let unseen = if self.check.has_surroundings() { self.unseen_statement() } else { None };
        let parsed = unseen.unwrap_or_else(|| self.declaration());
        let has_failed = parsed.is_err();
        let is_in_hole = has_failed && self.recovery.is_in_hole;
        self.recover(parsed);
        if has_failed {
            // A stray `}` stops the skipping, and here no block would take it.
            if self.at == start {
                self.advance();
            }
            // The `;` of a struct or block whose braces were skipped.
            self.eat(Semicolon);
        }
        if is_in_hole {
            self.rest_of_unseen_function(self.previous());
        }
        self.recovery.may_be_in_remains = has_failed;
        self.recovery.is_closing_blocks = false;
    }

    /// Ends a statement or declaration. If that has failed, what is left of it is skipped.
    #[inline]
    pub(super) fn recover(&mut self, parsed: Parsed<()>) {
        if parsed.is_err() {
            self.skip_statement();
        }
        if self.check.has_given_up() {
            self.abandon();
        }
    }

    /// Goes past the next `;` or pair of braces, or up to the `}` of the enclosing block.
    #[cold]
    fn skip_statement(&mut self) {
        self.arguments.clear();
        if std::mem::take(&mut self.recovery.is_in_hole) {
            // The hole may have ended the statement.
            self.eat(Hole);
            if self.at_next_statement() {
                return;
            }
        }
        let mut open_braces = 0_usize;
        // The tokens are only peeked at, so that no reserved word among them is reported.
        let mut ahead = 0;
        let mut semicolons_in_header = 0;
        let is_foreign = self.check.is_in_foreign_text(self.token.span);
        loop {
            let token = self.peek(ahead);
            let kind = token.kind;
            // So that the uses of what it declares bring no errors.
            let is_later_declarator = ahead > 0
                && self.peek(ahead - 1).is(Comma)
                && self.is_name(token)
                && self.peek(ahead + 1).is(Assign(None));
            let is_declared = is_later_declarator || self.check.seems_declared(self.at + ahead);
            if is_declared && (open_braces == 0 || is_foreign) {
                self.declare_unread(token);
            }
            match kind {
                End => break,
                RightBrace if open_braces == 0 => break,
                RightBrace => open_braces -= 1,
                LeftBrace => open_braces += 1,
                Identifier
                    if open_braces == 0
                        && self.meaning(token) == Meaning::Keyword(Keyword::For) =>
                {
                    semicolons_in_header = SEMICOLONS_IN_FOR;
                }
                _ => {}
            }
            ahead += 1;
            if kind == Semicolon && open_braces == 0 && semicolons_in_header > 0 {
                semicolons_in_header -= 1;
                continue;
            }
            let may_end = open_braces == 0 && matches!(kind, Semicolon | RightBrace);
            // An `else` belongs to the `if` that is being skipped.
            if may_end && self.meaning(self.peek(ahead)) != Meaning::Keyword(Keyword::Else) {
                break;
            }
        }
        self.move_to(self.at + ahead);
    }

    /// Notes a name whose declaration is passed over, unless it has a meaning.
    pub(super) fn declare_unread(&mut self, token: Token) {
        if self.check.is_undeclared(token.name()) {
            self.check.declare_broken(Named { name: token.name(), span: token.span });
        }
    }

    /// Reads the parenthesised header of a statement. After an error there it gives `None`, if the
    /// statement's body can still be read. `stop` is the token that a header cannot hold, besides
    /// braces.
    pub(super) fn header<T>(
        &mut self,
        stop: TokenKind,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let open = self.at;
        self.expect(LeftParen, "`(`")?;
        if let Ok(header) = parse(self)
            && self.expect(RightParen, "`)`").is_ok()
        {
            return Ok(Some(header));
        }
        self.skip_header(open, stop)?;
        Ok(None)
    }

    /// Goes to the body of the statement whose header's `(` is token number `open`.
    #[cold]
    fn skip_header(&mut self, open: usize, stop: TokenKind) -> Parsed<()> {
        let mut open_parentheses = 0_isize;
        for (at, token) in self.tokens.iter().enumerate().skip(open) {
            open_parentheses += isize::from(token.is(LeftParen));
            open_parentheses -= isize::from(token.is(RightParen));
            // The tokens before the error are only counted.
            if at < self.at {
                continue;
            }
            let body = match token.kind {
                RightParen if open_parentheses <= 0 => at + 1,
                LeftBrace => at,
                kind if kind == stop || matches!(kind, RightBrace | End) => break,
                _ => continue,
            };
            self.move_to(body);
            return Ok(());
        }
        Err(Unwind)
    }
}
