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

mod loops;
mod parallel_moves;

use self::loops::Trips;
use self::parallel_moves::{Move, ParallelMoves};
use super::TextRules;
use super::schedule::Schedule;
use crate::ir::{Builder, Control, ControlKind, Edit, Jump, Module, Op, Rewriter, Value};
use crate::source::List;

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
    /// [`Trips::NONE`], unless it is a loop.
    trips: Trips,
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
        let name = ir.name_of(phi);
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

    /// Puts the variables before a control instruction, and the loads of its results after it.
    fn end_control(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let (Op::Control(control), Some(own)) = (ir[id].op, self.around.pop()) else {
            return Edit::Keep;
        };
        if self.declarations.len() == own.first_declaration {
            return Edit::Keep;
        }
        if own.kind.is_loop() {
            own.trips.insert_loads(ir, id, ir.controls[control]);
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
        let phis = match jump {
            Jump::Yield => outwards.next().map(|own| match own.kind {
                ControlKind::If => own.results,
                ControlKind::Loop { .. } => own.trips.filled_by_step(),
                ControlKind::Switch => List::EMPTY,
            }),
            Jump::Break => {
                let left = outwards.find(|enclosing| enclosing.kind != ControlKind::If);
                left.map(|left| left.results)
            }
            Jump::Continue => {
                let repeated = outwards.find(|enclosing| enclosing.kind.is_loop());
                repeated.map(|repeated| repeated.trips.direct_continue(ir, self.schedule, id))
            }
            Jump::Return | Jump::Discard => None,
        };
        // The sides of a `?:` keep their arguments.
        let Some(phis) = phis.filter(|phis| !phis.is_empty()) else { return };
        let values = std::mem::replace(&mut ir[id].arguments, List::EMPTY);
        let pairs = ir.values[phis].iter().zip(&ir.values[values]);
        let moves = pairs.map(|(&phi, &value)| Move { variable: ir.arguments(phi)[0], value });
        let moves = moves.collect();
        self.moves.store_at_once(ir, self.schedule, moves);
    }
}

fn append_all(ir: &mut Builder<'_>, loads: List<Value>) {
    for position in 0..loads.len() {
        ir.append(ir.item(loads, position));
    }
}
