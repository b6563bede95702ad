//! The call graph: it has no cycle, no function without a body and no chain that is too long. The
//! rules hold for calls that can never run too.

use std::ops::Range;

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::{Feature, words};
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Function, Tree, Visitor, walk_expression};

/// The functions that have a body, each after all that it calls.
pub(super) fn order(tree: &Tree, longest_chain: u32, sink: &mut Sink) -> Vec<Id<Function>> {
    let defined = tree.functions.ids().filter(|&id| tree.functions[id].body.is_some());
    // Most shaders define each function before its callers. That is an order already, with no cycle,
    // and no chain is longer than the list.
    if !tree.calls_ahead && tree.functions.len() <= longest_chain as usize {
        let mut order = Vec::with_capacity(tree.functions.len());
        order.extend(defined);
        return order;
    }
    let mut search = Search::new(tree, longest_chain, sink);
    for root in defined {
        search.start_from(root);
    }
    search.order
}

#[derive(Clone, Copy)]
struct Call {
    callee: Id<Function>,
    span: Span,
}

/// Gathers calls in the order that they are written.
struct Calls(Vec<Call>);

impl Visitor for Calls {
    fn expression(&mut self, tree: &Tree, id: Id<Expr>) {
        let expr = &tree.exprs[id];
        if let ExprKind::Call(callee, _) = expr.kind {
            self.0.push(Call { callee, span: expr.span });
        }
        if expr.has_call {
            walk_expression(self, tree, id);
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Unseen,
    /// It is on the path that the search is following.
    Open,
    /// With the number of functions on its longest chain of calls, itself included.
    Done(u32),
}

struct Node {
    /// Where its calls are that the search has yet to follow.
    calls_left: Range<usize>,
    /// The longest chain that starts at any callee so far.
    deepest_callee: u32,
    state: State,
}

/// A search in depth. It keeps its own stack, since a chain may be far too long for recursion.
struct Search<'a> {
    tree: &'a Tree,
    /// The most functions that a chain of calls may have.
    longest_chain: u32,
    sink: &'a mut Sink,
    /// Those of one function after those of another.
    calls: Vec<Call>,
    /// By function.
    nodes: Vec<Node>,
    /// From the root to the function whose calls are being followed.
    path: Vec<Id<Function>>,
    order: Vec<Id<Function>>,
}

impl<'a> Search<'a> {
    fn new(tree: &'a Tree, longest_chain: u32, sink: &'a mut Sink) -> Self {
        let mut calls = Calls(Vec::new());
        let mut nodes = Vec::with_capacity(tree.functions.len());
        for (_, function) in tree.functions.iter() {
            let first = calls.0.len();
            if let Some(body) = function.body {
                // The initialisers of globals run at the start of `main`.
                if function.name == words::MAIN && tree.has(Feature::AnyGlobalInitializers) {
                    tree.globals.iter().for_each(|&global| calls.statement(tree, global));
                }
                calls.statement(tree, body);
            }
            let calls_left = first..calls.0.len();
            nodes.push(Node { calls_left, deepest_callee: 0, state: State::Unseen });
        }
        let order = Vec::with_capacity(nodes.len());
        Self { tree, longest_chain, sink, calls: calls.0, nodes, path: Vec::new(), order }
    }

    fn start_from(&mut self, root: Id<Function>) {
        if self.nodes[root.index()].state == State::Unseen {
            self.open(root);
        }
        while let Some(&caller) = self.path.last() {
            let calls_left = self.nodes[caller.index()].calls_left.clone();
            match self.calls[calls_left].first() {
                Some(&call) => self.follow(caller, call),
                None => self.close(caller),
            }
        }
    }

    fn open(&mut self, function: Id<Function>) {
        self.nodes[function.index()].state = State::Open;
        self.path.push(function);
    }

    fn follow(&mut self, caller: Id<Function>, call: Call) {
        let depth = match self.nodes[call.callee.index()].state {
            State::Done(depth) => depth,
            // The call stays, to be looked at again once the callee is done.
            State::Unseen if self.tree.functions[call.callee].body.is_some() => {
                return self.open(call.callee);
            }
            State::Unseen => {
                // So that only its first call is reported.
                self.nodes[call.callee.index()].state = State::Done(0);
                self.sink.push(undefined(self.tree, call));
                0
            }
            State::Open => {
                self.sink.push(recursion(self.tree, caller, call));
                0
            }
        };
        let node = &mut self.nodes[caller.index()];
        node.deepest_callee = node.deepest_callee.max(depth);
        node.calls_left.start += 1;
    }

    fn close(&mut self, function: Id<Function>) {
        let node = &mut self.nodes[function.index()];
        node.state = State::Done(node.deepest_callee + 1);
        // Its callers are too deep as well, and one error will do.
        if node.deepest_callee == self.longest_chain {
            self.sink.push(too_deep(self.tree, function, self.longest_chain));
        }
        self.path.pop();
        self.order.push(function);
    }
}

fn name(tree: &Tree, function: Id<Function>) -> &str {
    &tree.names[tree.functions[function].name]
}

fn too_deep(tree: &Tree, function: Id<Function>, most: u32) -> Report {
    let message = format!("calls from `{}` nest more than {most} deep", name(tree, function));
    Report::error(Code::CALL_DEPTH, tree.functions[function].span, message)
}

fn undefined(tree: &Tree, call: Call) -> Report {
    let message = format!("`{}` is called, but never defined", name(tree, call.callee));
    Report::error(Code::UNDEFINED_FUNCTION, call.span, message)
        .related(tree.functions[call.callee].span, "it is declared here")
        .help("give it a body with the same parameter types")
}

fn recursion(tree: &Tree, caller: Id<Function>, call: Call) -> Report {
    let mut message = format!("`{}` calls itself", name(tree, call.callee));
    if caller != call.callee {
        message += &format!(", by way of `{}`", name(tree, caller));
    }
    Report::error(Code::RECURSION, call.span, message).help("shaders have no recursion: use a loop")
}
