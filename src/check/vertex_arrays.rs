//! The inputs and outputs that have an element for each vertex (GLSL 4.60, sections 4.3.4, 4.3.6,
//! 4.4.1.2 and 4.4.2.2). Their length comes from the stage's `layout`, which may follow them.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{Length, Rate, Type};
use crate::source::{Id, Span, Stage};
use crate::tree::{Storage, Variable};

/// What is known of the arrays of the inputs, or of those of the outputs.
#[derive(Default)]
pub(super) struct VertexArrays {
    /// The length that all of them must have, and what first gave it.
    count: Option<(u32, Span)>,
    /// Whether that is the `layout`. Only it gives a length to an array that has none.
    has_layout: bool,
    waiting: Vec<Id<Variable>>,
}

impl Checker<'_> {
    /// Whom an input or output belongs to, unless it is a `patch`.
    pub(super) fn usual_rate(&self, storage: Storage) -> Rate {
        let facts = self.tree.stage.facts();
        match storage {
            Storage::Input if facts.has_arrayed_inputs => Rate::PerVertex,
            Storage::Output if facts.has_arrayed_outputs => Rate::PerVertex,
            _ => Rate::Own,
        }
    }

    /// `patch` passes from the tessellation control shader to the next.
    pub(super) fn require_may_be_patch(&mut self, storage: Storage, keyword: Span) -> bool {
        let may_be = matches!(
            (self.tree.stage, storage),
            (Stage::TessControl, Storage::Output) | (Stage::TessEvaluation, Storage::Input)
        );
        if !may_be {
            let message = "`patch` is for what passes between the two tessellation shaders";
            self.error(Code::MISPLACED_QUALIFIER, keyword, message);
        }
        may_be
    }

    fn vertex_arrays(&mut self, storage: Storage) -> &mut VertexArrays {
        if storage == Storage::Input { &mut self.input_arrays } else { &mut self.output_arrays }
    }

    /// Checks the type that such a variable or block is declared with at `span`, and gives it its
    /// length if that is known.
    pub(super) fn vertex_array_type(&mut self, storage: Storage, ty: Type, span: Span) -> Type {
        let Some((element, length)) = self.tree.types.as_declared_array(ty) else {
            if ty != Type::ERROR {
                let what = if storage == Storage::Input { "an input" } else { "an output" };
                let message = format!("{what} of a {} shader must be an array", self.tree.stage);
                let report = Report::error(Code::INTERFACE_TYPE, span, message);
                self.report(report.help("put `[]` after its name: each vertex has an element"));
            }
            return Type::ERROR;
        };
        // A patch may have any number of vertices, up to the device's most.
        let is_patch = storage == Storage::Input && self.tree.stage != Stage::Geometry;
        let most = self.limits.native.max_patch_vertices.max(1);
        let arrays = self.vertex_arrays(storage);
        let known = if is_patch { Some((most, span)) } else { arrays.count };
        match (length, known) {
            (Length::Fixed(count), None) => arrays.count = Some((count, span)),
            (Length::Fixed(count), Some((wanted, cause))) if count != wanted => {
                let message = format!("this array must have {wanted} elements, not {count}");
                let mut report = Report::error(Code::ARRAY, span, message);
                if !is_patch {
                    report = report.related(cause, "this gives the number of vertices");
                }
                self.report(report.help("write `[]`"));
            }
            (Length::Unsized, Some((count, _))) if is_patch || arrays.has_layout => {
                return self.tree.types.array(element, count);
            }
            _ => {}
        }
        ty
    }

    /// Has a variable get its length when the `layout` comes, if it has none yet.
    pub(super) fn await_vertex_count(&mut self, storage: Storage, id: Id<Variable>) {
        if self.tree.types.lengths(self.tree.variables[id].ty).next() == Some(Length::Unsized) {
            self.vertex_arrays(storage).waiting.push(id);
        }
    }

    /// Takes in the number of vertices that the `layout` word at `span` gives.
    pub(super) fn set_vertex_count(&mut self, storage: Storage, count: u32, span: Span) {
        let settled =
            VertexArrays { count: Some((count, span)), has_layout: true, waiting: vec![] };
        let earlier = std::mem::replace(self.vertex_arrays(storage), settled);
        let error = |fault: String| {
            Report::error(Code::LAYOUT, span, format!("this gives {count} vertices, but {fault}"))
        };
        if let Some((length, array)) = earlier.count.filter(|&(length, _)| length != count) {
            let report = error(format!("an earlier array has {length} elements"));
            self.report(report.related(array, "this one"));
        }
        for id in earlier.waiting {
            let needed = self.needed_length(id);
            if needed > count {
                self.report(error(format!("element {} is already used", needed - 1)));
            }
            if let Some((element, _)) = self.tree.types.as_array(self.tree.variables[id].ty) {
                self.tree.variables[id].ty = self.tree.types.array(element, count);
            }
        }
    }
}
