//! The traverser. A visitor overrides what it cares about, and calls the matching `walk_`
//! function to go on into the children.

use super::{Expr, ExprKind, LoopKind, Stmt, StmtKind, Tree};
use crate::source::Id;

pub(crate) trait Visitor: Sized {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        walk_statement(self, tree, id);
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        walk_expression(self, tree, id);
    }

    /// Visits the global declarations and every function's body.
    fn shader(&mut self, tree: &Tree) {
        let bodies = tree.functions.iter().filter_map(|(_, function)| function.body);
        tree.globals.iter().copied().chain(bodies).for_each(|id| self.statement(tree, id));
    }
}

/// Visits a statement's children in the order they are written.
pub(crate) fn walk_statement(visitor: &mut impl Visitor, tree: &Tree, id: Id<Stmt>) {
    let statements = |visitor: &mut _, list| {
        tree.stmt_lists[list].iter().for_each(|&id| Visitor::statement(visitor, tree, id));
    };
    let optional = |visitor: &mut _, id: Option<Id<Expr>>| {
        id.into_iter().for_each(|id| Visitor::expression(visitor, tree, id));
    };
    match tree.stmts[id].kind {
        StmtKind::Block(list) => statements(visitor, list),
        StmtKind::Declare(_, id) | StmtKind::Case(id) | StmtKind::Return(id) => {
            optional(visitor, id);
        }
        StmtKind::Expr(id) => visitor.expression(tree, id),
        StmtKind::If(condition, then, otherwise) => {
            visitor.expression(tree, condition);
            visitor.statement(tree, then);
            otherwise.into_iter().for_each(|id| visitor.statement(tree, id));
        }
        StmtKind::Loop(it) if it.kind == LoopKind::DoWhile => {
            visitor.statement(tree, it.body);
            optional(visitor, it.condition);
        }
        StmtKind::Loop(it) => {
            statements(visitor, it.init);
            optional(visitor, it.condition);
            optional(visitor, it.step);
            visitor.statement(tree, it.body);
        }
        StmtKind::Switch(selector, body) => {
            visitor.expression(tree, selector);
            statements(visitor, body);
        }
        StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
    }
}

/// Visits an expression's operands from left to right. A constant expression is a leaf.
pub(crate) fn walk_expression(visitor: &mut impl Visitor, tree: &Tree, id: Id<Expr>) {
    use ExprKind::*;
    let expr = &tree.exprs[id];
    let operands: &[Id<Expr>] = match expr.kind {
        _ if expr.value.is_some() => return,
        Literal | Variable(_) => return,
        Unary(_, a) | Step(_, a) | Field(a, _) | Swizzle(a, _) | Length(a) | Convert(a) => &[a],
        Binary(_, a, b) | Assign(_, a, b) | Sequence(a, b) | Index(a, b) => &[a, b],
        Conditional(a, b, c) => &[a, b, c],
        Construct(list) | Call(_, list) | Builtin(_, list) => &tree.expr_lists[list],
    };
    operands.iter().for_each(|&operand| visitor.expression(tree, operand));
}
