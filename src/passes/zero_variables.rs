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
//! An array or struct takes one constant, however large it is. What other invocations write too is
//! left alone, since a store here would race with theirs.

use super::Pass;
use crate::ir::{Block, Builder, Global, Instruction, Landmark, Op, Value};
use crate::lang::Direction;
use crate::source::Id;

pub(super) const PASS: Pass =
    Pass { name: "zero-variables", run: |ir, context| context.safety.zero_variables && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let mut changed = zero_globals(ir);
    changed |= ir.may_have(Landmark::LOCAL_WITHOUT_VALUE) && zero_locals(ir);
    for at in 0..ir.call_order.len() {
        changed |= zero_out_parameters(ir, ir.functions[ir.call_order[at]].body);
    }
    changed
}

fn zero_globals(ir: &mut Builder<'_>) -> bool {
    let mut changed = false;
    for at in 0..ir.declared.len() {
        let id = ir.declared[at];
        let Global { place, class, initial, .. } = ir.globals[id];
        if class.access().has_one_writer() && initial.is_none() {
            let ty = ir[place].ty;
            ir.globals[id].initial = Some(ir.zero(ty));
            changed = true;
        }
    }
    changed
}

fn zero_locals(ir: &mut Builder<'_>) -> bool {
    let is_unset = |instruction: &Instruction| {
        matches!(instruction.op, Op::Local(_)) && instruction.arguments.is_empty()
    };
    let unset = ir.instructions.iter().filter(|(_, instruction)| is_unset(instruction));
    let unset: Vec<_> = unset.map(|(local, instruction)| (local, instruction.ty)).collect();
    for &(local, ty) in &unset {
        let zero = ir.zero(ty);
        ir.set_arguments(local, &[zero]);
    }
    !unset.is_empty()
}

fn zero_out_parameters(ir: &mut Builder<'_>, body: Id<Block>) -> bool {
    let is_out = |&parameter: &Value| matches!(ir[parameter].op, Op::Parameter(_, Direction::Out));
    let out_parameters: Vec<_> = ir.parameters(body).iter().copied().filter(is_out).collect();
    if out_parameters.is_empty() {
        return false;
    }
    ir.prepend(body, |ir| {
        for parameter in out_parameters {
            let Instruction { ty, span, .. } = ir[parameter];
            let zero = ir.zero(ty);
            ir.span = span;
            ir.store(parameter, zero);
        }
    });
    true
}
