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

use self::shortfalls::Shortfall;
use crate::ir::{Builder, Control, Edit, Instruction, Module, Op, Value};
use crate::lang::{BinaryOp, Feature, Precision};
use crate::passes::Pass;
use crate::passes::least_range::is_narrow;
use crate::source::{Map, Name, Set};

pub(super) const PASS: Pass = Pass { name: "keep-precision", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.instructions.iter().any(|(_, instruction)| is_narrow(instruction.precision)) {
        return false;
    }
    let shortfalls = shortfalls::find(ir);
    if shortfalls.is_empty() {
        return false;
    }
    let (headers, subscripts) = (loop_headers(ir), index_expressions(ir));
    let mut constants = PreciseConstants::default();
    ir.rewrite(|ir, id| {
        let Some(&Shortfall { at, wanted }) = shortfalls.get(&id) else { return Edit::Keep };
        let at = if headers.contains(&id) { 1 } else { at };
        let operand = ir.arguments(id)[at];
        let ty = ir[operand].ty;
        let wide = if !headers.contains(&id) && !subscripts.contains(&id) {
            let variable = ir.at(Some(wanted)).local(Name::EMPTY, ty, Some(operand));
            ir.load(variable)
        } else if ir[operand].op.is_constant() {
            constants.get(ir, operand, wanted)
        } else {
            let zero = ir.zero(ty);
            let zero = constants.get(ir, zero, wanted);
            ir.at(Some(wanted)).binary(BinaryOp::Add, operand, zero)
        };
        let arguments = ir[id].arguments;
        ir.values[arguments][at] = wide;
        Edit::Keep
    });
    true
}

#[derive(Default)]
struct PreciseConstants(Map<(Value, Precision), Value>);

impl PreciseConstants {
    fn get(&mut self, ir: &mut Builder<'_>, constant: Value, precision: Precision) -> Value {
        let precise = Instruction { precision: Some(precision), ..ir[constant] };
        *self.0.entry((constant, precision)).or_insert_with(|| ir.instructions.push(precise))
    }
}

/// The test and the step of each counted loop. The second operand of each is a constant.
fn loop_headers(ir: &Module<'_>) -> Set<Value> {
    let mut headers = Set::default();
    ir.walk_all(|id| {
        if ir.as_counted(id).is_some() {
            let blocks = ir.as_control(id).into_iter().flat_map(Control::blocks);
            headers.extend(blocks.map(|block| ir.code(block)[0]));
        }
    });
    headers
}

/// The instructions of the subscripts that Appendix A allows only loop indices and constants in.
fn index_expressions(ir: &Module<'_>) -> Set<Value> {
    let mut found = Set::default();
    if ir.features.has(Feature::AnySubscripts) {
        return found;
    }
    let (expressions, mut pending) = (ir.index_expressions(), Vec::new());
    ir.walk_all(|id| {
        if matches!(ir[id].op, Op::Access | Op::Extract) {
            pending.push(ir.arguments(id)[1]);
        }
    });
    while let Some(value) = pending.pop() {
        let Some(expression) = expressions[value] else { continue };
        for user in ir.users_within(expression) {
            if found.insert(user) {
                pending.extend(ir.arguments(user));
            }
        }
    }
    found
}
