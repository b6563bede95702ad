//! Appendix A of ESSL 1.00, which WebGL makes binding: loops that can be counted, and subscripts
//! that are known once those loops are unrolled.

use super::counted_loop::{CountedLoop, Rule};
use crate::diagnostic::{Code, Report, Sink};
use crate::lang::Type;
use crate::source::{Id, Span, Stage};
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

pub(super) fn check(tree: &Tree, sink: &mut Sink) {
    let roles = vec![Part::None; tree.variables.len()];
    AppendixA { sink, roles, loops: 0, subscript: None }.shader(tree);
}

/// A variable's part in the loops around the walk.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Part {
    None,
    Index,
    /// The index of a loop that has been reported, which is not to be blamed again.
    Excused,
}

struct AppendixA<'a> {
    sink: &'a mut Sink,
    roles: Vec<Part>,
    /// How many loops the walk is in.
    loops: u32,
    /// The subscript that the walk is in, while it has to be a constant-index-expression.
    subscript: Option<Span>,
}

impl Visitor for AppendixA<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        let Stmt { kind: StmtKind::Loop(header), span } = tree.stmts[id] else {
            return walk_statement(self, tree, id);
        };
        let (index, part) = match CountedLoop::of(tree, &header) {
            Ok(counted) => (Some(counted.index), Part::Index),
            Err((rule, at)) => {
                if rule == Rule::OnlyFor || !has_error(tree, &header) {
                    let (asked, help) = describe(rule);
                    self.sink.push(breach(Code::LOOP_FORM, at.unwrap_or(span), asked).help(help));
                }
                (intended_index(tree, &header), Part::Excused)
            }
        };
        let before = index.map(|it| (it, std::mem::replace(&mut self.roles[it.index()], part)));
        self.loops += 1;
        self.statement(tree, header.body);
        self.loops -= 1;
        if let Some((index, part)) = before {
            self.roles[index.index()] = part;
        }
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        let may_write_index = self.loops > 0 && expr.has_side_effects;
        let may_pick = self.subscript.is_some() || expr.has_computed_subscript;
        match expr.kind {
            _ if expr.value.is_some() || !may_write_index && !may_pick => return,
            ExprKind::Variable(variable) => {
                if self.subscript.is_some() && self.roles[variable.index()] == Part::None {
                    self.bad_subscript(
                        tree,
                        tree.variables[variable].name,
                        "is no constant or loop index",
                    );
                }
                return;
            }
            ExprKind::Index(base, subscript) if self.subscript.is_none() => {
                self.expression(tree, base);
                self.subscript = (!is_exempt(tree, base)).then_some(tree.exprs[subscript].span);
                self.expression(tree, subscript);
                self.subscript = None;
                return;
            }
            ExprKind::Call(function, _) => {
                self.bad_subscript(
                    tree,
                    tree.functions[function].name,
                    "is not a built-in function",
                );
            }
            _ => {}
        }
        if may_write_index {
            tree.for_each_target(id, |target| self.check_write(tree, target));
        }
        walk_expression(self, tree, id);
    }
}

impl AppendixA<'_> {
    fn check_write(&mut self, tree: &Tree, target: Id<Expr>) {
        let is_index = |it: &Id<Variable>| self.roles[it.index()] == Part::Index;
        if let Some(index) = tree.root_variable(target).filter(is_index) {
            let rule = "a loop's body must not write its index";
            let report = breach(Code::LOOP_INDEX_WRITTEN, tree.exprs[target].span, rule)
                .related(tree.variables[index].span, "the loop's index");
            self.sink.push(report.help("change a copy of it, or leave with `break`"));
        }
    }

    fn bad_subscript(&mut self, tree: &Tree, culprit: crate::source::Name, fault: &str) {
        let Some(span) = self.subscript.take() else { return };
        let report = breach(
            Code::INDEX_NOT_CONSTANT,
            span,
            "a subscript must be made of constants and loop indices",
        )
        .label(format!("`{}` {fault}", &tree.names[culprit]));
        self.sink.push(report.help("loop over the elements, and pick one with `if (i == ...)`"));
    }
}

fn breach(code: Code, span: Span, rule: &str) -> Report {
    Report::error(code, span, format!("{rule} (ESSL 1.00, Appendix A)"))
}

fn is_exempt(tree: &Tree, base: Id<Expr>) -> bool {
    let is_uniform = |it: Id<Variable>| tree.variables[it].storage == Storage::Uniform;
    tree.stage == Stage::Vertex
        && matches!(tree.exprs[base].kind, ExprKind::Variable(it) if is_uniform(it))
}

/// Whether the checker has already found fault with a header.
fn has_error(tree: &Tree, header: &Loop) -> bool {
    let is_wrong = |id: Id<Expr>| tree.exprs[id].ty == Type::ERROR;
    let is_wrong_start = |&id: &Id<Stmt>| match tree.stmts[id].kind {
        StmtKind::Declare(index, start) => {
            tree.variables[index].ty == Type::ERROR || start.is_some_and(is_wrong)
        }
        StmtKind::Expr(start) => is_wrong(start),
        _ => false,
    };
    tree.stmt_lists[header.init].iter().any(is_wrong_start)
        || header.condition.into_iter().chain(header.step).any(is_wrong)
}

fn intended_index(tree: &Tree, header: &Loop) -> Option<Id<Variable>> {
    if let Some(StmtKind::Declare(index, _)) =
        tree.stmt_lists[header.init].first().map(|&id| tree.stmts[id].kind)
    {
        return Some(index);
    }
    match tree.exprs[header.condition?].kind {
        ExprKind::Binary(_, left, _) => tree.root_variable(left),
        _ => None,
    }
}
