//! Reporting faults, and the pieces that messages are made of.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::limits::SEARCH_STEPS;
use crate::lang::{Feature, Type};
use crate::source::Span;

/// A macro can repeat one mistake without end, and each time takes work to explain.
const MOST_REPEATS: u32 = 200;

impl<'a> Checker<'a> {
    /// Reports a problem, unless it is a second error at one place, or unseen text may mend it.
    #[cold]
    pub fn report(&mut self, report: Report) {
        if self.may_be_mended(report.code()) {
            return;
        }
        if let Some(span) = report.error_span() {
            if self.is_blamed(span) {
                self.repeats += 1;
                self.is_exhausted |= self.repeats > MOST_REPEATS;
                return;
            }
            self.blamed = Some(span);
        }
        self.sink.push(report);
    }

    #[cold]
    pub(super) fn error(&mut self, code: Code, span: Span, message: impl Into<String>) {
        self.report(Report::error(code, span, message));
    }

    /// Reports that a limit is passed, which ends the checking.
    #[cold]
    pub(super) fn exhaust(&mut self, report: Report) {
        if !self.is_exhausted {
            self.is_exhausted = true;
            self.report(report);
        }
    }

    /// Accounts for a search that grows with the shader, and says whether it may be made.
    pub(super) fn afford_search(&mut self, steps: usize, span: Span) -> bool {
        self.search_work = self.search_work.saturating_add(steps);
        if self.search_work > SEARCH_STEPS {
            let message = "this shader has too many overloads or blocks to check";
            self.exhaust(Report::error(Code::TOO_LARGE, span, message));
        }
        self.search_work <= SEARCH_STEPS
    }

    /// Warns of something that Chromium lets pass. Under the native specs it is an error.
    #[cold]
    pub(super) fn tolerate(&mut self, span: Span, rule: &str) {
        if !self.has(Feature::ChromiumLeniency) {
            return self.error(Code::NOT_PORTABLE, span, rule);
        }
        let report = Report::warning(Code::NOT_PORTABLE, span, rule);
        self.report(report.help("Chromium accepts this, but other browsers need not"));
    }

    /// Whether the latest error is at `span`.
    pub fn is_blamed(&self, span: Span) -> bool {
        self.blamed == Some(span)
    }

    pub fn has_given_up(&self) -> bool {
        self.is_exhausted || self.sink.is_full()
    }

    /// The error for a qualifier, or a word in a `layout`, that `place` does not take.
    #[cold]
    pub(super) fn does_not_apply(&self, code: Code, word: Span, place: &str) -> Report {
        Report::error(code, word, format!("`{}` does not apply to {place}", self.spelling(word)))
    }

    /// A type as a shader writes it.
    pub(super) fn spell(&self, ty: Type) -> String {
        self.tree.spell(ty).to_string()
    }

    /// For a message: what is opaque in a type.
    pub(super) fn opaque_noun(&self, ty: Type) -> &'static str {
        if self.tree.types.without_array(ty) == Type::ATOMIC_COUNTER {
            "an atomic counter"
        } else if self.tree.types.contents(ty).images > 0 {
            "an image"
        } else {
            "a sampler"
        }
    }

    /// The text of the token at `span`.
    pub fn spelling(&self, span: Span) -> &'a str {
        self.file.spelling(span)
    }

    pub fn line_ends_between(&self, first: Span, second: Span) -> bool {
        self.text_between(first, second).contains(['\n', '\r'])
    }

    /// Empty if `second` does not come after `first`, as in one call of a macro.
    pub fn text_between(&self, first: Span, second: Span) -> &'a str {
        let between = Span::new(self.file.resolve(first).end, self.file.resolve(second).start);
        self.file.text.get(between.range()).unwrap_or_default()
    }
}

/// Adds the advice to write `replacement` at `span`, in words and as a fix.
pub(super) fn suggest_replacement(report: Report, span: Span, replacement: &str) -> Report {
    report.help(format!("write `{replacement}`")).fix(span, replacement)
}

/// The same for a name that seems to be misspelt.
pub(super) fn suggest_spelling(report: Report, span: Span, meant: &str) -> Report {
    report.help(format!("did you mean `{meant}`?")).fix(span, meant).guessed()
}
