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
use crate::ir::{Builder, Control, ControlKind, Counted, Edit, Jump, Landmark, Module, Value};
use crate::lang::{BinaryOp, Bits, Precision, Scalar, Type};
use crate::source::Name;

pub(super) const PASS: Pass =
    Pass { name: "bound-loops", run: |ir, context| context.safety.bound_loops && run(ir) };

/// The added exit is taken after this many trips.
const MOST_TRIPS: u32 = i32::MAX as u32;
/// An integer loop of an unusual form is followed for this many trips, to see whether it ends.
const MOST_SIMULATED: usize = 256;

fn run(ir: &mut Builder<'_>) -> bool {
    // Most loops are counted ones that end, and then nothing needs to be rewritten.
    ir.may_have(Landmark::LOOP)
        && ir.control_instructions().any(|id| may_never_end(ir, id))
        && ir.rewrite(|ir, id| {
            if let Some(control) = ir.as_control(id)
                && may_never_end(ir, id)
            {
                add_exit(ir, id, control);
            }
            Edit::Keep
        })
}

fn add_exit(ir: &mut Builder<'_>, id: Value, control: Control) {
    let zero = ir.int(0);
    let one = ir.int(1);
    let most = ir.int(MOST_TRIPS);
    let trips = ir.at(Some(Precision::High)).local(Name::EMPTY, Type::INT, Some(zero));
    // The loop's own test stays first, so that text can have it in the loop's header.
    let body = control.block(0);
    let at = length_of_test(ir, id, ir.code(body));
    ir.insert_into(body, at, |ir| {
        let so_far = ir.load(trips);
        let is_spent = ir.binary(BinaryOp::Equal, so_far, most);
        ir.jump_if(is_spent, true, Jump::Break, &[]);
        let so_far = ir.load(trips);
        let next = ir.binary(BinaryOp::Add, so_far, one);
        ir.store(trips, next);
    });
}

fn may_never_end(ir: &Module<'_>, id: Value) -> bool {
    ir.as_control(id).is_some_and(|control| control.kind.is_loop())
        && ir.as_counted(id).is_none_or(|counted| !surely_ends(ir, &counted))
}

/// How many instructions at the start of the body of the loop `id` are its test.
fn length_of_test(ir: &Module<'_>, id: Value, body: &[Value]) -> usize {
    match body.iter().position(|&inner| ir.as_control(inner).is_some()) {
        Some(at) if ir.as_counted(id).is_some() || is_exit(ir, body[at]) => at + 1,
        _ => 0,
    }
}

/// Whether the instruction is an `if` that can only break.
fn is_exit(ir: &Module<'_>, id: Value) -> bool {
    let Some(control) = ir.as_control(id) else { return false };
    let stays_or_breaks = |side| matches!(ir.only_jump(side), Some((Jump::Yield | Jump::Break, _)));
    control.kind == ControlKind::If && control.blocks().all(stays_or_breaks)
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
    // The last step takes the index past the bound, and that value must fit too.
    let overshoot = bound + signed_step;

    if scalar.is_some_and(Scalar::is_float) {
        let floats = least_range::floats(precision);
        let fits = |value: f64| value.abs() < floats.limit;
        let farthest = start.abs().max(overshoot.abs());
        // A smaller step could be flushed to zero, or rounded away in the sum.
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
