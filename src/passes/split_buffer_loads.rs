//! Loads an array or struct from a uniform buffer part by part. There it has std140's strides and
//! offsets, and integers for booleans, so to SPIR-V it is another type than the value.
//!
//! ```text
//! shade(light);      =>     shade(Light(light.position, light.on));
//!
//! sum(weights);      =>     float copy[64];
//!                           for (int i = 0; i < 64; i++) copy[i] = weights[i];
//!                           sum(copy);
//! ```

use crate::ir::{Builder, Edit, Op, Value};
use crate::source::Name;

/// An array with more vectors than this is copied by a loop.
const MOST_SPELLED_OUT: u32 = 16;

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let is_split = |ir: &Builder<'_>, id: Value| {
        (ir[id].op == Op::Load && ir[id].ty.is_compound())
            && ir.root_global(ir.arguments(id)[0]).is_some_and(|root| root.class.is_buffer())
    };
    ir.instructions.ids().any(|id| is_split(ir, id))
        && ir.rewrite(|ir, id| match is_split(ir, id) {
            true => Edit::Replace(load_parts(ir, ir.arguments(id)[0])),
            false => Edit::Keep,
        })
}

fn load_parts(ir: &mut Builder<'_>, place: Value) -> Value {
    let held = ir[place];
    if !held.ty.is_compound() || ir.check_size().is_err() {
        return ir.load(place);
    }
    let count = ir.types.part_count(held.ty);
    if ir.types.is_array(held.ty) && ir.types.contents(held.ty).vectors > MOST_SPELLED_OUT {
        let (copy, counted) =
            (ir.at(held.precision).local(Name::EMPTY, held.ty, None), ir.count_to(count));
        let open = ir.open_counted(&counted, &[]);
        let (from, to) = (ir.index(place, counted.index), ir.index(copy, counted.index));
        let element = load_parts(ir, from);
        ir.store(to, element);
        ir.close_counted(open, &counted, false, &[]);
        return ir.load(copy);
    }
    let load_part = |at| {
        let part = ir.part(place, at);
        load_parts(ir, part)
    };
    let parts: Vec<_> = (0..count).map(load_part).collect();
    ir.at(held.precision).emit(Op::Construct, held.ty, &parts)
}
