//! `layout(...)`.

use super::qualifiers::Kind;
use super::{Checker, Named, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{DepthLayout, Feature};
use crate::source::{Id, Span};

/// Each part with the span of its name. Where a part may be repeated, the last counts.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Layout {
    pub(super) location: Option<(u32, Span)>,
    /// An input may state its location again, and an output may not.
    pub(super) repeated_location: Option<Span>,
    pub(super) blend_index: Option<(u32, Span)>,
    pub(super) row_major: Option<(bool, Span)>,
    pub(super) depth: Option<(DepthLayout, Span)>,
    packing: Option<Span>,
    view_count: Option<(u32, Span)>,
}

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

impl Checker<'_> {
    /// With no `list`, one that says nothing.
    pub(super) fn layout(&self, list: Option<Id<Layout>>) -> Layout {
        list.map_or_else(Layout::default, |id| self.layouts[id])
    }

    pub fn add_layout(
        &mut self,
        list: &mut Option<Id<Layout>>,
        Named { name, span }: Named,
        value: Option<u32>,
    ) {
        if value.is_some_and(|value| i32::try_from(value).is_err()) {
            return self.error(Code::LAYOUT, span, "this value is too large");
        }
        let word = self.text(name);
        let stage = self.tree.stage;
        let row = WORDS.iter().find(|&&(known, setting, feature)| {
            known == word
                && setting.takes_value() == value.is_some()
                && feature.ways().any(|way| way.has_stage(stage))
        });
        let Some(&(word, setting, feature)) = row else {
            let form = if value.is_some() { " with a value" } else { " without a value" };
            let message = format!("a {stage} shader has no layout qualifier `{word}`{form}");
            return self.error(Code::LAYOUT, span, message);
        };
        if feature == Feature::DriverLayouts && !self.has(feature) {
            let report = Report::error(Code::LAYOUT, span, "WebGL has only the `std140` layout");
            return self.report(report.help("write `std140`").fix(span, "std140"));
        }
        // It takes effect even without its extension, so that no other error follows from that.
        let id = *list.get_or_insert_with(|| self.layouts.push(Layout::default()));
        let mut layout = self.layouts[id];
        self.apply_setting(&mut layout, setting, value.unwrap_or_default(), span);
        self.layouts[id] = layout;
        match feature.ways().find_map(|way| way.extension) {
            Some(extension) if !self.has(feature) => {
                self.report(self.ask_for_extension(extension, word, span));
            }
            _ => self.note_feature(feature, span),
        }
        if layout.view_count == Some((0, span)) {
            self.error(Code::LAYOUT, span, "there must be at least one view");
        }
    }

    fn apply_setting(&mut self, layout: &mut Layout, setting: Setting, value: u32, span: Span) {
        match setting {
            Setting::Location => {
                if layout.location.replace((value, span)).is_some() {
                    layout.repeated_location = Some(span);
                }
            }
            Setting::BlendIndex => {
                if layout.blend_index.replace((value, span)).is_some() {
                    self.error(Code::LAYOUT, span, "an output can have only one `index`");
                }
            }
            Setting::Depth(depth) => {
                if layout.depth.replace((depth, span)).is_some() {
                    self.error(Code::LAYOUT, span, "there can be only one promise about the depth");
                }
            }
            Setting::ViewCount => layout.view_count = Some((value, span)),
            Setting::RowMajor(row_major) => layout.row_major = Some((row_major, span)),
            Setting::Packing => layout.packing = Some(span),
        }
    }

    /// Reports the first part that `place` does not take.
    pub(super) fn allow_layout(&mut self, list: Option<Id<Layout>>, allowed: &[Part], place: &str) {
        let layout = self.layout(list);
        let parts = [
            (Part::Location, layout.location.map(|it| it.1)),
            (Part::BlendIndex, layout.blend_index.map(|it| it.1)),
            (Part::MatrixOrder, layout.row_major.map(|it| it.1)),
            (Part::Depth, layout.depth.map(|it| it.1)),
            (Part::Packing, layout.packing),
        ];
        let mut strays = parts.into_iter().filter(|(part, _)| !allowed.contains(part));
        if let Some(span) = strays.find_map(|(_, span)| span) {
            self.error(
                Code::LAYOUT,
                span,
                format!("`{}` does not apply to {place}", self.spelling(span)),
            );
        }
    }

    /// `layout(...) uniform;` or `layout(num_views = ...) in;`
    pub fn declare_defaults(&mut self, qualifiers: &Qualifiers, end: Span) {
        const PLACE: &str = "a declaration of defaults";
        let (layout, storage) =
            (self.layout(qualifiers.layout), qualifiers.storage().map(|it| it.0));
        let Some(keyword) = qualifiers.span(Kind::Layout) else {
            return self.error(Code::SYNTAX, end, "expected a type, found `;`");
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], PLACE);
        match (storage, layout.view_count) {
            (Some(Qualifier::Uniform), _) => {
                self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Packing], PLACE);
                self.default_row_major = layout.row_major.map_or(self.default_row_major, |it| it.0);
            }
            (Some(Qualifier::In), Some((count, span))) => {
                self.allow_layout(qualifiers.layout, &[], PLACE);
                let most = self.limits.max_views;
                if count > most {
                    self.error(Code::LAYOUT, span, format!("there can be at most {most} views"));
                } else if self.tree.view_count.replace(count).is_some_and(|it| it != count) {
                    self.error(
                        Code::LAYOUT,
                        span,
                        "an earlier declaration has another number of views",
                    );
                }
            }
            _ => self.error(Code::LAYOUT, keyword, "default layouts are set for `uniform` only"),
        }
    }
}
