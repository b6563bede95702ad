//! A GLSL validator and translator.
//!
//! [`Shader::compile`] gives a browser's verdict on GLSL ES 1.00 or 3.00, [`Program::link`] joins
//! two shaders, and either can be reflected and translated.
//!
//! ```
//! use chamfer::{LinkOptions, Options, Program, Shader, Stage, Target, TranslateOptions};
//!
//! let options = Options::default();
//! let vertex = "attribute vec4 position; void main() { gl_Position = position; }";
//! let fragment = "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }";
//! let vertex = Shader::compile(vertex, Stage::Vertex, &options)?;
//! let fragment = Shader::compile(fragment, Stage::Fragment, &options)?;
//!
//! let program = Program::link(&vertex, &fragment, &LinkOptions::default())?;
//! assert_eq!(program.reflect().uniforms[0].name, "tint");
//!
//! let module = program.translate(Stage::Fragment, Target::Spirv, &TranslateOptions::default())?;
//! assert_eq!(module.words().unwrap()[0], 0x0723_0203);
//! # Ok::<(), chamfer::Diagnostics>(())
//! ```
//!
//! With the feature `native`, [`Options::for_spec`] opens ESSL 3.10 and 3.20 and desktop GLSL, and
//! [`Program::link_stages`] joins any stages.
//!
//! The compiler reads no files and keeps no global state. With the feature `commands`, the modules
//! `command` and `server` have all that the `chamfer` program does, for any `host::Host`.

#![forbid(unsafe_code)]
#![warn(missing_docs)]
// Some of what the front end offers is only for `analysis` and `project`. A build with those finds
// whatever is really unused.
#![cfg_attr(not(feature = "commands"), allow(dead_code, unused_imports))]

// In the order of the work. Each module imports only from those above it.
mod source;

mod diagnostic;

mod lang;

mod options;

mod preprocess;

mod tree;

mod check;

mod parse;

mod validate;

mod interface;

mod front_end;

mod ir;

mod lower;

mod passes;

mod emit;

mod api;

mod compat;

#[cfg(feature = "commands")]
mod analysis;

#[cfg(feature = "commands")]
pub mod host;

#[cfg(feature = "commands")]
mod project;

#[cfg(feature = "commands")]
pub mod server;

#[cfg(feature = "commands")]
pub mod command;

pub use api::*;
pub use compat::mozangle;
pub use diagnostic::{Diagnostic, Diagnostics, Fix, Label, Location, Severity};
pub use diagnostic::{Example, Explanation, Sources, explain, explanations};
pub use emit::glsl::{EsslVersion, GlslVersion, Naming};
pub use interface::{Access, CounterBuffer, Geometry, Number, OuterArray, Tessellation};
pub use interface::{
    Block, Captured, DataType, DefaultBlock, Parameter, Points, Port, PushConstant,
};
pub use interface::{FeedbackMode, LinkOptions, Reflection, Resource, ResourceKind, Uniform};
pub use lang::{Extension, Limits, NativeLimits, Precision, Spec, Version};
pub use options::{Options, Safety, Unroll, Workarounds};
pub use source::Stage;
