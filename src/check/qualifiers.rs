//! The qualifiers before a type: their order (ESSL 3.00, section 4.7), and which of them each place
//! takes.

use super::Checker;
use super::layout::Layout;
use super::layout_words::Part;
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Feature, Interpolation, Memory, Precision, Sampling};
use crate::source::Span;

/// The kinds of qualifier, in the order that they must be written. Each may occur once.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Precise,
    Invariant,
    Interpolation,
    Layout,
    /// `centroid`, `sample` or `patch`.
    Sampling,
    /// Several of these may stand together, anywhere.
    Memory,
    Const,
    Storage,
    Precision,
}

/// A precision always comes last.
const KINDS: usize = Kind::Precision as usize + 1;
const _: () = assert!(KINDS <= u16::BITS as usize, "each kind needs a bit");

impl Kind {
    const fn bit(self) -> u16 {
        1 << self as u16
    }
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Qualifiers {
    /// A bit for each [`Kind`] that is written.
    written: u16,
    /// By [`Kind`]: where it is, if it is written.
    spans: [Span; KINDS],
    latest: Option<Kind>,
    storage: Option<Qualifier>,
    precision: Option<Precision>,
    pub(super) interpolation: Option<Interpolation>,
    pub(super) sampling: Option<Sampling>,
    pub(super) is_patch: bool,
    pub(super) memory: Memory,
    pub layout: Layout,
    /// Text that is out of sight may add any others.
    pub is_partly_unseen: bool,
}

impl Qualifiers {
    #[inline]
    pub(super) fn has(&self, kind: Kind) -> bool {
        self.written & kind.bit() != 0
    }

    #[inline]
    pub(super) fn says_how_to_interpolate(&self) -> bool {
        self.has(Kind::Interpolation) || self.has(Kind::Sampling)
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

    /// Unseen text is next. It may end one declaration, so any qualifier may follow it.
    pub fn add_unseen(&mut self) {
        self.is_partly_unseen = true;
        self.latest = None;
    }

    /// Keeps what a qualifier says, and gives its kind.
    fn set(&mut self, qualifier: Qualifier) -> Kind {
        use Qualifier::*;
        match qualifier {
            Invariant => Kind::Invariant,
            Const => Kind::Const,
            Smooth => self.set_interpolation(Interpolation::Smooth),
            Flat => self.set_interpolation(Interpolation::Flat),
            NoPerspective => self.set_interpolation(Interpolation::NoPerspective),
            Centroid => self.set_sampling(Sampling::Centroid),
            Sample => self.set_sampling(Sampling::Sample),
            Patch => {
                self.is_patch = true;
                Kind::Sampling
            }
            Precise => Kind::Precise,
            Memory(memory) => {
                self.memory |= memory;
                Kind::Memory
            }
            Uniform | Buffer | Shared | Attribute | Varying | In | Out | InOut => {
                self.storage = Some(qualifier);
                Kind::Storage
            }
        }
    }

    fn set_interpolation(&mut self, interpolation: Interpolation) -> Kind {
        self.interpolation = Some(interpolation);
        Kind::Interpolation
    }

    fn set_sampling(&mut self, sampling: Sampling) -> Kind {
        self.sampling = Some(sampling);
        Kind::Sampling
    }
}

impl Checker<'_> {
    pub fn add_qualifier(&mut self, all: &mut Qualifiers, qualifier: Qualifier, span: Span) {
        match qualifier {
            Qualifier::NoPerspective => self.note_feature(Feature::NoPerspectiveQualifier, span),
            Qualifier::Sample => self.note_feature(Feature::SampleQualifier, span),
            // Only here does a `layout` turn out to be an output's (ESSL 3.00, section 4.3.8.2).
            Qualifier::Out => {
                if let Some(location) = self.setting(all.layout, Part::LOCATION)
                    && location.is_repeated
                    && !self.has(Feature::RepeatedLayouts)
                {
                    self.error(
                        Code::LAYOUT,
                        location.span,
                        "an output can have only one `location`",
                    );
                }
            }
            Qualifier::Precise => self.tree.modes.is_precise = true,
            _ => {}
        }
        let kind = all.set(qualifier);
        self.place_qualifier(all, kind, span);
    }

    pub fn add_precision(&mut self, all: &mut Qualifiers, precision: Precision, span: Span) {
        all.precision = Some(self.in_effect(precision));
        self.check_device_has(precision, span);
        self.place_qualifier(all, Kind::Precision, span);
    }

    pub fn begin_layout(&mut self, all: &mut Qualifiers, span: Span) {
        self.place_qualifier(all, Kind::Layout, span);
    }

    /// Notes that a qualifier of this kind is next, and checks that it may be.
    #[inline]
    fn place_qualifier(&mut self, all: &mut Qualifiers, kind: Kind, span: Span) {
        const APART: &str = "`layout` and `invariant` cannot be in one declaration";
        // The grammar has no place for both of these, though Chromium takes them in one order.
        match (all.latest, kind) {
            (Some(latest), _) if self.is_native() => {
                self.check_native_order(all, kind, latest, span)
            }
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

    /// GLSL 4.60, section 4.11. Earlier versions give an order, but none for `layout`.
    fn check_native_order(&mut self, all: &Qualifiers, kind: Kind, latest: Kind, span: Span) {
        let may_repeat =
            kind == Kind::Memory || kind == Kind::Layout && self.has(Feature::RepeatedLayouts);
        let is_free = self.has(Feature::AnyQualifierOrder)
            || kind == Kind::Memory
            || latest == Kind::Memory
            || latest == Kind::Layout;
        if all.has(kind) && !may_repeat || latest > kind && !is_free {
            self.out_of_order(all, kind, latest, span);
        }
    }

    #[cold]
    fn out_of_order(&mut self, all: &Qualifiers, kind: Kind, latest: Kind, span: Span) {
        let earlier = all.span(kind).or(all.span(latest)).unwrap_or(span);
        let (this, other) = (self.spelling(span), self.spelling(earlier));
        let message = if all.has(kind) {
            format!("`{this}` cannot be used together with `{other}`")
        } else {
            format!("`{this}` must come before `{other}`")
        };
        self.report(Report::error(Code::QUALIFIER_ORDER, span, message).help(
            "the order is `invariant`, interpolation, `layout`, `centroid`, storage, precision",
        ));
    }

    /// Reports the first qualifier that is not of a kind that `place` takes.
    #[inline(always)]
    pub(super) fn allow_only(&mut self, all: &Qualifiers, allowed: &[Kind], place: &str) {
        let mut strays = all.written;
        for kind in allowed {
            strays &= !kind.bit();
        }
        if strays != 0 {
            let first_kind = strays.trailing_zeros() as usize;
            self.misplaced(all.spans[first_kind], place);
        }
    }

    #[cold]
    pub(super) fn misplaced(&mut self, qualifier: Span, place: &str) {
        let report = self.does_not_apply(Code::MISPLACED_QUALIFIER, qualifier, place);
        let is_in_body = self.enclosing.function.is_some();
        self.report(report.help(if is_in_body {
            "remove it, or declare this outside the function"
        } else {
            "remove it"
        }));
    }
}
