//! Facts of the language: types, operators, constants, built-ins, extensions and limits.
//!
//! Everything here is a `static` table or a pure function. What depends on the version, the spec,
//! the stage or an extension is a [`Feature`].

mod availability;
mod dialect;
mod effects;
mod extensions;
mod features;
pub(crate) mod fold;
pub(crate) mod functions;
pub(crate) mod keywords;
pub(crate) mod limits;
mod memory_layout;
mod named_types;
mod operators;
mod precision;
mod qualifiers;
mod scalar;
mod signature;
mod stages;
mod type_table;
mod types;
pub(crate) mod variables;
pub(crate) mod words;

pub(crate) use availability::Availability;
pub use dialect::{Spec, Version};
pub(crate) use effects::Effects;
pub use extensions::Extension;
pub(crate) use extensions::ExtensionSet;
pub(crate) use features::{Feature, Features};
pub use limits::Limits;
pub(crate) use memory_layout::MemoryLayout;
pub(crate) use operators::{BinaryOp, Builtin, Level, Swizzle, Texture, UnaryOp};
pub use precision::Precision;
pub(crate) use qualifiers::{DepthLayout, Direction, Interpolation, Sampling};
pub(crate) use scalar::{Bits, Scalar, ScalarKind};
pub(crate) use signature::{Pattern, ResultPrecision, Signature};
pub(crate) use type_table::{Contents, Field, Length, Struct, Types};
pub(crate) use types::{Dimension, Image, ImageClass, Shape, Type};
pub(crate) use variables::BuiltinVariable;
