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

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::LOOP_TO_UNROLL)
        && ir.rewrite(|ir, id| unroll(ir, id).map_or(Edit::Keep, |()| Edit::Remove))
}

fn unroll(ir: &mut Builder<'_>, id: Value) -> Option<()> {
    let control = ir.as_control(id).filter(|it| it.kind == FLAGGED && it.results.is_empty())?;
    let (counted, body) = (ir.as_counted(id)?, control.block(0));
    let indices: Vec<Bits> = ir.trips(&counted).take(MOST_TRIPS + 1).collect();
    if indices.len() > MOST_TRIPS || !ir.afford(ir.size(body) * indices.len()) {
        return None;
    }
    let code = ir.blocks[body].code;
    let code = code.slice(Counted::HEADER, code.len() - Counted::HEADER);
    let mut exits = Exits::default();
    exits.find(ir, code, true);
    // The `Continue` that ends the body is just the way to the next copy.
    let continues = exits.continues > usize::from(ir[ir.item(code, code.len() - 1)].op == CONTINUE);
    if continues {
        let stopped = ir.bool(true);
        exits.breaks.iter().for_each(|&id| ir.set_arguments(id, &[stopped]));
    }

    let (once, ty) = ((!exits.breaks.is_empty()).then(|| ir.open()), ir[counted.index].ty);
    for bits in indices {
        let index = ir.constant(ty, &[bits]);
        ir.replace(counted.index, index);
        match continues {
            true => copy_as_loop(ir, code, once.is_some()),
            false => copy_trip(ir, code),
        }
        if ir.has_ended() {
            break;
        }
    }
    if let Some(open) = once {
        let block = ir.close(open, Jump::Break, &[]);
        ir.once(block, &[]);
    }
    Some(())
}

const CONTINUE: Op = Op::Jump(Jump::Continue);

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
    stopped.into_iter().for_each(|stopped| ir.jump_if(stopped, true, Jump::Break, &[]));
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
                (_, Some(control)) if !matches!(control.kind, ControlKind::Loop { .. }) => {
                    let owns_breaks = owns_breaks && control.kind == ControlKind::If;
                    let code = |block: Id<Block>| ir.blocks[block].code;
                    control.blocks().for_each(|block| self.find(ir, code(block), owns_breaks));
                }
                _ => {}
            }
        }
    }
}
