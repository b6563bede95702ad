//! Facts of the language: types, operators, constants, built-ins, extensions and limits.
//!
//! Everything here is a `static` table or a pure function. What depends on the version, the stage
//! or an extension says so in an [`Availability`], and no other module tests for those by name.

mod dialect;
mod extensions;
pub(crate) mod fold;
pub(crate) mod functions;
pub(crate) mod keywords;
pub(crate) mod limits;
mod operators;
mod signature;
mod std140;
mod type_table;
mod types;
pub(crate) mod variables;
pub(crate) mod words;

pub(crate) use dialect::Availability;
pub use dialect::{Spec, Version};
pub use extensions::Extension;
pub(crate) use extensions::ExtensionSet;
pub use limits::Limits;
pub(crate) use operators::{BinaryOp, Builtin, Level, Swizzle, Texture, UnaryOp};
pub(crate) use signature::{Pattern, ResultPrecision, Signature};
pub(crate) use std140::Std140;
pub(crate) use type_table::{Contents, Field, Struct, Types};
pub use types::Precision;
pub(crate) use types::{Dimension, Sampler, Scalar, Shape, Type};
pub(crate) use variables::BuiltinVariable;
