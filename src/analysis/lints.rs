//! Warnings of code that is valid, but has no effect or is likely a slip. Each is certain of what
//! it says: none follows values, only whether a thing is named, written or reached at all.

use crate::diagnostic::{Code, Report};
use crate::lang::words;
use crate::source::{File, Id, List, Set, Span};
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
    let is_in_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let mut walk = Walk {
        file,
        warn,
        dead_words: dead.flat_map(|text| text.split(|c| !is_in_word(c))).collect(),
        is_in_function: false,
        declared: Vec::new(),
        first_use: vec![None; tree.variables.len()],
        is_called: vec![false; tree.functions.len()],
        jumps_away: vec![false; tree.stmts.len()],
    };
    // Children come before their parents, so each answer is there when its parent needs it.
    for (id, _) in tree.stmts.iter() {
        walk.jumps_away[id.index()] = walk.always_jumps_away(tree, id);
    }
    walk.shader(tree);

    for declared in &walk.declared {
        if (is_whole || declared.is_local)
            && let Some(report) = walk.judge_variable(tree, declared)
        {
            (walk.warn)(report);
        }
    }
    for (id, function) in tree.functions.iter() {
        let is_idle = is_whole && !walk.is_called[id.index()] && function.name != words::MAIN;
        let name = &tree.names[function.name];
        if is_idle
            && let Some(report) = walk.unused(Code::UNUSED_FUNCTION, name, function.span, "called")
        {
            (walk.warn)(report);
        }
    }
}

struct Walk<'a> {
    file: &'a File,
    warn: &'a mut dyn FnMut(Report),
    /// The words of the skipped groups. Under other macros, such a name may be used or written.
    dead_words: Set<&'a str>,
    is_in_function: bool,
    declared: Vec<Declared>,
    /// By variable: where it is first named. That is a read, if nothing writes it.
    first_use: Vec<Option<Span>>,
    /// By function.
    is_called: Vec<bool>,
    /// By statement: whether control never comes to its end.
    jumps_away: Vec<bool>,
}

struct Declared {
    variable: Id<Variable>,
    is_local: bool,
    is_initialized: bool,
}

impl Walk<'_> {
    fn judge_variable(&self, tree: &Tree, declared: &Declared) -> Option<Report> {
        let Variable { name, span, storage, used, writes, .. } = tree.variables[declared.variable];
        let name = &tree.names[name];
        let is_written = declared.is_initialized || writes > 0 || self.dead_words.contains(name);
        match (storage, self.first_use[declared.variable.index()]) {
            // A built-in one is declared again to give the interface, whether or not it is used.
            _ if name.starts_with("gl_") => None,
            (Storage::Output, _) if !is_written => {
                let message = format!("nothing writes `{name}`");
                Some(Report::warning(Code::UNWRITTEN_OUTPUT, span, message))
            }
            (Storage::Local | Storage::Global, Some(read)) if !is_written => {
                let message = format!("`{name}` is read, but nothing writes it");
                let report = Report::warning(Code::UNWRITTEN_VARIABLE, read, message);
                Some(report.related(span, "declared with no value"))
            }
            _ if used => None,
            _ if declared.is_local => self.unused(Code::UNUSED_LOCAL, name, span, "used"),
            _ => self.unused(Code::UNUSED_GLOBAL, name, span, "used"),
        }
    }

    fn unused(&self, code: Code, name: &str, span: Span, verb: &str) -> Option<Report> {
        let is_certain = !name.is_empty() && !self.dead_words.contains(name);
        is_certain.then(|| Report::warning(code, span, format!("`{name}` is never {verb}")))
    }

    fn always_jumps_away(&self, tree: &Tree, id: Id<Stmt>) -> bool {
        let jumps_away = |id: &Id<Stmt>| self.jumps_away[id.index()];
        match tree.stmts[id].kind {
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Return(_) => true,
            StmtKind::Block(list) => tree.stmt_lists[list].iter().any(jumps_away),
            StmtKind::If(_, then, Some(otherwise)) => jumps_away(&then) && jumps_away(&otherwise),
            _ => false,
        }
    }

    /// If so, then under other macros one statement may be there without the other.
    fn has_directive_between(&self, first: Span, last: Span) -> bool {
        let [start, end] = [first, last].map(|span| self.file.resolve(span).range().start);
        self.file.text.get(start..end).is_some_and(|between| between.contains('#'))
    }

    fn find_unreachable(&mut self, tree: &Tree, list: List<Id<Stmt>>) {
        let is_label = |id: &Id<Stmt>| matches!(tree.stmts[*id].kind, StmtKind::Case(_));
        // Control may come in again at a label.
        for run in tree.stmt_lists[list].split(is_label) {
            let Some(at) = run.iter().position(|id| self.jumps_away[id.index()]) else { continue };
            let exit = tree.stmts[run[at]];
            // People end a case or a function with a jump out of habit, or for a strict compiler.
            let is_habit = |next: &Stmt| match next.kind {
                StmtKind::Return(_) => !matches!(exit.kind, StmtKind::Return(_)),
                kind => matches!(kind, StmtKind::Break),
            };
            let mut after = run[at + 1..].iter().map(|&id| tree.stmts[id]);
            if let Some(next) = after.find(|next| !is_habit(next))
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
        for &global in &tree.globals {
            self.statement(tree, global);
        }
        self.is_in_function = true;
        for body in tree.functions.iter().filter_map(|(_, function)| function.body) {
            self.statement(tree, body);
        }
    }

    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::Declare(variable, value) => {
                self.declared.push(Declared {
                    variable,
                    is_local: self.is_in_function,
                    is_initialized: value.is_some(),
                });
            }
            StmtKind::Block(list) | StmtKind::Switch(_, list) => self.find_unreachable(tree, list),
            _ => {}
        }
        walk_statement(self, tree, id);
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        match tree.exprs[id].kind {
            ExprKind::Variable(variable) => {
                self.first_use[variable.index()].get_or_insert(tree.exprs[id].span);
            }
            ExprKind::Call(function, _) => self.is_called[function.index()] = true,
            _ => {}
        }
        walk_expression(self, tree, id);
    }
}
