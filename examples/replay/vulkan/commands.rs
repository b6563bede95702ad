//! Recording commands, and waiting for them.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Scope;

const ALL_COMMANDS: vk::PipelineStageFlags = vk::PipelineStageFlags::ALL_COMMANDS;

impl Scope<'_> {
    /// A command buffer that is open for recording.
    pub fn begin(&self) -> VkResult<vk::CommandBuffer> {
        let info = (vk::CommandPoolCreateInfo::default().queue_family_index(self.gpu.family))
            .flags(vk::CommandPoolCreateFlags::RESET_COMMAND_BUFFER);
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

    /// Runs what has been recorded to its end, and opens the buffer again.
    pub fn flush(&self, commands: vk::CommandBuffer) -> VkResult<()> {
        let all = [commands];
        let submission = vk::SubmitInfo::default().command_buffers(&all);
        self.barrier(commands);
        // SAFETY: see `Scope`.
        unsafe {
            self.device.end_command_buffer(commands)?;
            let queue = self.device.get_device_queue(self.gpu.family, 0);
            self.device.queue_submit(queue, &[submission], vk::Fence::null())?;
            self.device.queue_wait_idle(queue)?;
            self.device.begin_command_buffer(commands, &Default::default())
        }
    }

    /// Later commands, and the host, see all that earlier ones have written.
    pub fn barrier(&self, commands: vk::CommandBuffer) {
        let memory = [vk::MemoryBarrier::default()
            .src_access_mask(vk::AccessFlags::MEMORY_WRITE)
            .dst_access_mask(vk::AccessFlags::MEMORY_READ | vk::AccessFlags::MEMORY_WRITE)];
        let readers = ALL_COMMANDS | vk::PipelineStageFlags::HOST;
        let flags = vk::DependencyFlags::empty();
        // SAFETY: see `Scope`.
        unsafe {
            let device = self.device;
            device.cmd_pipeline_barrier(commands, ALL_COMMANDS, readers, flags, &memory, &[], &[]);
        }
    }

    /// Puts a new image in the layout that serves every use.
    pub fn make_general(
        &self,
        commands: vk::CommandBuffer,
        image: vk::Image,
        range: vk::ImageSubresourceRange,
    ) {
        let images = [(vk::ImageMemoryBarrier::default().image(image).subresource_range(range))
            .new_layout(vk::ImageLayout::GENERAL)
            .dst_access_mask(vk::AccessFlags::MEMORY_WRITE)];
        let (stages, flags) = (ALL_COMMANDS, vk::DependencyFlags::empty());
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_pipeline_barrier(commands, stages, stages, flags, &[], &[], &images);
        }
    }
}
