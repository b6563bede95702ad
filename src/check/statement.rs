//! Statements, and how deep they nest.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::limits::TREE_DEPTH;
use crate::lang::{Feature, Type};
use crate::source::{Id, List, Span};
use crate::tree::{Expr, Function, Stmt, StmtKind};

/// What is around the statement that is being read.
#[derive(Default)]
pub(crate) struct Enclosing {
    pub loops: u32,
    pub(super) switches: u32,
    /// The nodes above it, counted as Chromium counts them.
    depth: u32,
    pub(super) function: Option<Id<Function>>,
    /// The function has a `return`, or may have one in text that could not be read.
    may_return: bool,
}

impl Enclosing {
    pub(super) fn enter_function(&mut self, id: Id<Function>) {
        *self = Self { depth: 1, function: Some(id), ..Self::default() };
    }

    /// Says whether the function may have a `return`.
    pub(super) fn leave_function(&mut self) -> bool {
        std::mem::take(self).may_return
    }
}

/// A list of statements that is still growing.
#[must_use]
pub(crate) struct OpenList {
    start: usize,
}

impl Checker<'_> {
    /// After a syntax error, no absence proves anything.
    pub fn forget_unreliable_facts(&mut self) {
        self.enclosing.may_return = true;
    }

    pub fn begin_list(&self) -> OpenList {
        OpenList { start: self.pending.len() }
    }

    pub fn end_list(&mut self, list: OpenList) -> List<Id<Stmt>> {
        self.tree.stmt_lists.push(self.pending.drain(list.start..))
    }

    pub fn begin_block(&mut self, open: Span) -> OpenList {
        self.descend(open);
        self.begin_list()
    }

    pub fn end_block(&mut self, block: OpenList, span: Span) -> Id<Stmt> {
        self.ascend();
        let kind = StmtKind::Block(self.end_list(block));
        self.tree.stmts.push(Stmt { kind, span })
    }

    pub fn descend(&mut self, span: Span) {
        self.fit(span, 1);
        self.enclosing.depth += 1;
    }

    pub fn ascend(&mut self) {
        self.enclosing.depth -= 1;
    }

    /// Checks that a node of this height has room below the current statement.
    #[inline]
    pub(super) fn fit(&mut self, span: Span, height: u16) {
        if self.enclosing.depth + u32::from(height) > TREE_DEPTH.into() {
            self.too_deep(span);
        }
    }

    #[inline]
    pub(super) fn fit_expression(&mut self, id: Id<Expr>, nodes_above: u16) {
        let Expr { span, height, .. } = self.tree.exprs[id];
        self.fit(span, height + nodes_above);
    }

    pub fn append(&mut self, statement: Id<Stmt>) {
        self.pending.push(statement);
    }

    #[inline]
    pub fn add_statement(&mut self, kind: StmtKind, span: Span) {
        self.pending.push(self.tree.stmts.push(Stmt { kind, span }));
    }

    pub fn expression_statement(&mut self, id: Id<Expr>) {
        self.discarded(id);
        self.add_statement(StmtKind::Expr(id), self.span_of(id));
    }

    /// An expression that is evaluated for its effects.
    pub fn discarded(&mut self, id: Id<Expr>) {
        self.fit_expression(id, 0);
        if self.is_block(id) {
            self.error(Code::BLOCK, self.span_of(id), "a uniform block is not a value");
        }
    }

    pub fn condition(&mut self, id: Id<Expr>) {
        self.fit_expression(id, 0);
        self.require_type(id, Type::BOOL, None);
    }

    pub fn jump(&mut self, kind: StmtKind, span: Span) {
        let Enclosing { loops, switches, .. } = self.enclosing;
        match kind {
            StmtKind::Break if loops + switches == 0 => {
                self.error(Code::MISPLACED_JUMP, span, "`break` must be in a loop or a `switch`");
            }
            StmtKind::Continue if loops == 0 => {
                self.error(Code::MISPLACED_JUMP, span, "`continue` must be in a loop");
            }
            StmtKind::Discard if !self.has(Feature::Discard) => {
                self.error(Code::OTHER_STAGE, span, "only a fragment shader can `discard`");
            }
            _ => self.fit(span, 1),
        }
        self.add_statement(kind, span);
    }

    pub fn return_statement(&mut self, mut value: Option<Id<Expr>>, span: Span) {
        self.enclosing.may_return = true;
        let Some(function) = self.enclosing.function else { return };
        let Function { result, span: declared, .. } = self.tree.functions[function];
        let message = match (value, result) {
            (None, Type::VOID) | (_, Type::ERROR) => None,
            (Some(_), Type::VOID) => Some("a `void` function returns no value".to_owned()),
            (None, _) => Some(format!("this must return a `{}`", self.spell(result))),
            (Some(written), _) => {
                self.fit_expression(written, 1);
                let cause = Some((declared, "the result type of this"));
                value = self.coerce(written, result, cause).or(value);
                None
            }
        };
        if let Some(message) = message {
            self.report(
                Report::error(Code::RETURN, span, message).related(declared, "in this function"),
            );
        }
        self.add_statement(StmtKind::Return(value), span);
    }
}
