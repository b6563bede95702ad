//! Which functions and variables are active: named by code that may run. A branch that a constant
//! condition rules out does not count, and lowering leaves out the same branches.

use crate::lang::BuiltinVariable;
use crate::source::Id;
use crate::tree::{Expr, ExprKind, Function, Stmt, StmtKind, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    functions: Vec<bool>,
    /// How many of each variable's leading elements or fields are named.
    variables: Vec<u32>,
    /// The bodies that are yet to be visited.
    pending: Vec<Id<Stmt>>,
}

impl Usage {
    pub const WHOLE: u32 = u32::MAX;

    /// What the `roots` and the initialisers of globals need.
    pub fn of(tree: &Tree, roots: impl Iterator<Item = Id<Function>>) -> Self {
        let mut usage = Self {
            functions: vec![false; tree.functions.len()],
            variables: vec![0; tree.variables.len()],
            pending: Vec::new(),
        };
        tree.globals.iter().for_each(|&id| usage.statement(tree, id));
        roots.for_each(|root| usage.reach(tree, root));
        while let Some(body) = usage.pending.pop() {
            usage.statement(tree, body);
        }
        // A colour that any code writes is an output, if only of the zero that it starts as.
        for id in [BuiltinVariable::FragColor, BuiltinVariable::FragData]
            .into_iter()
            .filter_map(|it| tree.builtin(it))
        {
            let used = &mut usage.variables[id.index()];
            *used = (*used).max((tree.variables[id].writes > 0).into());
        }
        usage
    }

    pub fn reaches(&self, function: Id<Function>) -> bool {
        self.functions[function.index()]
    }

    pub fn is_active(&self, variable: Id<Variable>) -> bool {
        self.used_parts(variable) > 0
    }

    /// It is [`Self::WHOLE`] for any use but a field or a constant subscript.
    pub fn used_parts(&self, variable: Id<Variable>) -> u32 {
        self.variables[variable.index()]
    }

    /// Notes a field or element of an array or struct variable. `None` if it is no such thing.
    fn part(&mut self, tree: &Tree, whole: Id<Expr>, at: Option<u32>) -> Option<()> {
        let Expr { kind: ExprKind::Variable(variable), ty, .. } = tree.exprs[whole] else {
            return None;
        };
        let used = &mut self.variables[variable.index()];
        *used = (*used).max(at.filter(|_| ty.is_compound())? + 1);
        Some(())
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
            ExprKind::Variable(variable) => self.variables[variable.index()] = Self::WHOLE,
            ExprKind::Field(whole, at) if self.part(tree, whole, Some(at)).is_some() => {}
            ExprKind::Index(whole, at)
                if self.part(tree, whole, tree.value(at).map(|it| it[0])).is_some() => {}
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
