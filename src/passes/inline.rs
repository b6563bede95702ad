//! Puts a function's code in place of its calls, where that makes the module smaller: if the
//! function is tiny, or has one call.
//!
//! ```text
//! float f(float x) {                       y = once {
//!     if (x < 0.0) return 0.0;      =>         if (a < 0.0) break 0.0;
//!     return sqrt(x);                          break sqrt(a);
//! }                                        };
//! y = f(a);
//! ```
//!
//! Tiny functions are copied, callees first, and the growth budget pays. A function with one call
//! is moved, callers first, so that each instruction is visited once. A function that returns from
//! inside a loop or `switch` stays, and so does a call in a loop's continuing block.

use super::Pass;
use crate::ir::{Block, Builder, ControlKind, Edit, Function, Jump, Module, Op, Table, Value};
use crate::lang::{Effects, Type};
use crate::source::{Id, Name};

pub(super) const PASS: Pass = Pass { name: "inline", run: |ir, _| run(ir) };

/// The most instructions, its `return` among them, in a function that is copied.
const MOST_COPIED: usize = 4;
/// Inlining nests no code deeper than this, which keeps the stack and the target's limits safe.
const MOST_DEPTH: u32 = 48;

const RETURN: Op = Op::Jump(Jump::Return);

fn run(ir: &mut Builder<'_>) -> bool {
    let copied = copy_tiny_functions(ir);
    // Copying has bound parameters to arguments, which must not hold for what follows.
    ir.end_pass();
    // A call in a function that nothing calls must not be counted.
    super::dead_functions::run(ir);
    move_single_calls(ir) | copied
}

/// What surrounds an instruction in its function.
#[derive(Clone, Copy, Default)]
struct Surroundings {
    depth: u32,
    in_loop_or_switch: bool,
    in_continuing: bool,
}

/// Visits each instruction of a block, at any depth, with what surrounds it.
fn survey(
    ir: &Module<'_>,
    block: Id<Block>,
    around: Surroundings,
    visit: &mut impl FnMut(Value, Surroundings),
) {
    for &id in ir.code(block) {
        visit(id, around);
        let Some(control) = ir.as_control(id) else { continue };
        for (position, block) in control.blocks().enumerate() {
            let is_continuing = control.kind.is_loop() && position == 1;
            let inner = Surroundings {
                depth: around.depth + 1,
                in_loop_or_switch: around.in_loop_or_switch || control.kind != ControlKind::If,
                in_continuing: around.in_continuing || is_continuing,
            };
            survey(ir, block, inner, visit);
        }
    }
}

/// In ESSL a read has its sampler's precision, and only a parameter can raise that.
fn widens_a_sampler(ir: &Module<'_>, call: Value, body: Id<Block>) -> bool {
    let mut pairs = ir.parameters(body).iter().zip(ir.arguments(call));
    ir.target.reads_at_sampler_precision
        && pairs.any(|(&parameter, &argument)| {
            ir.types.holds_opaque(ir[parameter].ty)
                && ir[parameter].precision > ir[argument].precision
        })
}

fn bind_parameters(ir: &mut Builder<'_>, call: Value, body: Id<Block>) {
    for at in 0..ir.arguments(call).len() {
        ir.replace(ir.parameters(body)[at], ir.arguments(call)[at]);
    }
}

fn copy_tiny_functions(ir: &mut Builder<'_>) -> bool {
    ir.rewrite(|ir, id| {
        let Op::Call(callee) = ir[id].op else { return Edit::Keep };
        let body = ir.functions[callee].body;
        let code = ir.blocks[body].code;
        let is_straight = |&id: &Value| match ir[id].op {
            Op::Jump(Jump::Return) | Op::Call(_) => true,
            op => !op.effects().contains(Effects::BRANCHES),
        };
        if code.len() > MOST_COPIED
            || !ir.code(body).iter().all(is_straight)
            || widens_a_sampler(ir, id, body)
            || !ir.afford(ir.size(body))
        {
            return Edit::Keep;
        }
        bind_parameters(ir, id, body);
        let result = ir.copy_until_jump(code).and_then(|exit| ir.arguments(exit).first().copied());
        result.map_or(Edit::Remove, |result| Edit::Replace(ir.resolve(result)))
    })
}

#[derive(Clone, Copy, Default)]
struct Facts {
    /// How many calls of the function there are.
    calls: u32,
    /// How deeply its own code nests.
    depth: u32,
    returns: u32,
    /// Such a `return` cannot become a `break`, which would leave only that loop or `switch`.
    returns_from_loop_or_switch: bool,
    /// How deep its code will stand, once it has been moved. It is 0 if the function stays.
    base: u32,
}

fn move_single_calls(ir: &mut Builder<'_>) -> bool {
    let mut facts = gather_facts(ir);
    let moved = choose_calls(ir, &mut facts);
    ir.call_order.retain(|function| facts[function.index()].base == 0);
    ir.rewrite(|ir, id| move_if_chosen(ir, id, &moved, &facts))
}

/// By function.
fn gather_facts(ir: &Module<'_>) -> Vec<Facts> {
    let mut facts = vec![Facts::default(); ir.functions.len()];
    for &function in &ir.call_order {
        survey(ir, ir.functions[function].body, Surroundings::default(), &mut |id, around| {
            if let Op::Call(callee) = ir[id].op {
                facts[callee.index()].calls += 1;
            }
            let own = &mut facts[function.index()];
            own.depth = own.depth.max(around.depth);
            own.returns += u32::from(ir[id].op == RETURN);
            own.returns_from_loop_or_switch |= ir[id].op == RETURN && around.in_loop_or_switch;
        });
    }
    facts
}

/// Marks the calls that their callee's code will replace, and sets the `base` of those callees.
fn choose_calls(ir: &Module<'_>, facts: &mut [Facts]) -> Table<bool> {
    let mut moved = Table::<bool>::new(ir);
    for &caller in ir.call_order.iter().rev() {
        survey(ir, ir.functions[caller].body, Surroundings::default(), &mut |id, around| {
            let Op::Call(callee) = ir[id].op else { return };
            let own = facts[callee.index()];
            // The `once` that it may need is a level too.
            let base = facts[caller.index()].base + around.depth + 1;
            let must_stay = own.returns_from_loop_or_switch
                || around.in_continuing
                || ir.is_root(callee)
                || widens_a_sampler(ir, id, ir.functions[callee].body);
            if own.calls == 1 && !must_stay && base + own.depth <= MOST_DEPTH {
                moved[id] = true;
                facts[callee.index()].base = base;
            }
        });
    }
    moved
}

fn turn_returns_into_breaks(ir: &mut Builder<'_>, body: Id<Block>, count: u32) {
    let mut returns = Vec::with_capacity(count as usize);
    ir.walk(body, &mut |id| {
        if ir[id].op == RETURN {
            returns.push(id);
        }
    });
    for id in returns {
        ir[id].op = Op::Jump(Jump::Break);
    }
}

fn move_if_chosen(ir: &mut Builder<'_>, id: Value, moved: &Table<bool>, facts: &[Facts]) -> Edit {
    let callee = match ir[id].op {
        Op::Call(callee) if moved[id] => callee,
        _ => return Edit::Keep,
    };
    let Function { body, result, precision, .. } = ir.functions[callee];
    turn_returns_into_breaks(ir, body, facts[callee.index()].returns);

    bind_parameters(ir, id, body);
    ir.rewrite_block(body, &mut |ir, id| move_if_chosen(ir, id, moved, facts));
    let result = (result != Type::VOID).then(|| ir.at(precision).phi(Name::EMPTY, result));
    let code = ir.blocks[body].code;
    let ends_in_return = ir[ir.final_jump(code)].op == Op::Jump(Jump::Break);
    // With no early way out, it needs no `once`.
    if facts[callee.index()].returns == 1 && ends_in_return {
        let exit = ir.splice(code);
        return ir.arguments(exit).first().map_or(Edit::Remove, |&value| Edit::Replace(value));
    }
    ir.once(Block::of(code), result.as_slice());
    result.map_or(Edit::Remove, Edit::Replace)
}
