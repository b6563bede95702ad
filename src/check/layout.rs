//! `layout(...)`.

use super::qualifiers::Kind;
use super::{Checker, Named, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::Extension;
use crate::lang::keywords::Qualifier;
use crate::source::{Span, Stage};
use crate::tree::DepthLayout;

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

const DEPTH_LAYOUTS: [(&str, DepthLayout); 3] = [
    ("depth_any", DepthLayout::Any),
    ("depth_greater", DepthLayout::Greater),
    ("depth_less", DepthLayout::Less),
];

impl Checker<'_> {
    pub fn add_layout(
        &mut self,
        layout: &mut Layout,
        Named { name, span }: Named,
        value: Option<u32>,
    ) {
        let (word, stage) = (self.text(name), self.tree.stage);
        let depth = DEPTH_LAYOUTS.iter().find(|(known, _)| *known == word).map(|it| it.1);
        let mut needs = None;
        match (word, value, depth) {
            (_, Some(0x8000_0000..), _) => {
                return self.error(Code::LAYOUT, span, "this value is too large");
            }
            ("location", Some(value), _) => {
                if layout.location.replace((value, span)).is_some() {
                    layout.repeated_location = Some(span);
                }
            }
            ("index", Some(value), _) if stage == Stage::Fragment => {
                if layout.blend_index.replace((value, span)).is_some() {
                    self.error(Code::LAYOUT, span, "an output can have only one `index`");
                }
                needs = Some(Extension::BlendFuncExtended);
            }
            ("num_views", Some(value), _) if stage == Stage::Vertex => {
                (layout.view_count, needs) = (Some((value, span)), Some(Extension::Multiview));
            }
            ("row_major" | "column_major", None, _) => {
                layout.row_major = Some((word == "row_major", span))
            }
            ("shared" | "packed", None, _) if self.tree.spec.is_webgl() => {
                let report =
                    Report::error(Code::LAYOUT, span, "WebGL has only the `std140` layout");
                return self.report(report.help("write `std140`").fix(span, "std140"));
            }
            ("std140" | "shared" | "packed", None, _) => layout.packing = Some(span),
            (_, None, Some(depth)) if stage == Stage::Fragment => {
                if layout.depth.replace((depth, span)).is_some() {
                    self.error(Code::LAYOUT, span, "there can be only one promise about the depth");
                }
                needs = Some(Extension::ConservativeDepth);
            }
            _ => {
                let form = if value.is_some() { " with a value" } else { " without a value" };
                let message = format!("a {stage} shader has no layout qualifier `{word}`{form}");
                return self.error(Code::LAYOUT, span, message);
            }
        }
        match needs {
            Some(extension) if !self.tree.extensions.contains(extension) => {
                self.report(self.needs_extension(self.text(name), extension, span));
            }
            _ => self.note_extension(needs, span),
        }
        if layout.view_count == Some((0, span)) {
            self.error(Code::LAYOUT, span, "there must be at least one view");
        }
    }

    /// Reports the first part that `place` does not take.
    pub(super) fn allow_layout(&mut self, layout: &Layout, allowed: &[Part], place: &str) {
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
        let (layout, storage) = (&qualifiers.layout, qualifiers.storage.map(|it| it.0));
        let Some(keyword) = qualifiers.span(Kind::Layout) else {
            return self.error(Code::SYNTAX, end, "expected a type, found `;`");
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], PLACE);
        match (storage, layout.view_count) {
            (Some(Qualifier::Uniform), _) => {
                self.allow_layout(layout, &[Part::MatrixOrder, Part::Packing], PLACE);
                self.default_row_major = layout.row_major.map_or(self.default_row_major, |it| it.0);
            }
            (Some(Qualifier::In), Some((count, span))) => {
                self.allow_layout(layout, &[], PLACE);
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
