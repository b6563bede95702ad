//! What to say when a value has the wrong type. The language converts nothing by itself.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{Scalar, Type};
use crate::source::{Id, Span};
use crate::tree::Expr;

/// A longer expression is not quoted in a suggestion.
const LONGEST_QUOTE: usize = 48;

impl Checker<'_> {
    /// Says whether `value` has the type `expected`. If not, `cause` is where that was asked for.
    #[inline]
    pub(super) fn require_type(
        &mut self,
        value: Id<Expr>,
        expected: Type,
        cause: Option<(Span, &str)>,
    ) -> bool {
        let found = self.type_of(value);
        if found != expected && found != Type::ERROR && expected != Type::ERROR {
            self.mismatch(value, expected, cause);
        }
        found == expected && found != Type::ERROR
    }

    #[cold]
    fn mismatch(&mut self, value: Id<Expr>, expected: Type, cause: Option<(Span, &str)>) {
        let (wanted, found) = (self.spell(expected), self.spell(self.type_of(value)));
        let message = format!("expected `{wanted}`, found `{found}`");
        let mut report = Report::error(Code::TYPE_MISMATCH, self.span_of(value), message);
        if wanted == found {
            report = report.label("a different struct of the same name");
        }
        if let Some((span, why)) = cause {
            report = report.related(span, why);
        }
        self.report(self.suggest_conversion(report, value, expected));
    }

    pub(super) fn spell(&self, ty: Type) -> String {
        self.tree.spell(ty).to_string()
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
        if from.components() > 1 && from.components() < to.components() && to.columns == 1 {
            return report.help(format!("supply the other components: `{keyword}(..., ...)`"));
        }
        if (from.columns > 1) != (to.columns > 1) && from.components() > 1 {
            return report;
        }
        // Of what is inside a macro, only a single token can be quoted.
        let in_macro = self.file.expansions.origin(span).is_some();
        let text = match in_macro {
            true => self.spelling(span),
            false => self.file.text.get(self.file.resolve(span).range()).unwrap_or_default(),
        };
        if in_macro && self.tree.exprs[value].height > 1
            || text.len() > LONGEST_QUOTE
            || text.contains(['\n', '\r'])
        {
            return report.help(format!("convert it with `{keyword}(...)`"));
        }
        let digits = text.strip_prefix('-').unwrap_or(text);
        let is_decimal = digits.bytes().all(|it| it.is_ascii_digit())
            && (digits == "0" || !digits.starts_with('0'));
        let is_word = text.bytes().all(|it| it.is_ascii_alphanumeric() || it == b'_');
        let replacement = match (to.scalar, to.components()) {
            (Scalar::FLOAT, 1) if is_decimal => format!("{text}.0"),
            (Scalar::UINT, 1) if is_decimal && digits == text => format!("{text}u"),
            (scalar, size) if scalar == from.scalar && ty.is_vector() && is_word => {
                format!("{text}.{}", &"xyzw"[..size as usize])
            }
            _ => format!("{keyword}({text})"),
        };
        report.help(format!("write `{replacement}`")).fix(span, replacement)
    }
}
