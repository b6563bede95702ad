//! Removes all that nobody can observe: instructions, phis, branches, loops, stores to what is
//! never read, and globals.
//!
//! ```text
//! float sum = 0.0;
//! for (...) sum += weights[i];      =>
//! color = tint;                            color = tint;
//! ```
//!
//! Everything is dead until something live needs it, so cycles of phis go too.

use super::Pass;
use crate::ir::{
    Access, Block, Builder, CallEffects, Class, ControlKind, Edit, Joins, Jump, Module, Op, Table,
    Value,
};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "dead-code", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let joins = Joins::of(ir);
    let live = Marker::run(ir, &joins);

    let mut changed = false;
    for &join in joins.all.iter().filter(|join| live[join.owner]) {
        let phis = ir.values[ir.phis(join.site)].to_vec();
        if phis.iter().all(|&phi| live[phi]) {
            continue;
        }
        let is_kept = |at: usize| live[phis[at]];
        for sender in joins.senders(join) {
            let arguments = ir[sender].arguments;
            ir[sender].arguments = ir.values.retained(arguments, is_kept);
        }
        let all = ir.phis(join.site);
        let kept = ir.values.retained(all, is_kept);
        ir.set_phis(join.site, kept);
        changed = true;
    }
    let Module { declared, globals, target, .. } = &mut ir.module;
    declared.retain(|&id| {
        live[globals[id].place] || target.links_by_name && globals[id].class != Class::Private
    });
    let stays = |ir: &Builder<'_>, id: Value| live[id] || matches!(ir[id].op, Op::Jump(_));
    ir.rewrite(|ir, id| if stays(ir, id) { Edit::Keep } else { Edit::Remove }) | changed
}

/// What becomes live along with a value, besides its arguments.
#[derive(Clone, Copy, Default)]
struct Links {
    /// The control instruction around it, or that it is a phi of.
    owner: Option<Value>,
    /// For a variable, its latest store. For a store, the one before.
    store: Option<Value>,
    /// For a control instruction, its first join. For a phi, its join and its position there.
    join: u32,
    position: u32,
}

struct Marker<'a> {
    ir: &'a Module<'a>,
    links: Table<Links>,
    live: Table<bool>,
    pending: Vec<Value>,
    calls: CallEffects,
}

impl<'a> Marker<'a> {
    fn run(ir: &'a Module<'a>, joins: &Joins) -> Table<bool> {
        let (links, live) = (Table::new(ir), Table::new(ir));
        let mut marker = Self { ir, links, live, pending: Vec::new(), calls: CallEffects::of(ir) };
        for (at, join) in joins.all.iter().enumerate().rev() {
            marker.links[join.owner].join = at as u32;
            for (position, &phi) in (0..).zip(&ir.values[ir.phis(join.site)]) {
                marker.links[phi] =
                    Links { owner: Some(join.owner), store: None, join: at as u32, position };
            }
        }
        for &function in &ir.call_order {
            let body = ir.functions[function].body;
            marker.link(body, None);
            ir.parameters(body).iter().for_each(|&parameter| marker.mark(parameter));
        }
        for (_, global) in ir.declared_globals() {
            if global.class.access().contains(Access::SEEN_BY_OTHERS) {
                marker.mark(global.place);
            }
        }
        while let Some(id) = marker.pending.pop() {
            marker.spread(id, joins);
        }
        marker.live
    }

    fn mark(&mut self, id: Value) {
        if !std::mem::replace(&mut self.live[id], true) {
            self.pending.push(id);
        }
    }

    /// Fills in the links, and marks what is live by itself.
    fn link(&mut self, block: Id<Block>, owner: Option<Value>) {
        let ir = self.ir;
        for &id in ir.code(block) {
            self.links[id].owner = owner;
            match ir[id].op {
                // It does nothing but write, so it is as live as its variable.
                Op::Store => {
                    let variable = ir.root(ir.arguments(id)[0]);
                    self.links[id].store = self.links[variable].store.replace(id);
                }
                Op::Jump(Jump::Return) => self.mark(id),
                Op::Control(control) => {
                    ir.controls[control].blocks().for_each(|block| self.link(block, Some(id)));
                }
                _ if self.calls.has_side_effects(ir, id) => self.mark(id),
                _ => {}
            }
        }
    }

    fn spread(&mut self, id: Value, joins: &Joins) {
        let (ir, Links { owner, store, join, position }) = (self.ir, self.links[id]);
        owner.into_iter().chain(store).for_each(|it| self.mark(it));
        let own_joins = joins.all.get(join as usize..).unwrap_or_default();
        let sends_to_phis = match (ir[id].op, ir.as_control(id)) {
            (Op::Phi(_), _) => {
                let senders = joins.senders(own_joins[0]);
                return senders.for_each(|it| self.mark(ir.arguments(it)[position as usize]));
            }
            (_, Some(control)) => {
                let own = own_joins.iter().take_while(|it| it.owner == id);
                own.flat_map(|&it| joins.senders(it)).for_each(|it| self.mark(it));
                matches!(control.kind, ControlKind::Loop { .. })
            }
            (Op::Jump(jump), _) => jump != Jump::Return,
            _ => false,
        };
        if !sends_to_phis {
            ir.arguments(id).iter().for_each(|&it| self.mark(it));
        }
    }
}
