//! Statements, and how deep they nest.

use super::mismatch::Cause;
use super::{Checker, Proposal};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Type, words};
use crate::source::{Id, List, Span};
use crate::tree::{Expr, Function, Stmt, StmtKind};

const VOID_RETURNS_NOTHING: &str = "a `void` function returns no value";

/// What is around the statement that is being read.
#[derive(Default)]
pub(crate) struct Enclosing {
    pub loops: u32,
    pub(super) switches: u32,
    /// Every `if`, loop and `switch`.
    pub controls: u32,
    /// The nodes above it, counted as Chromium counts them.
    depth: u32,
    pub(super) function: Option<Id<Function>>,
    /// The function has a `return`, or may have one in text that could not be read.
    may_return: bool,
    /// The function has had statements that are out of sight.
    pub has_unseen_code: bool,
}

impl Enclosing {
    /// The definition is itself a node, and so one level.
    pub(super) fn enter_function(&mut self, id: Id<Function>) {
        *self = Self { depth: 1, function: Some(id), ..Self::default() };
    }

    /// Whether whatever calls the function is sure to come here.
    pub(super) fn is_always_reached(&self) -> bool {
        self.controls == 0 && !self.may_return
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
    /// After a syntax error, the text that is passed over may have had the function's `return`.
    pub fn forget_unreliable_facts(&mut self) {
        self.enclosing.may_return = true;
    }

    pub fn begin_list(&self) -> OpenList {
        OpenList { start: self.open_statements.len() }
    }

    pub fn end_list(&mut self, list: OpenList) -> List<Id<Stmt>> {
        self.tree.stmt_lists.push(self.open_statements.drain(list.start..))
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

    /// Goes into a statement that holds others, until [`Self::ascend`].
    pub fn descend(&mut self, span: Span) {
        self.check_depth(span, 1);
        self.enclosing.depth += 1;
    }

    pub fn ascend(&mut self) {
        self.enclosing.depth -= 1;
    }

    /// Checks that a node of this height has room below the current statement.
    #[inline]
    pub(super) fn check_depth(&mut self, span: Span, height: u16) {
        if self.enclosing.depth + u32::from(height) > self.limits.house_rules.tree_depth.into() {
            self.too_deep(span);
        }
    }

    /// The same for an expression, with so many nodes between it and the current statement.
    #[inline]
    pub(super) fn check_expression_depth(&mut self, id: Id<Expr>, nodes_above: u16) {
        let Expr { span, height, .. } = self.tree.exprs[id];
        self.check_depth(span, height + nodes_above);
    }

    /// Adds a statement to the innermost open list.
    pub fn append(&mut self, statement: Id<Stmt>) {
        self.open_statements.push(statement);
    }

    #[inline]
    pub fn add_statement(&mut self, kind: StmtKind, span: Span) {
        self.open_statements.push(self.tree.stmts.push(Stmt { kind, span }));
    }

    #[inline(always)]
    pub fn expression_statement(&mut self, id: Id<Expr>) {
        self.discarded(id);
        self.add_statement(StmtKind::Expr(id), self.span_of(id));
    }

    /// An expression that is evaluated for its effects.
    pub fn discarded(&mut self, id: Id<Expr>) {
        self.check_expression_depth(id, 0);
        if self.is_no_value(id) {
            self.report(if self.is_block(id) {
                Report::error(Code::BLOCK, self.span_of(id), "a block is not a value")
            } else {
                self.needs_size(id)
            });
        }
    }

    /// That of an `if` or a loop (ESSL 3.00, sections 6.2 and 6.3).
    pub fn condition(&mut self, id: Id<Expr>) {
        self.check_expression_depth(id, 0);
        self.require_type(id, Type::BOOL, None);
    }

    /// `break`, `continue` or `discard` (ESSL 3.00, section 6.4).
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
            _ => self.check_depth(span, 1),
        }
        self.add_statement(kind, span);
    }

    /// What the function that is being read returns.
    pub fn result_of_function(&self) -> Type {
        self.enclosing.function.map_or(Type::ERROR, |function| self.tree.functions[function].result)
    }

    pub fn return_statement(&mut self, mut value: Option<Id<Expr>>, span: Span) {
        self.enclosing.may_return = true;
        let Some(function) = self.enclosing.function else { return };
        let Function { name, result, span: declared, .. } = self.tree.functions[function];
        let error = |message: &str| {
            Report::error(Code::RETURN, span, message).related(declared, "in this function")
        };
        match (value, result) {
            (None, Type::VOID) | (_, Type::ERROR) => {}
            // A hole may be empty.
            (Some(id), Type::VOID) if self.unseen.is_partial && self.any_wrong(&[id]) => {}
            // Not even an expression that is `void` itself may follow (ESSL 3.00, section 6.1).
            (Some(id), Type::VOID) if self.line_ends_between(span, self.span_of(id)) => {
                let advice = "the next line is read as its value: add a `;` after `return`";
                let proposal = Proposal::unquoted(advice).after(span, ";").guessed();
                self.report(self.propose(error(VOID_RETURNS_NOTHING), proposal));
            }
            (Some(_), Type::VOID) => {
                let advice = match name {
                    words::MAIN => "a shader gives its results by assigning to its outputs",
                    _ => "write the value's type in place of `void`, or `return;`",
                };
                self.report(error(VOID_RETURNS_NOTHING).help(advice));
            }
            (None, _) => {
                self.report(error(&format!("this must return a `{}`", self.spell(result))))
            }
            (Some(written), _) => {
                // The `return` is a node above its value.
                self.check_expression_depth(written, 1);
                let cause = Cause { span: declared, label: "the result type of this" };
                if self.has(Feature::ConvertedResults) {
                    value = self.coerce(written, result, Some(cause)).or(value);
                } else {
                    self.require_type(written, result, Some(cause));
                }
            }
        }
        self.add_statement(StmtKind::Return(value), span);
    }
}
