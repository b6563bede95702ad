//! The intermediate representation: structured, typed, and still close to the language.
//!
//! A [`Module`] keeps every instruction in one arena, and an instruction's id is its [`Value`]. It
//! borrows the source's names and types, and has its own copy of every other fact that it needs.
//! What the validator holds each pass to:
//!
//! - **Blocks nest.** An `if`, `loop` or `switch` owns its blocks, and each block ends in its one
//!   jump. A value is visible from its definition to the end of its block, in nested blocks too, so
//!   no dominator tree is needed. Values leave a block as the arguments of its jump, which become
//!   the phis of where it goes. Constants and globals stand in no block and are visible everywhere.
//! - **Places are not values.** A variable, or a part of one, is only accessed, loaded, stored to,
//!   or lent to a function. Its type is that of what it holds, and its [`AddressSpace`] is that of
//!   its root. A sampler is the exception: it is used as it is.
//! - **Operands are evaluated already.** Lowering has settled the order, so `&&` here is strict.
//! - **A constant index is in range.**
//! - **Every instruction in a block has a span.** A copy keeps it, and what a pass adds takes that
//!   of the instruction that it was added for.
//!
//! There are no use lists. A pass rebuilds the blocks in order with [`Builder::rewrite`], and each
//! replacement reaches the later users as the same walk comes to them. What it may merge, move or
//! drop is stated once, in [`effects`].

mod address_space;
mod builder;
mod choices;
mod constants;
mod control;
mod copy;
mod counted;
mod effects;
mod global;
mod growth;
mod instruction;
mod joins;
mod landmarks;
mod module;
mod print;
mod rewrite;
mod simplify;
mod table;
mod target;
mod validate;
mod walk;

pub(crate) use address_space::{Access, AddressSpace};
pub(crate) use builder::Builder;
pub(crate) use counted::Counted;
pub(crate) use effects::CallEffects;
pub(crate) use global::{Capture, Class, Declaration, Feedback, Global, Port, Wire};
pub(crate) use growth::TooLarge;
pub(crate) use instruction::{Block, Control, ControlKind, Instruction, Jump, Op, Value};
pub(crate) use joins::{Joins, Site};
pub(crate) use landmarks::Landmark;
pub(crate) use module::{Capacity, Function, Module};
pub(crate) use rewrite::{Edit, Position, Rewriter};
#[cfg(test)]
pub(crate) use simplify::evaluate;
pub(crate) use table::Table;
pub(crate) use target::TargetTraits;
