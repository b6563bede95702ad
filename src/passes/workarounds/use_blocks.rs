//! Reads each member of a uniform block that no code names. WebGL 2 has all the members of a
//! `std140` block active, and macOS's drivers leave out those of an unused one.
//!
//! ```text
//! uniform Fog { vec3 tint; float steps[4]; };
//! void main() { ... }      =>      void main() { vec3 a = tint; float b = steps[0]; ... }
//! ```

use crate::ir::{Builder, Class, Global, Table, Value};
use crate::passes::{Pass, globals};
use crate::source::Name;

pub(super) const PASS: Pass =
    Pass { name: "use-blocks", run: |ir, context| context.workarounds.use_blocks && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let mut is_used: Table<bool> = Table::new(ir);
    ir.walk_all(|id| {
        for &argument in ir.arguments(id) {
            is_used[argument] = true;
        }
    });
    let is_idle =
        |global: &Global| matches!(global.class, Class::Block { .. }) && !is_used[global.place];
    let idle = globals::select(ir, is_idle);
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for &block in &idle {
            read_members(ir, ir.globals[block].place);
        }
    });
    !idle.is_empty()
}

/// `whole` is a block, or an array of them.
fn read_members(ir: &mut Builder<'_>, whole: Value) {
    let ty = ir[whole].ty;
    for at in 0..ir.types.part_count(ty) {
        // A module that is too large will be refused, so more would only take time.
        if ir.check_size().is_err() {
            return;
        }
        let part = ir.part(whole, at);
        if ir.types.is_array(ty) {
            read_members(ir, part);
        } else {
            read_start(ir, part);
        }
    }
}

/// The value gets a variable, since the text leaves out what nothing uses.
fn read_start(ir: &mut Builder<'_>, mut place: Value) {
    while ir[place].ty.is_compound() {
        place = ir.part(place, 0);
    }
    let held = ir[place];
    let value = ir.load(place);
    ir.at(held.precision).local(Name::EMPTY, held.ty, Some(value));
}
