//! Facts about a whole module that more than one pass or back end needs.

use super::{ControlKind, Jump, Module, Op, Table, Value};

impl Module<'_> {
    /// By function: whether a call does more than give a result.
    pub fn functions_with_effects(&self) -> Vec<bool> {
        let mut has_effects = vec![false; self.functions.len()];
        for &function in &self.call_order {
            let mut found = false;
            self.walk(self.functions[function].body, &mut |id| {
                found |= match self[id].op {
                    Op::Store => !matches!(self[self.root(self.arguments(id)[0])].op, Op::Local(_)),
                    Op::Call(callee) => has_effects[callee.index()],
                    op => matches!(op, Op::Jump(Jump::Discard)),
                };
            });
            has_effects[function.index()] = found;
        }
        has_effects
    }

    /// The values that are made of loop indices and constants alone, as Appendix A wants of a
    /// subscript. Each maps to the instruction that computes it: for a phi of an `if`, that `if`.
    pub fn index_expressions(&self) -> Table<Option<Value>> {
        let mut table = Table::new(self);
        self.bodies().for_each(|body| self.find_index_expressions(self.code(body), &mut table));
        table
    }

    fn find_index_expressions(&self, code: &[Value], table: &mut Table<Option<Value>>) {
        let has_such_arguments = |id: Value, table: &Table<Option<Value>>| {
            self.arguments(id).iter().all(|&it| table[it].is_some() || self[it].op.is_constant())
        };
        for &id in code {
            let Some(control) = self.as_control(id) else {
                let can_nest = self[id].op.is_pure() && !matches!(self[id].op, Op::Insert(_));
                table[id] = (can_nest && has_such_arguments(id, table)).then_some(id);
                continue;
            };
            if let Some(counted) = self.as_counted(id) {
                table[counted.index] = Some(counted.index);
            }
            control.blocks().for_each(|block| self.find_index_expressions(self.code(block), table));
            let yields_one = |block| {
                self.code(block).split_last().is_some_and(|(&jump, rest)| {
                    let is_part = |&it: &Value| table[it].is_some();
                    self[jump].op == Op::Jump(Jump::Yield)
                        && has_such_arguments(jump, table)
                        && rest.iter().all(is_part)
                })
            };
            if let (ControlKind::If, &[result]) = (control.kind, &self.values[control.results])
                && !self[result].ty.is_compound()
                && has_such_arguments(id, table)
                && control.blocks().all(yields_one)
            {
                (table[result], table[id]) = (Some(id), Some(id));
            }
        }
    }
}
