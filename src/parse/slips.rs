//! Advice for the usual slips: a token too many, one too few, or a thing in the wrong place.

use super::Parser;
use crate::check::Proposal;
use crate::diagnostic::{Report, nearest};
use crate::lang::keywords::{Keyword, Meaning};
use crate::lang::words;
use crate::preprocess::TokenKind::*;
use crate::source::Span;

/// An open `(` is sought among no more tokens.
const LONGEST_LOOK_BACK: usize = 1024;

const PRECISIONS: [&str; 3] = ["lowp", "mediump", "highp"];

impl Parser<'_, '_> {
    /// Adds what may be done about the token, which the grammar has refused.
    #[cold]
    pub(super) fn advise(&self, mut report: Report) -> Report {
        let slip =
            self.slip_in_macro().or_else(|| self.slip_among_globals()).or_else(|| self.slip());
        if let Some(proposal) = slip {
            return self.check.propose(report, proposal);
        }
        let open = self.open_parenthesis();
        let proposal = match (self.token.kind, open) {
            (Semicolon | LeftBrace, Some(open)) if self.follows_operand() => {
                report = report.related(open, "this `(` is still open");
                Proposal::unquoted("add the `)`").after(self.previous(), ")")
            }
            (LeftParen, _) if self.follows_operand() => {
                Proposal::unquoted("to multiply, write `*`")
            }
            (RightParen, None) => Proposal::unquoted("no `(` is open: remove this, or add one")
                .instead(self.token.span, ""),
            (Identifier | Int | Uint | Float | Double, _) if self.follows_operand() => {
                let separator = if open.is_some() { "," } else { ";" };
                Proposal::unquoted(format!("an operator or a `{separator}` is missing before this"))
            }
            _ => return report,
        };
        self.check.propose(report, proposal.guessed())
    }

    fn follows_operand(&self) -> bool {
        let previous = self.behind(1);
        self.is_name(previous)
            || matches!(previous.kind, Int | Uint | Float | Double | RightParen | RightBracket)
    }

    /// The innermost `(` that is open at the token.
    fn open_parenthesis(&self) -> Option<Span> {
        let mut closed = 0_usize;
        for token in self.tokens[..self.at].iter().rev().take(LONGEST_LOOK_BACK) {
            match token.kind {
                LeftParen if closed == 0 => return Some(token.span),
                LeftParen => closed -= 1,
                RightParen => closed += 1,
                // A `;` may be in the header of a `for`.
                LeftBrace | RightBrace => break,
                _ => {}
            }
        }
        None
    }

    /// `#define N = 4;`
    fn slip_in_macro(&self) -> Option<Proposal> {
        let is_from_macro = self.token.span.start >= Span::EXPANDED;
        let advice = "a macro is replaced by all of its line: write `#define NAME value`, with no `=` or `;`";
        (is_from_macro && matches!(self.token.kind, Semicolon | Assign(None)))
            .then(|| Proposal::unquoted(advice))
    }

    /// For a token that stands where a global declaration is to begin.
    fn slip_among_globals(&self) -> Option<Proposal> {
        use Keyword::{Do, For, If, Return, While};
        if !self.check.is_global() || self.at != self.check.start_of_global {
            return None;
        }
        let span = self.token.span;
        let is_statement = matches!(self.keyword, Some(If | For | While | Do | Return))
            || self.at_name() && self.check.is_variable(self.token.name());
        match self.token.kind {
            Semicolon => {
                // After a macro that is empty here, another build may need it.
                let gap = self.check.text_between(self.previous(), span);
                let is_certain =
                    self.at > 0 && self.previous().end < Span::EXPANDED && gap.trim().is_empty();
                let proposal = Proposal::unquoted("remove this `;`, which ends nothing");
                Some(proposal.instead(span, "").certain_if(is_certain))
            }
            RightBrace => {
                Some(Proposal::unquoted("no `{` is open: a `}` above has ended the function"))
            }
            _ if is_statement => Some(Proposal::unquoted("a statement belongs inside a function")),
            Identifier if self.token.name() == words::MAIN && self.peek(1).is(LeftParen) => {
                Some(Proposal::unquoted("write `void main()`").before(span, "void "))
            }
            Identifier if self.at_name() && self.peek(1).is(LeftParen) => {
                Some(Proposal::unquoted("a function begins with its result's type, or `void`"))
            }
            _ => None,
        }
    }

    fn slip(&self) -> Option<Proposal> {
        let (previous, span) = (self.behind(1), self.token.span);
        let text = self.check.spelling(span);
        let keyword_before = match self.meaning(previous) {
            Meaning::Keyword(keyword) => Some(keyword),
            _ => None,
        };
        let ends_declarator =
            matches!(self.peek(1).kind, Assign(None) | Semicolon | Comma | RightParen);
        let may_precede_type =
            matches!(previous.kind, LeftParen | Comma | Semicolon | LeftBrace | RightBrace | End)
                || matches!(keyword_before, Some(Keyword::Qualifier(_) | Keyword::Precision(_)));
        let proposal = match (keyword_before, self.token.kind) {
            (Some(Keyword::DefaultPrecision), _) => match nearest(text, PRECISIONS) {
                Some(meant) => {
                    Proposal::unquoted(format!("did you mean `{meant}`?")).instead(span, meant)
                }
                None => Proposal::unquoted("write it like `precision highp float;`"),
            },
            (Some(Keyword::If | Keyword::While | Keyword::For | Keyword::Switch), _) => {
                let keyword = self.check.spelling(previous.span);
                Proposal::unquoted(format!("write `{keyword} (...)`, with parentheses"))
            }
            (Some(Keyword::Discard), LeftParen) if self.peek(1).is(RightParen) => {
                let parentheses = span.to(self.peek(1).span);
                return Some(Proposal::unquoted("write `discard;`").instead(parentheses, ""));
            }
            (Some(Keyword::Type(_)), Identifier) if ends_declarator => {
                Proposal::unquoted(format!("choose another name than `{text}`"))
            }
            (_, Identifier) if self.keyword == Some(Keyword::Else) => Proposal::unquoted(
                "`else` follows just one statement: look for a `;` after the `if (...)`, or for missing braces",
            ),
            (_, Identifier)
                if previous.is(Comma) && self.at_type().is_some() && self.is_name(self.peek(1)) =>
            {
                Proposal::unquoted(
                    "each type begins a declaration of its own: write `;` for the `,`",
                )
                .instead(previous.span, ";")
            }
            (_, Identifier) if self.at_name() && ends_declarator && may_precede_type => {
                Proposal::unquoted(format!("give `{text}` a type, as in `float {text}`"))
            }
            (_, RightParen) if previous.is(Comma) => {
                Proposal::unquoted("remove the last `,`").instead(previous.span, "")
            }
            (_, Assign(None)) if self.at > 0 && self.check.seems_declared(self.at - 1) => {
                Proposal::unquoted("a parameter or a field has no default value: remove it")
            }
            _ => return None,
        };
        Some(proposal.guessed())
    }
}
