//! Picks the component of a `patch` output with a `switch`, where a store's subscript is not constant.
//!
//! ```text
//! levels[i] = x;     =>     switch (i) { case 0: levels.x = x; break; default: levels.y = x; }
//! ```
//!
//! Mesa's Vulkan drivers store to a component by loading the vector and storing all of it. Invocations
//! that do so in step undo each other's stores, and those in different cases take turns.

use super::Pass;
use crate::ir::{Builder, Class, Edit, Landmark, Op};
use crate::lang::{Rate, Type};
use crate::source::Stage;

pub(super) const PASS: Pass =
    Pass { name: "select-components", run: |ir, _| ir.stage == Stage::TessControl && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::COMPUTED_INDEX)
        && ir.rewrite(|ir, id| {
            let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id)) else {
                return Edit::Keep;
            };
            let (Op::Access, &[vector, index], Some(root)) =
                (ir[place].op, ir.arguments(place), ir.root_global(place))
            else {
                return Edit::Keep;
            };
            let is_of_patch =
                matches!(root.class, Class::Output(port) if port.rate == Rate::PerPatch);
            if !is_of_patch || !ir[vector].ty.is_vector() || ir.integer(index).is_some() {
                return Edit::Keep;
            }
            let count = ir[vector].ty.rows().into();
            ir.switch_over(index, count, id, |ir, at| {
                let component = ir.part(vector, at);
                ir.emit(Op::Store, Type::VOID, &[component, value])
            });
            Edit::Remove
        })
}
