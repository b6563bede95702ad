//! Warnings of code that is valid, but has no effect or is likely a slip. Each is certain of what
//! it says: none follows values, only whether a thing is named, written or reached at all.

use crate::diagnostic::{Code, Report};
use crate::lang::words;
use crate::source::{File, Id, List, Name, Set, Span};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Storage, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

/// `is_whole` says that no other text will use or write the globals. `dead` are the skipped groups.
pub(super) fn check<'a>(
    tree: &Tree,
    file: &File,
    is_whole: bool,
    dead: impl Iterator<Item = &'a str>,
    warn: &mut dyn FnMut(Report),
) {
    let mut walk = Walk {
        file,
        warn,
        declared: Vec::new(),
        first_read: vec![None; tree.variables.len()],
        is_called: vec![false; tree.functions.len()],
        leaves: vec![false; tree.stmts.len()],
    };
    // Children come before their parents.
    for (id, _) in tree.stmts.iter() {
        walk.leaves[id.index()] = walk.always_leaves(tree, id);
    }
    walk.shader(tree);
    let Walk { warn, declared, first_read, is_called, .. } = walk;

    // Under other macros it may well be used, or written.
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let elsewhere: Set<&str> = dead.flat_map(|text| text.split(|c| !is_in_word(c))).collect();
    let unused = |code, name: Name, span, verb: &str| {
        let name =
            Some(&tree.names[name]).filter(|it| !it.is_empty() && !elsewhere.contains(it))?;
        Some(Report::warning(code, span, format!("`{name}` is never {verb}")))
    };
    for (id, is_local, is_initialized) in declared.into_iter().filter(|it| is_whole || it.1) {
        let Variable { name, span, storage, used, writes, .. } = tree.variables[id];
        let text = &tree.names[name];
        let is_written = is_initialized || writes > 0 || elsewhere.contains(text);
        let report = match (storage, first_read[id.index()]) {
            (Storage::Output, _) if !is_written => Some(Report::warning(
                Code::UNWRITTEN_OUTPUT,
                span,
                format!("nothing writes `{text}`"),
            )),
            (Storage::Local | Storage::Global, Some(read)) if !is_written => {
                let message = format!("`{text}` is read, but nothing writes it");
                let report = Report::warning(Code::UNWRITTEN_VARIABLE, read, message);
                Some(report.related(span, "declared with no value"))
            }
            _ if used => None,
            _ if is_local => unused(Code::UNUSED_LOCAL, name, span, "used"),
            _ => unused(Code::UNUSED_GLOBAL, name, span, "used"),
        };
        report.into_iter().for_each(&mut *warn);
    }
    for (id, function) in tree.functions.iter() {
        if is_whole && !is_called[id.index()] && function.name != words::MAIN {
            let report = unused(Code::UNUSED_FUNCTION, function.name, function.span, "called");
            report.into_iter().for_each(&mut *warn);
        }
    }
}

struct Walk<'a> {
    file: &'a File,
    warn: &'a mut dyn FnMut(Report),
    /// Each variable, whether it is local, and whether it has an initialiser.
    declared: Vec<(Id<Variable>, bool, bool)>,
    first_read: Vec<Option<Span>>,
    is_called: Vec<bool>,
    /// By statement: whether control never comes to its end.
    leaves: Vec<bool>,
}

impl Walk<'_> {
    fn always_leaves(&self, tree: &Tree, id: Id<Stmt>) -> bool {
        let leaves = |id: &Id<Stmt>| self.leaves[id.index()];
        match tree.stmts[id].kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Return(_) => true,
            StmtKind::Block(list) => tree.stmt_lists[list].iter().any(leaves),
            StmtKind::If(_, then, Some(otherwise)) => leaves(&then) && leaves(&otherwise),
            _ => false,
        }
    }

    /// Under other macros, the one may be there without the other.
    fn has_directive_between(&self, first: Span, last: Span) -> bool {
        let [start, end] = [first, last].map(|it| self.file.resolve(it).range().start);
        self.file.text.get(start..end).is_some_and(|it| it.contains('#'))
    }

    fn find_unreachable(&mut self, tree: &Tree, list: List<Id<Stmt>>) {
        let is_label = |id: &Id<Stmt>| matches!(tree.stmts[*id].kind, StmtKind::Case(_));
        for run in tree.stmt_lists[list].split(is_label) {
            let Some(at) = run.iter().position(|it| self.leaves[it.index()]) else { continue };
            let exit = tree.stmts[run[at]];
            // People end a case or a function with a jump out of habit, or for a strict compiler.
            let is_habit = |next: &Stmt| match next.kind {
                StmtKind::Return(_) => !matches!(exit.kind, StmtKind::Return(_)),
                kind => matches!(kind, StmtKind::Break),
            };
            if let Some(next) =
                run[at + 1..].iter().map(|&it| tree.stmts[it]).find(|it| !is_habit(it))
                && !self.has_directive_between(exit.span, next.span)
            {
                let report =
                    Report::warning(Code::UNREACHABLE_CODE, next.span, "this can never run");
                (self.warn)(report.related(exit.span, "control always leaves here"));
            }
        }
    }
}

impl Visitor for Walk<'_> {
    fn shader(&mut self, tree: &Tree) {
        tree.globals.iter().for_each(|&id| self.statement(tree, id));
        self.declared.iter_mut().for_each(|(_, is_local, _)| *is_local = false);
        let bodies = tree.functions.iter().filter_map(|(_, function)| function.body);
        bodies.for_each(|id| self.statement(tree, id));
    }

    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::Declare(id, value) => self.declared.push((id, true, value.is_some())),
            StmtKind::Block(list) | StmtKind::Switch(_, list) => self.find_unreachable(tree, list),
            _ => {}
        }
        walk_statement(self, tree, id);
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        match tree.exprs[id].kind {
            ExprKind::Variable(variable) => {
                self.first_read[variable.index()].get_or_insert(tree.exprs[id].span);
            }
            ExprKind::Call(function, _) => self.is_called[function.index()] = true,
            _ => {}
        }
        walk_expression(self, tree, id);
    }
}
