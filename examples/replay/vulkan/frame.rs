//! Recording a draw, running it, and reading the picture back.

use std::error::Error;

use ash::prelude::VkResult;
use ash::vk;

use super::descriptors::{Bindings, Bound, Descriptor};
use super::device::{Gpu, Scope};
use super::pipeline::Graphics;
use super::targets::{READABLE, Targets};
use super::{Draw, EXTENT, Resource, SIDE};

/// The size of one colour target.
const BYTES: usize = (SIDE * SIDE * 4) as usize;

impl Gpu {
    /// The RGBA bytes of each colour target in turn, from row 0 on.
    pub fn render(&self, draw: &Draw) -> Result<Vec<u8>, Box<dyn Error>> {
        let scope = Scope::new(self);
        let commands = scope.begin()?;
        let Targets { pass, framebuffer, colors, clear_values } = scope.targets(draw)?;
        let bindings = scope.resources(commands, draw)?;
        let stages = [
            scope.stage(vk::ShaderStageFlags::VERTEX, &draw.vertex)?,
            scope.stage(vk::ShaderStageFlags::FRAGMENT, &draw.fragment)?,
        ];
        let pipeline = scope.graphics_pipeline(&stages, &state(draw), bindings.layout, pass)?;
        scope.bind(commands, vk::PipelineBindPoint::GRAPHICS, pipeline, &bindings);
        scope.bind_vertices(commands, draw)?;

        let begin = (vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer))
            .render_area(EXTENT.into())
            .clear_values(&clear_values);
        let count = draw.indices.len() as u32;
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            self.device.cmd_draw_indexed(commands, count, draw.instances, 0, 0, 0);
            self.device.cmd_end_render_pass(commands);
        }
        Ok(scope.submit_and_read(commands, &colors)?)
    }
}

fn state(draw: &Draw) -> Graphics {
    Graphics {
        attributes: draw.streams.iter().map(|stream| (stream.location, stream.format)).collect(),
        input_rate: draw.input_rate,
        topology: draw.topology,
        extent: EXTENT,
        front_face: draw.front_face,
        depth_test: draw.depth.map(|(test, _)| test),
        targets: draw.targets.clone(),
        blend: draw.blend,
        ..Graphics::default()
    }
}

impl Scope<'_> {
    fn resources(&self, commands: vk::CommandBuffer, draw: &Draw) -> VkResult<Bindings> {
        let mut descriptors = Vec::new();
        for (binding, resource) in &draw.resources {
            let (ty, bound) = match resource {
                Resource::Buffer(bytes) => {
                    let (buffer, _) = self.buffer(vk::BufferUsageFlags::UNIFORM_BUFFER, bytes)?;
                    (vk::DescriptorType::UNIFORM_BUFFER, Bound::Buffer(buffer))
                }
                &Resource::Texture(texture) => {
                    (vk::DescriptorType::COMBINED_IMAGE_SAMPLER, self.texture(commands, texture)?)
                }
            };
            descriptors.push(Descriptor { binding: *binding, ty, bound });
        }
        self.bindings(&descriptors, &draw.push_constants)
    }

    fn bind_vertices(&self, commands: vk::CommandBuffer, draw: &Draw) -> VkResult<()> {
        for (binding, stream) in (0..).zip(&draw.streams) {
            let (buffer, _) = self.buffer(vk::BufferUsageFlags::VERTEX_BUFFER, &stream.bytes)?;
            // SAFETY: see `Scope`.
            unsafe { self.device.cmd_bind_vertex_buffers(commands, binding, &[buffer], &[0]) };
        }
        let indices: Vec<_> = draw.indices.iter().flat_map(|index| index.to_ne_bytes()).collect();
        let (buffer, _) = self.buffer(vk::BufferUsageFlags::INDEX_BUFFER, &indices)?;
        // SAFETY: see `Scope`.
        unsafe { self.device.cmd_bind_index_buffer(commands, buffer, 0, vk::IndexType::UINT32) };
        Ok(())
    }

    fn submit_and_read(
        &self,
        commands: vk::CommandBuffer,
        images: &[vk::Image],
    ) -> VkResult<Vec<u8>> {
        let length = images.len() * BYTES;
        let (buffer, mapped) = self.buffer(vk::BufferUsageFlags::TRANSFER_DST, &vec![0; length])?;
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let region = (vk::BufferImageCopy::default().image_subresource(layers.layer_count(1)))
            .image_extent(EXTENT.into());
        // SAFETY: see `Scope`. The mapping holds `length` bytes, and is read once the queue is idle.
        unsafe {
            for (at, &image) in images.iter().enumerate() {
                let region = region.buffer_offset((at * BYTES) as u64);
                self.device.cmd_copy_image_to_buffer(commands, image, READABLE, buffer, &[region]);
            }
            self.flush(commands)?;
            Ok(std::slice::from_raw_parts(mapped, length).to_vec())
        }
    }
}
