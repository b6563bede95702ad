//! One draw into a small image, on the first Vulkan device that can draw.

mod device;
mod frame;
mod pipeline;
mod texture;

use ash::vk;

pub use self::device::Gpu;

/// The width and height of the picture.
pub const SIDE: u32 = 16;
/// What it is cleared to.
pub const BACKGROUND: [f32; 4] = [0.2, 0.4, 0.6, 0.8];

pub struct Draw {
    pub vertex: Vec<u32>,
    pub fragment: Vec<u32>,
    /// A list of triangles.
    pub indices: Vec<u32>,
    pub front_face: vk::FrontFace,
    pub streams: Vec<Stream>,
    /// By their bindings in set 0.
    pub resources: Vec<(u32, Resource)>,
    pub push_constants: Vec<u8>,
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

impl Resource {
    fn descriptor_type(&self) -> vk::DescriptorType {
        match self {
            Self::Buffer(_) => vk::DescriptorType::UNIFORM_BUFFER,
            Self::Texture(_) => vk::DescriptorType::COMBINED_IMAGE_SAMPLER,
        }
    }
}

/// A texture whose texels follow from a seed.
#[derive(Clone, Copy)]
pub struct Texture {
    pub view: vk::ImageViewType,
    pub format: vk::Format,
    pub seed: u32,
}
