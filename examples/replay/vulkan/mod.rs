//! The best Vulkan device that can draw, with no knowledge of shaders. A [`Draw`] is one draw into
//! small images, and a [`Session`] has any number of draws and dispatches.

mod canvas;
mod commands;
mod descriptors;
mod device;
mod frame;
mod pipeline;
mod session;
mod targets;
mod texture;

use ash::vk;

pub use self::device::Gpu;
pub use self::pipeline::VERTEX_BYTES;
pub use self::session::{Buffer, Held, Loaded, Primitives, Session, Setup};
pub use self::texture::{Shape, Texture};

/// The width and height of the picture.
pub const SIDE: u32 = 16;
const EXTENT: vk::Extent2D = vk::Extent2D { width: SIDE, height: SIDE };
/// What it is cleared to.
pub const BACKGROUND: [f32; 4] = [0.2, 0.4, 0.6, 0.8];

pub struct Draw {
    pub vertex: Vec<u32>,
    pub fragment: Vec<u32>,
    pub topology: vk::PrimitiveTopology,
    pub indices: Vec<u32>,
    pub instances: u32,
    /// Whether the streams step with each vertex or with each instance.
    pub input_rate: vk::VertexInputRate,
    pub front_face: vk::FrontFace,
    pub streams: Vec<Stream>,
    /// By their bindings in set 0.
    pub resources: Vec<(u32, Resource)>,
    pub push_constants: Vec<u8>,
    /// For each colour target, whether it is written.
    pub targets: Vec<bool>,
    /// The depth test, and what the depth buffer is cleared to.
    pub depth: Option<(vk::CompareOp, f32)>,
    /// The factors of the new colour and of the old.
    pub blend: Option<[vk::BlendFactor; 2]>,
}

/// Sixteen bytes for each vertex.
pub struct Stream {
    pub location: u32,
    pub format: vk::Format,
    pub bytes: Vec<u8>,
}

pub enum Resource {
    Buffer(Vec<u8>),
    Texture(Texture),
}
