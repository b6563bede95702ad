//! Makes a global that only one function uses a local of that function, where no value can be
//! carried from one call to the next.
//!
//! ```text
//! vec3 light = vec3(0);                       void main() {
//! void main() { light += sun(); }      =>         vec3 light = vec3(0); light += sun();
//!                                             }
//! ```
//!
//! That holds if the function runs at most once, or starts by writing the whole variable. It does
//! not for `int n; int next() { return ++n; }`, called twice or in a loop. Nothing is moved into a
//! function that another module can reach.

use super::Pass;
use crate::ir::{Block, Builder, ControlKind, Edit, Function, Module, Op, Table, Value};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "private-to-local", run: |ir, _| run(ir) };

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Runs {
    #[default]
    Never,
    Once,
    Often,
    FromOutside,
}

#[derive(Clone, Copy, Default)]
enum Users {
    #[default]
    None,
    One {
        function: Id<Function>,
        writes_first: bool,
    },
    Several,
}

struct Survey<'a> {
    ir: &'a Module<'a>,
    runs: Vec<Runs>,
    users: Table<Users>,
    function: Id<Function>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let (runs, users) = Survey::of(ir);
    let mut moves = Vec::new();
    for id in std::mem::take(&mut ir.declared) {
        let global = ir.globals[id];
        match users[global.place] {
            Users::One { function, writes_first } if global.class.access().is_unobserved() => {
                match (runs[function.index()], writes_first) {
                    (Runs::Once, _) | (Runs::Often, true) => moves.push((function, global)),
                    _ => ir.declared.push(id),
                }
            }
            _ => ir.declared.push(id),
        }
    }
    moves.sort_by_key(|&(function, _)| function);
    for own in moves.chunk_by(|a, b| a.0 == b.0) {
        let body = ir.functions[own[0].0].body;
        ir.prepend(body, |ir| {
            for (_, global) in own {
                let held = ir[global.place];
                let local = ir.at(held.precision).local(global.name, held.ty, global.initial);
                ir.replace(global.place, local);
            }
        });
        ir.rewrite_block(body, &mut |_, _| Edit::Keep);
    }
    !moves.is_empty()
}

impl<'a> Survey<'a> {
    fn of(ir: &'a Module<'a>) -> (Vec<Runs>, Table<Users>) {
        let runs = vec![Runs::Never; ir.functions.len()];
        let mut survey = Self { ir, runs, users: Table::new(ir), function: ir.entry };
        survey.runs[ir.entry.index()] = Runs::Once;
        for &function in ir.call_order.iter().rev() {
            if ir.functions[function].export.is_some() {
                survey.runs[function.index()] = Runs::FromOutside;
            }
            survey.function = function;
            survey.block(ir.functions[function].body, survey.runs[function.index()], true);
        }
        (survey.runs, survey.users)
    }

    fn block(&mut self, block: Id<Block>, runs: Runs, is_outermost: bool) {
        let ir = self.ir;
        for &id in ir.code(block) {
            for variable in ir.lent_variables(id) {
                self.note_use(variable, false);
            }
            match (ir[id].op, ir.as_control(id)) {
                (Op::Call(callee), _) => {
                    let callee = &mut self.runs[callee.index()];
                    let again = if *callee == Runs::Never { runs } else { Runs::Often };
                    *callee = again.max(runs).max(*callee);
                }
                (op @ (Op::Load | Op::Store | Op::Access), _) => {
                    self.note_use(ir.arguments(id)[0], op == Op::Store && is_outermost);
                }
                (_, Some(control)) => {
                    let repeats = matches!(control.kind, ControlKind::Loop { .. });
                    let runs = if repeats { runs.max(Runs::Often) } else { runs };
                    control.blocks().for_each(|block| self.block(block, runs, false));
                }
                _ => {}
            }
        }
    }

    fn note_use(&mut self, place: Value, writes_first: bool) {
        self.users[place] = match self.users[place] {
            Users::None => Users::One { function: self.function, writes_first },
            known @ Users::One { function, .. } if function == self.function => known,
            _ => Users::Several,
        };
    }
}
