//! What to say when a value has the wrong type.

use super::conversion_advice::promoted;
use super::{Checker, Proposal};
use crate::diagnostic::{Code, Report};
use crate::lang::Type;
use crate::preprocess::Token;
use crate::preprocess::TokenKind::*;
use crate::source::{Id, Span};
use crate::tree::Expr;

/// In tokens. The end of a longer list of components is not looked for.
const LONGEST_LIST: usize = 256;

/// The place that asks for a type, and what an error says of it.
#[derive(Clone, Copy)]
pub(super) struct Cause {
    pub span: Span,
    pub label: &'static str,
}

impl Cause {
    pub fn type_of(span: Span) -> Self {
        Self { span, label: "the type of this" }
    }
}

impl Checker<'_> {
    /// Says whether `value` is an `int` or a `uint`. An error asks for the first.
    #[inline]
    pub(super) fn require_integer(&mut self, value: Id<Expr>) -> bool {
        self.type_of(value) == Type::UINT || self.require_type(value, Type::INT, None)
    }

    /// Says whether `value` has the type `expected`. If not, `cause` is where that was asked for.
    #[inline]
    pub(super) fn require_type(
        &mut self,
        value: Id<Expr>,
        expected: Type,
        cause: Option<Cause>,
    ) -> bool {
        let found = self.type_of(value);
        if found != expected && expected != Type::ERROR {
            self.mismatch(value, expected, cause);
        }
        found == expected && found != Type::ERROR
    }

    #[cold]
    fn mismatch(&mut self, value: Id<Expr>, expected: Type, cause: Option<Cause>) {
        if self.type_of(value) == Type::ERROR {
            return self.note_use_of_wrong(value, expected);
        }
        let report = self.describe_mismatch(value, expected, cause);
        self.report(match self.bare_components(value, expected) {
            Some(proposal) => self.propose(report, proposal),
            None => self.suggest_conversion(report, value, expected),
        });
    }

    /// `vec3(1.0, 0.0, 0.0)` for the `first` of `v = 1.0, 0.0, 0.0;`.
    fn bare_components(&self, first: Id<Expr>, expected: Type) -> Option<Proposal> {
        let keyword = expected.keyword().filter(|_| expected.is_vector())?;
        let span = self.span_of(first);
        let (before, after) = self.tokens_around(span);
        let is_listed = before.last()?.is(Assign(None)) && after.first()?.is(Comma);
        if !is_listed || !self.type_of(first).is_scalar() {
            return None;
        }
        let mut open = 0_usize;
        let mut count = 1;
        for (at, token) in after.iter().enumerate().take(LONGEST_LIST) {
            match token.kind {
                LeftParen | LeftBracket => open += 1,
                RightParen | RightBracket => open = open.checked_sub(1)?,
                Comma if open == 0 => count += 1,
                // The commas are between assignments or declarators.
                Assign(_) => return None,
                Identifier if after[at - 1].is(Comma) && self.seems_new(*token, after[at + 1]) => {
                    return None;
                }
                Semicolon => {
                    let list = span.to(after[at - 1].span);
                    let advice = format!("put all the components in `{keyword}(...)`");
                    let mut proposal = Proposal::new(list, advice).guessed();
                    if count == expected.rows() as usize {
                        proposal = proposal.before(list, format!("{keyword}(")).after(list, ")");
                    }
                    return Some(proposal);
                }
                _ => {}
            }
        }
        None
    }

    /// Whether a word after a `,` is more likely declared there than read.
    fn seems_new(&self, word: Token, next: Token) -> bool {
        matches!(next.kind, Comma | Semicolon) && self.is_undeclared(word.name())
    }

    fn describe_mismatch(&self, value: Id<Expr>, expected: Type, cause: Option<Cause>) -> Report {
        let (wanted, found) = (self.spell(expected), self.spell(self.type_of(value)));
        let message = format!("expected `{wanted}`, found `{found}`");
        let mut report = Report::error(Code::TYPE_MISMATCH, self.span_of(value), message);
        if wanted == found {
            report = report.label("a different struct of the same name");
        }
        if let Some(Cause { span, label }) = cause {
            report = report.related(span, label);
        }
        report
    }

    /// Says whether the branches of `?:` have one type. An integer is made to follow a float.
    #[inline]
    pub(super) fn require_like_branches(&mut self, then: Id<Expr>, otherwise: Id<Expr>) -> bool {
        let (first, second) = (self.type_of(then), self.type_of(otherwise));
        if first != second && !self.any_wrong(&[then, otherwise]) {
            self.unlike_branches(then, otherwise);
        }
        first == second && first != Type::ERROR
    }

    #[cold]
    fn unlike_branches(&mut self, then: Id<Expr>, otherwise: Id<Expr>) {
        let (first, second) = (self.type_of(then), self.type_of(otherwise));
        let cause = Cause { span: self.span_of(then), label: "the type of the other branch" };
        let report = self.describe_mismatch(otherwise, first, Some(cause));
        self.report(if promoted(first) == second {
            self.suggest_conversion(report, then, second)
        } else {
            self.suggest_conversion(report, otherwise, first)
        });
    }
}
