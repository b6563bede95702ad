//! Recording a draw, running it, and reading the picture back.

use std::error::Error;

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::{Gpu, Scope};
use super::pipeline::AREA;
use super::{BACKGROUND, Draw, SIDE};

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const BYTES: usize = (SIDE * SIDE * 4) as usize;
const READABLE: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

impl Gpu {
    /// The picture's RGBA bytes, from row 0 on.
    pub fn render(&self, draw: &Draw) -> Result<Vec<u8>, Box<dyn Error>> {
        let scope = Scope::new(self);
        let (commands, pass) = (scope.begin()?, scope.render_pass()?);
        let (image, framebuffer) = scope.target(pass)?;
        let layout = scope.bind_resources(commands, draw)?;
        let pipeline = scope.pipeline(draw, layout, pass)?;
        scope.bind_vertices(commands, draw)?;

        let clear = [vk::ClearValue { color: vk::ClearColorValue { float32: BACKGROUND } }];
        let begin = (vk::RenderPassBeginInfo::default().render_pass(pass).framebuffer(framebuffer))
            .render_area(AREA)
            .clear_values(&clear);
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_begin_render_pass(commands, &begin, vk::SubpassContents::INLINE);
            self.device.cmd_bind_pipeline(commands, vk::PipelineBindPoint::GRAPHICS, pipeline);
            self.device.cmd_draw_indexed(commands, draw.indices.len() as u32, 1, 0, 0, 0);
            self.device.cmd_end_render_pass(commands);
        }
        Ok(scope.submit_and_read(commands, image)?)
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

    fn render_pass(&self) -> VkResult<vk::RenderPass> {
        let attachments = [vk::AttachmentDescription::default()
            .format(FORMAT)
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE)
            .final_layout(READABLE)];
        let colors =
            [vk::AttachmentReference::default().layout(vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL)];
        let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
        let then_copy = [vk::SubpassDependency::default()
            .dst_subpass(vk::SUBPASS_EXTERNAL)
            .src_stage_mask(vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT)
            .src_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags::TRANSFER)
            .dst_access_mask(vk::AccessFlags::TRANSFER_READ)];
        let info = (vk::RenderPassCreateInfo::default().attachments(&attachments))
            .subpasses(&subpasses)
            .dependencies(&then_copy);
        // SAFETY: see `Scope`.
        let pass = unsafe { self.device.create_render_pass(&info, None)? };
        Ok(self.own(pass, Device::destroy_render_pass))
    }

    fn target(&self, pass: vk::RenderPass) -> VkResult<(vk::Image, vk::Framebuffer)> {
        let info = (vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D))
            .format(FORMAT)
            .extent(AREA.extent.into())
            .usage(vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC);
        let range = vk::ImageSubresourceRange::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let range = range.level_count(1).layer_count(1);
        let (image, view) = self.image(info, vk::ImageViewType::TYPE_2D, range)?;
        let views = [view];
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        let info = info.width(SIDE).height(SIDE).layers(1);
        // SAFETY: see `Scope`.
        let framebuffer = unsafe { self.device.create_framebuffer(&info, None)? };
        Ok((image, self.own(framebuffer, Device::destroy_framebuffer)))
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

    fn submit_and_read(&self, commands: vk::CommandBuffer, image: vk::Image) -> VkResult<Vec<u8>> {
        let (buffer, mapped) = self.buffer(vk::BufferUsageFlags::TRANSFER_DST, &[0; BYTES])?;
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(vk::ImageAspectFlags::COLOR);
        let region = (vk::BufferImageCopy::default().image_subresource(layers.layer_count(1)))
            .image_extent(AREA.extent.into());
        let to_host = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::TRANSFER_WRITE)
            .dst_access_mask(vk::AccessFlags::HOST_READ)];
        let (from, to) = (vk::PipelineStageFlags::TRANSFER, vk::PipelineStageFlags::HOST);
        let (flags, all) = (vk::DependencyFlags::empty(), [commands]);
        let submission = vk::SubmitInfo::default().command_buffers(&all);
        // SAFETY: see `Scope`. The mapping holds `BYTES`, and is read once the queue is idle.
        unsafe {
            self.device.cmd_copy_image_to_buffer(commands, image, READABLE, buffer, &[region]);
            self.device.cmd_pipeline_barrier(commands, from, to, flags, &to_host, &[], &[]);
            self.device.end_command_buffer(commands)?;
            let queue = self.device.get_device_queue(self.gpu.family, 0);
            self.device.queue_submit(queue, &[submission], vk::Fence::null())?;
            self.device.queue_wait_idle(queue)?;
            Ok(std::slice::from_raw_parts(mapped, BYTES).to_vec())
        }
    }
}
