//! Precision qualifiers and their defaults.

use super::{Checker, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Precision, Scalar, Type};
use crate::source::Span;

impl Checker<'_> {
    pub fn set_default_precision(&mut self, precision: Precision, of: Specifier) {
        let ty = of.element;
        self.check_offered(precision, of.span);
        if of.size.is_none() && ty.takes_precision() && default_key(ty) == ty {
            return self.scopes.set_default_precision(ty, precision);
        }
        if ty != Type::ERROR {
            let message = "a default precision is set for `float`, `int` or a sampler type";
            let report = Report::error(Code::BAD_PRECISION, of.span, message);
            self.report(match default_key(ty).keyword().filter(|_| ty.takes_precision()) {
                Some(key) => report.help(format!("that of `{key}` covers this type")),
                None => report,
            });
        }
    }

    #[inline]
    pub(super) fn check_offered(&mut self, precision: Precision, span: Span) {
        if precision == Precision::High
            && !self.limits.has_highp(self.tree.stage, self.tree.version)
        {
            let report = Report::error(
                Code::BAD_PRECISION,
                span,
                "this device has no `highp` in fragment shaders",
            );
            self.report(report.help("use it only under `#ifdef GL_FRAGMENT_PRECISION_HIGH`"));
        }
    }

    /// The precision of what is declared with these qualifiers and this type.
    #[inline]
    pub(super) fn precision(
        &mut self,
        qualifiers: &Qualifiers,
        of: Specifier,
    ) -> Option<Precision> {
        match (qualifiers.precision(), of.element.takes_precision()) {
            (None, false) => None,
            (Some((precision, _)), true) => Some(precision),
            (None, true) => {
                let key = default_key(of.element);
                self.scopes.default_precision(key).or_else(|| self.missing_precision(key, of.span))
            }
            (Some((_, span)), false) => {
                if of.element != Type::ERROR {
                    let message = format!("`{}` has no precision", self.spell(of.element));
                    let report = Report::error(Code::BAD_PRECISION, span, message);
                    self.report(report.help("remove the qualifier").fix(span, ""));
                }
                None
            }
        }
    }

    #[cold]
    fn missing_precision(&mut self, key: Type, span: Span) -> Option<Precision> {
        let (name, stage) = (self.spell(key), self.tree.stage);
        let message = format!("`{name}` has no default precision in a {stage} shader");
        let report = Report::error(Code::MISSING_PRECISION, span, message);
        self.report(report.help(format!("add `precision highp {name};` before this")));
        self.scopes.assume_precision(key);
        Some(Precision::High)
    }
}

/// The type whose default precision `ty` takes.
fn default_key(ty: Type) -> Type {
    match ty.scalar() {
        Some(Scalar::FLOAT) => Type::FLOAT,
        Some(_) => Type::INT,
        None => ty,
    }
}
