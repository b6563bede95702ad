//! Where control flow meets: each list of phis, with the instructions whose arguments fill it.

use super::{Block, Control, ControlKind, Jump, Module, Op, Value};
use crate::source::{Id, List};

#[derive(Clone, Copy)]
pub(crate) struct Join {
    /// The control instruction that it belongs to.
    pub owner: Value,
    pub site: Site,
    /// Where its senders are in [`Joins::senders`].
    first_sender: usize,
    sender_count: usize,
}

/// Where a list of phis stands.
#[derive(Clone, Copy)]
pub(crate) enum Site {
    /// The results of a control instruction.
    After(Id<Control>),
    /// The start of a loop's body. The loop itself is one of its senders.
    Body(Id<Block>),
    /// The start of a loop's continuing block.
    Continuing(Id<Block>),
}

/// The joins of every function, each before those nested in its owner.
#[derive(Default)]
pub(crate) struct Joins {
    pub all: Vec<Join>,
    /// The number of a join and an instruction that fills its phis, sorted by that number.
    senders: Vec<(usize, Value)>,
}

/// The number of the join that each jump goes to, from the block that is being visited.
#[derive(Clone, Copy, Default)]
struct Targets {
    yields: Option<usize>,
    breaks: Option<usize>,
    continues: Option<usize>,
}

impl Joins {
    pub fn of(ir: &Module<'_>) -> Self {
        let mut joins = Self::default();
        for body in ir.bodies() {
            joins.block(ir, body, Targets::default());
        }
        joins.senders.sort_unstable();
        let mut next = 0;
        for join in &mut joins.all {
            join.first_sender = next;
            next += join.sender_count;
        }
        joins
    }

    /// The instructions whose arguments fill the phis of a join.
    pub fn senders(&self, join: Join) -> impl ExactSizeIterator<Item = Value> + Clone {
        self.senders[join.first_sender..][..join.sender_count].iter().map(|&(_, sender)| sender)
    }

    /// Adds a join, and gives its number as [`Targets`] holds it.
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
        let control = ir.controls[id];
        let after = self.open(owner, Site::After(id));
        let targets = match control.kind {
            ControlKind::If => Targets { yields: after, ..outer },
            // No phi stands between two cases.
            ControlKind::Switch => Targets { yields: None, breaks: after, ..outer },
            ControlKind::Loop { .. } => {
                let yields = self.open(owner, Site::Body(control.block(0)));
                let continues = self.open(owner, Site::Continuing(control.block(1)));
                self.send(yields, owner);
                Targets { yields, breaks: after, continues }
            }
        };
        for block in control.blocks() {
            self.block(ir, block, targets);
        }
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
