//! Which functions and variables are active: named by code that may run and may matter.
//!
//! As in Chromium, these do not count: a branch or a case that a constant rules out, what
//! follows a jump, an expression statement with no effect, and an initialiser with no effect whose
//! variable nothing names. Lowering leaves out the same code.

use crate::lang::{Bits, BuiltinVariable, Feature, Rate};
use crate::source::{Id, List, Set};
use crate::tree::{Expr, ExprKind, Function, Stmt, StmtKind, Storage, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

#[derive(Clone, Debug)]
pub(crate) struct Usage {
    /// By function: whether it is reached.
    functions: Vec<bool>,
    /// By variable: how many of its leading elements or fields are named.
    variables: Vec<u32>,
    /// See [`Self::leaves_out`].
    left_out: Set<Id<Stmt>>,
    /// The built-in colours that only code which cannot run writes.
    zeroed_colors: Vec<Id<Variable>>,
}

impl Usage {
    /// As a count of parts: all that the variable has.
    pub const WHOLE: u32 = u32::MAX;

    /// What the `roots` and the initialisers of globals need.
    pub fn of(tree: &Tree, roots: impl Iterator<Item = Id<Function>>) -> Self {
        let mut walk = Walk::new(tree);
        for &declaration in &tree.globals {
            walk.statement(tree, declaration);
        }
        for root in roots {
            walk.reach(tree, root);
        }
        while let Some(body) = walk.bodies.pop() {
            walk.branch(tree, body);
        }
        // These have no effects, so they call no function, and add no more bodies.
        while let Some(initializer) = walk.needed.pop() {
            walk.expression(tree, initializer);
        }
        walk.settle_unused_variables(tree);
        walk.usage.keep_written_colors(tree);
        walk.usage
    }

    /// A colour that any code writes is an output, if only of the zero that it starts as.
    fn keep_written_colors(&mut self, tree: &Tree) {
        for color in [BuiltinVariable::FragColor, BuiltinVariable::FragData] {
            if let Some(id) = tree.builtin(color)
                && tree.variables[id].writes > 0
                && !self.is_active(id)
            {
                self.variables[id.index()] = 1;
                self.zeroed_colors.push(id);
            }
        }
    }

    pub fn reaches(&self, function: Id<Function>) -> bool {
        self.functions[function.index()]
    }

    pub fn is_active(&self, variable: Id<Variable>) -> bool {
        self.used_parts(variable) > 0
    }

    /// The same, except that a colour which is an output only of its zero does not count.
    pub fn is_named(&self, variable: Id<Variable>) -> bool {
        self.is_active(variable) && !self.zeroed_colors.contains(&variable)
    }

    /// How many of a variable's leading elements or fields are named. Any use but a field or a
    /// constant subscript names the [whole](Self::WHOLE). If it has an element for each vertex, the
    /// parts are those of an element.
    pub fn used_parts(&self, variable: Id<Variable>) -> u32 {
        self.variables[variable.index()]
    }

    /// Whether lowering must skip a statement, which may name what is not active. Of a declaration,
    /// it skips only the initialiser.
    pub fn leaves_out(&self, statement: Id<Stmt>) -> bool {
        self.left_out.contains(&statement)
    }
}

/// An initialiser that has no effect, and so matters only if its variable does.
#[derive(Clone, Copy)]
struct Deferred {
    declaration: Id<Stmt>,
    initializer: Id<Expr>,
}

struct Walk {
    usage: Usage,
    /// The bodies of the functions that have been reached, and are yet to be visited.
    bodies: Vec<Id<Stmt>>,
    /// By variable: its initialiser, until something names the variable.
    deferred: Vec<Option<Deferred>>,
    /// The initialisers whose variables have been named since. To visit each at once would recurse
    /// as deep as a chain of variables is long.
    needed: Vec<Id<Expr>>,
    /// Nothing runs from here to the next label, or to the end of the branch, loop or function.
    has_jumped: bool,
}

impl Visitor for Walk {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        match tree.stmts[id].kind {
            StmtKind::Case(_) => self.has_jumped = false,
            _ if self.has_jumped => {}
            StmtKind::Block(statements) => self.statements(tree, statements),
            StmtKind::Declare(_, None) => {}
            StmtKind::Declare(variable, Some(initializer)) => {
                let expr = &tree.exprs[initializer];
                if expr.has_side_effects {
                    self.expression(tree, initializer);
                } else if expr.value.is_none() {
                    self.deferred[variable.index()] =
                        Some(Deferred { declaration: id, initializer });
                }
            }
            StmtKind::Expr(expr) => self.effects(tree, expr),
            StmtKind::If(condition, then, otherwise) => {
                self.if_statement(tree, condition, then, otherwise);
            }
            StmtKind::Loop(header) => {
                self.statements(tree, header.init);
                self.branch(tree, header.body);
                if let Some(condition) = header.condition {
                    self.expression(tree, condition);
                }
                if let Some(step) = header.step {
                    self.effects(tree, step);
                }
            }
            StmtKind::Switch(selector, body) => {
                match tree.value(selector) {
                    Some(value) => self.constant_switch(tree, value, &tree.stmt_lists[body]),
                    None => walk_statement(self, tree, id),
                }
                self.has_jumped = false;
            }
            StmtKind::Return(Some(value)) => {
                self.expression(tree, value);
                self.has_jumped = true;
            }
            StmtKind::Return(None) | StmtKind::Break | StmtKind::Continue | StmtKind::Discard => {
                self.has_jumped = true;
            }
        }
    }

    /// Half of all expressions are leaves, which are spared a call.
    #[inline(always)]
    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Variable(variable) => self.name(variable, Usage::WHOLE),
            _ => self.operation(tree, id),
        }
    }
}

impl Walk {
    fn new(tree: &Tree) -> Self {
        let usage = Usage {
            functions: vec![false; tree.functions.len()],
            variables: vec![0; tree.variables.len()],
            left_out: Set::default(),
            zeroed_colors: Vec::new(),
        };
        Self {
            usage,
            bodies: Vec::with_capacity(tree.functions.len()),
            deferred: vec![None; tree.variables.len()],
            needed: Vec::with_capacity(tree.variables.len()),
            has_jumped: false,
        }
    }

    fn statements(&mut self, tree: &Tree, statements: List<Id<Stmt>>) {
        for &id in &tree.stmt_lists[statements] {
            self.statement(tree, id);
        }
    }

    /// Visits a statement that control may come out of, or go around, whatever jumps it has.
    fn branch(&mut self, tree: &Tree, id: Id<Stmt>) {
        self.statement(tree, id);
        self.has_jumped = false;
    }

    fn if_statement(
        &mut self,
        tree: &Tree,
        condition: Id<Expr>,
        then: Id<Stmt>,
        otherwise: Option<Id<Stmt>>,
    ) {
        if let Some(holds) = tree.truth(condition) {
            // It is certain to run, so a jump in it ends the code after the `if` too.
            if let Some(taken) = if holds { Some(then) } else { otherwise } {
                self.statement(tree, taken);
            }
            return;
        }
        self.expression(tree, condition);
        self.branch(tree, then);
        if let Some(otherwise) = otherwise {
            self.branch(tree, otherwise);
        }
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
    fn effects(&mut self, tree: &Tree, id: Id<Expr>) {
        tree.for_each_effect(id, &mut |part| self.expression(tree, part));
    }

    /// Visits an expression that has operands.
    fn operation(&mut self, tree: &Tree, id: Id<Expr>) {
        match tree.exprs[id].kind {
            ExprKind::Field(..) | ExprKind::Index(..) => match constant_part(tree, id) {
                Some(ConstantPart { variable, part, vertex }) => {
                    self.name(variable, part + 1);
                    if let Some(vertex) = vertex {
                        self.expression(tree, vertex);
                    }
                }
                None => walk_expression(self, tree, id),
            },
            ExprKind::Call(function, _) => {
                self.reach(tree, function);
                walk_expression(self, tree, id);
            }
            ExprKind::Sequence(first, second) => {
                self.effects(tree, first);
                self.expression(tree, second);
            }
            ExprKind::Conditional(..) => match tree.passed_through(id) {
                Some(taken) => self.expression(tree, taken),
                None => walk_expression(self, tree, id),
            },
            _ => walk_expression(self, tree, id),
        }
    }

    /// Notes that so many of a variable's leading parts are needed.
    #[inline]
    fn name(&mut self, variable: Id<Variable>, parts: u32) {
        let used = &mut self.usage.variables[variable.index()];
        *used = parts.max(*used);
        if let Some(deferred) = self.deferred[variable.index()].take() {
            self.needed.push(deferred.initializer);
        }
    }

    fn reach(&mut self, tree: &Tree, function: Id<Function>) {
        let is_reached = &mut self.usage.functions[function.index()];
        if !*is_reached {
            *is_reached = true;
            self.bodies.extend(tree.functions[function].body);
        }
    }

    /// An unused local keeps its value, for a debugger, unless that takes an inactive global. An
    /// unused global never does.
    fn settle_unused_variables(&mut self, tree: &Tree) {
        let is_local = |variable: Id<Variable>| {
            matches!(tree.variables[variable].storage, Storage::Local | Storage::Parameter(_))
        };
        for variable in tree.variables.ids() {
            let Some(Deferred { declaration, initializer }) =
                self.deferred[variable.index()].take()
            else {
                continue;
            };
            let is_inactive_global = |expr: &Expr| match expr.kind {
                ExprKind::Variable(named) => !is_local(named) && !self.usage.is_active(named),
                _ => false,
            };
            if is_local(variable) && tree.find_part(initializer, &is_inactive_global).is_none() {
                // It can name only variables that came before it, which are settled.
                self.expression(tree, initializer);
            } else {
                self.usage.left_out.insert(declaration);
            }
        }
    }
}

struct ConstantPart {
    variable: Id<Variable>,
    part: u32,
    /// The subscript that comes first, if the variable has an element for each vertex.
    vertex: Option<Id<Expr>>,
}

/// `None` unless the expression is a field of a struct variable, or an element of an array variable
/// at a constant subscript.
fn constant_part(tree: &Tree, id: Id<Expr>) -> Option<ConstantPart> {
    let (mut whole, part) = match tree.exprs[id].kind {
        ExprKind::Field(whole, field) => (whole, field),
        ExprKind::Index(whole, subscript) => (whole, tree.value(subscript)?[0].as_u32()),
        _ => return None,
    };
    if !tree.exprs[whole].ty.is_compound() {
        return None;
    }
    let mut vertex = None;
    if tree.has(Feature::VertexArrays)
        && let ExprKind::Index(array, index) = tree.exprs[whole].kind
    {
        (whole, vertex) = (array, Some(index));
    }
    let ExprKind::Variable(variable) = tree.exprs[whole].kind else { return None };
    let is_per_vertex = tree.has(Feature::VertexArrays)
        && tree.decorations_of(&tree.variables[variable]).rate == Rate::PerVertex;
    (is_per_vertex == vertex.is_some()).then_some(ConstantPart { variable, part, vertex })
}
