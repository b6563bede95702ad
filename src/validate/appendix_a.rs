//! Appendix A of ESSL 1.00, which WebGL makes binding: loops that can be counted (section 4), and
//! subscripts that are known once those loops are unrolled (section 5).

use super::counted_loop::{Breach, CountedLoop, Rule};
use crate::diagnostic::{Code, Report, Sink};
use crate::lang::Type;
use crate::source::{Id, Name, Span, Stage};
use crate::tree::{Expr, ExprKind, Loop, Stmt, StmtKind, Storage, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

const BREAK_EARLY: &str = "count up to a constant, and leave early with `if (...) break;`";
const EXAMPLE: &str = "write it like `for (int i = 0; i < 8; i++)`";

/// What each rule asks, and how to meet it.
fn describe(rule: Rule) -> (&'static str, &'static str) {
    match rule {
        Rule::OnlyFor => ("every loop must be a `for` loop", BREAK_EARLY),
        Rule::OneIndex => ("a `for` loop must declare and initialise exactly one index", EXAMPLE),
        Rule::IndexType => ("a loop index must be an `int` or `float` variable", EXAMPLE),
        Rule::ConstantStart => (
            "a loop index must start from a constant expression",
            "start from a constant, and skip trips with `if (...) continue;`",
        ),
        Rule::Comparison => {
            ("a loop's condition must compare the index, on the left, with a constant", EXAMPLE)
        }
        Rule::ConstantBound => {
            ("a loop index must be compared with a constant expression", BREAK_EARLY)
        }
        Rule::Step => ("a loop must step its index with `++`, `--`, `+=` or `-=`", EXAMPLE),
        Rule::ConstantStep => (
            "a loop index must be stepped by a constant expression",
            "count the trips, and work the value out in the body",
        ),
    }
}

pub(crate) fn check(tree: &Tree, sink: &mut Sink) {
    let roles = vec![LoopRole::None; tree.variables.len()];
    AppendixA { sink, roles, loop_depth: 0, subscript: None }.shader(tree);
}

/// What a variable is to the loops around the walk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LoopRole {
    None,
    Index,
    /// The index of a loop that has been reported, which is not to be blamed again.
    Excused,
}

struct AppendixA<'a> {
    sink: &'a mut Sink,
    /// By variable.
    roles: Vec<LoopRole>,
    /// How many loops the walk is in.
    loop_depth: u32,
    /// The subscript that the walk is in, while it has to be a constant-index-expression and has
    /// not been reported.
    subscript: Option<Span>,
}

impl Visitor for AppendixA<'_> {
    #[inline]
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match &tree.stmts[id].kind {
            // The commonest statements are spared a call.
            &StmtKind::Expr(expr) | &StmtKind::Declare(_, Some(expr)) => {
                self.expression(tree, expr)
            }
            StmtKind::Declare(_, None) => {}
            StmtKind::Loop(header) => self.check_loop(tree, header, tree.stmts[id].span),
            _ => walk_statement(self, tree, id),
        }
    }

    #[inline]
    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        let may_hold_bad_subscript = self.subscript.is_some() || expr.has_computed_subscript;
        if (self.may_write_index(expr) || may_hold_bad_subscript) && expr.value.is_none() {
            self.check_expression(tree, id);
        }
    }
}

impl AppendixA<'_> {
    /// The walk leaves out the header: a good one holds only constants, and a bad one has its error.
    fn check_loop(&mut self, tree: &Tree, header: &Loop, keyword: Span) {
        let (index, role) = match CountedLoop::of(tree, header) {
            Ok(counted) => (Some(counted.index), LoopRole::Index),
            Err(breach) => {
                self.bad_header(tree, header, breach, keyword);
                (intended_index(tree, header), LoopRole::Excused)
            }
        };
        self.loop_depth += 1;
        if let Some(index) = index {
            // A bad header may have taken the index of a loop around it for its own.
            let outer_role = std::mem::replace(&mut self.roles[index.index()], role);
            self.statement(tree, header.body);
            self.roles[index.index()] = outer_role;
        } else {
            self.statement(tree, header.body);
        }
        self.loop_depth -= 1;
    }

    fn may_write_index(&self, expr: &Expr) -> bool {
        self.loop_depth > 0 && expr.has_side_effects
    }

    fn check_expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        match expr.kind {
            ExprKind::Variable(variable) if self.roles[variable.index()] == LoopRole::None => {
                let Variable { name, is_partly_unseen, .. } = tree.variables[variable];
                if !is_partly_unseen {
                    self.bad_subscript(tree, name, "is no constant or loop index");
                }
            }
            ExprKind::Call(function, _) => {
                let name = tree.functions[function].name;
                self.bad_subscript(tree, name, "is not a built-in function");
            }
            // One within a subscript is just a part of that.
            ExprKind::Index(base, subscript) if self.subscript.is_none() => {
                self.expression(tree, base);
                if !takes_any_subscript(tree, base) {
                    self.subscript = Some(tree.exprs[subscript].span);
                }
                self.expression(tree, subscript);
                self.subscript = None;
                return;
            }
            _ => {}
        }
        if self.may_write_index(expr) {
            tree.for_each_target(id, |target| self.check_write(tree, target));
        }
        walk_expression(self, tree, id);
    }

    fn check_write(&mut self, tree: &Tree, target: Id<Expr>) {
        if let Some(variable) = tree.root_variable(target)
            && self.roles[variable.index()] == LoopRole::Index
        {
            let rule = "a loop's body must not write its index";
            let report = error(Code::LOOP_INDEX_WRITTEN, tree.exprs[target].span, rule)
                .related(tree.variables[variable].span, "the loop's index");
            self.sink.push(report.help("change a copy of it, or leave with `break`"));
        }
    }

    #[cold]
    fn bad_header(&mut self, tree: &Tree, header: &Loop, breach: Breach, keyword: Span) {
        // An error in the header may be all that keeps a `for` loop from the form.
        if breach.rule == Rule::OnlyFor || !has_error(tree, header) {
            let (rule, help) = describe(breach.rule);
            self.sink.push(error(Code::LOOP_FORM, breach.span.unwrap_or(keyword), rule).help(help));
        }
    }

    /// Reports the subscript that the walk is in, if it is in one, for naming `culprit`.
    fn bad_subscript(&mut self, tree: &Tree, culprit: Name, fault: &str) {
        let Some(span) = self.subscript.take() else { return };
        let rule = "a subscript must be made of constants and loop indices";
        let report = error(Code::INDEX_NOT_CONSTANT, span, rule)
            .label(format!("`{}` {fault}", &tree.names[culprit]));
        self.sink.push(report.help("loop over the elements, and pick one with `if (i == ...)`"));
    }
}

fn error(code: Code, span: Span, rule: &str) -> Report {
    Report::error(code, span, format!("{rule} (ESSL 1.00, Appendix A)"))
}

/// A vertex shader may index a uniform in any way.
fn takes_any_subscript(tree: &Tree, base: Id<Expr>) -> bool {
    let ExprKind::Variable(variable) = tree.exprs[base].kind else { return false };
    let Variable { storage, is_partly_unseen, .. } = tree.variables[variable];
    tree.stage == Stage::Vertex && (storage == Storage::Uniform || is_partly_unseen)
}

/// Whether the checker has already found fault with a header, or a part of it is out of sight.
fn has_error(tree: &Tree, header: &Loop) -> bool {
    let is_wrong = |id: Id<Expr>| tree.exprs[id].ty == Type::ERROR || tree.has_unseen_value(id);
    let is_wrong_start = |&id: &Id<Stmt>| match tree.stmts[id].kind {
        StmtKind::Declare(index, start) => {
            tree.variables[index].ty == Type::ERROR || start.is_some_and(is_wrong)
        }
        StmtKind::Expr(start) => is_wrong(start),
        _ => false,
    };
    tree.stmt_lists[header.init].iter().any(is_wrong_start)
        || header.condition.is_some_and(is_wrong)
        || header.step.is_some_and(is_wrong)
}

/// The variable that a bad header seems to count with: the first that it declares, or else the one
/// on the left of its condition.
fn intended_index(tree: &Tree, header: &Loop) -> Option<Id<Variable>> {
    if let Some(&first) = tree.stmt_lists[header.init].first()
        && let StmtKind::Declare(index, _) = tree.stmts[first].kind
    {
        return Some(index);
    }
    match tree.exprs[header.condition?].kind {
        ExprKind::Binary(_, left, _) => tree.root_variable(left),
        _ => None,
    }
}
