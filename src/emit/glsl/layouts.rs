//! `layout(...)`, and the declarations that speak of the stage as a whole.

use super::{Printer, TextFeature};
use crate::lang::{BLEND_EQUATIONS, Modes};
use crate::source::Stage;

/// One layout qualifier, with its value if it takes one. `None` is left out of the list.
pub(super) type Qualifier = Option<(&'static str, Option<u32>)>;

pub(super) fn word(word: Option<&'static str>) -> Qualifier {
    word.map(|word| (word, None))
}

pub(super) fn flag(word: &'static str, is_set: bool) -> Qualifier {
    is_set.then_some((word, None))
}

pub(super) fn number(word: &'static str, value: Option<impl Into<u32>>) -> Qualifier {
    value.map(|value| (word, Some(value.into())))
}

impl Printer<'_> {
    /// `layout(a, b = 1) `, unless the list would be empty. Says whether it has printed any.
    pub(super) fn layout(&mut self, qualifiers: &[Qualifier]) -> bool {
        if qualifiers.iter().all(Option::is_none) {
            return false;
        }
        self.put("layout(");
        self.comma_separated(qualifiers.iter().flatten(), |printer, &(word, value)| {
            printer.put(word);
            if let Some(value) = value {
                printer.put(" = ");
                printer.number(value);
            }
        });
        self.put(") ");
        true
    }

    pub(super) fn declare_modes(&mut self) {
        if let Some(count) = self.ir.view_count {
            self.need(TextFeature::Multiview);
            self.declare_default(&[number("num_views", Some(count))], "in");
        }
        if self.dialect.offer().is_some() {
            self.declare_input_modes(self.ir.modes);
            self.declare_output_modes(self.ir.modes);
        }
    }

    fn declare_input_modes(&mut self, modes: Modes) {
        let local_size = |axis: usize| modes.local_size.map(|size| size[axis]);
        let qualifiers = [
            word(modes.input_primitive.map(|primitive| primitive.keyword())),
            word(modes.spacing.map(|spacing| spacing.keyword())),
            word(modes.is_clockwise.map(|is_clockwise| if is_clockwise { "cw" } else { "ccw" })),
            flag("point_mode", modes.point_mode),
            number("invocations", modes.invocations.filter(|&count| count > 1)),
            number("local_size_x", local_size(0)),
            number("local_size_y", local_size(1)),
            number("local_size_z", local_size(2)),
            flag("early_fragment_tests", modes.early_fragment_tests),
        ];
        self.declare_default(&qualifiers, "in");
    }

    fn declare_output_modes(&mut self, modes: Modes) {
        let vertices = if self.ir.stage == Stage::Geometry { "max_vertices" } else { "vertices" };
        let primitive = word(modes.output_primitive.map(|primitive| primitive.keyword()));
        self.declare_default(&[primitive, number(vertices, modes.output_vertices)], "out");

        for (bit, equation) in BLEND_EQUATIONS.into_iter().enumerate() {
            self.declare_default(&[flag(equation, modes.blend_equations & 1 << bit != 0)], "out");
        }
        for (buffer, stride) in (0_u32..).zip(modes.feedback_strides) {
            let buffer = number("xfb_buffer", stride.and(Some(buffer)));
            self.declare_default(&[buffer, number("xfb_stride", stride)], "out");
        }
    }

    /// `layout(...) in;` or the like, unless the list would be empty.
    fn declare_default(&mut self, qualifiers: &[Qualifier], storage: &str) {
        if self.layout(qualifiers) {
            self.put(storage);
            self.put(";\n");
        }
    }
}
