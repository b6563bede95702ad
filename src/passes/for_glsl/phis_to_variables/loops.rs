//! The phis of a loop. Those of its body are *carried* from one trip to the next. The continuing
//! block, or *step*, has phis of its own, for what each `continue` brings.
//!
//! ```text
//! y = loop (x = 1.0) {                     float x = 1.0; float y;
//!     if (x > 9.0) break x;        =>      while (true) {
//!     continue x * 2.0;                        if (x > 9.0) { y = x; break; }
//! } continuing (next) yield next;              x = x * 2.0;
//!                                          }
//! ```

use super::{Converter, Enclosing, append_all};
use crate::ir::{Builder, Control, Counted, Module, Value};
use crate::passes::for_glsl::Schedule;
use crate::source::{List, Map, Set};

/// How values get from one trip of a loop to the next.
pub(super) struct Trips {
    /// The body's phis, without a counted loop's index.
    carried: List<Value>,
    on_continue: OnContinue,
    /// The loads that the continuing block must start with.
    step_loads: Vec<Value>,
}

impl Trips {
    pub const NONE: Self = Self {
        carried: List::EMPTY,
        on_continue: OnContinue::FillStep(List::EMPTY),
        step_loads: Vec::new(),
    };

    /// The phis that the jump at the end of the continuing block fills.
    pub fn filled_by_step(&self) -> List<Value> {
        match self.on_continue {
            OnContinue::FillStep(_) => self.carried,
            OnContinue::FillCarried(_) => List::EMPTY,
        }
    }

    /// Gives the phis that a `continue` fills, and has its arguments match them.
    pub fn direct_continue(
        &self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        jump: Value,
    ) -> List<Value> {
        let handed = match &self.on_continue {
            OnContinue::FillStep(phis) => return *phis,
            OnContinue::FillCarried(handed) => handed,
        };
        let value = |&origin: &Handed| match origin {
            Handed::Brought(position) => ir.arguments(jump)[position],
            Handed::NextIndex(step) => schedule.repeat_nested(ir, step),
            Handed::Other(value) => value,
        };
        let values: Vec<Value> = handed.iter().map(value).collect();
        ir.set_arguments(jump, &values);
        self.carried
    }

    /// Has each of the loop's blocks start with the loads that its phis have become.
    pub fn insert_loads(&self, ir: &mut Builder<'_>, id: Value, control: Control) {
        let header = if ir.as_counted(id).is_some() { Counted::HEADER } else { 0 };
        ir.insert_into(control.block(0), header, |ir| append_all(ir, self.carried));
        let step_loads = ir.list(&self.step_loads);
        ir.prepend(control.block(1), |ir| append_all(ir, step_loads));
    }
}

enum OnContinue {
    /// It fills these phis of the continuing block, which fills the carried ones.
    FillStep(List<Value>),
    /// That block would only hand values on, so each carried phi gets its value at once.
    FillCarried(Vec<Handed>),
}

#[derive(Clone, Copy)]
enum Handed {
    /// The argument of the `continue` at this position.
    Brought(usize),
    /// A counted loop's next index, which the header has not computed yet.
    NextIndex(Value),
    Other(Value),
}

impl Converter<'_> {
    /// Gives variables to the carried phis, then the results, then the phis of the continuing block.
    pub(super) fn start_loop(
        &mut self,
        ir: &mut Builder<'_>,
        id: Value,
        control: Control,
    ) -> Trips {
        let is_counted = ir.as_counted(id).is_some();
        let header_exit = if is_counted { exit_with_results(ir, control) } else { None };
        if let Some(exit) = header_exit {
            carry_each_result_apart(ir, id, control, exit);
        }
        // A counted loop's index comes first in each list, and stays there.
        let kept = usize::from(is_counted);
        let split = |list: List<Value>| (list.slice(0, kept), list.slice(kept, list.len() - kept));
        let (body, continuing) = (control.block(0), control.block(1));

        let (index, carried) = split(ir.blocks[body].parameters);
        let (start, initial_values) = split(ir[id].arguments);
        ir.blocks[body].parameters = index;
        ir[id].arguments = start;
        for position in 0..carried.len() {
            let initial = ir.item(initial_values, position);
            self.give_variable(ir, ir.item(carried, position), Some(initial));
        }

        match header_exit {
            Some(exit) => self.settle_header_exit(ir, exit, control.results, carried),
            None => self.give_variables(ir, control.results),
        }

        let step_phis = std::mem::replace(&mut ir.blocks[continuing].parameters, List::EMPTY);
        let step = ir.code(continuing);
        // It has only its jump, and for a counted loop the index's step.
        let only_hands_on = step.len() == kept + 1;
        if !only_hands_on {
            self.give_variables(ir, step_phis);
            let step_loads = ir.values[step_phis].to_vec();
            return Trips { carried, on_continue: OnContinue::FillStep(step_phis), step_loads };
        }
        let back_edge = step[kept];
        let (next_index, handed) = split(ir[back_edge].arguments);
        ir[back_edge].arguments = next_index;
        let handed = trace_back(ir, handed, step_phis, next_index);
        Trips { carried, on_continue: OnContinue::FillCarried(handed), step_loads: Vec::new() }
    }

    /// A `for` header cannot store when its test fails. So each result shares the variable that it
    /// would take its value from, or has that value from the start.
    fn settle_header_exit(
        &mut self,
        ir: &mut Builder<'_>,
        exit: Value,
        results: List<Value>,
        carried: List<Value>,
    ) {
        let values = std::mem::replace(&mut ir[exit].arguments, List::EMPTY);
        let carried: Set<Value> = ir.values[carried].iter().copied().collect();
        for position in 0..values.len() {
            let result = ir.item(results, position);
            let value = ir.item(values, position);
            if carried.contains(&value) {
                let [variable] = ir.operands(value);
                self.schedule.keep_in(ir, result, variable);
            } else {
                self.give_variable(ir, result, Some(value));
            }
        }
    }

    /// The continuing block could see the body's phis. It cannot see the loads that they became.
    pub(super) fn start_step(&mut self, ir: &mut Builder<'_>) {
        let Some(Enclosing { trips, .. }) = self.around.last_mut() else { return };
        if matches!(trips.on_continue, OnContinue::FillCarried(_)) {
            return;
        }
        for position in 0..trips.carried.len() {
            let phi = ir.item(trips.carried, position);
            let load = self.schedule.read_by_name(ir, ir.arguments(phi)[0]);
            ir.replace(phi, load);
            trips.step_loads.push(load);
        }
    }
}

/// The `break` that a counted loop takes when its test fails, if the loop has any results.
fn exit_with_results(ir: &Module<'_>, control: Control) -> Option<Value> {
    if control.results.is_empty() {
        return None;
    }
    let branch = ir.as_control(ir.code(control.block(0))[Counted::HEADER - 1])?;
    Some(ir.code(branch.block(1))[0])
}

/// A result can share the variable of a carried phi only if it has the same precision, and no other
/// result shares it. Any other result that `exit` takes from such a phi gets a twin of that phi.
fn carry_each_result_apart(ir: &mut Builder<'_>, id: Value, control: Control, exit: Value) {
    let body = control.block(0);
    let &[_step, back_edge] = ir.code(control.block(1)) else { return };
    let positions: Map<Value, usize> = ir.parameters(body).iter().copied().zip(0..).collect();
    let mut shared = Set::default();
    let mut twins = Vec::new();
    let mut initial_values = Vec::new();
    let mut next_values = Vec::new();
    let exit_values = ir[exit].arguments;
    for position in 0..exit_values.len() {
        let phi = ir.item(exit_values, position);
        let Some(&phi_position) = positions.get(&phi) else { continue };
        let result = ir[ir.item(control.results, position)];
        if result.precision == ir[phi].precision && shared.insert(phi) {
            continue;
        }
        let twin = ir.instructions.push(result);
        ir.values[exit_values][position] = twin;
        twins.push(twin);
        initial_values.push(ir.arguments(id)[phi_position]);
        next_values.push(ir.arguments(back_edge)[phi_position]);
    }

    let phis = ir.blocks[body].parameters;
    ir.blocks[body].parameters = ir.values.extended(phis, twins);
    for (sender, more) in [(id, initial_values), (back_edge, next_values)] {
        let arguments = ir[sender].arguments;
        ir[sender].arguments = ir.values.extended(arguments, more);
    }
}

/// Says where each value that a continuing block hands on has come from.
fn trace_back(
    ir: &Module<'_>,
    handed: List<Value>,
    step_phis: List<Value>,
    next_index: List<Value>,
) -> Vec<Handed> {
    let positions: Map<Value, usize> = ir.values[step_phis].iter().copied().zip(0..).collect();
    let origin = |&value: &Value| match positions.get(&value) {
        Some(&position) => Handed::Brought(position),
        None if ir.values[next_index].contains(&value) => Handed::NextIndex(value),
        None => Handed::Other(value),
    };
    ir.values[handed].iter().map(origin).collect()
}
