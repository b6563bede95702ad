//! Statements.

use super::Lowerer;
use crate::ir::{Block, ControlKind, Counted, Jump, Value};
use crate::lang::{Precision, Type};
use crate::source::{Id, List, Name};
use crate::tree::{Expr, ExprKind, Loop, LoopKind, Stmt, StmtKind, Storage, Variable};
use crate::validate::CountedLoop;

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, id: Id<Stmt>) {
        if self.ir.has_ended() {
            return;
        }
        match self.tree.stmts[id].kind {
            StmtKind::Declare(variable, _) if self.usage.leaves_out(id) => {
                self.declare(variable, None)
            }
            _ if self.usage.leaves_out(id) => {}
            StmtKind::Block(list) => self.statements(list),
            StmtKind::Declare(variable, initializer) => self.declare(variable, initializer),
            StmtKind::Expr(id) => self.effects(id),
            StmtKind::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            StmtKind::Loop(header) => match CountedLoop::of(self.tree, &header) {
                // The one write is the step.
                Ok(counted) if self.tree.variables[counted.index].writes == 1 => {
                    self.counted_loop(counted, header, self.unrolled.contains(&id));
                }
                _ => self.general_loop(header),
            },
            StmtKind::Switch(selector, body) => self.switch(selector, body),
            StmtKind::Case(_) => {}
            StmtKind::Break => self.ir.jump(Jump::Break, &[]),
            StmtKind::Continue => self.ir.jump(Jump::Continue, &[]),
            StmtKind::Discard => self.ir.jump(Jump::Discard, &[]),
            StmtKind::Return(value) => {
                let value = value.map(|id| self.value(id));
                self.ir.jump(Jump::Return, value.as_slice());
            }
        }
    }

    fn statements(&mut self, list: List<Id<Stmt>>) {
        self.tree.stmt_lists[list].iter().for_each(|&id| self.statement(id));
    }

    fn block(&mut self, body: Option<Id<Stmt>>, end: Jump) -> Block {
        let open = self.ir.open();
        body.into_iter().for_each(|id| self.statement(id));
        self.ir.close(open, end, &[])
    }

    fn declare(&mut self, id: Id<Variable>, initializer: Option<Id<Expr>>) {
        let Variable { name, ty, precision, storage, .. } = self.tree.variables[id];
        if storage == Storage::Const {
            return initializer.into_iter().for_each(|id| self.effects(id));
        }
        let initial = initializer.map(|id| self.value(id));
        match self.variables[id.index()] {
            // A `switch` has declared it already.
            Some(place) => initial.into_iter().for_each(|value| self.ir.store(place, value)),
            None => {
                self.variables[id.index()] = Some(self.ir.at(precision).local(name, ty, initial));
            }
        }
    }

    fn branch(&mut self, condition: Id<Expr>, then: Id<Stmt>, otherwise: Option<Id<Stmt>>) {
        if let Some(holds) = self.tree.truth(condition) {
            let taken = if holds { Some(then) } else { otherwise };
            return taken.into_iter().for_each(|id| self.statement(id));
        }
        let condition = self.value(condition);
        let blocks = [self.block(Some(then), Jump::Yield), self.block(otherwise, Jump::Yield)];
        self.ir.control(ControlKind::If, &[condition], &blocks, &[]);
    }

    fn counted_loop(&mut self, header: CountedLoop, source: Loop, unroll: bool) {
        let Variable { name, ty, precision, .. } = self.tree.variables[header.index];
        let [start, bound, step] =
            [header.start, header.bound, header.step].map(|bits| self.ir.constant(ty, &[bits]));
        let index = self.ir.at(precision).phi(name, ty);
        self.variables[header.index.index()] = Some(index);

        let CountedLoop { comparison, step_op, .. } = header;
        let counted = Counted { index, start, comparison, bound, step_op, step };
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

    /// A `do` loop evaluates its condition in the continuing block, and tests it on the way in.
    fn general_loop(&mut self, header: Loop) {
        self.statements(header.init);
        let again =
            (header.kind == LoopKind::DoWhile).then(|| self.ir.phi(Name::EMPTY, Type::BOOL));

        let open = self.ir.open();
        let condition = again.or_else(|| header.condition.map(|id| self.value(id)));
        if let Some(condition) = condition.filter(|&it| self.ir.truth(it) != Some(true)) {
            self.ir.jump_if(condition, false, Jump::Break, &[]);
        }
        self.statement(header.body);
        let body = self.ir.close(open, Jump::Continue, &[]);
        let body = Block { parameters: self.ir.list(again.as_slice()), ..body };

        let open = self.ir.open();
        header.step.into_iter().for_each(|id| self.effects(id));
        let next: Option<Value> = again.and(header.condition).map(|id| self.value(id));
        let continuing = self.ir.close(open, Jump::Yield, next.as_slice());

        let first = again.map(|_| self.ir.bool(true));
        let kind = ControlKind::Loop { unroll: false };
        self.ir.control(kind, first.as_slice(), &[body, continuing], &[]);
    }

    fn switch(&mut self, selector: Id<Expr>, body: List<Id<Stmt>>) {
        let (tree, selector) = (self.tree, self.value(selector));
        let body = &tree.stmt_lists[body];
        // What one case declares, the next can use.
        for &id in body {
            if let StmtKind::Declare(variable, _) = tree.stmts[id].kind {
                self.declare(variable, None);
            }
        }
        let label = |id: Id<Stmt>| match tree.stmts[id].kind {
            StmtKind::Case(label) => Some(label.and_then(|it| tree.value(it)).map(|bits| bits[0])),
            _ => None,
        };
        let mut cases = body.chunk_by(|_, &next| label(next).is_none()).peekable();
        let mut blocks = Vec::new();
        while let Some(case) = cases.next() {
            let open = self.ir.open();
            case.iter().for_each(|&id| self.statement(id));
            let end = if cases.peek().is_some() { Jump::Yield } else { Jump::Break };
            blocks.push(Block { label: label(case[0]).flatten(), ..self.ir.close(open, end, &[]) });
        }
        if blocks.iter().all(|block| block.label.is_some()) {
            blocks.push(self.ir.bare(Jump::Break, &[]));
        }
        self.ir.control(ControlKind::Switch, &[selector], &blocks, &[]);
    }
}
