//! Turns the parser's tree into a [`Table`], in one walk.

mod calls;
mod declarations;
mod expressions;
mod scopes;
mod statements;
mod strings;

use std::ops::Range;

use oxc_ast::ast::Program;
use oxc_ast_visit::Visit;
use oxc_span::Span;

use self::scopes::Scopes;
use super::table::{Key, Kind, Name, Node, NodeId, Region, RegionId, RegionKind, TOP, Table};
use crate::project::files::nesting::{self, MOST_DEPTH};

/// What `this` and `super` mean.
#[derive(Clone, Copy, Default)]
struct Receiver {
    class: Option<NodeId>,
    base: Option<NodeId>,
    is_static: bool,
}

pub struct Lowerer<'t> {
    pub table: Table,
    /// The whole file.
    text: &'t str,
    /// Where in it the code starts that spans count from.
    offset: usize,
    scopes: Scopes,
    region: RegionId,
    receiver: Receiver,
    depth: usize,
}

impl<'t> Lowerer<'t> {
    pub fn new(text: &'t str) -> Self {
        let mut table = Table::default();
        table.regions.push(new_region(RegionKind::Function, None, TOP, TOP));
        let receiver = Receiver::default();
        Self { table, text, offset: 0, scopes: Scopes::new(), region: TOP, receiver, depth: 0 }
    }

    /// The scripts of a page share one scope, unless they are modules.
    pub fn add_program(&mut self, program: &Program, offset: usize, has_own_scope: bool) {
        self.offset = offset;
        if has_own_scope {
            self.scopes.enter(true);
        }
        self.visit_statements(&program.body);
        if has_own_scope {
            self.scopes.leave();
        }
    }

    pub fn finish(mut self) -> Table {
        self.table.regions[TOP].last = self.table.regions.len() - 1;
        self.table.has_inner_shaders = self.table.regions[1..].iter().any(|inner| inner.has_shader);
        self.scopes.resolve(&mut self.table);
        self.table
    }

    fn range(&self, span: Span) -> Range<usize> {
        self.offset + span.start as usize..self.offset + span.end as usize
    }

    fn add(&mut self, kind: Kind, span: Span) -> NodeId {
        let node = self.table.nodes.len();
        if let Kind::Store { key: Key::Named(name), .. } = &kind {
            self.table.stores.entry(name.clone()).or_default().push(node);
        }
        if let Kind::Call { .. } | Kind::Store { .. } | Kind::Object(_) | Kind::Function(_) = kind {
            self.current_function().sites.push(node);
        }
        self.table.nodes.push(Node { kind, range: self.range(span), region: self.region });
        node
    }

    fn read(&mut self, name: &str, span: Span) -> NodeId {
        let node = self.add(Kind::Global(name.into()), span);
        self.scopes.read(node);
        node
    }

    fn member(&mut self, object: NodeId, name: &str, span: Span) -> NodeId {
        self.add(Kind::Member { object, key: Key::Named(Name::from(name)) }, span)
    }

    fn current_function(&mut self) -> &mut Region {
        let function = self.table.regions[self.region].function;
        &mut self.table.regions[function]
    }

    fn set_runs_with_outer(&mut self, function: NodeId, runs_with_outer: bool) {
        if let Kind::Function(region) = *self.table.kind(function) {
            self.table.regions[region].runs_with_outer = runs_with_outer;
        }
    }

    fn in_region<T>(&mut self, kind: RegionKind, lower: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.region;
        let inner = self.table.regions.len();
        let function = match kind {
            RegionKind::Function | RegionKind::Callback => inner,
            _ => self.table.regions[outer].function,
        };
        self.table.regions.push(new_region(kind, Some(outer), inner, function));
        self.region = inner;
        let lowered = lower(self);
        self.region = outer;
        self.table.regions[inner].last = self.table.regions.len() - 1;
        lowered
    }

    /// The parser builds a chain such as `a * b * c` in a loop, so only this bounds a walk of it.
    fn deeper<T>(&mut self, span: Span, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.depth == MOST_DEPTH {
            self.table.failures.push((self.range(span), nesting::refusal()));
            return None;
        }
        self.depth += 1;
        let lowered = lower(self);
        self.depth -= 1;
        Some(lowered)
    }
}

fn new_region(
    kind: RegionKind,
    parent: Option<RegionId>,
    id: RegionId,
    function: RegionId,
) -> Region {
    Region {
        kind,
        parent,
        last: id,
        function,
        is_dead_end: false,
        sites: Vec::new(),
        results: Vec::new(),
        has_shader: false,
        runs_with_outer: kind == RegionKind::Callback,
    }
}
