//! The walk that decides which values wait for their use. It goes in the order that the code runs.

use super::{Expression, Facts, Form, Schedule, is_precise};
use crate::ir::{Access, Block, CallEffects, Control, ControlKind, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Effects, HAS_NATIVE_SPECS, Type};
use crate::passes::for_glsl::TextRules;
use crate::passes::for_glsl::spell_out_copies::is_copied_in_parts;
use crate::source::Id;

/// The tallest expression that is built. Compilers have limits, and so has our stack.
const TALLEST: u8 = 24;
/// The same for a chain of `?:`, `&&` or `||`, which would nest twice as deep as statements.
const TALLEST_CHAIN: u8 = 240;

/// It reads memory that a side effect may change.
const READS_MEMORY: Effects = Effects::READS_PLACES;
const TAKES_DERIVATIVES: Effects = Effects::NEEDS_NEIGHBOURS;
/// It loads what other invocations may write.
const SEES_OTHERS: Effects = Effects::ACTS;
/// With one of these, it may not be printed where it might be skipped.
const MUST_RUN: Effects = TAKES_DERIVATIVES.union(SEES_OTHERS);

/// `schedule` has the count of each value's uses.
#[inline]
pub(super) fn settle(ir: &Module<'_>, rules: &TextRules<'_>, schedule: Schedule) -> Schedule {
    let mut scheduler = Scheduler {
        ir,
        rules,
        calls: CallEffects::of(ir),
        schedule,
        side_effects: 0,
        last_with_side_effect: None,
        seeing_others: Vec::new(),
        tallest: 0,
    };
    for body in ir.bodies() {
        scheduler.block(body);
    }
    Schedule { tallest: scheduler.tallest.into(), ..scheduler.schedule }
}

struct Scheduler<'a> {
    ir: &'a Module<'a>,
    rules: &'a TextRules<'a>,
    calls: CallEffects,
    schedule: Schedule,
    /// How many side effects the walk has passed.
    side_effects: u32,
    /// The latest of them that may give a value, such as a call.
    last_with_side_effect: Option<Value>,
    /// The values with [`SEES_OTHERS`] that may still be waiting.
    seeing_others: Vec<Value>,
    tallest: u8,
}

impl Scheduler<'_> {
    /// Gives what holds for the arguments of its jump.
    fn block(&mut self, block: Id<Block>) -> Expression {
        let ir = self.ir;
        let code = ir.code(block);
        for (position, &id) in code.iter().enumerate() {
            if self.schedule.form(id) == Form::Path {
                continue;
            }
            let expression = self.take_arguments(id, block);
            match ir[id].op {
                Op::Control(control) => self.control(id, ir.controls[control], block, expression),
                // It is printed as an assignment to some components of a variable.
                Op::Insert(_) => {}
                Op::Local(_) => self.nest_right_side(id, expression, &code[..position]),
                Op::Store => {
                    self.nest_right_side(id, expression, &code[..position]);
                    self.side_effects += 1;
                }
                Op::Jump(jump) => {
                    if jump == Jump::Return {
                        self.nest_right_side(id, expression, &code[..position]);
                    }
                    return expression;
                }
                _ => self.operation(id, block, expression),
            }
        }
        Expression::default()
    }

    #[inline(always)]
    fn operation(&mut self, id: Value, block: Id<Block>, mut expression: Expression) {
        let effects = self.ir[id].op.effects();
        if effects.intersects(Effects::SIDE_EFFECTS) && self.calls.has_side_effects(self.ir, id) {
            self.side_effects += 1;
            self.last_with_side_effect = Some(id);
            return;
        }
        if !effects.is_empty() {
            expression.effects |= effects & TAKES_DERIVATIVES;
            if self.ir.reads_changing_memory(id) {
                expression.effects |= READS_MEMORY;
                if HAS_NATIVE_SPECS && self.sees_others(id) {
                    expression.effects |= SEES_OTHERS;
                    self.stop_waiting_to_see_others();
                }
            }
        }
        if !is_precise(self.ir, id) {
            self.wait(id, block, expression);
        }
    }

    #[inline]
    fn sees_others(&self, id: Value) -> bool {
        self.rules.has_common_memory
            && match self.ir[id].op {
                Op::Load => self.ir.access_of_arguments(id).contains(Access::CHANGED_BY_OTHERS),
                // The callee may have such a load.
                op => matches!(op, Op::Call(_)),
            }
    }

    #[cold]
    fn stop_waiting_to_see_others(&mut self) {
        for value in self.seeing_others.drain(..) {
            self.schedule.facts[value].waits_in = None;
        }
    }

    /// What has a side effect may be the whole right side of the very next statement, and no more:
    /// `x = f();`. Nothing else in that statement may read memory.
    #[inline]
    fn nest_right_side(&mut self, statement: Value, rest: Expression, before: &[Value]) {
        if let Some(effect) = self.last_with_side_effect.take()
            && !rest.effects.contains(READS_MEMORY)
            && self.ir.arguments(statement).last() == Some(&effect)
            && self.schedule.is_used_once(effect)
            && before.iter().rfind(|&&id| self.schedule.form(id) != Form::Path) == Some(&effect)
        {
            self.schedule.set_form(effect, Form::Nested);
        }
    }

    /// Has a value with no side effect wait for its use, if it has just one.
    #[inline]
    fn wait(&mut self, value: Value, block: Id<Block>, expression: Expression) {
        let facts = &mut self.schedule.facts[value];
        let sees_others = HAS_NATIVE_SPECS && expression.effects.contains(SEES_OTHERS);
        match facts.uses {
            0 if !sees_others => facts.form = Form::Nested,
            1 => {
                if sees_others {
                    self.seeing_others.push(value);
                }
                facts.waits_in = Some(block);
                facts.side_effects_before = self.side_effects;
                facts.expression = expression;
            }
            _ => {}
        }
    }

    /// Nests in `user` the arguments that could wait until here.
    #[inline(always)]
    fn take_arguments(&mut self, user: Value, block: Id<Block>) -> Expression {
        let mut whole = Expression::default();
        for &argument in self.ir.arguments(user) {
            let facts = &mut self.schedule.facts[argument];
            let part = facts.expression;
            if facts.waits_in == Some(block) {
                let is_plainly_free = facts.side_effects_before == self.side_effects
                    && part.height < TALLEST
                    && !part.effects.intersects(MUST_RUN);
                if is_plainly_free {
                    facts.form = Form::Nested;
                    whole.include(part);
                } else if self.can_nest(argument, user) {
                    self.schedule.set_form(argument, Form::Nested);
                    whole.include(part);
                }
            } else if facts.form == Form::Path {
                whole.include(self.take_parts(argument, block));
            }
        }
        self.tallest = self.tallest.max(whole.height);
        whole.height = whole.height.saturating_add(1);
        whole
    }

    /// Kept out of line, so that [`Self::take_arguments`] is not recursive and can be inlined.
    #[inline(never)]
    fn take_parts(&mut self, path: Value, block: Id<Block>) -> Expression {
        self.take_arguments(path, block)
    }

    /// The whole rule, for a value that has waited until its one use.
    #[inline(never)]
    fn can_nest(&self, value: Value, user: Value) -> bool {
        let ir = self.ir;
        let Facts { expression, side_effects_before, .. } = self.schedule.facts[value];
        if expression.effects.contains(READS_MEMORY) && side_effects_before != self.side_effects {
            return false;
        }
        // These evaluate only their first argument for sure.
        let may_skip = matches!(ir[user].op, Op::Select | Op::Binary(BinaryOp::And | BinaryOp::Or));
        if expression.effects.intersects(MUST_RUN) && may_skip && ir.arguments(user)[0] != value {
            return false;
        }
        let lengthens_chain = ir[user].op == Op::Jump(Jump::Yield)
            && (ir[value].op == Op::Select || self.schedule.conditional_of(value).is_some());
        expression.height < if lengthens_chain { TALLEST_CHAIN } else { TALLEST }
    }

    #[inline(never)]
    fn control(&mut self, id: Value, control: Control, block: Id<Block>, condition: Expression) {
        let ir = self.ir;
        let mut whole = condition;
        for inner in control.blocks() {
            whole.include(self.block(inner));
        }
        // Not every language has `?:` on arrays and structs.
        if let (ControlKind::If, &[result]) = (control.kind, &ir.values[control.results])
            && !ir[result].ty.is_compound()
            && control.blocks().all(|side| self.only_yields(side))
        {
            self.schedule.conditionals.insert(result, id);
            return self.wait(result, block, whole);
        }

        let mut phis = control.results.len();
        if control.kind.is_loop() {
            let is_counted = ir.as_counted(id).is_some();
            phis += control.blocks().map(|inner| ir.parameters(inner).len()).sum::<usize>();
            phis -= usize::from(is_counted);
            if !is_counted && !self.step_fits_header(control) {
                self.schedule.loops_with_long_steps.push(id);
            }
        }
        self.schedule.has_phis_to_remove |= phis > 0;
    }

    fn only_yields(&self, side: Id<Block>) -> bool {
        let ir = self.ir;
        let Some((&jump, rest)) = ir.code(side).split_last() else { return false };
        ir[jump].op == Op::Jump(Jump::Yield)
            && rest.iter().all(|&id| self.schedule.is_silent(ir, id))
    }

    /// A header has room for stores and calls, and none for declarations or for filling phis.
    fn step_fits_header(&self, control: Control) -> bool {
        let ir = self.ir;
        let Some((_jump, step)) = ir.code(control.block(1)).split_last() else { return true };
        // With nothing else to the step, each `continue` fills the phis itself.
        if step.is_empty() {
            return true;
        }
        let is_expression = |id: Value| match (ir[id].op, ir.arguments(id)) {
            (Op::Store, &[_, value]) => !is_copied_in_parts(ir, value, self.rules),
            (Op::Control(_), _) => false,
            _ => ir[id].ty == Type::VOID,
        };
        ir.parameters(control.block(0)).is_empty()
            && step.iter().all(|&id| self.schedule.is_silent(ir, id) || is_expression(id))
    }
}
