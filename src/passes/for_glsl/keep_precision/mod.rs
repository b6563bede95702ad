//! Widens an operand where ESSL would otherwise compute at less than the source's precision.
//!
//! In the IR an operation has a precision of its own. In text it has that of its most precise
//! operand, and a literal has none, so the text falls short once a constant has been folded or a
//! variable replaced by its value.
//!
//! ```text
//! const highp float K = 1e6;                 highp float wide = x;
//! mediump float x; ... x * K          =>     ... wide * 1e6
//! ```
//!
//! A loop's header and an ESSL 1.00 subscript can have no such variable. They get a constant that
//! has a precision, which is printed by name.

mod shortfalls;

use self::shortfalls::{Shortfall, Shortfalls};
use super::subscripts::Subscripts;
use crate::ir::{Builder, Edit, Instruction, Value};
use crate::lang::{BinaryOp, Precision};
use crate::passes::Pass;
use crate::passes::least_range::is_narrow;
use crate::source::{Map, Name};

/// Where the test and the step of a counted loop have their constant.
const HEADER_CONSTANT: usize = 1;

pub(super) const PASS: Pass = Pass { name: "keep-precision", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.instructions.iter().any(|(_, instruction)| is_narrow(instruction.precision)) {
        return false;
    }
    let shortfalls = Shortfalls::of(ir);
    if shortfalls.bodies.is_empty() {
        return false;
    }
    let subscripts = Subscripts::of(ir);
    let mut constants = PreciseConstants::default();
    for &body in &shortfalls.bodies {
        ir.rewrite_block(body, &mut |ir, id| {
            let Some(&Shortfall { position, wanted }) = shortfalls.by_user.get(&id) else {
                return Edit::Keep;
            };
            let in_header = shortfalls.loop_headers.contains(&id);
            let position = if in_header { HEADER_CONSTANT } else { position };
            let operand = ir.arguments(id)[position];
            let wide = if in_header || subscripts.users.contains(&id) {
                constants.widen(ir, operand, wanted)
            } else {
                let ty = ir[operand].ty;
                let variable = ir.at(Some(wanted)).local(Name::EMPTY, ty, Some(operand));
                ir.load(variable)
            };
            let arguments = ir[id].arguments;
            ir.values[arguments][position] = wide;
            Edit::Keep
        });
    }
    true
}

#[derive(Default)]
struct PreciseConstants(Map<(Value, Precision), Value>);

impl PreciseConstants {
    /// What is not a constant itself has a precise zero added to it.
    fn widen(&mut self, ir: &mut Builder<'_>, operand: Value, precision: Precision) -> Value {
        if ir[operand].op.is_constant() {
            return self.get(ir, operand, precision);
        }
        let ty = ir[operand].ty;
        let zero = ir.zero(ty);
        let precise_zero = self.get(ir, zero, precision);
        ir.at(Some(precision)).binary(BinaryOp::Add, operand, precise_zero)
    }

    fn get(&mut self, ir: &mut Builder<'_>, constant: Value, precision: Precision) -> Value {
        let precise = Instruction { precision: Some(precision), ..ir[constant] };
        *self.0.entry((constant, precision)).or_insert_with(|| ir.instructions.push(precise))
    }
}
