//! Which values are printed inside their users, and which get a temporary.
//!
//! A value with one use, in its own block, waits for that use. It may not wait past a store or a
//! call if it reads memory, nor into one side of `?:`, `&&` or `||` if it takes derivatives.

use crate::ir::{
    Block, CallEffects, Control, ControlKind, IndexExpression, Jump, Module, Op, Table, Value,
};
use crate::lang::limits::TREE_DEPTH;
use crate::lang::{BinaryOp, Effects, Feature};
use crate::source::Id;

/// The tallest expression that is built. Compilers have limits, and so has our stack.
const TALLEST: u8 = 24;
/// The same for a chain of `?:`, `&&` or `||`, which would nest twice as deep as statements.
const TALLEST_CHAIN: u8 = 240;

#[derive(Clone, Copy, Default)]
struct Facts {
    uses: u8,
    is_inline: bool,
    /// Where it was computed, if it may wait.
    block: Option<Id<Block>>,
    /// For the result of an `if` that is printed as an expression: that `if`.
    branch: Option<Value>,
    expression: Expression,
}

/// What holds for a value together with all that is printed inside it.
#[derive(Clone, Copy, Default)]
struct Expression {
    height: u8,
    /// How many writes had happened when it read memory, if it did.
    read_at: Option<u32>,
    takes_derivatives: bool,
}

impl Expression {
    fn with(self, part: Self) -> Self {
        Self {
            height: self.height.max(part.height),
            read_at: self.read_at.or(part.read_at),
            takes_derivatives: self.takes_derivatives | part.takes_derivatives,
        }
    }
}

pub(super) struct Schedule {
    facts: Table<Facts>,
    /// No expression is taller.
    pub tallest: usize,
}

/// A place, or what holds a sampler, can have no temporary. It is printed at each use.
#[inline]
fn is_transparent(ir: &Module<'_>, id: Value) -> bool {
    match ir[id].op {
        Op::Access => true,
        Op::Load | Op::Extract => {
            ir[id].ty.shape().is_none() && ir.types.contents(ir[id].ty).samplers > 0
        }
        _ => false,
    }
}

fn is_silent(ir: &Module<'_>, facts: &Table<Facts>, id: Value) -> bool {
    match ir.as_control(id).map(|it| &ir.values[it.results]) {
        Some(&[result]) => facts[result].is_inline,
        _ => facts[id].is_inline || is_transparent(ir, id),
    }
}

impl Schedule {
    /// Whether an instruction prints nothing where it stands.
    #[inline]
    pub fn is_silent(&self, ir: &Module<'_>, id: Value) -> bool {
        is_silent(ir, &self.facts, id)
    }

    pub fn of(ir: &Module<'_>) -> Self {
        let mut scheduler = Scheduler {
            ir,
            facts: Table::new(ir),
            calls: CallEffects::of(ir),
            writes: 0,
            tallest: 0,
            tallest_subscript: 0,
        };
        ir.walk_all(|id| {
            if !is_transparent(ir, id) {
                ir.arguments(id).iter().for_each(|&it| scheduler.count_use(it));
            }
        });
        scheduler.keep_loop_forms();
        for body in ir.bodies() {
            scheduler.block(body);
        }
        let tallest = usize::from(scheduler.tallest) + usize::from(scheduler.tallest_subscript);
        Self { facts: scheduler.facts, tallest }
    }

    #[inline]
    pub fn is_inline(&self, id: Value) -> bool {
        self.facts[id].is_inline
    }

    pub fn is_used(&self, id: Value) -> bool {
        self.facts[id].uses > 0
    }

    pub fn is_used_once(&self, id: Value) -> bool {
        self.facts[id].uses == 1
    }

    /// The `if` that stands for a phi, as `?:`.
    pub fn branch_of(&self, phi: Value) -> Option<Value> {
        self.facts[phi].branch
    }
}

struct Scheduler<'a> {
    ir: &'a Module<'a>,
    facts: Table<Facts>,
    calls: CallEffects,
    writes: u32,
    tallest: u8,
    /// Among those that must be printed whole.
    tallest_subscript: u16,
}

impl Scheduler<'_> {
    fn count_use(&mut self, id: Value) {
        self.facts[id].uses = self.facts[id].uses.saturating_add(1);
        // The second use has told its parts that they are shared.
        if self.facts[id].uses <= 2 && is_transparent(self.ir, id) {
            self.ir.arguments(id).iter().for_each(|&it| self.count_use(it));
        }
    }

    /// The header of a counted loop, and in ESSL 1.00 a subscript, must be printed whole.
    fn keep_loop_forms(&mut self) {
        let ir = self.ir;
        if !ir.controls.iter().any(|(_, it)| matches!(it.kind, ControlKind::Loop { .. })) {
            return;
        }
        let from_indices =
            (!ir.features.has(Feature::AnySubscripts)).then(|| ir.index_expressions());
        ir.walk_all(|id| {
            if let (Some(control), Some(_)) = (ir.as_control(id), ir.as_counted(id)) {
                self.facts[ir.code(control.block(0))[0]].is_inline = true;
            }
            let Some(table) = &from_indices else { return };
            if let Some(expression) = table[id] {
                // What is built on a large one may have been too large to be an expression at all.
                let height = if expression.is_large() { TREE_DEPTH } else { expression.height };
                self.tallest_subscript = self.tallest_subscript.max(height);
            }
            if matches!(ir[id].op, Op::Access | Op::Extract) {
                self.force_inline(ir.arguments(id)[1], table);
            }
        });
    }

    fn force_inline(&mut self, id: Value, from_indices: &Table<Option<IndexExpression>>) {
        let (ir, Some(expression)) = (self.ir, from_indices[id]) else { return };
        let is_loop_index = matches!(ir[id].op, Op::Phi(_)) && expression.source == id;
        if is_loop_index || std::mem::replace(&mut self.facts[id].is_inline, true) {
            return;
        }
        for user in ir.users_within(expression) {
            ir.arguments(user).iter().for_each(|&it| self.force_inline(it, from_indices));
        }
    }

    /// Has `id` wait for a use in `block`, if it can.
    fn consume(
        &mut self,
        id: Value,
        block: Id<Block>,
        is_conditional: bool,
        tallest: u8,
    ) -> Expression {
        if is_transparent(self.ir, id) {
            return self.consume_arguments(id, block);
        }
        let facts = &mut self.facts[id];
        let Expression { height, read_at, takes_derivatives } = facts.expression;
        let can_wait = facts.uses == 1 && facts.block == Some(block) && height < tallest;
        if can_wait
            && read_at.is_none_or(|it| it == self.writes)
            && !(takes_derivatives && is_conditional)
        {
            facts.is_inline = true;
            return facts.expression;
        }
        Expression::default()
    }

    fn consume_arguments(&mut self, id: Value, block: Id<Block>) -> Expression {
        let ir = self.ir;
        let skips = matches!(ir[id].op, Op::Select | Op::Binary(BinaryOp::And | BinaryOp::Or));
        let ends_a_side = ir[id].op == Op::Jump(Jump::Yield);
        let mut whole = Expression::default();
        for (at, &argument) in ir.arguments(id).iter().enumerate() {
            let is_link = ends_a_side
                && (self.facts[argument].branch.is_some() || ir[argument].op == Op::Select);
            let tallest = if is_link { TALLEST_CHAIN } else { TALLEST };
            whole = whole.with(self.consume(argument, block, skips && at > 0, tallest));
        }
        self.tallest = self.tallest.max(whole.height);
        Expression { height: whole.height.saturating_add(1), ..whole }
    }

    /// Gives what holds for the arguments of its jump.
    fn block(&mut self, block: Id<Block>) -> Expression {
        let (ir, mut last) = (self.ir, Expression::default());
        // A call with effects waits only for a statement that comes straight after it.
        let mut last_call = None;
        for &id in ir.code(block).iter().filter(|&&id| !is_transparent(ir, id)) {
            last = self.consume_arguments(id, block);
            let op = ir[id].op;
            let is_statement = matches!(op, Op::Store | Op::Local(_) | Op::Jump(Jump::Return));
            if let Some(call) =
                last_call.take().filter(|it| is_statement && ir.arguments(id).last() == Some(it))
            {
                self.facts[call].is_inline = self.facts[call].uses == 1 && last.read_at.is_none();
            }
            match op {
                Op::Call(_) | Op::Builtin(_) if self.calls.has_side_effects(ir, id) => {
                    (self.writes, last_call) = (self.writes + 1, Some(id));
                }
                Op::Store => self.writes += 1,
                Op::Control(control) => self.control(id, ir.controls[control], block, last),
                Op::Insert(_) | Op::Local(_) | Op::Jump(_) => {}
                _ => self.offer(id, block, last),
            }
        }
        last
    }

    fn offer(&mut self, id: Value, block: Id<Block>, mut expression: Expression) {
        let (ir, op) = (self.ir, self.ir[id].op);
        if ir.reads_changing_memory(id) {
            expression.read_at = Some(self.writes);
        }
        expression.takes_derivatives |= op.effects().contains(Effects::NEEDS_NEIGHBOURS);
        let facts = &mut self.facts[id];
        (facts.block, facts.expression) = (Some(block), expression);
        facts.is_inline |= facts.uses == 0;
    }

    fn control(&mut self, id: Value, control: Control, block: Id<Block>, condition: Expression) {
        let ir = self.ir;
        let whole = control.blocks().fold(condition, |whole, side| whole.with(self.block(side)));
        let is_expression = |side: Id<Block>| {
            let prints_nothing = |&id: &Value| is_silent(ir, &self.facts, id);
            ir.code(side).split_last().is_some_and(|(&jump, rest)| {
                ir[jump].op == Op::Jump(Jump::Yield) && rest.iter().all(prints_nothing)
            })
        };
        if let (ControlKind::If, &[result]) = (control.kind, &ir.values[control.results])
            && !ir[result].ty.is_compound()
            && control.blocks().all(is_expression)
        {
            self.facts[result].branch = Some(id);
            self.offer(result, block, whole);
        }
    }
}
