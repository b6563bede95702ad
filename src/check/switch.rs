//! `switch` and its labels (ESSL 3.00, section 6.2).

use super::Checker;
use super::mismatch::Cause;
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
    /// Whether the body has had a label or a statement.
    has_begun: bool,
    /// The latest label, until a statement follows it.
    bare_label: Option<Span>,
    /// The latest `if` since that label that does not count as a statement.
    dropped_if: Option<Span>,
}

impl Checker<'_> {
    pub fn begin_switch(&mut self, keyword: Span, mut selector: Id<Expr>, open: Span) -> Switch {
        self.check_expression_depth(selector, 0);
        if !self.require_integer(selector) {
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
        if !switch.has_begun {
            switch.has_begun = true;
            self.error(Code::SWITCH, span, STARTS_WITH_LABEL);
        }
    }

    /// Notes unseen text directly in the body, which may hold both labels and statements.
    pub fn unseen_in_switch(&self, switch: &mut Switch) {
        switch.bare_label = None;
        switch.has_begun = true;
    }

    /// [`Self::switch_statement`] for an `if`, once it has been read. Chromium judges the body without one that a
    /// constant condition leaves nothing of.
    pub fn switch_if_statement(&mut self, switch: &mut Switch, span: Span) {
        // An `if` that could not be read has left no statement.
        let own = self.open_statements.last().filter(|&&id| self.tree.stmts[id].span == span);
        let is_dropped =
            self.has(Feature::ChromiumFolding) && own.is_some_and(|&id| self.comes_to_nothing(id));
        if !is_dropped {
            return self.switch_statement(switch, span);
        }
        switch.dropped_if = Some(span);
        if !switch.has_begun {
            self.tolerate(span, STARTS_WITH_LABEL);
            // The tree promises that the body starts with a label.
            self.open_statements.pop();
        }
    }

    /// Whether it is an `if` whose constant condition picks no branch, or a branch that is only a
    /// `precision` statement or another such `if`.
    fn comes_to_nothing(&self, id: Id<Stmt>) -> bool {
        let StmtKind::If(condition, then, otherwise) = self.tree.stmts[id].kind else {
            return false;
        };
        let Some(holds) = self.tree.truth(condition) else { return false };
        let taken = if holds { Some(then) } else { otherwise };
        let Some(taken) = taken else { return true };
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
            let message = "a label must stand directly in the body of a `switch`";
            return self.error(Code::SWITCH, span, message);
        };
        switch.has_begun = true;
        switch.bare_label = Some(span);
        switch.dropped_if = None;
        self.add_statement(StmtKind::Case(value), span);
        let mut number = None;
        if let Some(value) = value {
            number = self.case_number(switch.selector, value);
            if number.is_none() {
                return;
            }
        }
        if let Some(first) = switch.labels.insert(number, span) {
            let report = Report::error(Code::SWITCH, span, "this label is repeated");
            self.report(report.related(first, "first used here"));
        }
    }

    /// A label's value is a constant of the selector's type. `None` once the reason is reported.
    fn case_number(&mut self, selector: Id<Expr>, value: Id<Expr>) -> Option<i64> {
        let cause = Cause::type_of(self.span_of(selector));
        // An `int` and a `uint` are compared as the latter, which has the same bits.
        let is_converted = self.has(Feature::RankedConversions)
            && matches!(self.type_of(value), Type::INT | Type::UINT);
        if !is_converted && !self.require_type(value, self.type_of(selector), Some(cause)) {
            return None;
        }
        let number = self.integer(value).map(|number| (number as u32).into());
        if number.is_none() && !self.tree.has_unseen_value(value) {
            self.report(self.not_constant(value, "a label"));
        }
        number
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
