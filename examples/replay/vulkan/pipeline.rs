//! The pipeline and its descriptors.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Scope;
use super::{Draw, Resource, SIDE};

const STAGES: vk::ShaderStageFlags = vk::ShaderStageFlags::from_raw(
    vk::ShaderStageFlags::VERTEX.as_raw() | vk::ShaderStageFlags::FRAGMENT.as_raw(),
);

pub(super) const AREA: vk::Rect2D = vk::Rect2D {
    offset: vk::Offset2D { x: 0, y: 0 },
    extent: vk::Extent2D { width: SIDE, height: SIDE },
};

impl Scope<'_> {
    /// Records the binding of all that the shaders read, and gives the layout of it.
    pub fn bind_resources(
        &self,
        commands: vk::CommandBuffer,
        draw: &Draw,
    ) -> VkResult<vk::PipelineLayout> {
        let (set_layout, set) = self.descriptor_set(&draw.resources)?;
        for (binding, resource) in &draw.resources {
            self.describe(commands, set, *binding, resource)?;
        }
        let size = draw.push_constants.len() as u32;
        let range =
            (size > 0).then_some(vk::PushConstantRange { stage_flags: STAGES, offset: 0, size });
        let set_layouts = [set_layout];
        let info = (vk::PipelineLayoutCreateInfo::default().set_layouts(&set_layouts))
            .push_constant_ranges(range.as_slice());
        // SAFETY: see `Scope`.
        unsafe {
            let layout = self.device.create_pipeline_layout(&info, None)?;
            let graphics = vk::PipelineBindPoint::GRAPHICS;
            self.device.cmd_bind_descriptor_sets(commands, graphics, layout, 0, &[set], &[]);
            if size > 0 {
                self.device.cmd_push_constants(commands, layout, STAGES, 0, &draw.push_constants);
            }
            Ok(self.own(layout, Device::destroy_pipeline_layout))
        }
    }

    fn descriptor_set(
        &self,
        resources: &[(u32, Resource)],
    ) -> VkResult<(vk::DescriptorSetLayout, vk::DescriptorSet)> {
        let binding = |(binding, resource): &(u32, Resource)| {
            (vk::DescriptorSetLayoutBinding::default().binding(*binding).stage_flags(STAGES))
                .descriptor_type(resource.descriptor_type())
                .descriptor_count(1)
        };
        let bindings: Vec<_> = resources.iter().map(binding).collect();
        let descriptor_count = resources.len() as u32 + 1;
        let sizes =
            [vk::DescriptorType::UNIFORM_BUFFER, vk::DescriptorType::COMBINED_IMAGE_SAMPLER]
                .map(|ty| vk::DescriptorPoolSize { ty, descriptor_count });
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

    fn describe(
        &self,
        commands: vk::CommandBuffer,
        set: vk::DescriptorSet,
        binding: u32,
        resource: &Resource,
    ) -> VkResult<()> {
        let write = (vk::WriteDescriptorSet::default().dst_set(set).dst_binding(binding))
            .descriptor_type(resource.descriptor_type());
        let (buffers, images);
        let write = match resource {
            Resource::Buffer(bytes) => {
                let (buffer, _) = self.buffer(vk::BufferUsageFlags::UNIFORM_BUFFER, bytes)?;
                buffers = [vk::DescriptorBufferInfo { buffer, offset: 0, range: vk::WHOLE_SIZE }];
                write.buffer_info(&buffers)
            }
            Resource::Texture(texture) => {
                images = [self.texture(commands, *texture)?];
                write.image_info(&images)
            }
        };
        // SAFETY: see `Scope`.
        unsafe { self.device.update_descriptor_sets(&[write], &[]) };
        Ok(())
    }

    fn stage(
        &self,
        stage: vk::ShaderStageFlags,
        words: &[u32],
    ) -> VkResult<vk::PipelineShaderStageCreateInfo<'static>> {
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        // SAFETY: Chamfer's modules are valid.
        let module = unsafe { self.device.create_shader_module(&info, None)? };
        let module = self.own(module, Device::destroy_shader_module);
        Ok(vk::PipelineShaderStageCreateInfo::default().stage(stage).module(module).name(c"main"))
    }

    pub fn pipeline(
        &self,
        draw: &Draw,
        layout: vk::PipelineLayout,
        pass: vk::RenderPass,
    ) -> VkResult<vk::Pipeline> {
        let stages = [
            self.stage(vk::ShaderStageFlags::VERTEX, &draw.vertex)?,
            self.stage(vk::ShaderStageFlags::FRAGMENT, &draw.fragment)?,
        ];
        let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
        for (binding, stream) in (0..).zip(&draw.streams) {
            let input_rate = draw.input_rate;
            bindings.push(vk::VertexInputBindingDescription { binding, stride: 16, input_rate });
            let attribute = vk::VertexInputAttributeDescription::default().binding(binding);
            attributes.push(attribute.location(stream.location).format(stream.format));
        }
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(draw.topology);
        let viewports = [vk::Viewport::default().width(SIDE as _).height(SIDE as _).max_depth(1.0)];
        let viewport =
            vk::PipelineViewportStateCreateInfo::default().viewports(&viewports).scissors(&[AREA]);
        let raster = vk::PipelineRasterizationStateCreateInfo::default()
            .front_face(draw.front_face)
            .line_width(1.0);
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);
        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(draw.depth.is_some())
            .depth_write_enable(true)
            .depth_compare_op(draw.depth.unwrap_or_default().0);
        let attachments: Vec<_> =
            draw.targets.iter().map(|&is_written| blending(draw.blend, is_written)).collect();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(&stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(pass);
        let no_cache = vk::PipelineCache::null();
        // SAFETY: see `Scope`.
        let made = unsafe { self.device.create_graphics_pipelines(no_cache, &[info], None) };
        Ok(self.own(made.map_err(|(_, error)| error)?[0], Device::destroy_pipeline))
    }
}

fn blending(
    factors: Option<[vk::BlendFactor; 2]>,
    is_written: bool,
) -> vk::PipelineColorBlendAttachmentState {
    let [new, old] = factors.unwrap_or_default();
    let mask = if is_written { vk::ColorComponentFlags::RGBA } else { Default::default() };
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(mask)
        .blend_enable(factors.is_some())
        .src_color_blend_factor(new)
        .src_alpha_blend_factor(new)
        .dst_color_blend_factor(old)
        .dst_alpha_blend_factor(old)
}
