//! Gives each loop that may never end an exit. An optimiser that takes every loop to end could
//! otherwise conclude that the way into one is never taken, and drop the clamps that guard it.
//!
//! ```text
//! while (c) {             int trips = 0;
//!     ...          =>     while (c) {
//! }                           if (trips == 0x7FFFFFFF) break;
//!                             trips++; ...
//!                         }
//! ```
//!
//! A device's watchdog ends the draw long before that exit is taken.

use super::{Pass, least_range};
use crate::ir::{Block, Builder, ControlKind, Counted, Edit, Jump, Landmark, Module, Value};
use crate::lang::{BinaryOp, Bits, Precision, Scalar, Type};
use crate::source::{Id, Name};

pub(super) const PASS: Pass =
    Pass { name: "bound-loops", run: |ir, context| context.safety.bound_loops && run(ir) };

/// An integer loop of an unusual form is followed for this many trips, to see whether it ends.
const MOST_SIMULATED: usize = 256;

fn run(ir: &mut Builder<'_>) -> bool {
    // Most loops are counted ones that end, and then nothing needs to be rewritten.
    ir.may_have(Landmark::LOOP)
        && ir.control_instructions().any(|id| may_never_end(ir, id))
        && ir.rewrite(|ir, id| {
            let Some(control) = ir.as_control(id).filter(|_| may_never_end(ir, id)) else {
                return Edit::Keep;
            };
            let counted = ir.as_counted(id);
            let (zero, one, most) = (ir.int(0), ir.int(1), ir.int(i32::MAX as u32));
            let trips = ir.at(Some(Precision::High)).local(Name::EMPTY, Type::INT, Some(zero));
            // It goes after the loop's own test, which text has in its header.
            let body = control.block(0);
            let is_test = |&it: &_| ir.as_control(it).is_some();
            let after_test = ir.code(body).iter().position(is_test).map_or(0, |at| at + 1);
            let at =
                if counted.is_some() || is_exit(ir, body, after_test) { after_test } else { 0 };
            ir.insert_into(body, at, |ir| {
                let so_far = ir.load(trips);
                let is_spent = ir.binary(BinaryOp::Equal, so_far, most);
                ir.jump_if(is_spent, true, Jump::Break, &[]);
                let so_far = ir.load(trips);
                let next = ir.binary(BinaryOp::Add, so_far, one);
                ir.store(trips, next);
            });
            Edit::Keep
        })
}

fn may_never_end(ir: &Module<'_>, id: Value) -> bool {
    ir.as_control(id).is_some_and(|control| control.kind.is_loop())
        && ir.as_counted(id).is_none_or(|counted| !surely_ends(ir, &counted))
}

/// Whether the instruction before `at` is an `if` that can only break.
fn is_exit(ir: &Module<'_>, body: Id<Block>, at: usize) -> bool {
    let control = at.checked_sub(1).and_then(|at| ir.as_control(ir.code(body)[at]));
    let stays_or_breaks = |side| matches!(ir.only_jump(side), Some((Jump::Yield | Jump::Break, _)));
    control.is_some_and(|it| it.kind == ControlKind::If && it.blocks().all(stays_or_breaks))
}

/// Whether the loop ends even on a device that gives its index the least that its precision allows.
fn surely_ends(ir: &Module<'_>, counted: &Counted) -> bool {
    let scalar = ir[counted.index].ty.scalar();
    let precision = ir[counted.index].precision.unwrap_or(Precision::High);
    let number = |bits: Bits| bits.as_number(scalar.unwrap_or(Scalar::UINT));
    let [start, bound, step] = [counted.start, counted.bound, counted.step]
        .map(|id| number(ir.scalar(id).unwrap_or_default()));
    let signed_step = if counted.step_op == BinaryOp::Add { step } else { -step };
    let approaches = match counted.comparison {
        BinaryOp::Less | BinaryOp::LessEqual => signed_step > 0.0,
        BinaryOp::Greater | BinaryOp::GreaterEqual => signed_step < 0.0,
        _ => false,
    };
    let header = [start, bound, step];
    let overshoot = bound + signed_step;

    if scalar == Some(Scalar::FLOAT) {
        let floats = least_range::floats(precision);
        let fits = |value: f64| value.abs() < floats.limit;
        let farthest = start.abs().max(overshoot.abs());
        let always_moves = step.abs() >= floats.least.max(farthest * floats.least_relative_step);
        return approaches && header.into_iter().all(fits) && fits(overshoot) && always_moves;
    }
    let largest = f64::from(least_range::largest_int(precision, &ir.features));
    let lowest = if scalar == Some(Scalar::INT) { -largest } else { 0.0 };
    let fits = |value: f64| (lowest..=largest).contains(&value);
    let ends_soon = || {
        let trips = || ir.trips(counted).map(number);
        trips().nth(MOST_SIMULATED).is_none() && trips().all(|index| fits(index + signed_step))
    };
    header.into_iter().all(fits) && (approaches && fits(overshoot) || ends_soon())
}
