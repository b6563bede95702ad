//! Where control flow meets: each list of phis, with the instructions whose arguments fill it.

use super::{Block, Control, ControlKind, Jump, Module, Op, Value};
use crate::source::{Id, List};

#[derive(Clone, Copy)]
pub(crate) struct Join {
    /// The control instruction that it belongs to.
    pub owner: Value,
    pub site: Site,
    first_sender: usize,
    sender_count: usize,
}

#[derive(Clone, Copy)]
pub(crate) enum Site {
    After(Id<Control>),
    /// The start of a loop's body. The loop itself is one of its senders.
    Body(Id<Block>),
    Continuing(Id<Block>),
}

/// The joins of every function, each before those nested in its owner.
#[derive(Default)]
pub(crate) struct Joins {
    pub all: Vec<Join>,
    senders: Vec<(usize, Value)>,
}

#[derive(Clone, Copy, Default)]
struct Targets {
    yields: Option<usize>,
    breaks: Option<usize>,
    continues: Option<usize>,
}

impl Joins {
    pub fn of(ir: &Module<'_>) -> Self {
        let mut joins = Self::default();
        ir.bodies().for_each(|body| joins.block(ir, body, Targets::default()));
        joins.senders.sort_unstable();
        let mut next = 0;
        for join in &mut joins.all {
            join.first_sender = next;
            next += join.sender_count;
        }
        joins
    }

    pub fn senders(&self, join: Join) -> impl ExactSizeIterator<Item = Value> + Clone {
        self.senders[join.first_sender..][..join.sender_count].iter().map(|&(_, sender)| sender)
    }

    fn open(&mut self, owner: Value, site: Site) -> Option<usize> {
        self.all.push(Join { owner, site, first_sender: 0, sender_count: 0 });
        Some(self.all.len() - 1)
    }

    fn send(&mut self, to: Option<usize>, sender: Value) {
        if let Some(join) = to {
            self.all[join].sender_count += 1;
            self.senders.push((join, sender));
        }
    }

    fn block(&mut self, ir: &Module<'_>, block: Id<Block>, targets: Targets) {
        for &id in ir.code(block) {
            match ir[id].op {
                Op::Jump(Jump::Yield) => self.send(targets.yields, id),
                Op::Jump(Jump::Break) => self.send(targets.breaks, id),
                Op::Jump(Jump::Continue) => self.send(targets.continues, id),
                Op::Control(control) => self.control(ir, id, control, targets),
                _ => {}
            }
        }
    }

    fn control(&mut self, ir: &Module<'_>, owner: Value, id: Id<Control>, outer: Targets) {
        let (control, after) = (ir.controls[id], self.open(owner, Site::After(id)));
        let targets = match control.kind {
            ControlKind::If => Targets { yields: after, ..outer },
            ControlKind::Switch => Targets { yields: None, breaks: after, ..outer },
            ControlKind::Loop { .. } => {
                let yields = self.open(owner, Site::Body(control.block(0)));
                let continues = self.open(owner, Site::Continuing(control.block(1)));
                self.send(yields, owner);
                Targets { yields, breaks: after, continues }
            }
        };
        control.blocks().for_each(|block| self.block(ir, block, targets));
    }
}

impl Module<'_> {
    pub fn phis(&self, site: Site) -> List<Value> {
        match site {
            Site::After(control) => self.controls[control].results,
            Site::Body(block) | Site::Continuing(block) => self.blocks[block].parameters,
        }
    }

    pub fn set_phis(&mut self, site: Site, phis: List<Value>) {
        match site {
            Site::After(control) => self.controls[control].results = phis,
            Site::Body(block) | Site::Continuing(block) => self.blocks[block].parameters = phis,
        }
    }
}
