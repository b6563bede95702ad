//! Which values are printed inside their users, and which get a statement of their own. It only
//! decides how the program is spelled, and changes nothing.
//!
//! ```text
//! a = load x                           float _1 = x;       a store comes before its use
//! store x, 0.0                         x = 0.0;
//! b = mul a, 2.0            =>         y = _1 * 2.0;       `b` waits for its one use
//! store y, b
//! ```
//!
//! A value with one use, in its own block, waits for that use. It may not wait past a side effect
//! if it reads memory, nor into one side of `?:`, `&&` or `||` if it takes derivatives. What has a
//! side effect itself is printed once, and in its turn. So is a load of what other invocations may
//! write: it waits past no other such load, and is printed even if nothing uses it.
//!
//! The schedule is made while the IR still has all its phis, since a phi never changes and the
//! variable that replaces it does. The passes that follow give a form to each value that they add.

use super::TextRules;
use super::spell_out_copies::is_copied_in_parts;
use super::subscripts::Subscripts;
use crate::ir::{
    Access, Block, CallEffects, Control, ControlKind, Function, Jump, Landmark, Module, Op, Table,
    Value,
};
use crate::lang::{BinaryOp, Effects, HAS_NATIVE_SPECS, ScalarKind, Type};
use crate::source::{Id, Map, Set};

/// The tallest expression that is built. Compilers have limits, and so has our stack.
const TALLEST: u8 = 24;
/// The same for a chain of `?:`, `&&` or `||`, which would nest twice as deep as statements.
const TALLEST_CHAIN: u8 = 240;

/// Where an instruction is printed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// Where it stands. If its value is used, that is kept in a variable.
    #[default]
    Statement,
    /// Inside whatever uses it, and nowhere if nothing does.
    Nested,
    /// Again at each use, since it only names a variable or a part of one, as `a[i].b` does.
    Path,
}

pub(crate) struct Schedule {
    facts: Table<Facts>,
    /// The `if`s that are printed as `?:`, `&&` or `||`, by their results.
    conditionals: Map<Value, Value>,
    /// The loops whose continuing block cannot be printed as the last part of a `for` header.
    pub(super) loops_with_long_steps: Vec<Value>,
    /// Whether any phi is neither the result of a `?:` nor the index of a counted loop.
    pub(super) has_phis_to_remove: bool,
    /// The indices that are stepped with `++`.
    pub(super) counters: Set<Value>,
    /// How many functions there were before any helper was added.
    own_functions: usize,
    /// No expression is taller.
    pub tallest: usize,
}

#[derive(Clone, Copy, Default)]
struct Facts {
    form: Form,
    /// How often it is used. The count stops at its largest value.
    uses: u8,
    /// The block in which it waits for its use, if it can wait at all.
    waits_in: Option<Id<Block>>,
    /// How many side effects came before it.
    side_effects_before: u32,
    expression: Expression,
}

/// What holds for a value together with all that is printed inside it.
#[derive(Clone, Copy)]
struct Expression {
    height: u8,
    /// Of these, only [`READS_MEMORY`], [`TAKES_DERIVATIVES`] and [`SEES_OTHERS`].
    effects: Effects,
}

/// It reads memory that a side effect may change.
const READS_MEMORY: Effects = Effects::READS_PLACES;
const TAKES_DERIVATIVES: Effects = Effects::NEEDS_NEIGHBOURS;
/// It loads what other invocations may write.
const SEES_OTHERS: Effects = Effects::ACTS;
/// With one of these, it may not be printed where it might be skipped.
const MUST_RUN: Effects = TAKES_DERIVATIVES.union(SEES_OTHERS);

impl Default for Expression {
    fn default() -> Self {
        Self { height: 0, effects: Effects::empty() }
    }
}

impl Expression {
    #[inline]
    fn include(&mut self, part: Self) {
        self.height = self.height.max(part.height);
        self.effects |= part.effects;
    }
}

impl Schedule {
    pub(super) fn of(ir: &Module<'_>, rules: &TextRules<'_>) -> Self {
        let mut schedule = Self {
            facts: Table::new(ir),
            conditionals: Map::default(),
            loops_with_long_steps: Vec::new(),
            has_phis_to_remove: false,
            counters: Set::default(),
            own_functions: ir.functions.len(),
            tallest: 0,
        };
        for body in ir.bodies() {
            schedule.count_uses(ir, body);
        }
        let tallest_subscript = schedule.nest_subscripts(ir);

        let calls = CallEffects::of(ir);
        let mut scheduler = Scheduler {
            ir,
            rules,
            calls,
            schedule,
            side_effects: 0,
            last_with_side_effect: None,
            seeing_others: Vec::new(),
            tallest: 0,
        };
        for body in ir.bodies() {
            scheduler.block(body);
        }
        Self { tallest: usize::from(scheduler.tallest) + tallest_subscript, ..scheduler.schedule }
    }

    #[inline]
    pub fn form(&self, value: Value) -> Form {
        self.facts[value].form
    }

    pub(super) fn set_form(&mut self, value: Value, form: Form) {
        self.facts[value].form = form;
    }

    /// Whether an instruction prints nothing where it stands.
    #[inline]
    pub fn is_silent(&self, ir: &Module<'_>, id: Value) -> bool {
        self.form(id) != Form::Statement
            || ir.as_control(id).is_some_and(|control| {
                matches!(ir.values[control.results], [result] if self.form(result) == Form::Nested)
            })
    }

    pub fn is_used(&self, value: Value) -> bool {
        self.facts[value].uses > 0
    }

    pub fn is_used_once(&self, value: Value) -> bool {
        self.facts[value].uses == 1
    }

    /// The `if` that gives a phi its value, if that `if` is printed as an expression.
    pub fn conditional_of(&self, phi: Value) -> Option<Value> {
        self.conditionals.get(&phi).copied()
    }

    pub fn is_counter(&self, index: Value) -> bool {
        self.counters.contains(&index)
    }

    /// Whether a function is printed before the globals, whose names may hide what it calls.
    pub fn is_helper(&self, function: Id<Function>) -> bool {
        function.index() >= self.own_functions
    }

    /// Counts the uses of each value, and gives a form to those that can have only one.
    fn count_uses(&mut self, ir: &Module<'_>, block: Id<Block>) {
        for &id in ir.code(block) {
            if is_path(ir, id) {
                // Its parts are used as often as it is.
                self.set_form(id, Form::Path);
                continue;
            }
            self.count_arguments(ir, id);
            let Some(control) = ir.as_control(id) else { continue };
            if ir.as_counted(id).is_some() {
                // The header has the test, even if the body uses it too.
                self.set_form(ir.code(control.block(0))[0], Form::Nested);
            }
            for inner in control.blocks() {
                self.count_uses(ir, inner);
            }
        }
    }

    #[inline(always)]
    fn count_arguments(&mut self, ir: &Module<'_>, user: Value) {
        for &argument in ir.arguments(user) {
            let facts = &mut self.facts[argument];
            facts.uses = facts.uses.saturating_add(1);
            // After the second use, the parts know that they are shared.
            if facts.form == Form::Path && facts.uses <= 2 {
                self.count_parts(ir, argument);
            }
        }
    }

    /// Kept out of line, so that [`Self::count_arguments`] is not recursive and can be inlined.
    #[inline(never)]
    fn count_parts(&mut self, ir: &Module<'_>, path: Value) {
        self.count_arguments(ir, path);
    }

    /// Keeps each subscript that must be one expression whole. Gives the height of the tallest.
    fn nest_subscripts(&mut self, ir: &Module<'_>) -> usize {
        if !ir.may_have(Landmark::LOOP) {
            return 0;
        }
        let subscripts = Subscripts::of(ir);
        for &value in &subscripts.values {
            self.set_form(value, Form::Nested);
        }
        subscripts.tallest.into()
    }
}

/// A place, or what holds a sampler, can have no variable of its own.
#[inline]
fn is_path(ir: &Module<'_>, id: Value) -> bool {
    let ty = ir[id].ty;
    match ir[id].op {
        Op::Access => true,
        Op::Load | Op::Extract => ty.shape().is_none() && ir.types.holds_opaque(ty),
        _ => false,
    }
}

/// Whether it is arithmetic that gets a `precise` variable, so that no driver fuses it with another.
#[inline]
pub(crate) fn is_precise(ir: &Module<'_>, id: Value) -> bool {
    HAS_NATIVE_SPECS
        && ir.modes.is_precise
        && matches!(ir[id].op, Op::Binary(_) | Op::Builtin(_))
        && ir[id].op.is_pure()
        && ir[id].ty.is_made_of(ScalarKind::Float)
}

/// The walk that decides which values wait. It goes in the order that the code runs.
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
