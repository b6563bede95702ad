//! The rules that take the whole tree to check, and what later stages need to know of it.

mod appendix_a;
mod call_graph;
mod counted_loop;
mod endless_loops;
pub(crate) mod keep_list;
mod outputs;
mod sizes;
mod unroll_marker;
mod usage;

pub(crate) use counted_loop::CountedLoop;
pub(crate) use usage::Usage;

use self::keep_list::KeepList;
use crate::diagnostic::Sink;
use crate::lang::{Limits, Version};
use crate::options::Options;
use crate::source::{Id, Set};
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

/// Gives the analysis if the shader has no errors at all. `is_whole` says that the parser skipped
/// nothing, so that what the tree lacks, the shader lacks too.
pub(crate) fn validate(
    tree: &Tree,
    is_whole: bool,
    options: &Options,
    limits: &Limits,
    sink: &mut Sink,
) -> Option<Analysis> {
    if tree.spec.is_webgl() && tree.version == Version::Essl100 {
        appendix_a::check(tree, sink);
    } else if tree.spec.is_webgl() && is_whole {
        endless_loops::check(tree, sink);
    }
    let unrolled = unroll_marker::mark(tree, options, sink);
    sizes::check(tree, sink);
    outputs::check(tree, limits, sink);
    if !is_whole {
        return None;
    }
    let call_order = call_graph::order(tree, sink);
    let main = call_graph::find_main(tree, sink).filter(|_| !sink.has_errors())?;
    let kept = KeepList::of(tree, &options.keep);
    let usage = Usage::of(tree, kept.functions.keys().copied().chain([main]));
    Some(Analysis { main, call_order, kept, usage, unrolled })
}
