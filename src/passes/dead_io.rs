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

use super::{Pass, shadow};
use crate::ir::{Builder, Edit, Op};
use crate::lang::Type;

pub(super) const PASS: Pass = Pass { name: "dead-io", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let cut = shadow::select(ir, |global| {
        let ty = ir[global.place].ty;
        let parts = if ty.is_compound() { ir.types.part_count(ty) } else { 1 };
        global.class.port().is_some_and(|port| port.live_parts < parts)
    });
    for &id in &cut {
        let global = ir.globals[id];
        match global.class.port().map_or(0, |port| port.live_parts) {
            0 => drop(shadow::make_private(ir, id)),
            live => {
                let ty = ir[global.place].ty;
                ir[global.place].ty = shortened(ir, ty, live);
            }
        }
    }
    if cut.is_empty() {
        return false;
    }
    ir.rewrite(|ir, id| {
        if let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id))
            && let ty = ir[place].ty
            && ty != ir[value].ty
        {
            let parts: Vec<_> = (0..ir.types.part_count(ty)).map(|at| ir.part(value, at)).collect();
            let precision = ir[place].precision;
            let value = ir.at(precision).emit(Op::Construct, ty, &parts);
            ir.set_arguments(id, &[place, value]);
        }
        Edit::Keep
    });
    true
}

/// A struct keeps its name, and the names and precisions of the fields that remain.
fn shortened(ir: &mut Builder<'_>, ty: Type, parts: u32) -> Type {
    let types = ir.types.to_mut();
    match types.as_struct(ty).cloned() {
        Some(mut definition) => {
            definition.fields.truncate(parts as usize);
            types.add_struct(definition)
        }
        None => types.array(types.without_array(ty), parts),
    }
}
