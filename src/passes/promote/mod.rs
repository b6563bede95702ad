//! Turns locals into values. What a branch or loop assigns leaves it as a phi.
//!
//! ```text
//! float x = a;                      x = if (c) { yield a * 2.0 } else { yield a };
//! if (c) x *= 2.0;           =>     use(x);
//! use(x);
//! ```
//!
//! Every variable that a control instruction assigns gets its phis there. Later passes remove those
//! that are trivial or dead.

mod plan;

use self::plan::Plan;
use super::Pass;
use crate::ir::{Builder, ControlKind, Edit, Jump, Op, Rewriter, Site, Table, Value};
use crate::lang::Swizzle;

pub(super) const PASS: Pass = Pass { name: "promote", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let Some(plan) = Plan::of(ir) else { return false };
    let mut promoter =
        Promoter { plan: &plan, current: Table::new(ir), frames: Vec::new(), saved: Vec::new() };
    ir.rewrite_with(&mut promoter);
    true
}

struct Promoter<'a> {
    plan: &'a Plan,
    /// What each promoted variable holds at this point of the walk.
    current: Table<Option<Value>>,
    /// The control instructions around the walk.
    frames: Vec<Frame>,
    /// What their variables held on the way in.
    saved: Vec<Option<Value>>,
}

#[derive(Clone, Copy)]
struct Frame {
    targets: Targets,
    /// Where its variables start in `saved`.
    first_saved: usize,
}

/// The control instruction that each jump takes values to.
#[derive(Clone, Copy, Default)]
struct Targets {
    of_yield: Option<Value>,
    of_break: Option<Value>,
    of_continue: Option<Value>,
}

impl Rewriter<'_> for Promoter<'_> {
    fn enter(&mut self, ir: &mut Builder<'_>, owner: Value, position: usize) {
        let Some(control) = ir.as_control(owner) else { return };
        if position == 0 {
            self.push_frame(owner, control.kind);
        }
        match (control.kind, position) {
            (ControlKind::Loop { .. }, 0) => {
                // A loop's own arguments are what its body's phis start as.
                self.send(ir, owner, owner);
                self.receive(ir, owner, Site::Body(control.block(0)));
            }
            (ControlKind::Loop { .. }, _) => {
                self.receive(ir, owner, Site::Continuing(control.block(1)));
            }
            _ => {
                // Each branch or case starts afresh from the values before its control instruction.
                let first = self.frames.last().map_or(0, |frame| frame.first_saved);
                for (variable, &held) in self.plan.assigned(owner).zip(&self.saved[first..]) {
                    self.current[variable] = held;
                }
            }
        }
    }

    fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let is_promoted = |place| self.plan.is_promoted(ir.root(place));
        match (ir[id].op, ir.arguments(id)) {
            (Op::Local(_), initial) if is_promoted(id) => {
                let ty = ir[id].ty;
                let initial = initial.first().copied();
                // What is undefined may as well be zero.
                self.current[id] = Some(initial.unwrap_or_else(|| ir.zero(ty)));
            }
            // `read` and `write` still follow it, once it stands in no block.
            (Op::Access, _) if is_promoted(id) => {}
            (Op::Load, &[place]) if is_promoted(place) => {
                return Edit::Replace(self.read(ir, place));
            }
            (Op::Store, &[place, value]) if is_promoted(place) => self.write(ir, place, value),
            (op, _) => {
                self.follow_flow(ir, id, op);
                return Edit::Keep;
            }
        }
        Edit::Remove
    }
}

impl Promoter<'_> {
    fn targets(&self) -> Targets {
        self.frames.last().map_or(Targets::default(), |frame| frame.targets)
    }

    fn push_frame(&mut self, owner: Value, kind: ControlKind) {
        let own = Some(owner);
        let targets = match kind {
            ControlKind::If => Targets { of_yield: own, ..self.targets() },
            // A case yields into the next one, where there are no phis.
            ControlKind::Switch => Targets { of_yield: None, of_break: own, ..self.targets() },
            ControlKind::Loop { .. } => Targets { of_yield: own, of_break: own, of_continue: own },
        };
        self.frames.push(Frame { targets, first_saved: self.saved.len() });
        self.saved.extend(self.plan.assigned(owner).map(|variable| self.current[variable]));
    }

    /// Carries the variables along a jump, or out of a control instruction whose blocks are done.
    fn follow_flow(&mut self, ir: &mut Builder<'_>, id: Value, op: Op) {
        let target = match op {
            Op::Jump(Jump::Yield) => self.targets().of_yield,
            Op::Jump(Jump::Break) => self.targets().of_break,
            Op::Jump(Jump::Continue) => self.targets().of_continue,
            Op::Control(control) => {
                let first_saved = self.frames.pop().map_or(0, |frame| frame.first_saved);
                self.saved.truncate(first_saved);
                self.receive(ir, id, Site::After(control));
                return;
            }
            _ => return,
        };
        if let Some(owner) = target {
            self.send(ir, owner, id);
        }
    }

    /// The value of a promoted variable, or of a part of one.
    fn read(&self, ir: &mut Builder<'_>, place: Value) -> Value {
        self.current[place].unwrap_or_else(|| {
            let [whole, index] = ir.operands(place);
            let whole = self.read(ir, whole);
            ir.index(whole, index)
        })
    }

    fn write(&mut self, ir: &mut Builder<'_>, mut place: Value, mut value: Value) {
        // The plan allows no other partial store than to a known component of a vector.
        if let (Op::Access, &[vector, index]) = (ir[place].op, ir.arguments(place)) {
            let component = Swizzle::new([ir.integer(index).unwrap_or(0) as u8]);
            let old = self.read(ir, vector);
            let whole = ir[vector];
            value = ir.at(whole.precision).emit(Op::Insert(component), whole.ty, &[old, value]);
            place = vector;
        }
        self.current[place] = Some(value);
    }

    /// Adds the values of the variables that `owner` assigns to the arguments of `sender`.
    fn send(&self, ir: &mut Builder<'_>, owner: Value, sender: Value) {
        let values = self.plan.assigned(owner).filter_map(|variable| self.current[variable]);
        let arguments = ir[sender].arguments;
        ir[sender].arguments = ir.values.extended(arguments, values);
    }

    /// Adds a phi for each of those variables at `site`, which they hold from now on.
    fn receive(&mut self, ir: &mut Builder<'_>, owner: Value, site: Site) {
        for variable in self.plan.assigned(owner) {
            let local = ir[variable];
            let name = ir.name_of(variable);
            self.current[variable] = Some(ir.at(local.precision).phi(name, local.ty));
        }
        let old = ir.phis(site);
        let new = self.plan.assigned(owner).filter_map(|variable| self.current[variable]);
        let phis = ir.values.extended(old, new);
        ir.set_phis(site, phis);
    }
}
