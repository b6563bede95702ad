//! Leaves SSA: each phi gets a variable, and each jump stores to those of the place that it goes to.
//!
//! ```text
//! x = if (c) {                           float x;
//!     f(); yield 1.0;          =>        if (c) { f(); x = 1.0; }
//! } else yield 2.0;                      else x = 2.0;
//! ```
//!
//! The phi itself becomes a load of its variable, so its users stay as they are. The phis that the
//! text can state stay too: the result of a `?:`, and the index of a counted loop.

mod parallel_moves;

use self::parallel_moves::{Move, ParallelMoves, variable_of};
use super::TextRules;
use super::schedule::Schedule;
use crate::ir::{Builder, Control, ControlKind, Counted, Edit, Jump, Module, Op, Rewriter, Value};
use crate::source::{List, Map, Name, Set};

pub(super) fn run(ir: &mut Builder<'_>, schedule: &mut Schedule, _: &TextRules<'_>) -> bool {
    // Unless the optimiser has run, few shaders have any.
    if !schedule.has_phis_to_remove {
        return false;
    }
    let moves = ParallelMoves::new(ir);
    ir.rewrite_with(&mut Converter {
        schedule,
        moves,
        around: Vec::new(),
        declarations: Vec::new(),
    });
    true
}

fn results_with_variables(ir: &Module<'_>, schedule: &Schedule, control: Control) -> List<Value> {
    match ir.values[control.results] {
        [result] if schedule.conditional_of(result).is_some() => List::EMPTY,
        _ => control.results,
    }
}

struct Converter<'s> {
    schedule: &'s mut Schedule,
    moves: ParallelMoves,
    /// The control instructions that the walk is in, the innermost last.
    around: Vec<Enclosing>,
    /// What will stand just before each of them.
    declarations: Vec<Value>,
}

struct Enclosing {
    kind: ControlKind,
    /// Where its own declarations start.
    first_declaration: usize,
    /// Those of its results that have variables.
    results: List<Value>,
    /// It is empty but for a loop.
    trips: Trips,
}

/// How values get from one trip of a loop to the next.
struct Trips {
    /// The body's phis, without a counted loop's index.
    carried: List<Value>,
    on_continue: OnContinue,
    /// The loads that the continuing block must start with.
    step_loads: Vec<Value>,
}

impl Trips {
    const NONE: Self = Self {
        carried: List::EMPTY,
        on_continue: OnContinue::FillStep(List::EMPTY),
        step_loads: Vec::new(),
    };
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

impl<'a> Rewriter<'a> for Converter<'_> {
    fn enter(&mut self, ir: &mut Builder<'a>, owner: Value, block: usize) {
        let Some(control) = ir.as_control(owner) else { return };
        match (block, control.kind) {
            (0, _) => self.start_control(ir, owner, control),
            (_, ControlKind::Loop { .. }) => self.start_step(ir),
            _ => {}
        }
    }

    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit {
        match ir[id].op {
            Op::Control(_) => self.end_control(ir, id),
            Op::Jump(jump) if ir.check_size().is_ok() => {
                self.fill_phis(ir, id, jump);
                Edit::Keep
            }
            _ => Edit::Keep,
        }
    }
}

impl Converter<'_> {
    fn give_variable(&mut self, ir: &mut Builder<'_>, phi: Value, initial: Option<Value>) {
        let held = ir[phi];
        let name = if let Op::Phi(name) = held.op { name } else { Name::EMPTY };
        let variable = ir.add(Op::Local(name), held.ty, held.precision, initial.as_slice());
        self.declarations.push(variable);
        self.schedule.keep_in(ir, phi, variable);
    }

    fn give_variables(&mut self, ir: &mut Builder<'_>, phis: List<Value>) {
        for position in 0..phis.len() {
            self.give_variable(ir, ir.item(phis, position), None);
        }
    }

    fn start_control(&mut self, ir: &mut Builder<'_>, id: Value, control: Control) {
        let first_declaration = self.declarations.len();
        let results = results_with_variables(ir, self.schedule, control);
        let trips = match control.kind {
            ControlKind::Loop { .. } => self.start_loop(ir, id, control),
            ControlKind::If | ControlKind::Switch => {
                self.give_variables(ir, results);
                Trips::NONE
            }
        };
        self.around.push(Enclosing { kind: control.kind, first_declaration, results, trips });
    }

    fn start_loop(&mut self, ir: &mut Builder<'_>, id: Value, control: Control) -> Trips {
        let is_counted = ir.as_counted(id).is_some();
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

        if is_counted {
            self.settle_header_exit(ir, control, carried);
        } else {
            self.give_variables(ir, control.results);
        }

        let step_phis = std::mem::replace(&mut ir.blocks[continuing].parameters, List::EMPTY);
        let step = ir.code(continuing);
        if step.len() > kept + 1 {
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
    fn settle_header_exit(&mut self, ir: &mut Builder<'_>, control: Control, carried: List<Value>) {
        if control.results.is_empty() {
            return;
        }
        let Some(test) = ir.as_control(ir.code(control.block(0))[1]) else { return };
        let exit = ir.code(test.block(1))[0];
        let values = std::mem::replace(&mut ir[exit].arguments, List::EMPTY);
        let carried: Set<Value> = ir.values[carried].iter().copied().collect();
        for position in 0..values.len() {
            let result = ir.item(control.results, position);
            let value = ir.item(values, position);
            match variable_of(ir, self.schedule, value).filter(|_| carried.contains(&value)) {
                Some(variable) if ir[value].precision == ir[result].precision => {
                    self.schedule.keep_in(ir, result, variable);
                }
                Some(variable) => {
                    let first_value = self.schedule.read_by_name(ir, variable);
                    self.declarations.push(first_value);
                    self.give_variable(ir, result, Some(first_value));
                }
                None => self.give_variable(ir, result, Some(value)),
            }
        }
    }

    /// The continuing block could see the body's phis. It cannot see the loads that they became.
    fn start_step(&mut self, ir: &mut Builder<'_>) {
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

    fn end_control(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let (Op::Control(control), Some(own)) = (ir[id].op, self.around.pop()) else {
            return Edit::Keep;
        };
        if self.declarations.len() == own.first_declaration {
            return Edit::Keep;
        }
        if own.kind.is_loop() {
            let blocks = ir.controls[control];
            let header = if ir.as_counted(id).is_some() { Counted::HEADER } else { 0 };
            ir.insert_into(blocks.block(0), header, |ir| append_all(ir, own.trips.carried));
            let step_loads = ir.list(&own.trips.step_loads);
            ir.prepend(blocks.block(1), |ir| append_all(ir, step_loads));
        }
        ir.controls[control].results = List::EMPTY;

        for declaration in self.declarations.drain(own.first_declaration..) {
            ir.append(declaration);
        }
        ir.append(id);
        append_all(ir, own.results);
        Edit::Remove
    }

    /// Puts stores in place of a jump's arguments.
    fn fill_phis(&mut self, ir: &mut Builder<'_>, id: Value, jump: Jump) {
        let mut outwards = self.around.iter().rev();
        let is_loop = |enclosing: &&Enclosing| enclosing.kind.is_loop();
        let phis = match jump {
            Jump::Yield => match outwards.next() {
                Some(own) if own.kind == ControlKind::If => own.results,
                Some(Enclosing { trips, .. }) => match trips.on_continue {
                    OnContinue::FillStep(_) => trips.carried,
                    OnContinue::FillCarried(_) => return,
                },
                None => return,
            },
            Jump::Break => match outwards.find(|enclosing| enclosing.kind != ControlKind::If) {
                Some(left) => left.results,
                None => return,
            },
            Jump::Continue => {
                let Some(Enclosing { trips, .. }) = outwards.find(is_loop) else { return };
                match &trips.on_continue {
                    OnContinue::FillStep(phis) => *phis,
                    OnContinue::FillCarried(handed) => {
                        let values = handed_values(ir, self.schedule, handed, id);
                        ir.set_arguments(id, &values);
                        trips.carried
                    }
                }
            }
            Jump::Return | Jump::Discard => return,
        };
        // The sides of a `?:` keep their arguments.
        if phis.is_empty() {
            return;
        }
        let values = std::mem::replace(&mut ir[id].arguments, List::EMPTY);
        let pairs = ir.values[phis].iter().zip(&ir.values[values]);
        let moves = pairs.map(|(&phi, &value)| Move { variable: ir.arguments(phi)[0], value });
        let moves = moves.collect();
        self.moves.store_at_once(ir, self.schedule, moves);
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

/// What the next trip starts with, after the `continue` that is `jump`.
fn handed_values(
    ir: &mut Builder<'_>,
    schedule: &mut Schedule,
    handed: &[Handed],
    jump: Value,
) -> Vec<Value> {
    let value = |&origin: &Handed| match origin {
        Handed::Brought(position) => ir.arguments(jump)[position],
        Handed::NextIndex(step) => schedule.repeat_nested(ir, step),
        Handed::Other(value) => value,
    };
    handed.iter().map(value).collect()
}

fn append_all(ir: &mut Builder<'_>, loads: List<Value>) {
    for position in 0..loads.len() {
        ir.append(ir.item(loads, position));
    }
}
