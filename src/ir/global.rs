//! Global variables, and how each meets the pipeline.

use super::Value;
use crate::interface::{Binding, Parameter, Slot};
use crate::lang::BuiltinVariable;
use crate::source::{Id, Name};
use crate::tree::{Interpolation, Sampling, Variable};
use crate::validate::Usage;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Global {
    pub name: Name,
    /// The instruction that stands for it, and has its type and precision.
    pub place: Value,
    pub class: Class,
    /// A constant that it holds when the entry point starts.
    pub initial: Option<Value>,
    /// Its declaration in the source, if it has one.
    pub variable: Option<Id<Variable>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Private,
    /// An input, or a built-in uniform.
    Input(Port),
    Output(Port),
    /// Its numbers are at `offset` in the stage's own block, and its samplers have the bindings
    /// from `binding` up.
    Uniform {
        offset: u32,
        binding: Binding,
    },
    /// A uniform block, or an array of them with the bindings from `binding` up.
    Block {
        binding: Binding,
    },
    PushConstant(Parameter),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    pub wire: Wire,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub invariant: bool,
    /// How many of its leading elements or fields the pipeline needs; 0 if it needs none of it.
    pub live_parts: u32,
}

/// What an input or output is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Wire {
    Builtin(BuiltinVariable),
    Location {
        location: u32,
        component: u8,
        blend_index: u8,
    },
    /// A struct whose fields have a slot each, which the layout has under this variable.
    Fields(Id<Variable>),
}

impl Port {
    /// One with no qualifiers, all of which is needed.
    pub fn plain(wire: Wire) -> Self {
        Self {
            wire,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            invariant: false,
            live_parts: Usage::WHOLE,
        }
    }
}

impl Wire {
    pub fn of(Slot { location, component, blend_index, .. }: Slot) -> Self {
        Self::Location { location, component, blend_index }
    }
}

impl Class {
    pub fn port(self) -> Option<Port> {
        match self {
            Self::Input(port) | Self::Output(port) => Some(port),
            _ => None,
        }
    }

    pub fn builtin(self) -> Option<BuiltinVariable> {
        match self.port()?.wire {
            Wire::Builtin(builtin) => Some(builtin),
            _ => None,
        }
    }

    /// The same input or output, on another wire.
    pub fn rewired(self, wire: Wire) -> Self {
        match self {
            Self::Input(port) => Self::Input(Port { wire, ..port }),
            Self::Output(port) => Self::Output(Port { wire, ..port }),
            other => other,
        }
    }

    /// Whether it lies in a buffer, with std140's layout.
    pub fn is_buffer(self) -> bool {
        matches!(self, Self::Uniform { .. } | Self::Block { .. })
    }
}

/// An output that transform feedback writes to a buffer. The numbers are bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feedback {
    pub output: Value,
    pub buffer: u32,
    pub offset: u32,
    pub stride: u32,
}
