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
    let is_sampler_array = |ty| tree.types.is_array(ty) && tree.types.holds_opaque(ty);
    if options.unroll != Unroll::IntegerIndex && !tree.types.compounds().any(is_sampler_array) {
        return Set::default();
    }
    let mut marker = Marker {
        options,
        sink,
        indices: Map::default(),
        flagged: Set::default(),
        picks_sampler: false,
        allows_float_index: options.allow_float_sampler_index || tree.spec.is_native(),
    };
    marker.shader(tree);
    marker.flagged
}

struct Marker<'a> {
    options: &'a Options,
    sink: &'a mut Sink,
    /// The indices of the counted loops around the walk.
    indices: Map<Id<Variable>, Uses>,
    flagged: Set<Id<Stmt>>,
    /// Whether the walk is inside a subscript that leads to a sampler.
    picks_sampler: bool,
    allows_float_index: bool,
}

/// What a loop's body does with its index.
#[derive(Default)]
struct Uses {
    is_written: bool,
    /// Where it first helps to pick a sampler.
    in_sampler_subscript: Option<Span>,
}

impl Visitor for Marker<'_> {
    fn statement(&mut self, tree: &Tree, id: Id<Stmt>) {
        if let StmtKind::Loop(header) = tree.stmts[id].kind
            && let Ok(CountedLoop { index, .. }) = CountedLoop::of(tree, &header)
        {
            self.indices.insert(index, Uses::default());
            self.statement(tree, header.body);
            let uses = self.indices.remove(&index).unwrap_or_default();
            self.decide(id, &tree.variables[index], uses);
        } else {
            walk_statement(self, tree, id);
        }
    }

    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        if !self.indices.is_empty() {
            self.access(tree, id, tree.types.holds_opaque(tree.exprs[id].ty));
        }
    }
}

impl Marker<'_> {
    /// Flags a counted loop or leaves it, once its body has been visited.
    fn decide(&mut self, counted_loop: Id<Stmt>, index: &Variable, uses: Uses) {
        // Then the header does not say how many trips there are.
        if uses.is_written {
            return;
        }
        let is_float = index.ty == Type::FLOAT;
        if let Some(span) = uses.in_sampler_subscript
            && is_float
            && !self.allows_float_index
        {
            let message = "a `float` loop index cannot pick a sampler";
            let report = Report::error(Code::FLOAT_SAMPLER_INDEX, span, message)
                .related(index.span, "the loop's index")
                .help("count with an `int`, and convert that where a `float` is needed");
            self.sink.push(report);
            return;
        }
        let is_asked_for = !is_float && self.options.unroll == Unroll::IntegerIndex;
        if uses.in_sampler_subscript.is_some() || is_asked_for {
            self.flagged.insert(counted_loop);
        }
    }

    /// Visits a chain of fields and subscripts, knowing whether its far end holds a sampler.
    fn access(&mut self, tree: &Tree, id: Id<Expr>, leads_to_sampler: bool) {
        let expr = &tree.exprs[id];
        match expr.kind {
            _ if expr.value.is_some() => {}
            ExprKind::Field(base, _) => self.access(tree, base, leads_to_sampler),
            ExprKind::Index(base, subscript) => {
                self.access(tree, base, leads_to_sampler);
                let outer_picks_sampler = self.picks_sampler;
                self.picks_sampler |= leads_to_sampler;
                self.expression(tree, subscript);
                self.picks_sampler = outer_picks_sampler;
            }
            ExprKind::Variable(variable) if self.picks_sampler => {
                if let Some(uses) = self.indices.get_mut(&variable) {
                    uses.in_sampler_subscript.get_or_insert(expr.span);
                }
            }
            _ => {
                tree.for_each_target(id, |target| self.note_write(tree, target));
                walk_expression(self, tree, id);
            }
        }
    }

    fn note_write(&mut self, tree: &Tree, target: Id<Expr>) {
        if let Some(variable) = tree.root_variable(target)
            && let Some(uses) = self.indices.get_mut(&variable)
        {
            uses.is_written = true;
        }
    }
}
