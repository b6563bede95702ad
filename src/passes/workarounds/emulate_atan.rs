//! Does without `atan(y, x)`, which some of NVIDIA's GL drivers get wrong.
//!
//! ```text
//! atan(y, x)     =>     x == 0.0 ? sign(y) * (PI / 2)
//!                                : atan(y / x) + (x > 0.0 ? 0.0 : y < 0.0 ? -PI : PI)
//! ```

use std::f32::consts::{FRAC_PI_2, PI};

use super::replace_outside_subscripts;
use crate::ir::{Builder, Op, Value};
use crate::lang::{BinaryOp, Builtin, Precision};
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "emulate-atan", run: |ir, context| context.workarounds.emulate_atan && run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    replace_outside_subscripts(
        ir,
        |found| found.op == Op::Builtin(Builtin::Atan) && found.arguments.len() == 2,
        angles,
    )
}

/// It goes component by component, since ESSL 1.00 cannot select among those of a vector.
fn angles(ir: &mut Builder<'_>, id: Value) -> Value {
    let original = ir[id];
    let [y, x] = ir.operands(id);
    if original.ty.is_scalar() {
        return angle(ir, y, x, original.precision);
    }
    let mut components = Vec::new();
    for at in 0..original.ty.rows().into() {
        let [y, x] = [y, x].map(|vector| ir.part(vector, at));
        components.push(angle(ir, y, x, original.precision));
    }
    ir.at(original.precision).emit(Op::Construct, original.ty, &components)
}

fn angle(ir: &mut Builder<'_>, y: Value, x: Value, precision: Option<Precision>) -> Value {
    let [zero, quarter_turn, half_turn, half_turn_back] =
        [0.0, FRAC_PI_2, PI, -PI].map(|number| ir.float(number));

    // The quotient can be far beyond the range of `lowp` and `mediump`.
    let slope = ir.at(Some(Precision::High)).binary(BinaryOp::Divide, y, x);
    let in_right_half = ir.builtin(Builtin::Atan, &[slope]);

    let is_right = ir.at(precision).binary(BinaryOp::Greater, x, zero);
    let is_below = ir.binary(BinaryOp::Less, y, zero);
    let to_left_half = ir.select(is_below, half_turn_back, half_turn);
    let correction = ir.select(is_right, zero, to_left_half);
    let off_y_axis = ir.binary(BinaryOp::Add, in_right_half, correction);

    let is_on_y_axis = ir.binary(BinaryOp::Equal, x, zero);
    let side = ir.builtin(Builtin::Sign, &[y]);
    let along_y_axis = ir.binary(BinaryOp::Multiply, side, quarter_turn);
    ir.select(is_on_y_axis, along_y_axis, off_y_axis)
}
