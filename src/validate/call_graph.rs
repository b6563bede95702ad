//! The call graph: it has no cycle, no missing function and no endless chain, and it has `main`.
//! The rules hold for calls that can never run too.

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::limits::CALL_DEPTH;
use crate::lang::words;
use crate::source::{Id, Span};
use crate::tree::{Expr, ExprKind, Function, Tree, Visitor, walk_expression};

pub(super) fn find_main(tree: &Tree, sink: &mut Sink) -> Option<Id<Function>> {
    let mut declared = tree.functions.iter().filter(|(_, function)| function.name == words::MAIN);
    let main = declared.find(|(_, function)| function.body.is_some()).map(|(id, _)| id);
    if main.is_none() && !sink.has_errors() {
        let report =
            Report::error(Code::MAIN, Span::default(), "the shader has no `main` function");
        sink.push(report.help("add `void main() { ... }`"));
    }
    main
}

#[derive(Clone, Copy)]
struct Call {
    callee: Id<Function>,
    span: Span,
}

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

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Open,
    /// With the number of functions on its longest chain of calls.
    Done(u32),
}

struct Node {
    /// Its calls that the search has yet to follow.
    calls: std::ops::Range<usize>,
    deepest_callee: u32,
    state: State,
}

/// The functions that have a body, each after all that it calls.
pub(super) fn order(tree: &Tree, sink: &mut Sink) -> Vec<Id<Function>> {
    let mut calls = Calls(Vec::new());
    let node = |(_, function): (_, &Function)| {
        let first = calls.0.len();
        function.body.into_iter().for_each(|body| calls.statement(tree, body));
        Node { calls: first..calls.0.len(), deepest_callee: 0, state: State::Unseen }
    };
    let mut nodes: Vec<Node> = tree.functions.iter().map(node).collect();

    // A chain may be far too long to follow by recursion.
    let (mut order, mut path) = (Vec::with_capacity(nodes.len()), Vec::new());
    for (root, function) in tree.functions.iter() {
        if function.body.is_some() && matches!(nodes[root.index()].state, State::Unseen) {
            path.push(root);
        }
        while let Some(&caller) = path.last() {
            let node = &mut nodes[caller.index()];
            node.state = State::Open;
            let Some(&call) = calls.0[node.calls.clone()].first() else {
                node.state = State::Done(node.deepest_callee + 1);
                if node.deepest_callee == CALL_DEPTH {
                    sink.push(too_deep(tree, caller));
                }
                order.extend(path.pop());
                continue;
            };
            let depth = match nodes[call.callee.index()].state {
                State::Done(depth) => depth,
                State::Unseen if tree.functions[call.callee].body.is_some() => {
                    path.push(call.callee);
                    continue;
                }
                State::Unseen => {
                    nodes[call.callee.index()].state = State::Done(0);
                    sink.push(undefined(tree, call));
                    0
                }
                State::Open => {
                    sink.push(recursion(tree, caller, call));
                    0
                }
            };
            let node = &mut nodes[caller.index()];
            node.deepest_callee = node.deepest_callee.max(depth);
            node.calls.start += 1;
        }
    }
    order
}

fn name(tree: &Tree, function: Id<Function>) -> &str {
    &tree.names[tree.functions[function].name]
}

fn too_deep(tree: &Tree, function: Id<Function>) -> Report {
    let message = format!("calls from `{}` nest more than {CALL_DEPTH} deep", name(tree, function));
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
