//! Precision qualifiers and their defaults (ESSL 3.00, sections 4.5.3 and 4.5.4).

use super::proposal::is_written_out;
use super::{Checker, Proposal, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Precision, Scalar, Type};
use crate::source::Span;

impl Checker<'_> {
    /// `precision highp float;`
    pub fn set_default_precision(&mut self, precision: Precision, specifier: Specifier) {
        let ty = specifier.element;
        self.check_device_has(precision, specifier.span);
        if ty == Type::ERROR {
            return;
        }
        let key = default_key(ty);
        if specifier.size.is_none() && ty.takes_precision() && key == ty {
            if ty == Type::ATOMIC_COUNTER && precision != Precision::High {
                self.error(
                    Code::BAD_PRECISION,
                    specifier.span,
                    "an atomic counter is always `highp`",
                );
            }
            return self.scopes.set_default_precision(ty, self.in_effect(precision));
        }
        let message = "a default precision is set for `float`, `int` or a sampler type";
        let mut report = Report::error(Code::BAD_PRECISION, specifier.span, message);
        if ty.takes_precision() {
            report = report.help(format!("that of `{}` covers this type", self.spell(key)));
        }
        self.report(report);
    }

    /// On the desktop a precision qualifier means nothing.
    #[inline]
    pub(super) fn in_effect(&self, precision: Precision) -> Precision {
        if self.has(Feature::Precisions) { precision } else { Precision::High }
    }

    #[inline]
    pub(super) fn check_device_has(&mut self, precision: Precision, span: Span) {
        if precision == Precision::High
            && !self.limits.has_highp(self.tree.stage, self.tree.version)
        {
            let message = "this device has no `highp` in fragment shaders";
            let report = Report::error(Code::BAD_PRECISION, span, message);
            self.report(report.help("use it only under `#ifdef GL_FRAGMENT_PRECISION_HIGH`"));
        }
    }

    /// The precision of what is declared with these qualifiers and this type.
    #[inline]
    pub(super) fn precision(
        &mut self,
        qualifiers: &Qualifiers,
        specifier: Specifier,
    ) -> Option<Precision> {
        let written = qualifiers.precision();
        if !specifier.element.takes_precision() {
            if let Some((_, span)) = written {
                self.needless_precision(specifier, span);
            }
            return None;
        }
        if let Some((precision, _)) = written {
            return Some(precision);
        }
        let key = default_key(specifier.element);
        let default = self.scopes.default_precision(key);
        Some(default.unwrap_or_else(|| self.missing_precision(qualifiers, key, specifier.span)))
    }

    #[cold]
    fn needless_precision(&mut self, specifier: Specifier, qualifier: Span) {
        let ty = specifier.element;
        if ty != Type::ERROR {
            let message = format!("`{}` has no precision", self.spell(ty));
            let report = Report::error(Code::BAD_PRECISION, qualifier, message);
            // In another build, a macro may give a type that has one.
            let proposal = Proposal::unquoted("remove the qualifier")
                .instead(self.with_spaces_after(qualifier), "")
                .certain_if(is_written_out(specifier.span));
            self.report(self.propose(report, proposal));
        }
    }

    /// Reports that `key` has no default, and gives the one that it has from here on.
    #[cold]
    fn missing_precision(&mut self, qualifiers: &Qualifiers, key: Type, span: Span) -> Precision {
        if qualifiers.is_partly_unseen {
            return Precision::High;
        }
        let name = self.spell(key);
        let stage = self.tree.stage;
        let message = format!("`{name}` has no default precision in a {stage} shader");
        let report = Report::error(Code::MISSING_PRECISION, span, message);
        // The choice is the author's, and the page may put one of its own in front.
        let statement = format!("precision highp {name};");
        self.report(self.propose_global(report, &statement).guessed());
        self.scopes.assume_precision(key, Precision::High);
        Precision::High
    }
}

/// The type whose default precision `ty` takes. `uint` shares that of `int`.
fn default_key(ty: Type) -> Type {
    match ty.scalar() {
        Some(Scalar::FLOAT) => Type::FLOAT,
        Some(_) => Type::INT,
        None => ty,
    }
}
