//! Gives an array whose length comes from its subscripts the longest that any stage has for it. The
//! text states every length, so the driver can no longer do that.
//!
//! ```text
//! uniform float w[];  ... w[1]          =>     uniform float w[4];
//! uniform float w[];  ... w[3]                 uniform float w[4];
//! ```

use super::{PortingRules, linked_name};
use crate::ir::{Builder, Global, Module};
use crate::lang::{Rate, Type};
use crate::passes::globals;
use crate::source::Map;

pub(super) fn agree(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    let is_open = |global: &Global| {
        ir.decorations_of(global).is_sized_by_use && global.declaration.builtin.is_none()
    };
    let open = globals::select(ir, is_open);
    if open.is_empty() {
        return;
    }
    let mut longest: Map<(bool, String), u32> = Map::default();
    for stage in rules.program {
        for (_, global) in stage.declared_globals() {
            if let Some((_, length)) = stage.types.as_array(own_type(stage, &global)) {
                let known = longest.entry(key(stage, &global)).or_default();
                *known = length.max(*known);
            }
        }
    }

    for id in open {
        let global = ir.globals[id];
        let is_arrayed = own_type(ir, &global) != ir[global.place].ty;
        if let Some(&length) = longest.get(&key(ir, &global)).filter(|_| !is_arrayed)
            && let Some((element, _)) = ir.types.as_array(ir[global.place].ty)
        {
            ir[global.place].ty = ir.types.to_mut().array(element, length);
        }
    }
}

/// A uniform in one stage may have the name of a varying in another.
fn key(ir: &Module<'_>, global: &Global) -> (bool, String) {
    (global.class.port().is_some(), linked_name(ir, global))
}

/// Its type, without the array that has an element for each vertex.
fn own_type(ir: &Module<'_>, global: &Global) -> Type {
    let whole = ir[global.place].ty;
    let is_arrayed = global.class.port().is_some_and(|port| port.rate == Rate::PerVertex);
    if is_arrayed { ir.types.part(whole, 0) } else { whole }
}
