//! Unrolls the loops that the marker has flagged, the innermost first.
//!
//! ```text
//! for (int i = 0; i < 2; i++) {          once {
//!     if (done(i)) break;         =>         if (done(0)) break;
//!     sum += texture(t[i], p);               sum += texture(t[0], p);
//! }                                          if (done(1)) break;
//!                                            sum += texture(t[1], p);
//!                                        }
//! ```
//!
//! `once` is there only if the body has a `break`. If it has a `continue`, each copy is a loop of
//! one trip, whose result says whether it was left by `break`.
//!
//! The trips are counted by simulation. A loop that the growth budget cannot pay for stays a loop,
//! and [`hoist_samplers`](super::hoist_samplers) picks its samplers with a `switch`.

use super::Pass;
use crate::ir::{Block, Builder, ControlKind, Counted, Edit, Jump, Landmark, Op, Value};
use crate::lang::{Bits, Type};
use crate::source::{Id, List, Name};

pub(super) const PASS: Pass = Pass { name: "unroll", run: |ir, _| run(ir) };

const MOST_TRIPS: usize = 1024;
const FLAGGED: ControlKind = ControlKind::Loop { unroll: true };
const CONTINUE: Op = Op::Jump(Jump::Continue);

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::LOOP_TO_UNROLL) && ir.rewrite(unroll)
}

fn unroll(ir: &mut Builder<'_>, id: Value) -> Edit {
    let Some(control) = ir.as_control(id) else { return Edit::Keep };
    if control.kind != FLAGGED || !control.results.is_empty() {
        return Edit::Keep;
    }
    let Some(counted) = ir.as_counted(id) else { return Edit::Keep };
    let body = control.block(0);
    let indices: Vec<Bits> = ir.trips(&counted).take(MOST_TRIPS + 1).collect();
    if indices.len() > MOST_TRIPS
        || !ir.afford(cost_of_copy(ir, body).saturating_mul(indices.len()))
    {
        return Edit::Keep;
    }
    let code = ir.blocks[body].code;
    let code = code.slice(Counted::HEADER, code.len() - Counted::HEADER);
    let mut exits = Exits::default();
    exits.find(ir, code, true);
    // The `Continue` that ends the body is just the way to the next copy.
    let final_continues = usize::from(ir[ir.final_jump(code)].op == CONTINUE);
    let continues_early = exits.continues > final_continues;
    if continues_early {
        // A `break` will leave only its copy's loop, so it must say that the rest is to be skipped.
        let stopped = ir.bool(true);
        exits.breaks.iter().for_each(|&exit| ir.set_arguments(exit, &[stopped]));
    }

    let may_break = !exits.breaks.is_empty();
    let once = may_break.then(|| ir.open());
    let ty = ir[counted.index].ty;
    for bits in indices {
        let index = ir.constant(ty, &[bits]);
        ir.replace(counted.index, index);
        if continues_early {
            copy_as_loop(ir, code, may_break);
        } else {
            copy_trip(ir, code);
        }
        if ir.has_ended() {
            break;
        }
    }
    if let Some(open) = once {
        let block = ir.close(open, Jump::Break, &[]);
        ir.once(block, &[]);
    }
    Edit::Remove
}

/// Each copy has arrays and structs of its own, and a word of those counts as an instruction.
fn cost_of_copy(ir: &Builder<'_>, body: Id<Block>) -> usize {
    let mut cost = ir.size(body);
    ir.walk(body, &mut |id| {
        if matches!(ir[id].op, Op::Local(_)) && ir[id].ty.is_compound() {
            cost = cost.saturating_add(ir.types.contents(ir[id].ty).words as usize);
        }
    });
    cost
}

fn copy_trip(ir: &mut Builder<'_>, code: List<Value>) {
    if let Some(jump) = ir.copy_until_jump(code).filter(|&jump| ir[jump].op != CONTINUE) {
        ir.copy(jump);
    }
}

fn copy_as_loop(ir: &mut Builder<'_>, code: List<Value>, may_stop: bool) {
    let one_trip = ir.count_to(1);
    let stopped = may_stop.then(|| ir.phi(Name::EMPTY, Type::BOOL));
    let exhausted = may_stop.then(|| ir.bool(false));
    let open = ir.open_counted(&one_trip, exhausted.as_slice());
    copy_trip(ir, code);
    ir.close_counted(open, &one_trip, false, stopped.as_slice());
    if let Some(stopped) = stopped {
        ir.jump_if(stopped, true, Jump::Break, &[]);
    }
}

/// The jumps in a loop's body that belong to that loop.
#[derive(Default)]
struct Exits {
    breaks: Vec<Value>,
    continues: usize,
}

impl Exits {
    fn find(&mut self, ir: &Builder<'_>, code: List<Value>, owns_breaks: bool) {
        for &id in &ir.values[code] {
            match (ir[id].op, ir.as_control(id)) {
                (Op::Jump(Jump::Break), _) if owns_breaks => self.breaks.push(id),
                (CONTINUE, _) => self.continues += 1,
                (_, Some(control)) if !control.kind.is_loop() => {
                    // A `switch` takes the breaks within it, but lets a `continue` through.
                    let owns_breaks = owns_breaks && control.kind == ControlKind::If;
                    for block in control.blocks() {
                        self.find(ir, ir.blocks[block].code, owns_breaks);
                    }
                }
                _ => {}
            }
        }
    }
}
