//! The qualifiers that no browser's shader has. Few variables have any, so they are kept apart.

use super::{HAS_NATIVE_SPECS, ImageFormat};
use crate::source::{Arena, Id, Name, Span};

/// Defaults have been applied, and what a block says of its members is said of each of them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Decorations {
    /// `layout(component = ...)`
    pub component: Option<u8>,
    /// `layout(binding = ...)`. GL has a row of bindings for each kind of resource.
    pub binding: Option<u32>,
    /// Where an atomic counter is in the buffer of its binding, in bytes.
    pub offset: u32,
    pub packing: Packing,
    pub format: Option<ImageFormat>,
    /// For an image or a storage block. A `const` local with no constant value is `READ_ONLY`.
    pub memory: Memory,
    pub rate: Rate,
    /// It says `smooth`, which the desktop's linker once told from having no qualifier.
    pub states_smooth: bool,
    /// The vertex stream of a geometry shader's output.
    pub stream: u8,
    /// Present for an output that the shader asks transform feedback to capture.
    pub feedback: Option<FeedbackPlace>,
    /// The block of inputs or outputs that it is a member of.
    pub member_of: Option<Id<PortBlock>>,
    /// What the other stages and the engine know it by, if that is not its own name: `Block.member`,
    /// or `gl_FrontColor` for a fragment shader's `gl_Color`.
    pub interface_name: Option<Name>,
    /// An attribute, varying or uniform of the compatibility profile, such as `gl_Vertex`. It is an
    /// ordinary variable, but for its name, and another stage need not declare it.
    pub is_fixed_function: bool,
    /// Its length is what this shader's subscripts need, so another stage's may differ.
    pub is_sized_by_use: bool,
}

impl Decorations {
    /// Those of a variable. In a build without the native specs, they are a constant.
    #[inline(always)]
    pub fn at(id: Option<Id<Self>>, all: &Arena<Self>) -> Self {
        id.filter(|_| HAS_NATIVE_SPECS).map_or_else(Self::default, |id| all[id])
    }
}

/// Whom an input or an output belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Rate {
    /// This invocation alone.
    #[default]
    Own,
    /// Its outermost array has an element for each vertex, and is no part of what the stages match.
    PerVertex,
    /// `patch`
    PerPatch,
}

/// The rules for the offsets in a block. `shared` and `packed` are laid out as `std140` is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Packing {
    #[default]
    Shared,
    Packed,
    Std140,
    Std430,
}

impl Packing {
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Shared => "shared",
            Self::Packed => "packed",
            Self::Std140 => "std140",
            Self::Std430 => "std430",
        }
    }
}

bitflags::bitflags! {
    /// The memory qualifiers.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub(crate) struct Memory: u8 {
        const COHERENT = 1 << 0;
        const VOLATILE = 1 << 1;
        const RESTRICT = 1 << 2;
        const READ_ONLY = 1 << 3;
        const WRITE_ONLY = 1 << 4;
    }
}

impl Memory {
    pub fn keywords(self) -> impl Iterator<Item = &'static str> {
        const IN_ORDER_OF_BITS: [&str; 5] =
            ["coherent", "volatile", "restrict", "readonly", "writeonly"];
        self.iter().map(|flag| IN_ORDER_OF_BITS[flag.bits().trailing_zeros() as usize])
    }
}

/// `xfb_buffer` and `xfb_offset`. In an array of blocks, each further element takes the next buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FeedbackPlace {
    pub buffer: u8,
    /// In bytes.
    pub offset: u32,
}

/// A block of inputs or of outputs. It is no variable: each member is one, in order, and has the
/// block's arrays around its own type.
///
/// ```text
/// in Data { vec2 uv; float w[2]; } data[3];       in vec2 uv[3];  in float w[3][2];
/// data[i].w[j]                                    w[i][j]
/// ```
///
/// `gl_in` and `gl_out` are taken apart in the same way, into built-in variables that are
/// [`Rate::PerVertex`] and members of nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PortBlock {
    pub name: Name,
    pub span: Span,
    /// [`Name::EMPTY`] if it has none.
    pub instance: Name,
    /// How many of each member's outer arrays are the block's, the per-vertex one among them.
    pub dimensions: u8,
}
