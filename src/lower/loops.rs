//! Loops. One of Appendix A's form becomes a counted loop, whose index is a value.

use super::Lowerer;
use crate::ir::{Block, ControlKind, Counted, Jump};
use crate::lang::{Precision, Type};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Loop, LoopKind, Stmt, Variable};
use crate::validate::CountedLoop;

impl Lowerer<'_> {
    pub(super) fn repeat(&mut self, id: Id<Stmt>, source: &Loop) {
        match CountedLoop::of(self.tree, source) {
            // The one write is the step.
            Ok(header) if self.tree.variables[header.index].writes == 1 => {
                self.counted_loop(header, source, self.analysis.unrolled.contains(&id));
            }
            _ => self.general_loop(source),
        }
    }

    fn counted_loop(&mut self, header: CountedLoop, source: &Loop, unroll: bool) {
        let Variable { name, ty, precision, .. } = self.tree.variables[header.index];
        let counted = Counted {
            start: self.ir.constant(ty, &[header.start]),
            comparison: header.comparison,
            bound: self.ir.constant(ty, &[header.bound]),
            step_op: header.step_op,
            step: self.ir.constant(ty, &[header.step]),
            index: self.ir.at(precision).phi(name, ty),
        };
        self.variables[header.index.index()] = Some(counted.index);

        let test_precision = precision.max(self.constant_precision(source.condition));
        let open = self.ir.at(test_precision).open_counted(&counted, &[]);
        self.statement(source.body);
        let step_precision = self.constant_precision(source.step);
        self.ir.at(step_precision).close_counted(open, &counted, unroll, &[]);
    }

    /// That of the constant in a counted loop's test or step, which may be above the index's.
    fn constant_precision(&self, part: Option<Id<Expr>>) -> Option<Precision> {
        match self.tree.exprs[part?].kind {
            ExprKind::Binary(_, _, constant) | ExprKind::Assign(_, _, constant) => {
                self.tree.exprs[constant].precision
            }
            _ => None,
        }
    }

    /// Every loop tests a condition at the top of its body. A `do` loop evaluates its own in the
    /// continuing block, where `continue` goes too, and hands it to the next trip.
    fn general_loop(&mut self, source: &Loop) {
        self.statements(source.init);
        let is_do = source.kind == LoopKind::DoWhile;
        let handed_condition = is_do.then(|| self.ir.phi(Name::EMPTY, Type::BOOL));

        let open = self.ir.open();
        let condition = if is_do {
            handed_condition
        } else {
            source.condition.map(|condition| self.value(condition))
        };
        if let Some(condition) = condition
            && self.ir.truth(condition) != Some(true)
        {
            self.ir.jump_if(condition, false, Jump::Break, &[]);
        }
        self.statement(source.body);
        let body = self.ir.close(open, Jump::Continue, &[]);
        let body = Block { parameters: self.ir.list(handed_condition.as_slice()), ..body };

        let open = self.ir.open();
        if let Some(step) = source.step {
            self.evaluate_unused(step);
        }
        let goes_on = source.condition.filter(|_| is_do).map(|condition| self.value(condition));
        let continuing = self.ir.close(open, Jump::Yield, goes_on.as_slice());

        let first_trip_runs = is_do.then(|| self.ir.bool(true));
        let kind = ControlKind::Loop { unroll: false };
        self.ir.control(kind, first_trip_runs.as_slice(), &[body, continuing], &[]);
    }
}
