//! The one descriptor set, and the push constants. Every stage sees all of both.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Scope;

const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::ALL;

/// What a descriptor points to.
#[derive(Clone, Copy)]
pub(super) enum Bound {
    Buffer(vk::Buffer),
    Image(vk::DescriptorImageInfo),
    Texels(vk::BufferView),
}

#[derive(Clone, Copy)]
pub(super) struct Descriptor {
    pub binding: u32,
    pub ty: vk::DescriptorType,
    pub bound: Bound,
}

pub(super) struct Bindings {
    pub layout: vk::PipelineLayout,
    pub set: vk::DescriptorSet,
    push_constants: Vec<u8>,
}

impl Scope<'_> {
    pub fn bindings(
        &self,
        descriptors: &[Descriptor],
        push_constants: &[u8],
    ) -> VkResult<Bindings> {
        let (set_layout, set) = self.descriptor_set(descriptors)?;
        for &descriptor in descriptors {
            self.describe(set, descriptor);
        }
        let size = push_constants.len() as u32;
        let range =
            (size > 0).then_some(vk::PushConstantRange { stage_flags: STAGES, offset: 0, size });
        let set_layouts = [set_layout];
        let info = (vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts))
            .push_constant_ranges(range.as_slice());
        // SAFETY: see `Scope`.
        let layout = unsafe { self.device.create_pipeline_layout(&info, None)? };
        let layout = self.own(layout, Device::destroy_pipeline_layout);
        Ok(Bindings { layout, set, push_constants: push_constants.to_vec() })
    }

    fn descriptor_set(
        &self,
        descriptors: &[Descriptor],
    ) -> VkResult<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let size = |ty| vk::DescriptorPoolSize { ty, descriptor_count: 1 };
        // A pool must have room for something.
        let mut sizes = vec![size(vk::DescriptorType::UNIFORM_BUFFER)];
        let mut bindings = Vec::new();
        for &Descriptor { binding, ty, .. } in descriptors {
            let binding = vk::DescriptorSetLayoutBinding::default().binding(binding);
            bindings.push(binding.stage_flags(STAGES).descriptor_type(ty).descriptor_count(1));
            sizes.push(size(ty));
        }
        // SAFETY: see `Scope`.
        unsafe {
            let info = vk::DescriptorSetLayoutCreateInfo::default().bindings(&bindings);
            let layout = self.device.create_descriptor_set_layout(&info, None)?;
            let layouts = [self.own(layout, Device::destroy_descriptor_set_layout)];
            let info = vk::DescriptorPoolCreateInfo::default().max_sets(1).pool_sizes(&sizes);
            let pool = self.device.create_descriptor_pool(&info, None)?;
            let info = (vk::DescriptorSetAllocateInfo::default().set_layouts(&layouts))
                .descriptor_pool(self.own(pool, Device::destroy_descriptor_pool));
            Ok((layout, self.device.allocate_descriptor_sets(&info)?[0]))
        }
    }

    /// No command that uses the set may be running.
    pub fn describe(&self, set: vk::DescriptorSet, Descriptor { binding, ty, bound }: Descriptor) {
        let write = vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding);
        let whole;
        let write = match &bound {
            &Bound::Buffer(buffer) => {
                whole = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                write.buffer_info(&whole)
            }
            Bound::Image(image) => write.image_info(std::slice::from_ref(image)),
            Bound::Texels(view) => write.texel_buffer_view(std::slice::from_ref(view)),
        };
        // SAFETY: see `Scope`.
        unsafe { self.device.update_descriptor_sets(&[write.descriptor_type(ty)], &[]) };
    }

    /// Records the binding of a pipeline, and of all that its shaders read.
    pub fn bind(
        &self,
        commands: vk::CommandBuffer,
        point: vk::PipelineBindPoint,
        pipeline: vk::Pipeline,
        Bindings { layout, set, push_constants }: &Bindings,
    ) {
        // SAFETY: see `Scope`.
        unsafe {
            self.device.cmd_bind_pipeline(commands, point, pipeline);
            self.device.cmd_bind_descriptor_sets(commands, point, *layout, 0, &[*set], &[]);
            if !push_constants.is_empty() {
                self.device.cmd_push_constants(commands, *layout, STAGES, 0, push_constants);
            }
        }
    }
}
