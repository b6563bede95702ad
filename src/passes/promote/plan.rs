//! Which locals can become values, and which control instructions assign each.

use crate::ir::{Block, Joins, Module, Op, Table, Value};
use crate::source::Id;

/// Phis may take this many arguments for each instruction. A thousand variables and a thousand
/// `break`s would need a million.
const ARGUMENTS_EACH: usize = 8;

pub(super) struct Plan {
    variables: Table<Variable>,
    /// Each control instruction with each variable from outside it that it assigns, sorted.
    assigned: Vec<(Value, Value)>,
}

#[derive(Clone, Copy, Default)]
struct Variable {
    is_promoted: bool,
    /// When it was declared or last assigned. The controls that were open then know of it.
    last_seen: u32,
}

struct Planner<'a> {
    ir: &'a Module<'a>,
    plan: Plan,
    locals: Vec<Value>,
    /// The control instructions around the walk, each with when it began and whether it is a
    /// `switch` that falls through. No phi can stand between two cases.
    open: Vec<(Value, u32, bool)>,
    clock: u32,
}

impl Plan {
    /// `None` if nothing can be promoted.
    pub fn of(ir: &Module<'_>) -> Option<Self> {
        let plan = Self { variables: Table::new(ir), assigned: Vec::new() };
        let mut planner = Planner { ir, plan, locals: Vec::new(), open: Vec::new(), clock: 0 };
        ir.bodies().for_each(|body| planner.block(body));
        let Planner { mut plan, locals, clock, .. } = planner;
        plan.assigned.retain(|&(_, variable)| plan.variables[variable].is_promoted);
        plan.assigned.sort_unstable();
        if !plan.assigned.is_empty() && plan.arguments(ir) > (clock as usize + 512) * ARGUMENTS_EACH
        {
            plan.assigned.drain(..).for_each(|(_, it)| plan.variables[it].is_promoted = false);
        }
        locals.into_iter().any(|it| plan.is_promoted(it)).then_some(plan)
    }

    pub fn is_promoted(&self, variable: Value) -> bool {
        self.variables[variable].is_promoted
    }

    pub fn assigned(&self, control: Value) -> impl ExactSizeIterator<Item = Value> {
        let start = self.assigned.partition_point(|it| it.0 < control);
        let end = self.assigned.partition_point(|it| it.0 <= control);
        self.assigned[start..end].iter().map(|it| it.1)
    }

    fn arguments(&self, ir: &Module<'_>) -> usize {
        let joins = Joins::of(ir);
        // Each block starts afresh from the values before its control instruction.
        let blocks = |owner| ir.as_control(owner).map_or(0, |it| it.blocks().count());
        let ways = joins.all.iter().map(|&it| (it.owner, joins.senders(it).len()));
        ways.map(|(owner, senders)| senders.max(blocks(owner)) * self.assigned(owner).len()).sum()
    }
}

impl Planner<'_> {
    fn block(&mut self, block: Id<Block>) {
        let ir = self.ir;
        for &id in ir.code(block) {
            self.clock += 1;
            match (ir[id].op, ir.arguments(id)) {
                (Op::Local(_), _) => {
                    self.plan.variables[id] =
                        Variable { is_promoted: ir.can_be_value(ir[id].ty), last_seen: self.clock };
                    self.locals.push(id);
                }
                // A value would be copied to memory for each such read.
                (Op::Access, &[whole, index])
                    if ir.integer(index).is_none() && !ir[whole].ty.is_vector() =>
                {
                    self.pin(whole);
                }
                (Op::Store, &[place, _]) => self.store(place),
                (Op::Control(control), _) => {
                    let control = ir.controls[control];
                    self.open.push((id, self.clock, ir.falls_through(control)));
                    control.blocks().for_each(|block| self.block(block));
                    self.open.pop();
                }
                _ => ir.lent_variables(id).for_each(|variable| self.pin(variable)),
            }
        }
    }

    fn pin(&mut self, place: Value) {
        self.plan.variables[self.ir.root(place)].is_promoted = false;
    }

    fn store(&mut self, place: Value) {
        let (ir, root) = (self.ir, self.ir.root(place));
        let is_simple = place == root
            || ir[root].ty.is_vector() && ir.integer(ir.arguments(place)[1]).is_some();
        let variable = &mut self.plan.variables[root];
        variable.is_promoted &= is_simple;
        if variable.is_promoted {
            let last_seen = std::mem::replace(&mut variable.last_seen, self.clock);
            for &(control, _, pins) in self.open.iter().rev().take_while(|it| it.1 > last_seen) {
                self.plan.assigned.push((control, root));
                variable.is_promoted &= !pins;
            }
        }
    }
}
