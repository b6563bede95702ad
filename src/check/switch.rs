//! `switch` and its labels.

use super::Checker;
use super::statement::OpenList;
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, Type};
use crate::source::{Id, Map, Span};
use crate::tree::{Expr, Stmt, StmtKind};

const STARTS_WITH_LABEL: &str = "the body of a `switch` must start with a label";

/// A `switch` whose body is being read.
pub(crate) struct Switch {
    keyword: Span,
    selector: Id<Expr>,
    body: OpenList,
    /// By value; `None` is `default`.
    labels: Map<Option<i64>, Span>,
    has_begun: bool,
    /// The latest label, until a statement follows it.
    bare_label: Option<Span>,
    /// The latest `if` since that label that does not count as a statement.
    dropped_if: Option<Span>,
}

impl Checker<'_> {
    pub fn begin_switch(&mut self, keyword: Span, mut selector: Id<Expr>, open: Span) -> Switch {
        self.fit_expression(selector, 0);
        if self.type_of(selector) != Type::UINT && !self.require_type(selector, Type::INT, None) {
            selector = self.wrong(open);
        }
        self.enclosing.switches += 1;
        let body = self.begin_block(open);
        Switch {
            keyword,
            selector,
            body,
            labels: Map::default(),
            has_begun: false,
            bare_label: None,
            dropped_if: None,
        }
    }

    /// Notes a statement that is not a label, directly in the body.
    pub fn switch_statement(&mut self, switch: &mut Switch, span: Span) {
        switch.bare_label = None;
        if !std::mem::replace(&mut switch.has_begun, true) {
            self.error(Code::SWITCH, span, STARTS_WITH_LABEL);
        }
    }

    /// The same for an `if`, once it has been read. Chromium judges the body without one that a
    /// constant condition leaves nothing of.
    pub fn switch_if_statement(&mut self, switch: &mut Switch, span: Span) {
        let own = self.pending.last().filter(|&&id| self.tree.stmts[id].span == span);
        if !(self.has(Feature::ChromiumFolding) && own.is_some_and(|&id| self.comes_to_nothing(id)))
        {
            return self.switch_statement(switch, span);
        }
        switch.dropped_if = Some(span);
        if !switch.has_begun {
            self.tolerate(span, STARTS_WITH_LABEL);
            self.pending.pop();
        }
    }

    fn comes_to_nothing(&self, id: Id<Stmt>) -> bool {
        let StmtKind::If(condition, then, otherwise) = self.tree.stmts[id].kind else {
            return false;
        };
        let Some(holds) = self.tree.truth(condition) else { return false };
        let Some(taken) = (if holds { Some(then) } else { otherwise }) else { return true };
        // Every branch is a block, whose span is its first token. Braces count as a statement.
        let Stmt { kind: StmtKind::Block(list), span } = self.tree.stmts[taken] else {
            return false;
        };
        match (self.spelling(span), &self.tree.stmt_lists[list]) {
            ("precision", _) => true,
            ("if", &[inner]) => self.comes_to_nothing(inner),
            _ => false,
        }
    }

    /// `case value:`, or `default:`. `switch` is the one whose body it is directly in.
    pub fn label(&mut self, switch: Option<&mut Switch>, value: Option<Id<Expr>>, span: Span) {
        let Some(switch) = switch else {
            return self.error(
                Code::SWITCH,
                span,
                "a label must stand directly in the body of a `switch`",
            );
        };
        switch.has_begun = true;
        switch.bare_label = Some(span);
        switch.dropped_if = None;
        self.add_statement(StmtKind::Case(value), span);
        if let Some(value) = value {
            let cause = Some((self.span_of(switch.selector), "the type of this"));
            if !self.require_type(value, self.type_of(switch.selector), cause) {
                return;
            } else if self.integer(value).is_none() {
                return self.report(self.not_constant(value, "a label"));
            }
        }
        if let Some(first) = switch.labels.insert(value.and_then(|it| self.integer(it)), span) {
            let report = Report::error(Code::SWITCH, span, "this label is repeated");
            self.report(report.related(first, "first used here"));
        }
    }

    pub fn end_switch(&mut self, switch: Switch) -> StmtKind {
        self.enclosing.switches -= 1;
        self.ascend();
        if let Some(span) = switch.bare_label {
            let mut report =
                Report::error(Code::SWITCH, span, "the last label needs a statement after it");
            if let Some(dropped) = switch.dropped_if {
                report = report.related(dropped, "its constant condition leaves nothing of this");
            }
            self.report(report.help("add `break;`").noticed_at(switch.keyword));
        }
        StmtKind::Switch(switch.selector, self.end_list(switch.body))
    }
}
