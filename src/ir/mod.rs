//! The intermediate representation: structured, typed, and still close to the language.
//!
//! A [`Module`] keeps every instruction in one arena, and an instruction's id is its [`Value`].
//! What the validator holds each pass to:
//!
//! - **Blocks nest.** An `if`, `loop` or `switch` owns its blocks, and each block ends in its one
//!   jump. A value is visible from its definition to the end of its block, in nested blocks too, so
//!   no dominator tree is needed. Values leave a block as the arguments of its jump, which become
//!   the phis of where it goes. Constants and globals stand in no block and are visible everywhere.
//! - **Places are not values.** A variable, or a part of one, is only accessed, loaded, stored to,
//!   interpolated, or passed for an `out` parameter. Its type is that of what it holds, and its
//!   storage class is that of its root. A sampler is the exception: it is used as it is.
//! - **Operands are evaluated already.** Lowering has settled the order, so `&&` here is strict.
//! - **A constant index is in range.**
//!
//! There are no use lists. A pass rebuilds the blocks in order with [`Builder::rewrite`], and each
//! replacement reaches the later users as the same walk comes to them.

mod analysis;
mod builder;
mod constants;
mod control;
mod copy;
mod global;
mod instruction;
mod joins;
mod module;
mod print;
mod rewrite;
mod simplify;
mod table;
mod validate;

pub(crate) use analysis::IndexExpression;
pub(crate) use builder::Builder;
pub(crate) use control::Counted;
pub(crate) use global::{Class, Feedback, Global, Port, Wire};
pub(crate) use instruction::{Block, Control, ControlKind, Instruction, Jump, Op, Value};
pub(crate) use joins::{Joins, Site};
pub(crate) use module::{Function, Module, TooLarge};
pub(crate) use rewrite::{Edit, Position, Rewriter};
pub(crate) use table::Table;
