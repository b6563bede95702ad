//! What a shader shows to the outside.
//!
//! - [`link`] holds the stages of a program to the rules that join them.
//! - [`layout`] gives each stage's variables their locations, bindings and offsets.
//! - [`reflect`] lists both for an engine, as the public types of [`reflection`].
//!
//! A program is a list of shaders in pipeline order. What differs from stage to stage is in
//! [`Stage::facts`](crate::Stage::facts), or in a `match` that names every stage.

mod allowance;
mod checked;
mod data_type;
mod for_driver;
mod layout;
mod link;
mod listing;
mod packing;
mod reflect;
mod reflection;

pub(crate) use checked::Checked;
use checked::Declared;
pub use data_type::DataType;
#[cfg(feature = "naga")]
pub(crate) use layout::Carriers;
pub use layout::Parameter;
pub(crate) use layout::{Binding, Capture, Layout, Run, Slot, lay_out_alone, locate_colors};
pub use link::{FeedbackMode, LinkOptions};
pub(crate) use link::{check_alone, link};
#[cfg(feature = "naga")]
pub(crate) use reflect::{MOST_RESOURCES, resources};
pub(crate) use reflect::{reflect, reflect_alone};
pub use reflection::*;

/// The size of an atomic counter.
const COUNTER_BYTES: u32 = 4;
/// The components of a location, or of a row of the grid that variables are packed in.
const COMPONENTS: u8 = 4;
