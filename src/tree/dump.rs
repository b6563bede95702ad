//! The tree as text, one node a line, children indented under their parent.

use std::fmt::{self, Write};

use super::{Expr, ExprKind, Function, Loop, Stmt, StmtKind, Storage};
use super::{Tree, Variable, Visitor, walk_expression, walk_statement};
use crate::lang::{Bits, Builtin, Direction, Interpolation, Precision, Sampling, Type, functions};
use crate::source::Id;

/// Constants may have millions of scalars.
const MOST_SCALARS_SHOWN: usize = 16;
const SPACES_PER_LEVEL: usize = 2;

impl Tree {
    /// `is_flagged` says which loops to mark `unroll`.
    pub fn dump(&self, out: &mut dyn Write, is_flagged: &dyn Fn(Id<Stmt>) -> bool) -> fmt::Result {
        let mut dump = Dump { out, outcome: Ok(()), depth: 0, is_flagged };
        dump.line(format_args!("{} shader, {}", self.stage, self.version));
        for &declaration in &self.globals {
            dump.statement(self, declaration);
        }
        for (_, function) in self.functions.iter() {
            dump.function(self, function);
        }
        dump.outcome
    }
}

struct Dump<'a> {
    out: &'a mut dyn Write,
    /// Nothing more is written after a failure.
    outcome: fmt::Result,
    depth: usize,
    is_flagged: &'a dyn Fn(Id<Stmt>) -> bool,
}

impl Dump<'_> {
    fn line(&mut self, text: fmt::Arguments<'_>) {
        if self.outcome.is_ok() {
            let indent = self.depth * SPACES_PER_LEVEL;
            self.outcome = writeln!(self.out, "{:indent$}{text}", "");
        }
    }

    fn function(&mut self, tree: &Tree, function: &Function) {
        let result = typed(tree, function.precision, function.result);
        self.line(format_args!("function {}: {result}", &tree.names[function.name]));
        self.depth += 1;
        for &parameter in &tree.variable_lists[function.parameters] {
            self.line(format_args!("{}", declaration(tree, &tree.variables[parameter])));
        }
        if let Some(body) = function.body {
            self.statement(tree, body);
        }
        self.depth -= 1;
    }
}

impl Visitor for Dump<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        if self.outcome.is_err() {
            return;
        }
        let head = match tree.stmts[id].kind {
            StmtKind::Expr(expr) => return self.expression(tree, expr),
            StmtKind::Block(_) => "block",
            StmtKind::Declare(variable, _) => &declaration(tree, &tree.variables[variable]),
            StmtKind::If(..) => "if",
            StmtKind::Loop(Loop { kind, .. }) if (self.is_flagged)(id) => {
                &format!("{} unroll", kind.keyword())
            }
            StmtKind::Loop(Loop { kind, .. }) => kind.keyword(),
            StmtKind::Switch(..) => "switch",
            StmtKind::Case(Some(_)) => "case",
            StmtKind::Case(None) => "default",
            StmtKind::Break => "break",
            StmtKind::Continue => "continue",
            StmtKind::Discard => "discard",
            StmtKind::Return(_) => "return",
        };
        self.line(format_args!("{head}"));
        self.depth += 1;
        walk_statement(self, tree, id);
        self.depth -= 1;
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        if self.outcome.is_err() {
            return;
        }
        let expr = &tree.exprs[id];
        let head = match tree.value(id) {
            Some(scalars) => constant(expr.ty, scalars),
            None => operation(tree, expr),
        };
        self.line(format_args!("{head}: {}", typed(tree, expr.precision, expr.ty)));
        self.depth += 1;
        walk_expression(self, tree, id);
        self.depth -= 1;
    }
}

fn operation(tree: &Tree, expr: &Expr) -> String {
    match expr.kind {
        ExprKind::Literal => "literal".into(),
        ExprKind::Variable(id) => tree.names[tree.variables[id].name].into(),
        ExprKind::Unary(op, _) => op.symbol().into(),
        ExprKind::Step(step, _) if step.postfix => format!("postfix {}", step.symbol()),
        ExprKind::Step(step, _) => format!("prefix {}", step.symbol()),
        ExprKind::Binary(op, ..) => op.symbol().into(),
        ExprKind::Assign(op, ..) => format!("{}=", op.map_or("", |op| op.symbol())),
        ExprKind::Conditional(..) => "?:".into(),
        ExprKind::Sequence(..) => ",".into(),
        ExprKind::Index(..) => "[]".into(),
        ExprKind::Field(base, at) => {
            let field = tree.types.fields(tree.exprs[base].ty)[at as usize];
            format!(".{}", &tree.names[field.name])
        }
        ExprKind::Swizzle(_, swizzle) => format!(".{swizzle}"),
        ExprKind::Length(_) => ".length()".into(),
        ExprKind::Convert(_) | ExprKind::Construct(_) => "construct".into(),
        ExprKind::Call(id, _) => format!("call {}", &tree.names[tree.functions[id].name]),
        ExprKind::Builtin(op, _) => format!("builtin {}", builtin_name(tree, op)),
    }
}

/// The tree does not keep which of an operation's names was written, so this is the first that the
/// shader's version has.
fn builtin_name(tree: &Tree, op: Builtin) -> &'static str {
    for row in functions::TABLE.iter().filter(|row| row.op == op) {
        let mut ways = row.signatures.iter().flat_map(|signature| signature.needs.ways());
        if ways.any(|way| way.has_version(tree.version)) {
            return row.name;
        }
    }
    ""
}

fn constant(ty: Type, scalars: &[Bits]) -> String {
    let mut shown = Vec::new();
    for &bits in scalars.iter().take(MOST_SCALARS_SHOWN) {
        shown.push(match ty.scalar() {
            Some(scalar) => bits.display(scalar).to_string(),
            // The scalars of an array or struct are shown as bare bits.
            None => format!("{:#x}", bits.as_u32()),
        });
    }
    if scalars.len() > MOST_SCALARS_SHOWN {
        shown.push("...".to_owned());
    }
    shown.join(" ")
}

fn declaration(tree: &Tree, variable: &Variable) -> String {
    let storage = match variable.storage {
        Storage::Const => "const",
        Storage::Local => "local",
        Storage::Parameter(Direction::In) => "in",
        Storage::Parameter(Direction::ConstIn) => "const in",
        Storage::Parameter(Direction::Out) => "out",
        Storage::Parameter(Direction::InOut) => "inout",
        Storage::Global => "global",
        Storage::Input => "input",
        Storage::Output => "output",
        Storage::Uniform => "uniform",
        Storage::Block => "uniform block",
        Storage::Buffer => "storage block",
        Storage::Shared => "shared",
        Storage::PortBlock => "block",
    };
    let ty = typed(tree, variable.precision, variable.ty);
    let mut text = format!("{storage} {}: {ty}", &tree.names[variable.name]);
    let qualifiers = [
        (variable.invariant, " invariant"),
        (variable.interpolation == Interpolation::Flat, " flat"),
        (variable.interpolation == Interpolation::NoPerspective, " noperspective"),
        (variable.sampling == Sampling::Centroid, " centroid"),
        (variable.sampling == Sampling::Sample, " sample"),
    ];
    for (is_present, word) in qualifiers {
        if is_present {
            text += word;
        }
    }
    if let Some(location) = variable.location {
        text += &format!(" location {location}");
    }
    text
}

fn typed(tree: &Tree, precision: Option<Precision>, ty: Type) -> String {
    match precision {
        Some(precision) => format!("{} {}", precision.keyword(), tree.spell(ty)),
        None => tree.spell(ty).to_string(),
    }
}
