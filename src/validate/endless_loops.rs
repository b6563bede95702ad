//! Chromium refuses the loops that plainly never end, wherever they stand: those whose condition
//! always holds, and that no `break` or `return` leaves.

use crate::diagnostic::{Code, Report, Sink};
use crate::source::{Id, Set};
use crate::tree::{Expr, ExprKind, Loop, LoopKind, Stmt, StmtKind, Tree, Variable};
use crate::tree::{Visitor, walk_statement};

pub(super) fn check(tree: &Tree, sink: &mut Sink) {
    // Hardly any loop has a condition of the right form, and a scan is far cheaper than a walk.
    let is_suspect = |statement: &Stmt| match &statement.kind {
        StmtKind::Loop(header) => never_stops_itself(tree, header, |_| true),
        _ => false,
    };
    if tree.stmts.iter().any(|(_, statement)| is_suspect(statement)) {
        let always_true = Set::default();
        EndlessLoops { sink, always_true, has_break: false, returns: 0 }.shader(tree);
    }
}

/// Whether the loop's condition is missing, `true`, or a variable that `is_always_true`.
fn never_stops_itself(
    tree: &Tree,
    header: &Loop,
    is_always_true: impl Fn(Id<Variable>) -> bool,
) -> bool {
    // Chromium lets every `do` loop pass.
    if header.kind == LoopKind::DoWhile {
        return false;
    }
    let Some(condition) = header.condition else { return true };
    if tree.truth(condition) == Some(true) {
        return true;
    }
    matches!(tree.exprs[condition].kind, ExprKind::Variable(flag) if is_always_true(flag))
}

struct EndlessLoops<'a> {
    sink: &'a mut Sink,
    /// The variables that start as `true` and are never written.
    always_true: Set<Id<Variable>>,
    /// Whether the innermost loop or `switch` has a `break` so far.
    has_break: bool,
    /// How many `return`s the walk has passed.
    returns: u32,
}

impl Visitor for EndlessLoops<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        let Stmt { kind, span } = tree.stmts[id];
        match kind {
            StmtKind::Declare(variable, Some(value)) => {
                if tree.truth(value) == Some(true) && tree.variables[variable].writes == 0 {
                    self.always_true.insert(variable);
                }
            }
            StmtKind::Break => self.has_break = true,
            StmtKind::Return(_) => self.returns += 1,
            // A `break` in it is its own, and does not leave a loop around it.
            StmtKind::Switch(..) => _ = self.walk_for_exit(tree, id),
            StmtKind::Loop(header) => {
                if !self.walk_for_exit(tree, id)
                    && never_stops_itself(tree, &header, |flag| self.always_true.contains(&flag))
                {
                    let report = Report::error(Code::INFINITE_LOOP, span, "this loop never ends");
                    self.sink.push(report.help("give it a condition that can fail, or a `break`"));
                }
            }
            _ => walk_statement(self, tree, id),
        }
    }

    /// No expression holds a loop or a jump.
    fn expression(&mut self, _: &Tree, _: Id<Expr>) {}
}

impl EndlessLoops<'_> {
    /// Visits a loop or `switch`, and says whether some jump leaves it.
    fn walk_for_exit(&mut self, tree: &Tree, id: Id<Stmt>) -> bool {
        let outer_has_break = std::mem::take(&mut self.has_break);
        let returns_before = self.returns;
        walk_statement(self, tree, id);
        let has_exit = self.has_break || self.returns > returns_before;
        self.has_break = outer_has_break;
        has_exit
    }
}
