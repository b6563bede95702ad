//! Flags the `for` loops to unroll: those whose index picks a sampler, and on request every one
//! with an integer index. Only a loop of Appendix A's form is ever flagged, and the marker tests
//! that form itself, since not every shader is held to it.

use super::CountedLoop;
use crate::diagnostic::{Code, Report, Sink};
use crate::lang::Type;
use crate::options::{Options, Unroll};
use crate::source::{Id, Map, Set, Span};
use crate::tree::{Expr, ExprKind, Stmt, StmtKind, Tree, Variable};
use crate::tree::{Visitor, walk_expression, walk_statement};

pub(super) fn mark(tree: &Tree, options: &Options, sink: &mut Sink) -> Set<Id<Stmt>> {
    let mut marker = Marker {
        options,
        sink,
        open: Map::default(),
        flagged: Set::default(),
        picks_sampler: false,
    };
    let is_sampler_array = |ty| tree.types.is_array(ty) && tree.types.contents(ty).samplers > 0;
    if options.unroll == Unroll::IntegerIndex || tree.types.compounds().any(is_sampler_array) {
        marker.shader(tree);
    }
    marker.flagged
}

struct Marker<'a> {
    options: &'a Options,
    sink: &'a mut Sink,
    /// The indices of the loops around the walk.
    open: Map<Id<Variable>, Uses>,
    flagged: Set<Id<Stmt>>,
    /// Whether the walk is inside a subscript that leads to a sampler.
    picks_sampler: bool,
}

#[derive(Default)]
struct Uses {
    is_written: bool,
    in_sampler_subscript: Option<Span>,
}

impl Visitor for Marker<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        let StmtKind::Loop(header) = tree.stmts[id].kind else {
            return walk_statement(self, tree, id);
        };
        let Ok(counted) = CountedLoop::of(tree, &header) else {
            return walk_statement(self, tree, id);
        };
        self.open.insert(counted.index, Uses::default());
        self.statement(tree, header.body);
        let Some(uses) = self.open.remove(&counted.index).filter(|uses| !uses.is_written) else {
            return;
        };

        let index = &tree.variables[counted.index];
        match (index.ty == Type::FLOAT, uses.in_sampler_subscript) {
            (true, Some(span)) if !self.options.allow_float_sampler_index => {
                let message = "a `float` loop index cannot pick a sampler";
                let report = Report::error(Code::FLOAT_SAMPLER_INDEX, span, message)
                    .related(index.span, "the loop's index");
                self.sink.push(
                    report.help("count with an `int`, and convert that where a `float` is needed"),
                );
            }
            (is_float, None) if is_float || self.options.unroll != Unroll::IntegerIndex => {}
            _ => self.flagged.extend([id]),
        }
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        if !self.open.is_empty() {
            self.access(tree, id, tree.types.contents(tree.exprs[id].ty).samplers > 0);
        }
    }
}

impl Marker<'_> {
    /// Visits a chain of fields and subscripts, knowing whether its far end holds a sampler.
    fn access(&mut self, tree: &Tree, id: Id<Expr>, leads_to_sampler: bool) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Field(base, _) => self.access(tree, base, leads_to_sampler),
            ExprKind::Index(base, subscript) => {
                self.access(tree, base, leads_to_sampler);
                let outer = self.picks_sampler;
                self.picks_sampler |= leads_to_sampler;
                self.expression(tree, subscript);
                self.picks_sampler = outer;
            }
            ExprKind::Variable(variable) if self.picks_sampler => {
                if let Some(uses) = self.open.get_mut(&variable) {
                    uses.in_sampler_subscript.get_or_insert(expr.span);
                }
            }
            _ => {
                tree.for_each_target(id, |target| {
                    if let Some(uses) =
                        tree.root_variable(target).and_then(|it| self.open.get_mut(&it))
                    {
                        uses.is_written = true;
                    }
                });
                walk_expression(self, tree, id);
            }
        }
    }
}
