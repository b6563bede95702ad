//! The public description of an interface.

mod native;

use std::collections::BTreeMap;

pub use self::native::{Access, CounterBuffer, Geometry, Number, OuterArray, Tessellation};
use super::{DataType, Parameter};
use crate::lang::Precision;
use crate::source::Stage;

/// Whether to leave out a field that only the native specs set. A build without them has no code to
/// write it.
#[cfg(feature = "serde")]
fn is_unset<T: Default + PartialEq>(field: &T) -> bool {
    !crate::lang::HAS_NATIVE_SPECS || *field == T::default()
}

/// The interface of a shader or a program: what the WebGL queries give, and where each thing is in
/// a Vulkan pipeline. Every binding is in descriptor set 0.
///
/// The lists hold what the source declares. WebGL's queries list only the entries that are `active`.
/// Inactive varyings and uniforms are left out past 65,536 entries, or fewer with very long names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reflection {
    /// The vertex shader's inputs.
    pub attributes: Vec<Port>,
    /// What passes from each stage to the next, in pipeline order.
    pub varyings: Vec<Port>,
    /// The fragment shader's colour outputs.
    pub outputs: Vec<Port>,
    /// The uniforms, and the members of blocks.
    pub uniforms: Vec<Uniform>,
    /// The uniform blocks, with an entry for each element of an array.
    pub blocks: Vec<Block>,
    /// The storage blocks, with an entry for each element of an array.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub storage_blocks: Vec<Block>,
    /// Their members.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub storage_members: Vec<Uniform>,
    /// The storage buffers that hold the active atomic counters.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub counter_buffers: Vec<CounterBuffer>,
    /// The buffers that hold the uniforms outside blocks.
    pub default_blocks: Vec<DefaultBlock>,
    /// What the engine supplies as push constants.
    pub push_constants: Vec<PushConstant>,
    /// Where each buffer and texture is in WGSL, MSL and HLSL.
    pub resources: Vec<Resource>,
    /// How WGSL and HLSL draw points, if the shaders use `gl_PointSize` or `gl_PointCoord`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub points: Option<Points>,
    /// The limits that a WebGPU device must be asked to raise, as `requiredLimits` takes them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "BTreeMap::is_empty"))]
    pub webgpu_limits: BTreeMap<&'static str, u32>,
    /// The features that it must be asked for, as `requiredFeatures` takes them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Vec::is_empty"))]
    pub webgpu_features: Vec<&'static str>,
    /// What transform feedback captures, in order.
    pub feedback: Vec<Captured>,
    /// By buffer, the bytes of each vertex's record. Only the native specs list them.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub feedback_strides: Vec<u32>,
    /// The `num_views` of a multiview shader.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub view_count: Option<u32>,
    /// A compute shader's invocations in x, y and z.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub work_group_size: Option<[u32; 3]>,
    /// What the tessellation shaders say of their patches.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub tessellation: Option<Tessellation>,
    /// What the geometry shader takes and gives.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub geometry: Option<Geometry>,
}

/// An attribute, a varying or a fragment output. A struct has one for each field. A varying that is
/// an array with an element for each vertex is listed as one such element.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Port {
    /// As the API has it: `lights[1].color`, and `weights[0]` for an array.
    pub name: String,
    /// For an array, the type of an element.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: DataType,
    /// The length of an array; else 1.
    pub size: u32,
    /// `None` for a `bool`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub precision: Option<Precision>,
    /// Whether any code names the variable, even code that cannot run.
    pub static_use: bool,
    /// Whether it exists in the pipeline. Mask off the target of an output that does not.
    pub active: bool,
    /// How many of its leading elements are left when the translation is optimised; 0 if none is.
    pub live_size: u32,
    /// Its first location; each further element or column takes the next, or the next two if it has
    /// more than two `double`s. `None` if it is not active, or is built into Vulkan.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub location: Option<u32>,
    /// The first component that it takes at each location.
    pub component: u32,
    /// 1 for the second colour of dual-source blending; else 0.
    pub blend_index: u32,
    /// Whether it is not interpolated.
    pub flat: bool,
    /// Whether it is `invariant`.
    pub invariant: bool,
    /// Whether it is `patch`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub patch: bool,
    /// For a varying under a native spec: the stage that has it as an output.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub producer: Option<Stage>,
    /// The same for the stage that has it as an input.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub consumer: Option<Stage>,
}

/// A uniform or a member of a block, or a field of one that is a struct.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Uniform {
    /// As the API has it: `lights[1].color`, and `weights[0]` for an array.
    pub name: String,
    /// For an array, the type of an element.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: DataType,
    /// The length of an array, which is 0 if the buffer's size decides; else 1.
    pub size: u32,
    /// `None` for a `bool`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub precision: Option<Precision>,
    /// Whether any code names the variable, even code that cannot run.
    pub static_use: bool,
    /// Whether the program may read it. The members of blocks always count as active.
    pub active: bool,
    /// The [`Block`] that it is a member of.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub block: Option<String>,
    /// Its first byte in that block, or an atomic counter's in its buffer.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub offset: Option<u32>,
    /// Its first byte in the vertex shader's [`DefaultBlock`], if it is there.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub vertex_offset: Option<u32>,
    /// Its first byte in the fragment shader's [`DefaultBlock`], if it is there.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub fragment_offset: Option<u32>,
    /// The same for the tessellation control shader.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub tess_control_offset: Option<u32>,
    /// The same for the tessellation evaluation shader.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub tess_evaluation_offset: Option<u32>,
    /// The same for the geometry shader.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub geometry_offset: Option<u32>,
    /// The same for the compute shader.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub compute_offset: Option<u32>,
    /// The bytes from one element of an array to the next; else 0. A `bool` is stored as a `uint`.
    pub array_stride: u32,
    /// The bytes from one column of a matrix to the next, or one row if it is `row_major`; else 0.
    pub matrix_stride: u32,
    /// Whether it is a matrix that is stored by rows.
    pub row_major: bool,
    /// An active sampler's combined image sampler, or an image's storage image. Each further element
    /// takes the next binding. For atomic counters it is that of their [`CounterBuffer`].
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub binding: Option<u32>,
    /// The stages in which it is active.
    pub stages: Vec<Stage>,
    /// The texture unit, image unit or counter buffer that `layout(binding = ...)` gives it in GL.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub gl_binding: Option<u32>,
    /// What `layout(location = ...)` gives it in GL. Each further element takes the next.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub gl_location: Option<u32>,
    /// An image's format, as the shader writes it, such as `rgba8`.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub format: Option<&'static str>,
    /// What the shader may do to an image, or to a member of a storage block.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub access: Option<Access>,
    /// The array of a storage block that it lies in, of which only the first element is listed.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub outer_array: Option<OuterArray>,
    /// The scalars of its initialiser, which the engine must write: element by element, and
    /// a matrix by columns.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub initial_value: Vec<Number>,
}

impl Uniform {
    /// Its first byte in that stage's [`DefaultBlock`], if it is there.
    pub fn offset_in(&self, stage: Stage) -> Option<u32> {
        match stage {
            Stage::Vertex => self.vertex_offset,
            Stage::TessControl => self.tess_control_offset,
            Stage::TessEvaluation => self.tess_evaluation_offset,
            Stage::Geometry => self.geometry_offset,
            Stage::Fragment => self.fragment_offset,
            Stage::Compute => self.compute_offset,
        }
    }

    pub(crate) fn set_offset_in(&mut self, stage: Stage, offset: Option<u32>) {
        match stage {
            Stage::Vertex => self.vertex_offset = offset,
            Stage::TessControl => self.tess_control_offset = offset,
            Stage::TessEvaluation => self.tess_evaluation_offset = offset,
            Stage::Geometry => self.geometry_offset = offset,
            Stage::Fragment => self.fragment_offset = offset,
            Stage::Compute => self.compute_offset = offset,
        }
    }
}

/// A uniform block or a storage block.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Block {
    /// The block's name, with a subscript for an element of an array.
    pub name: String,
    /// Its bytes, with the padding at its end. An array with no fixed length counts as one element.
    pub size: u32,
    /// The binding of its buffer.
    pub binding: u32,
    /// Whether any code names the block or a member of it.
    pub static_use: bool,
    /// The stages that declare it; in the reflection for one target, those that bind it.
    pub stages: Vec<Stage>,
    /// What `layout(binding = ...)` gives it in GL.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub gl_binding: Option<u32>,
    /// What the shader may do to a storage block's members, taken together.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub access: Option<Access>,
    /// If its last member is an array with no fixed length: the bytes of each element.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "is_unset"))]
    pub runtime_array_stride: Option<u32>,
}

/// The uniform buffer that holds one stage's active uniforms, under std140.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct DefaultBlock {
    /// The stage that reads it.
    pub stage: Stage,
    /// Its bytes, rounded up to 16.
    pub size: u32,
    /// Its binding.
    pub binding: u32,
}

/// Four bytes of push constants, at the same offset in every stage.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct PushConstant {
    /// What they hold.
    pub parameter: Parameter,
    /// Where they start.
    pub offset: u32,
}

/// A buffer or texture of one stage, as WGSL, MSL and HLSL have it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Resource {
    /// The stage that has it.
    pub stage: Stage,
    /// What it is.
    pub kind: ResourceKind,
    /// Its WGSL group.
    pub group: u32,
    /// Its WGSL binding. In group 0 that is also the `binding` of the block or sampler that it is for.
    pub binding: u32,
    /// For a texture: the group that has its sampler, at the same binding. The reflection for
    /// one target has none for a texture that is only fetched from or measured.
    pub sampler_group: Option<u32>,
    /// Its index among the stage's buffers, or its textures and samplers: Metal's slot and HLSL's register.
    pub slot: u32,
}

/// What a [`Resource`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum ResourceKind {
    /// A uniform block, or the stage's default block.
    Buffer,
    /// A uniform buffer of 32 bytes, with what Vulkan has as push constants.
    Parameters,
    /// A texture and its sampler.
    Texture,
    /// A storage block, or a buffer of atomic counters.
    StorageBuffer,
    /// An image.
    Image,
}

/// The second vertex entry point of WGSL and HLSL, which draws each point as a quad.
///
/// Draw triangles with no culling: [`vertex_count`](Self::vertex_count) vertices from 0, and one
/// instance for each point, with the attributes stepping by instance. The first instance is the
/// first point. Bind what the other entry point has, and a uniform buffer of 16 bytes:
///
/// | Offset | Value |
/// |--:|---|
/// | 0, 4 | The viewport's width and height in pixels, as `float` |
/// | 8 | `gl_InstanceID`, as `int`: each instance of GL's is a draw of its own |
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Points {
    /// Its name.
    pub entry_point: &'static str,
    /// The vertices of one point, as a list of triangles.
    pub vertex_count: u32,
    /// The buffer's WGSL group.
    pub group: u32,
    /// Its WGSL binding.
    pub binding: u32,
    /// Its HLSL register.
    pub slot: u32,
    /// Its bytes.
    pub size: u32,
}

impl Points {
    pub(crate) const ENTRY_POINT: &str = "vertex_points";
    pub(crate) const VERTEX_COUNT: u32 = 6;
}

/// An output, or a part of one, that transform feedback captures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Captured {
    /// As it was asked for, or as the shader has it if its own qualifiers ask.
    pub name: String,
    /// For an array, the type of an element.
    #[cfg_attr(feature = "serde", serde(rename = "type"))]
    pub ty: DataType,
    /// The length of an array; else 1.
    pub size: u32,
    /// Which buffer it goes to.
    pub buffer: u32,
    /// Its first byte in each vertex's record.
    pub offset: u32,
}
