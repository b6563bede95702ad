//! Gives every variable that has no initialiser the value zero, so that no shader can read what
//! another left in memory.
//!
//! ```text
//! float total;                       float total = 0.0;
//! void f(out vec2 p) {        =>     void f(out vec2 p) {
//!     int n;                             p = vec2(0.0);
//! }                                      int n = 0;
//!                                    }
//! ```
//!
//! An array or struct takes one constant, however large it is.

use crate::ir::{Builder, Class, Op};
use crate::tree::Direction;

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let mut changed = false;
    for at in 0..ir.declared.len() {
        let id = ir.declared[at];
        let global = ir.globals[id];
        if matches!(global.class, Class::Private | Class::Output(_)) && global.initial.is_none() {
            let ty = ir[global.place].ty;
            ir.globals[id].initial = Some(ir.zero(ty));
            changed = true;
        }
    }
    for id in ir.instructions.ids() {
        let local = ir[id];
        if matches!(local.op, Op::Local(_)) && local.arguments.is_empty() {
            let zero = ir.zero(local.ty);
            ir.set_arguments(id, &[zero]);
            changed = true;
        }
    }
    for at in 0..ir.call_order.len() {
        let body = ir.functions[ir.call_order[at]].body;
        let parameters = ir.blocks[body].parameters;
        ir.prepend(body, |ir| {
            for at in 0..parameters.len() {
                let parameter = ir.item(parameters, at);
                if let Op::Parameter(_, Direction::Out) = ir[parameter].op {
                    let ty = ir[parameter].ty;
                    let zero = ir.zero(ty);
                    ir.store(parameter, zero);
                    changed = true;
                }
            }
        });
    }
    changed
}
