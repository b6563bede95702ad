//! Removes all that nobody can observe: instructions, phis, branches, loops, stores to what is
//! never read, and globals.
//!
//! ```text
//! float sum = 0.0;
//! for (...) sum += weights[i];      =>
//! color = tint;                            color = tint;
//! ```
//!
//! Everything is dead until something live needs it, so cycles of phis go too. Every access to
//! memory that other invocations change is live.

use super::Pass;
use crate::ir::{
    Access, Block, Builder, CallEffects, Class, Edit, Joins, Jump, Module, Op, Table, Value,
};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "dead-code", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let joins = Joins::of(ir);
    let live = Marker::run(ir, &joins);
    let phis_changed = remove_dead_phis(ir, &joins, &live);
    remove_dead_globals(ir, &live);
    let code_changed = ir.rewrite(|ir, id| {
        // Every block needs its jump.
        if live[id] || matches!(ir[id].op, Op::Jump(_)) { Edit::Keep } else { Edit::Remove }
    });
    phis_changed || code_changed
}

/// Removes the arguments that were sent to them too.
fn remove_dead_phis(ir: &mut Builder<'_>, joins: &Joins, live: &Table<bool>) -> bool {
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
    changed
}

fn remove_dead_globals(module: &mut Module<'_>, live: &Table<bool>) {
    let Module { declared, globals, target, .. } = module;
    declared.retain(|&id| {
        // The engine or another stage may still ask for it by name.
        let is_linked = target.links_by_name && globals[id].class != Class::Private;
        live[globals[id].place] || is_linked
    });
}

/// What becomes live along with a value, besides its arguments.
#[derive(Clone, Copy, Default)]
struct Links {
    /// The control instruction around it, or that it is a phi of.
    owner: Option<Value>,
    /// For a variable, its latest store. For a store, the one before.
    store: Option<Value>,
    /// An index into `Joins::all`: a control instruction's first join, or a phi's own.
    join: u32,
    /// Which of its join's phis a phi is.
    position: u32,
}

struct Marker<'a> {
    ir: &'a Module<'a>,
    links: Table<Links>,
    live: Table<bool>,
    /// What is live, and has not yet made live what it needs.
    pending: Vec<Value>,
    calls: CallEffects,
}

impl<'a> Marker<'a> {
    fn run(ir: &'a Module<'a>, joins: &Joins) -> Table<bool> {
        let mut marker = Self {
            ir,
            links: Table::new(ir),
            live: Table::new(ir),
            pending: Vec::new(),
            calls: CallEffects::with_common_loads(ir),
        };
        // Backwards, so that each control instruction is left with its first join.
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
            // Calls go on passing every argument.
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

    /// Marks all that a live value needs.
    fn spread(&mut self, id: Value, joins: &Joins) {
        let ir = self.ir;
        let Links { owner, store, join, position } = self.links[id];
        if let Some(owner) = owner {
            self.mark(owner);
        }
        if let Some(store) = store {
            self.mark(store);
        }
        let sends_to_phis = match ir[id].op {
            Op::Phi(_) => {
                for sender in joins.senders(joins.all[join as usize]) {
                    self.mark(ir.arguments(sender)[position as usize]);
                }
                return;
            }
            Op::Control(control) => {
                // Its jumps decide what runs, and so the branches around them are live too.
                let from_first = joins.all.get(join as usize..).unwrap_or_default();
                for &own in from_first.iter().take_while(|join| join.owner == id) {
                    joins.senders(own).for_each(|sender| self.mark(sender));
                }
                ir.controls[control].kind.is_loop()
            }
            Op::Jump(jump) => jump != Jump::Return,
            _ => false,
        };
        // What is sent to a phi is live only if that phi is.
        if !sends_to_phis {
            ir.arguments(id).iter().for_each(|&argument| self.mark(argument));
        }
    }
}
