//! What a shader shows to the outside: reflection, std140, packing and linking.

mod layout;

pub(crate) use layout::{Layout, Parameter, Slot};

use crate::diagnostic::Sink;
use crate::source::File;
use crate::tree::Tree;
use crate::validate::Analysis;

/// A shader that has passed every check.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub file: File,
    pub tree: Tree,
    pub analysis: Analysis,
    /// The limits in force, with `max_draw_buffers` as the spec and extensions leave it.
    pub limits: crate::lang::Limits,
}

/// The layout of a shader that is translated without the other stage.
pub(crate) fn lay_out_alone(_: &Checked, _: &mut Sink) -> Layout {
    todo!()
}
