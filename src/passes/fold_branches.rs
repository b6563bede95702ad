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
        match (control.kind, ir.arguments(id).first().and_then(|&it| ir.scalar(it))) {
            (ControlKind::If, Some(holds)) => {
                let code = ir.blocks[control.block(usize::from(!holds.as_bool()))].code;
                take(ir, code, control, Jump::Yield)
            }
            (ControlKind::If, None) => branch(ir, id, control),
            (ControlKind::Switch, Some(selector)) => switch(ir, control, selector),
            _ => Edit::Keep,
        }
    })
}

/// Puts `code` in place of a control instruction. `exit` is the jump that goes to after that.
fn take(ir: &mut Builder<'_>, code: List<Value>, control: Control, exit: Jump) -> Edit {
    let jump = ir.splice(code);
    if ir[jump].op != Op::Jump(exit) {
        ir.copy(jump);
        return Edit::Remove;
    }
    for at in 0..control.results.len() {
        ir.replace(ir.item(control.results, at), ir.arguments(jump)[at]);
    }
    Edit::Remove
}

fn branch(ir: &mut Builder<'_>, id: Value, control: Control) -> Edit {
    let ([condition], sides) = (ir.operands(id), [0, 1].map(|at| ir.blocks[control.block(at)]));
    if can_flatten(ir, control) {
        let jumps = sides.map(|side| ir.splice(side.code));
        for at in 0..control.results.len() {
            let (result, [yes, no]) =
                (ir.item(control.results, at), jumps.map(|it| ir.arguments(it)[at]));
            let precision = ir[result].precision;
            let picked = ir.at(precision).select(condition, yes, no);
            ir.replace(result, picked);
        }
        return Edit::Remove;
    }
    if ir[condition].op == Op::Unary(UnaryOp::Not) {
        let ([opposite], results) = (ir.operands(condition), ir.values[control.results].to_vec());
        ir.control(ControlKind::If, &[opposite], &[sides[1], sides[0]], &results);
        return Edit::Remove;
    }
    Edit::Keep
}

fn can_flatten(ir: &Module<'_>, control: Control) -> bool {
    let is_cheap = |&id: &Value| match ir[id].op {
        Op::Jump(Jump::Yield) => true,
        _ if !ir.can_run_needlessly(id) => false,
        Op::Binary(BinaryOp::Divide) => ir[id].ty.is_made_of(ScalarKind::Float),
        Op::Binary(op) => !op.needs_integers(),
        Op::Access | Op::Extract => ir.integer(ir.arguments(id)[1]).is_some(),
        Op::Builtin(_) => false,
        Op::Load => !ir[id].ty.is_compound(),
        _ => true,
    };
    let (results, code) =
        (&ir.values[control.results], [0, 1].map(|at| ir.code(control.block(at))));
    // Each side has its jump.
    results.len() + code[0].len() + code[1].len() <= MOST_FLATTENED + 2
        && results.iter().all(|&it| ir[it].ty.is_scalar() || ir[it].ty.is_vector())
        && code.iter().all(|code| code.iter().all(is_cheap))
}

fn switch(ir: &mut Builder<'_>, control: Control, selector: Bits) -> Edit {
    let labelled = |label| control.blocks().position(|block| ir.blocks[block].label == label);
    let first = labelled(Some(selector)).or(labelled(None)).unwrap_or(0);
    let (mut code, mut breaks_early) = (Vec::new(), false);
    for block in control.blocks().skip(first) {
        code.pop();
        code.extend_from_slice(ir.code(block));
        for &id in ir.code(block) {
            ir.for_each_break_out_of(id, &mut |_, _| breaks_early = true);
        }
        if code.last().is_some_and(|&jump| ir[jump].op != Op::Jump(Jump::Yield)) {
            break;
        }
    }
    if breaks_early && control.blocks().len() == 1 {
        return Edit::Keep;
    }
    let code = ir.list(&code);
    if !breaks_early {
        return take(ir, code, control, Jump::Break);
    }
    let results = ir.values[control.results].to_vec();
    ir.once(Block::of(code), &results);
    Edit::Remove
}
