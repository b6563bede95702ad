//! The tree as text, one node a line, children indented under their parent.

use std::fmt::{self, Write};

use super::{Expr, ExprKind, Stmt, StmtKind, Storage};
use super::{Tree, Variable, Visitor, walk_expression, walk_statement};
use crate::lang::{Bits, Direction, Interpolation, Precision, Sampling, Type, functions};
use crate::source::Id;

/// Constants may have millions of scalars.
const MOST_SCALARS_SHOWN: usize = 16;

impl Tree {
    /// `is_flagged` says which loops to mark `unroll`.
    pub fn dump(&self, out: &mut dyn Write, is_flagged: &dyn Fn(Id<Stmt>) -> bool) -> fmt::Result {
        let mut dump = Dump { out, outcome: Ok(()), depth: 0, is_flagged };
        dump.line(format_args!("{} shader, {}", self.stage, self.version));
        self.globals.iter().for_each(|&id| dump.statement(self, id));
        for (_, function) in self.functions.iter() {
            let result = typed(self, function.precision, function.result);
            dump.line(format_args!("function {}: {result}", &self.names[function.name]));
            dump.depth += 1;
            for &parameter in &self.variable_lists[function.parameters] {
                dump.line(format_args!("{}", declaration(self, &self.variables[parameter])));
            }
            function.body.into_iter().for_each(|body| dump.statement(self, body));
            dump.depth -= 1;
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
        let indent = self.depth * 2;
        self.outcome = self.outcome.and_then(|()| writeln!(self.out, "{:indent$}{text}", ""));
    }
}

impl Visitor for Dump<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        let head = match tree.stmts[id].kind {
            _ if self.outcome.is_err() => return,
            StmtKind::Expr(expr) => return self.expression(tree, expr),
            StmtKind::Block(_) => "block",
            StmtKind::Declare(variable, _) => &declaration(tree, &tree.variables[variable]),
            StmtKind::If(..) => "if",
            StmtKind::Loop(it) if (self.is_flagged)(id) => &format!("{} unroll", it.kind.keyword()),
            StmtKind::Loop(it) => it.kind.keyword(),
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
        let head = tree.value(id).map_or_else(|| operation(tree, expr), |it| constant(expr.ty, it));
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
            let field = tree.types.as_struct(tree.exprs[base].ty).map(|it| it.fields[at as usize]);
            format!(".{}", field.map_or("", |field| &tree.names[field.name]))
        }
        ExprKind::Swizzle(_, swizzle) => format!(".{swizzle}"),
        ExprKind::Length(_) => ".length()".into(),
        ExprKind::Convert(_) | ExprKind::Construct(_) => "construct".into(),
        ExprKind::Call(id, _) => format!("call {}", &tree.names[tree.functions[id].name]),
        ExprKind::Builtin(op, _) => {
            let rows = functions::TABLE.iter().filter(|row| row.op == op);
            let mut rows = rows.filter(|row| {
                let mut ways = row.signatures.iter().flat_map(|signature| signature.needs.ways());
                ways.any(|way| way.has_version(tree.version))
            });
            format!("builtin {}", rows.next().map_or("", |row| row.name))
        }
    }
}

fn constant(ty: Type, scalars: &[Bits]) -> String {
    let shown = scalars.iter().take(MOST_SCALARS_SHOWN).map(|&bits| match ty.scalar() {
        Some(scalar) => bits.display(scalar).to_string(),
        None => format!("{:#x}", bits.as_u32()),
    });
    let more = (scalars.len() > MOST_SCALARS_SHOWN).then(|| "...".to_owned());
    shown.chain(more).collect::<Vec<_>>().join(" ")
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
    text.extend(qualifiers.iter().filter(|(holds, _)| *holds).map(|(_, word)| *word));
    text.extend(variable.location.map(|location| format!(" location {location}")));
    text
}

fn typed(tree: &Tree, precision: Option<Precision>, ty: Type) -> String {
    match precision {
        Some(precision) => format!("{} {}", precision.keyword(), tree.spell(ty)),
        None => tree.spell(ty).to_string(),
    }
}
