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
const TINY: usize = 4;
/// Inlining nests no code deeper than this, which keeps the stack and the target's limits safe.
const DEEPEST: u32 = 48;

const RETURN: Op = Op::Jump(Jump::Return);

fn run(ir: &mut Builder<'_>) -> bool {
    let copied = copy_tiny_functions(ir);
    ir.end_pass();
    super::dead_functions::run(ir);
    move_single_calls(ir) | copied
}

/// What surrounds an instruction in its function.
#[derive(Clone, Copy, Default)]
struct Setting {
    depth: u32,
    owns_breaks: bool,
    in_continuing: bool,
}

fn survey(ir: &Module<'_>, block: Id<Block>, at: Setting, visit: &mut impl FnMut(Value, Setting)) {
    for &id in ir.code(block) {
        visit(id, at);
        let Some(control) = ir.as_control(id) else { continue };
        for (position, block) in control.blocks().enumerate() {
            let is_loop = matches!(control.kind, ControlKind::Loop { .. });
            let inner = Setting {
                depth: at.depth + 1,
                owns_breaks: at.owns_breaks || control.kind != ControlKind::If,
                in_continuing: at.in_continuing || is_loop && position == 1,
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
            ir.types.contents(ir[parameter].ty).samplers > 0
                && ir[parameter].precision > ir[argument].precision
        })
}

fn bind_parameters(ir: &mut Builder<'_>, call: Value, body: Id<Block>) {
    for at in 0..ir.arguments(call).len() {
        let (parameter, argument) = (ir.parameters(body)[at], ir.arguments(call)[at]);
        ir.replace(parameter, argument);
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
        if code.len() > TINY
            || !ir.code(body).iter().all(is_straight)
            || widens_a_sampler(ir, id, body)
            || !ir.afford(ir.size(body))
        {
            return Edit::Keep;
        }
        bind_parameters(ir, id, body);
        let result = ir.copy_until_jump(code).and_then(|it| ir.arguments(it).first().copied());
        result.map_or(Edit::Remove, |result| Edit::Replace(ir.resolve(result)))
    })
}

#[derive(Clone, Copy, Default)]
struct Facts {
    calls: u32,
    depth: u32,
    returns: u32,
    returns_from_inside: bool,
    /// How deep its code will stand, once it has been moved.
    base: u32,
}

fn move_single_calls(ir: &mut Builder<'_>) -> bool {
    let mut facts = vec![Facts::default(); ir.functions.len()];
    for &function in &ir.call_order {
        survey(ir, ir.functions[function].body, Setting::default(), &mut |id, setting| {
            if let Op::Call(callee) = ir[id].op {
                facts[callee.index()].calls += 1;
            }
            let own = &mut facts[function.index()];
            own.depth = own.depth.max(setting.depth);
            own.returns += u32::from(ir[id].op == RETURN);
            own.returns_from_inside |= ir[id].op == RETURN && setting.owns_breaks;
        });
    }
    let mut moved = Table::<bool>::new(ir);
    for &caller in ir.call_order.iter().rev() {
        survey(ir, ir.functions[caller].body, Setting::default(), &mut |id, setting| {
            let Op::Call(callee) = ir[id].op else { return };
            let (own, base) =
                (facts[callee.index()], facts[caller.index()].base + setting.depth + 1);
            let must_stay = own.returns_from_inside
                || setting.in_continuing
                || ir.is_root(callee)
                || widens_a_sampler(ir, id, ir.functions[callee].body);
            if own.calls == 1 && !must_stay && base + own.depth <= DEEPEST {
                (moved[id], facts[callee.index()].base) = (true, base);
            }
        });
    }
    ir.call_order.retain(|id| facts[id.index()].base == 0);
    ir.rewrite(|ir, id| move_if_chosen(ir, id, &moved, &facts))
}

fn move_if_chosen(ir: &mut Builder<'_>, id: Value, moved: &Table<bool>, facts: &[Facts]) -> Edit {
    let (Op::Call(callee), true) = (ir[id].op, moved[id]) else { return Edit::Keep };
    let Function { body, result, precision, .. } = ir.functions[callee];
    let mut returns = Vec::with_capacity(facts[callee.index()].returns as usize);
    ir.walk(body, &mut |id| returns.extend((ir[id].op == RETURN).then_some(id)));
    returns.into_iter().for_each(|id| ir[id].op = Op::Jump(Jump::Break));

    bind_parameters(ir, id, body);
    ir.rewrite_block(body, &mut |ir, id| move_if_chosen(ir, id, moved, facts));
    let result = (result != Type::VOID).then(|| ir.at(precision).phi(Name::EMPTY, result));
    let code = ir.blocks[body].code;
    let ends_in_return = ir[ir.item(code, code.len() - 1)].op == Op::Jump(Jump::Break);
    if facts[callee.index()].returns == 1 && ends_in_return {
        let exit = ir.splice(code);
        return ir.arguments(exit).first().map_or(Edit::Remove, |&it| Edit::Replace(it));
    }
    ir.once(Block::of(code), result.as_slice());
    result.map_or(Edit::Remove, Edit::Replace)
}
