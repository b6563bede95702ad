//! The parts of a reflection that only the native specs have.

use crate::lang::{Bits, Memory, Scalar};
use crate::source::Stage;

/// What the memory qualifiers let a shader do to an image or a buffer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
pub enum Access {
    /// Neither `readonly` nor `writeonly`.
    ReadWrite,
    /// `readonly`
    ReadOnly,
    /// `writeonly`
    WriteOnly,
    /// Both, so that only its size can be asked for.
    SizeOnly,
}

impl Access {
    pub(in crate::interface) fn of(memory: Memory) -> Self {
        match (memory.contains(Memory::READ_ONLY), memory.contains(Memory::WRITE_ONLY)) {
            (false, false) => Self::ReadWrite,
            (true, false) => Self::ReadOnly,
            (false, true) => Self::WriteOnly,
            (true, true) => Self::SizeOnly,
        }
    }
}

/// The storage buffer that stands for one of GL's bindings for atomic counters.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct CounterBuffer {
    /// The binding in GL.
    pub gl_binding: u32,
    /// The binding of the storage buffer.
    pub binding: u32,
    /// Its bytes, up to the end of its last active counter.
    pub size: u32,
    /// The stages that have an active counter in it; in the reflection for one target, those that
    /// bind it.
    pub stages: Vec<Stage>,
}

/// A member of a storage block that is an array of structs or of arrays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct OuterArray {
    /// Its length, which is 0 if the buffer's size decides.
    pub size: u32,
    /// The bytes from one element to the next.
    pub stride: u32,
}

/// A scalar of any type. Two are equal if they have the same type and bits.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Number {
    bits: Bits,
    scalar: Scalar,
}

impl Number {
    pub(in crate::interface) fn new(bits: Bits, scalar: Scalar) -> Self {
        Self { bits, scalar }
    }

    /// Its value, which is exact for every type. A `bool` is 0 or 1.
    pub fn as_f64(self) -> f64 {
        self.bits.as_number(self.scalar)
    }
}

impl std::fmt::Debug for Number {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}", self.bits.display(self.scalar))
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for Number {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if self.scalar.is_float() {
            serializer.serialize_f64(self.as_f64())
        } else {
            serializer.serialize_i64(self.as_f64() as i64)
        }
    }
}

/// The layout qualifiers of the tessellation shaders. What an absent stage would say is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Tessellation {
    /// How many vertices the control shader gives each patch.
    pub output_vertices: Option<u32>,
    /// `triangles`, `quads` or `isolines`.
    pub primitive: Option<&'static str>,
    /// `equal_spacing`, `fractional_even_spacing` or `fractional_odd_spacing`.
    pub spacing: Option<&'static str>,
    /// Whether the triangles are wound `cw`, as GL has it.
    pub clockwise: bool,
    /// Whether it gives points.
    pub point_mode: bool,
}

/// The layout qualifiers of a geometry shader.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Geometry {
    /// `points`, `lines`, `lines_adjacency`, `triangles` or `triangles_adjacency`.
    pub input: &'static str,
    /// `points`, `line_strip` or `triangle_strip`.
    pub output: &'static str,
    /// The most vertices that one invocation emits.
    pub max_vertices: u32,
    /// How many times it runs for each primitive.
    pub invocations: u32,
}
