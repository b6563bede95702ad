//! Lists what a stage says of itself, and what transform feedback captures of it.

use super::leaves::{Leaves, Listing, Part};
use crate::interface::{Capture, Captured, Checked, Geometry, Layout, Reflection};
use crate::lang::{Field, Modes, Primitive, Spacing};
use crate::source::Stage;

impl Reflection {
    pub(super) fn add_modes(&mut self, stage: Stage, modes: &Modes) {
        let input = modes.input_primitive.map(Primitive::keyword);
        match stage {
            Stage::Vertex | Stage::Fragment => {}
            Stage::TessControl => {
                self.tessellation.get_or_insert_default().output_vertices = modes.output_vertices;
            }
            Stage::TessEvaluation => {
                let tessellation = self.tessellation.get_or_insert_default();
                tessellation.primitive = input;
                tessellation.spacing = Some(modes.spacing.unwrap_or(Spacing::Equal).keyword());
                tessellation.clockwise = modes.is_clockwise.unwrap_or(false);
                tessellation.point_mode = modes.point_mode;
            }
            Stage::Geometry => {
                self.geometry = Some(Geometry {
                    input: input.unwrap_or_default(),
                    output: modes.output_primitive.map_or("", Primitive::keyword),
                    max_vertices: modes.output_vertices.unwrap_or(0),
                    invocations: modes.invocations.unwrap_or(1),
                });
            }
            Stage::Compute => self.work_group_size = modes.local_size,
        }
    }

    /// A struct or an array of arrays that is captured whole has an entry for each leaf.
    pub(super) fn add_captures(&mut self, shader: &Checked, layout: &Layout) {
        if layout.captures.is_empty() {
            return;
        }
        let leaves = Leaves::for_feedback(&shader.tree);
        for capture in &layout.captures {
            let field = Field {
                ty: capture.ty(&shader.tree),
                ..shader.global(capture.variable).as_field()
            };
            let whole = Part { offset: capture.offset, ..Part::whole(field) };
            leaves.for_each(&capture.name, whole, &mut |name, leaf| {
                let Some(Listing { ty, size, .. }) = leaves.listing(name, leaf) else { return };
                let Capture { buffer, .. } = *capture;
                self.feedback.push(Captured {
                    name: name.into(),
                    ty,
                    size,
                    buffer,
                    offset: leaf.offset,
                });
            });
        }
        if shader.is_native() {
            self.feedback_strides.extend(&layout.feedback_strides);
        }
    }
}
