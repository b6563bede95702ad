//! Removes branches that are certain, or cheaper to run than to skip.
//!
//! ```text
//! if (true) { a(); } else { b(); }                    =>     a();
//! switch (2) { case 1: a(); case 2: b(); break; }     =>     b();
//! x = if (c) { yield y * 2.0 } else { yield y };      =>     x = c ? y * 2.0 : y;
//! ```
//!
//! Only plain arithmetic is run needlessly: never a texture read or a derivative.

use super::Pass;
use crate::ir::{Block, Builder, Control, ControlKind, Edit, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, ScalarKind, UnaryOp};
use crate::source::List;

pub(super) const PASS: Pass = Pass { name: "fold-branches", run: |ir, _| run(ir) };

/// The most instructions and results that an `if` may have to be flattened.
const MOST_FLATTENED: usize = 6;

fn run(ir: &mut Builder<'_>) -> bool {
    ir.rewrite(|ir, id| {
        let Some(control) = ir.as_control(id) else { return Edit::Keep };
        let constant = ir.arguments(id).first().and_then(|&tested| ir.scalar(tested));
        match (control.kind, constant) {
            (ControlKind::If, Some(condition)) => {
                let taken = control.block(if condition.as_bool() { 0 } else { 1 });
                replace_with_code(ir, ir.blocks[taken].code, control, Jump::Yield)
            }
            (ControlKind::If, None) => simplify_if(ir, id, control),
            (ControlKind::Switch, Some(selector)) => fold_switch(ir, control, selector),
            _ => Edit::Keep,
        }
    })
}

/// Puts `code` in place of a control instruction. `exit` is the jump that goes to after that.
fn replace_with_code(
    ir: &mut Builder<'_>,
    code: List<Value>,
    control: Control,
    exit: Jump,
) -> Edit {
    let jump = ir.splice(code);
    if ir[jump].op != Op::Jump(exit) {
        // It leaves the code around too, so nothing will read the results.
        ir.copy(jump);
        return Edit::Remove;
    }
    for at in 0..control.results.len() {
        ir.replace(ir.item(control.results, at), ir.arguments(jump)[at]);
    }
    Edit::Remove
}

/// For an `if` whose condition is not known.
fn simplify_if(ir: &mut Builder<'_>, id: Value, control: Control) -> Edit {
    let [condition] = ir.operands(id);
    let then = ir.blocks[control.block(0)];
    let otherwise = ir.blocks[control.block(1)];
    if can_flatten(ir, control) {
        let then_jump = ir.splice(then.code);
        let otherwise_jump = ir.splice(otherwise.code);
        for at in 0..control.results.len() {
            let result = ir.item(control.results, at);
            let if_true = ir.arguments(then_jump)[at];
            let if_false = ir.arguments(otherwise_jump)[at];
            let precision = ir[result].precision;
            let picked = ir.at(precision).select(condition, if_true, if_false);
            ir.replace(result, picked);
        }
        return Edit::Remove;
    }
    // Swapping the sides saves the negation.
    if ir[condition].op == Op::Unary(UnaryOp::Not) {
        let [opposite] = ir.operands(condition);
        let results = ir.values[control.results].to_vec();
        ir.control(ControlKind::If, &[opposite], &[otherwise, then], &results);
        return Edit::Remove;
    }
    Edit::Keep
}

fn can_flatten(ir: &Module<'_>, control: Control) -> bool {
    let is_cheap = |&id: &Value| match ir[id].op {
        Op::Jump(Jump::Yield) => true,
        _ if !ir.can_run_needlessly(id) => false,
        // The branch may be all that keeps a divisor, a shift or an index in range.
        Op::Binary(BinaryOp::Divide) => ir[id].ty.is_made_of(ScalarKind::Float),
        Op::Binary(op) => !op.needs_integers(),
        Op::Access | Op::Extract => ir.integer(ir.arguments(id)[1]).is_some(),
        Op::Builtin(_) => false,
        Op::Load => !ir[id].ty.is_compound(),
        _ => true,
    };
    let results = &ir.values[control.results];
    let then = ir.code(control.block(0));
    let otherwise = ir.code(control.block(1));
    let can_be_selected = |&result: &Value| ir[result].ty.is_scalar() || ir[result].ty.is_vector();
    // Each side has its jump.
    results.len() + then.len() + otherwise.len() <= MOST_FLATTENED + 2
        && results.iter().all(can_be_selected)
        && then.iter().all(is_cheap)
        && otherwise.iter().all(is_cheap)
}

/// Keeps only the case that `selector` picks, and those that it falls into.
fn fold_switch(ir: &mut Builder<'_>, control: Control, selector: Bits) -> Edit {
    let labelled = |label| control.blocks().position(|block| ir.blocks[block].label == label);
    let first = labelled(Some(selector)).or(labelled(None)).unwrap_or(0);
    let mut code = Vec::new();
    // A `break` inside an `if` needs a `once` to leave.
    let mut breaks_early = false;
    for block in control.blocks().skip(first) {
        // The jump by which the case before falls into this one.
        code.pop();
        code.extend_from_slice(ir.code(block));
        for &id in ir.code(block) {
            ir.for_each_break_out_of(id, &mut |_, _| breaks_early = true);
        }
        if code.last().is_some_and(|&jump| ir[jump].op != Op::Jump(Jump::Yield)) {
            break;
        }
    }
    // It is such a `once` already.
    if breaks_early && control.blocks().len() == 1 {
        return Edit::Keep;
    }
    let code = ir.list(&code);
    if !breaks_early {
        return replace_with_code(ir, code, control, Jump::Break);
    }
    let results = ir.values[control.results].to_vec();
    ir.once(Block::of(code), &results);
    Edit::Remove
}
