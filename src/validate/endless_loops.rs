//! Chromium refuses the loops that plainly never end, wherever they stand.

use crate::diagnostic::{Code, Report, Sink};
use crate::source::{Id, Set};
use crate::tree::{Expr, ExprKind, LoopKind, Stmt, StmtKind, Tree, Variable};
use crate::tree::{Visitor, walk_statement};

pub(super) fn check(tree: &Tree, sink: &mut Sink) {
    EndlessLoops { sink, always_true: Set::default(), has_break: false, returns: 0 }.shader(tree);
}

struct EndlessLoops<'a> {
    sink: &'a mut Sink,
    /// The variables that start as `true` and are never written.
    always_true: Set<Id<Variable>>,
    /// Whether the innermost loop or `switch` has a `break` so far.
    has_break: bool,
    returns: u32,
}

impl Visitor for EndlessLoops<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::Declare(variable, Some(value)) => {
                if tree.truth(value) == Some(true) && tree.variables[variable].writes == 0 {
                    self.always_true.insert(variable);
                }
            }
            StmtKind::Break => self.has_break = true,
            StmtKind::Return(_) => self.returns += 1,
            StmtKind::Switch(..) => drop(self.has_exit(tree, id)),
            StmtKind::Loop(header) => {
                let has_exit = self.has_exit(tree, id) || header.kind == LoopKind::DoWhile;
                if !has_exit && header.condition.is_none_or(|it| self.always_holds(tree, it)) {
                    let report = Report::error(
                        Code::INFINITE_LOOP,
                        tree.stmts[id].span,
                        "this loop never ends",
                    );
                    self.sink.push(report.help("give it a condition that can fail, or a `break`"));
                }
            }
            _ => walk_statement(self, tree, id),
        }
    }

    fn expression(&mut self, _: &Tree, _: Id<Expr>) {}
}

impl EndlessLoops<'_> {
    /// Visits a loop or `switch`, and says whether some jump leaves it.
    fn has_exit(&mut self, tree: &Tree, id: Id<Stmt>) -> bool {
        let (outer, returns) = (std::mem::take(&mut self.has_break), self.returns);
        walk_statement(self, tree, id);
        std::mem::replace(&mut self.has_break, outer) || self.returns > returns
    }

    fn always_holds(&self, tree: &Tree, condition: Id<Expr>) -> bool {
        tree.truth(condition) == Some(true)
            || matches!(tree.exprs[condition].kind, ExprKind::Variable(it) if self.always_true.contains(&it))
    }
}
