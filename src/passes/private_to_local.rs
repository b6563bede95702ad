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
use crate::ir::{Block, Builder, Edit, Function, Global, Module, Op, Table, Value};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "private-to-local", run: |ir, _| run(ir) };

/// How often some code may run in one invocation. Each allows a pass less than the one before.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Runs {
    Never,
    Once,
    Often,
    FromOutside,
}

/// The functions that use a variable.
#[derive(Clone, Copy, Default)]
enum Users {
    #[default]
    None,
    One {
        function: Id<Function>,
        /// Whether its first use is a store to all of the variable, outside any branch or loop.
        writes_first: bool,
    },
    Several,
}

struct Survey<'a> {
    ir: &'a Module<'a>,
    /// By function.
    runs: Vec<Runs>,
    users: Table<Users>,
    /// The one that is being walked.
    function: Id<Function>,
}

struct Move {
    global: Global,
    into: Id<Function>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let (runs, users) = Survey::of(ir);
    let mut moves = Vec::new();
    for id in std::mem::take(&mut ir.declared) {
        let global = ir.globals[id];
        match new_home(users[global.place], &runs) {
            Some(into) if global.class.access().is_unobserved() => {
                moves.push(Move { global, into })
            }
            _ => ir.declared.push(id),
        }
    }
    moves.sort_by_key(|planned| planned.into);
    for into_one in moves.chunk_by(|left, right| left.into == right.into) {
        let body = ir.functions[into_one[0].into].body;
        ir.prepend(body, |ir| {
            for Move { global, .. } in into_one {
                let held = ir[global.place];
                let local = ir.at(held.precision).local(global.name, held.ty, global.initial);
                ir.replace(global.place, local);
            }
        });
        // The walk itself carries out the replacements.
        ir.rewrite_block(body, &mut |_, _| Edit::Keep);
    }
    !moves.is_empty()
}

/// The function that a variable with these users can be a local of.
fn new_home(users: Users, runs: &[Runs]) -> Option<Id<Function>> {
    let Users::One { function, writes_first } = users else { return None };
    match runs[function.index()] {
        Runs::Once => Some(function),
        Runs::Often if writes_first => Some(function),
        _ => None,
    }
}

impl<'a> Survey<'a> {
    fn of(ir: &'a Module<'a>) -> (Vec<Runs>, Table<Users>) {
        let runs = vec![Runs::Never; ir.functions.len()];
        let mut survey = Self { ir, runs, users: Table::new(ir), function: ir.entry };
        survey.runs[ir.entry.index()] = Runs::Once;
        // Callers come first, so all calls of a function are counted before it is walked.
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
                    let so_far = self.runs[callee.index()];
                    let is_first_call = so_far == Runs::Never;
                    self.runs[callee.index()] =
                        if is_first_call { runs } else { so_far.max(runs).max(Runs::Often) };
                }
                (op @ (Op::Load | Op::Store | Op::Access), _) => {
                    self.note_use(ir.arguments(id)[0], op == Op::Store && is_outermost);
                }
                (_, Some(control)) => {
                    let runs = if control.kind.is_loop() { runs.max(Runs::Often) } else { runs };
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
