//! Recording a draw, running it, and reading the picture back.

use std::error::Error;

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::{Gpu, Scope};
use super::pipeline::AREA;
use super::targets::{READABLE, Targets};
use super::{Draw, SIDE};

/// The size of one colour target.
const BYTES: usize = (SIDE * SIDE * 4) as usize;

impl Gpu {
    /// The RGBA bytes of each colour target in turn, from row 0 on.
    pub fn render(&self, draw: &Draw) -> Result<Vec<u8>, Box<dyn Error>> {
        let scope = Scope::new(self);
        let commands = scope.begin()?;
        let Targets { pass, framebuffer, colors, clear_values } = scope.targets(draw)?;
        let layout = scope.bind_resources(commands, draw)?;
        let pipeline = scope.pipeline(draw, layout, pass)?;
        scope.bind_vertices(commands, draw)?;

        let begin = (vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer))
            .render_area(AREA)
            .clear_values(&clear_values);
        let count = draw.indices.len() as u32;
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            self.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            self.device.cmd_draw_indexed(commands, count, draw.instances, 0, 0, 0);
            self.device.cmd_end_render_pass(commands);
        }
        Ok(scope.submit_and_read(commands, &colors)?)
    }
}

impl Scope<'_> {
    fn begin(&self) -> VkResult<vk::CommandBuffer> {
        let info = vk::CommandPoolCreateInfo::default().queue_family_index(self.gpu.family);
        // SAFETY: see `Scope`.
        unsafe {
            let pool = self.device.create_command_pool(&info, None)?;
            let info = (vk::CommandBufferAllocateInfo::default().command_buffer_count(1))
                .command_pool(self.own(pool, Device::destroy_command_pool));
            let commands = self.device.allocate_command_buffers(&info)?[0];
            self.device.begin_command_buffer(commands, &Default::default())?;
            Ok(commands)
        }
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
            .image_extent(AREA.extent.into());
        let to_host = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (from, to) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        let (flags, all) = (vk::DependencyFlags::empty(), [commands]);
        let submission = vk::SubmitInfo::default().command_buffers(&all);
        // SAFETY: see `Scope`. The mapping holds `length` bytes, and is read once the queue is idle.
        unsafe {
            for (at, &image) in images.iter().enumerate() {
                let region = region.buffer_offset((at * BYTES) as u64);
                self.device.cmd_copy_image_to_buffer(commands, image, READABLE, buffer, &[region]);
            }
            self.device.cmd_pipeline_barrier(commands, from, to, flags, &to_host, &[], &[]);
            self.device.end_command_buffer(commands)?;
            let queue = self.device.get_device_queue(self.gpu.family, 0);
            self.device.queue_submit(queue, &[submission], vk::Fence::null())?;
            self.device.queue_wait_idle(queue)?;
            Ok(std::slice::from_raw_parts(mapped, length).to_vec())
        }
    }
}
