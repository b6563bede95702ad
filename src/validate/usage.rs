//! Which functions and variables are active: named by code that may run. A branch that a constant
//! condition rules out does not count, and lowering leaves out the same branches.

use crate::source::Id;
use crate::tree::{Expr, ExprKind, Function, Stmt, StmtKind, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    functions: Vec<bool>,
    variables: Vec<bool>,
    /// The bodies that are yet to be visited.
    pending: Vec<Id<Stmt>>,
}

impl Usage {
    /// What the `roots` and the initialisers of globals need.
    pub fn of(tree: &Tree, roots: &[Id<Function>]) -> Self {
        let mut usage = Self {
            functions: vec![false; tree.functions.len()],
            variables: vec![false; tree.variables.len()],
            pending: Vec::new(),
        };
        tree.globals.iter().for_each(|&id| usage.statement(tree, id));
        roots.iter().for_each(|&root| usage.reach(tree, root));
        while let Some(body) = usage.pending.pop() {
            usage.statement(tree, body);
        }
        usage
    }

    pub fn reaches(&self, function: Id<Function>) -> bool {
        self.functions[function.index()]
    }

    pub fn is_active(&self, variable: Id<Variable>) -> bool {
        self.variables[variable.index()]
    }

    fn reach(&mut self, tree: &Tree, function: Id<Function>) {
        if !std::mem::replace(&mut self.functions[function.index()], true) {
            self.pending.extend(tree.functions[function].body);
        }
    }
}

impl Visitor for Usage {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::If(condition, then, otherwise) if tree.truth(condition).is_some() => {
                let taken =
                    if tree.truth(condition) == Some(true) { Some(then) } else { otherwise };
                taken.into_iter().for_each(|id| self.statement(tree, id));
            }
            _ => walk_statement(self, tree, id),
        }
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Variable(variable) => self.variables[variable.index()] = true,
            ExprKind::Call(function, _) => {
                self.reach(tree, function);
                walk_expression(self, tree, id);
            }
            _ => match tree.passed_through(id) {
                Some(operand) => self.expression(tree, operand),
                None => walk_expression(self, tree, id),
            },
        }
    }
}
