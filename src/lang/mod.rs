//! Facts of the language: types, operators, constants, built-ins, extensions and limits.
//!
//! Everything here is a `static` table or a pure function. What depends on the version, the spec,
//! the stage or an extension is a [`Feature`].

mod availability;
mod builtin;
mod device;
mod dialect;
mod effects;
mod extensions;
mod features;
pub(crate) mod fold;
pub(crate) mod functions;
mod house_rules;
mod image;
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
mod swizzle;
mod type_table;
mod types;
pub(crate) mod variables;
pub(crate) mod words;

pub(crate) use availability::Availability;
pub(crate) use builtin::{Builtin, Level, Texture};
pub use device::Limits;
pub use dialect::{Spec, Version};
pub(crate) use effects::Effects;
pub use extensions::Extension;
pub(crate) use extensions::{Directive, ExtensionSet};
pub(crate) use features::{Feature, Features};
pub(crate) use house_rules::HouseRules;
pub(crate) use image::{Dimension, Image, ImageClass};
pub(crate) use memory_layout::MemoryLayout;
pub(crate) use operators::{BinaryOp, UnaryOp};
pub use precision::Precision;
pub(crate) use qualifiers::{DepthLayout, Direction, Interpolation, Sampling};
pub(crate) use scalar::{Bits, Scalar, ScalarKind};
pub(crate) use signature::{Pattern, ResultPrecision, Signature};
pub(crate) use swizzle::Swizzle;
pub(crate) use type_table::{Contents, Field, Length, Struct, Types};
pub(crate) use types::{Shape, Type};
pub(crate) use variables::BuiltinVariable;
