//! Facts about a whole module that more than one pass or back end needs.

use super::{Control, ControlKind, Jump, Module, Op, Table, Value};
use crate::lang::limits::TREE_DEPTH;

/// A part that is used twice is printed twice, so a short chain of values may be a vast expression.
const MOST_NODES: u32 = 1 << 20;

#[derive(Clone, Copy)]
pub(crate) struct IndexExpression {
    /// The instruction that computes it: for a phi of an `if`, that `if`.
    pub source: Value,
    pub height: u16,
    nodes: u32,
}

impl IndexExpression {
    pub fn is_large(self) -> bool {
        self.nodes > MOST_NODES.isqrt()
    }
}

impl Module<'_> {
    /// Whether any chain of calls has more than so many functions in it.
    pub fn has_calls_deeper_than(&self, most: u32) -> bool {
        if self.call_order.len() <= most as usize {
            return false;
        }
        let mut depths = vec![1; self.functions.len()];
        for &function in &self.call_order {
            self.walk(self.functions[function].body, &mut |id| {
                if let Op::Call(callee) = self[id].op {
                    let depth = depths[function.index()].max(depths[callee.index()] + 1);
                    depths[function.index()] = depth;
                }
            });
        }
        depths.into_iter().any(|depth| depth > most)
    }

    /// The values that are made of loop indices and constants alone, as Appendix A wants of a
    /// subscript, and can be printed as one expression.
    pub fn index_expressions(&self) -> Table<Option<IndexExpression>> {
        let mut table = Table::new(self);
        self.bodies().for_each(|body| self.find_index_expressions(self.code(body), &mut table));
        table
    }

    /// The instructions whose arguments are the parts of an expression.
    pub fn users_within(&self, expression: IndexExpression) -> impl Iterator<Item = Value> {
        let sides = self.as_control(expression.source).into_iter().flat_map(Control::blocks);
        sides.filter_map(|side| self.code(side).last().copied()).chain([expression.source])
    }

    fn find_index_expressions(&self, code: &[Value], table: &mut Table<Option<IndexExpression>>) {
        for &id in code {
            let Some(control) = self.as_control(id) else {
                let can_nest = self[id].op.is_pure() && !matches!(self[id].op, Op::Insert(_));
                table[id] = can_nest.then(|| self.nest(id, [id], table)).flatten();
                continue;
            };
            if let Some(counted) = self.as_counted(id) {
                table[counted.index] = self.nest(counted.index, [], table);
            }
            control.blocks().for_each(|block| self.find_index_expressions(self.code(block), table));
            let only_yields = |block| {
                self.code(block).split_last().is_some_and(|(&jump, rest)| {
                    self[jump].op == Op::Jump(Jump::Yield)
                        && rest.iter().all(|&it| table[it].is_some())
                })
            };
            if let (ControlKind::If, &[result]) = (control.kind, &self.values[control.results])
                && !self[result].ty.is_compound()
                && control.blocks().all(only_yields)
            {
                let jumps = control.blocks().filter_map(|block| self.code(block).last().copied());
                table[id] = self.nest(id, jumps.chain([id]), table);
                table[result] = table[id];
            }
        }
    }

    /// The expression that has the arguments of `users` as its parts.
    fn nest(
        &self,
        source: Value,
        users: impl IntoIterator<Item = Value>,
        table: &Table<Option<IndexExpression>>,
    ) -> Option<IndexExpression> {
        let mut whole = IndexExpression { source, height: 1, nodes: 1 };
        let arguments = users.into_iter().flat_map(|it| self.arguments(it));
        for &argument in arguments.filter(|&&it| !self[it].op.is_constant()) {
            let part = table[argument]?;
            whole.height = whole.height.max(part.height + 1);
            whole.nodes = whole.nodes.saturating_add(part.nodes);
        }
        (whole.height <= TREE_DEPTH && whole.nodes <= MOST_NODES).then_some(whole)
    }
}
