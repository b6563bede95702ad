//! Small textures of every shape, whose texels follow from a seed. They are read with no filtering.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::descriptors::Bound;
use super::device::Scope;

/// The width of level 0.
const SIDE: u32 = 8;
const LEVELS: u32 = 4;
const LAYERS: u32 = 4;
const FACES: u32 = 6;
const CUBES: u32 = 3;
const SAMPLES: u32 = 4;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Texture {
    pub shape: Shape,
    /// One with four bytes to a texel.
    pub format: vk::Format,
    pub seed: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Shape {
    D1,
    D1Array,
    D2,
    D2Array,
    D3,
    Cube,
    CubeArray,
    Rectangle,
    Buffer,
    /// No API copies bytes to these two. They start as zero, for a shader to fill.
    Multisample,
    MultisampleArray,
}

impl Texture {
    pub fn is_shadow(self) -> bool {
        self.format == vk::Format::D32_SFLOAT
    }

    pub fn samples(self) -> u32 {
        if matches!(self.shape, Shape::Multisample | Shape::MultisampleArray) { SAMPLES } else { 1 }
    }

    pub fn levels(self) -> u32 {
        let has_one = matches!(self.shape, Shape::Rectangle | Shape::Buffer) || self.samples() > 1;
        if has_one { 1 } else { LEVELS }
    }

    /// Each face of a cube is a layer.
    pub fn layers(self) -> u32 {
        match self.shape {
            Shape::D1Array | Shape::D2Array | Shape::MultisampleArray => LAYERS,
            Shape::Cube => FACES,
            Shape::CubeArray => FACES * CUBES,
            _ => 1,
        }
    }

    pub fn extent(self, level: u32) -> vk::Extent3D {
        let width = SIDE >> level;
        let (height, depth) = match self.shape {
            Shape::D1 | Shape::D1Array | Shape::Buffer => (1, 1),
            Shape::Rectangle => (width / 2, 1),
            Shape::D3 => (width, width),
            _ => (width, 1),
        };
        vk::Extent3D { width, height, depth }
    }

    /// The bytes of one level, layer after layer.
    pub fn texels(self, level: u32) -> impl Iterator<Item = u8> {
        let vk::Extent3D { width, height, depth } = self.extent(level);
        (0..width * height * depth * self.layers()).flat_map(move |at| {
            let (x, y, z) = (at % width, at / width % height, at / width / height);
            let place = x * 29 + y * 53 + z * 71 + level * 97;
            let red = self.seed.wrapping_mul(41).wrapping_add(place) as u8;
            match self.format {
                vk::Format::D32_SFLOAT | vk::Format::R32_SFLOAT => {
                    (f32::from(red) / 255.0).to_ne_bytes()
                }
                _ => [0, 61, 122, 183].map(|channel| red.wrapping_add(channel)),
            }
        })
    }

    fn range(self) -> vk::ImageSubresourceRange {
        let aspect = match self.is_shadow() {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        (vk::ImageSubresourceRange::default().aspect_mask(aspect))
            .level_count(self.levels())
            .layer_count(self.layers())
    }

    fn types(self) -> (vk::ImageType, vk::ImageViewType) {
        use vk::{ImageType as Image, ImageViewType as View};
        match self.shape {
            Shape::D1 | Shape::Buffer => (Image::TYPE_1D, View::TYPE_1D),
            Shape::D1Array => (Image::TYPE_1D, View::TYPE_1D_ARRAY),
            Shape::D2 | Shape::Rectangle | Shape::Multisample => (Image::TYPE_2D, View::TYPE_2D),
            Shape::D2Array | Shape::MultisampleArray => (Image::TYPE_2D, View::TYPE_2D_ARRAY),
            Shape::D3 => (Image::TYPE_3D, View::TYPE_3D),
            Shape::Cube => (Image::TYPE_2D, View::CUBE),
            Shape::CubeArray => (Image::TYPE_2D, View::CUBE_ARRAY),
        }
    }
}

impl Scope<'_> {
    /// Makes a texture, and records the commands that fill it. All but a shadow can be stored to.
    pub fn texture(&self, commands: vk::CommandBuffer, texture: Texture) -> VkResult<Bound> {
        if texture.shape == Shape::Buffer {
            return self.buffer_texture(texture);
        }
        let (image_type, view_type) = texture.types();
        let mut info = (vk::ImageCreateInfo::default().image_type(image_type))
            .format(texture.format)
            .extent(texture.extent(0))
            .samples(vk::SampleCountFlags::from_raw(texture.samples()))
            .usage(vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST);
        if matches!(texture.shape, Shape::Cube | Shape::CubeArray) {
            info.flags = vk::ImageCreateFlags::CUBE_COMPATIBLE;
        }
        if !texture.is_shadow() {
            info.usage |= vk::ImageUsageFlags::STORAGE;
        }
        let (image, image_view) = self.image(info, view_type, texture.range())?;
        self.make_general(commands, image, texture.range());
        self.fill(commands, image, texture)?;
        self.barrier(commands);

        let info = (vk::SamplerCreateInfo::default().max_lod(vk::LOD_CLAMP_NONE))
            .compare_enable(texture.is_shadow())
            .compare_op(vk::CompareOp::LESS_OR_EQUAL);
        // SAFETY: see `Scope`.
        let sampler = unsafe { self.device.create_sampler(&info, None)? };
        Ok(Bound::Image(vk::DescriptorImageInfo {
            sampler: self.own(sampler, Device::destroy_sampler),
            image_view,
            image_layout: vk::ImageLayout::GENERAL,
        }))
    }

    fn buffer_texture(&self, texture: Texture) -> VkResult<Bound> {
        let usage =
            vk::BufferUsageFlags::UNIFORM_TEXEL_BUFFER | vk::BufferUsageFlags::STORAGE_TEXEL_BUFFER;
        let (buffer, _) = self.buffer(usage, &texture.texels(0).collect::<Vec<_>>())?;
        let info = (vk::BufferViewCreateInfo::default().buffer(buffer))
            .format(texture.format)
            .range(vk::WHOLE_SIZE);
        // SAFETY: see `Scope`.
        let view = unsafe { self.device.create_buffer_view(&info, None)? };
        Ok(Bound::Texels(self.own(view, Device::destroy_buffer_view)))
    }

    fn fill(
        &self,
        commands: vk::CommandBuffer,
        image: vk::Image,
        texture: Texture,
    ) -> VkResult<()> {
        let range = texture.range();
        let layout = vk::ImageLayout::GENERAL;
        if texture.samples() > 1 {
            let zero = vk::ClearColorValue::default();
            // SAFETY: see `Scope`.
            unsafe { self.device.cmd_clear_color_image(commands, image, layout, &zero, &[range]) };
            return Ok(());
        }
        let mut bytes = Vec::new();
        let mut regions = Vec::new();
        for level in 0..range.level_count {
            let layers = (vk::ImageSubresourceLayers::default().aspect_mask(range.aspect_mask))
                .mip_level(level)
                .layer_count(range.layer_count);
            let region = vk::BufferImageCopy::default().buffer_offset(bytes.len() as u64);
            regions.push(region.image_subresource(layers).image_extent(texture.extent(level)));
            bytes.extend(texture.texels(level));
        }
        let (staging, _) = self.buffer(vk::BufferUsageFlags::TRANSFER_SRC, &bytes)?;
        // SAFETY: see `Scope`.
        unsafe { self.device.cmd_copy_buffer_to_image(commands, staging, image, layout, &regions) };
        Ok(())
    }
}
