//! Turns a `switch` in which code falls through into a run of `if`s, as WGSL has no such thing.
//!
//! ```text
//! switch (n) {                      once {
//!     case 1: a();           =>         if (n == 1) a();
//!     default: b(); break;              if (n == 1 || !(n == 1)) { b(); break; }
//! }                                 }
//! ```

use crate::ir::{Block, Builder, Control, ControlKind, Edit, Jump, Landmark, Op, Value};
use crate::lang::{BinaryOp, UnaryOp};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "remove-fall-through", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::SWITCH)
        && ir.rewrite(|ir, id| match ir.as_control(id) {
            Some(switch) if ir.falls_through(switch) => {
                add_as_ifs(ir, id, switch);
                Edit::Remove
            }
            _ => Edit::Keep,
        })
}

fn add_as_ifs(ir: &mut Builder<'_>, id: Value, switch: Control) {
    let [selector] = ir.operands(id);
    let open = ir.open();
    let tests = test_labels(ir, selector, switch);
    let is_default = none_of(ir, &tests);
    // When the case before runs, if it falls into this one.
    let mut falls_in = None;
    for (case, test) in switch.blocks().zip(tests) {
        let is_picked = test.unwrap_or(is_default);
        let runs = match falls_in {
            Some(earlier) => ir.binary(BinaryOp::Or, earlier, is_picked),
            None => is_picked,
        };
        let code = ir.blocks[case].code;
        let skip = ir.bare(Jump::Yield, &[]);
        let falls_out = ir[ir.final_jump(code)].op == Op::Jump(Jump::Yield);
        falls_in = falls_out.then_some(runs);
        let is_only_a_label = falls_out && code.len() == 1;
        if !is_only_a_label {
            ir.control(ControlKind::If, &[runs], &[Block::of(code), skip], &[]);
        }
    }
    let block = ir.close(open, Jump::Break, &[]);
    ir.once(block, &[]);
}

/// For each case, whether the selector equals its label. The default has no test.
fn test_labels(ir: &mut Builder<'_>, selector: Value, switch: Control) -> Vec<Option<Value>> {
    let ty = ir[selector].ty;
    let test = |case| {
        let label = ir.blocks[case].label?;
        let label = ir.constant(ty, &[label]);
        Some(ir.binary(BinaryOp::Equal, selector, label))
    };
    switch.blocks().map(test).collect()
}

fn none_of(ir: &mut Builder<'_>, tests: &[Option<Value>]) -> Value {
    let tests = tests.iter().flatten().copied();
    let any = tests.reduce(|so_far, test| ir.binary(BinaryOp::Or, so_far, test));
    let any = any.unwrap_or_else(|| ir.bool(false));
    ir.unary(UnaryOp::Not, any)
}
