//! The rules that take the whole tree to check, and what later stages need to know of it.
//!
//! The rules also run on a tree that has errors, so that one compilation reports all that it can.

pub(crate) mod appendix_a;
mod call_graph;
mod counted_loop;
mod endless_loops;
pub(crate) mod keep_list;
mod outputs;
mod sizes;
mod stage_rules;
mod unroll_marker;
mod usage;

pub(crate) use counted_loop::CountedLoop;
pub(crate) use usage::Usage;

use self::keep_list::KeepList;
use crate::check::Unseen;
use crate::diagnostic::{Code, Report, Sink, nearest};
use crate::lang::{Feature, Limits, words};
use crate::options::Options;
use crate::source::{Id, Set, Span};
use crate::tree::{Function, Stmt, Tree};

/// What validation finds out about a valid shader.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub main: Id<Function>,
    /// Every function that has a body, each after all that it calls.
    pub call_order: Vec<Id<Function>>,
    pub kept: KeepList,
    /// What `main` and the kept functions need.
    pub usage: Usage,
    /// The loops that the unroll marker has flagged.
    pub unrolled: Set<Id<Stmt>>,
}

/// Gives the analysis if the shader has no errors at all, and all of it is in sight. `is_whole`
/// says that the parser skipped nothing, so that what the tree lacks, the text lacks too.
pub(crate) fn validate(
    tree: &Tree,
    is_whole: bool,
    unseen: Unseen,
    options: &Options,
    limits: &Limits,
    sink: &mut Sink,
) -> Option<Analysis> {
    if tree.has(Feature::AppendixA) {
        appendix_a::check(tree, sink);
    }
    // What the parser skipped may have held a loop's `break`.
    if tree.has(Feature::EndlessLoopsRefused) && is_whole && !unseen.is_partial {
        endless_loops::check(tree, sink);
    }
    let unrolled = unroll_marker::mark(tree, options, sink);
    sizes::check(tree, limits, sink);
    outputs::check(tree, limits, sink);
    if tree.spec.is_native() {
        stage_rules::check(tree, limits, sink);
    }
    // What it skipped may also have held a function's body.
    if !is_whole || unseen.may_hold_code {
        return None;
    }
    let call_order = call_graph::order(tree, limits.house_rules.call_depth, sink);
    // With any other error, `main` may be there and have been misread.
    if sink.has_errors() {
        return None;
    }
    let Some(main) = find_main(tree) else {
        let report =
            Report::error(Code::MAIN, Span::default(), "the shader has no `main` function");
        sink.push(advise_on_main(tree, report));
        return None;
    };
    if unseen.is_partial {
        return None;
    }
    if tree.spec.is_native() {
        stage_rules::check_complete(tree, tree.functions[main].span, sink);
        if sink.has_errors() {
            return None;
        }
    }
    let kept = KeepList::of(tree, &options.keep);
    let usage = Usage::of(tree, kept.functions.keys().copied().chain([main]));
    Some(Analysis { main, call_order, kept, usage, unrolled })
}

/// Points at a function that may have been meant for `main`.
#[cold]
fn advise_on_main(tree: &Tree, report: Report) -> Report {
    for (_, function) in tree.functions.iter() {
        let name = &tree.names[function.name];
        if name == "mainImage" {
            return report.related(function.span, "only Shadertoy calls this").help(
                "add a `void main()` that calls it with the output colour and `gl_FragCoord.xy`",
            );
        }
        if nearest(name, ["main"]).is_some() {
            return report.related(function.span, "is this meant?").help("write `void main()`");
        }
    }
    report.help("add `void main() { ... }`")
}

fn find_main(tree: &Tree) -> Option<Id<Function>> {
    let is_main = |function: &Function| function.name == words::MAIN && function.body.is_some();
    tree.functions.ids().find(|&id| is_main(&tree.functions[id]))
}
