//! The rules that take the whole tree to check, and what later stages need to know of it.

use crate::lang::BinaryOp;
use crate::source::{Id, Map};
use crate::tree::{Function, Stmt, Variable};

/// What validation finds out about a valid shader.
#[derive(Clone, Debug)]
pub(crate) struct Analysis {
    pub main: Id<Function>,
    /// Every function that has a body, each after all that it calls.
    pub call_order: Vec<Id<Function>>,
    /// By function: whether `main` can reach it.
    pub reachable: Vec<bool>,
    /// By variable: whether a reachable function or a global's initialiser names it, outside
    /// constant expressions.
    pub active: Vec<bool>,
    /// The loops of Appendix A's form. Filled for ESSL 1.00, and wherever a loop is flagged.
    pub counted_loops: Map<Id<Stmt>, CountedLoop>,
}

/// `for (int index = start; index comparison bound; index step_op= step)`, where the body never
/// writes `index`. The numbers are bits of the index's type: `int`, `uint` or `float`. Nothing says
/// that such a loop ends.
#[derive(Clone, Copy, Debug)]
pub(crate) struct CountedLoop {
    pub index: Id<Variable>,
    pub start: u32,
    pub comparison: BinaryOp,
    pub bound: u32,
    /// [`BinaryOp::Add`] or [`BinaryOp::Subtract`].
    pub step_op: BinaryOp,
    pub step: u32,
    /// The unroll marker's flag.
    pub unroll: bool,
}
