//! Textures of 8 by 8 texels with all their mip levels, read with no filtering.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::Texture;
use super::device::Scope;

const LEVELS: u32 = 4;

impl Texture {
    fn is_shadow(self) -> bool {
        self.format == vk::Format::D32_SFLOAT
    }

    pub fn range(self) -> vk::ImageSubresourceRange {
        let layers = match self.view {
            vk::ImageViewType::CUBE => 6,
            vk::ImageViewType::TYPE_2D_ARRAY => 4,
            _ => 1,
        };
        let aspect = match self.is_shadow() {
            true => vk::ImageAspectFlags::DEPTH,
            false => vk::ImageAspectFlags::COLOR,
        };
        (vk::ImageSubresourceRange::default().aspect_mask(aspect))
            .level_count(LEVELS)
            .layer_count(layers)
    }

    pub fn extent(self, level: u32) -> vk::Extent3D {
        let side = 8 >> level;
        let depth = if self.view == vk::ImageViewType::TYPE_3D { side } else { 1 };
        vk::Extent3D { width: side, height: side, depth }
    }

    pub fn texels(self, level: u32) -> impl Iterator<Item = u8> {
        let vk::Extent3D { width, depth, .. } = self.extent(level);
        (0..width * width * depth * self.range().layer_count).flat_map(move |at| {
            let (x, y, z) = (at % width, at / width % width, at / width / width);
            let red =
                (self.seed.wrapping_mul(41)).wrapping_add(x * 29 + y * 53 + z * 71 + level * 97);
            match self.is_shadow() {
                true => (f32::from(red as u8) / 255.0).to_ne_bytes(),
                false => [0, 61, 122, 183].map(|channel| (red as u8).wrapping_add(channel)),
            }
        })
    }
}

impl Scope<'_> {
    /// Makes a texture, and records the commands that fill it.
    pub fn texture(
        &self,
        commands: vk::CommandBuffer,
        texture: Texture,
    ) -> VkResult<vk::DescriptorImageInfo> {
        let (kind, flags) = match texture.view {
            vk::ImageViewType::TYPE_3D => (vk::ImageType::TYPE_3D, Default::default()),
            vk::ImageViewType::CUBE => {
                (vk::ImageType::TYPE_2D, vk::ImageCreateFlags::CUBE_COMPATIBLE)
            }
            _ => (vk::ImageType::TYPE_2D, Default::default()),
        };
        let info = (vk::ImageCreateInfo::default().image_type(kind).flags(flags))
            .format(texture.format)
            .extent(texture.extent(0))
            .usage(vk::ImageUsageFlags::SAMPLED | vk::ImageUsageFlags::TRANSFER_DST);
        let (image, image_view) = self.image(info, texture.view, texture.range())?;
        self.fill(commands, image, texture)?;

        let info = (vk::SamplerCreateInfo::default().max_lod(vk::LOD_CLAMP_NONE))
            .compare_enable(texture.is_shadow())
            .compare_op(vk::CompareOp::LESS_OR_EQUAL);
        // SAFETY: see `Scope`.
        let sampler = unsafe { self.device.create_sampler(&info, None)? };
        Ok(vk::DescriptorImageInfo {
            sampler: self.own(sampler, Device::destroy_sampler),
            image_view,
            image_layout: vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL,
        })
    }

    fn fill(
        &self,
        commands: vk::CommandBuffer,
        image: vk::Image,
        texture: Texture,
    ) -> VkResult<()> {
        let (range, mut bytes) = (texture.range(), Vec::new());
        let regions: [_; LEVELS as usize] = std::array::from_fn(|level| {
            let (level, start) = (level as u32, bytes.len() as u64);
            bytes.extend(texture.texels(level));
            let layers = (vk::ImageSubresourceLayers::default().aspect_mask(range.aspect_mask))
                .mip_level(level)
                .layer_count(range.layer_count);
            (vk::BufferImageCopy::default().buffer_offset(start).image_subresource(layers))
                .image_extent(texture.extent(level))
        });
        let (staging, _) = self.buffer(vk::BufferUsageFlags::TRANSFER_SRC, &bytes)?;

        let writable = vk::ImageLayout::TRANSFER_DST_OPTIMAL;
        let barrier = vk::ImageMemoryBarrier::default().image(image).subresource_range(range);
        let before = barrier.new_layout(writable).dst_access_mask(vk::AccessFlags::TRANSFER_WRITE);
        let after = (barrier.old_layout(writable).src_access_mask(vk::AccessFlags::TRANSFER_WRITE))
            .new_layout(vk::ImageLayout::SHADER_READ_ONLY_OPTIMAL)
            .dst_access_mask(vk::AccessFlags::SHADER_READ);
        let (all, flags) = (vk::PipelineStageFlags::ALL_COMMANDS, vk::DependencyFlags::empty());
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_pipeline_barrier(commands, all, all, flags, &[], &[], &[before]);
            self.device.cmd_copy_buffer_to_image(commands, staging, image, writable, &regions);
            self.device.cmd_pipeline_barrier(commands, all, all, flags, &[], &[], &[after]);
        }
        Ok(())
    }
}
