//! How often each variable is named, once unused variables have gone with their initialisers.
//! It is ANGLE's idea of an active varying, which is narrower than [`Usage`](super::Usage).

use super::Analysis;
use crate::source::Id;
use crate::tree::{
    Expr, ExprKind, Stmt, StmtKind, Tree, Variable, Visitor, walk_expression, walk_statement,
};

struct Counter {
    counts: Vec<i32>,
    step: i32,
    declarations: Vec<(Id<Variable>, Id<Expr>)>,
}

/// By variable.
pub(crate) fn count_references(tree: &Tree, analysis: &Analysis) -> Vec<i32> {
    let mut counter =
        Counter { counts: vec![0; tree.variables.len()], step: 1, declarations: Vec::new() };
    let reached = tree.functions.iter().filter(|&(id, _)| analysis.usage.reaches(id));
    for id in tree.globals.iter().copied().chain(reached.filter_map(|(_, it)| it.body)) {
        counter.statement(tree, id);
    }
    // An initialiser names only what is declared before it.
    counter.step = -1;
    while let Some((variable, initializer)) = counter.declarations.pop() {
        if counter.counts[variable.index()] == 0 && !tree.exprs[initializer].has_side_effects {
            counter.expression(tree, initializer);
        }
    }
    counter.counts
}

impl Visitor for Counter {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        if let StmtKind::Declare(variable, Some(initializer)) = tree.stmts[id].kind {
            self.declarations.push((variable, initializer));
        }
        walk_statement(self, tree, id);
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        match tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.counts[variable.index()] += self.step,
            _ => walk_expression(self, tree, id),
        }
    }
}
