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

mod waiting;

use super::TextRules;
use super::subscripts::Subscripts;
use crate::ir::{Block, Function, Landmark, Module, Op, Table, Value};
use crate::lang::{Effects, HAS_NATIVE_SPECS, ScalarKind};
use crate::source::{Id, Map, Set};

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
    /// Only those that keep it from waiting. [`waiting`] names them.
    effects: Effects,
}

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

        schedule = waiting::settle(ir, rules, schedule);
        schedule.tallest += tallest_subscript;
        schedule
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
