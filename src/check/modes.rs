//! A `layout(...)` with a storage qualifier and no type. It sets the defaults of the declarations
//! that follow, or a mode of the whole stage (GLSL 4.60, sections 4.4.1, 4.4.2 and 4.4.5).

use super::layout::{Layout, Setting};
use super::layout_words::{Choice, Part};
use super::qualifiers::Kind;
use super::{Checker, Qualifiers};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Modes, Packing, Primitive};
use crate::source::{Span, Stage};
use crate::tree::Storage;

const PLACE: &str = "a declaration of defaults";

/// What a declaration has unless it says otherwise.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Defaults {
    pub uniform: BlockDefaults,
    pub buffer: BlockDefaults,
    pub stream: u8,
    pub feedback_buffer: u8,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct BlockDefaults {
    pub row_major: bool,
    pub packing: Packing,
}

/// A word is known only in the stages that have it, so these need not go by stage.
const OF_INPUTS: Part = Part::PRIMITIVE
    .union(Part::SPACING)
    .union(Part::WINDING)
    .union(Part::POINT_MODE)
    .union(Part::INVOCATIONS)
    .union(Part::LOCAL_SIZE_X)
    .union(Part::LOCAL_SIZE_Y)
    .union(Part::LOCAL_SIZE_Z)
    .union(Part::EARLY_TESTS)
    .union(Part::VIEW_COUNT);

const GEOMETRY_OUTPUTS: [Primitive; 3] =
    [Primitive::Points, Primitive::LineStrip, Primitive::TriangleStrip];

impl Checker<'_> {
    /// `end` is the `;`.
    pub fn declare_defaults(&mut self, qualifiers: &Qualifiers, end: Span) {
        let Some(keyword) = qualifiers.span(Kind::Layout) else {
            return self.error(Code::SYNTAX, end, "expected a type, found `;`");
        };
        if !self.is_global() {
            return self.misplaced(keyword, "anything inside a function");
        }
        self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], PLACE);
        let layout = qualifiers.layout;
        let view_count = self.setting(layout, Part::VIEW_COUNT);
        match qualifiers.storage().map(|(qualifier, _)| qualifier) {
            Some(Qualifier::Uniform) => {
                self.allow_layout(layout, Part::BLOCK_DEFAULTS, PLACE);
                self.defaults.uniform = self.block_defaults(qualifiers, Storage::Block);
            }
            Some(Qualifier::Buffer) => {
                self.allow_layout(layout, Part::BLOCK_DEFAULTS, PLACE);
                self.defaults.buffer = self.block_defaults(qualifiers, Storage::Buffer);
            }
            Some(Qualifier::In) if view_count.is_some() || self.is_native() => {
                self.allow_layout(layout, OF_INPUTS, "the inputs as a whole");
                if let Some(count) = view_count {
                    self.set_view_count(count);
                }
                if self.is_native() {
                    self.set_input_modes(layout);
                }
            }
            Some(Qualifier::Out) if self.is_native() => self.set_output_modes(layout),
            _ if self.is_native() => {
                let message = "a `layout` with no type is for `uniform`, `buffer`, `in` or `out`";
                self.error(Code::LAYOUT, keyword, message);
            }
            _ => self.error(Code::LAYOUT, keyword, "default layouts are set for `uniform` only"),
        }
    }

    /// What `qualifiers` say of a uniform or storage block, over the defaults.
    pub(super) fn block_defaults(
        &mut self,
        qualifiers: &Qualifiers,
        storage: Storage,
    ) -> BlockDefaults {
        let Defaults { uniform, buffer, .. } = self.defaults;
        let inherited = if storage == Storage::Buffer { buffer } else { uniform };
        let mut packing = inherited.packing;
        if let Some(Setting { choice: Choice::Packing(stated), span, .. }) =
            self.setting(qualifiers.layout, Part::PACKING)
        {
            packing = stated;
            if stated == Packing::Std430 && storage == Storage::Block {
                self.report(self.does_not_apply(Code::LAYOUT, span, "a uniform block"));
            }
        }
        BlockDefaults { row_major: self.is_row_major(qualifiers, inherited.row_major), packing }
    }

    /// It may be stated again, but not changed (`OVR_multiview2`).
    fn set_view_count(&mut self, Setting { number: count, span, .. }: Setting) {
        let most = self.limits.max_views;
        if count > most {
            return self.error(Code::LAYOUT, span, format!("there can be at most {most} views"));
        }
        let earlier = self.tree.view_count.replace(count);
        if earlier.is_some_and(|earlier| earlier != count) {
            self.error(Code::LAYOUT, span, "an earlier declaration has another number of views");
        }
    }

    fn set_input_modes(&mut self, layout: Layout) {
        if let Some(Setting { choice: Choice::Primitive(primitive), span, .. }) =
            self.setting(layout, Part::PRIMITIVE)
        {
            match (self.tree.stage, primitive.vertices()) {
                (Stage::Geometry, None) => {
                    self.report(self.does_not_apply(Code::LAYOUT, span, "the inputs"));
                }
                (stage, vertices) => {
                    let is_new = self.set_mode(|modes| &mut modes.input_primitive, primitive, span);
                    if let (true, Stage::Geometry, Some(count)) = (is_new, stage, vertices) {
                        self.set_vertex_count(Storage::Input, count, span);
                    }
                }
            }
        }
        if let Some(Setting { choice: Choice::Spacing(spacing), span, .. }) =
            self.setting(layout, Part::SPACING)
        {
            self.set_mode(|modes| &mut modes.spacing, spacing, span);
        }
        if let Some(Setting { choice, span, .. }) = self.setting(layout, Part::WINDING) {
            self.set_mode(|modes| &mut modes.is_clockwise, choice == Choice::Flag(true), span);
        }
        let most = self.limits.native.max_geometry_shader_invocations;
        if let Some(Setting { span, .. }) = self.setting(layout, Part::INVOCATIONS)
            && let Some(count) = self.number_within(layout, Part::INVOCATIONS, 1..most + 1)
        {
            self.set_mode(|modes| &mut modes.invocations, count, span);
        }
        self.tree.modes.point_mode |= self.setting(layout, Part::POINT_MODE).is_some();
        self.tree.modes.early_fragment_tests |= self.setting(layout, Part::EARLY_TESTS).is_some();
        self.set_local_size(layout);
    }

    fn set_local_size(&mut self, layout: Layout) {
        let stated = Part::LOCAL_SIZES.iter().find_map(|&part| self.setting(layout, part));
        let Some(Setting { span, .. }) = stated else { return };
        let limits = self.limits.native.work_group_size();
        let mut size = [1; 3];
        for (axis, part) in Part::LOCAL_SIZES.into_iter().enumerate() {
            size[axis] = self.number_within(layout, part, 1..limits[axis] + 1).unwrap_or(1);
        }
        let invocations: u64 = size.iter().map(|&length| u64::from(length)).product();
        let most = self.limits.native.max_compute_work_group_invocations;
        if invocations > most.into() {
            let message = format!("a work group may have {most} invocations, not {invocations}");
            self.error(Code::LAYOUT, span, message);
        }
        self.set_mode(|modes| &mut modes.local_size, size, span);
    }

    fn set_output_modes(&mut self, layout: Layout) {
        let allowed = match self.tree.stage {
            Stage::Geometry => Part::PRIMITIVE | Part::OUTPUT_VERTICES | Part::STREAM | Part::XFB,
            Stage::Vertex | Stage::TessControl | Stage::TessEvaluation => {
                Part::OUTPUT_VERTICES | Part::XFB
            }
            Stage::Fragment | Stage::Compute => Part::BLEND_EQUATIONS,
        };
        self.allow_layout(layout, allowed - Part::XFB_OFFSET, "the outputs as a whole");
        if let Some(Setting { choice: Choice::Primitive(primitive), span, .. }) =
            self.setting(layout, Part::PRIMITIVE)
        {
            if GEOMETRY_OUTPUTS.contains(&primitive) {
                self.set_mode(|modes| &mut modes.output_primitive, primitive, span);
            } else {
                self.report(self.does_not_apply(Code::LAYOUT, span, "the outputs"));
            }
        }
        self.set_output_vertices(layout);
        if let Some(Choice::Equations(equations)) = self.choice(layout, Part::BLEND_EQUATIONS) {
            self.tree.modes.blend_equations |= equations;
        }
        self.defaults.stream = self.stream(layout, self.defaults.stream);
        self.defaults.feedback_buffer = self.feedback_buffer(layout, self.defaults.feedback_buffer);
    }

    fn set_output_vertices(&mut self, layout: Layout) {
        let is_patch = self.tree.stage == Stage::TessControl;
        let range = if is_patch {
            1..self.limits.native.max_patch_vertices + 1
        } else {
            0..self.limits.native.max_geometry_output_vertices + 1
        };
        if let Some(Setting { span, .. }) = self.setting(layout, Part::OUTPUT_VERTICES)
            && let Some(count) = self.number_within(layout, Part::OUTPUT_VERTICES, range)
            && self.set_mode(|modes| &mut modes.output_vertices, count, span)
            && is_patch
        {
            self.set_vertex_count(Storage::Output, count, span);
        }
    }

    /// A mode may be stated again, but not changed. Says whether this is the first time.
    pub(super) fn set_mode<T: Copy + PartialEq>(
        &mut self,
        mode: impl Fn(&mut Modes) -> &mut Option<T>,
        value: T,
        span: Span,
    ) -> bool {
        let Some(earlier) = *mode(&mut self.tree.modes) else {
            *mode(&mut self.tree.modes) = Some(value);
            return true;
        };
        if earlier != value {
            let report = Report::error(Code::LAYOUT, span, "an earlier declaration says otherwise");
            self.report(report.help("remove one of the two, or make them agree"));
        }
        false
    }
}
