//! The subscripts that must stay one expression.
//!
//! Appendix A of ESSL 1.00 allows most arrays only a subscript that is made of loop indices and
//! constants. No part of one may be given a variable, or a browser would refuse the text.

use crate::ir::{Block, Control, ControlKind, Jump, Landmark, Module, Op, Table, Value};
use crate::lang::Feature;
use crate::lang::limits::TREE_DEPTH;
use crate::source::{Id, Set};

/// A part that is used twice is printed twice, so a short chain of values may be a vast expression.
const MOST_NODES: u32 = 1 << 20;
/// An expression with more nodes than this may be part of one that has too many to keep whole.
const MANY_NODES: u32 = MOST_NODES.isqrt();

#[derive(Default)]
pub(in crate::passes) struct Subscripts {
    /// What is computed inside them.
    pub values: Set<Value>,
    /// The instructions whose arguments are parts of them.
    pub users: Set<Value>,
    /// None is taller. It is the language's limit if one may have been too large to keep whole.
    pub tallest: u16,
}

impl Subscripts {
    /// There are none where the source's language has no such rule.
    pub fn of(ir: &Module<'_>) -> Self {
        if ir.features.has(Feature::AnySubscripts) || !ir.may_have(Landmark::COMPUTED_INDEX) {
            return Self::default();
        }
        let mut finder = Finder { ir, expressions: Table::new(ir), found: Vec::new(), tallest: 0 };
        for body in ir.bodies() {
            finder.block(body);
        }

        let mut subscripts = Self { tallest: finder.tallest, ..Self::default() };
        let mut pending = finder.found;
        while let Some(value) = pending.pop() {
            let Some(source) = finder.expressions[value].and_then(|found| found.source) else {
                continue;
            };
            if !subscripts.values.insert(value) {
                continue;
            }
            for user in users_within(ir, source) {
                subscripts.users.insert(user);
                pending.extend(ir.arguments(user));
            }
        }
        subscripts
    }
}

/// A value that is made of loop indices and constants alone, and can be printed whole.
#[derive(Clone, Copy)]
struct IndexExpression {
    /// The instruction that computes it: for the result of an `if`, that `if`. An index has none.
    source: Option<Value>,
    height: u16,
    nodes: u32,
}

impl IndexExpression {
    const LOOP_INDEX: Self = Self { source: None, height: 1, nodes: 1 };
}

struct Finder<'a> {
    ir: &'a Module<'a>,
    expressions: Table<Option<IndexExpression>>,
    /// The expressions that are used as subscripts.
    found: Vec<Value>,
    tallest: u16,
}

impl Finder<'_> {
    fn block(&mut self, block: Id<Block>) {
        let ir = self.ir;
        for &id in ir.code(block) {
            if let (Op::Access | Op::Extract, &[_, index]) = (ir[id].op, ir.arguments(id))
                && self.expressions[index].is_some()
            {
                self.found.push(index);
            }
            match ir[id].op {
                Op::Control(control) => self.control(id, ir.controls[control]),
                // It is printed as a statement.
                Op::Insert(_) => {}
                op if op.is_pure() => self.expressions[id] = self.computed_by(id),
                _ => {}
            }
        }
    }

    fn control(&mut self, id: Value, control: Control) {
        let ir = self.ir;
        if let Some(counted) = ir.as_counted(id) {
            self.expressions[counted.index] = Some(IndexExpression::LOOP_INDEX);
        }
        for block in control.blocks() {
            self.block(block);
        }
        if let (ControlKind::If, &[result]) = (control.kind, &ir.values[control.results])
            && !ir[result].ty.is_compound()
            && control.blocks().all(|side| self.only_yields(side))
        {
            self.expressions[id] = self.computed_by(id);
            self.expressions[result] = self.expressions[id];
        }
    }

    fn only_yields(&self, side: Id<Block>) -> bool {
        let Some((&jump, rest)) = self.ir.code(side).split_last() else { return false };
        self.ir[jump].op == Op::Jump(Jump::Yield)
            && rest.iter().all(|&id| self.expressions[id].is_some())
    }

    fn computed_by(&mut self, source: Value) -> Option<IndexExpression> {
        let ir = self.ir;
        let mut whole = IndexExpression { source: Some(source), height: 1, nodes: 1 };
        for &argument in users_within(ir, source).flat_map(|user| ir.arguments(user)) {
            if !ir[argument].op.is_constant() {
                let part = self.expressions[argument]?;
                whole.height = whole.height.max(part.height + 1);
                whole.nodes = whole.nodes.saturating_add(part.nodes);
            }
        }
        if whole.height > TREE_DEPTH || whole.nodes > MOST_NODES {
            return None;
        }
        let height = if whole.nodes > MANY_NODES { TREE_DEPTH } else { whole.height };
        self.tallest = self.tallest.max(height);
        Some(whole)
    }
}

/// The instruction itself, and for an `if` the jumps that end its sides.
fn users_within(ir: &Module<'_>, source: Value) -> impl Iterator<Item = Value> {
    let sides = ir.as_control(source).into_iter().flat_map(Control::blocks);
    sides.filter_map(|side| ir.code(side).last().copied()).chain([source])
}
