//! What a shader shows to the outside: linking, the layout in a pipeline, and reflection.

mod alone;
mod attributes;
mod data_type;
mod feedback;
mod layout;
mod link;
mod listing;
mod locations;
mod matching;
mod outputs;
mod packing;
mod reflect;
mod reflection;
mod resources;
mod runs;
mod uniforms;
mod varyings;

pub use data_type::DataType;
pub(crate) use feedback::Capture;
pub use layout::Parameter;
pub(crate) use layout::{Layout, Slot};
pub use link::{FeedbackMode, LinkOptions};
pub(crate) use link::{Linked, lay_out_alone, link};
pub(crate) use reflect::{reflect_alone, reflect_program};
pub use reflection::*;
pub(crate) use resources::resources;
pub use resources::{Resource, ResourceKind};
pub(crate) use runs::Run;

use crate::diagnostic::{Code, Diagnostics, Report, Sink};
use crate::lang::{BuiltinVariable, Limits};
use crate::source::{File, Id, Span};
use crate::tree::{Storage, Tree, Variable};
use crate::validate::Analysis;

/// A shader that has passed every check.
#[derive(Clone, Debug)]
pub(crate) struct Checked {
    pub file: File,
    pub tree: Tree,
    pub analysis: Analysis,
    /// The limits in force, with `max_draw_buffers` as the spec and extensions leave it.
    pub limits: Limits,
}

/// A global variable, with the shader that it is in.
#[derive(Clone, Copy)]
struct Declared<'a> {
    shader: &'a Checked,
    id: Id<Variable>,
    variable: &'a Variable,
}

impl Checked {
    /// The diagnostics of a step that stops at its first error.
    pub fn locate(&self, report: Report) -> Diagnostics {
        let mut sink = Sink::new(1);
        sink.push(report);
        sink.finish(&[(&self.file, &self.tree.names)])
    }

    /// The shader's own globals of one kind, in order.
    fn declared(&self, storage: Storage) -> impl Iterator<Item = Declared<'_>> + Clone {
        let own = self
            .tree
            .global_variables()
            .filter(move |(_, it)| it.storage == storage && it.builtin.is_none());
        own.map(|(id, variable)| Declared { shader: self, id, variable })
    }

    /// The built-in variables of one kind that the shader names.
    fn builtins(&self, storage: Storage) -> impl Iterator<Item = Declared<'_>> + Clone {
        self.tree
            .builtins
            .iter()
            .map(|&id| self.global(id))
            .filter(move |it| it.variable.storage == storage)
    }

    fn builtin(&self, which: BuiltinVariable) -> Option<Declared<'_>> {
        self.tree.builtin(which).map(|id| self.global(id))
    }

    fn global(&self, id: Id<Variable>) -> Declared<'_> {
        Declared { shader: self, id, variable: &self.tree.variables[id] }
    }
}

impl<'a> Declared<'a> {
    fn tree(self) -> &'a Tree {
        &self.shader.tree
    }

    /// The name that the API knows it by. For a block, that is not the instance's name.
    fn name(self) -> &'a str {
        let (tree, variable) = (self.tree(), self.variable);
        match tree.types.as_struct(tree.types.without_array(variable.ty)) {
            Some(block) if variable.storage == Storage::Block => &tree.names[block.name],
            _ => &tree.names[variable.name],
        }
    }

    fn is_active(self) -> bool {
        self.shader.analysis.usage.is_active(self.id)
    }

    fn used_parts(self) -> u32 {
        self.shader.analysis.usage.used_parts(self.id)
    }

    fn array_length(self) -> Option<u32> {
        self.tree().types.as_array(self.variable.ty).map(|(_, length)| length)
    }

    /// How many locations or uniform vectors it takes without packing.
    fn vectors(self) -> u32 {
        self.tree().types.contents(self.variable.ty).vectors
    }

    fn error(self, code: Code, message: impl Into<String>) -> Report {
        self.error_at(self.variable.span, code, message)
    }

    fn error_at(self, span: Span, code: Code, message: impl Into<String>) -> Report {
        Report::error(code, span, message).in_stage(self.tree().stage)
    }
}
