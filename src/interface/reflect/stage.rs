//! Lists what a stage says of itself, and what transform feedback captures of it.

use super::leaves::{Leaves, Listing, Part};
use crate::interface::{Captured, Checked, Geometry, Layout, Reflection};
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
    pub(super) fn add_captures(&mut self, shader: &Checked, layout: &Layout, leaves: &Leaves<'_>) {
        let types = &shader.tree.types;
        for capture in &layout.captures {
            let output = shader.global(capture.variable);
            let ty = capture.part.map_or(output.ty(), |at| types.part(output.ty(), at));
            let whole = Part::whole(Field { ty, ..output.as_field() });
            let mut end = capture.offset;
            leaves.for_each(&capture.name, whole, &mut |name, leaf| {
                let Some(Listing { ty, size, .. }) = leaves.listing(name, leaf) else { return };
                let width = if ty.is_double() { size_of::<f64>() } else { size_of::<f32>() } as u32;
                let offset = end.checked_next_multiple_of(width).unwrap_or(u32::MAX);
                end = offset.saturating_add(size.saturating_mul(ty.columns() * ty.rows() * width));
                let buffer = capture.buffer;
                self.feedback.push(Captured { name: name.into(), ty, size, buffer, offset });
            });
        }
        if shader.is_native() {
            self.feedback_strides.extend(&layout.feedback_strides);
        }
    }
}
