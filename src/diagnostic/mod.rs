//! What is wrong with a shader, where, and what to write instead.
//!
//! Stages describe a problem as a [`Report`], in spans, and push it into a [`Sink`]. Only when the
//! work is over does [`Sink::finish`] turn spans into lines and columns, which gives the public
//! [`Diagnostics`]. A valid shader pays for none of this.

mod codes;
mod info_log;
mod locate;
mod nearest;
mod report;
mod resolved;
mod sink;

pub(crate) use codes::Code;
pub use codes::{Example, Explanation, Sources, explain, explanations};
pub(crate) use info_log::LogLine;
pub(crate) use nearest::{most_alike, nearest};
pub(crate) use report::Report;
pub use resolved::{Diagnostic, Diagnostics, Fix, Label, Location, Severity};
pub(crate) use sink::Sink;
