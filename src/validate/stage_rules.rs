//! What the native specs ask of a shader as a whole.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::{BuiltinVariable, Feature, Limits, Memory, MemoryLayout, Modes, Packing, words};
use crate::source::{Id, Span, Stage};
use crate::tree::{Expr, ExprKind, Storage, Tree, Visitor, walk_expression};

/// A `layout` that a stage cannot do without.
struct Needed {
    stage: Stage,
    is_stated: fn(&Modes) -> bool,
    what: &'static str,
    example: &'static str,
}

#[rustfmt::skip]
const NEEDED: [Needed; 6] = [
    Needed { stage: Stage::TessControl, is_stated: |modes| modes.output_vertices.is_some(), what: "how many vertices a patch has", example: "layout(vertices = 3) out;" },
    Needed { stage: Stage::TessEvaluation, is_stated: |modes| modes.input_primitive.is_some(), what: "what is divided", example: "layout(triangles) in;" },
    Needed { stage: Stage::Geometry, is_stated: |modes| modes.input_primitive.is_some(), what: "what it is given", example: "layout(triangles) in;" },
    Needed { stage: Stage::Geometry, is_stated: |modes| modes.output_primitive.is_some(), what: "what it makes", example: "layout(triangle_strip) out;" },
    Needed { stage: Stage::Geometry, is_stated: |modes| modes.output_vertices.is_some(), what: "the most vertices that it makes", example: "layout(max_vertices = 3) out;" },
    Needed { stage: Stage::Compute, is_stated: |modes| modes.local_size.is_some(), what: "the size of a work group", example: "layout(local_size_x = 64) in;" },
];

/// The rules that can be told of a shader with errors too.
pub(super) fn check(tree: &Tree, limits: &Limits, sink: &mut Sink) {
    check_shared_memory(tree, limits.native.max_compute_shared_memory_size, sink);
    check_clipping(tree, sink);
    let is_write_only =
        |ty| tree.types.fields(ty).iter().any(|field| field.memory.contains(Memory::WRITE_ONLY));
    if tree.types.compounds().any(is_write_only) {
        Reads { sink }.shader(tree);
    }
}

/// `main` is where a report of what the shader lacks points.
pub(super) fn check_complete(tree: &Tree, main: Span, sink: &mut Sink) {
    for Needed { stage, is_stated, what, example } in NEEDED {
        if stage == tree.stage && !is_stated(&tree.modes) {
            let report =
                Report::error(Code::LAYOUT, main, format!("a {stage} shader must say {what}"));
            sink.push(report.help(format!("add a declaration such as `{example}`")));
        }
    }
}

/// Drivers count it by the rules of `std430`.
fn check_shared_memory(tree: &Tree, most: u32, sink: &mut Sink) {
    if !tree.has(Feature::ComputeStage) {
        return;
    }
    let std430 = MemoryLayout::of(&tree.types, Packing::Std430);
    let mut end = 0;
    for (_, variable) in tree.global_variables() {
        if variable.storage == Storage::Shared && variable.used {
            end = std430.place(end, variable.ty, false).end;
            if end > most {
                let message =
                    format!("this brings shared memory to {end} bytes, but there are {most}");
                return sink.push(Report::error(Code::TOO_LARGE, variable.span, message));
            }
        }
    }
}

/// There are two ways to clip, and a shader keeps to one (GLSL 4.60, section 7.1.7).
fn check_clipping(tree: &Tree, sink: &mut Sink) {
    let mut globals = tree.global_variables().map(|(_, variable)| variable);
    let name = const { words::known("gl_ClipVertex") };
    let Some(vertex) = globals.find(|global| global.name == name && global.writes > 0) else {
        return;
    };
    for builtin in [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance] {
        if let Some(distances) = tree.builtin(builtin).map(|id| &tree.variables[id])
            && distances.writes > 0
        {
            let message = format!(
                "a shader cannot write both `gl_ClipVertex` and `{}`",
                &tree.names[distances.name]
            );
            let report = Report::error(Code::OUTPUT_CONFLICT, distances.span, message);
            sink.push(report.related(vertex.span, "`gl_ClipVertex` is used here"));
        }
    }
}

/// Finds the reads of a storage block's `writeonly` members.
struct Reads<'a> {
    sink: &'a mut Sink,
}

impl Reads<'_> {
    /// Visits a place that is not read, though its subscripts are.
    fn place(&mut self, tree: &Tree, id: Id<Expr>) {
        match tree.exprs[id].kind {
            ExprKind::Field(whole, _) | ExprKind::Swizzle(whole, _) => self.place(tree, whole),
            ExprKind::Index(whole, index) => {
                self.place(tree, whole);
                self.expression(tree, index);
            }
            _ => self.expression(tree, id),
        }
    }
}

impl Visitor for Reads<'_> {
    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Field(whole, at) => {
                let field = &tree.types.fields(tree.exprs[whole].ty)[at as usize];
                if field.memory.contains(Memory::WRITE_ONLY) {
                    let message = format!("`{}` is `writeonly`", &tree.names[field.name]);
                    self.sink.push(Report::error(Code::MEMORY_ACCESS, expr.span, message));
                }
                self.expression(tree, whole);
            }
            ExprKind::Assign(None, target, value) => {
                self.place(tree, target);
                self.expression(tree, value);
            }
            ExprKind::Length(array) => self.place(tree, array),
            ExprKind::Call(_, arguments) | ExprKind::Builtin(_, arguments) => {
                for (at, &argument) in tree.expr_lists[arguments].iter().enumerate() {
                    if tree.is_only_written(expr, at) {
                        self.place(tree, argument);
                    } else {
                        self.expression(tree, argument);
                    }
                }
            }
            _ => walk_expression(self, tree, id),
        }
    }
}
