//! Reading a `layout(...)`, and asking what it says. [`layout_words`] has the words.

use super::layout_words::{self, Choice, Part, Word};
use super::reporting::suggest_replacement;
use super::{Checker, Named, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind};

/// What one word of a list says, and where that word is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Setting {
    part: Part,
    pub choice: Choice,
    /// What follows its `=`.
    pub number: u32,
    pub span: Span,
    /// An earlier word has set the same part.
    pub is_repeated: bool,
}

/// What the lists of one declaration say: a run of the checker's settings, with each part once.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    start: u32,
    end: u32,
}

/// The parts that no shader may set twice, and what to say of it.
const SET_ONCE: [(Part, &str); 2] = [
    (Part::BLEND_INDEX, "an output can have only one `index`"),
    (Part::DEPTH, "there can be only one promise about the depth"),
];

/// Those that any shader may set twice, and those that none may set in two ways.
const REPEATABLE: Part = Part::BLOCK_DEFAULTS.union(Part::BINDING).union(Part::STREAM);
const UNCHANGEABLE: Part = Part::PRIMITIVE.union(Part::SPACING).union(Part::WINDING);

impl Checker<'_> {
    fn settings(&self, layout: Layout) -> &[Setting] {
        &self.settings[layout.start as usize..layout.end as usize]
    }

    /// The first setting of any of `parts`.
    pub(super) fn setting(&self, layout: Layout, parts: Part) -> Option<Setting> {
        self.settings(layout).iter().copied().find(|setting| parts.contains(setting.part))
    }

    pub(super) fn choice(&self, layout: Layout, part: Part) -> Option<Choice> {
        self.setting(layout, part).map(|setting| setting.choice)
    }

    pub(super) fn number(&self, layout: Layout, part: Part) -> Option<u32> {
        self.setting(layout, part).map(|setting| setting.number)
    }

    /// A number that must be in `range`. `None` if it is not stated, or has been reported.
    pub(super) fn number_within(
        &mut self,
        layout: Layout,
        part: Part,
        range: std::ops::Range<u32>,
    ) -> Option<u32> {
        let Setting { number, span, .. } = self.setting(layout, part)?;
        if !range.contains(&number) {
            let (word, last) = (self.spelling(span), i64::from(range.end) - 1);
            let message = format!("`{word}` must be from {} to {last}", range.start);
            self.error(Code::LAYOUT, span, message);
        }
        range.contains(&number).then_some(number)
    }

    /// The order of matrices that `qualifiers` state, or else the one that they inherit (ESSL 3.00,
    /// section 4.3.8.3).
    pub(super) fn is_row_major(&self, qualifiers: &Qualifiers, inherited: bool) -> bool {
        let choice = self.choice(qualifiers.layout, Part::MATRIX_ORDER);
        choice.map_or(inherited, |choice| choice == Choice::Flag(true))
    }

    /// What follows an `=`, where that may be an expression. `None` once the reason is reported.
    pub fn layout_value(&mut self, value: Id<Expr>) -> Option<u32> {
        let Expr { kind, span, .. } = self.tree.exprs[value];
        if !self.require_integer(value) {
            return None;
        }
        let Some(number) = self.integer(value) else {
            self.report(self.not_constant(value, "a value in a `layout`"));
            return None;
        };
        let Ok(number) = u32::try_from(number) else {
            self.error(Code::LAYOUT, span, "this value cannot be negative");
            return None;
        };
        if i32::try_from(number).is_err() {
            self.error(Code::LAYOUT, span, "this value must fit in an `int`");
            return None;
        }
        if !matches!(kind, ExprKind::Literal) {
            self.require(Feature::EnhancedLayouts, span, "expressions in a `layout`");
        }
        Some(number)
    }

    /// Adds `name` or `name = value` to a `layout`.
    pub fn add_layout(&mut self, layout: &mut Layout, named: Named, value: Option<u32>) {
        let span = named.span;
        if value.is_some_and(|value| i32::try_from(value).is_err()) {
            return self.error(Code::LAYOUT, span, "this value is too large");
        }
        let Some(Word { text, part, choice, needs }) = self.find_word(named, value.is_some())
        else {
            return self.report(self.no_such_word(named, value.is_some()));
        };
        if needs == Feature::DriverLayouts && !self.has(needs) {
            let report = Report::error(Code::LAYOUT, span, "WebGL has only the `std140` layout");
            return self.report(suggest_replacement(report, span, "std140"));
        }
        // It takes effect even without its feature, so that no other error follows from that.
        let number = value.unwrap_or_default();
        self.set(layout, Setting { part, choice, number, span, is_repeated: false });
        if self.has(needs) {
            self.note_feature(needs, span);
        } else {
            self.report(self.word_lacks(needs, text, span));
        }
        if part == Part::VIEW_COUNT && value == Some(0) {
            self.error(Code::LAYOUT, span, "there must be at least one view");
        }
    }

    /// The row for a word in this form, if any shader of this stage can have it.
    fn find_word(&self, named: Named, has_value: bool) -> Option<Word> {
        let text = self.text(named.name);
        let is_caseless = self.has(Feature::CaselessLayouts);
        let fits = |word: &Word| {
            (word.text == text || is_caseless && word.text.eq_ignore_ascii_case(text))
                && (word.choice == Choice::Number) == has_value
                && word.needs.ways().any(|way| way.has_stage(self.tree.stage))
        };
        let found = layout_words::in_browsers().find(fits);
        if self.is_native() { found.or_else(|| layout_words::native().find(fits)) } else { found }
    }

    #[cold]
    fn no_such_word(&self, Named { name, span }: Named, has_value: bool) -> Report {
        let (stage, word) = (self.tree.stage, self.text(name));
        let form = if has_value { "with a value" } else { "without a value" };
        let message = format!("a {stage} shader has no layout qualifier `{word}` {form}");
        Report::error(Code::LAYOUT, span, message)
    }

    /// Where a part is set again, the last counts.
    fn set(&mut self, layout: &mut Layout, mut new: Setting) {
        let end = self.settings.len() as u32;
        let Some(at) = self.settings(*layout).iter().position(|old| old.part == new.part) else {
            // Another declaration's list comes between only in text that is wrong.
            if layout.end != end {
                *layout = Layout { start: end, end };
            }
            layout.end += 1;
            return self.settings.push(new);
        };
        let slot = layout.start as usize + at;
        let old = self.settings[slot];
        new.is_repeated = true;
        if let (Choice::Equations(first), Choice::Equations(second)) = (old.choice, new.choice) {
            new.choice = Choice::Equations(first | second);
        } else if let Some(message) = self.fault_in_repeat(old, new) {
            self.error(Code::LAYOUT, new.span, message);
        }
        self.settings[slot] = new;
    }

    fn fault_in_repeat(&self, old: Setting, new: Setting) -> Option<&'static str> {
        if UNCHANGEABLE.contains(new.part) && old.choice != new.choice {
            Some("this contradicts an earlier word of the declaration")
        } else if self.has(Feature::RepeatedLayouts) || REPEATABLE.contains(new.part) {
            None
        } else if self.has(Feature::CaselessLayouts) {
            Some("before GLSL 4.20, a declaration says this only once")
        } else {
            SET_ONCE.iter().find(|(part, _)| *part == new.part).map(|&(_, message)| message)
        }
    }

    /// Reports the first part that `place` does not take.
    pub(super) fn allow_layout(&mut self, layout: Layout, mut allowed: Part, place: &str) {
        // Chromium takes a count of views anywhere, and ignores it.
        if self.has(Feature::ChromiumLeniency) {
            allowed |= Part::VIEW_COUNT;
        }
        if let Some(stray) = self.setting(layout, !allowed) {
            self.report(self.does_not_apply(Code::LAYOUT, stray.span, place));
        }
    }
}
