//! The qualifiers before a type: their order, and which of them each place takes.

use super::Checker;
use super::layout::Layout;
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Feature, Interpolation, Precision, Sampling};
use crate::source::{Id, Span};

/// The kinds of qualifier, in the order that they must be written. Each may occur once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Invariant,
    Interpolation,
    Layout,
    Sampling,
    Const,
    Storage,
    Precision,
}

const KINDS: usize = Kind::Precision as usize + 1;

impl Kind {
    const fn bit(self) -> u8 {
        1 << self as u8
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Qualifiers {
    /// A bit for each [`Kind`] that is written, and where it is.
    written: u8,
    spans: [Span; KINDS],
    latest: Option<Kind>,
    storage: Option<Qualifier>,
    precision: Option<Precision>,
    pub(super) interpolation: Option<Interpolation>,
    pub(super) sampling: Option<Sampling>,
    pub layout: Option<Id<Layout>>,
}

impl Qualifiers {
    #[inline]
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.written & kind.bit() != 0
    }

    #[inline]
    pub(super) fn span(&self, kind: Kind) -> Option<Span> {
        self.has(kind).then(|| self.spans[kind as usize])
    }

    #[inline]
    pub(super) fn storage(&self) -> Option<(Qualifier, Span)> {
        Some((self.storage?, self.spans[Kind::Storage as usize]))
    }

    #[inline]
    pub(super) fn precision(&self) -> Option<(Precision, Span)> {
        Some((self.precision?, self.spans[Kind::Precision as usize]))
    }
}

impl Checker<'_> {
    pub fn add_qualifier(&mut self, all: &mut Qualifiers, qualifier: Qualifier, span: Span) {
        let mut interpolate = |how| {
            all.interpolation = Some(how);
            Kind::Interpolation
        };
        let kind = match qualifier {
            Qualifier::Invariant => Kind::Invariant,
            Qualifier::Const => Kind::Const,
            Qualifier::Smooth => interpolate(Interpolation::Smooth),
            Qualifier::Flat => interpolate(Interpolation::Flat),
            Qualifier::NoPerspective => {
                self.note_feature(Feature::NoPerspectiveQualifier, span);
                interpolate(Interpolation::NoPerspective)
            }
            Qualifier::Centroid => {
                all.sampling = Some(Sampling::Centroid);
                Kind::Sampling
            }
            Qualifier::Sample => {
                self.note_feature(Feature::SampleQualifier, span);
                all.sampling = Some(Sampling::Sample);
                Kind::Sampling
            }
            _ => {
                if qualifier == Qualifier::Out
                    && let Some(again) = self.layout(all.layout).repeated_location
                {
                    self.error(Code::LAYOUT, again, "an output can have only one `location`");
                }
                all.storage = Some(qualifier);
                Kind::Storage
            }
        };
        self.place_qualifier(all, kind, span);
    }

    pub fn add_precision(&mut self, all: &mut Qualifiers, precision: Precision, span: Span) {
        all.precision = Some(precision);
        self.check_offered(precision, span);
        self.place_qualifier(all, Kind::Precision, span);
    }

    pub fn begin_layout(&mut self, all: &mut Qualifiers, span: Span) {
        self.place_qualifier(all, Kind::Layout, span);
    }

    #[inline]
    fn place_qualifier(&mut self, all: &mut Qualifiers, kind: Kind, span: Span) {
        const APART: &str = "`layout` and `invariant` cannot be in one declaration";
        match (all.latest, kind) {
            (Some(Kind::Layout), Kind::Invariant) if !all.has(kind) => self.tolerate(span, APART),
            (Some(Kind::Invariant), Kind::Layout) => {
                let report = Report::error(Code::QUALIFIER_ORDER, span, APART);
                self.report(report.help("declare the variable, then write `invariant name;`"));
            }
            (Some(latest), _) if latest >= kind => self.out_of_order(all, kind, latest, span),
            _ => {}
        }
        all.written |= kind.bit();
        all.spans[kind as usize] = span;
        all.latest = Some(kind);
    }

    #[cold]
    fn out_of_order(&mut self, all: &Qualifiers, kind: Kind, latest: Kind, span: Span) {
        let earlier = all.span(kind).or(all.span(latest)).unwrap_or(span);
        let (this, other) = (self.spelling(span), self.spelling(earlier));
        let message = match all.has(kind) {
            true => format!("`{this}` cannot be used together with `{other}`"),
            false => format!("`{this}` must come before `{other}`"),
        };
        self.report(Report::error(Code::QUALIFIER_ORDER, span, message).help(
            "the order is `invariant`, interpolation, `layout`, `centroid`, storage, precision",
        ));
    }

    /// Reports the first qualifier that is not of a kind that `place` takes.
    #[inline(always)]
    pub(super) fn allow_only(&mut self, all: &Qualifiers, allowed: &[Kind], place: &str) {
        let strays = allowed.iter().fold(all.written, |strays, kind| strays & !kind.bit());
        if strays != 0 {
            self.misplaced(all.spans[strays.trailing_zeros() as usize], place);
        }
    }

    #[cold]
    pub(super) fn misplaced(&mut self, qualifier: Span, place: &str) {
        let message = format!("`{}` does not apply to {place}", self.spelling(qualifier));
        self.error(Code::MISPLACED_QUALIFIER, qualifier, message);
    }
}
