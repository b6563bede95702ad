//! Cuts the trailing elements and fields that nothing uses from inputs and outputs, and drops the
//! outputs of which nothing is left. The layout says how much of each is live.
//!
//! ```text
//! out vec2 uv[4];  out float fog;               out vec2 uv[2];
//! uv = all; fog = f;                     =>     uv = vec2[](all[0], all[1]);
//! ```
//!
//! Liveness comes from the source, so the zeroing that safety adds and the whole copy at each exit
//! are no uses. By now that copy is all that touches an output; dead code removes what fed the rest.
//!
//! An array with an element for each vertex keeps its length, and each of its elements is cut.

use super::{Pass, globals};
use crate::ir::{Builder, Edit, Op, Value};
use crate::lang::Type;

pub(super) const PASS: Pass = Pass { name: "dead-io", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let partly_dead = globals::select(ir, |global| {
        global.class.port().is_some_and(|port| port.live_parts < globals::count_parts(ir, global))
    });
    if partly_dead.is_empty() {
        return false;
    }
    let mut cuts_vertices = false;
    for id in partly_dead {
        let global = ir.globals[id];
        let live_parts = global.class.port().map_or(0, |port| port.live_parts);
        let ty = ir[global.place].ty;
        if live_parts == 0 {
            globals::make_private(ir, id);
        } else if globals::is_per_vertex(&global) {
            let vertices = ir.types.part_count(ty);
            let vertex = shortened(ir, ir.types.part(ty, 0), live_parts);
            ir[global.place].ty = ir.types.to_mut().array(vertex, vertices);
            cuts_vertices = true;
        } else {
            ir[global.place].ty = shortened(ir, ty, live_parts);
        }
    }
    if cuts_vertices {
        ir.rewrite(retype_vertex);
    }
    globals::refit_stores(ir, leading_parts);
    true
}

/// Gives the access to one vertex the type that its array now has for it.
fn retype_vertex(ir: &mut Builder<'_>, id: Value) -> Edit {
    if let (Op::Access, &[whole, _]) = (ir[id].op, ir.arguments(id))
        && let Op::Global(global) = ir[whole].op
        && globals::is_per_vertex(&ir.globals[global])
    {
        ir[id].ty = ir.types.part(ir[whole].ty, 0);
    }
    Edit::Keep
}

/// As many of the parts of `value` as `ty` has.
fn leading_parts(ir: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let parts: Vec<_> = (0..ir.types.part_count(ty)).map(|at| ir.part(value, at)).collect();
    ir.emit(Op::Construct, ty, &parts)
}

/// A struct keeps its name, and the names and precisions of the fields that remain.
fn shortened(ir: &mut Builder<'_>, ty: Type, parts: u32) -> Type {
    let types = ir.types.to_mut();
    match types.as_struct(ty).cloned() {
        Some(mut definition) => {
            definition.fields.truncate(parts as usize);
            types.add_struct(definition)
        }
        None => types.array(types.part(ty, 0), parts),
    }
}
