//! Variables and functions.

use super::{Constant, Stmt};
use crate::lang::{
    BuiltinVariable, Decorations, Direction, Interpolation, Precision, Sampling, Type,
};
use crate::source::{Id, List, Name, Span, Stage};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Variable {
    /// [`Name::EMPTY`] for a parameter or a uniform block that has none.
    pub name: Name,
    /// The name in the declaration; for a built-in variable, its first use.
    pub span: Span,
    pub ty: Type,
    /// With the defaults applied. `None` for a type that takes none.
    pub precision: Option<Precision>,
    pub storage: Storage,
    pub builtin: Option<BuiltinVariable>,
    /// Present exactly for [`Storage::Const`].
    pub value: Option<Constant>,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    /// By its declaration or a later `invariant x;`. See also `invariant_by_pragma`.
    pub invariant: bool,
    /// An output under `#pragma STDGL invariant(all)`.
    pub invariant_by_pragma: bool,
    /// `layout(location = ...)`
    pub location: Option<u32>,
    /// `layout(index = ...)`, for dual-source blending.
    pub blend_index: Option<u8>,
    /// For a uniform block: the order that its matrices have unless they state their own.
    pub row_major: bool,
    pub decorations: Option<Id<Decorations>>,
    /// Whether any expression names it, whether or not that can run: "static use" (ESSL 3.00,
    /// section 3.9.1).
    pub used: bool,
    /// How many expressions assign to it, or pass it as `out` or `inout`. The count saturates.
    pub writes: u8,
    /// A qualifier of it, or its constant value, is in text that is out of sight.
    pub is_partly_unseen: bool,
}

impl Variable {
    pub fn is_second_blend_source(&self) -> bool {
        self.blend_index == Some(1)
    }

    pub fn new(name: Name, span: Span, ty: Type, storage: Storage) -> Self {
        Self {
            name,
            span,
            ty,
            precision: None,
            storage,
            builtin: None,
            value: None,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            invariant: false,
            invariant_by_pragma: false,
            location: None,
            blend_index: None,
            row_major: false,
            decorations: None,
            used: false,
            writes: 0,
            is_partly_unseen: false,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Storage {
    /// A `const` variable, global or local. Every use of it is a constant expression.
    Const,
    Local,
    Parameter(Direction),
    /// A plain global variable.
    Global,
    /// An attribute, or a varying that an earlier stage gives.
    Input,
    /// A varying for a later stage, or a fragment output.
    Output,
    /// A uniform outside any block. It may hold samplers and images, at any depth, or be atomic
    /// counters.
    Uniform,
    /// A uniform block. Its type is a struct with the block's name, or an array of
    /// that. Without an instance name, each use of a member is a `Field` of the unnamed variable.
    Block,
    /// The same for a storage block.
    Buffer,
    /// `shared`
    Shared,
    /// The instance of a [`PortBlock`](crate::lang::PortBlock), which only the checker sees. No
    /// expression of a valid shader that has a value leads to it.
    PortBlock,
}

impl Storage {
    /// Whether it is that of an `out` or `inout` parameter.
    #[inline]
    pub fn writes_back(self) -> bool {
        matches!(self, Self::Parameter(direction) if direction.writes_back())
    }
}

/// What an input or output is to the pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Attribute,
    Varying,
    FragmentOutput,
}

impl Role {
    pub fn of_inputs(stage: Stage) -> Self {
        if stage.facts().reads_varyings { Self::Varying } else { Self::Attribute }
    }

    pub fn of_outputs(stage: Stage) -> Self {
        if stage.facts().writes_colors { Self::FragmentOutput } else { Self::Varying }
    }

    /// For a message.
    pub fn described(self) -> &'static str {
        match self {
            Self::Attribute => "a vertex input",
            Self::Varying => "a varying",
            Self::FragmentOutput => "a fragment output",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Function {
    pub name: Name,
    /// The name in the definition, or else in the first prototype.
    pub span: Span,
    pub result: Type,
    pub precision: Option<Precision>,
    pub parameters: List<Id<Variable>>,
    /// A block. Control may reach its end even if the function returns a value.
    pub body: Option<Id<Stmt>>,
}
