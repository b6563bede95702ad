//! Statements.

use super::Lowerer;
use crate::ir::{Block, ControlKind, Jump};
use crate::lang::{Bits, Feature};
use crate::source::{Id, List};
use crate::tree::{Expr, Stmt, StmtKind, Storage, Tree, Variable};

impl Lowerer<'_> {
    pub(super) fn statement(&mut self, id: Id<Stmt>) {
        // Nothing after a jump can run.
        if self.ir.has_ended() {
            return;
        }
        let statement = &self.tree.stmts[id];
        let outer_span = std::mem::replace(&mut self.ir.span, statement.span);
        let is_left_out = self.analysis.usage.leaves_out(id);
        match statement.kind {
            StmtKind::Declare(variable, _) if is_left_out => self.declare(variable, None),
            _ if is_left_out => {}
            StmtKind::Block(list) => self.statements(list),
            StmtKind::Declare(variable, initializer) => self.declare(variable, initializer),
            StmtKind::Expr(expr) => self.evaluate_unused(expr),
            StmtKind::If(condition, then, otherwise) => self.branch(condition, then, otherwise),
            StmtKind::Loop(ref source) => self.repeat(id, source),
            StmtKind::Switch(selector, body) => self.switch(selector, body),
            // Its `switch` has started a block here.
            StmtKind::Case(_) => {}
            StmtKind::Break => self.ir.jump(Jump::Break, &[]),
            StmtKind::Continue => self.ir.jump(Jump::Continue, &[]),
            StmtKind::Discard => self.ir.jump(Jump::Discard, &[]),
            StmtKind::Return(result) => {
                let result = result.map(|expr| self.value(expr));
                self.ir.jump(Jump::Return, result.as_slice());
            }
        }
        self.ir.span = outer_span;
    }

    pub(super) fn statements(&mut self, list: List<Id<Stmt>>) {
        for &id in &self.tree.stmt_lists[list] {
            self.statement(id);
        }
    }

    fn declare(&mut self, id: Id<Variable>, initializer: Option<Id<Expr>>) {
        let Variable { name, ty, precision, storage, .. } = self.tree.variables[id];
        // Each use of a constant has its value, so it needs no variable.
        if storage == Storage::Const {
            if let Some(initializer) = initializer {
                self.evaluate_unused(initializer);
            }
            return;
        }
        // An array may be there only for its `.length()`, and be far too large to make for that.
        if self.tree.has(Feature::LargeVariables)
            && initializer.is_none()
            && !self.analysis.usage.is_active(id)
            && self.tree.types.is_array(ty)
        {
            return;
        }
        let initial = initializer.map(|expr| self.value(expr));
        match (self.variables[id.index()], initial) {
            (None, _) => {
                self.variables[id.index()] = Some(self.ir.at(precision).local(name, ty, initial));
            }
            // A `switch` has declared it already.
            (Some(place), Some(initial)) => self.ir.store(place, initial),
            (Some(_), None) => {}
        }
    }

    fn branch(&mut self, condition: Id<Expr>, then: Id<Stmt>, otherwise: Option<Id<Stmt>>) {
        if let Some(holds) = self.tree.truth(condition) {
            let taken = if holds { Some(then) } else { otherwise };
            if let Some(taken) = taken {
                self.statement(taken);
            }
            return;
        }
        let condition = self.value(condition);
        let sides = [self.side(Some(then)), self.side(otherwise)];
        self.ir.control(ControlKind::If, &[condition], &sides, &[]);
    }

    fn side(&mut self, body: Option<Id<Stmt>>) -> Block {
        let open = self.ir.open();
        if let Some(body) = body {
            self.statement(body);
        }
        self.ir.close(open, Jump::Yield, &[])
    }

    fn switch(&mut self, selector: Id<Expr>, body: List<Id<Stmt>>) {
        let tree = self.tree;
        let selector = self.value(selector);
        let body = &tree.stmt_lists[body];
        // What one case declares, the next can use, so the variables go before them all.
        for &id in body {
            if let StmtKind::Declare(variable, _) = tree.stmts[id].kind {
                self.declare(variable, None);
            }
        }

        let starts_a_case = |id: Id<Stmt>| matches!(tree.stmts[id].kind, StmtKind::Case(_));
        let mut cases = body.chunk_by(|_, &next| !starts_a_case(next)).peekable();
        let mut blocks = Vec::new();
        while let Some(case) = cases.next() {
            let open = self.ir.open();
            for &id in case {
                self.statement(id);
            }
            let end = if cases.peek().is_some() { Jump::Yield } else { Jump::Break };
            blocks.push(Block { label: label(tree, case[0]), ..self.ir.close(open, end, &[]) });
        }
        // The IR's `switch` always has a default.
        if blocks.iter().all(|block| block.label.is_some()) {
            blocks.push(self.ir.bare(Jump::Break, &[]));
        }
        self.ir.control(ControlKind::Switch, &[selector], &blocks, &[]);
    }
}

/// The constant of a `case`. `default` has none.
fn label(tree: &Tree, id: Id<Stmt>) -> Option<Bits> {
    let StmtKind::Case(Some(constant)) = tree.stmts[id].kind else { return None };
    tree.value(constant)?.first().copied()
}
