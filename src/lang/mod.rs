//! Facts of the language: types, operators, constants, built-ins, extensions and limits.
//!
//! Everything here is a `static` table or a pure function. What depends on the version, the spec,
//! the stage or an extension is a [`Feature`].

mod availability;
mod builtin;
mod by_name;
mod decorations;
mod device;
mod dialect;
mod digits;
mod effects;
mod extension_table;
mod extensions;
mod feature_table;
mod features;
pub(crate) mod fold;
pub(crate) mod functions;
mod house_rules;
mod image;
mod image_format;
pub(crate) mod keywords;
pub(crate) mod limits;
mod memory_layout;
mod modes;
mod named_types;
mod native_limits;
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
pub(crate) use builtin::{Atomic, Builtin, Fence, GatherOffsets, Level, Texture};
pub(crate) use by_name::ByName;
pub(crate) use decorations::{Decorations, FeedbackPlace, Memory, Packing, PortBlock, Rate};
pub use device::Limits;
pub(crate) use dialect::HAS_NATIVE_SPECS;
pub use dialect::{Spec, Version};
pub(crate) use digits::nearly_as_double;
pub(crate) use effects::Effects;
pub use extension_table::Extension;
pub(crate) use extensions::{Directive, ExtensionSet};
pub(crate) use feature_table::Feature;
pub(crate) use features::Features;
pub(crate) use house_rules::HouseRules;
pub(crate) use image::{Dimension, Image, ImageClass};
pub(crate) use image_format::ImageFormat;
pub(crate) use memory_layout::MemoryLayout;
pub(crate) use modes::{
    BLEND_EQUATIONS, FEEDBACK_BUFFERS, FragCoordLayout, Modes, Primitive, Spacing,
};
pub use native_limits::NativeLimits;
pub(crate) use operators::{BinaryOp, UnaryOp};
pub use precision::Precision;
pub(crate) use qualifiers::{DepthLayout, Direction, Interpolation, Sampling};
pub(crate) use scalar::{Bits, Scalar, ScalarKind};
pub(crate) use signature::{Pattern, ResultPrecision, Signature};
pub(crate) use swizzle::Swizzle;
pub(crate) use type_table::{Contents, Field, Length, Struct, Types};
pub(crate) use types::{Shape, Type};
pub(crate) use variables::BuiltinVariable;

const fn total_length<T>(tables: &[&[T]]) -> usize {
    match tables {
        [] => 0,
        [first, rest @ ..] => first.len() + total_length(rest),
    }
}

/// Tables end to end, made at compile time. The first is not empty.
const fn joined<T: Copy, const LENGTH: usize>(mut tables: &[&[T]]) -> [T; LENGTH] {
    let mut whole = [tables[0][0]; LENGTH];
    let mut unfilled: &mut [T] = &mut whole;
    while let [first, rest @ ..] = tables {
        let (room, after) = unfilled.split_at_mut(first.len());
        room.copy_from_slice(first);
        unfilled = after;
        tables = rest;
    }
    whole
}
