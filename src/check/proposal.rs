//! Fixes that rewrite a phrase, and where in the text they may be made.
//!
//! A phrase may begin or end in a macro. An edit there would change the macro's other uses, and one
//! in a macro's argument each place that the argument goes to. So a call of a macro is edited
//! from outside: with `#define N 4`, `1.0 / N` becomes `1.0 / float(N)`.

use super::Checker;
use crate::diagnostic::Report;
use crate::lang::words::is_in_word;
use crate::source::{Name, Span};

/// A longer phrase is not quoted in a suggestion.
const LONGEST_QUOTE: usize = 48;

/// What to write in place of a phrase.
#[must_use]
pub(crate) struct Proposal {
    phrase: Span,
    /// The help to give if the new phrase cannot be quoted.
    advice: String,
    /// In the order of the text.
    edits: Vec<(Position, String)>,
    is_certain: bool,
    /// Why it is not, as further help.
    caveat: Option<&'static str>,
    /// Whether text may be replaced in a macro's argument.
    reaches_arguments: bool,
}

#[derive(Clone, Copy)]
enum Position {
    Before(Span),
    After(Span),
    Instead(Span),
}

impl Proposal {
    /// One that has no edits yet, and is certain.
    pub fn new(phrase: Span, advice: impl Into<String>) -> Self {
        Self {
            phrase,
            advice: advice.into(),
            edits: Vec::new(),
            is_certain: true,
            caveat: None,
            reaches_arguments: false,
        }
    }

    /// One whose help is always `advice`.
    pub fn unquoted(advice: impl Into<String>) -> Self {
        Self::new(Span::default(), advice)
    }

    pub fn before(self, span: Span, text: impl Into<String>) -> Self {
        self.edit(Position::Before(span), text.into())
    }

    pub fn after(self, span: Span, text: impl Into<String>) -> Self {
        self.edit(Position::After(span), text.into())
    }

    pub fn instead(self, span: Span, text: impl Into<String>) -> Self {
        self.edit(Position::Instead(span), text.into())
    }

    fn edit(mut self, position: Position, text: String) -> Self {
        self.edits.push((position, text));
        self
    }

    /// Takes in the edits of a proposal for a later part of `phrase`.
    pub fn and(mut self, phrase: Span, part: Self) -> Self {
        self.phrase = phrase;
        self.edits.extend(part.edits);
        self.caveat = self.caveat.or(part.caveat);
        self.certain_if(part.is_certain)
    }

    pub fn certain_if(mut self, holds: bool) -> Self {
        self.is_certain &= holds;
        self
    }

    pub fn guessed(self) -> Self {
        self.certain_if(false)
    }

    pub(super) fn but(self, caveat: &'static str) -> Self {
        Self { caveat: Some(caveat), ..self.guessed() }
    }

    /// For a fault that lies wholly in one argument of a macro, wherever that argument goes.
    pub(super) fn even_in_argument(self) -> Self {
        Self { reaches_arguments: true, ..self }
    }
}

impl<'a> Checker<'a> {
    /// Adds a proposal to a report: in words, and as a fix if every edit can be made.
    #[cold]
    pub fn propose(&self, mut report: Report, proposal: Proposal) -> Report {
        let edits = self.placed_edits(&proposal).unwrap_or_default();
        report = match self.quote_edited(proposal.phrase, &edits) {
            Some(phrase) => report.help(format!("write `{phrase}`")),
            None => report.help(proposal.advice),
        };
        if let Some(caveat) = proposal.caveat {
            report = report.help(caveat);
        }
        for (span, text) in edits {
            report = report.fix(span, text);
        }
        if proposal.is_certain { report } else { report.guessed() }
    }

    /// The edits that may join another proposal's fix: none, unless all are certain and can be made.
    pub fn certain_edits(&self, proposal: Proposal) -> Vec<(Span, String)> {
        self.placed_edits(&proposal).filter(|_| proposal.is_certain).unwrap_or_default()
    }

    fn placed_edits(&self, proposal: &Proposal) -> Option<Vec<(Span, String)>> {
        let mut edits = Vec::new();
        for (position, text) in &proposal.edits {
            let span = match *position {
                Position::Instead(span) if proposal.reaches_arguments => span,
                _ => self.editable(*position)?,
            };
            edits.push((span, self.kept_apart(span, text.clone())));
        }
        Some(edits)
    }

    /// The text that an edit replaces, unless that would reach into a macro.
    fn editable(&self, position: Position) -> Option<Span> {
        let expansions = &self.file.expansions;
        let span = match position {
            Position::Before(span) => {
                let call = expansions.used_at(Span::new(span.start, span.start + 1));
                let is_outside = span.start < Span::EXPANDED
                    || self.is_call_of(call, expansions.macro_begun_at(span.start)?);
                is_outside.then_some(Span::empty(call.start))?
            }
            Position::After(span) => {
                let call = expansions.used_at(Span::new(span.end.saturating_sub(1), span.end));
                let is_outside = span.end <= Span::EXPANDED
                    || self.is_call_of(call, expansions.macro_ended_at(span.end)?);
                is_outside.then_some(Span::empty(call.end))?
            }
            Position::Instead(span) => is_written_out(span).then_some(span)?,
        };
        (!self.is_in_macro_call(span.start) && !self.is_in_macro_call(span.end)).then_some(span)
    }

    /// Whether `call` names this macro itself, and not one that leads to it.
    fn is_call_of(&self, call: Span, name: Name) -> bool {
        let rest = self.written(call).strip_prefix(self.text(name));
        rest.is_some_and(|rest| !rest.starts_with(is_in_word))
    }

    /// Adds a space where an edit would join two words, as in `return(float)i`.
    fn kept_apart(&self, span: Span, text: String) -> String {
        let follows = if text.is_empty() { self.text_after(span) } else { &text };
        let joins = self.text_before(span).ends_with(is_in_word) && follows.starts_with(is_in_word);
        if joins { format!(" {text}") } else { text }
    }

    /// A phrase as `edits` leave it, if it is short.
    fn quote_edited(&self, phrase: Span, edits: &[(Span, String)]) -> Option<String> {
        let phrase = self.file.resolve(phrase).range();
        if edits.is_empty() || phrase.is_empty() || phrase.len() > LONGEST_QUOTE {
            return None;
        }
        let mut quote = String::new();
        let mut from = phrase.start;
        for (span, text) in edits {
            let replaced = self.file.resolve(*span).range();
            quote += self.file.text.get(from..replaced.start)?;
            quote += text;
            from = replaced.end;
        }
        quote += self.file.text.get(from..phrase.end)?;
        (!quote.contains(['\n', '\r'])).then(|| quote.trim_start().to_owned())
    }

    /// A token and the spaces that follow it, for a fix that removes it.
    pub fn with_spaces_after(&self, token: Span) -> Span {
        if !is_written_out(token) {
            return token;
        }
        let spaces = self.text_after(token).bytes().take_while(|&byte| byte == b' ').count();
        Span::new(token.start, token.end + spaces as u32)
    }

    /// The text at `span`, in which a macro's tokens count as its call.
    pub fn written(&self, span: Span) -> &'a str {
        &self.file.text[self.file.resolve(span).range()]
    }

    pub(super) fn text_before(&self, span: Span) -> &'a str {
        &self.file.text[..self.file.resolve(span).range().start]
    }

    pub(super) fn text_after(&self, span: Span) -> &'a str {
        &self.file.text[self.file.resolve(span).range().end..]
    }
}

/// Whether neither end of a span comes from a macro's body.
pub(crate) fn is_written_out(span: Span) -> bool {
    span.start.max(span.end) < Span::EXPANDED
}
