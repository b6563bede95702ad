//! `layout(...)` (ESSL 3.00, section 4.3.8).

use super::qualifiers::Kind;
use super::reporting::suggest_replacement;
use super::{Checker, Declaration, Named, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{DepthLayout, Feature};
use crate::source::{Id, Span, Stage};
use crate::tree::{Storage, Variable};

/// What a word in the list says, and where that word is.
#[derive(Clone, Copy, Debug)]
pub(super) struct Written<T> {
    pub value: T,
    pub span: Span,
}

/// What one list says. Where a part may be repeated, the last counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(super) location: Option<Written<u32>>,
    /// An input may state its location again, and an output may not.
    pub(super) repeated_location: Option<Span>,
    blend_index: Option<Written<u32>>,
    row_major: Option<Written<bool>>,
    pub(super) depth: Option<Written<DepthLayout>>,
    /// Which of them it is makes no difference: every block is laid out as `std140`.
    packing: Option<Span>,
    view_count: Option<Written<u32>>,
}

impl Layout {
    /// The setting takes effect even if it is an error to repeat it.
    fn set(&mut self, setting: Setting, value: u32, span: Span) -> Result<(), &'static str> {
        let number = Written { value, span };
        match setting {
            Setting::Location => {
                if self.location.replace(number).is_some() {
                    self.repeated_location = Some(span);
                }
            }
            Setting::BlendIndex => {
                if self.blend_index.replace(number).is_some() {
                    return Err("an output can have only one `index`");
                }
            }
            Setting::Depth(value) => {
                if self.depth.replace(Written { value, span }).is_some() {
                    return Err("there can be only one promise about the depth");
                }
            }
            Setting::ViewCount => self.view_count = Some(number),
            Setting::RowMajor(value) => self.row_major = Some(Written { value, span }),
            Setting::Packing => self.packing = Some(span),
        }
        Ok(())
    }
}

/// The parts of a [`Layout`], for saying which of them a place takes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Part {
    Location,
    BlendIndex,
    MatrixOrder,
    Depth,
    Packing,
}

/// What one word inside the parentheses says.
#[derive(Clone, Copy)]
enum Setting {
    Location,
    BlendIndex,
    ViewCount,
    RowMajor(bool),
    Packing,
    Depth(DepthLayout),
}

impl Setting {
    fn takes_value(self) -> bool {
        matches!(self, Self::Location | Self::BlendIndex | Self::ViewCount)
    }
}

/// Each word that a list may have, what it says, and the feature that it needs.
const WORDS: [(&str, Setting, Feature); 11] = [
    ("location", Setting::Location, Feature::Core),
    ("index", Setting::BlendIndex, Feature::BlendIndexLayout),
    ("num_views", Setting::ViewCount, Feature::ViewCountLayout),
    ("row_major", Setting::RowMajor(true), Feature::Core),
    ("column_major", Setting::RowMajor(false), Feature::Core),
    ("std140", Setting::Packing, Feature::Core),
    ("shared", Setting::Packing, Feature::DriverLayouts),
    ("packed", Setting::Packing, Feature::DriverLayouts),
    ("depth_any", Setting::Depth(DepthLayout::Any), Feature::DepthLayouts),
    ("depth_greater", Setting::Depth(DepthLayout::Greater), Feature::DepthLayouts),
    ("depth_less", Setting::Depth(DepthLayout::Less), Feature::DepthLayouts),
];

/// Dual-source blending has two colours, numbered from 0.
const LAST_BLEND_INDEX: u32 = 1;

impl Checker<'_> {
    /// With no `list`, one that says nothing.
    pub(super) fn layout(&self, list: Option<Id<Layout>>) -> Layout {
        list.map_or_else(Layout::default, |id| self.layouts[id])
    }

    /// The order of matrices that `qualifiers` state, or else the one that they inherit (ESSL 3.00,
    /// section 4.3.8.3).
    pub(super) fn is_row_major(&self, qualifiers: &Qualifiers, inherited: bool) -> bool {
        self.layout(qualifiers.layout).row_major.map_or(inherited, |written| written.value)
    }

    /// Adds `name` or `name = value` to a `list`, which is made if this is its first word.
    pub fn add_layout(
        &mut self,
        list: &mut Option<Id<Layout>>,
        Named { name, span }: Named,
        value: Option<u32>,
    ) {
        if value.is_some_and(|value| i32::try_from(value).is_err()) {
            return self.error(Code::LAYOUT, span, "this value is too large");
        }
        let stage = self.tree.stage;
        let Some((word, setting, feature)) = find_word(self.text(name), value.is_some(), stage)
        else {
            let word = self.text(name);
            let form = if value.is_some() { "with a value" } else { "without a value" };
            let message = format!("a {stage} shader has no layout qualifier `{word}` {form}");
            return self.error(Code::LAYOUT, span, message);
        };
        if feature == Feature::DriverLayouts && !self.has(feature) {
            let report = Report::error(Code::LAYOUT, span, "WebGL has only the `std140` layout");
            return self.report(suggest_replacement(report, span, "std140"));
        }
        // It takes effect even without its extension, so that no other error follows from that.
        let id = *list.get_or_insert_with(|| self.layouts.push(Layout::default()));
        if let Err(message) = self.layouts[id].set(setting, value.unwrap_or_default(), span) {
            self.error(Code::LAYOUT, span, message);
        }
        match feature.ways().find_map(|way| way.extension) {
            Some(extension) if !self.has(feature) => {
                self.report(self.ask_for_extension(extension, word, span));
            }
            _ => self.note_feature(feature, span),
        }
        if matches!(setting, Setting::ViewCount) && value == Some(0) {
            self.error(Code::LAYOUT, span, "there must be at least one view");
        }
    }

    /// Reports the first part that `place` does not take.
    pub(super) fn allow_layout(&mut self, list: Option<Id<Layout>>, allowed: &[Part], place: &str) {
        let layout = self.layout(list);
        let parts = [
            (Part::Location, layout.location.map(|written| written.span)),
            (Part::BlendIndex, layout.blend_index.map(|written| written.span)),
            (Part::MatrixOrder, layout.row_major.map(|written| written.span)),
            (Part::Depth, layout.depth.map(|written| written.span)),
            (Part::Packing, layout.packing),
        ];
        let mut strays = parts.into_iter().filter(|(part, _)| !allowed.contains(part));
        if let Some(span) = strays.find_map(|(_, span)| span) {
            self.report(self.does_not_apply(Code::LAYOUT, span, place));
        }
    }

    /// Gives a global variable the location and index that its declaration states.
    pub(super) fn apply_layout(&mut self, declaration: &Declaration, variable: &mut Variable) {
        let Some(layout) = declaration.layout.map(|id| self.layouts[id]) else { return };
        if let Some(depth) = layout.depth {
            let message = "a promise about depth applies to `gl_FragDepth` only";
            self.error(Code::LAYOUT, depth.span, message);
        }
        if let Some(index) = layout.blend_index {
            if index.value > LAST_BLEND_INDEX {
                self.error(Code::LAYOUT, index.span, "`index` must be 0 or 1");
            } else if layout.location.is_none() {
                self.error(Code::LAYOUT, index.span, "`index` needs a `location`");
            } else {
                variable.blend_index = Some(index.value as u8);
            }
        }
        let Some(location) = layout.location else { return };
        variable.location = Some(location.value);
        let most = self.limits.max_vertex_attribs;
        if !declaration.is_first {
            self.error(Code::LAYOUT, variable.span, "a declaration with a location has one name");
        } else if variable.storage == Storage::Input && location.value >= most {
            let message = format!("an attribute's location must be below {most}");
            self.error(Code::LOCATION, location.span, message);
        }
    }

    /// `layout(...) uniform;` or `layout(num_views = ...) in;`. `end` is the `;`.
    pub fn declare_defaults(&mut self, qualifiers: &Qualifiers, end: Span) {
        const PLACE: &str = "a declaration of defaults";
        let Some(keyword) = qualifiers.span(Kind::Layout) else {
            return self.error(Code::SYNTAX, end, "expected a type, found `;`");
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], PLACE);
        match (qualifiers.storage(), self.layout(qualifiers.layout).view_count) {
            (Some((Qualifier::Uniform, _)), _) => {
                self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Packing], PLACE);
                self.default_row_major = self.is_row_major(qualifiers, self.default_row_major);
            }
            (Some((Qualifier::In, _)), Some(count)) => {
                self.allow_layout(qualifiers.layout, &[], PLACE);
                self.set_view_count(count);
            }
            _ => self.error(Code::LAYOUT, keyword, "default layouts are set for `uniform` only"),
        }
    }

    /// It may be stated again, but not changed (`OVR_multiview2`).
    fn set_view_count(&mut self, Written { value: count, span }: Written<u32>) {
        let most = self.limits.max_views;
        if count > most {
            return self.error(Code::LAYOUT, span, format!("there can be at most {most} views"));
        }
        let earlier = self.tree.view_count.replace(count);
        if earlier.is_some_and(|earlier| earlier != count) {
            self.error(Code::LAYOUT, span, "an earlier declaration has another number of views");
        }
    }
}

/// The row of [`WORDS`] for a word in this form, if any shader of this stage can have it.
fn find_word(
    word: &str,
    has_value: bool,
    stage: Stage,
) -> Option<(&'static str, Setting, Feature)> {
    WORDS.into_iter().find(|&(known, setting, feature)| {
        known == word
            && setting.takes_value() == has_value
            && feature.ways().any(|way| way.has_stage(stage))
    })
}
