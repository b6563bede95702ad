//! Which functions and variables are active: named by code that may run and may matter.
//!
//! As in Chromium, these do not count: a branch or a case that a constant rules out, what
//! follows a jump, an expression statement with no effect, and an initialiser with no effect whose
//! variable nothing names. Lowering leaves out the same code.

use crate::lang::{Bits, BuiltinVariable};
use crate::source::{Id, Set};
use crate::tree::{Expr, ExprKind, Function, Stmt, StmtKind, Storage, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    functions: Vec<bool>,
    /// How many of each variable's leading elements or fields are named.
    variables: Vec<u32>,
    left_out: Set<Id<Stmt>>,
    /// The built-in colours that only code which cannot run writes.
    zeroed_colors: Vec<Id<Variable>>,
}

impl Usage {
    pub const WHOLE: u32 = u32::MAX;

    /// What the `roots` and the initialisers of globals need.
    pub fn of(tree: &Tree, roots: impl Iterator<Item = Id<Function>>) -> Self {
        let mut walk = Walk {
            usage: Self {
                functions: vec![false; tree.functions.len()],
                variables: vec![0; tree.variables.len()],
                left_out: Set::default(),
                zeroed_colors: Vec::new(),
            },
            bodies: Vec::new(),
            waiting: vec![None; tree.variables.len()],
            woken: Vec::new(),
            has_jumped: false,
        };
        tree.globals.iter().for_each(|&id| walk.statement(tree, id));
        roots.for_each(|root| walk.reach(tree, root));
        while let Some(body) = walk.bodies.pop() {
            walk.apart(tree, body);
        }
        while let Some(declaration) = walk.woken.pop() {
            walk_statement(&mut walk, tree, declaration);
        }
        walk.settle_unused_locals(tree);
        let mut usage = walk.usage;
        // A colour that any code writes is an output, if only of the zero that it starts as.
        for id in [BuiltinVariable::FragColor, BuiltinVariable::FragData]
            .into_iter()
            .filter_map(|it| tree.builtin(it))
        {
            if tree.variables[id].writes > 0 && !usage.is_active(id) {
                usage.variables[id.index()] = 1;
                usage.zeroed_colors.push(id);
            }
        }
        usage
    }

    pub fn reaches(&self, function: Id<Function>) -> bool {
        self.functions[function.index()]
    }

    pub fn is_active(&self, variable: Id<Variable>) -> bool {
        self.used_parts(variable) > 0
    }

    /// The same, but for a colour that is an output only of its zero.
    pub fn is_named(&self, variable: Id<Variable>) -> bool {
        self.is_active(variable) && !self.zeroed_colors.contains(&variable)
    }

    /// It is [`Self::WHOLE`] for any use but a field or a constant subscript.
    pub fn used_parts(&self, variable: Id<Variable>) -> u32 {
        self.variables[variable.index()]
    }

    /// Whether a statement may name what is not active. Of a declaration, the variable remains.
    pub fn leaves_out(&self, statement: Id<Stmt>) -> bool {
        self.left_out.contains(&statement)
    }
}

struct Walk {
    usage: Usage,
    /// The functions' bodies that are yet to be visited.
    bodies: Vec<Id<Stmt>>,
    /// By variable: its declaration, if the initialiser has no effect and nothing has named it yet.
    waiting: Vec<Option<Id<Stmt>>>,
    /// The declarations whose variables have been named since. They call no function.
    woken: Vec<Id<Stmt>>,
    /// Nothing runs from here to the next label, or to the end of the branch, loop or function.
    has_jumped: bool,
}

impl Walk {
    /// Visits a statement whose jumps say nothing of the code after it.
    fn apart(&mut self, tree: &Tree, id: Id<Stmt>) {
        self.statement(tree, id);
        self.has_jumped = false;
    }

    /// Visits what runs from the label that takes `value` to the first jump.
    fn constant_switch(&mut self, tree: &Tree, value: &[Bits], body: &[Id<Stmt>]) {
        let mut entry = None;
        for &id in body {
            match tree.stmts[id].kind {
                StmtKind::Case(Some(label)) if tree.value(label) == Some(value) => entry = Some(id),
                StmtKind::Case(None) => entry = entry.or(Some(id)),
                _ => {}
            }
        }
        self.has_jumped = true;
        for &id in body {
            if self.has_jumped && Some(id) != entry {
                self.usage.left_out.insert(id);
            } else {
                self.statement(tree, id);
            }
        }
    }

    /// Visits an expression whose value is not wanted.
    fn unused_expression(&mut self, tree: &Tree, id: Id<Expr>) {
        tree.for_each_effect(id, &mut |part| self.expression(tree, part));
    }

    fn name(&mut self, variable: Id<Variable>, parts: u32) {
        let used = &mut self.usage.variables[variable.index()];
        *used = (*used).max(parts);
        self.woken.extend(self.waiting[variable.index()].take());
    }

    /// Notes a field or element of an array or struct variable. `None` if it is no such thing.
    fn part(&mut self, tree: &Tree, whole: Id<Expr>, at: Option<u32>) -> Option<()> {
        let Expr { kind: ExprKind::Variable(variable), ty, .. } = tree.exprs[whole] else {
            return None;
        };
        self.name(variable, at.filter(|_| ty.is_compound())? + 1);
        Some(())
    }

    fn reach(&mut self, tree: &Tree, function: Id<Function>) {
        if !std::mem::replace(&mut self.usage.functions[function.index()], true) {
            self.bodies.extend(tree.functions[function].body);
        }
    }

    /// An unused local keeps its value, for a debugger, unless that takes an inactive global.
    fn settle_unused_locals(&mut self, tree: &Tree) {
        let unused: Vec<_> = self.waiting.iter_mut().filter_map(Option::take).collect();
        let is_local = |variable: Id<Variable>| {
            matches!(tree.variables[variable].storage, Storage::Local | Storage::Parameter(_))
        };
        for declaration in unused {
            let StmtKind::Declare(variable, Some(value)) = tree.stmts[declaration].kind else {
                continue;
            };
            let is_inactive_global = |expr: &Expr| match expr.kind {
                ExprKind::Variable(named) => !is_local(named) && !self.usage.is_active(named),
                _ => false,
            };
            if is_local(variable) && tree.find_part(value, &is_inactive_global).is_none() {
                self.expression(tree, value);
            } else {
                self.usage.left_out.insert(declaration);
            }
        }
    }
}

impl Visitor for Walk {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::Case(_) => self.has_jumped = false,
            _ if self.has_jumped => {}
            StmtKind::Declare(variable, Some(value)) if !tree.exprs[value].has_side_effects => {
                if tree.exprs[value].value.is_none() {
                    self.waiting[variable.index()] = Some(id);
                }
            }
            StmtKind::Expr(expr) => self.unused_expression(tree, expr),
            StmtKind::If(condition, then, otherwise) => match tree.truth(condition) {
                Some(true) => self.statement(tree, then),
                Some(false) => otherwise.into_iter().for_each(|id| self.statement(tree, id)),
                None => {
                    self.expression(tree, condition);
                    self.apart(tree, then);
                    otherwise.into_iter().for_each(|id| self.apart(tree, id));
                }
            },
            StmtKind::Loop(header) => {
                tree.stmt_lists[header.init].iter().for_each(|&id| self.statement(tree, id));
                self.apart(tree, header.body);
                header.condition.into_iter().for_each(|id| self.expression(tree, id));
                header.step.into_iter().for_each(|id| self.unused_expression(tree, id));
            }
            StmtKind::Switch(selector, body) => {
                match tree.value(selector) {
                    Some(value) => self.constant_switch(tree, value, &tree.stmt_lists[body]),
                    None => walk_statement(self, tree, id),
                }
                self.has_jumped = false;
            }
            StmtKind::Break | StmtKind::Continue | StmtKind::Discard | StmtKind::Return(_) => {
                walk_statement(self, tree, id);
                self.has_jumped = true;
            }
            StmtKind::Block(_) | StmtKind::Declare(..) => walk_statement(self, tree, id),
        }
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Variable(variable) => self.name(variable, Usage::WHOLE),
            ExprKind::Field(whole, at) if self.part(tree, whole, Some(at)).is_some() => {}
            ExprKind::Index(whole, at)
                if self.part(tree, whole, tree.value(at).map(|it| it[0].as_u32())).is_some() => {}
            ExprKind::Call(function, _) => {
                self.reach(tree, function);
                walk_expression(self, tree, id);
            }
            ExprKind::Sequence(first, second) => {
                self.unused_expression(tree, first);
                self.expression(tree, second);
            }
            _ => match tree.passed_through(id) {
                Some(operand) => self.expression(tree, operand),
                None => walk_expression(self, tree, id),
            },
        }
    }
}
