//! Global variables, and how each meets the pipeline.

use super::Value;
use crate::interface::{Binding, Parameter, Run, Slot};
use crate::lang::{BuiltinVariable, Decorations, Interpolation, Rate, Sampling, Type};
use crate::source::{Id, Name};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Global {
    pub name: Name,
    /// The instruction that stands for it, and has its type and precision.
    pub place: Value,
    pub class: Class,
    /// A constant that it holds when the entry point starts.
    pub initial: Option<Value>,
    pub declaration: Declaration,
}

/// What the source says of a global, whatever the layout and the passes make of it. One that a pass
/// has made has the default.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Declaration {
    /// The built-in variable that the code means by it, even once it has become private.
    pub builtin: Option<BuiltinVariable>,
    /// `layout(location = ...)`
    pub location: Option<u32>,
    /// `layout(index = ...)`
    pub blend_index: Option<u8>,
    /// For a uniform block: the order that its matrices have unless they state their own.
    pub row_major: bool,
    /// Ask [`Module::decorations_of`](super::Module::decorations_of).
    pub decorations: Option<Id<Decorations>>,
    /// The constant that a uniform has until the engine sets it. Only a module for GL has it.
    pub initializer: Option<Value>,
}

/// What a global is to the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Class {
    Private,
    /// An input, or a built-in uniform.
    Input(Port),
    Output(Port),
    /// Its numbers are at `offset` in the stage's own block, and its samplers and images have the bindings
    /// from `binding` up.
    Uniform {
        offset: u32,
        binding: Binding,
    },
    /// A uniform block, or an array of them with the bindings from `binding` up.
    Block {
        binding: Binding,
    },
    /// The same for storage blocks.
    Buffer {
        binding: Binding,
    },
    /// An atomic counter, or an array of them, from `offset` on in the storage buffer at `binding`.
    Counter {
        offset: u32,
        binding: Binding,
    },
    PushConstant(Parameter),
    /// Memory that a work group has in common.
    Shared,
}

/// An input or an output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Port {
    pub wire: Wire,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    pub invariant: bool,
    pub rate: Rate,
    /// How many of its leading elements or fields the pipeline needs; 0 if it needs none of it. For
    /// one that is [`Rate::PerVertex`], those are of each vertex's element.
    pub live_parts: u32,
}

/// What an input or output is connected to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Wire {
    Builtin(BuiltinVariable),
    Location {
        location: u32,
        component: u8,
        blend_index: u8,
    },
    /// A varying that shares its locations. [`Module::packings`](super::Module::packings) has where
    /// each of its scalars lies.
    Packed(Id<Vec<Run>>),
}

impl Port {
    /// More live parts than any variable has.
    pub const ALL_PARTS: u32 = u32::MAX;

    /// One with no qualifiers, all of which is needed.
    pub fn plain(wire: Wire) -> Self {
        Self {
            wire,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            invariant: false,
            rate: Rate::Own,
            live_parts: Self::ALL_PARTS,
        }
    }
}

impl Wire {
    pub fn of(Slot { location, component, blend_index, .. }: Slot) -> Self {
        Self::Location { location, component, blend_index }
    }
}

impl Class {
    /// Whether nothing outside the shader knows of it.
    pub fn is_internal(self) -> bool {
        matches!(self, Self::Private | Self::Shared)
    }

    pub fn port(self) -> Option<Port> {
        match self {
            Self::Input(port) | Self::Output(port) => Some(port),
            _ => None,
        }
    }

    /// `None` for a member of `gl_in` or `gl_out` too.
    pub fn builtin(self) -> Option<BuiltinVariable> {
        let port = self.port()?;
        match port.wire {
            Wire::Builtin(builtin) if port.rate != Rate::PerVertex => Some(builtin),
            _ => None,
        }
    }

    /// Whether it passes between this stage and another.
    #[cfg(feature = "naga")]
    pub fn is_varying_in(self, stage: crate::source::Stage) -> bool {
        match self {
            Self::Input(_) => stage.facts().reads_varyings,
            Self::Output(_) => stage.facts().writes_varyings,
            _ => false,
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

    /// Whether it lies in a buffer, with std140's layout. Nothing changes it while the shader runs,
    /// so a load from it may be moved or split.
    pub fn is_uniform_buffer(self) -> bool {
        matches!(self, Self::Uniform { .. } | Self::Block { .. })
    }
}

/// Something that transform feedback is to capture. A pass finds or makes its [`Feedback`].
#[derive(Clone, Debug)]
pub(crate) struct Capture {
    /// As the engine has asked for it, such as `color` or `weights[2]`.
    pub name: String,
    pub ty: Type,
    /// The place that the code writes. `None` for a built-in variable that no code names.
    pub variable: Option<Value>,
    /// The elements and fields that lead to the part. It is empty for the whole.
    pub path: Vec<u32>,
    /// The wire that carries just this, if any does.
    pub wire: Option<Wire>,
    pub buffer: u32,
    /// In bytes.
    pub offset: u32,
    /// The bytes of each vertex in that buffer.
    pub stride: u32,
}

/// An output that transform feedback writes to a buffer. The numbers are bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feedback {
    pub output: Value,
    pub buffer: u32,
    pub offset: u32,
    pub stride: u32,
}
