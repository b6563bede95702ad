//! Syntax errors: what to say, and where to go on so that one mistake gives one error.

use super::{Parsed, Parser, Unwind};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::{Keyword, Meaning};
use crate::preprocess::TokenKind::{self, *};
use crate::source::Span;

#[derive(Default)]
pub(super) struct State {
    pub has_failed: bool,
    /// A function has begun inside another, so every open block ends here.
    pub is_closing_blocks: bool,
    /// The last global declaration failed. What follows may be its remains.
    is_adrift: bool,
    is_abandoned: bool,
    lacks_a_closing_brace: Option<bool>,
}

impl Parser<'_, '_> {
    #[cold]
    pub(super) fn unexpected(&mut self, expected: &str) -> Unwind {
        let report = self.expectation(expected);
        self.syntax_error(report)
    }

    fn expectation(&self, expected: &str) -> Report {
        let text = self.check.spelling(self.token.span);
        let (span, found) = match (self.token.kind, self.keyword) {
            (End, _) => (self.previous(), "the end of the shader".to_owned()),
            (_, Some(_)) => (self.token.span, format!("the keyword `{text}`")),
            _ => (self.token.span, format!("`{text}`")),
        };
        Report::error(Code::SYNTAX, span, format!("expected {expected}, found {found}"))
            .noticed_at(self.token.span)
    }

    #[cold]
    pub(super) fn syntax_error(&mut self, report: Report) -> Unwind {
        let follows_error = [self.token.span, self.previous()].map(|it| self.check.is_blamed(it));
        let is_muted = self.recovery.is_adrift || self.recovery.is_abandoned || self.is(Invalid);
        if !is_muted && !follows_error.contains(&true) {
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

    /// The `;` that ends a statement. If it is missing at the end of a line, or before `}`, what
    /// follows is taken as the next statement.
    #[inline]
    pub(super) fn semicolon(&mut self) -> Parsed<()> {
        if self.eat(Semicolon) { Ok(()) } else { self.missing_semicolon() }
    }

    #[cold]
    fn missing_semicolon(&mut self) -> Parsed<()> {
        let (before, report) = (self.previous(), self.expectation("`;`"));
        let starts_statement = matches!(self.token.kind, Identifier | Increment | Decrement);
        let is_on_new_line = self.check.line_ends_between(before, self.token.span);
        if !(matches!(self.token.kind, RightBrace | End) || starts_statement && is_on_new_line) {
            return Err(self.syntax_error(report));
        }
        let report = report.related(before, "a `;` belongs after this").help("add the `;`");
        self.syntax_error(report.fix(Span::new(before.end, before.end), ";"));
        Ok(())
    }

    /// The `}` for the `{` at `open`.
    pub(super) fn closing_brace(&mut self, open: Span) {
        if self.recovery.is_closing_blocks || self.eat(RightBrace) {
            return;
        }
        let report = self.expectation("`}`").related(open, "this `{` is still open");
        self.syntax_error(report);
        self.recovery.is_closing_blocks = true;
    }

    /// The last token of the scope that has just been read. One that lacks its `}` goes up to here.
    #[inline]
    pub(super) fn end_of_scope(&self) -> Span {
        if self.recovery.is_closing_blocks { self.token.span } else { self.previous() }
    }

    /// Whether the shader as a whole has more `{` than `}`.
    pub(super) fn lacks_a_closing_brace(&mut self) -> bool {
        let count = |kind| self.tokens.iter().filter(|token| token.kind == kind).count();
        *self
            .recovery
            .lacks_a_closing_brace
            .get_or_insert_with(|| count(LeftBrace) > count(RightBrace))
    }

    pub(super) fn recovering_globally(&mut self, parse: fn(&mut Self) -> Parsed<()>) {
        let start = self.at;
        let failed = self.recovering(parse).is_err();
        if failed && self.at == start {
            self.advance();
        }
        // The `;` of a struct or block whose braces were skipped.
        if failed {
            self.eat(Semicolon);
        }
        self.recovery.is_adrift = failed;
        self.recovery.is_closing_blocks = false;
    }

    /// Marks the point from which a global declaration is clearly a new one.
    pub(super) fn regain_footing(&mut self) {
        self.recovery.is_adrift = false;
    }

    /// Reads a statement or declaration, or skips what is left of it.
    #[inline]
    pub(super) fn recovering(&mut self, parse: fn(&mut Self) -> Parsed<()>) -> Parsed<()> {
        let parsed = parse(self).inspect_err(|_| self.skip_statement());
        if self.check.has_given_up() {
            self.abandon();
        }
        parsed
    }

    /// Goes past the next `;` or pair of braces, or up to the `}` of the enclosing block.
    #[cold]
    fn skip_statement(&mut self) {
        self.arguments.clear();
        let (mut braces, mut ahead) = (0usize, 0);
        loop {
            let ends = match self.peek(ahead).kind {
                End => break,
                RightBrace if braces == 0 => break,
                LeftBrace => {
                    braces += 1;
                    false
                }
                RightBrace => {
                    braces -= 1;
                    braces == 0
                }
                kind => kind == Semicolon && braces == 0,
            };
            ahead += 1;
            if ends && self.meaning(self.peek(ahead)) != Meaning::Keyword(Keyword::Else) {
                break;
            }
        }
        self.move_to(self.at + ahead);
    }

    /// Reads the parenthesised header of a statement. After an error there, the statement's body
    /// can still be read. `stop` is the token that a header cannot hold, besides braces.
    pub(super) fn header<T>(
        &mut self,
        stop: TokenKind,
        parse: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        let open = self.at;
        self.expect(LeftParen, "`(`")?;
        let parsed = parse(self).and_then(|it| self.expect(RightParen, "`)`").map(|_| it));
        if parsed.is_ok() {
            return Ok(parsed.ok());
        }
        let mut parentheses = 0isize;
        for (at, token) in self.tokens.iter().enumerate().skip(open) {
            parentheses += isize::from(token.kind == LeftParen);
            parentheses -= isize::from(token.kind == RightParen);
            match token.kind {
                _ if at < self.at => continue,
                RightParen if parentheses <= 0 => self.move_to(at + 1),
                LeftBrace => self.move_to(at),
                kind if kind == stop || matches!(kind, RightBrace | End) => break,
                _ => continue,
            }
            return Ok(None);
        }
        Err(Unwind)
    }

    /// How far ahead the token is that follows the bracketed run which starts `ahead`.
    pub(super) fn past_brackets(&self, ahead: usize) -> usize {
        let mut open = 0usize;
        for at in ahead.. {
            match self.peek(at).kind {
                LeftParen | LeftBracket => open += 1,
                RightParen | RightBracket if open <= 1 => return at + 1,
                RightParen | RightBracket => open -= 1,
                Semicolon | LeftBrace | RightBrace | End => return at,
                _ => {}
            }
        }
        ahead
    }
}
