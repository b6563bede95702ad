//! Which locals can become values, and which control instructions assign each.

use crate::ir::{Block, Joins, Module, Op, Table, Value};
use crate::source::Id;

/// Phis may take this many arguments for each instruction. A thousand variables and a thousand
/// `break`s would need a million.
const ARGUMENTS_EACH: usize = 8;
/// A module is taken to have this many instructions more, so that no small one is held back.
const SPARE_INSTRUCTIONS: usize = 512;

pub(super) struct Plan {
    variables: Table<Variable>,
    /// Sorted.
    assignments: Vec<Assignment>,
}

/// A control instruction, and a variable from outside it that it assigns.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Assignment {
    control: Value,
    variable: Value,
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
    /// The control instructions around the walk.
    open: Vec<OpenControl>,
    /// How many instructions the walk has come to.
    clock: u32,
}

#[derive(Clone, Copy)]
struct OpenControl {
    id: Value,
    began: u32,
    falls_through: bool,
}

impl Plan {
    /// `None` if nothing can be promoted.
    pub fn of(ir: &Module<'_>) -> Option<Self> {
        let plan = Self { variables: Table::new(ir), assignments: Vec::new() };
        let mut planner = Planner { ir, plan, locals: Vec::new(), open: Vec::new(), clock: 0 };
        ir.bodies().for_each(|body| planner.block(body));
        let Planner { mut plan, locals, clock: instructions, .. } = planner;
        // A variable may have been pinned after it was assigned.
        plan.assignments.retain(|assignment| plan.variables[assignment.variable].is_promoted);
        plan.assignments.sort_unstable();

        let most_arguments = (instructions as usize + SPARE_INSTRUCTIONS) * ARGUMENTS_EACH;
        if !plan.assignments.is_empty() && plan.count_arguments(ir) > most_arguments {
            // The variables that need no phis are still promoted.
            for assignment in plan.assignments.drain(..) {
                plan.variables[assignment.variable].is_promoted = false;
            }
        }
        locals.into_iter().any(|local| plan.is_promoted(local)).then_some(plan)
    }

    pub fn is_promoted(&self, variable: Value) -> bool {
        self.variables[variable].is_promoted
    }

    /// The promoted variables from outside a control instruction that it assigns.
    pub fn assigned(&self, control: Value) -> impl ExactSizeIterator<Item = Value> {
        let start = self.assignments.partition_point(|assignment| assignment.control < control);
        let end = self.assignments.partition_point(|assignment| assignment.control <= control);
        self.assignments[start..end].iter().map(|assignment| assignment.variable)
    }

    /// How many values all the jumps would have to send.
    fn count_arguments(&self, ir: &Module<'_>) -> usize {
        let joins = Joins::of(ir);
        let mut count = 0;
        for &join in &joins.all {
            // Each block starts afresh from the values before its control instruction, which is as
            // much work as a jump.
            let blocks = ir.as_control(join.owner).map_or(0, |control| control.blocks().count());
            let ways = joins.senders(join).len().max(blocks);
            count += ways * self.assigned(join.owner).len();
        }
        count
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
                    let falls_through = ir.falls_through(control);
                    self.open.push(OpenControl { id, began: self.clock, falls_through });
                    control.blocks().for_each(|block| self.block(block));
                    self.open.pop();
                }
                _ => ir.lent_variables(id).for_each(|variable| self.pin(variable)),
            }
        }
    }

    /// Keeps the variable of a place in memory.
    fn pin(&mut self, place: Value) {
        self.plan.variables[self.ir.root(place)].is_promoted = false;
    }

    fn store(&mut self, place: Value) {
        let ir = self.ir;
        let root = ir.root(place);
        // The IR can replace a part of a value only if that is a known component of a vector.
        let can_be_inserted =
            || ir[root].ty.is_vector() && ir.integer(ir.arguments(place)[1]).is_some();
        let variable = &mut self.plan.variables[root];
        variable.is_promoted &= place == root || can_be_inserted();
        if !variable.is_promoted {
            return;
        }
        let last_seen = std::mem::replace(&mut variable.last_seen, self.clock);
        for control in self.open.iter().rev().take_while(|control| control.began > last_seen) {
            self.plan.assignments.push(Assignment { control: control.id, variable: root });
            // No phi can stand between two cases.
            variable.is_promoted &= !control.falls_through;
        }
    }
}
