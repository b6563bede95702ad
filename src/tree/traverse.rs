//! The traverser. A visitor overrides what it cares about, and calls the matching `walk_`
//! function to go on into the children.

use super::{Expr, ExprKind, Loop, LoopKind, Stmt, StmtKind, Tree};
use crate::source::{Id, List};

pub(crate) trait Visitor: Sized {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        walk_statement(self, tree, id);
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        walk_expression(self, tree, id);
    }

    /// Visits the global declarations and every function's body.
    fn shader(&mut self, tree: &Tree) {
        for &declaration in &tree.globals {
            self.statement(tree, declaration);
        }
        for body in tree.functions.iter().filter_map(|(_, function)| function.body) {
            self.statement(tree, body);
        }
    }
}

/// Visits a statement's children in the order they are written.
pub(crate) fn walk_statement(visitor: &mut impl Visitor, tree: &Tree, id: Id<Stmt>) {
    match tree.stmts[id].kind {
        StmtKind::Block(list) => visit_all(visitor, tree, list),
        StmtKind::Declare(_, value) | StmtKind::Case(value) | StmtKind::Return(value) => {
            visit_if_present(visitor, tree, value);
        }
        StmtKind::Expr(expression) => visitor.expression(tree, expression),
        StmtKind::If(condition, then, otherwise) => {
            visitor.expression(tree, condition);
            visitor.statement(tree, then);
            if let Some(otherwise) = otherwise {
                visitor.statement(tree, otherwise);
            }
        }
        StmtKind::Loop(Loop { kind: LoopKind::DoWhile, condition, body, .. }) => {
            visitor.statement(tree, body);
            visit_if_present(visitor, tree, condition);
        }
        StmtKind::Loop(Loop { init, condition, step, body, .. }) => {
            visit_all(visitor, tree, init);
            visit_if_present(visitor, tree, condition);
            visit_if_present(visitor, tree, step);
            visitor.statement(tree, body);
        }
        StmtKind::Switch(selector, body) => {
            visitor.expression(tree, selector);
            visit_all(visitor, tree, body);
        }
        StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {}
    }
}

#[inline]
fn visit_all(visitor: &mut impl Visitor, tree: &Tree, statements: List<Id<Stmt>>) {
    for &statement in &tree.stmt_lists[statements] {
        visitor.statement(tree, statement);
    }
}

#[inline]
fn visit_if_present(visitor: &mut impl Visitor, tree: &Tree, expression: Option<Id<Expr>>) {
    if let Some(expression) = expression {
        visitor.expression(tree, expression);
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
    for &operand in operands {
        visitor.expression(tree, operand);
    }
}
