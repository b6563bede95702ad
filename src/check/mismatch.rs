//! What to say when a value has the wrong type. The language converts nothing by itself.

use super::Checker;
use super::reporting::suggest_replacement;
use crate::diagnostic::{Code, Report};
use crate::lang::Type;
use crate::source::{Id, Span};
use crate::tree::Expr;

/// A longer expression is not quoted in a suggestion.
const LONGEST_QUOTE: usize = 48;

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
        if found != expected && found != Type::ERROR && expected != Type::ERROR {
            self.mismatch(value, expected, cause);
        }
        found == expected && found != Type::ERROR
    }

    #[cold]
    fn mismatch(&mut self, value: Id<Expr>, expected: Type, cause: Option<Cause>) {
        let (wanted, found) = (self.spell(expected), self.spell(self.type_of(value)));
        let message = format!("expected `{wanted}`, found `{found}`");
        let mut report = Report::error(Code::TYPE_MISMATCH, self.span_of(value), message);
        if wanted == found {
            report = report.label("a different struct of the same name");
        }
        if let Some(Cause { span, label }) = cause {
            report = report.related(span, label);
        }
        self.report(self.suggest_conversion(report, value, expected));
    }

    /// Adds how to make `value` an `expected`, where a literal, a swizzle or a constructor does.
    pub(super) fn suggest_conversion(
        &self,
        report: Report,
        value: Id<Expr>,
        expected: Type,
    ) -> Report {
        let Expr { ty, span, .. } = self.tree.exprs[value];
        let (Some(from), Some(to), Some(keyword)) =
            (ty.shape(), expected.shape(), expected.keyword())
        else {
            return report;
        };
        let is_too_short = !from.is_scalar() && from.components() < to.components();
        if is_too_short && !to.is_matrix() {
            return report.help(format!("supply the other components: `{keyword}(..., ...)`"));
        }
        // A constructor would compile, but is hardly what was meant.
        if from.is_matrix() != to.is_matrix() && !from.is_scalar() {
            return report;
        }
        let Some(text) = self.quote(value) else {
            return report.help(format!("convert it with `{keyword}(...)`"));
        };
        let is_word = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
        let replacement =
            if expected == Type::FLOAT && is_decimal(text.strip_prefix('-').unwrap_or(text)) {
                format!("{text}.0")
            } else if expected == Type::UINT && is_decimal(text) {
                format!("{text}u")
            } else if to.scalar == from.scalar && from.is_vector() && is_word {
                format!("{text}.{}", &"xyzw"[..to.components() as usize])
            } else {
                format!("{keyword}({text})")
            };
        suggest_replacement(report, span, &replacement)
    }

    /// The text of an expression, if a suggestion can repeat it.
    fn quote(&self, id: Id<Expr>) -> Option<&str> {
        let Expr { span, height, .. } = self.tree.exprs[id];
        let text = if self.file.expansions.origin(span).is_none() {
            self.file.text.get(self.file.resolve(span).range()).unwrap_or_default()
        } else if height == 1 {
            // Of what is inside a macro, only a single token can be quoted.
            self.spelling(span)
        } else {
            return None;
        };
        (text.len() <= LONGEST_QUOTE && !text.contains(['\n', '\r'])).then_some(text)
    }
}

/// Whether `text` is an integer in base ten. One with a leading zero is octal.
fn is_decimal(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit()) && (text == "0" || !text.starts_with('0'))
}
